//! Sends mass through each region in turn, from member to member. A solved region acts as one node.

use std::cmp::Reverse;

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::share::{self, Portion};
use crate::analysis::{Cfg, Member, Probabilities, RegionId, Regions};
use crate::graph::Scaled;
use crate::ir::{BlockId, Edge, Function, Module};

const FULL: u64 = u64::MAX;
/// How often a loop without an exit is taken to repeat.
const ENDLESS: Scaled = Scaled::new(1, 12);

#[derive(Clone, Default)]
struct RegionFlow {
    exits: Vec<Portion>,
    /// Present once the region is solved.
    scale: Option<Scaled>,
    has_exit: bool,
    mass: u64,
}

struct Flow<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: &'a Cfg,
    forest: &'a Regions,
    probabilities: &'a Probabilities,
    block_mass: SecondaryMap<BlockId, u64>,
    regions: SecondaryMap<RegionId, RegionFlow>,
    irreducible_headers: Vec<BlockId>,
}

pub struct Solution {
    /// Each reachable block's frequency, relative to one call.
    pub relative: SecondaryMap<BlockId, Scaled>,
    /// Of each region that has an exit.
    pub scales: SecondaryMap<RegionId, Option<Scaled>>,
    pub irreducible_headers: Vec<BlockId>,
}

pub fn frequencies(
    module: &Module,
    function: &Function,
    cfg: &Cfg,
    forest: &Regions,
    probabilities: &Probabilities,
) -> Solution {
    let mut flow = Flow {
        module,
        function,
        cfg,
        forest,
        probabilities,
        block_mass: Default::default(),
        regions: Default::default(),
        irreducible_headers: Default::default(),
    };
    let (outermost, members) = forest.members(cfg.reverse_postorder());
    for region in solving_order(forest) {
        flow.solve(region, &members[region]);
    }
    flow.block_mass[cfg.entry()] = FULL;
    flow.send(None, &outermost, &mut FxHashMap::default());
    let mut scales = SecondaryMap::new();
    for id in forest.ids() {
        scales[id] = flow.regions[id].scale.filter(|_| flow.regions[id].has_exit);
    }
    Solution { relative: flow.multiply_out(), scales, irreducible_headers: flow.irreducible_headers }
}

/// Inner loops first. Irreducible regions come just before the loop that holds them, the last one first.
fn solving_order(forest: &Regions) -> Vec<RegionId> {
    let mut loop_depth = SecondaryMap::<RegionId, usize>::new();
    for id in forest.ids() {
        let region = forest.get(id);
        loop_depth[id] =
            region.parent.map_or(0, |parent| loop_depth[parent]) + usize::from(!region.is_irreducible);
    }
    let mut order: Vec<_> = forest.ids().collect();
    order.sort_by_key(|&id| Reverse((loop_depth[id], forest.get(id).is_irreducible, id)));
    order
}

