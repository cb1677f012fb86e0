//! Given a variable's value in some blocks, finds its value anywhere, and adds the phis that this takes.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::region::{Region, predecessors};
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Opcode, TypeId, Use, Value};

pub struct Updater {
    ty: TypeId,
    /// Of the new phis.
    name: SmolStr,
    /// At the end of each block for which it has been given or found.
    values: FxHashMap<BlockId, Value>,
    phis: Vec<InstId>,
}

impl Function {
    /// Where an operand is read: for a phi's, at the end of the block that it comes from.
    pub fn block_of_use(&self, at: Use) -> BlockId {
        let incoming = self.inst(at.user).incoming_blocks().get(at.index as usize).copied();
        incoming.or(self.block_of(at.user)).expect("a placed instruction")
    }
}

impl Updater {
    pub fn new(ty: TypeId, name: &str) -> Self {
        Self { ty, name: name.into(), values: FxHashMap::default(), phis: Vec::new() }
    }

    /// Gives the value at the end of `block`.
    pub fn define(&mut self, block: BlockId, value: Value) {
        self.values.insert(block, value);
    }

    pub fn known(&self, block: BlockId) -> Option<Value> {
        self.values.get(&block).copied()
    }

    pub fn new_phis(&self) -> &[InstId] {
        &self.phis
    }

    /// A user that is no phi comes before any definition in its own block.
    pub fn rewrite_use(&mut self, edit: &mut Edit<'_>, at: Use) {
        let block = edit.function().block_of_use(at);
        let is_at_end = edit.function().opcode(at.user) == Opcode::Phi || self.known(block).is_none();
        let value = if is_at_end { self.value_at_end(edit, block) } else { self.value_at_start(edit, block) };
        edit.set_operand(at, value);
    }

    fn value_at_start(&mut self, edit: &mut Edit<'_>, block: BlockId) -> Value {
        let sources = predecessors(edit.function(), block).into_iter();
        let entries = Vec::from_iter(sources.map(|from| (self.value_at_end(edit, from), from)));
        let by_source = FxHashMap::from_iter(entries.iter().map(|&(value, from)| (from, value)));
        let Some(&(first, _)) = entries.first() else { return edit.poison(self.ty) };
        if entries.iter().all(|&(value, _)| value == first) {
            return first;
        }
        let function = edit.function();
        // LLVM recognises no phi where an edge is repeated, and makes a twin.
        let is_equal = |&phi: &InstId| {
            by_source.len() == entries.len()
                && function.incoming(phi).all(|(value, from)| by_source[&from] == value)
        };
        if let Some(phi) = function.phis(block).find(is_equal) {
            return Value::Inst(phi);
        }
        let phi = edit.prepend_phi(block, &self.name, self.ty, entries);
        let facts = edit.facts();
        if let Some(simplified) = facts.simplify_phi(phi) {
            return edit.replace_by_simplified(phi, simplified);
        }
        edit.copy_location(edit.function().first_non_phi(block), phi);
        self.phis.push(phi);
        Value::Inst(phi)
    }

    /// It is `poison` on paths without a definition.
    fn value_at_end(&mut self, edit: &mut Edit<'_>, block: BlockId) -> Value {
        if let Some(value) = self.known(block) {
            return value;
        }
        let region = Region::above(edit.function(), block, |block| self.values.contains_key(&block));
        for &undefined in region.undefined.iter().chain(region.postorder.is_empty().then_some(&block)) {
            self.define(undefined, edit.poison(self.ty));
        }
        let mut empty_phis = Vec::new();
        for &join in region.postorder.iter().filter(|&block| region.source[block] == *block) {
            if self.known(join).is_none() && !self.reuse(edit.function(), &region, join) {
                let phi = edit.prepend_phi(join, &self.name, self.ty, []);
                self.define(join, Value::Inst(phi));
                empty_phis.push((phi, join));
            }
        }
        for &block in &region.postorder {
            self.define(block, self.values[&region.source[&block]]);
        }
        for (phi, join) in empty_phis.into_iter().rev() {
            for &from in &region.predecessors[&join] {
                edit.add_phi_entry(phi, self.values[&from], from);
            }
            self.phis.push(phi);
        }
        self.values[&block]
    }

    /// Does without a new phi if one value comes along every edge, or if the phi is already there.
    fn reuse(&mut self, function: &Function, region: &Region, join: BlockId) -> bool {
        let mut arriving = region.predecessors[&join].iter().map(|from| self.known(region.source[from]));
        let only = arriving.next().flatten().filter(|&first| arriving.all(|value| value == Some(first)));
        let found = match only {
            Some(only) => Some(FxHashMap::from_iter([(join, only)])),
            None => function.phis(join).find_map(|phi| self.match_phis(function, region, join, phi)),
        };
        found.map(|values| self.values.extend(values)).is_some()
    }

    /// `phi` and the phis that feed it, by block, if they are just those that the variable needs.
    fn match_phis(
        &self,
        function: &Function,
        region: &Region,
        join: BlockId,
        phi: InstId,
    ) -> Option<FxHashMap<BlockId, Value>> {
        let mut matched = FxHashMap::from_iter([(join, Value::Inst(phi))]);
        let mut pending = vec![phi];
        while let Some(phi) = pending.pop() {
            for (value, from) in function.incoming(phi) {
                let source = region.source[&from];
                match self.known(source).or(matched.get(&source).copied()) {
                    Some(wanted) if wanted == value => {}
                    Some(_) => return None,
                    None => {
                        let feeder = function.defined_by(value, Opcode::Phi);
                        pending.push(feeder.filter(|&feeder| function.block_of(feeder) == Some(source))?);
                        matched.insert(source, value);
                    }
                }
            }
        }
        Some(matched)
    }
}
