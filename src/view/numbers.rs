//! Probabilities, counts and frequencies in a few characters.

use crate::graph::Probability;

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
