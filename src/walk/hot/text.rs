//! A table of hot spots as plain text.

use super::spot::{HotDetail, HotSpot, HotTable};
use crate::passes::wording::counted;
use crate::view::{columns, short_frequency};

pub fn text(table: HotTable, spots: &[HotSpot], top: usize) -> String {
    let (figures, words): (&[&str], &[&str]) = match table {
        HotTable::Lines => (&["count"], &["line", "function"]),
        HotTable::Functions => (&["instructions", "calls"], &["line", "function"]),
        HotTable::Loops => (&["count", "entries", "trips"], &["header", "line", "function"]),
        HotTable::Branches => (&["count", "bias"], &["edge", "line", "function", "disagrees"]),
    };
    let shown = &spots[..top.min(spots.len())];
    let heading = figures.iter().chain(words).map(|&title| title.into()).collect();
    let mut rows: Vec<Vec<String>> = [heading].into_iter().chain(shown.iter().map(cells)).collect();
    for column in (figures.len()..rows[0].len()).rev() {
        if rows[1..].iter().all(|row| row[column].is_empty()) {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    let notes = [
        (shown.len() < spots.len())
            .then(|| format!("… and {}\n", counted(spots.len() - shown.len(), "more row"))),
        shown
            .iter()
            .any(|spot| spot.guessed)
            .then(|| "≈ A branch without measured weights has a part in it.\n".into()),
        shown.iter().any(|spot| spot.estimated).then(|| {
            "× A static estimate for each call: the function has no entry count from a profile.\n".into()
        }),
    ];
    columns(rows, "", |column| column < figures.len()) + &notes.into_iter().flatten().collect::<String>()
}

fn cells(spot: &HotSpot) -> Vec<String> {
    let count = format!("{}{}", if spot.guessed { "≈" } else { "" }, spot.count);
    let line = spot.source().map(|(file, line)| format!("{file}:{line}")).unwrap_or_default();
    let function = spot.demangled.clone().unwrap_or_else(|| format!("@{}", spot.function));
    match &spot.detail {
        HotDetail::Line => vec![count, line, function],
        HotDetail::Function { calls } => {
            vec![count, calls.map(|calls| calls.to_string()).unwrap_or_default(), line, function]
        }
        HotDetail::Loop { entries, trips, .. } => {
            let trips = trips.map(|trips| short_frequency(trips.log2())).unwrap_or_default();
            vec![count, entries.to_string(), trips, format!("%{}", spot.block), line, function]
        }
        HotDetail::Branch { to, bias, disagrees } => {
            let doubt = disagrees
                .as_ref()
                .map(|it| format!("{} gives %{} {}", it.rule, it.to, percent(it.probability)));
            vec![
                count,
                percent(*bias),
                format!("%{} → %{to}", spot.block),
                line,
                function,
                doubt.unwrap_or_default(),
            ]
        }
    }
}

fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}
