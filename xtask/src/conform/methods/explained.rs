//! In a dump of `-O2`, a step of a pass that cfgscope has must open into decisions.

use std::fs;
use std::process::Command;

use anyhow::Result;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::conform::tally::Tally;
use crate::conform::trial::Trial;

/// A line of `cfgscope steps --format json`.
#[derive(Deserialize)]
struct Step {
    function: String,
    step: usize,
    pass: String,
    reshapes: bool,
    /// Present if cfgscope has the pass.
    check: Option<IgnoredAny>,
    decisions: Option<Vec<String>>,
}

pub fn measure(trial: &mut Trial) -> Result<Tally> {
    let dump = trial.llvm_opt(&["-O2", "-disable-output", "-print-changed=quiet", "-print-module-scope"])?;
    let mut tally = Tally::default();
    // With only the print at the start, nothing has changed.
    if !dump.stderr.contains("*** IR Dump After") {
        return Ok(tally);
    }
    let steps = match steps(trial, &dump.stderr) {
        Ok(steps) => steps,
        Err(error) => return Ok(Tally::failure(trial.file(), &error, 1)),
    };
    for step in steps.iter().filter(|step| step.reshapes && step.check.is_some()) {
        match &step.decisions {
            Some(decisions) if !decisions.is_empty() => tally.agreed += 1,
            _ => tally.miss(trial.file(), format!("{}, step {}: {}", step.function, step.step, step.pass)),
        }
    }
    Ok(tally)
}

fn steps(trial: &Trial, dump: &str) -> Result<Vec<Step>> {
    let path = trial.scratch.file("dump.txt");
    fs::write(&path, dump)?;
    let output = trial
        .scratch
        .run(Command::new(&trial.setup.cfgscope).arg("steps").arg(path).arg("--format=json"), "")?;
    Ok(output.stdout.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}
