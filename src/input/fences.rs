//! IR inside Markdown, as in a bug report.

use std::borrow::Cow;
use std::ops::Range;

use super::prose::{self, defined_name};
use super::{Assumption, mir};

/// The code of the fences that hold IR or, if none does, of the first with machine code.
/// Every other line is left empty, so that errors keep their lines.
pub fn unwrap(text: &str) -> (Cow<'_, str>, Vec<Assumption>) {
    if !(text.contains('`') || text.contains("~~~")) || !text.lines().any(is_fence) {
        return (text.into(), Vec::new());
    }
    let lines: Vec<_> = text.lines().collect();
    let fences: Vec<_> = (0..lines.len()).filter(|&index| is_fence(lines[index])).collect();
    let mut kept = vec![""; lines.len()];
    let mut defined = Vec::new();
    let mut repeats = 0;
    let insides = || fences.chunks(2).map(|pair| pair[0] + 1..pair.get(1).copied().unwrap_or(lines.len()));
    for inside in insides() {
        let code = &lines[inside.clone()];
        let names: Vec<_> = code.iter().filter_map(|line| defined_name(line)).collect();
        let is_dump = code.iter().any(|line| line.contains("*** IR Dump"));
        if !is_dump && names.iter().any(|name| defined.contains(name)) {
            repeats += 1;
        } else if is_dump || !names.is_empty() || code.iter().any(|line| is_declaration(line)) {
            kept[inside].copy_from_slice(code);
            defined.extend(names);
        }
    }
    if kept.iter().all(|line| line.is_empty()) {
        let is_machine_code = |inside: &Range<usize>| mir::is_machine_code(&lines[inside.clone()].join("\n"));
        let Some(inside) = insides().find(is_machine_code) else { return (text.into(), Vec::new()) };
        kept[inside.clone()].copy_from_slice(&lines[inside]);
    }
    let mut assumptions = Vec::from_iter(left_out(&lines, &kept));
    let note = "A function is in more than one code fence. The first is shown.";
    if repeats > 0 {
        assumptions.push(Assumption::telling(note.into()));
    }
    (kept.join("\n").into(), assumptions)
}

fn is_fence(line: &str) -> bool {
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
}

/// Prose is expected around a fence, so to skip it is harmless.
fn left_out(lines: &[&str], kept: &[&str]) -> Option<Assumption> {
    let mut skipped = prose::Skipped::default();
    for (index, (line, kept)) in lines.iter().zip(kept).enumerate().filter(|(_, (line, _))| !is_fence(line)) {
        if kept.is_empty() { skipped.add(index + 1, line) } else { skipped.end_run() }
    }
    skipped.sentence().map(Assumption::harmless)
}

fn is_declaration(line: &str) -> bool {
    let line = line.trim_start();
    ["declare ", "attributes #", "target triple"].iter().any(|start| line.starts_with(start))
        || line.starts_with('!') && line.contains(" = ")
}
