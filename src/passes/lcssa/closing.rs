//! One value's way out of its loop.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::LoopId;
use crate::edit::Edit;
use crate::edit::ssa::Updater;
use crate::ir::{BlockId, InstId, Opcode, Types, Use, Value};
use crate::passes::why::why;

/// LLVM tries every exit for every value, which takes quadratic time. After this many tries, a value gets phis
/// only in the exits that lead to its uses.
const EXIT_BUDGET: usize = 50_000;

#[derive(Default)]
pub struct Closing {
    exits: FxHashMap<LoopId, (Vec<BlockId>, FxHashSet<BlockId>)>,
    tries: usize,
    unused: Vec<InstId>,
}

impl Closing {
    /// The exit phis that no use has needed.
    pub fn take_unused(&mut self) -> Vec<InstId> {
        std::mem::take(&mut self.unused)
    }

    /// Returns the new phis that are in a loop themselves.
    pub fn close(&mut self, edit: &mut Edit<'_>, value: InstId) -> Vec<InstId> {
        let function = edit.function();
        let Some(id) = function.block_of(value).and_then(|home| edit.loops().innermost(home)) else {
            return Vec::new();
        };
        let header = edit.loops().header(id);
        let is_token = function.inst(value).ty == Types::TOKEN;
        let is_dead =
            |at: &Use| function.block_of(at.user).is_some_and(|block| !edit.dominators().is_reachable(block));
        let (dead, mut outside): (Vec<_>, Vec<_>) = function.uses(Value::Inst(value)).partition(is_dead);
        outside.retain(|&at| !edit.loops().contains(id, function.block_of_use(at)));
        let exits = if outside.is_empty() && dead.is_empty() {
            Vec::new()
        } else {
            self.exits_for(edit, id, value, &outside)
        };
        if is_token && !outside.is_empty() {
            edit.decide(
                why!(value, header; "Cannot close {value}",
                "{value} is used outside the loop at {header}, but it is a token, and no phi may carry one.")
                .refused(),
            );
        }
        if is_token || self.exits.get(&id).is_none_or(|(all, _)| all.is_empty()) {
            return Vec::new();
        }
        if !dead.is_empty() {
            edit.step(|edit| {
                let poison = edit.poison(edit.function().inst(value).ty);
                for &at in &dead {
                    edit.set_operand(at, poison);
                }
                why!(value, users = users(&dead); "Cut {value} off from unreachable code",
                    "No path leads to {users}, so no phi could bring {value} there: poison takes its place.")
            });
        }
        let mut phis = Vec::new();
        if !outside.is_empty() {
            edit.step(|edit| {
                let users = users(&outside);
                let joins;
                (phis, joins) = self.lead_out(edit, id, value, &exits, outside);
                let why = if joins.is_empty() {
                    why!(value, header, users, exits; "Close {value}",
                        "{value} is computed in the loop at {header} and used outside it, by {users}. It now \
                         leaves through a phi in each exit that it dominates: {exits}.")
                } else {
                    why!(value, header, users, exits, joins = joins.clone(); "Close {value}",
                        "{value} is computed in the loop at {header} and used outside it, by {users}. It now \
                         leaves through phis in the exits {exits}, whose paths meet again in {joins}.")
                };
                phis.extend(joins);
                why
            });
        }
        let function = edit.function();
        let loops = edit.loops();
        let is_in_loop = |phi| function.block_of(phi).and_then(|block| loops.innermost(block)).is_some();
        phis.retain(|&phi| is_in_loop(phi) && !function.is_unused(phi));
        phis
    }

    /// The exits in which `value` needs a phi.
    fn exits_for(&mut self, edit: &Edit<'_>, id: LoopId, value: InstId, uses: &[Use]) -> Vec<BlockId> {
        let function = edit.function();
        let (all, is_exit) = self.exits.entry(id).or_insert_with(|| {
            let exits = edit.loops().exits(function, id);
            let set = exits.iter().copied().collect();
            (exits, set)
        });
        self.tries += all.len();
        let mut exits = if self.tries <= EXIT_BUDGET {
            all.clone()
        } else {
            let mut pending = Vec::from_iter(uses.iter().map(|&at| function.block_of_use(at)));
            let mut seen = FxHashSet::default();
            while let Some(block) = pending.pop() {
                if !edit.loops().contains(id, block) && seen.insert(block) {
                    pending.extend(function.predecessors(block));
                }
            }
            let mut reached = Vec::from_iter(seen.into_iter().filter(|block| is_exit.contains(block)));
            reached.sort();
            reached
        };
        let home = function.block_of(value).expect("a placed instruction");
        // An invoke has a value only where it returns.
        let start = function.successors(home).next().filter(|_| function.opcode(value) == Opcode::Invoke);
        exits.retain(|&exit| edit.dominators().dominates(start.unwrap_or(home), exit));
        exits
    }

    /// Returns the phis in `exits`, and those that join them.
    fn lead_out(
        &mut self,
        edit: &mut Edit<'_>,
        id: LoopId,
        value: InstId,
        exits: &[BlockId],
        mut uses: Vec<Use>,
    ) -> (Vec<InstId>, Vec<InstId>) {
        let inst = edit.function().inst(value);
        let ty = inst.ty;
        let name = inst.name.as_ref().map_or("", |name| name.text()).to_owned();
        let mut updater = Updater::new(ty, &name);
        let mut phis = Vec::new();
        for &exit in exits {
            let sources = Vec::from_iter(edit.function().predecessors(exit));
            let entries = sources.iter().map(|&from| (Value::Inst(value), from));
            let phi = edit.prepend_phi(exit, &format!("{name}.lcssa"), ty, entries);
            edit.copy_location(value, phi);
            // An edge that is not from the loop makes its entry one more use outside.
            let strangers = (0..sources.len()).filter(|&index| !edit.loops().contains(id, sources[index]));
            uses.extend(strangers.map(|index| Use::new(phi, index)));
            updater.define(exit, Value::Inst(phi));
            phis.push(phi);
        }
        let only = if let [only] = *phis { Some(Value::Inst(only)) } else { None };
        let by_exit =
            FxHashMap::from_iter(exits.iter().zip(&phis).map(|(&exit, &phi)| (exit, Value::Inst(phi))));
        for at in uses {
            match only.or(by_exit.get(&edit.function().block_of_use(at)).copied()) {
                Some(phi) => edit.set_operand(at, phi),
                None => updater.rewrite_use(edit, at),
            }
        }
        edit.redirect_notes(value, |edit, block| {
            only.or(updater.known(block)).filter(|_| !edit.loops().contains(id, block))
        });
        self.unused.extend(phis.iter().filter(|&&phi| edit.function().is_unused(phi)));
        (phis, updater.new_phis().to_vec())
    }
}

fn users(uses: &[Use]) -> Vec<InstId> {
    let mut users = Vec::from_iter(uses.iter().rev().map(|at| at.user));
    users.dedup();
    users
}
