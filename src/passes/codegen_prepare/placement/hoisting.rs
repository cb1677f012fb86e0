//! Promotes an extension, and those that take its place, as far up as it goes for one more instruction at most.

use super::promotion::{is_native, promote};
use crate::edit::Edit;
use crate::ir::{InstId, Opcode, Value};
use crate::passes::codegen_prepare::State;

/// Keeps the recursion, and the time for a long chain of arithmetic, in bounds.
const MAX_HEIGHT: u32 = 256;

#[derive(Default)]
pub struct Hoisting {
    /// Where the extensions have come to rest.
    pub extensions: Vec<Hoisted>,
    pub has_promoted: bool,
    /// The operation that was widened first, even if that was undone.
    pub tried: Option<InstId>,
}

#[derive(Clone, Copy)]
pub struct Hoisted {
    pub extension: InstId,
    pub source: Value,
}

impl Hoisting {
    pub fn of(edit: &mut Edit<'_>, state: &mut State, extension: InstId) -> Self {
        let mut hoisting = Self::default();
        let mut hoisted = Vec::new();
        hoisting.has_promoted = hoisting.raise(edit, state, extension, 0, 0, &mut hoisted);
        // In dead code, where arithmetic can feed itself, one promotion may swallow another's extension.
        let function = edit.function();
        hoisted.retain(|&extension| function.block_of(extension).is_some());
        let with_source = |extension| Hoisted { extension, source: function.operand(extension, 0) };
        hoisting.extensions = hoisted.into_iter().map(with_source).collect();
        hoisting
    }

    /// `debt` is how many instructions the way here has added. Says whether `extension` was promoted.
    fn raise(
        &mut self,
        edit: &mut Edit<'_>,
        state: &mut State,
        extension: InstId,
        debt: usize,
        height: u32,
        hoisted: &mut Vec<InstId>,
    ) -> bool {
        let function = edit.function();
        if function.block_of(extension).is_none() {
            return false;
        }
        let source = function.operand(extension, 0);
        let operation = source.as_inst().filter(|&inst| function.opcode(inst).is_binary());
        let start = edit.savepoint();
        let reached = hoisted.len();
        let may_go_on = state.machine.promotes_towards_loads() && height < MAX_HEIGHT;
        if let Some(promotion) = may_go_on.then(|| promote(edit, state, extension)).flatten() {
            self.tried = self.tried.or(operation);
            let debt = (debt + promotion.cost).saturating_sub(promotion.saving);
            let multiplies_free_one = promotion.saving == 0 && promotion.extensions.len() > 1;
            if debt <= 1 && !multiplies_free_one && is_native(edit, state, promotion.value) {
                let mut above = Vec::new();
                for &next in &promotion.extensions {
                    self.raise(edit, state, next, debt, height + 1, &mut above);
                }
                let is_no_dearer = promotion.cost <= promotion.saving;
                hoisted.extend(
                    above.into_iter().filter(|&raised| is_no_dearer || !duplicates_load(edit, state, raised)),
                );
            }
        }
        let is_promoted = hoisted.len() > reached;
        if !is_promoted {
            edit.roll_back(start);
            hoisted.push(extension);
        }
        is_promoted
    }
}

/// Whether `extension` follows a load whose other users want something else than the same extension.
fn duplicates_load(edit: &Edit<'_>, state: &State, extension: InstId) -> bool {
    let module = edit.module();
    let function = edit.function();
    let source = function.operands(extension).next();
    let Some(load) = source.and_then(|source| function.defined_by(source, Opcode::Load)) else {
        return false;
    };
    let model = function.inst(extension);
    let is_free = |from, to| model.opcode == Opcode::ZExt && state.machine.is_zext_free(module, from, to);
    !function.uses(Value::Inst(load)).map(|at| function.inst(at.user)).all(|user| {
        user.opcode == model.opcode
            && (user.ty == model.ty || is_free(user.ty, model.ty) || is_free(model.ty, user.ty))
    })
}
