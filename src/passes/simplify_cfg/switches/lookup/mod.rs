//! A switch that only chooses constants becomes arithmetic on its value, or a load from a table, behind one range
//! check. Tables hide the constants from later passes, so `-O2` asks for them only near its end.

mod rewrite;
mod table;

use self::rewrite::rewrite;
use self::table::{Form, Table, fits_register};
use super::comparison::Switch;
use super::density::{Density, MIN_PERCENT};
use super::results::Results;
use crate::edit::Edit;
use crate::ir::{BlockId, TypeId};
use crate::passes::simplify_cfg::{State, Why, why};

const MIN_CASES: usize = 3;
/// The test for a gap costs more, and so needs more cases to pay.
const MIN_CASES_WITH_GAPS: usize = 4;

struct Plan {
    switch: Switch,
    results: Results,
    /// The number that has the index 0.
    base: i128,
    entries: u128,
    /// Whether the value can be outside the table.
    needs_range_check: bool,
    /// Whether the table has gaps for which the default must run.
    needs_gap_check: bool,
    has_gaps: bool,
    /// Whether the index is sure not to wrap.
    is_index_exact: bool,
}

pub fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    let is_wanted = state.tuning.makes_arithmetic || state.tuning.makes_tables;
    if !is_wanted || edit.function().successors(block).len() <= MIN_CASES {
        return false;
    }
    let Some(switch) = Switch::ending(edit, block) else { return false };
    let Some(results) = Results::of(edit, block, &switch) else { return false };
    let mut plan = Plan::new(edit, switch, results);
    if let Some(why) = plan.objection(edit, state, block) {
        return state.refuse(edit, block, || why);
    }
    let density = plan.density();
    plan.cover_all_values(edit);
    let tables: Vec<_> = (0..plan.results.phis.len()).map(|column| plan.table(edit, column)).collect();
    let has_array = tables.iter().any(|table| matches!(table.form, Form::Array(_)));
    let is_opaque =
        has_array || plan.needs_gap_check || tables.iter().any(|it| matches!(it.form, Form::Bits(..)));
    let forbids_arrays =
        edit.module().attribute(&edit.function().attributes, "no-jump-tables") == Some("true");
    if (has_array && forbids_arrays) || (is_opaque && !state.tuning.makes_tables) {
        let cause = if state.tuning.makes_tables {
            "the function has no-jump-tables"
        } else {
            "the option switch-to-lookup is off"
        };
        return state.refuse(edit, block, || {
            why!(block, cause; "Make no table for {block}",
                "The switch in {block} could become a table, but {cause}.")
        });
    }
    edit.step(|edit| {
        let why = rewrite(edit, block, &plan, &tables);
        if has_array { why.ledger(move |_| density.ledger("Is a table worth its size?")) } else { why }
    });
    true
}

impl Plan {
    fn new(edit: &Edit<'_>, switch: Switch, results: Results) -> Self {
        let numbers = switch.cases.arms.iter().map(|arm| arm.number);
        let [lowest, highest] = [numbers.clone().min(), numbers.max()].map(Option::unwrap_or_default);
        let is_packed = |entries| {
            results.phis.iter().all(|&phi| fits_register(edit, entries, edit.function().inst(phi).ty))
        };
        // A few more bits are cheaper than a subtraction.
        let starts_at_zero =
            lowest > 0 && results.of_default.is_some() && is_packed(highest.cast_unsigned() + 1);
        let base = if starts_at_zero { 0 } else { lowest };
        let entries = highest.abs_diff(base).saturating_add(1);
        let has_gaps = entries > switch.cases.arms.len() as u128;
        Self {
            base,
            entries,
            has_gaps,
            needs_range_check: switch.has_default && 1u128.checked_shl(switch.bits) != Some(entries),
            needs_gap_check: switch.has_default && has_gaps && results.of_default.is_none(),
            is_index_exact: !switch.has_default && entries <= 1 << (switch.bits - 1),
            switch,
            results,
        }
    }

    fn density(&self) -> Density {
        Density { cases: self.switch.cases.arms.len(), span: self.entries }
    }

    fn types(&self, edit: &Edit<'_>) -> Vec<TypeId> {
        self.results.phis.iter().map(|&phi| edit.function().inst(phi).ty).collect()
    }

    fn objection(&self, edit: &Edit<'_>, state: &State, block: BlockId) -> Option<Why> {
        let module = edit.module();
        let density @ Density { cases, span: entries } = self.density();
        let fits = |bits: u128| bits <= 128 && module.data_layout.fits_native_int(bits as u64);
        if self.needs_gap_check && (cases < MIN_CASES_WITH_GAPS || !fits(entries)) {
            return Some(
                why!(block, cases, entries, least = MIN_CASES_WITH_GAPS; "Make no table for {block}: gaps",
                "A table for {block} would need a mask of its gaps, where the default does more than \
                 give constants. That takes {least} cases and a mask that fits a register. It has \
                 {cases} cases, and needs {entries} bits."),
            );
        }
        if self.types(edit).into_iter().all(|ty| fits_register(edit, entries, ty)) {
            return None;
        }
        let machine = state.machine(edit);
        let is_loadable = |&ty: &TypeId| {
            let bits = module.types.int_width(ty).filter(|bits| *bits >= 8 && bits.is_power_of_two());
            bits.is_some_and(|bits| fits(bits.into())) || (machine.is_known() && machine.is_legal(module, ty))
        };
        if let Some(ty) = self.types(edit).into_iter().find(|ty| !is_loadable(ty)) {
            return Some(
                why!(block, ty = module.types.text(ty).to_owned(); "Make no table for {block}: its type",
                "The constants of the switch in {block} do not fit one register, and the target has none \
                 for {ty}."),
            );
        }
        (!density.is_enough()).then(|| {
            why!(block, percent = density.percent(), limit = MIN_PERCENT;
                "Make no table for {block}: too sparse",
                "The cases of {block} would fill {percent}% of a table, and LLVM asks for {limit}%.")
            .ledger(move |_| density.ledger("Is a table worth its size?"))
        })
    }

    /// If the value is known to be small, a few more bits save the range check.
    fn cover_all_values(&mut self, edit: &Edit<'_>) {
        let range = edit.facts().range(self.switch.value).filter(|range| !range.is_full());
        let Some([_, highest]) = range.map(|range| range.unsigned_bounds()) else { return };
        let entries = highest.saturating_add(1);
        if self.base == 0
            && self.results.of_default.is_some()
            && 1u128.checked_shl(self.switch.bits).is_none_or(|all| entries < all)
            && self.types(edit).into_iter().all(|ty| fits_register(edit, entries, ty))
        {
            self.entries = self.entries.max(entries);
            self.needs_range_check = false;
        }
    }

    fn table(&self, edit: &mut Edit<'_>, column: usize) -> Table {
        let Results { phis, of_cases, of_default, .. } = &self.results;
        let poison = edit.poison(edit.function().inst(phis[column]).ty);
        let mut entries =
            vec![of_default.as_ref().map_or(poison, |default| default[column]); self.entries as usize];
        for (arm, constants) in self.switch.cases.arms.iter().zip(of_cases) {
            entries[arm.number.abs_diff(self.base) as usize] = constants[column];
        }
        Table::of(edit, entries, of_cases[0][column])
    }
}
