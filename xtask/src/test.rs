//! Every check, the quickest first.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{build, tools};

pub fn all(shell: &Shell) -> Result<()> {
    tools::rust_components(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "rustfmt --check --edition 2021 xtask/sources/words.rs").run()?;
    cmd!(shell, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?;
    cmd!(shell, "cargo test").run()?;
    // In the profile that it was just built in.
    cmd!(shell, "cargo test --package xtask --profile dev").run()?;

    build::site(shell)?;
    tools::chromium(shell)?;
    tools::firefox(shell)?;
    for script in ["format:check", "lint", "types", "test"] {
        cmd!(shell, "npm run --silent --prefix www {script}").run()?;
    }
    Ok(())
}
