//! Estimated block weights. A block that is unreachable, never returns, unwinds or makes a cold call
//! is light, and so is every block and loop that can only lead to light blocks.

use cranelift_entity::SecondaryMap;
use petgraph::algo::kosaraju_scc;
use rustc_hash::FxHashMap;

use super::{Chance, Outlook, Probability, Row, Rule, shrink_factor};
use crate::analysis::post_dominators::PostDominators;
use crate::analysis::{Cfg, Dominators, Loops};
use crate::graph::LoopId;
use crate::ir::{BlockId, Function, Module, Opcode, Traits, is_overload};

/// A loop is expected to run 124 / 4 times for each time that it is left.
const TRIP_COUNT: u32 = 31;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Weight {
    value: u32,
    outlook: Outlook,
}

impl Weight {
    const UNREACHABLE: Self = Self { value: 0, outlook: Outlook::Unreachable };
    const NO_RETURN: Self = Self { value: 1, outlook: Outlook::NoReturn };
    const UNWIND: Self = Self { value: 1, outlook: Outlook::Unwind };
    const COLD: Self = Self { value: 0xffff, outlook: Outlook::Cold };
    const ORDINARY: Self = Self { value: 0xfffff, outlook: Outlook::Ordinary };

    /// Never makes a possible edge impossible, nor the reverse.
    fn divided(self, by: u32, outlook: Outlook) -> Self {
        Self { value: (self.value / by).max(self.value.min(1)), outlook: self.outlook.min(outlook) }
    }
}

/// A block's innermost natural loop or, outside all of those, its strongly connected component.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cycle {
    Loop(LoopId),
    Component(usize),
}

pub struct Estimates<'a> {
    cfg: &'a Cfg,
    loops: &'a Loops,
    components: Vec<Vec<BlockId>>,
    component_of: SecondaryMap<BlockId, Option<usize>>,
    of_block: SecondaryMap<BlockId, Option<Weight>>,
    of_cycle: FxHashMap<Cycle, Weight>,
}

impl<'a> Estimates<'a> {
    pub fn of(
        module: &Module,
        function: &Function,
        cfg: &'a Cfg,
        dominators: &Dominators,
        loops: &'a Loops,
    ) -> Self {
        let mut estimates = Self {
            cfg,
            loops,
            components: Default::default(),
            component_of: Default::default(),
            of_block: Default::default(),
            of_cycle: Default::default(),
        };
        estimates.find_components();
        let seeds =
            cfg.reverse_postorder().iter().filter_map(|&b| Some((b, own_weight(module, function, b)?)));
        let seeds: Vec<_> = seeds.collect();
        if !seeds.is_empty() {
            let post_dominators = PostDominators::of(cfg);
            Propagation {
                estimates: &mut estimates,
                dominators,
                post_dominators,
                blocks: Default::default(),
                exiting: Default::default(),
                exits: Default::default(),
            }
            .run(&seeds);
        }
        estimates
    }

    fn find_components(&mut self) {
        let cfg = self.cfg;
        let loops = self.loops;
        let is_irreducible = |from, to| cfg.retreats(from, to) && !loops.is_back_edge(from, to);
        if cfg.blocks().iter().any(|&from| cfg.successors(from).iter().any(|&to| is_irreducible(from, to))) {
            self.components = kosaraju_scc(cfg);
            self.components.retain(|blocks| blocks.len() > 1 && cfg.is_reachable(blocks[0]));
        }
        for (index, blocks) in self.components.iter().enumerate() {
            for &block in blocks {
                self.component_of[block] = Some(index);
            }
        }
    }

    pub fn is_never_taken(&self, from: BlockId, to: BlockId) -> bool {
        self.of_edge(from, to).is_some_and(|weight| weight.value == 0)
    }

    /// Nothing if no successor stands out.
    pub fn row(&self, block: BlockId, self_defeating: &[BlockId]) -> Option<Row> {
        let weigh = |&to: &BlockId| {
            let mut weight = self.of_edge(block, to).unwrap_or(Weight::ORDINARY);
            if self.leaves_cycle(block, to) {
                weight = weight.divided(TRIP_COUNT, Outlook::LoopExit);
            }
            if self_defeating.contains(&to) {
                weight = weight.divided(2, Outlook::SelfDefeating);
            }
            weight
        };
        let mut weights: Vec<Weight> = self.cfg.successors(block).iter().map(weigh).collect();
        let sum = |weights: &[Weight]| weights.iter().map(|weight| u64::from(weight.value)).sum::<u64>();
        if sum(&weights) == 0 || weights.iter().all(|&weight| weight == Weight::ORDINARY) {
            return None;
        }
        let factor = shrink_factor(sum(&weights)) as u32;
        if factor > 1 {
            for weight in &mut weights {
                weight.value = (weight.value / factor).max(1);
            }
        }
        let total = sum(&weights);
        let chance = |Weight { value, outlook }| Chance {
            probability: Probability::ratio(value.into(), total),
            rule: Rule::Estimate { weight: value, total: total as u32, outlook },
        };
        Some(weights.into_iter().map(chance).collect())
    }

    fn cycle(&self, block: BlockId) -> Option<Cycle> {
        self.loops.innermost(block).map(Cycle::Loop).or(self.component_of[block].map(Cycle::Component))
    }

    fn enters_cycle(&self, from: BlockId, to: BlockId) -> bool {
        match self.cycle(to) {
            Some(Cycle::Loop(id)) => !self.loops.contains(id, from),
            Some(component) => self.cycle(from) != Some(component),
            None => false,
        }
    }

    fn leaves_cycle(&self, from: BlockId, to: BlockId) -> bool {
        self.enters_cycle(to, from)
    }

