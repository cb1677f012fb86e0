//! A phi that gets only one value.

use super::{Answer, Query, Simplified};
use crate::analysis::value::Facts;
use crate::analysis::value::term::{Scope, Term};
use crate::ir::{Constant, InstId, Value};

impl Query {
    pub(super) fn phi<'a>(self, phi: Term<'a>, incoming: &[Term<'a>]) -> Answer<'a> {
        self.only_value(phi, incoming.iter().copied())
    }

    fn only_value<'a>(self, phi: Term<'a>, incoming: impl Iterator<Item = Term<'a>>) -> Answer<'a> {
        let mut only = None;
        let mut has_undef = false;
        let mut has_poison = false;
        for value in incoming.filter(|&value| value != phi) {
            if value.is_poison() {
                has_poison = true;
            } else if self.is_undef(value) {
                has_undef = true;
            } else if *only.get_or_insert(value) != value {
                return None;
            }
        }
        let Some(only) = only else {
            let constant = if has_undef { Constant::undef } else { Constant::poison };
            return phi.made(constant(phi.ty())).because("no edge gives it a defined value");
        };
        if !has_undef && !has_poison {
            return only.because("every edge gives it that value");
        }
        // The value must exist on the edges that lacked it, and may not make `undef` any worse.
        (only.exists_before(phi) && (!has_undef || only.is_never_poison(phi.inst())))
            .then(|| only.because("every edge that gives it a defined value gives it that one"))?
    }
}

impl Facts<'_> {
    /// `simplify` for a phi, which needs none of the other rules.
    pub fn simplify_phi(self, phi: InstId) -> Option<Simplified> {
        let scope = Scope::new(self);
        let phi = scope.term(Value::Inst(phi));
        let found = Query::new(phi.inst()).only_value(phi, phi.operands())?.term;
        Some(found.value.map_or_else(|| found.into(), Simplified::Value))
    }
}

impl Term<'_> {
    /// Whether it is defined on every path into the block of `phi`.
    pub(super) fn exists_before(self, phi: Self) -> bool {
        let (Some(inst), Some(phi)) = (self.inst(), phi.inst()) else { return true };
        let (facts, function) = (self.facts(), self.function());
        let (home, block) = (facts.block(inst), facts.block(phi));
        let is_terminator = function.opcode(inst).is_terminator();
        let Some(dominators) = facts.dominators else { return home == function.entry() && !is_terminator };
        if is_terminator {
            function.successors(home).next().is_some_and(|normal| facts.edge_dominates(home, normal, block))
        } else {
            dominators.dominates(home, block) && (home != block || !facts.is_reachable(block))
        }
    }
}
