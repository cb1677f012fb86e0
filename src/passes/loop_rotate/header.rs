//! The rotation itself. A copy of the header in the preheader makes the first test, as the loop's guard. The
//! header is then reached only from the latch, and its successor becomes the header.

use super::Candidate;
use super::size::Size;
use super::weights::Division;
use crate::analysis::effects::Effects;
use crate::analysis::value::{Facts, Simplified};
use crate::edit::graph::constant_successor;
use crate::edit::{Edit, Subject, ValueMap, mapped};
use crate::ir::{BlockId, DebugRecord, Function, InstId, Opcode, Position, Value};
use crate::passes::why::{Mention, why};
use crate::passes::wording::{block_name, listed};

/// Says whether the loop has a guard, which it needs unless the first test is sure to pass.
pub fn copy_into_preheader(edit: &mut Edit<'_>, candidate: &Candidate, size: Size) -> bool {
    let Candidate { id, header, body, exit, motive } = *candidate;
    let preheader = edit.loops().preheader(edit.function(), id).expect("a preheader");
    let mut is_guarded = true;
    edit.step(|edit| {
        for phi in edit.function().phis(body).collect::<Vec<_>>() {
            edit.replace(phi, edit.function().operand(phi, 0));
        }
        let Copy { copies, hoisted, made } = copy_code(edit, candidate, preheader);
        separate_scopes(edit, candidate, &made);
        edit.enter_loop_at(id, body, &copies);
        join_values(edit, header, preheader, &copies);

        is_guarded = constant_successor(edit.function(), preheader) != Some(body);
        let division = Division::of(edit, candidate, is_guarded);
        if let Some(division) = division {
            division.apply(edit, header, preheader);
        }
        if !is_guarded {
            edit.remove_guard(preheader, body);
        }

        let why = why!(header, motive, preheader, body, cost = size.total.to_string(),
            threshold = size.limit.threshold, guard = Guard { is_guarded, exit, hoisted },
            weights = division.map(Division::sentence).unwrap_or_default();
            "Rotate the loop at {header}",
            "{motive} {header} costs {cost}, within the threshold of {threshold}, so it is copied into \
             {preheader}, and the loop now starts at {body}. {guard}{weights}")
        .about(Subject { blocks: vec![header, preheader, body], ..Subject::default() })
        .ledger(move |before| size.ledger(before));
        match division {
            Some(division) => why.ledger(move |_| division.ledger()),
            None => why,
        }
    });
    is_guarded
}

struct Guard {
    is_guarded: bool,
    exit: BlockId,
    hoisted: Vec<InstId>,
}

impl Mention for Guard {
    fn word(&self, function: &Function) -> String {
        let guard = if self.is_guarded {
            format!(
                "The copy is the guard: it skips to {} if the first test fails.",
                block_name(function, self.exit)
            )
        } else {
            "With the starting values the first test always passes, so the loop needs no guard.".into()
        };
        if self.hoisted.is_empty() {
            return guard;
        }
        format!(
            "{guard} What is the same in every iteration moves there for good: {}.",
            listed(function, &self.hoisted)
        )
    }
}

#[derive(Default)]
struct Copy {
    /// What each value of the header is in the first iteration.
    copies: ValueMap,
    hoisted: Vec<InstId>,
    /// The new instructions.
    made: Vec<InstId>,
}

