//! Every check.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build::{self, Flavour};
use crate::tools;

pub fn all(shell: &Shell) -> Result<()> {
    tools::rust_components(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "rustfmt --check --edition 2021 xtask/sources/words.rs").run()?;

    // Downloading and linking leave a core idle, which the core's checks can use.
    let root = shell.current_dir();
    std::thread::scope(|scope| {
        let core = scope.spawn(|| core(&root));
        let page = prepare_page(shell);
        core.join().expect("a check does not panic").and(page)
    })?;
    // The browser tests spend some of their time waiting, which the page's other checks can use.
    let own = shell.clone();
    std::thread::scope(|scope| {
        let checks = scope.spawn(move || page_scripts(&own, &["format:check", "lint", "types"]));
        let tests = page_scripts(shell, &["test"]);
        checks.join().expect("a check does not panic").and(tests)
    })
}

fn page_scripts(shell: &Shell, scripts: &[&str]) -> Result<()> {
    for script in scripts {
        cmd!(shell, "npm run --silent --prefix www {script}").run()?;
    }
    Ok(())
}

fn prepare_page(shell: &Shell) -> Result<()> {
    tools::node_packages(shell)?;
    tools::wasm_path(shell)?;
    // The release takes longest, and mostly on one core, so it starts first.
    let own = shell.clone();
    std::thread::scope(|scope| {
        let release = scope.spawn(move || build::site(&own, Flavour::Release));
        tools::chromium(shell)?;
        tools::firefox(shell)?;
        release.join().expect("a build does not panic").map(drop)
    })
}

fn core(root: &Path) -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(root);
    cmd!(shell, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?;
    cmd!(shell, "cargo test --features web").run()?;
    // In the profile that it was just built in.
    Ok(cmd!(shell, "cargo test --package xtask --profile xtask").run()?)
}
