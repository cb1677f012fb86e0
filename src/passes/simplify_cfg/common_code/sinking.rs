//! Moves an instruction that all predecessors of a block end with down into it. Phis choose the operands that
//! differ, so it pays only if each instruction needs at most one new phi.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::effects::is_speculatable;
use crate::analysis::likeness::Likeness;
use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Opcode, Position, Types, Use, Value};
use crate::passes::simplify_cfg::builder::stem;
use crate::passes::simplify_cfg::{State, Why, why};

const MAX_NEW_PHIS: usize = 1;
/// How many jumps ahead LLVM looks for an `unreachable`.
const LOOK_AHEAD: usize = 8;

/// One instruction of each predecessor, all as far from its end.
type Row = Vec<InstId>;

pub fn run(edit: &mut Edit<'_>, state: &mut State, join: BlockId) -> bool {
    let module = edit.module();
    let function = edit.function();
    if !state.tuning.sinks {
        return false;
    }
    let sources: Vec<_> =
        function.predecessors(join).filter(|&from| function.jump_target(from).is_some()).collect();
    if sources.len() < 2 || sources.contains(&join) || sources.iter().any(|&from| function.is_bare(from)) {
        return false;
    }
    let mut plan = Plan::new(Likeness { module, function }, join, &sources);
    let Some(last) = plan.rows.first().map(|row| row[0]) else { return false };
    let needs_block = function.predecessors(join).count() > sources.len();
    // On the way to a crash, only the size of the code counts.
    if !leads_to_crash(function, join) {
        if let Some(why) = plan.keep_profitable(function).filter(|_| plan.rows.is_empty()) {
            return state.refuse(edit, sources[0], || why);
        }
        if needs_block && plan.rows.iter().all(|row| is_speculatable(module, function, row[0])) {
            return state.refuse(edit, sources[0], || {
                why!(last, join; "Do not sink {last}",
                    "Only some of the edges into {join} come from code that ends alike, so it would need \
                     a new block. That is not worth it for code that could as well be speculated.")
            });
        }
    }
    let mut target = join;
    if needs_block {
        edit.step(|edit| {
            target = edit.gather_predecessors(join, &sources, ".sink.split");
            why!(join, target, sources = sources.clone(); "Make room before {join}",
                "{sources} end alike, but other edges lead to {join} too. Their common code gets the \
                 block {target}.")
        });
    }
    for row in plan.rows {
        edit.step(|edit| sink(edit, &row, &sources, target));
    }
    true
}

struct Plan {
    join: BlockId,
    /// From the bottom up.
    rows: Vec<Row>,
    /// For an operand in the first predecessor, or a phi's entry for it: its values in all of them, if they differ.
    choices: FxHashMap<(InstId, u32), Vec<Value>>,
}

impl Plan {
    fn new(likeness: Likeness<'_>, join: BlockId, sources: &[BlockId]) -> Self {
        let function = likeness.function;
        let mut plan = Self { join, rows: Vec::new(), choices: FxHashMap::default() };
        let mut cursors: Vec<_> = sources.iter().map(|&from| function.code_upwards(from)).collect();
        while let Some(row) = cursors.iter_mut().map(Iterator::next).collect::<Option<Row>>()
            && are_alike(likeness, &row)
        {
            if plan.rows.is_empty() {
                plan.note_phis(function, join, sources);
            }
            if !plan.admit(likeness, &row) {
                break;
            }
            plan.rows.push(row);
        }
        plan
    }

    fn note_phis(&mut self, function: &Function, join: BlockId, sources: &[BlockId]) {
        for phi in function.phis(join) {
            let values: FxHashMap<_, _> = function.incoming(phi).map(|(value, from)| (from, value)).collect();
            let index = function.incoming_index(phi, sources[0]) as u32;
            self.choices.insert((phi, index), sources.iter().map(|from| values[from]).collect());
        }
    }

    /// The row must be used alike, and differ only where a phi may stand.
    fn admit(&mut self, likeness: Likeness<'_>, row: &Row) -> bool {
        let function = likeness.function;
        let is_row = |values: &Vec<Value>| values.iter().copied().eq(row.iter().copied().map(Value::Inst));
        if !function
            .uses(Value::Inst(row[0]))
            .all(|at| self.choices.get(&(at.user, at.index)).is_some_and(is_row))
        {
            return false;
        }
        for (index, first) in function.operands(row[0]).enumerate() {
            let values: Vec<_> = row.iter().map(|&inst| function.operand(inst, index)).collect();
            if values.iter().any(|&value| value != first) {
                // Dividing by a constant is much cheaper than by a variable.
                let is_cheap_as_is =
                    first.is_constant() && index == 1 && function.opcode(row[0]).is_division();
                if is_cheap_as_is || !likeness.may_vary(Use::new(row[0], index)) {
                    return false;
                }
                self.choices.insert((row[0], index as u32), values);
            }
        }
        true
    }

