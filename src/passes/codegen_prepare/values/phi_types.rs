//! Gives a web of phis the type that it is cast from and to.
//!
//! A float that passes through integer phis moves between two kinds of register. A load or a store can use
//! either kind, so the casts move there and cost nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::value::fold;
use crate::edit::Edit;
use crate::ir::{Constant, Function, InstId, Instruction, Opcode, Position, TypeId, Use, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};
use crate::passes::wording::type_name;

pub const TRANSFORM: Transform = Transform { name: "phi-types", hook: Hook::Round(run) };

/// Phis that feed each other, with all that feeds them and all that they feed.
#[derive(Default)]
struct Web {
    phis: Vec<InstId>,
    /// Loads, `extractelement`s and casts.
    sources: Vec<InstId>,
    /// Stores and casts.
    sinks: Vec<InstId>,
    other_type: Option<TypeId>,
    /// Some cast has no load or store to hide in. Without one, the next round would change the type back.
    gains: bool,
}

fn run(edit: &mut Edit<'_>, state: &mut State) -> bool {
    let types = &edit.module().types;
    let is_number = |ty| types.is_int(ty) || types.is_float(ty);
    let function = edit.function();
    let phis = function.blocks().flat_map(|block| function.phis(block));
    let phis: Vec<_> =
        phis.filter(|&phi| state.machine.retypes_phis() && is_number(function.inst(phi).ty)).collect();
    let mut seen = FxHashSet::default();
    let mut has_changed = false;
    for phi in phis {
        let old = edit.function().inst(phi).ty;
        if seen.insert(phi)
            && let Some(web) = Web::around(edit.function(), phi, &mut seen)
            && let Some(ty) = web.other_type.filter(|&ty| web.gains && is_number(ty) && ty != old)
            && let Some(constants) = web.constants_as(edit, ty)
        {
            edit.step(|edit| {
                web.retype(edit, ty, constants);
                why!(phi, phis = web.phis, old = type_name(edit, old), new = type_name(edit, ty);
                    "Make {phi} {new}",
                    "What passes through {phis} as {old} is only loaded, stored, or cast from and to {new}. \
                     As {new} it stays in one kind of register.")
            });
            has_changed = true;
        }
    }
    has_changed
}

impl Web {
    /// Nothing if the web does anything else, or reaches a phi of a web that was given up.
    fn around(function: &Function, first: InstId, seen: &mut FxHashSet<InstId>) -> Option<Self> {
        let mut web = Self { phis: vec![first], ..Self::default() };
        let mut members = FxHashSet::from_iter([first]);
        let mut pending = vec![first];
        while let Some(inst) = pending.pop() {
            let inputs = function.operands(inst).filter(|_| function.opcode(inst) == Opcode::Phi);
            let inputs = inputs.filter(|input| !input.is_constant()).map(|input| (input.as_inst(), true));
            let outputs = function.uses(Value::Inst(inst)).map(|at| (Some(at.user), false));
            for (next, is_input) in inputs.chain(outputs) {
                let next = next?;
                if function.opcode(next) != Opcode::Phi {
                    web.admit(function, next, is_input)?;
                }
                let is_new = members.insert(next);
                match function.opcode(next) {
                    _ if !is_new => continue,
                    Opcode::Phi => web.phis.push(seen.insert(next).then_some(next)?),
                    _ if is_input => web.sources.push(next),
                    _ => {
                        web.sinks.push(next);
                        continue;
                    }
                }
                pending.push(next);
            }
        }
        Some(web)
    }

    fn admit(&mut self, function: &Function, inst: InstId, is_source: bool) -> Option<()> {
        let (other_type, gains) = match (function.opcode(inst), is_source) {
            (Opcode::Load, true) | (Opcode::Store, false) => {
                return function.inst(inst).is_simple().then_some(());
            }
            (Opcode::ExtractElement, true) => return Some(()),
            (Opcode::BitCast, true) => {
                let input = function.operand(inst, 0);
                let is = |opcode| function.defined_by(input, opcode).is_some();
                (function.type_of(input), !is(Opcode::Load) && !is(Opcode::ExtractElement))
            }
            (Opcode::BitCast, false) => {
                let mut users = function.uses(Value::Inst(inst)).map(|at| at.user);
                (function.inst(inst).ty, users.any(|user| function.opcode(user) != Opcode::Store))
            }
            _ => return None,
        };
        self.gains |= gains;
        (*self.other_type.get_or_insert(other_type) == other_type).then_some(())
    }

    fn constants_as(&self, edit: &Edit<'_>, ty: TypeId) -> Option<Vec<(Value, Constant)>> {
        let function = edit.function();
        let inputs = self.phis.iter().flat_map(|&phi| function.operands(phi));
        let constants = inputs.filter_map(|input| Some((input, function.constant(input)?)));
        constants
            .map(|(input, constant)| {
                Some((input, fold::cast(&edit.module().types, Opcode::BitCast, constant, ty)?))
            })
            .collect()
    }

    fn retype(&self, edit: &mut Edit<'_>, ty: TypeId, constants: Vec<(Value, Constant)>) {
        let mut twins: FxHashMap<_, _> =
            constants.into_iter().map(|(old, new)| (old, edit.intern(new))).collect();
        let is_cast = |edit: &Edit<'_>, inst| edit.function().opcode(inst) == Opcode::BitCast;
        for &source in &self.sources {
            let twin = if is_cast(edit, source) {
                edit.function().operand(source, 0)
            } else {
                let at = Position::after(edit.function(), source);
                let name = format!("{}.bc", edit.function().inst(source).name_text());
                Value::Inst(edit.build(
                    at,
                    &name,
                    Instruction::new(Opcode::BitCast, ty),
                    [Value::Inst(source)],
                ))
            };
            twins.insert(Value::Inst(source), twin);
        }
        let mut new_phis = Vec::new();
        for &phi in &self.phis {
            let at = Position::before(edit.function(), phi);
            let name = format!("{}.tc", edit.function().inst(phi).name_text());
            new_phis.push(edit.insert_phi(at, &name, ty, &[]));
            twins.insert(Value::Inst(phi), Value::Inst(new_phis[new_phis.len() - 1]));
        }
        for (&phi, new) in self.phis.iter().zip(new_phis) {
            for (value, from) in edit.function().incoming(phi).collect::<Vec<_>>() {
                edit.add_phi_entry(new, twins[&value], from);
            }
        }
        for &sink in &self.sinks {
            let old = edit.function().operand(sink, 0);
            if is_cast(edit, sink) {
                edit.replace_uses(sink, twins[&old]);
            } else {
                let old_type = edit.function().type_of(old);
                let cast = edit.compute_before(sink, "bc", Opcode::BitCast, old_type, &[twins[&old]]);
                edit.set_operand(Use::new(sink, 0), cast);
            }
        }
        let casts = self.sources.iter().chain(&self.sinks).filter(|&&inst| is_cast(edit, inst));
        for inst in casts.chain(&self.phis).copied().collect::<Vec<_>>() {
            let old_type = edit.function().inst(inst).ty;
            let poison = edit.poison(old_type);
            edit.replace(inst, poison);
        }
    }
}
