//! An address may be a choice, by phis and selects, between several. One mode serves them all if their modes
//! differ in one term at most: then only that term needs choosing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::chooser::Chooser;
use super::matcher::{Match, Matcher};
use super::mode::{Mode, Term};
use super::{Access, Obstacle};
use crate::edit::Edit;
use crate::ir::{Constant, Opcode, TypeId, Value};
use crate::passes::codegen_prepare::State;

/// Each access looks at all of them again, which would take quadratic time in a long chain.
const MAX_CHOICES: usize = 1024;

/// The mode for an address, however it is reached.
pub struct Choices {
    /// A term that has to be chosen holds a stand-in of the right type.
    pub found: Match,
    /// The address is a phi or a select.
    pub is_choice: bool,
    pub chooser: Option<Chooser>,
}

impl Choices {
    /// Fails with the reason, if that is worth telling.
    pub fn of(edit: &mut Edit<'_>, state: &mut State, access: Access) -> Result<Self, Option<Obstacle>> {
        let mut pending = vec![access.address];
        let mut seen = FxHashSet::default();
        let mut options = Vec::<(Value, Mode)>::new();
        let mut choices = Vec::new();
        let mut whole = Match::default();
        let mut term = None;
        while let Some(address) = pending.pop() {
            let function = edit.function();
            match address.as_inst().map(|inst| (inst, function.opcode(inst))) {
                _ if !seen.insert(address) => continue,
                _ if seen.len() > MAX_CHOICES => return Err(None),
                Some((phi, Opcode::Phi)) => {
                    choices.push(phi);
                    pending.extend(function.operands(phi));
                }
                Some((select, Opcode::Select)) => {
                    choices.push(select);
                    pending.extend(function.operands(select).skip(1).rev());
                }
                _ => {
                    let found = Matcher::run(edit, state, Access { address, ..access }).ok_or(None)?;
                    if let Some((gep, offset)) = found.far.filter(|_| state.machine.splits_large_offsets()) {
                        state.placement.large_offsets.note(gep, offset);
                    }
                    if let Some(&(_, first)) = options.first() {
                        let is_notable = !first.is_trivial() && !found.mode.is_trivial();
                        let difference = difference(edit, &first, &found.mode);
                        let agreed = difference.filter(|&difference| term.is_none() || term == difference);
                        term = agreed.ok_or(is_notable.then_some(Obstacle::Unlike(first, found.mode)))?;
                    }
                    options.push((address, found.mode));
                    whole.folded.extend(found.folded);
                    whole.looks_ahead |= found.looks_ahead;
                    whole.obstacle = found.obstacle;
                }
            }
        }

        // A promotion for one part of the address may have done away with a register of another.
        let is_gone =
            |register: Value| register.as_inst().is_some_and(|inst| edit.function().block_of(inst).is_none());
        if options.iter().any(|(_, mode)| mode.registers().any(is_gone)) {
            return Err(None);
        }
        whole.mode = options.first().ok_or(None)?.1;
        let is_choice = !choices.is_empty();
        let Some(term) = term else { return Ok(Self { found: whole, is_choice, chooser: None }) };
        if options.iter().all(|(_, mode)| mode.is_trivial()) {
            return Err(None);
        }
        let (ty, values) = values_of(edit, state, term, &options).ok_or(None)?;
        let chooser = Chooser::new(edit.function(), term, ty, values, &choices).map_err(Some)?;
        whole.mode.scale = options.iter().map(|(_, mode)| mode.scale).find(|&scale| scale != 0).unwrap_or(0);
        let stand_in = Constant::poison(ty);
        whole.mode = term.set(whole.mode, edit.intern(stand_in));
        Ok(Self { found: whole, is_choice, chooser: Some(chooser) })
    }
}

/// The term in which two modes differ, if any. Fails unless a register is free to hold it.
fn difference(edit: &Edit<'_>, one: &Mode, other: &Mode) -> Option<Option<Term>> {
    let clash = |one: Option<Value>, other: Option<Value>| {
        one.zip(other)
            .is_some_and(|(one, other)| edit.function().type_of(one) != edit.function().type_of(other))
    };
    let scales_differ = one.scale != 0 && other.scale != 0 && one.scale != other.scale;
    if one.may_stray != other.may_stray
        || scales_differ
        || clash(one.base, other.base)
        || clash(one.index, other.index)
    {
        return None;
    }
    match (
        one.global != other.global,
        one.base != other.base,
        one.index != other.index,
        one.offset != other.offset,
    ) {
        (false, false, false, false) => Some(None),
        (true, false, false, false) if other.base.is_none() => Some(Some(Term::Global)),
        (false, true, false, false) => Some(Some(Term::Base)),
        (false, false, true, false) => Some(Some(Term::Index)),
        (false, false, false, true) if other.index.is_none() => Some(Some(Term::Offset)),
        _ => None,
    }
}

/// The term's type, and its value for each address. It is zero in a mode that lacks it.
fn values_of(
    edit: &mut Edit<'_>,
    state: &State,
    term: Term,
    options: &[(Value, Mode)],
) -> Option<(TypeId, FxHashMap<Value, Value>)> {
    let module = edit.module();
    let offset_type = state.machine.without_pointers(module, edit.function().type_of(options[0].0));
    let mut value_in = |mode: &Mode| match term {
        Term::Global => mode.global.map(|(global, _)| global),
        Term::Base => mode.base,
        Term::Index => mode.index.filter(|_| mode.scale != 0),
        Term::Offset => Some(edit.intern(Constant::int(&module.types, offset_type, mode.offset.into()))),
    };
    let values: Vec<_> = options.iter().map(|(_, mode)| value_in(mode)).collect();
    let ty = {
        let mut types = values.iter().flatten().map(|&value| edit.function().type_of(value));
        types.next().filter(|&first| types.all(|ty| ty == first))?
    };
    let zero = edit.intern(Constant::zero(&module.types, ty));
    Some((
        ty,
        options.iter().zip(values).map(|(&(address, _), value)| (address, value.unwrap_or(zero))).collect(),
    ))
}
