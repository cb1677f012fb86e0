//! The answers that have been found, by block.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Fact;
use crate::ir::{BlockId, Function, InstId, Value};

/// A value, and how often it has been forgotten. So forgetting takes no search.
type Key = (Value, u32);

#[derive(Default)]
pub struct Cache {
    blocks: FxHashMap<BlockId, BlockFacts>,
    generations: FxHashMap<Value, u32>,
}

#[derive(Default)]
pub struct BlockFacts {
    known: FxHashMap<Key, Fact>,
    overdefined: FxHashSet<Key>,
    /// The pointers that cannot be null at the block's end, once they have been asked for.
    accessed: Option<FxHashSet<Value>>,
}

impl Cache {
    fn key(&self, value: Value) -> Key {
        (value, self.generations.get(&value).copied().unwrap_or(0))
    }

    pub fn get(&self, value: Value, block: BlockId) -> Option<Fact> {
        let (facts, key) = (self.blocks.get(&block)?, self.key(value));
        if facts.overdefined.contains(&key) { Some(Fact::NOTHING) } else { facts.known.get(&key).cloned() }
    }

    pub fn insert(&mut self, value: Value, block: BlockId, fact: Fact) {
        let key = self.key(value);
        let facts = self.blocks.entry(block).or_default();
        if fact.lattice.is_overdefined() {
            facts.overdefined.insert(key);
        } else {
            facts.known.entry(key).or_insert(fact);
        }
    }

    pub fn accessed(&mut self, block: BlockId, find: impl FnOnce() -> FxHashSet<Value>) -> &FxHashSet<Value> {
        self.blocks.entry(block).or_default().accessed.get_or_insert_with(find)
    }

    pub fn forget_accesses(&mut self, block: BlockId) {
        if let Some(facts) = self.blocks.get_mut(&block) {
            facts.accessed = None;
        }
    }

    pub fn forget_value(&mut self, inst: InstId) {
        *self.generations.entry(Value::Inst(inst)).or_default() += 1;
    }

    pub fn take_block(&mut self, block: BlockId) -> Option<BlockFacts> {
        self.blocks.remove(&block)
    }

    pub fn put_block(&mut self, block: BlockId, facts: BlockFacts) {
        self.blocks.insert(block, facts);
    }

    /// Forgets that values were given up on in `start`, there and as far as that has spread, short of `except`.
    pub fn reconsider_overdefined(&mut self, function: &Function, start: BlockId, except: BlockId) {
        let Some(given_up) = self.blocks.get(&start).map(|facts| facts.overdefined.clone()) else { return };
        let mut pending = vec![start];
        while let Some(block) = pending.pop() {
            if let Some(facts) = self.blocks.get_mut(&block).filter(|_| block != except) {
                let before = facts.overdefined.len();
                facts.overdefined.retain(|key| !given_up.contains(key));
                if facts.overdefined.len() < before {
                    pending.extend(function.successors(block));
                }
            }
        }
    }
}
