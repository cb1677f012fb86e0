//! `if (a) if (b)` becomes `if (a && b)`. A predecessor that shares a destination with a block takes a copy of
//! its test, and of what little that needs, and branches once on both conditions.

use crate::analysis::effects::is_speculatable;
use crate::edit::graph::joint_weights;
use crate::edit::{Context, Edit, Entry, Ledger, ValueMap};
use crate::ir::{BlockId, Edge, Function, InstId, Opcode, Position, Value};
use crate::passes::simplify_cfg::weights::{Odds, reweighed};
use crate::passes::simplify_cfg::{State, Why, why};
use crate::target::cost::{Cost, CostModel};

/// The threshold is so many times higher for code that works on vectors.
const VECTOR_FACTOR: usize = 2;

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let function = edit.function();
    let Some(test) = own_test(function, block).filter(|_| state.tuning.speculates) else { return false };
    let shared: Vec<_> =
        function.predecessors(block).filter_map(|from| shared_edge(function, from, block)).collect();
    if shared.is_empty() || !can_be_copied(edit, block, test) {
        return false;
    }
    let is_predictable = |&edge: &Edge| Odds::of(edit, edge).is_some_and(|odds| odds.is_predictable());
    let willing: Vec<_> = shared.iter().copied().filter(|edge| !is_predictable(edge)).collect();
    let odds = Odds::of(edit, *willing.first().unwrap_or(&shared[0])).map(|odds| odds.remark(edit));
    let Some(&edge) = willing.first() else {
        return state.refuse(edit, block, || {
            why!(block, from = shared[0].from; "Seldom reached: keep the test of {block}",
                "{from} could take over the test of {block}, but would nearly always run it in vain.")
            .and(odds)
        });
    };
    let bonus = Bonus::of(edit, state, block, test, willing.len());
    if bonus.total() > bonus.threshold {
        return state.refuse(edit, block, || {
            why!(block, from = edge.from, total = bonus.total(), limit = bonus.threshold;
                "Too much to copy: keep the test of {block}",
                "{from} could take over the test of {block}, but that would copy {total} more instructions, \
                 and the threshold is {limit}.")
            .ledger(move |before| bonus.ledger(before))
        });
    }
    edit.step(|edit| fold(edit, edge, block, odds).ledger(move |before| bonus.ledger(before)));
    true
}

/// The condition of the branch, if `block` computes it for that alone and does not loop.
fn own_test(function: &Function, block: BlockId) -> Option<InstId> {
    let condition = function.branch_condition(block)?;
    let test = condition.as_inst().filter(|&test| function.block_of(test) == Some(block))?;
    let opcode = function.opcode(test);
    let is_test =
        opcode.is_binary() || matches!(opcode, Opcode::ICmp | Opcode::FCmp | Opcode::Select | Opcode::Trunc);
    (is_test && function.has_one_use(condition) && function.successors(block).all(|to| to != block))
        .then_some(test)
}

/// The edge of a two-way branch in `from` to a successor of `block` whose phis cannot tell the two apart.
fn shared_edge(function: &Function, from: BlockId, block: BlockId) -> Option<Edge> {
    function.branch_condition(from)?;
    let edge = function.edges(from).find(|&edge| function.destination(edge) != block)?;
    let common = function.destination(edge);
    (function.successors(block).any(|to| to == common) && function.phis_agree(common, from, block))
        .then_some(edge)
}

/// All its code may run in vain, and only phis take its values out of the block.
fn can_be_copied(edit: &Edit<'_>, block: BlockId, test: InstId) -> bool {
    let function = edit.function();
    function.code_upwards(block).all(|inst| {
        is_speculatable(edit.module(), function, inst)
            && (inst == test || function.uses(Value::Inst(inst)).all(|at| function.block_of_use(at) == block))
    })
}

/// The instructions that would be copied besides the test.
struct Bonus {
    /// Each with whether it costs anything.
    code: Vec<(InstId, bool)>,
    copies: usize,
    threshold: usize,
}

impl Bonus {
    fn of(edit: &Edit<'_>, state: &State, block: BlockId, test: InstId, copies: usize) -> Self {
        let module = edit.module();
        let function = edit.function();
        let others =
            || function.code(block).filter(|&inst| inst != test && inst != function.terminator(block));
        let cost = |inst| state.machine(edit).instruction_cost(module, function, inst, state.cost_kind(edit));
        let values = |inst| function.operands(inst).chain([Value::Inst(inst)]);
        let has_vectors =
            others().flat_map(values).any(|it| module.types.shape(function.type_of(it)).is_some());
        Self {
            code: others().map(|inst| (inst, cost(inst) != Cost::FREE)).collect(),
            copies,
            threshold: state.tuning.bonus_instructions.saturating_mul(if has_vectors {
                VECTOR_FACTOR
            } else {
                1
            }),
        }
    }

