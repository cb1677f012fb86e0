//! The core to WebAssembly, and the page to static files.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde::Deserialize;
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::tools::{self, WASM_TARGET};

const CONFIG: &str = "wasm-pack.toml";

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Config {
    build: Build,
    wasm_opt: WasmOpt,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Build {
    target: Target,
    out_dir: String,
    profile: String,
    features: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Web,
    Bundler,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WasmOpt {
    flags: Vec<String>,
}

/// Builds what is stale, and returns the site's folder.
pub fn site(shell: &Shell) -> Result<PathBuf> {
    let config: Config = toml::from_str(&shell.read_file(CONFIG)?).context(CONFIG)?;
    let bindings = &config.build.out_dir;
    tools::node_packages(shell)?;
    // Written last, so that a build that was cut short counts as stale.
    let stamp = format!("{bindings}/.built");
    if is_stale(shell, &stamp, &["src", "Cargo.toml", "Cargo.lock", CONFIG]) {
        wasm(shell, &config)?;
        shell.write_file(&stamp, "")?;
    }
    let inputs =
        ["www/src", "www/samples", "www/index.html", "www/vite.config.ts", "www/package-lock.json", bindings];
    if is_stale(shell, "www/dist/index.html", &inputs) {
        cmd!(shell, "npm run --silent --prefix www build").run()?;
    }
    Ok(shell.current_dir().join("www/dist"))
}

fn wasm(shell: &Shell, Config { build, wasm_opt }: &Config) -> Result<()> {
    let (root, profile, features) = (shell.current_dir(), &build.profile, build.features.join(","));
    let path = tools::wasm_path(shell)?;
    let cargo = which::which_in("cargo", Some(&path), &root)?;
    // A folder of its own, because the compiler may differ from the native one.
    cmd!(shell, "{cargo} rustc --lib --crate-type cdylib --target {WASM_TARGET} --target-dir target/wasm")
        .args(["--profile", profile, "--no-default-features", "--features", &features])
        .env("PATH", path)
        .run()?;

    let mut bindgen = Bindgen::new();
    match build.target {
        Target::Web => bindgen.web(true)?,
        Target::Bundler => bindgen.bundler(true)?,
    };
    let compiled = root.join("target/wasm").join(WASM_TARGET).join(profile).join("cfgscope.wasm");
    bindgen
        .input_path(compiled)
        .typescript(true)
        .omit_default_module_path(false)
        .generate(root.join(&build.out_dir))?;

    let (module, flags) = (root.join(&build.out_dir).join("cfgscope_bg.wasm"), &wasm_opt.flags);
    Ok(cmd!(shell, "node www/node_modules/binaryen/bin/wasm-opt {module} -o {module} {flags...}").run()?)
}

/// Whether `output` is missing, or older than anything in `inputs`.
pub fn is_stale(shell: &Shell, output: &str, inputs: &[&str]) -> bool {
    let newest = |path: &str| newest_change(&shell.current_dir().join(path));
    newest(output).is_none_or(|built| inputs.iter().any(|input| newest(input) > Some(built)))
}

fn newest_change(path: &Path) -> Option<SystemTime> {
    WalkDir::new(path).into_iter().filter_map(|entry| entry.ok()?.metadata().ok()?.modified().ok()).max()
}
