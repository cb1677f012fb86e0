//! Runs cfgscope and LLVM on the same IR, and counts where they agree. `docs/llvm.md` has the method.

mod checks;
mod corpus;
mod inputs;
mod methods;
mod process;
mod report;
mod tally;
mod trial;

use std::cmp::Reverse;
use std::io::{IsTerminal, stderr};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};
use rayon::prelude::*;
use xshell::{Shell, cmd};

use self::checks::{CHECKS, Check};
use self::inputs::Input;
use self::report::Column;
use self::tally::Tally;
use self::trial::{Setup, Trial};
use crate::comparison::Strictness;
use crate::llvm::{self, Release};

#[derive(Args)]
#[command(override_usage = "cargo xtask conform [OPTIONS] [CHECK] [PATH]...")]
#[command(after_help = format!("The checks are {}.", checks::names()))]
pub struct Options {
    /// One check [default: all], then .ll files or folders of them [default: a corpus that is made anew]
    #[arg(value_name = "CHECK|PATH")]
    arguments: Vec<PathBuf>,
    /// The first seed of the corpus's generated files
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Measure the corpus as well as the paths
    #[arg(long)]
    corpus: bool,
    /// The heading of the paths' column
    #[arg(long, value_name = "TEXT", default_value = "given files")]
    title: String,
    /// What must be equal after a transform
    #[arg(long, value_name = "LEVEL", default_value = "code")]
    compare: Strictness,
    /// Measure this program, in place of a release build
    #[arg(long, value_name = "PROGRAM")]
    binary: Option<PathBuf>,
    /// List this many misses and skipped files of each check
    #[arg(long, value_name = "N", default_value_t = 8)]
    show: usize,
    /// Fail if a check agrees less often
    #[arg(long, value_name = "PERCENT")]
    at_least: Option<f64>,
}

impl ValueEnum for Strictness {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Shape, Self::Code, Self::Metadata, Self::Text]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Shape => ("shape", "blocks and edges"),
            Self::Code => ("code", "also instructions, attributes, weights and the kinds of metadata"),
            Self::Metadata => ("metadata", "also debug info and the contents of metadata"),
            Self::Text => ("text", "also local names and the order of blocks and phi entries"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let (checks, paths) = split_arguments(&options.arguments)?;
    let given = inputs::find(paths)?;
    announce_references()?;
    let setup = Setup::new(cfgscope(shell, options.binary.as_deref())?, options.compare);
    let folder = shell.current_dir().join("target/conform");

    let mut columns = Vec::new();
    if paths.is_empty() || options.corpus {
        let corpus = folder.join("corpus");
        corpus::make(shell, &corpus, options.seed)?;
        let tallies = measure(&setup, checks, inputs::find(&[corpus])?)?;
        columns.push(Column { title: "corpus".into(), tallies });
    }
    if !paths.is_empty() {
        columns.push(Column { title: options.title.clone(), tallies: measure(&setup, checks, given)? });
    }

    report::list_misses(shell, checks, &columns, options.show, &folder.join("misses"))?;
    print!("{}", report::table(&setup, checks, &columns));
    let tallies = || columns.iter().flat_map(|column| checks.iter().zip(&column.tallies));
    ensure!(tallies().any(|(_, tally)| tally.total() > 0), "there was nothing to count in these files");
    if let Some(bar) = options.at_least {
        let below: Vec<_> =
            tallies().filter(|(_, tally)| tally.is_below(bar)).map(|(check, _)| check.name).collect();
        ensure!(below.is_empty(), "below {bar}%: {}", below.join(", "));
    }
    Ok(())
}

fn split_arguments(arguments: &[PathBuf]) -> Result<(&'static [Check], &[PathBuf])> {
    let Some((first, rest)) = arguments.split_first() else { return Ok((CHECKS, arguments)) };
    if let Some(check) = CHECKS.iter().find(|check| first.as_os_str() == check.name) {
        return Ok((std::slice::from_ref(check), rest));
    }
    let names = checks::names();
    ensure!(first.exists(), "{} is neither a path nor a check; the checks are {names}", first.display());
    Ok((CHECKS, arguments))
}

fn announce_references() -> Result<()> {
    eprintln!("The reference is opt {}.", llvm::version(&Release::Current.find("opt")?)?);
    match Release::Llvm12.find("opt") {
        Ok(opt) => eprintln!("For LLVM 12's checks it is opt {}.", llvm::version(&opt)?),
        Err(error) => eprintln!("{error}, so its checks are not measured."),
    }
    Ok(())
}

fn cfgscope(shell: &Shell, named: Option<&Path>) -> Result<PathBuf> {
    if let Some(name) = named {
        let found = which::which(name).with_context(|| format!("{} is no program", name.display()))?;
        return Ok(std::path::absolute(found)?);
    }
    cmd!(shell, "cargo build --release --target-dir target").run()?;
    Ok(shell.current_dir().join("target/release/cfgscope"))
}

/// A tally for each check.
fn measure(setup: &Setup, checks: &[Check], mut inputs: Vec<Input>) -> Result<Vec<Tally>> {
    // Whoever asks for LLVM 12's check alone means the files for it, wherever they are.
    if checks.iter().all(|check| check.release() == Release::Llvm12)
        && inputs.iter().all(|input| input.release == Release::Current)
    {
        for input in &mut inputs {
            input.release = Release::Llvm12;
        }
    }
    eprintln!("Measuring {} files…", inputs.len());
    // The largest start first, so that no core waits for one at the end.
    inputs.sort_by_key(|input| Reverse(input.bytes));
    let done = AtomicUsize::new(0);
    let by_file = inputs.iter().par_bridge().map(|input| {
        let tallies = measure_file(setup, checks, input);
        if stderr().is_terminal() {
            eprint!("{}\r", done.fetch_add(1, Ordering::Relaxed) + 1);
        }
        tallies
    });

    let mut totals: Vec<Tally> = checks.iter().map(|_| Tally::default()).collect();
    for tallies in by_file.collect::<Result<Vec<_>>>()? {
        for (total, tally) in totals.iter_mut().zip(tallies) {
            total.add(tally);
        }
    }
    Ok(totals)
}

fn measure_file(setup: &Setup, checks: &[Check], input: &Input) -> Result<Vec<Tally>> {
    let mut trial = Trial::new(setup, input)?;
    let mut tallies = Vec::new();
    for check in checks {
        let is_measured = input.suits(check.inputs) && setup.lacks(check).is_none();
        tallies.push(if is_measured { methods::measure(&mut trial, check) } else { Tally::default() });
    }
    Ok(tallies)
}