impl Flow<'_> {
    fn solve(&mut self, region: RegionId, members: &[Member]) {
        let returned = if self.forest.get(region).is_irreducible {
            self.solve_irreducible(region, members)
        } else {
            *self.mass(members[0]) = FULL;
            let mut returned = FxHashMap::from_iter([(members[0], 0)]);
            self.send(Some(region), members, &mut returned);
            returned
        };
        let leaving = returned.values().fold(FULL, |rest, &mass| rest.saturating_sub(mass));
        self.regions[region].has_exit = leaving > 0;
        self.regions[region].scale =
            Some(if leaving == 0 { ENDLESS } else { Scaled::ONE / Scaled::from_mass(leaving) });
    }

    /// LLVM starts the headers with equal mass, and corrects only the headers' own mass afterwards.
    /// That is an approximation, and the reason that its frequencies here are not the exact ones.
    fn solve_irreducible(&mut self, region: RegionId, members: &[Member]) -> FxHashMap<Member, u64> {
        let mut returned: FxHashMap<Member, u64> =
            self.headers(region, members).map(|header| (header, 0)).collect();
        let (headers, others): (Vec<Member>, Vec<Member>) =
            members.iter().partition(|node| returned.contains_key(node));
        let firsts: Vec<_> = headers.iter().map(|&header| self.first_block(header)).collect();
        self.irreducible_headers.extend(firsts);
        let profiled = |&header: &Member| {
            self.module
                .irreducible_header_weight(self.function, self.function.terminator(self.first_block(header)))
        };
        let weights: Vec<Option<u64>> = headers.iter().map(profiled).collect();
        let lightest = weights.iter().flatten().min().copied();
        let (mut order, mut unweighted): (Vec<usize>, Vec<usize>) =
            (0..headers.len()).partition(|&i| weights[i].is_some());
        share::sort_as_hashed(&mut unweighted, headers.len(), |&index| index as u32);
        order.extend(unweighted);
        self.seed(order.into_iter().map(|index| (headers[index], weights[index].or(lightest).unwrap_or(1))));

        self.send(Some(region), &[&headers[..], &others].concat(), &mut returned);
        if lightest.is_none() {
            self.seed(headers.iter().map(|header| (*header, returned[header])));
        }
        returned
    }

    /// The entries of an irreducible region, and the targets of its other members' retreating edges.
    fn headers(&self, region: RegionId, members: &[Member]) -> impl Iterator<Item = Member> + use<> {
        let is_outside = |from| self.forest.owner(self.node_of(from)) != Some(region);
        let is_entry =
            |node: &&Member| self.cfg.reachable_predecessors(self.first_block(**node)).any(is_outside);
        let (entries, others): (Vec<Member>, Vec<Member>) = members.iter().partition(is_entry);
        let mut headers: FxHashSet<Member> = entries.into_iter().collect();
        for node in others {
            let retreating = self.outflow(node).into_iter().filter(|&(rank, _)| rank <= self.rank(node));
            headers.extend(
                retreating
                    .map(|(rank, _)| self.node_at(rank))
                    .filter(|&to| self.forest.owner(to) == Some(region)),
            );
        }
        headers.into_iter()
    }

    /// Divides one unit of mass among headers. One without weight keeps what it has.
    fn seed(&mut self, weights: impl Iterator<Item = (Member, u64)>) {
        let weights = weights.filter(|&(_, weight)| weight > 0);
        let mut portions = weights.map(|(header, weight)| (self.rank(header), weight)).collect();
        share::divide(FULL, &mut portions);
        for (rank, mass) in portions {
            *self.mass(self.node_at(rank)) = mass;
        }
    }

    /// Passes on each member's mass. What reaches a header is added to its entry in `returned`.
    fn send(&mut self, region: Option<RegionId>, members: &[Member], returned: &mut FxHashMap<Member, u64>) {
        for &member in members {
            let mut portions = self.outflow(member);
            share::divide(*self.mass(member), &mut portions);
            for (rank, mass) in portions {
                let target = self.node_at(rank);
                let sum = match (returned.get_mut(&target), region) {
                    (Some(sum), _) => sum,
                    (None, Some(id)) if self.forest.owner(target) != region => {
                        self.regions[id].exits.push((rank, mass));
                        continue;
                    }
                    (None, _) => self.mass(target),
                };
                *sum = sum.saturating_add(mass);
            }
            if let Member::Region(inner) = member {
                self.regions[inner].exits = Vec::new();
            }
        }
    }

    /// Where a node's mass goes, with weights of at least 1.
    fn outflow(&self, node: Member) -> Vec<Portion> {
        let portion = |to: Member, weight: u64| (self.rank(to), weight.max(1));
        match node {
            Member::Region(id) => {
                self.regions[id].exits.iter().map(|&(rank, mass)| portion(self.node_at(rank), mass)).collect()
            }
            Member::Block(from) => {
                let weight =
                    |index| self.probabilities.of_edge(self.function, Edge { from, index }).probability.0;
                let successors = self.cfg.successors(from).iter().enumerate();
                successors.map(|(index, &to)| portion(self.node_of(to), weight(index).into())).collect()
            }
        }
    }

    fn multiply_out(&self) -> SecondaryMap<BlockId, Scaled> {
        let mut scales = SecondaryMap::<RegionId, Scaled>::new();
        for id in self.forest.ids() {
            let own = self.regions[id].scale.expect("every region is solved");
            let nested = self.forest.get(id).parent.map_or(own, |parent| scales[parent] * own);
            scales[id] = nested * Scaled::from_mass(self.regions[id].mass);
        }
        let mut frequencies = SecondaryMap::new();
        for &block in self.cfg.reverse_postorder() {
            let mass = Scaled::from_mass(self.block_mass[block]);
            frequencies[block] = self.forest.innermost(block).map_or(mass, |id| scales[id] * mass);
        }
        frequencies
    }

    /// The outermost solved region around `block`, or else the block.
    fn node_of(&self, block: BlockId) -> Member {
        let solved = self.forest.around(block).take_while(|&id| self.regions[id].scale.is_some());
        solved.last().map_or(Member::Block(block), Member::Region)
    }

    fn node_at(&self, rank: u32) -> Member {
        self.node_of(self.cfg.reverse_postorder()[rank as usize])
    }

    fn first_block(&self, node: Member) -> BlockId {
        match node {
            Member::Block(block) => block,
            Member::Region(id) => self.forest.get(id).first,
        }
    }

    fn rank(&self, node: Member) -> u32 {
        self.cfg.rank(self.first_block(node)).expect("mass reaches only reachable blocks")
    }

    fn mass(&mut self, node: Member) -> &mut u64 {
        match node {
            Member::Block(block) => &mut self.block_mass[block],
            Member::Region(id) => &mut self.regions[id].mass,
        }
    }
}
