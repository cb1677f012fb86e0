//! Installs cfgscope in each way that it is offered, outside the checkout, and has it do its main job.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{dist, tools};

pub fn test(shell: &Shell) -> Result<()> {
    let dist::Release { site, compiler, package, program } = dist::all(shell)?;
    let checkout = shell.current_dir();
    let scratch = shell.create_temp_dir()?;
    let sample = checkout.join("www/samples/critical-edges.ll");
    let shared_target = checkout.join("target/installs");
    cmd!(shell, "cargo package --allow-dirty --no-verify --package cfgscope").run()?;
    let mut crates = shell
        .read_dir("target/package")?
        .into_iter()
        .filter(|file| file.extension().is_some_and(|it| it == "crate"));
    {
        let _outside = shell.push_dir(scratch.path());
        shell.create_dir("crate")?;
        shell.create_dir("site")?;
        cmd!(shell, "tar --strip-components=1 -C crate -xzf").args(crates.next_back()).run()?;
        cmd!(shell, "tar -C site -xzf {site}").run()?;
        shell.create_dir("compiler")?;
        cmd!(shell, "tar -C compiler -xzf {compiler}").run()?;
        cmd!(shell, "npm install --silent --no-audit --prefix consumer {package}").run()?;
        let url = format!("file://{}", checkout.display());
        for (root, origin) in
            [("from-crate", &["--path", "crate"][..]), ("from-git", &["--git", &url, "cfgscope"])]
        {
            cmd!(shell, "cargo install --quiet --debug --locked --root {root} --target-dir {shared_target}")
                .args(origin)
                .run()?;
            let installed = scratch.path().join(root).join("bin/cfgscope");
            let output = cmd!(shell, "{installed} opt -passes=break-crit-edges -S {sample}").read()?;
            ensure!(output.contains("top.out_crit_edge:"), "the program {root} did not split the edge");
        }
    }
    tools::chromium(shell)?;
    Ok(cmd!(shell, "npm run --silent --prefix www test:installs")
        .env("INSTALLED", scratch.path())
        .env("CFGSCOPE", program)
        .run()?)
}
