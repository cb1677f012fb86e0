//! The graph that counts flow through: the CFG, and a fake node for the caller, which enters at the entry
//! block and is reached from every exit. With it, as much flows out of each node as flows in.

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use super::estimates::Estimates;
use crate::analysis::Probability;
use crate::edit::{Place, is_critical};
use crate::ir::{BlockId, Function, Module, Opcode};
use crate::profile::Placement;

/// A counter on a critical edge costs a new block, so such an edge weighs this many times more.
pub const CRITICAL_FACTOR: u64 = 1000;

/// A block, or else the fake node.
pub type Node = Option<BlockId>;

/// An edge of the network, real or fake.
#[derive(Clone, Copy)]
pub struct Link {
    pub place: Place,
    pub from: Node,
    pub to: Node,
    /// What a counter here is expected to cost.
    pub weight: u64,
    pub basis: Basis,
    pub is_critical: bool,
    pub in_tree: bool,
    /// It takes no part: it suspends a coroutine, or has been split in two.
    pub is_removed: bool,
}

/// How a link came by its weight.
#[derive(Clone, Copy)]
pub enum Basis {
    /// The frequency of its block; for a real edge, times the probability of reaching its destination.
    Traffic { frequency: u64, probability: Probability },
    /// The profile was made with a counter here whatever it costs.
    Demanded,
    /// Exchanged with a similar link, so that the counter is near the entry and not near an exit.
    Exchanged,
    /// It is half of a link that was split.
    Split,
}

impl Link {
    pub fn new(place: Place, from: Node, to: Node, weight: u64, basis: Basis) -> Self {
        Self { place, from, to, weight, basis, is_critical: false, in_tree: false, is_removed: false }
    }

    fn fake(place: Place, from: Node, to: Node, frequency: u64) -> Self {
        Self::new(place, from, to, frequency, Basis::Traffic { frequency, probability: Probability::ONE })
    }
}

#[derive(Default)]
pub struct Network {
    pub links: Vec<Link>,
    /// In the order in which links first mention them. The fake node is number 0.
    pub blocks: Vec<BlockId>,
    numbers: SecondaryMap<BlockId, Option<u32>>,
    /// The weight of one call.
    pub unit: u64,
    /// Whether the entry edge may join the tree. If no exit is ever counted, the entry must be.
    pub has_exit: bool,
}

impl Network {
    pub fn of(module: &Module, function: &Function, estimates: &Estimates, placement: Placement) -> Self {
        let entry = function.entry();
        let mut network = Self { unit: estimates.frequency(entry), ..Self::default() };
        let call = match placement.counts_entry {
            true => Link::new(Place::Entry, None, Some(entry), 0, Basis::Demanded),
            false => Link::fake(Place::Entry, None, Some(entry), network.unit),
        };
        network.add(call);
        if function.successors(entry).len() == 0 {
            network.add(Link { place: Place::Exit(entry), from: Some(entry), to: None, ..call });
            return network;
        }
        for block in function.blocks() {
            if function.successors(block).len() == 0 {
                network.has_exit = true;
                network.add(Link::fake(Place::Exit(block), Some(block), None, estimates.frequency(block)));
            } else {
                network.add_edges(function, block, estimates, placement, suspension(module, function, block));
            }
        }
        network.prefer_counting_early(function);
        network
    }

    pub fn add(&mut self, link: Link) {
        for block in [link.from, link.to].into_iter().flatten() {
            if self.numbers[block].is_none() {
                self.blocks.push(block);
                self.numbers[block] = Some(self.blocks.len() as u32);
            }
        }
        self.links.push(link);
    }

    /// Nothing for a block outside the network, which is dead code behind an entry block that returns.
    pub fn number(&self, node: Node) -> Option<u32> {
        node.map_or(Some(0), |block| self.numbers[block])
    }

    fn add_edges(
        &mut self,
        function: &Function,
        from: BlockId,
        estimates: &Estimates,
        placement: Placement,
        suspension: Option<BlockId>,
    ) {
        let frequency = estimates.frequency(from);
        let probabilities: FxHashMap<_, _> = estimates.destinations(function, from);
        for edge in function.edges(from) {
            let to = function.destination(edge);
            let probability = probabilities[&to];
            let is_critical = is_critical(function, edge);
            let (weight, basis) = if placement.counts_loop_entries && estimates.enters_loop(from, to) {
                (0, Basis::Demanded)
            } else {
                let scaled = frequency.saturating_mul(if is_critical { CRITICAL_FACTOR } else { 1 });
                (probability.of(scaled), Basis::Traffic { frequency, probability })
            };
            let link = Link::new(Place::Edge(edge), Some(from), Some(to), weight.max(1), basis);
            self.add(Link { is_critical, is_removed: suspension == Some(to), ..link });
        }
    }

    /// A program may be stopped before it leaves a function. So where a link at the entry weighs about as
    /// much as one at an exit, the one at the entry is made the lighter, and gets the counter.
    fn prefer_counting_early(&mut self, function: &Function) {
        let is_exit = |node: Node| node.is_some_and(|block| function.successors(block).len() == 0);
        let pairs = [
            (Some(0), self.heaviest(|link| link.to.is_none())),
            (
                self.heaviest(|link| link.from == Some(function.entry())),
                self.heaviest(|link| is_exit(link.to)),
            ),
        ];
        for pair in pairs {
            let (Some(early), Some(late)) = pair else { continue };
            let [heavier, lighter] = [early, late].map(|index| self.links[index].weight);
            // LLVM's products wrap around too.
            if heavier >= lighter && heavier.wrapping_mul(2) < lighter.wrapping_mul(3) {
                for (index, weight) in [(early, lighter), (late, heavier.wrapping_add(1))] {
                    let link = &mut self.links[index];
                    if link.weight.abs_diff(weight) > 1 {
                        link.basis = Basis::Exchanged;
                    }
                    link.weight = weight;
                }
            }
        }
    }

    /// The first of the heaviest.
    fn heaviest(&self, is_eligible: impl Fn(&Link) -> bool) -> Option<usize> {
        let eligible = (0..self.links.len()).filter(|&index| is_eligible(&self.links[index]));
        eligible.rev().max_by_key(|&index| self.links[index].weight)
    }
}

/// Where `block` goes to suspend its coroutine. Code on that edge would spoil a later tail call.
fn suspension(module: &Module, function: &Function, block: BlockId) -> Option<BlockId> {
    let terminator = function.terminator(block);
    let suspends = function.opcode(terminator) == Opcode::Switch
        && function.intrinsic(function.operand(terminator, 0).as_inst()?) == Some("coro.suspend")
        && module.has_attribute(&function.attributes, "presplitcoroutine");
    function.successors(block).next().filter(|_| suspends)
}
