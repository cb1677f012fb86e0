//! Times cfgscope and its peer on the same work, in turns.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const ROUNDS: usize = 3;

pub fn all(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo build --release").run()?;
    let ours = shell.current_dir().join("target/release/cfgscope");
    let peer = shell.var("LLI").unwrap_or("lli-22".into());
    println!("| program | `cfgscope run` | `lli -force-interpreter` | ratio |\n| --- | --- | --- | --- |");
    for program in shell.read_dir("xtask/programs")? {
        let mut commands = [Command::new(&ours), Command::new(&peer)];
        commands[0].arg("run").arg(&program);
        commands[1].arg("-force-interpreter").arg(&program);
        let [ours, peer] = best_times(&mut commands)?.map(|time| time.as_secs_f64());
        let name = program.file_stem().unwrap_or_default().display();
        println!("| `{name}` | {ours:.2} s | {peer:.2} s | {:.0}x |", peer / ours);
    }
    Ok(())
}

/// Each program checks its own result, and succeeds only if that is right.
fn best_times(commands: &mut [Command; 2]) -> Result<[Duration; 2]> {
    let mut best = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let started = Instant::now();
            let status =
                command.stdout(Stdio::null()).status().with_context(|| format!("cannot run {command:?}"))?;
            ensure!(status.success(), "{command:?} failed");
            *best = started.elapsed().min(*best);
        }
    }
    Ok(best)
}
