//! The wording of address sinking.

use super::Access;
use super::mode::{Mode, Term};
use crate::edit::{Context, Entry, Ledger};
use crate::ir::{InstId, Value};
use crate::passes::codegen_prepare::{Mention, Why, why};
use crate::target::Machine;

/// Why an address stays where it is.
#[derive(Clone, Copy)]
pub enum Obstacle {
    NoSuchMode(Mode),
    TwoIndices(InstId),
    NarrowIndex(Value),
    /// Folding `inst` needs `register`, while `user` needs `inst`. Without a user, there are too many.
    Pressure {
        inst: InstId,
        register: Value,
        user: Option<InstId>,
    },
    Unlike(Mode, Mode),
    NeedsPhi(InstId, Term),
    NotYetComputed(Value),
}

pub fn refused(machine: &Machine, Access { inst: access, address, .. }: Access, obstacle: Obstacle) -> Why {
    match obstacle {
        Obstacle::NoSuchMode(mode) => {
            why!(address, access, mode, target = machine.arch.name(), forms = machine.address_forms();
                "{address} stays: no such addressing mode",
                "On {target} an access can add up {forms}. For {access}, {mode} is not among these.")
        }
        Obstacle::TwoIndices(gep) => why!(address, gep; "{address} stays: no such addressing mode",
            "An addressing mode has one index, with a fixed scale, and {gep} needs more."),
        Obstacle::NarrowIndex(index) => why!(address, index; "{address} stays: its index is narrow",
            "{index} is narrower than a pointer, and would have to be extended first."),
        Obstacle::Pressure { inst, register, user: Some(user) } => {
            why!(address, access, inst, register, user; "{address} stays: it would cost a register",
                "Folding {inst} into {access} would keep {register} alive until there. {inst} would stay \
                 alive too, because {user} cannot fold it.")
        }
        Obstacle::Pressure { inst, register, user: None } => {
            why!(address, access, inst, register; "{address} stays: it may cost a register",
                "Folding {inst} into {access} would keep {register} alive until there. That pays only if \
                 every user can fold {inst}, and there are too many to ask.")
        }
        Obstacle::Unlike(one, other) => why!(address, one, other; "{address} stays: its choices are unlike",
            "{address} may be {one} or {other}. One mode can serve all its choices only if they differ in \
             the same single term, a register is free for that, and all or none are inbounds."),
        Obstacle::NeedsPhi(phi, term) => {
            why!(address, phi, term = term.name(); "{address} stays: it would need a phi",
            "The choices of {phi} differ only in their {term}, but no phi beside it chooses that, \
             and a new one would cost a register.")
        }
        Obstacle::NotYetComputed(register) => why!(address, access, register; "{address} stays",
            "The mode for {access} needs {register}, which is not computed before every use of {address} \
             in that block."),
    }
}

/// `chosen` is the term that a phi or a select still chooses.
pub fn sunk(machine: &Machine, access: Access, mode: Mode, chosen: Option<Term>, folded: Vec<InstId>) -> Why {
    let Access { inst: access, address, .. } = access;
    let target = machine.arch.name();
    let forms = machine.address_forms();
    let why = match chosen {
        None => why!(address, access, mode, target, forms; "Sink the address {address}",
            "{address} is {mode}. On {target} an access adds up {forms} for free, if instruction selection \
             sees the sum in the same block: so it is computed again beside {access}."),
        Some(term) => {
            why!(address, access, mode, target, forms, term = term.name(); "Sink the address {address}",
            "The choices of {address} differ only in their {term}, so only that is chosen, and {mode} is \
             computed beside {access}. On {target} an access adds up {forms} for free.")
        }
    };
    why.ledger(move |before| ledger(before, mode, &folded))
}

pub fn shared(Access { inst: access, address, .. }: Access, copy: Value) -> Why {
    why!(address, access, copy; "Reuse the sunk {address}",
        "This block has computed {address} again already, as {copy}, and {access} uses that too.")
}

pub fn promoted(Access { inst: access, address, .. }: Access, widened: Vec<InstId>) -> Why {
    if widened.is_empty() {
        why!(address, access; "Merge casts in {address}",
            "The address of {access} goes through two casts in a row, and one or none will do.")
    } else {
        why!(address, access, widened; "Widen {widened} for {address}",
            "An extension hid {widened} from the addressing mode of {access}. Extending the operands \
             instead gives the same result, and adds no more instructions than the mode absorbs.")
    }
}

fn ledger(before: &Context<'_>, mode: Mode, folded: &[InstId]) -> Ledger {
    let row = |&inst: &InstId| {
        let block = before.function.block_of(inst)?.word(before.function);
        Some(Entry::code(before.instruction(inst), [block]))
    };
    Ledger {
        title: "Folded into the access".into(),
        columns: vec!["Instruction", "Block"],
        rows: folded.iter().filter_map(row).collect(),
        result: mode.word(before.function),
        ..Ledger::default()
    }
}
