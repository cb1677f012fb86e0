//! Lists the misses, and writes the table.

use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use super::checks::{Check, Inputs, Method, ProfileFormat};
use super::tally::{Miss, Tally, Texts};
use super::trial::Setup;
use crate::comparison::Strictness;

const QUOTED_CHARACTERS: usize = 160;

pub struct Column {
    pub title: String,
    /// One for each check.
    pub tallies: Vec<Tally>,
}

pub fn table(setup: &Setup, checks: &[Check], columns: &[Column]) -> String {
    let mut headings = vec!["check", "compares"];
    headings.extend(columns.iter().map(|column| column.title.as_str()));
    let mut table = row(&headings) + &row(&vec!["---"; headings.len()]);
    for (index, check) in checks.iter().enumerate() {
        let mut cells = vec![format!("`{}`", check.name), description(check, setup.strictness)];
        for column in columns {
            cells.push(match setup.lacks(check) {
                Some(tool) => format!("needs {tool}"),
                None => figure(&column.tallies[index]),
            });
        }
        table += &row(&cells);
    }
    table
}

fn row(cells: &[impl AsRef<str>]) -> String {
    let mut row = String::from("|");
    for cell in cells {
        row += &if cell.as_ref().is_empty() { " |".into() } else { format!(" {} |", cell.as_ref()) };
    }
    row + "\n"
}

fn description(check: &Check, strictness: Strictness) -> String {
    let functions = match strictness {
        Strictness::Shape => "changed functions' blocks and edges",
        Strictness::Code => "changed functions",
        Strictness::Metadata => "changed functions with their metadata",
        Strictness::Text => "changed functions with their metadata, names and order",
    };
    let mut text = match check.method {
        Method::RoundTrip => "whole modules, read and written".into(),
        Method::Printer => format!("each function's lines of `{}`", check.passes),
        Method::Transform if check.passes.ends_with('>') => {
            format!("{functions}, with the options of the end of `-O2`")
        }
        Method::Transform if !check.passes.contains(check.name) => {
            format!("{functions}, after `{}`", check.passes)
        }
        Method::Transform | Method::Instrumentation => functions.into(),
        Method::ProfileUse(ProfileFormat::Text) => format!("{functions}, given a text profile"),
        Method::ProfileUse(ProfileFormat::Indexed) => format!("{functions}, given an indexed profile"),
        Method::Shape => "changed graphs".into(),
        Method::Explained => {
            "steps of our passes that reshape a graph, in dumps of `-O2` on small files".into()
        }
        Method::Behaviour => "what a program prints after each transform that changes it".into(),
        Method::Interpreter => "a program's output and counters, beside the native run".into(),
        Method::Machine => {
            "machine functions' edges, probabilities and frequencies, at two points of `llc`".into()
        }
        Method::Drawing => "each function's picture with LLVM's edges".to_string(),
    };
    match check.inputs {
        Inputs::Llvm12 => text += ", with LLVM 12",
        Inputs::WithTriple => text += ", in files with a triple",
        _ => {}
    }
    text
}

fn figure(tally: &Tally) -> String {
    match tally.total() {
        0 => String::new(),
        total => format!("{} of {}", with_commas(tally.agreed), with_commas(total)),
    }
}

fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Lists the smallest misses of each check, and leaves both sides of every miss in `folder`.
pub fn list_misses(
    shell: &Shell,
    checks: &[Check],
    columns: &[Column],
    shown: usize,
    folder: &Path,
) -> Result<()> {
    shell.remove_path(folder)?;
    for (index, check) in checks.iter().enumerate() {
        let tallies = || columns.iter().map(|column| &column.tallies[index]);
        let mut skipped: Vec<_> = tallies().flat_map(|tally| &tally.skipped).collect();
        skipped.sort();
        for (file, why) in skipped.iter().take(shown) {
            eprintln!("{} skips {}: {why}", check.name, file.display());
        }
        if skipped.len() > shown {
            eprintln!("{} skips {} files in all", check.name, skipped.len());
        }

        let mut misses: Vec<_> = tallies().flat_map(|tally| &tally.misses).collect();
        misses
            .sort_by_key(|&miss| (miss.texts.as_ref().map(|texts| texts.llvm.len()), &miss.file, &miss.what));
        for (number, miss) in (1..).zip(&misses) {
            let name = format!("{}-{number}", check.name);
            if number <= shown {
                eprint!("{}", describe(&name, miss));
            }
            if let Some(texts) = &miss.texts {
                let heading = format!("; {}: {}\n", miss.file.display(), miss.what);
                shell.write_file(folder.join(format!("{name}.llvm")), heading.clone() + &texts.llvm)?;
                shell.write_file(folder.join(format!("{name}.ours")), heading + &texts.ours)?;
            }
        }
        if misses.len() > shown {
            eprintln!("{} has {} more misses", check.name, misses.len() - shown);
        }
    }
    if folder.exists() {
        eprintln!("To see a miss whole, diff its NAME.llvm and NAME.ours in {}.", folder.display());
    }
    Ok(())
}

fn describe(name: &str, miss: &Miss) -> String {
    let mut text = format!("miss {name}: {}: {}\n", miss.file.display(), miss.what);
    if let Some((llvm, ours)) = miss.texts.as_ref().and_then(first_difference) {
        let quote = |line: &str| line.trim().chars().take(QUOTED_CHARACTERS).collect::<String>();
        text += &format!("    llvm: {}\n    ours: {}\n", quote(llvm), quote(ours));
    }
    text
}

fn first_difference(texts: &Texts) -> Option<(&str, &str)> {
    let [llvm, ours] = [&texts.llvm, &texts.ours].map(|text| text.lines().chain(["(the end)"]));
    llvm.zip(ours).find(|(llvm, ours)| llvm != ours)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_counts_for_all_that_was_at_stake() {
        let mut tally = Tally { agreed: 1005, ..Tally::default() };
        tally.add(Tally::failure(Path::new("a.ll"), &anyhow::anyhow!("a crash"), 7));
        tally.add(Tally::failure(Path::new("b.ll"), &anyhow::anyhow!("a refusal"), 0));
        assert_eq!(figure(&tally), "1,005 of 1,013");
        assert!(tally.is_below(100.0) && !tally.is_below(99.0));
    }
}
