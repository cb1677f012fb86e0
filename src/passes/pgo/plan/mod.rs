//! Where a function's counters go. A profile holds only their values, so the pass that reads it makes
//! the same plan as the pass that placed them.

mod estimates;
mod identity;
mod network;
mod reasons;
mod sites;
mod tree;

pub use self::estimates::Estimates;
pub use self::identity::ProfileName;
use self::network::Basis;
pub use self::network::{Link, Network, Node};
use self::reasons::Turn;
pub use self::reasons::{Skip, link_name, link_subject};
pub use self::sites::Site;
use self::tree::Fate;
use crate::edit::{Edit, Place, Subject, obstacle};
use crate::ir::{BlockId, Edge, Function, InstId, Opcode};
use crate::passes::Settings;
use crate::profile::{Placement, SiteKind};

pub struct Plan {
    pub name: ProfileName,
    pub hash: u64,
    pub estimates: Estimates,
    pub network: Network,
    /// Their counters come after those of the edges.
    pub selects: Vec<InstId>,
    /// By `SiteKind`.
    pub sites: [Vec<Site>; 2],
    /// How many links there were before any was split.
    pub edges: usize,
    turns: Vec<(usize, Fate)>,
    /// For each link outside the tree.
    spots: Vec<(usize, Spot)>,
}

/// Where a link can be counted.
#[derive(Clone, Copy)]
enum Spot {
    /// This block runs exactly when the link is taken.
    Block(BlockId),
    NewBlock(Edge),
    /// This instruction is in the way.
    Nowhere(InstId),
}

/// An edge's counter, which stands at the top of `block`.
#[derive(Clone, Copy)]
pub struct Counter {
    pub link: Link,
    /// Of the link in the network, or of its first half if it was split.
    pub index: usize,
    pub block: BlockId,
}

impl Counter {
    pub fn subject(&self) -> Subject {
        Subject { blocks: vec![self.block], ..link_subject(&self.link) }
    }
}

impl Plan {
    /// Takes steps only to split the targets of `indirectbr`.
    pub fn draw_up(edit: &mut Edit<'_>, settings: &Settings, placement: Placement) -> Self {
        let estimates = Estimates::after_indirect_splits(edit);
        let module = edit.module();
        let function = edit.function();
        let mut network = Network::of(module, function, &estimates, placement);
        let mut turns = tree::grow(&mut network, function);
        if placement.counts_entry {
            // The entry edge is the lightest, and changes places with the heaviest to get counter 0.
            let last = network.links.len() - 1;
            network.links.swap(0, last);
            for (index, _) in turns.iter_mut().filter(|(index, _)| index % last == 0) {
                *index = last - *index;
            }
        }
        tree::settle_parallel_edges(&mut network, function);

        let outside = network.links.iter().enumerate().filter(|(_, link)| !link.in_tree && !link.is_removed);
        let spots = outside.map(|(index, link)| (index, spot(function, link))).collect();
        let selects = sites::selects(function);
        let sites = SiteKind::ALL.map(|kind| sites::value_sites(module, function, kind));
        Self {
            name: ProfileName::of(module, function, settings),
            hash: identity::cfg_hash(function, &network, selects.len(), sites.each_ref().map(Vec::len)),
            edges: network.links.len(),
            estimates,
            network,
            selects,
            sites,
            turns,
            spots,
        }
    }

    pub fn edge_counters(&self) -> usize {
        self.spots.iter().filter(|(_, spot)| !matches!(spot, Spot::Nowhere(_))).count()
    }

    pub fn counters(&self) -> usize {
        self.edge_counters() + self.selects.len()
    }

    /// Shows the tree grow, and splits the edges that need a block for their counter. Call it once.
    pub fn lay_out(&mut self, edit: &mut Edit<'_>) -> Vec<Counter> {
        for (rank, &(index, fate)) in self.turns.iter().enumerate() {
            let link = self.network.links[index];
            edit.step(|edit| {
                edit.mark(link.place, |mark| mark.in_tree = Some(link.in_tree));
                Turn { link, fate, rank, links: self.edges, unit: self.network.unit }
            });
        }
        let mut counters = Vec::new();
        for &(index, spot) in &self.spots {
            let link = self.network.links[index];
            match spot {
                Spot::Block(block) => counters.push(Counter { link, index, block }),
                Spot::NewBlock(edge) => counters.push(split(edit, &mut self.network, index, edge)),
                Spot::Nowhere(obstacle) => edit.decide(reasons::uncountable(edit.function(), link, obstacle)),
            }
        }
        counters
    }
}

fn spot(function: &Function, link: &Link) -> Spot {
    let block = match link.place {
        Place::Entry => function.entry(),
        Place::Block(block) | Place::Exit(block) => block,
        Place::Edge(edge) if link.is_critical => {
            return obstacle(function, edge).map_or(Spot::NewBlock(edge), Spot::Nowhere);
        }
        Place::Edge(edge) if function.successors(edge.from).len() == 1 => edge.from,
        Place::Edge(edge) => function.destination(edge),
    };
    // Nothing but phis may share a block with a catchswitch.
    let terminator = function.terminator(block);
    if function.opcode(terminator) == Opcode::CatchSwitch {
        Spot::Nowhere(terminator)
    } else {
        Spot::Block(block)
    }
}

/// The first half of the edge is counted, and the second joins the tree.
fn split(edit: &mut Edit<'_>, network: &mut Network, index: usize, edge: Edge) -> Counter {
    let whole = network.links[index];
    let mut middle = edge.from;
    edit.step(|edit| {
        middle = edit.split_edge(edge, &["dbg", "llvm.loop"]);
        edit.mark(Place::Edge(Edge { from: middle, index: 0 }), |mark| mark.in_tree = Some(true));
        reasons::split(whole, middle)
    });
    let onward = Place::Edge(Edge { from: middle, index: 0 });
    network.links[index].is_removed = true;
    network.add(Link::new(whole.place, whole.from, Some(middle), 0, Basis::Split));
    network.add(Link { in_tree: true, ..Link::new(onward, Some(middle), whole.to, 0, Basis::Split) });
    Counter { link: whole, index: network.links.len() - 2, block: middle }
}