    fn of_edge(&self, from: BlockId, to: BlockId) -> Option<Weight> {
        if self.enters_cycle(from, to) {
            self.of_cycle.get(&self.cycle(to)?).copied()
        } else {
            self.of_block[to]
        }
    }

    /// The heaviest way on, once all of them are known.
    fn heaviest(&self, from: BlockId, destinations: &[BlockId]) -> Option<Weight> {
        destinations.iter().try_fold(None, |most, &to| Some(most.max(Some(self.of_edge(from, to)?))))?
    }

    fn members(&self, cycle: Cycle) -> &[BlockId] {
        match cycle {
            Cycle::Loop(id) => self.loops.blocks(id),
            Cycle::Component(index) => &self.components[index],
        }
    }

    fn holds(&self, cycle: Cycle, block: BlockId) -> bool {
        match cycle {
            Cycle::Loop(id) => self.loops.contains(id, block),
            Cycle::Component(index) => self.component_of[block] == Some(index),
        }
    }

    fn exits(&self, cycle: Cycle) -> Vec<BlockId> {
        let successors = self.members(cycle).iter().flat_map(|&block| self.cfg.successors(block));
        successors.copied().filter(|&to| !self.holds(cycle, to)).collect()
    }

    /// The blocks to look at again when a cycle's weight becomes known.
    fn awaiting(&self, cycle: Cycle) -> Vec<BlockId> {
        let is_entered =
            |&block: &BlockId| self.cfg.predecessors(block).iter().any(|&from| !self.holds(cycle, from));
        match cycle {
            Cycle::Loop(id) => self.cfg.predecessors(self.loops.get(id).header).to_vec(),
            // LLVM takes a component's own entries here, not their predecessors.
            Cycle::Component(_) => self.members(cycle).iter().copied().filter(is_entered).collect(),
        }
    }
}

fn own_weight(module: &Module, function: &Function, block: BlockId) -> Option<Weight> {
    let calls = function.insts(block).filter(|&inst| function.opcode(inst) == Opcode::Call);
    let traits = calls.fold(Traits::empty(), |all, call| all | module.call_traits(function, call));
    let terminator = function.terminator(block);
    let last_intrinsic = function.previous_inst(terminator).and_then(|inst| function.intrinsic(inst));
    let ends = match function.opcode(terminator) {
        Opcode::Ret => last_intrinsic.is_some_and(|name| is_overload(name, "experimental.deoptimize")),
        opcode => opcode == Opcode::Unreachable,
    };
    if ends {
        Some(if traits.contains(Traits::NO_RETURN) { Weight::NO_RETURN } else { Weight::UNREACHABLE })
    } else if function.pad(block).is_some() {
        Some(Weight::UNWIND)
    } else {
        traits.contains(Traits::COLD).then_some(Weight::COLD)
    }
}

/// Carries weights backwards. A block keeps the first weight that it gets, so the order matters.
struct Propagation<'s, 'a> {
    estimates: &'s mut Estimates<'a>,
    dominators: &'s Dominators,
    post_dominators: PostDominators,
    /// Blocks with a successor that has got a weight.
    blocks: Vec<BlockId>,
    /// Blocks of cycles with an exit that has got a weight.
    exiting: Vec<BlockId>,
    exits: FxHashMap<Cycle, Vec<BlockId>>,
}

impl Propagation<'_, '_> {
    fn run(mut self, seeds: &[(BlockId, Weight)]) {
        for &(block, weight) in seeds {
            self.weigh_with_companions(block, weight);
        }
        while !self.blocks.is_empty() || !self.exiting.is_empty() {
            while let Some(block) = self.exiting.pop() {
                self.try_cycle(block);
            }
            while let Some(block) = self.blocks.pop() {
                if self.estimates.of_block[block].is_none()
                    && let Some(weight) = self.estimates.heaviest(block, self.estimates.cfg.successors(block))
                {
                    self.weigh_with_companions(block, weight);
                }
            }
        }
    }

    fn try_cycle(&mut self, block: BlockId) {
        let estimates = &mut *self.estimates;
        let Some(cycle) = estimates.cycle(block).filter(|cycle| !estimates.of_cycle.contains_key(cycle))
        else {
            return;
        };
        let exits = self.exits.entry(cycle).or_insert_with(|| estimates.exits(cycle));
        if let Some(weight) = estimates.heaviest(block, exits) {
            // A loop that is never left can still be entered once.
            estimates.of_cycle.insert(cycle, if weight.value == 0 { Weight::NO_RETURN } else { weight });
            self.blocks.extend(estimates.awaiting(cycle));
        }
    }

    /// Weighs `block`, and the dominators that always lead to it and so run exactly as often.
    fn weigh_with_companions(&mut self, block: BlockId, weight: Weight) {
        let mut next = Some(block).filter(|&block| self.estimates.cfg.is_reachable(block));
        while let Some(upper) = next.filter(|&upper| self.post_dominators.post_dominates(block, upper)) {
            if self.estimates.leaves_cycle(upper, block) {
                self.exiting.push(upper);
            } else if !self.estimates.enters_cycle(upper, block) {
                if self.estimates.of_block[upper].is_some() {
                    return;
                }
                self.weigh(upper, weight);
            }
            next = self.dominators.parent(upper);
        }
    }

    fn weigh(&mut self, block: BlockId, weight: Weight) {
        self.estimates.of_block[block] = Some(weight);
        for &from in self.estimates.cfg.predecessors(block) {
            let waiting =
                if self.estimates.leaves_cycle(from, block) { &mut self.exiting } else { &mut self.blocks };
            waiting.push(from);
        }
    }
}