    /// Drops the rows from the lowest that does not pay, and says why.
    fn keep_profitable(&mut self, function: &Function) -> Option<Why> {
        let mut sunk: FxHashSet<_> = self.rows.iter().flatten().copied().collect();
        let first_bad = |sunk: &_| {
            self.rows
                .iter()
                .enumerate()
                .find_map(|(at, row)| Some((at, self.objection(function, row, sunk)?)))
        };
        let (mut count, mut why) = first_bad(&sunk)?;
        // A row may have paid only because its operands were to be sunk too.
        sunk = self.rows[..count].iter().flatten().copied().collect();
        for at in (0..count).rev() {
            if let Some(objection) = self.objection(function, &self.rows[at], &sunk) {
                sunk = self.rows[..at].iter().flatten().copied().collect();
                count = at;
                why = objection;
            }
        }
        self.rows.truncate(count);
        Some(why)
    }

    fn objection(&self, function: &Function, row: &Row, sunk: &FxHashSet<InstId>) -> Option<Why> {
        let inst = row[0];
        let join = self.join;
        let operands = function.operands(inst).len() as u32;
        let new_phi = |index| {
            let is_sunk = |value: &Value| value.as_inst().is_some_and(|inst| sunk.contains(&inst));
            self.choices.get(&(inst, index)).filter(|values| !values.iter().all(is_sunk))
        };
        let is_offset = |&value: &Value| {
            function.defined_by(value, Opcode::GetElementPtr).is_some()
                || function.constant(value).is_some_and(|constant| constant.text.starts_with("getelementptr"))
        };
        let is_access = matches!(function.opcode(inst), Opcode::Load | Opcode::Store);
        if is_access && new_phi(operands - 1).is_some_and(|addresses| addresses.iter().any(is_offset)) {
            return Some(why!(inst, join; "Do not sink {inst}",
                "The predecessors of {join} all end with {inst} or its like, but at different addresses. \
                 Behind a phi, the offset of each could no longer be part of the access."));
        }
        let phis = (0..operands).filter_map(new_phi).count();
        (phis > MAX_NEW_PHIS).then(|| {
            why!(inst, join, phis, limit = MAX_NEW_PHIS; "Do not sink {inst}",
                "The predecessors of {join} all end with {inst} or its like, but {phis} of its operands \
                 would need a phi, and the limit is {limit}.")
        })
    }
}

fn are_alike(likeness: Likeness<'_>, row: &Row) -> bool {
    let function = likeness.function;
    let uses = |inst| function.uses(Value::Inst(inst)).count();
    row.iter().all(|&inst| {
        let opcode = function.opcode(inst);
        let is_fixed = matches!(opcode, Opcode::Phi | Opcode::Alloca) || opcode.is_pad();
        let is_bound = || {
            likeness.is_inline_assembly(inst)
                || likeness.resists_merging(inst)
                || likeness.is_convergent(inst)
                || !likeness.callees_match(row[0], inst)
        };
        !is_fixed
            && function.inst(inst).ty != Types::TOKEN
            && likeness.is_same_operation(row[0], inst)
            && uses(inst) == uses(row[0])
            && !(opcode == Opcode::Call && is_bound())
    })
}

fn leads_to_crash(function: &Function, block: BlockId) -> bool {
    let only_successor = |&block: &BlockId| {
        function.successors(block).next().filter(|&first| function.successors(block).all(|to| to == first))
    };
    std::iter::successors(Some(block), only_successor).take(LOOK_AHEAD).any(|block| {
        function.opcode(function.terminator(block)) == Opcode::Unreachable
            || function
                .code_upwards(block)
                .take(1)
                .any(|it| function.calls_intrinsic(it, "experimental.deoptimize"))
    })
}

fn sink(edit: &mut Edit<'_>, row: &Row, sources: &[BlockId], join: BlockId) -> Why {
    let inst = row[0];
    let mut phis = Vec::new();
    for (index, first) in edit.function().operands(inst).enumerate().collect::<Vec<_>>() {
        let function = edit.function();
        let entries: Vec<_> =
            row.iter().map(|&it| function.operand(it, index)).zip(sources.iter().copied()).collect();
        let mut value = first;
        if entries.iter().any(|entry| entry.0 != first) {
            phis.push(edit.prepend_phi(
                join,
                &(stem(edit, first) + ".sink"),
                function.type_of(first),
                entries,
            ));
            value = Value::Inst(phis[phis.len() - 1]);
        }
        edit.set_operand(Use::new(inst, index), value);
    }
    edit.move_inst(inst, Position::first_free(edit.function(), join));
    for phi in edit.function().uses(Value::Inst(inst)).map(|at| at.user).collect::<Vec<_>>() {
        edit.replace(phi, Value::Inst(inst));
    }
    for &other in &row[1..] {
        edit.merge_instructions(inst, other);
    }
    let choice =
        (!phis.is_empty()).then(|| why!(phis; "", "What differs between them comes through {phis}."));
    why!(inst, join, sources = sources.to_vec(); "Sink {inst} into {join}",
        "{sources} all end with {inst} or its like, so one copy in {join} will do.")
    .and(choice)
}