    fn total(&self) -> usize {
        self.code.iter().filter(|(_, counts)| *counts).count() * self.copies
    }

    fn ledger(&self, before: &Context<'_>) -> Ledger {
        let row = |&(inst, counts): &(InstId, bool)| {
            Entry::code(before.instruction(inst), [u8::from(counts).to_string()])
        };
        let copies = Entry::words("Predecessors that could take a copy", format!("× {}", self.copies));
        let (sign, verdict) = if self.total() > self.threshold { (">", "keep") } else { ("≤", "fold") };
        Ledger {
            title: "What is copied besides the test".into(),
            rows: self.code.iter().map(row).chain([copies]).collect(),
            result: format!("{} {sign} {}: {verdict}", self.total(), self.threshold),
            note:
                "An instruction counts 1 unless it is free. The option bonus-inst-threshold sets the limit."
                    .into(),
            ..Ledger::default()
        }
    }
}

fn fold(edit: &mut Edit<'_>, edge: Edge, block: BlockId, odds: Option<Why>) -> Why {
    let function = edit.function();
    let from = edge.from;
    let common = function.destination(edge);
    let [upper, lower] = [from, block].map(|block| function.terminator(block));
    let is_or = function.successors(block).next() == Some(common);
    let onward = Edge { from, index: usize::from(is_or) };
    let other = function.destination(Edge { from: block, ..onward });
    let is_inverted = edge.index == onward.index;
    if is_inverted {
        let old = edit.function().operand(upper, 0);
        edit.invert_branch(from);
        if let Some(negation) =
            edit.function().operand(upper, 0).as_inst().filter(|&new| Value::Inst(new) != old)
        {
            edit.copy_attachments(lower, negation, &["annotation"]);
        }
    }
    let weights =
        joint_weights([upper, lower].map(|it| edit.module().branch_weights(edit.function(), it)), is_or);
    edit.add_phi_source(other, from, block);
    edit.set_destination(onward, other);
    let copies = copy_code(edit, block, from);
    let condition =
        edit.extend_branch([upper, lower], copies[&edit.function().operand(lower, 0)], weights, is_or);
    let word = if is_or { "either is true" } else { "either is false" };
    why!(from, block, common, condition, word; "Fold the test of {block} into {from}",
        "{from} and {block} both lead to {common}, and the test of {block} is safe to run early. So {from} \
         branches once, on {condition}: it goes to {common} if {word}.")
    .and(odds)
    .and(is_inverted.then(|| why!(; "", "The first test is inverted for that.")))
    .and(reweighed(
        edit,
        from,
        &[from, block],
        "Control gets past the joint test only as often as it got past both.",
    ))
}

/// The copies take the names, because the originals usually go.
fn copy_code(edit: &mut Edit<'_>, block: BlockId, into: BlockId) -> ValueMap {
    let [upper, lower] = [into, block].map(|block| edit.function().terminator(block));
    let mut copies = ValueMap::default();
    for inst in edit.function().insts(block).filter(|&inst| inst != lower).collect::<Vec<_>>() {
        let name = edit.function().inst(inst).name_text().to_owned();
        if edit.function().inst(inst).name.is_some() {
            edit.rename(inst, &format!("{name}.old"));
        }
        let copy = edit.clone_inst(inst, Position::before(edit.function(), upper), &name, &copies);
        edit.clone_debug_records(inst, copy, &copies);
        edit.drop_binding_promises(copy);
        let function = edit.function();
        if !function.is_debug_call(inst)
            && function.inst(copy).attachment("dbg") != function.inst(upper).attachment("dbg")
        {
            edit.set_attachment(copy, "dbg", None);
        }
        let function = edit.function();
        for at in function
            .uses(Value::Inst(inst))
            .filter(|&at| function.block_of_use(at) == into)
            .collect::<Vec<_>>()
        {
            edit.set_operand(at, Value::Inst(copy));
        }
        copies.insert(Value::Inst(inst), Value::Inst(copy));
    }
    edit.clone_debug_records(lower, upper, &copies);
    copies
}
