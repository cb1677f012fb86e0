//! Finds the programs that the tasks need, and installs those that are missing.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: [&str; 2] = ["rust=1.96", "rust-std-wasm32-unknown-unknown=1.96"];
const BROWSERS: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/// A `PATH` whose `cargo` can build for the browser: from rustup if it can, or else from conda-forge.
pub fn wasm_path(shell: &Shell) -> Result<OsString> {
    let has_target = || {
        let libraries = cmd!(shell, "rustc --print target-libdir --target {WASM_TARGET}").read();
        libraries.is_ok_and(|folder| Path::new(&folder).exists())
    };
    let from_conda = prefix(shell, "rust").join("bin/cargo").exists();
    if has_target() || (!from_conda && cmd!(shell, "rustup target add {WASM_TARGET}").run().is_ok()) {
        return Ok(shell.var_os("PATH").unwrap_or_default());
    }
    conda_path(shell, "rust", "cargo", &CONDA_RUST)
        .with_context(|| format!("Rust has no {WASM_TARGET} target"))
}

/// Makes sure of `npm`, and of the packages that `www/package-lock.json` lists.
pub fn node_packages(shell: &Shell) -> Result<()> {
    if which::which("npm").is_err() {
        shell.set_var(
            "PATH",
            conda_path(shell, "node", "npm", &["nodejs=22"]).context("Node.js is not installed")?,
        );
    }
    if crate::build::is_stale(shell, "www/node_modules/.package-lock.json", &["www/package-lock.json"]) {
        println!("Installing the page's packages…");
        cmd!(shell, "npm ci --prefix www --no-audit --no-fund").run()?;
    }
    Ok(())
}

/// Sets `CHROMIUM` for the browser tests, unless they are to use Playwright's own download.
pub fn chromium(shell: &Shell) -> Result<()> {
    match browser(shell, "CHROMIUM", &BROWSERS)? {
        Some(browser) => shell.set_var("CHROMIUM", browser),
        None => {
            let _in_www = shell.push_dir("www");
            cmd!(shell, "npx playwright install chromium")
                .run()
                .context("install Chromium, or set CHROMIUM to its path")?;
        }
    }
    Ok(())
}

/// Sets `FIREFOX`. Without one, its test is skipped.
pub fn firefox(shell: &Shell) -> Result<()> {
    match browser(shell, "FIREFOX", &["firefox-esr", "firefox"])? {
        Some(browser) => shell.set_var("FIREFOX", browser),
        None => println!("Firefox is not on PATH, and FIREFOX is not set, so its test is skipped."),
    }
    Ok(())
}

/// The first of `names` is also Debian's package, which root installs.
fn browser(shell: &Shell, setting: &str, names: &[&str]) -> Result<Option<PathBuf>> {
    let find = || {
        shell
            .var_os(setting)
            .map(PathBuf::from)
            .or_else(|| names.iter().find_map(|name| which::which(name).ok()))
    };
    let is_root = || cmd!(shell, "id -u").read().is_ok_and(|id| id == "0");
    if find().is_none() && which::which("apt-get").is_ok() && is_root() {
        cmd!(shell, "apt-get update -qq").run()?;
        cmd!(shell, "apt-get install -y -qq --no-install-recommends")
            .arg(names[0])
            .env("DEBIAN_FRONTEND", "noninteractive")
            .run()?;
    }
    Ok(find())
}

pub fn rust_components(shell: &Shell) -> Result<()> {
    for (component, subcommand) in [("rustfmt", "fmt"), ("clippy", "clippy")] {
        if cmd!(shell, "cargo {subcommand} --version").quiet().ignore_stderr().read().is_err() {
            cmd!(shell, "rustup component add {component}").run()?;
        }
    }
    Ok(())
}

fn prefix(shell: &Shell, name: &str) -> PathBuf {
    shell.current_dir().join("target/tools").join(name)
}

/// Installs `packages` under `target/` unless `program` is there, and returns a `PATH` that starts with them.
fn conda_path(shell: &Shell, name: &str, program: &str, packages: &[&str]) -> Result<OsString> {
    let prefix = prefix(shell, name);
    if !prefix.join("bin").join(program).exists() {
        let conda = ["micromamba", "mamba", "conda"].iter().find_map(|name| which::which(name).ok());
        let conda = conda.context("install it, or install micromamba, with which this task can")?;
        cmd!(
            shell,
            "{conda} create --yes --quiet --prefix {prefix} --override-channels --channel conda-forge"
        )
        .args(packages)
        .run()?;
    }
    let rest = shell.var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([prefix.join("bin")].into_iter().chain(env::split_paths(&rest)))?)
}
