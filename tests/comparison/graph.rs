//! A function's edges, and an order of its blocks that depends on those alone.

use std::collections::HashMap;

use super::module::Function;
use super::tokens::{Kind, tokens};

/// Blocks are indices into the function's.
pub struct Graph<'a> {
    pub successors: Vec<Vec<usize>>,
    /// Depth first from the entry. Unreachable blocks follow as in the text.
    pub order: Vec<usize>,
    /// Each block's place in `order`.
    pub ranks: Vec<usize>,
    by_name: HashMap<&'a str, usize>,
}

impl<'a> Graph<'a> {
    pub fn of(function: &Function<'a>) -> Self {
        let mut by_name = HashMap::new();
        for (index, block) in function.blocks.iter().enumerate() {
            if let Some(name) = block.name() {
                by_name.insert(name, index);
            }
        }
        let mut successors = Vec::new();
        for block in &function.blocks {
            let targets = block.lines.iter().flat_map(|line| targets(line));
            successors.push(targets.filter_map(|name| by_name.get(name).copied()).collect());
        }
        let order = depth_first(&successors);
        let mut ranks = vec![0; order.len()];
        for (rank, &block) in order.iter().enumerate() {
            ranks[block] = rank;
        }
        Self { successors, order, ranks, by_name }
    }

    /// The rank of the block that `local`, such as `%loop`, names.
    pub fn rank_of(&self, local: &str) -> Option<usize> {
        self.by_name.get(local.strip_prefix('%')?).map(|&block| self.ranks[block])
    }
}

fn targets(line: &str) -> Vec<&str> {
    let mut targets = Vec::new();
    let mut follows_label = false;
    for token in tokens(line) {
        if follows_label && token.kind == Kind::Local {
            targets.push(&token.text[1..]);
        }
        follows_label = token.text.ends_with("label ");
    }
    targets
}

fn depth_first(successors: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::new();
    let mut is_seen = vec![false; successors.len()];
    for root in 0..successors.len() {
        let mut stack = vec![root];
        while let Some(block) = stack.pop() {
            if !is_seen[block] {
                is_seen[block] = true;
                order.push(block);
                stack.extend(successors[block].iter().rev());
            }
        }
    }
    order
}
