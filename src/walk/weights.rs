//! One branch through every step: its odds for each destination, and what changed them.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Walk;
use super::history::Thing;
use crate::analysis::Probability;
use crate::ir::{BlockId, InstId};
use crate::passes::wording::block_name;
use crate::view::Moment;

/// Of a larger switch, a row shows the first ones.
const MOST_SHARES: usize = 8;
const MOST_ROWS: usize = 200;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WeightRow {
    pub step: usize,
    pub title: String,
    pub event: String,
    /// Weights were dropped, swapped or changed.
    pub is_alarming: bool,
    /// A destination keeps its place from row to row.
    pub shares: Vec<(String, String)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Weights {
    None,
    /// The reference to a node that this print lacks.
    Missing(String),
    Known,
}

impl Weights {
    pub(super) fn of(Moment { module, function, .. }: Moment<'_>, terminator: InstId) -> Self {
        if let Some(machine) = function.block_of(terminator).and_then(|block| function.machine_block(block)) {
            return if machine.states_probabilities { Self::Known } else { Self::None };
        }
        match module.missing_weights(function, terminator) {
            Some(node) => Self::Missing(node.into()),
            None => module.branch_weights(function, terminator).map_or(Self::None, |_| Self::Known),
        }
    }
}

#[derive(Clone)]
struct Branch {
    /// In the order of the successors, each once.
    order: Vec<BlockId>,
    columns: Vec<Column>,
    weights: Weights,
    is_machine_code: bool,
}

#[derive(Clone)]
struct Column {
    to: BlockId,
    name: String,
    share: Probability,
}

impl Walk {
    /// Of the branch that ends `block` after `step`. It is followed into whatever block it moves to.
    pub(crate) fn weight_history(&mut self, step: usize, block: u32) -> Vec<WeightRow> {
        let block = BlockId::from_u32(block);
        let key = self.at(step, |moment| {
            is_branching(moment, block).then(|| moment.key(moment.function.terminator(block)))
        });
        let Some(key) = key else { return Vec::new() };
        let mut rows = Vec::new();
        let mut last = None::<Branch>;
        let mut last_known = None::<Vec<Probability>>;
        for step in 0..=self.last_step() {
            let place = self.at(step, |moment| locate(moment, key, block));
            let is_untouched = |(_, inst): (_, InstId)| {
                self.recording().is_some() && !self.touches(step, Thing::Value(inst.as_u32()))
            };
            if last.is_some() && place.is_some_and(is_untouched) {
                continue;
            }
            let now = place.map(|(from, _)| self.at(step, |moment| Branch::of(moment, from, last.as_ref())));
            if let Some((event, is_alarming)) = match now.as_ref().filter(|now| now.is_machine_code) {
                Some(now) => machine_event(last.as_ref(), now, step),
                None => event(last.as_ref(), now.as_ref(), last_known.as_deref(), step),
            } {
                rows.push(WeightRow {
                    step,
                    title: self.title(step),
                    event,
                    is_alarming,
                    shares: now.iter().flat_map(Branch::shares).collect(),
                });
            }
            match now.as_ref().map(|branch| (&branch.weights, branch.odds())) {
                Some((Weights::Known, odds)) => last_known = Some(odds),
                Some((Weights::Missing(_), _)) => {}
                _ => last_known = None,
            }
            last = now;
            if rows.len() == MOST_ROWS {
                break;
            }
        }
        rows
    }
}

pub(super) fn is_branching(Moment { function, .. }: Moment<'_>, block: BlockId) -> bool {
    function.has_block(block) && function.successors(block).len() > 1
}

/// The branch itself or, if another has taken its place in `block`, that one.
fn locate(moment: Moment<'_>, key: InstId, block: BlockId) -> Option<(BlockId, InstId)> {
    let home = moment.inst(key).and_then(|inst| moment.function.block_of(inst));
    let from = home.into_iter().chain([block]).find(|&block| is_branching(moment, block))?;
    Some((from, moment.function.terminator(from)))
}

impl Branch {
    fn of(moment: Moment<'_>, from: BlockId, last: Option<&Self>) -> Self {
        let Moment { function, carried, .. } = moment;
        let weights = Weights::of(moment, function.terminator(from));
        let mut order = Vec::new();
        let mut shares = FxHashMap::default();
        for edge in function.edges(from) {
            let to = function.destination(edge);
            let share = carried.probabilities.of_edge(function, edge).probability;
            if !shares.contains_key(&to) {
                order.push(to);
            }
            shares
                .entry(to)
                .and_modify(|sum: &mut Probability| *sum = [*sum, share].into_iter().sum())
                .or_insert(share);
        }
        // A new destination takes the column of one that has gone.
        let old: FxHashSet<_> = last.iter().flat_map(|last| &last.columns).map(|column| column.to).collect();
        let mut newcomers = order.iter().copied().filter(|to| !old.contains(to));
        let heir = |column: &Column| {
            if shares.contains_key(&column.to) { Some(column.to) } else { newcomers.next() }
        };
        let mut columns: Vec<_> = last.iter().flat_map(|last| &last.columns).filter_map(heir).collect();
        columns.extend(newcomers);
        let columns = columns
            .into_iter()
            .map(|to| Column { to, name: block_name(function, to), share: shares[&to] })
            .collect();
        Self { order, columns, weights, is_machine_code: function.is_machine_code() }
    }

    fn odds(&self) -> Vec<Probability> {
        self.columns.iter().map(|column| column.share).collect()
    }

    /// Whether a two-way branch names its second column first.
    fn is_turned(&self) -> bool {
        self.order.len() == 2 && self.order[0] != self.columns[0].to
    }

    fn shares(&self) -> impl Iterator<Item = (String, String)> {
        let share = |column: &Column| {
            if matches!(self.weights, Weights::Missing(_)) { "?".into() } else { column.share.percent() }
        };
        self.columns.iter().take(MOST_SHARES).map(move |column| (column.name.clone(), share(column)))
    }
}

/// What to say of a step, if anything, and whether it is alarming. `known` are the last odds that weights
/// gave.
fn event(
    old: Option<&Branch>,
    new: Option<&Branch>,
    known: Option<&[Probability]>,
    step: usize,
) -> Option<(String, bool)> {
    let state = |weights: &Weights| match weights {
        Weights::None => "has no weights, so LLVM guesses".into(),
        Weights::Missing(node) => format!("has weights, but this print lacks their node {node}"),
        Weights::Known => "has weights".to_owned(),
    };
    let (old, new) = match (old, new) {
        (None, None) => return None,
        (Some(_), None) => return Some(("removed the branch".into(), false)),
        (None, Some(new)) if step == 0 => return Some((state(&new.weights), false)),
        (None, Some(new)) => return Some((format!("made the branch, which {}", state(&new.weights)), false)),
        (Some(old), Some(new)) => (old, new),
    };
    let is_turned = old.is_turned() != new.is_turned();
    let odds = new.odds();
    let unseen = if old.weights == Weights::Known { "" } else { ", or a pass did whose print lacks them" };
    let (text, is_alarming) = match (&old.weights, &new.weights, known) {
        (Weights::Known | Weights::Missing(_), Weights::None, _) => ("dropped the weights".into(), true),
        (Weights::None, Weights::Known, _) => ("added weights".into(), false),
        (Weights::None, Weights::Missing(node), _) => {
            (format!("added weights, but this print lacks their node {node}"), false)
        }
        (_, Weights::Known, Some(known)) if !is_close(known, &odds) => {
            let is_swap = odds.len() == 2 && is_close(known, &[odds[1], odds[0]]);
            (format!("{} the weights{unseen}", if is_swap { "swapped" } else { "changed" }), true)
        }
        (Weights::Known, Weights::Missing(node), _) => (format!("this print lacks the node {node}"), false),
        (Weights::Missing(_), Weights::Known, _) => ("this print has the weights".into(), false),
        (_, Weights::Known, _) if is_turned => {
            ("swapped the successors, and the weights with them".into(), false)
        }
        _ if is_turned => ("swapped the successors".into(), false),
        (_, Weights::None, _) if !is_close(&old.odds(), &odds) => ("changed LLVM's guess".into(), false),
        _ if !old.columns.iter().map(|it| it.to).eq(new.columns.iter().map(|it| it.to)) => {
            ("changed a destination".into(), false)
        }
        _ => return None,
    };
    Some((text, is_alarming))
}

/// The same for a step that leaves the branch in machine code, which has probabilities in place of weights.
fn machine_event(old: Option<&Branch>, new: &Branch, step: usize) -> Option<(String, bool)> {
    let state = if new.weights == Weights::Known { "has probabilities" } else { "has no probabilities" };
    let Some(old) = old else {
        return Some((
            if step == 0 { state.into() } else { format!("made the branch, which {state}") },
            false,
        ));
    };
    let (was, is) = (old.odds(), new.odds());
    let has_same_ends = old.columns.iter().map(|it| it.to).eq(new.columns.iter().map(|it| it.to));
    // Selection takes a switch apart, and a pass may give a branch other destinations with their own odds.
    let is_alarming = has_same_ends && old.weights == Weights::Known;
    let (text, is_alarming) = match (&old.weights, &new.weights) {
        (Weights::Known | Weights::Missing(_), Weights::None) => ("dropped the probabilities", true),
        (_, Weights::None) if !old.is_machine_code => ("made it machine code, without probabilities", false),
        (Weights::Missing(_), _) => ("made it machine code, which shows its probabilities", false),
        _ if !old.is_machine_code && is_close(&was, &is) => {
            ("made it machine code, with the same probabilities", false)
        }
        _ if !old.is_machine_code => ("made it machine code, with other probabilities", is_alarming),
        _ if is_close(&was, &is) => (Some("changed a destination").filter(|_| !has_same_ends)?, false),
        _ if is.len() == 2 && is_close(&was, &[is[1], is[0]]) => ("swapped the probabilities", is_alarming),
        _ => ("changed the probabilities", is_alarming),
    };
    Some((text.into(), is_alarming))
}

fn is_close(one: &[Probability], other: &[Probability]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| a.0.abs_diff(b.0) <= 2)
}
