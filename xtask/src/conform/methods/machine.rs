//! The machine code that `llc` makes of a file must be drawn with the graph that `llc` finds in it.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::conform::tally::Tally;
use crate::conform::trial::Trial;
use crate::machine_graphs::{PRINTERS, graphs};

/// The second leaves out the successors and the probabilities that a reader can infer.
const STOPS: [&[&str]; 2] =
    [&["-stop-after=finalize-isel"], &["-stop-after=block-placement", "-simplify-mir"]];

pub fn measure(trial: &mut Trial) -> Result<Tally> {
    let mut tally = Tally::default();
    let mir = trial.scratch.file("machine.mir");
    for stop in STOPS {
        trial.scratch.run(trial.setup.llc()?.args(stop).arg(trial.file()).arg("-o").arg(&mir), "")?;
        let printed = trial.scratch.run(trial.setup.llc()?.args([PRINTERS, "-o", "-"]).arg(&mir), "")?;
        let expected = graphs(&printed.stderr);
        let mut draw = Command::new(&trial.setup.cfgscope);
        let drawn = trial.scratch.run(draw.arg("graph").arg(&mir).args(["--format", "json"]), "");
        let pictures = match drawn.and_then(|output| by_function(&output.stdout)) {
            Ok(pictures) => pictures,
            Err(error) => return Ok(Tally::failure(trial.file(), &error, expected.len())),
        };
        for (name, graph) in &expected {
            match graph.fault_of(pictures.get(name).unwrap_or(&Value::Null)) {
                None => tally.agreed += 1,
                Some(fault) => tally.miss(trial.file(), format!("{name}, with {}: {fault}", stop[0])),
            }
        }
    }
    Ok(tally)
}

fn by_function(lines: &str) -> Result<BTreeMap<String, Value>> {
    let picture = |line| {
        let picture: Value = serde_json::from_str(line).context("the output is not the documented JSON")?;
        Ok((picture["function"].as_str().unwrap_or_default().to_owned(), picture))
    };
    lines.lines().map(picture).collect()
}
