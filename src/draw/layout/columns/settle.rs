//! Packs columns, then moves them towards what they are connected with.
//!
//! The smallest group always moves, as far as its pulls want or until it touches another, and then
//! joins that one. So a side branch gathers itself first, and then moves up to the main line as a whole.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::Columns;
use super::align::Column;
use crate::draw::layout::items::ItemId;

pub struct Gap {
    pub left: ItemId,
    pub right: ItemId,
    pub least: i32,
}

/// Wants `lower` to be `offset` to the right of `upper`.
pub struct Pull {
    pub upper: ItemId,
    pub lower: ItemId,
    pub offset: i32,
}

/// Another item, and how far to the right of this one it is meant to be.
type Relation = (ItemId, i32);

/// Items that move as one. Most start as one or two.
type Group = SmallVec<[ItemId; 4]>;

#[derive(Clone, Default)]
struct Relations {
    /// At least so far to the right if positive, or to the left if negative.
    gaps: SmallVec<[Relation; 2]>,
    pulls: SmallVec<[Relation; 3]>,
}

pub struct Settling {
    relations: SecondaryMap<ItemId, Relations>,
    group_of: SecondaryMap<ItemId, usize>,
    /// Of the group that is sliding: how far each pull wants it to go, and how far each gap lets it.
    wishes: Vec<(i32, ItemId)>,
    limits: Vec<(i32, Relation)>,
}

impl Settling {
    pub fn new(count: usize, gaps: &[Gap], pulls: &[Pull]) -> Self {
        let mut relations = SecondaryMap::<ItemId, Relations>::with_capacity(count);
        for &Gap { left, right, least } in gaps {
            relations[left].gaps.push((right, least));
            relations[right].gaps.push((left, -least));
        }
        for &Pull { upper, lower, offset } in pulls {
            relations[upper].pulls.push((lower, offset));
            relations[lower].pulls.push((upper, -offset));
        }
        Self {
            relations,
            group_of: SecondaryMap::with_capacity(count),
            wishes: Vec::new(),
            limits: Vec::new(),
        }
    }

    pub fn arrange(&mut self, columns: &[Column], lean: i32) -> Columns {
        let groups: Vec<Group> =
            columns.iter().map(|column| column.iter().map(|&(id, _)| id).collect()).collect();
        self.assign(&groups);
        let (mut x, order) = self.pack(columns, lean);
        self.gather(&mut x, groups.clone(), lean);
        // A column may have been carried along by a group that it merely touched.
        self.assign(&groups);
        for &index in order.iter().rev().chain(&order) {
            self.slide(&mut x, &groups[index], lean);
        }
        x
    }

    /// Moves each of `items` on its own.
    pub fn tighten(&mut self, x: &mut Columns, items: impl Iterator<Item = ItemId>) {
        for id in items {
            let group = std::mem::replace(&mut self.group_of[id], usize::MAX);
            self.slide(x, &[id], 1);
            self.group_of[id] = group;
        }
    }

    fn assign(&mut self, groups: &[Group]) {
        for (index, group) in groups.iter().enumerate() {
            for &id in group {
                self.group_of[id] = index;
            }
        }
    }

    /// Puts each column as far as it can go to the side that is leant to. Also returns them from that side.
    fn pack(&self, columns: &[Column], lean: i32) -> (Columns, Vec<usize>) {
        let gaps_of = |index: usize| {
            columns[index]
                .iter()
                .flat_map(|&(id, offset)| self.relations[id].gaps.iter().map(move |&gap| (offset, gap)))
        };
        let mut blockers: Vec<usize> = (0..columns.len())
            .map(|index| gaps_of(index).filter(|(_, gap)| gap.1 * lean < 0).count())
            .collect();
        let mut order: Vec<usize> = (0..columns.len()).filter(|&index| blockers[index] == 0).collect();
        let mut x = Columns::new();
        let mut next = 0;
        while let Some(&index) = order.get(next) {
            let bounds = gaps_of(index)
                .filter(|(_, gap)| gap.1 * lean < 0)
                .map(|(offset, (other, least))| x[other] - least - offset);
            let start = bounds.max_by_key(|bound| bound * lean).unwrap_or(0);
            for &(id, offset) in &columns[index] {
                x[id] = start + offset;
            }
            for (_, (other, _)) in gaps_of(index).filter(|(_, gap)| gap.1 * lean > 0) {
                blockers[self.group_of[other]] -= 1;
                if blockers[self.group_of[other]] == 0 {
                    order.push(self.group_of[other]);
                }
            }
            next += 1;
        }
        debug_assert_eq!(order.len(), columns.len(), "straight hops never cross, so columns have an order");
        (x, order)
    }

    fn gather(&mut self, x: &mut Columns, mut groups: Vec<Group>, lean: i32) {
        // A group's weight is the work of moving it, so the total stays near linear.
        let weigh = |id: &ItemId| 1 + self.relations[*id].gaps.len() + self.relations[*id].pulls.len();
        let mut weights: Vec<usize> = groups.iter().map(|group| group.iter().map(weigh).sum()).collect();
        let mut lightest: BinaryHeap<_> = weights.iter().copied().zip(0..).map(Reverse).collect();
        while let Some(Reverse((weight, index))) = lightest.pop() {
            if weight != weights[index] {
                continue;
            }
            let Some(partner) = self.slide(x, &groups[index], lean) else { continue };
            let members = std::mem::take(&mut groups[index]);
            let into = self.group_of[partner];
            for &id in &members {
                self.group_of[id] = into;
            }
            groups[into].extend(members);
            weights[into] += std::mem::take(&mut weights[index]);
            lightest.push(Reverse((weights[into], into)));
        }
    }

    /// Moves a group to the median of its pulls, or until it touches. Returns the item that stopped it.
    fn slide(&mut self, x: &mut Columns, members: &[ItemId], lean: i32) -> Option<ItemId> {
        let group = self.group_of[members[0]];
        let outside = |relation: &&Relation| self.group_of[relation.0] != group;
        self.wishes.clear();
        self.limits.clear();
        for &id in members {
            let Relations { gaps, pulls } = &self.relations[id];
            let way = |to, offset| x[to] - offset - x[id];
            let gaps = gaps.iter().filter(outside);
            let pulls = pulls.iter().filter(outside);
            self.wishes.extend(pulls.map(|&(other, offset)| (way(other, offset) * lean, other)));
            self.limits.extend(gaps.map(|&(other, least)| (way(other, least), (other, least))));
        }
        let median = self.wishes.len().checked_sub(1)? / 2;
        let (shift, mut partner) = *self.wishes.select_nth_unstable(median).1;
        let mut shift = shift * lean;
        for &(room, (other, least)) in &self.limits {
            if (least > 0 && room < shift) || (least < 0 && room > shift) {
                shift = room;
                partner = other;
            }
        }
        for &id in members {
            x[id] += shift;
        }
        Some(partner)
    }
}
