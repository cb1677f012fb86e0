//! Reading a part of a module, to learn what it lacks.

use super::lexer::tokens;
use super::{Function, InstId, Module, Name, Symbol, Type, TypeId, parse};
use crate::error::Error;

/// Stands in for a metadata node that a fragment uses and does not define.
pub const MISSING_NODE: &str = "!{!\"not in the input\"}";

/// Stands in for a type whose fields a fragment uses and does not define.
pub const MISSING_TYPE: &str = "opaque ; not in the input";

impl Module {
    /// Like `index`, except that what is used need not be defined.
    pub fn index_fragment(text: &str) -> Result<Self, Error> {
        Self::read(text.into(), Some(Default::default()))
    }

    /// What the top level and the bodies that have been parsed lack, in the order of the text.
    pub fn gaps(&self) -> Vec<Symbol> {
        let mut gaps: Vec<_> = self.gaps.iter().flat_map(|gaps| gaps.borrow().clone()).collect();
        gaps.sort_unstable_by_key(|(_, offset)| *offset);
        gaps.into_iter().map(|(symbol, _)| symbol).collect()
    }

    /// The values that a definition uses and does not define.
    pub fn free_values(&mut self, definition: usize) -> Result<Vec<(Name, TypeId)>, Error> {
        parse::free_values(self, self.definitions[definition].start)
            .map_err(|fault| fault.locate(&self.source))
    }

    /// Whether `ty` is a struct whose fields the input leaves out.
    pub(super) fn lacks_fields(&self, ty: TypeId) -> bool {
        matches!(self.types.structure(ty), Type::Named(_)) && (self.gaps.is_some() || self.has_missing_types)
    }

    pub fn has_attribute_group(&self, number: u32) -> bool {
        self.attribute_groups.get(&number).is_some()
    }

    /// The `!prof` reference of an instruction, if the input does not say what it stands for.
    pub fn missing_weights<'f>(&self, function: &'f Function, inst: InstId) -> Option<&'f str> {
        let node = &function.inst(inst).attachment("prof")?.node;
        self.node_text(node)?.starts_with(MISSING_NODE).then_some(node)
    }

    /// A line that declares one of this module's globals in another. It has no number of this module's.
    pub fn declaration_of(&self, name: &Name) -> Option<String> {
        let global = self.global(name)?;
        let locality = if global.is_dso_local { "dso_local " } else { "" };
        let Type::Function { result, params, variadic } = self.types.get(global.value_type) else {
            let mut words = tokens(&self.source[global.span.clone()]).take(10);
            let storage = if words.any(|(_, word)| word == "thread_local") { "thread_local " } else { "" };
            return Some(format!(
                "@{name} = external {locality}{storage}global {}",
                self.types.text(global.value_type)
            ));
        };
        let params: Vec<_> =
            params.iter().map(|&ty| self.types.text(ty)).chain(variadic.then_some("...")).collect();
        let groups = global.attributes.groups.iter().filter_map(|group| self.attribute_groups.get(group));
        let attributes: String = groups.map(|group| format!(" {}", group.text)).collect();
        Some(format!(
            "declare {locality}{} @{name}({}){attributes}",
            self.types.text(*result),
            params.join(", ")
        ))
    }
}
