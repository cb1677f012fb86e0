//! The words and numbers on edges and blocks.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

use super::snapshot::{BlockState, Exit};
use crate::analysis::{Outlook, Probability, Rule};
use crate::edit::Evidence;
use crate::graph::Count;
use crate::ir::{Detail, Edge, Function, Opcode, Value};

pub const NAME_COLUMNS: usize = 36;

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

pub fn edge_label(exit: &Exit) -> String {
    let separator = if exit.name.starts_with("case") { ": " } else { " " };
    // While counts are recovered, a guess beside them would pass for a measurement.
    let is_stale = matches!(exit.count, Some(Count::Recovered(..) | Count::Unknown))
        && !matches!(exit.chance.rule, Rule::Profile { .. });
    let differs = if exit.lacks_weights {
        "?"
    } else if exit.recomputed.is_some() {
        "*"
    } else {
        ""
    };
    let sum = exit.sum.map(|sum| format!(" (sum {})", short_percent(sum))).unwrap_or_default();
    let facts = [
        (!is_stale).then(|| short_percent(exit.chance.probability) + differs + &sum),
        role_text(exit.in_tree, exit.counter),
        exit.count.map(count_text),
        exit.is_critical.then(|| "critical".into()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    format!("{}{separator}{}", exit.name, facts.join(" · ")).trim_start().into()
}

/// The probability alone, but for a case's value.
pub fn short_edge_label(exit: &Exit) -> String {
    let case = exit.name.strip_prefix("case ").map(|value| format!("{value}: ")).unwrap_or_default();
    format!("{case}{}{}", short_percent(exit.chance.probability), if exit.lacks_weights { "?" } else { "" })
}

pub fn sum_text(sum: Probability) -> String {
    format!("With the other edges to its block it makes {sum}, which is what opt prints for each of them.")
}

pub fn role_text(in_tree: Option<bool>, counter: Option<u32>) -> Option<String> {
    let undecided = || in_tree.map(|in_tree| if in_tree { "tree" } else { "counter" }.into());
    counter.map(|number| format!("counter {number}")).or_else(undecided)
}

pub fn count_text(count: Count) -> String {
    match count {
        Count::Unknown => "?".into(),
        Count::Scaled(count, Evidence::Guessed) => format!("≈{}", short_count(count)),
        Count::Scaled(count, _) => short_count(count),
        Count::Recovered(count, Evidence::Measured) => format!("{} measured", short_count(count)),
        Count::Recovered(count, _) => format!("{} derived", short_count(count)),
    }
}

pub fn evidence_text(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Measured => "The count was measured.",
        Evidence::Derived => "The count is derived from measured ones.",
        Evidence::Guessed => "The count is guessed: a branch on the way here has no weights, or has yours.",
    }
}

/// LLVM's two decimals without trailing zeros. Only certainty reads 0% or 100%.
pub fn short_percent(probability: Probability) -> String {
    match probability.percent().as_str() {
        "0.00%" if probability.0 > 0 => "<0.01%".into(),
        "100.00%" if probability < Probability::ONE => ">99.99%".into(),
        percent => {
            format!("{}%", percent.trim_end_matches(['%']).trim_end_matches('0').trim_end_matches('.'))
        }
    }
}

pub fn outlook_text(outlook: Outlook) -> &'static str {
    match outlook {
        Outlook::Unreachable => "it leads only to 'unreachable'",
        Outlook::NoReturn => "it leads only to code that never returns",
        Outlook::Unwind => "it leads only to exception handling",
        Outlook::Cold => "it leads to a cold call",
        Outlook::LoopExit => "it leaves a loop",
        Outlook::SelfDefeating => "taking it makes the next iteration go the other way",
        Outlook::Ordinary => "it is ordinary, and another edge is not",
    }
}

pub fn rule_text(rule: Rule) -> String {
    match rule {
        Rule::Uniform => "No rule applies, so all edges are equally likely".into(),
        Rule::Profile { weight, total, adjusted, is_by_hand } => {
            let origin = if is_by_hand { ", set by hand" } else { "" };
            let adjusted = if adjusted { ", adjusted because a successor is unreachable" } else { "" };
            format!("!prof weight {weight} of {total}{origin}{adjusted}")
        }
        Rule::Estimate { weight, total, outlook } => {
            format!("Estimated weight {weight} of {total}: {}", outlook_text(outlook))
        }
        Rule::Pointer => "Pointer heuristic: two pointers usually differ".into(),
        Rule::Zero => "Zero heuristic: an integer is usually positive, and seldom 0 or -1".into(),
        Rule::StringComparison => "Zero heuristic: strcmp and its family seldom return a given value".into(),
        Rule::FloatEquality => "Float heuristic: an exact comparison".into(),
        Rule::NotANumber => "Float heuristic: a float is hardly ever NaN".into(),
    }
}

pub fn edge_explanation(exit: &Exit) -> String {
    let evidence =
        exit.count.and_then(Count::known).map(|(_, evidence)| format!(" {}", evidence_text(evidence)));
    let afresh = exit
        .recomputed
        .map(|p| format!(" Carried through the steps; computed afresh it would be {}.", p.percent()));
    let missing =
        exit.lacks_weights.then(|| " The branch has !prof weights that the input leaves out.".into());
    let sum = exit.sum.map(|sum| format!(" {}", sum_text(sum)));
    let remarks: String = [sum, missing, afresh, evidence].into_iter().flatten().collect();
    let rule = rule_text(exit.chance.rule);
    format!("{}. {rule}.{remarks}", exit.chance.probability)
}

pub fn block_caption(block: &BlockState) -> String {
    let exact = |exact: f64| format!(" (exact ×{})", short_frequency(exact.log2()));
    match block.count {
        _ if !block.is_reachable => "unreachable".into(),
        _ if !block.has_figures => String::new(),
        Some(Count::Scaled(1, Evidence::Measured | Evidence::Derived)) => "1 run".into(),
        Some(count @ Count::Scaled(..)) => format!("{} runs", count_text(count)),
        Some(count) => count_text(count),
        None => {
            let frequency = short_frequency(block.frequency.log2());
            format!("×{frequency}{}", block.exact.map(exact).unwrap_or_default())
        }
    }
}

pub fn short_count(count: u64) -> String {
    if count >= 10_000_000_000 {
        return format!("{:.2e}", count as f64);
    }
    let digits = count.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Three significant digits, from a logarithm: nested loops take a frequency beyond any `f64`.
pub fn short_frequency(log2: f64) -> String {
    if log2.is_infinite() {
        return if log2 > 0.0 { "∞" } else { "0" }.into();
    }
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
    if text.len() <= columns && text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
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

pub fn abbreviate_name(name: &str) -> Cow<'_, str> {
    abbreviate(name, NAME_COLUMNS)
}

/// Keeps both ends of a long name: a mangled one, or one made from it, differs from others at the end.
pub fn abbreviate(name: &str, columns: usize) -> Cow<'_, str> {
    if name.len() <= columns {
        return name.into();
    }
    match name.char_indices().rev().nth(columns / 2 - 1) {
        Some((tail, _)) if name.chars().count() > columns => {
            (shorten(&name[..tail], columns / 2) + &name[tail..]).into()
        }
        _ => name.into(),
    }
}
