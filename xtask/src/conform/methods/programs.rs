//! A program must do what it did natively: after a transform, and in the interpreter.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::conform::checks::{CHECKS, Method};
use crate::conform::inputs::read;
use crate::conform::tally::Tally;
use crate::conform::trial::{READ_AND_WRITE, Trial};

pub fn behaviour(trial: &mut Trial) -> Result<Tally> {
    let expected = read(&trial.input.output())?;
    let unchanged = trial.cfgscope("opt", &READ_AND_WRITE).ok();
    let mut tally = Tally::default();
    for check in CHECKS.iter().filter(|check| check.method == Method::Transform) {
        let printed = match trial.cfgscope("opt", &[&format!("-passes={}", check.passes), "-S"]) {
            Ok(ours) if unchanged.as_ref().is_some_and(|input| input.stdout == ours.stdout) => continue,
            Ok(ours) => compile_and_run(trial, &ours.stdout),
            Err(error) => Err(error),
        };
        match printed {
            Ok(printed) => tally.compare(trial.file(), &format!("after {}", check.name), &expected, &printed),
            Err(error) => tally.miss(trial.file(), format!("after {}: {error:#}", check.name)),
        }
    }
    Ok(tally)
}

fn compile_and_run(trial: &Trial, ir: &str) -> Result<String> {
    let program = trial.scratch.file("program");
    let flags = ["--driver-mode=g++", "-w", "-xir", "-", "-o"];
    trial.scratch.run(trial.setup.clang()?.args(flags).arg(&program), ir)?;
    Ok(trial.scratch.run(&mut Command::new(program), "")?.stdout)
}

pub fn interpreter(trial: &mut Trial) -> Result<Tally> {
    let declares_method = |line: &str| line.starts_with("declare ") && line.contains(" @_ZN");
    ensure!(!read(trial.file())?.lines().any(declares_method), "the interpreter has no C++ library");
    let expected = read(&trial.input.output())? + &counters(trial, &trial.input.profile())?;
    let mut tally = Tally::default();
    match interpret(trial) {
        Ok(ours) => tally.compare(trial.file(), "output and counters", &expected, &ours),
        Err(error) => tally.miss(trial.file(), format!("{error:#}")),
    }
    Ok(tally)
}

fn interpret(trial: &mut Trial) -> Result<String> {
    let profile = trial.scratch.file("interpreted.proftext");
    let output = trial.cfgscope("run", &[&format!("-profile-out={}", profile.display())])?;
    Ok(output.stdout.clone() + &counters(trial, &profile)?)
}

/// A line for each function that ran, with its hash and its counters.
fn counters(trial: &Trial, profile: &Path) -> Result<String> {
    let flags = ["merge", "-text", "-sparse", "-o", "-"];
    let merged = trial.scratch.run(trial.setup.profdata()?.args(flags).arg(profile), "")?;
    let mut functions = Vec::new();
    for record in merged.stdout.split("\n\n").filter(|record| !record.trim().is_empty()) {
        // Profiled values, such as the targets of indirect calls, follow the counters.
        let lines = record.lines().take_while(|line| !line.starts_with("# Num Value Kinds"));
        let fields: Vec<_> = lines.filter(|line| !line.starts_with(['#', ':'])).collect();
        functions.push(fields.join(" ") + "\n");
    }
    functions.sort();
    Ok(functions.concat())
}