/// All but the header's branch.
fn copy_code(edit: &mut Edit<'_>, candidate: &Candidate, preheader: BlockId) -> Copy {
    let function = edit.function();
    let jump = function.terminator(preheader);
    let mut copy = Copy::default();
    for phi in function.phis(candidate.header) {
        copy.copies.insert(Value::Inst(phi), function.incoming_value(phi, preheader));
    }
    // Hoisting shifts debug records to the next instruction, so they are read first.
    let code = function.insts(candidate.header).filter(|&inst| function.opcode(inst) != Opcode::Phi);
    let code: Vec<_> = code.map(|inst| (inst, function.debug_records(inst).to_vec())).collect();
    let noted = edit.mapped_records(function.debug_records(jump), &ValueMap::default());
    let is_noted =
        |record: &DebugRecord| noted.iter().any(|it| it.operands.get(..3) == record.operands.get(..3));

    // As in LLVM, the records that follow a copied instruction are not copied.
    let mut follows_copy = false;
    for (inst, records) in code {
        let mut records = edit.mapped_records(&records, &copy.copies);
        records.retain(|record| !follows_copy && !is_noted(record));
        edit.append_debug_records(jump, records);
        let at = Position::before(edit.function(), jump);
        if edit.function().opcode(inst).is_terminator() {
            break;
        }
        follows_copy = !is_hoistable(edit, candidate, inst);
        if follows_copy {
            copy.made.extend(edit.clone_simplified(inst, at, &mut copy.copies, simplify_within_loops));
        } else {
            edit.move_inst(inst, at);
            copy.hoisted.push(inst);
        }
    }
    copy
}

/// It may even trap, because the header was sure to run.
fn is_hoistable(edit: &Edit<'_>, candidate: &Candidate, inst: InstId) -> bool {
    let (module, function) = (edit.module(), edit.function());
    let mut homes = function.operands(inst).filter_map(|operand| function.block_of(operand.as_inst()?));
    homes.all(|home| !edit.loops().contains(candidate.id, home))
        && !Effects::of(module, function, inst).touches_memory()
        && function.opcode(inst) != Opcode::Alloca
        && !function.is_debug_call(inst)
        // A coroutine may resume on another thread, where a thread-local variable has another address.
        && !module.has_attribute(&function.attributes, "presplitcoroutine")
}

/// A value of a loop that has been left may not be used, in LCSSA form.
fn simplify_within_loops(edit: &Edit<'_>, inst: InstId) -> Option<Simplified> {
    let (function, loops) = (edit.function(), edit.loops());
    let simplified = Facts { dominators: Some(edit.dominators()), ..edit.facts() }.simplify(inst)?;
    if let Simplified::Value(Value::Inst(other)) = simplified
        && let Some(id) = loops.innermost(function.block_of(other)?)
        && !loops.contains(id, function.block_of(inst)?)
    {
        return None;
    }
    Some(simplified)
}

/// A scope that the header declared spanned one iteration. Now the old header starts the next iteration and the
/// body finishes the last, so the guard, the body and the old header each get a scope of their own.
fn separate_scopes(edit: &mut Edit<'_>, candidate: &Candidate, made: &[InstId]) {
    let function = edit.function();
    let originals: Vec<_> = function.insts(candidate.header).collect();
    let at = Position::first_free(function, candidate.body);
    for declaration in
        Vec::from_iter(originals.iter().copied().filter(|&inst| function.declares_scopes(inst)))
    {
        edit.clone_inst(declaration, at, "", &ValueMap::default());
    }
    edit.renew_scopes(&originals, "h.rot");
    let first = made.iter().position(|&inst| edit.function().declares_scopes(inst));
    edit.renew_scopes(&made[first.unwrap_or(made.len())..], "pre.rot");
}

fn join_values(edit: &mut Edit<'_>, header: BlockId, preheader: BlockId, copies: &ValueMap) {
    let mut phis = Vec::new();
    for inst in edit.function().insts(header).collect::<Vec<_>>() {
        let function = edit.function();
        let is_local = |user| function.block_of(user) == Some(header) && function.opcode(user) != Opcode::Phi;
        let uses: Vec<_> = function.uses(Value::Inst(inst)).filter(|at| !is_local(at.user)).collect();
        phis.extend(edit.join_with_copy(inst, mapped(copies, Value::Inst(inst)), preheader, uses));
    }
    edit.note_joining_phis(header, &phis);
}
