//! The function between two steps.

use std::hash::{Hash, Hasher};

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHasher};

use crate::edit::Carried;
use crate::ir::lexer::{Kind, tokens};
use crate::ir::{BlockId, Function, InstId, Module, Name, Value, block_number};

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub carried: &'a Carried,
    /// Only for a print in a dump.
    pub identity: Option<&'a Identity>,
}

impl Moment<'_> {
    /// The id by which every step knows an instruction.
    pub fn key(self, inst: InstId) -> InstId {
        self.identity.map_or(inst, |identity| identity.key(inst))
    }

    /// The instruction with that id, if it is in the function now.
    pub fn inst(self, key: InstId) -> Option<InstId> {
        match self.identity {
            Some(identity) => identity.insts.get(&key).copied(),
            None => self.function.has_inst(key).then_some(key),
        }
    }
}

/// Each print of a function numbers its instructions and its unnamed values anew. This says which are which.
pub struct Identity {
    keys: SecondaryMap<InstId, Option<InstId>>,
    insts: FxHashMap<InstId, InstId>,
    unnamed: FxHashMap<u32, Value>,
    /// In machine code, by their numbers.
    blocks: FxHashMap<u32, BlockId>,
    /// A hash of what each constant such as `@.str.3` holds, if that is to count in place of its name.
    pub constants: FxHashMap<String, u64>,
}

impl Identity {
    /// The function's blocks already have their lasting ids.
    pub fn new(function: &Function, keys: SecondaryMap<InstId, Option<InstId>>) -> Self {
        let insts = keys.iter().filter_map(|(inst, &key)| Some((key?, inst))).collect();
        let entry = |value: Value| {
            let &Name::Numbered(number) = function.name_of(value)? else { return None };
            Some((number, value.as_inst().and_then(|inst| keys[inst]).map_or(value, Value::Inst)))
        };
        Self {
            unnamed: function.locals().filter_map(entry).collect(),
            blocks: function
                .blocks()
                .filter_map(|it| Some((function.machine_block(it)?.number, it)))
                .collect(),
            insts,
            keys,
            constants: FxHashMap::default(),
        }
    }

    pub fn key(&self, inst: InstId) -> InstId {
        self.keys[inst].unwrap_or(inst)
    }

    /// The same for two texts of an instruction that differ only in numbers which a print hands out.
    pub fn essence(&self, text: &str) -> u64 {
        let mut hasher = FxHasher::default();
        for (token, word) in tokens(text) {
            match (token.kind, word.get(1..).and_then(|digits| digits.parse().ok())) {
                (Kind::Local, _) if !self.blocks.is_empty() => match block_number(word) {
                    Some(number) => self.blocks.get(&number).hash(&mut hasher),
                    None => word.hash(&mut hasher),
                },
                (Kind::Local, Some(number)) => self.unnamed.get(&number).hash(&mut hasher),
                (Kind::Meta | Kind::Hash, Some(_)) => {}
                (Kind::Global, _) if self.constants.contains_key(word) => {
                    self.constants[word].hash(&mut hasher)
                }
                _ => word.hash(&mut hasher),
            }
        }
        hasher.finish()
    }
}
