//! What is released: the site and its compiler as archives, the npm package, and the program with the site inside.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build::{self, Flavour};

pub struct Release {
    pub site: PathBuf,
    pub compiler: PathBuf,
    pub package: PathBuf,
    pub program: PathBuf,
}

pub fn all(shell: &Shell) -> Result<Release> {
    let site = build::site(shell, Flavour::Release)?;
    shell.remove_path("target/dist")?;
    let folder = shell.create_dir("target/dist")?;
    let archive = folder.join("cfgscope-site.tar.gz");
    cmd!(shell, "tar -czf {archive} --exclude=./clang -C {site} . -C ../.. LICENSE").run()?;
    let compiler = folder.join("cfgscope-clang.tar.gz");
    cmd!(shell, "tar -czf {compiler} -C {site} clang").run()?;
    let program = program(shell, &archive)?;
    let release = Release { site: archive, compiler, package: package(shell)?, program };
    for file in [&release.site, &release.compiler, &release.package, &release.program] {
        println!("Wrote {}", file.display());
    }
    Ok(release)
}

fn package(shell: &Shell) -> Result<PathBuf> {
    cmd!(shell, "npm run --silent --prefix www package").run()?;
    for file in
        ["LICENSE", "www/package/package.json", "www/package/README.md", "www/pkg/element/cfg-scope.js"]
    {
        shell.copy_file(file, "www/pkg/npm")?;
    }
    let name = cmd!(shell, "npm pack --silent ./www/pkg/npm --pack-destination target/dist").read()?;
    Ok(shell.current_dir().join("target/dist").join(name))
}

fn program(shell: &Shell, site: &Path) -> Result<PathBuf> {
    // It holds what the site's archive does, which leaves the compiler out.
    shell.remove_path("target/site")?;
    shell.create_dir("target/site")?;
    cmd!(shell, "tar -xzf {site} -C target/site").run()?;
    // Cargo does not know that the program depends on the site, so a new flag makes it look again.
    let stamp = format!("-Cmetadata={}", SystemTime::UNIX_EPOCH.elapsed()?.as_secs());
    cmd!(shell, "cargo rustc --release --bin cfgscope -- --cfg bundled_site {stamp}").run()?;
    let name = format!("cfgscope{}", std::env::consts::EXE_SUFFIX);
    shell.copy_file(format!("target/release/{name}"), "target/dist")?;
    Ok(shell.current_dir().join("target/dist").join(name))
}
