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
    quick_profile: String,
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

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    /// One module, without link-time optimisation or `wasm-opt`. It is larger, and builds in a third of the time.
    Quick,
    /// A lean module that draws the first picture, and a full one that is loaded when it is needed.
    Release,
}

impl Flavour {
    /// As `www/flavour.ts` has it. Neither build touches the other's files.
    fn site(self) -> &'static str {
        match self {
            Self::Quick => "www/pkg/quick/site",
            Self::Release => "www/dist",
        }
    }

    fn bindings(self, build: &Build) -> String {
        match self {
            Self::Quick => format!("{}/quick", build.out_dir),
            Self::Release => build.out_dir.clone(),
        }
    }
}

/// Builds what is stale, and returns the site's folder.
pub fn site(shell: &Shell, flavour: Flavour) -> Result<PathBuf> {
    let config: Config = toml::from_str(&shell.read_file(CONFIG)?).context(CONFIG)?;
    tools::node_packages(shell)?;
    // Written last, so that a build that was cut short counts as stale.
    let stamp = format!("{}/.built", flavour.bindings(&config.build));
    if is_stale(shell, &stamp, &["src", "Cargo.toml", "Cargo.lock", CONFIG]) {
        module(shell, &config, flavour, "cfgscope", &[])?;
        if flavour == Flavour::Release {
            module(shell, &config, flavour, "lean", &["--cfg", "lean"])?;
        }
        shell.write_file(&stamp, "")?;
    }
    let inputs = [
        "www/src",
        "www/samples",
        "www/lessons",
        "www/flavour.ts",
        "www/compiler.plugin.ts",
        "www/clang-licences.txt",
        "www/vite.element.config.ts",
        "www/index.html",
        "www/vite.config.ts",
        "www/package-lock.json",
        &stamp,
    ];
    if is_stale(shell, &format!("{}/index.html", flavour.site()), &inputs) {
        println!("Bundling the page…");
        cmd!(shell, "npm run --silent --prefix www build")
            .env("FLAVOUR", if flavour == Flavour::Quick { "quick" } else { "release" })
            .quiet()
            .run()?;
    }
    Ok(shell.current_dir().join(flavour.site()))
}

fn module(shell: &Shell, config: &Config, flavour: Flavour, name: &str, flags: &[&str]) -> Result<()> {
    let Config { build, wasm_opt } = config;
    let root = shell.current_dir();
    let path = tools::wasm_path(shell)?;
    let profile = if flavour == Flavour::Quick { &build.quick_profile } else { &build.profile };
    let cargo = which::which_in("cargo", Some(&path), &root)?;
    // A folder of its own, because the compiler may differ from the native one.
    let folder = root.join("target/wasm");
    println!("Compiling the core to WebAssembly ({name}.wasm, profile {profile})…");
    cmd!(shell, "{cargo} rustc --lib --crate-type cdylib --target {WASM_TARGET} --target-dir {folder}")
        .args(["--profile", profile, "--no-default-features", "--features", &build.features.join(","), "--"])
        .args(flags)
        .env("PATH", path)
        .quiet()
        .run()?;

    println!("Writing its JavaScript bindings…");
    let mut bindgen = Bindgen::new();
    let bindings = root.join(flavour.bindings(build));
    match build.target {
        Target::Web => bindgen.web(true)?,
        Target::Bundler => bindgen.bundler(true)?,
    };
    bindgen
        .input_path(folder.join(WASM_TARGET).join(profile).join("cfgscope.wasm"))
        .out_name(name)
        .typescript(true)
        .omit_default_module_path(true)
        .demangle(false)
        .remove_name_section(true)
        .generate(&bindings)?;

    if flavour == Flavour::Release {
        println!("Shrinking it with wasm-opt…");
        let module = bindings.join(format!("{name}_bg.wasm"));
        let flags = &wasm_opt.flags;
        cmd!(shell, "node www/node_modules/binaryen/bin/wasm-opt {module} -o {module} {flags...}")
            .quiet()
            .run()?;
    }
    Ok(())
}

/// Whether `output` is missing, or older than anything in `inputs`.
pub fn is_stale(shell: &Shell, output: &str, inputs: &[&str]) -> bool {
    let newest = |path: &str| newest_change(&shell.current_dir().join(path));
    newest(output).is_none_or(|built| inputs.iter().any(|input| newest(input) > Some(built)))
}

fn newest_change(path: &Path) -> Option<SystemTime> {
    WalkDir::new(path).into_iter().filter_map(|entry| entry.ok()?.metadata().ok()?.modified().ok()).max()
}
