//! Draws groups of blocks as one box each: a loop, a cold path, or all that is far from the change.

mod cold;
mod near;

use std::hash::{Hash, Hasher};

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHasher};

use super::lens::Folds;
use super::notes::{Note, Topic};
use super::snapshot::{BlockState, Exit, Snapshot};
use crate::analysis::Probability;
use crate::edit::Subject;
use crate::ir::{BlockId, Name};
use crate::passes::wording::counted;

/// The box that stands for a block.
#[derive(Clone, Copy)]
struct Group {
    /// The id of the block at which the group is entered, or one that no block has.
    id: BlockId,
    /// In place of that block's name.
    title: Option<&'static str>,
    kind: &'static str,
}

type Groups = SecondaryMap<BlockId, Option<Group>>;

/// Nothing if nothing is to be folded.
pub fn apply(
    before: Option<&Snapshot>,
    after: &Snapshot,
    subject: &Subject,
    folds: &Folds,
) -> Option<(Option<Snapshot>, Snapshot)> {
    if folds.loops.is_empty() && !folds.cold && folds.near.is_none() {
        return None;
    }
    let sides = || before.into_iter().chain([after]);
    let unused = sides().flat_map(|side| &side.blocks).map(|block| block.id.index() + 1).max().unwrap_or(0);
    let spare = [BlockId::new(unused), BlockId::new(unused + 1)];
    let shown = folds.near.as_ref().map(|centre| near::neighbourhood(before, after, subject, centre));
    let fold = |side: &Snapshot| {
        if let Some(shown) = &shown {
            return near::alone(side, shown, spare);
        }
        let mut groups = if folds.cold { cold::groups(side, spare[0]) } else { Groups::new() };
        for block in &side.blocks {
            let headers = side.regions.around(block.id).map(|id| side.regions.get(id).first);
            if let Some(id) = headers.filter(|header| folds.loops.contains(&header.as_u32())).last() {
                groups[block.id] = groups[id].or(Some(Group { id, title: None, kind: "a loop of" }));
            }
        }
        collapse(side, &groups)
    };
    Some((before.map(fold), fold(after)))
}

fn collapse(side: &Snapshot, groups: &Groups) -> Snapshot {
    let place = |block: BlockId| groups[block].map_or(block, |group| group.id);
    let mut members = FxHashMap::<BlockId, Vec<&BlockState>>::default();
    side.blocks
        .iter()
        .filter(|block| groups[block.id].is_some())
        .for_each(|block| members.entry(place(block.id)).or_default().push(block));
    let drawn = |block: &BlockState| {
        let mut drawn = match groups[block.id] {
            Some(group) => stand_in(side, group, &members.remove(&group.id)?, place),
            None => block.clone(),
        };
        drawn
            .exits
            .iter_mut()
            .filter(|_| groups[block.id].is_none())
            .for_each(|exit| exit.to = place(exit.to));
        drawn.dominator = drawn.dominator.map(place).filter(|&dominator| dominator != drawn.id);
        Some(drawn)
    };
    side.with_blocks(side.blocks.iter().filter_map(drawn).collect())
}

/// One box for `members`, with one edge to each place that they lead to.
fn stand_in(
    side: &Snapshot,
    group: Group,
    members: &[&BlockState],
    place: impl Fn(BlockId) -> BlockId,
) -> BlockState {
    let hottest =
        members.iter().max_by_key(|block| block.frequency.magnitude()).expect("a group has a member");
    let head = side.block(group.id).unwrap_or(hottest);
    let mut fingerprint = FxHasher::default();
    let (mut exits, mut numbers) = (Vec::<(Exit, usize, f64)>::new(), FxHashMap::default());
    for block in members {
        block.lines.iter().for_each(|line| line.fingerprint().hash(&mut fingerprint));
        for exit in block.exits.iter().filter(|exit| place(exit.to) != group.id) {
            let to = place(exit.to);
            let number = *numbers.entry(to).or_insert_with(|| {
                exits.push((
                    Exit {
                        to,
                        tally: None,
                        in_tree: None,
                        counter: None,
                        is_critical: false,
                        ..exit.clone()
                    },
                    0,
                    0.0,
                ));
                exits.len() - 1
            });
            exits[number].1 += 1;
            exits[number].2 += block.frequency.times(exit.chance.probability).to_f64();
        }
    }
    let bundle = |(mut exit, count, flow): (Exit, usize, f64)| {
        let share = (flow / head.frequency.to_f64()).min(1.0);
        exit.chance.probability = Probability((share * f64::from(Probability::ONE.0)) as u32);
        Exit { name: counted(count, "edge"), ..exit }
    };
    let text = format!("{} {}", group.kind, counted(members.len(), "block"));
    BlockState {
        id: group.id,
        name: group.title.map_or(head.name.clone(), |title| Name::Text(title.into())),
        lines: Vec::new(),
        notes: vec![Note { topic: Topic::Folds, above: None, text }],
        exits: exits.into_iter().map(bundle).collect(),
        is_fresh: members.iter().any(|block| block.is_fresh),
        fold: Some(fingerprint.finish()),
        ..*head
    }
}
