//! The words and numbers on edges and blocks.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use super::snapshot::Exit;
use crate::analysis::{Frequencies, Outlook, Probability, Rule};
use crate::ir::{BlockId, Detail, Edge, Function, Opcode, Value};

/// What tells an edge from its siblings.
pub fn edge_name(function: &Function, edge: Edge) -> String {
    if let Some(case) = function.case_of(edge).and_then(|case| function.constant(Value::Const(case))) {
        return format!("case {}", shorten(&case.text, 24));
    }
    let terminator = function.inst(function.terminator(edge.from));
    let name = match (terminator.opcode, &terminator.detail, edge.index) {
        (Opcode::Br, _, index) => ["T", "F"][index],
        (Opcode::Switch | Opcode::CallBr, _, 0) => "default",
        (Opcode::Invoke, _, index) => ["ok", "unwind"][index],
        (_, Detail::CatchSwitch { unwinds_to_caller: false }, 0) => "unwind",
        (Opcode::CatchSwitch, ..) => "catch",
        _ => "",
    };
    name.into()
}

pub fn edge_label(exit: &Exit, count: Option<u64>) -> String {
    let separator = if exit.name.starts_with("case") { ": " } else { " " };
    let count = count.map(|count| format!(" · {}", short_count(count))).unwrap_or_default();
    format!("{}{separator}{}{count}", exit.name, short_percent(exit.chance.probability)).trim_start().into()
}

/// LLVM's two decimals without trailing zeros. Only certainty reads 0% or 100%.
fn short_percent(probability: Probability) -> String {
    match probability.percent().as_str() {
        "0.00%" if probability.0 > 0 => "<0.01%".into(),
        "100.00%" if probability < Probability::ONE => ">99.99%".into(),
        percent => {
            format!("{}%", percent.trim_end_matches(['%']).trim_end_matches('0').trim_end_matches('.'))
        }
    }
}

pub fn edge_explanation(exit: &Exit) -> String {
    let rule = match exit.chance.rule {
        Rule::Uniform => "No rule applies, so all edges are equally likely".into(),
        Rule::Profile { weight, total, adjusted } => {
            let adjusted = if adjusted { ", adjusted because a successor is unreachable" } else { "" };
            format!("!prof weight {weight} of {total}{adjusted}")
        }
        Rule::Estimate { weight, total, outlook } => {
            let why = match outlook {
                Outlook::Unreachable => "it leads only to 'unreachable'",
                Outlook::NoReturn => "it leads only to code that never returns",
                Outlook::Unwind => "it leads only to exception handling",
                Outlook::Cold => "it leads to a cold call",
                Outlook::LoopExit => "it leaves a loop",
                Outlook::SelfDefeating => "taking it makes the next iteration go the other way",
                Outlook::Ordinary => "it is ordinary, and another edge is not",
            };
            format!("Estimated weight {weight} of {total}: {why}")
        }
        Rule::Pointer => "Pointer heuristic: two pointers usually differ".into(),
        Rule::Zero => "Zero heuristic: an integer is usually positive, and seldom 0 or -1".into(),
        Rule::StringComparison => "Zero heuristic: strcmp and its family seldom return a given value".into(),
        Rule::FloatEquality => "Float heuristic: an exact comparison".into(),
        Rule::NotANumber => "Float heuristic: a float is hardly ever NaN".into(),
    };
    let afresh = exit
        .recomputed
        .map(|p| format!(" Carried through the steps; computed afresh it would be {}.", p.percent()));
    format!("{}. {rule}.{}", exit.chance.probability, afresh.unwrap_or_default())
}

pub fn block_caption(frequencies: &Frequencies, block: BlockId, is_reachable: bool) -> String {
    match frequencies.count(block) {
        _ if !is_reachable => "unreachable".into(),
        Some(1) => "1 run".into(),
        Some(count) => format!("{} runs", short_count(count)),
        None => format!("×{}", short_frequency(frequencies.relative(block).log2())),
    }
}

fn short_count(count: u64) -> String {
    if count >= 10_000_000_000 {
        return format!("{:.2e}", count as f64);
    }
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Three significant digits, from a logarithm: nested loops take a frequency beyond any `f64`.
fn short_frequency(log2: f64) -> String {
    let log10 = log2 * std::f64::consts::LOG10_2 + 1e-9;
    let power = log10.floor();
    if !(-3.0..6.0).contains(&power) {
        return format!("{:.1}e{power}", 10f64.powf(log10 - power));
    }
    let decimals = (2.0 - power).max(0.0) as usize;
    let text = format!("{:.decimals$}", 10f64.powf(log10));
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// At most `columns` wide, on one line, and free of characters that XML forbids.
pub fn shorten(text: &str, columns: usize) -> String {
    let (mut short, mut width, mut fitting) = (String::new(), 0, 0);
    for c in text
        .chars()
        .map(|c| if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') { '\u{fffd}' } else { c })
    {
        width += c.width().unwrap_or(1);
        if width > columns {
            short.truncate(fitting);
            return short + "…";
        }
        short.push(c);
        if width < columns {
            fitting = short.len();
        }
    }
    short
}

/// Keeps both ends of a long name: a mangled one, or one made from it, differs from others at the end.
pub fn abbreviate(name: &str, columns: usize) -> Cow<'_, str> {
    match name.char_indices().rev().nth(columns / 2 - 1) {
        Some((tail, _)) if name.chars().count() > columns => {
            (shorten(&name[..tail], columns / 2) + &name[tail..]).into()
        }
        _ => name.into(),
    }
}
