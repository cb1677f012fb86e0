//! Finds blocks, values and text in a function.

use serde::Serialize;

use super::labels::shorten;
use super::snapshot::Snapshot;

const MOST_HITS: usize = 100;
const COLUMNS: usize = 160;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Hits {
    /// The best ones.
    pub list: Vec<Hit>,
    pub total: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Hit {
    pub block: u32,
    /// The block's, with its `%`.
    pub name: String,
    /// Absent if the block's name matches.
    pub line: Option<String>,
    /// The value that the line defines, with its `%`, if that is what matches.
    pub value: Option<String>,
}

/// Whole names come first, then parts of blocks' names, of values' names, and of any line. Case does not count.
pub fn search(snapshot: &Snapshot, query: &str) -> Hits {
    let query = query.trim().to_ascii_lowercase();
    let rank_of_name = |name: &str, rank: usize| {
        let name = name.to_ascii_lowercase();
        name.contains(&query).then(|| if name == query || name[1..] == query { 0 } else { rank })
    };
    let mut ranked: [Vec<_>; 4] = Default::default();
    for block in &snapshot.blocks {
        if let Some(rank) = rank_of_name(&format!("%{}", block.name), 1) {
            ranked[rank].push((block, None, None));
        }
        for line in block.lines.iter().filter(|line| line.text.to_ascii_lowercase().contains(&query)) {
            let defined =
                line.text.split_once(" = ").map(|(name, _)| name).filter(|name| name.starts_with('%'));
            let rank = defined.and_then(|name| rank_of_name(name, 2));
            ranked[rank.unwrap_or(3)].push((block, Some(&line.text), rank.and(defined)));
        }
    }
    let list = ranked.iter().flatten().take(MOST_HITS).map(|&(block, line, value)| Hit {
        block: block.id.as_u32(),
        name: format!("%{}", block.name),
        line: line.map(|line| shorten(line.lines().next().unwrap_or_default(), COLUMNS)),
        value: value.map(String::from),
    });
    Hits { list: list.collect(), total: ranked.iter().map(Vec::len).sum() }
}
