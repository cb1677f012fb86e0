//! Which blocks a `blockaddress` names. Such a constant is kept as text, and is in no use list.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::lexer::tokens;
use super::{BlockId, Function, Module, Name};

/// The names of a function and of one of its blocks, collected on first need.
pub type BlockAddresses = OnceCell<FxHashSet<(Name, Name)>>;

impl Module {
    pub fn is_address_taken(&self, function: &Function, block: BlockId) -> bool {
        let taken = self.block_addresses.get_or_init(|| {
            let mut taken = FxHashSet::default();
            let text = if self.source.contains("blockaddress") { &self.source } else { "" };
            let mut words = tokens(text).map(|(_, word)| word);
            while words.any(|word| word == "blockaddress") {
                let mut name = || Name::parse(words.nth(1)?.get(1..)?);
                taken.extend(name().zip(name()));
            }
            taken
        });
        taken.contains(&(function.name.clone(), function.block_name(block).clone()))
    }
}
