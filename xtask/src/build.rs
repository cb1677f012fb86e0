//! The core to WebAssembly, and the page to static files.

use std::ffi::OsStr;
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
    let inputs = [
        "www/src",
        "www/samples",
        "www/lessons",
        "www/vite.element.config.ts",
        "www/index.html",
        "www/vite.config.ts",
        "www/package-lock.json",
        &stamp,
    ];
    if is_stale(shell, "www/dist/index.html", &inputs) {
        cmd!(shell, "npm run --silent --prefix www build").run()?;
    }
    Ok(shell.current_dir().join("www/dist"))
}

/// The lean module draws the first picture, and the full one is loaded when it is needed.
fn wasm(shell: &Shell, config: &Config) -> Result<()> {
    let (root, path) = (shell.current_dir(), tools::wasm_path(shell)?);
    // Linking with LTO takes one core, so the two are built side by side.
    std::thread::scope(|scope| {
        let lean = scope.spawn(|| module(&root, &path, config, "lean", &["--cfg", "lean"]));
        module(&root, &path, config, "cfgscope", &[]).and(lean.join().expect("a build does not panic"))
    })
}

fn module(
    root: &Path,
    path: &OsStr,
    Config { build, wasm_opt }: &Config,
    name: &str,
    flags: &[&str],
) -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(root);
    let (profile, features) = (&build.profile, build.features.join(","));
    let cargo = which::which_in("cargo", Some(path), root)?;
    // A folder of its own, because the compiler may differ from the native one.
    let folder = root.join("target/wasm").join(name);
    cmd!(shell, "{cargo} rustc --lib --crate-type cdylib --target {WASM_TARGET} --target-dir {folder}")
        .args(["--profile", profile, "--no-default-features", "--features", &features, "--"])
        .args(flags)
        .env("PATH", path)
        .run()?;

    let mut bindgen = Bindgen::new();
    match build.target {
        Target::Web => bindgen.web(true)?,
        Target::Bundler => bindgen.bundler(true)?,
    };
    bindgen
        .input_path(folder.join(WASM_TARGET).join(profile).join("cfgscope.wasm"))
        .out_name(name)
        .typescript(true)
        .omit_default_module_path(true)
        .generate(root.join(&build.out_dir))?;

    let (module, flags) = (root.join(&build.out_dir).join(format!("{name}_bg.wasm")), &wasm_opt.flags);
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
