//! A machine function's graph as `llc` prints it, beside a line of `cfgscope graph --format json`.

use std::collections::BTreeMap;

use serde_json::Value;

/// For `llc`, which then prints on standard error.
pub const PRINTERS: &str = "-passes=print<machine-branch-prob>,print<machine-block-freq>";
/// `llc` prints five digits of a frequency.
const PRECISION: f64 = 1e-4;

#[derive(Default)]
pub struct MachineGraph {
    /// In the order of emission: each block's name and frequency.
    blocks: Vec<(String, f64)>,
    /// The names of each edge's ends, and its probability in 2⁻³¹.
    edges: Vec<(String, String, u32)>,
}

/// By function.
pub fn graphs(printed: &str) -> BTreeMap<String, MachineGraph> {
    let sections = printed.split("Printing analysis ").skip(1);
    let graph = |section: &str| {
        let name = section.lines().next()?.split_once("machine function '")?.1.strip_suffix("':")?;
        let blocks = section.lines().filter_map(block).collect();
        Some((name.to_owned(), MachineGraph { blocks, edges: section.lines().filter_map(edge).collect() }))
    };
    sections.filter_map(graph).collect()
}

/// From ` - BB3[for.body]: float = 20.0, int = 160`.
fn block(line: &str) -> Option<(String, f64)> {
    let (name, figures) = line.strip_prefix(" - BB")?.rsplit_once(": float = ")?;
    Some((format!("bb.{}", name.split('[').next()?), figures.split(',').next()?.parse().ok()?))
}

/// From `  edge %bb.0 -> %bb.3 probability is 0x40000000 / 0x80000000 = 50.00%`.
fn edge(line: &str) -> Option<(String, String, u32)> {
    let words: Vec<_> = line.strip_prefix("  edge ")?.split(' ').collect();
    let [from, "->", to, _, _, probability, ..] = words[..] else { return None };
    Some((from[1..].into(), to[1..].into(), u32::from_str_radix(probability.strip_prefix("0x")?, 16).ok()?))
}

impl MachineGraph {
    /// The first thing in which `picture` differs. `llc` numbers blocks as it reads them, so they go by position.
    pub fn fault_of(&self, picture: &Value) -> Option<String> {
        let [blocks, edges] =
            ["blocks", "edges"].map(|key| picture[key].as_array().cloned().unwrap_or_default());
        if blocks.len() != self.blocks.len() {
            return Some(format!("{} blocks, not {}", blocks.len(), self.blocks.len()));
        }
        let name = |position: &Value| Some(self.blocks.get(position.as_u64()? as usize)?.0.clone());
        let edge = |edge: &Value| {
            Some((
                name(&edge["from"])?,
                name(&edge["to"])?,
                (edge["probability"].as_f64()? * 2f64.powi(31)).round() as u32,
            ))
        };
        let drawn: Vec<_> = edges.iter().filter_map(edge).collect();
        if let Some(index) =
            (0..drawn.len().max(self.edges.len())).find(|&it| drawn.get(it) != self.edges.get(it))
        {
            return Some(format!("the edge {:?}, not {:?}", drawn.get(index), self.edges.get(index)));
        }
        blocks.iter().zip(&self.blocks).find_map(|(block, (name, expected))| {
            let frequency = block["frequency"].as_f64().unwrap_or(f64::NAN);
            let is_close = (frequency - expected).abs() <= PRECISION * expected + f64::EPSILON;
            (!is_close).then(|| format!("%{name} has the frequency {frequency}, not {expected}"))
        })
    }
}
