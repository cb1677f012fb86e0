//! Memory SSA: all of memory is one variable. Whatever may write it makes a new version, whatever only
//! reads it names the version that it sees, and a phi joins versions. No alias analysis tells objects apart.

mod constant;
mod update;

use std::fmt;

use cranelift_entity::SecondaryMap;

pub use self::constant::is_constant_load;
use super::effects::Effects;
use super::{Cfg, Dominators};
use crate::ir::{BlockId, Function, InstId, Module};

/// A state of memory, by the number that LLVM gives to the def or the phi that makes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version(pub u32);

impl Version {
    pub const LIVE_ON_ENTRY: Self = Self(0);
}

/// A `MemoryDef` or a `MemoryUse`. It is displayed as LLVM prints it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// Nothing for a use.
    pub makes: Option<Version>,
    pub sees: Version,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryPhi {
    pub makes: Version,
    /// One for each edge. An unreachable block gives `LIVE_ON_ENTRY`.
    pub incoming: Vec<(BlockId, Version)>,
}

#[derive(Default)]
pub struct MemorySsa {
    accesses: SecondaryMap<InstId, Option<Access>>,
    phis: SecondaryMap<BlockId, Option<MemoryPhi>>,
    newest: Version,
}

/// They claim to write memory only so that they stay in place.
const PRETENDERS: [&str; 4] = ["assume", "allow", "experimental.noalias.scope.decl", "pseudoprobe"];

impl MemorySsa {
    pub fn of(module: &Module, function: &Function, cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut memory = Self::default();
        let mut writing = Vec::new();
        for block in function.blocks() {
            let before = memory.newest;
            for inst in function.insts(block).filter(|&inst| has_access(module, function, inst)) {
                let makes = Effects::of(module, function, inst).writes.then(|| memory.new_version());
                memory.accesses[inst] = Some(Access { makes, sees: Version::LIVE_ON_ENTRY });
            }
            if memory.newest != before {
                writing.push(block);
            }
        }
        for block in dominators.iterated_frontier(cfg, &writing) {
            memory.phis[block] = Some(MemoryPhi { makes: memory.new_version(), incoming: Vec::new() });
        }
        memory.connect(module, function, dominators);
        memory
    }

    pub fn access(&self, inst: InstId) -> Option<Access> {
        self.accesses[inst]
    }

    pub fn phi(&self, block: BlockId) -> Option<&MemoryPhi> {
        self.phis[block].as_ref()
    }

    /// Hands the current version down the dominator tree.
    fn connect(&mut self, module: &Module, function: &Function, dominators: &Dominators) {
        let mut at_end = SecondaryMap::<BlockId, Version>::new();
        for (block, _) in dominators.preorder() {
            let inherited = dominators.parent(block).map_or(Version::LIVE_ON_ENTRY, |parent| at_end[parent]);
            let mut current = self.phi(block).map_or(inherited, |phi| phi.makes);
            for inst in function.insts(block) {
                let Some(access) = &mut self.accesses[inst] else { continue };
                if access.makes.is_some() || !is_constant_load(module, function, inst) {
                    access.sees = current;
                }
                current = access.makes.unwrap_or(current);
            }
            at_end[block] = current;
        }
        let unreachable = function.blocks().filter(|&block| !dominators.is_reachable(block));
        for from in dominators.preorder().map(|(block, _)| block).chain(unreachable) {
            for to in function.successors(from) {
                if let Some(phi) = &mut self.phis[to] {
                    phi.incoming.push((from, at_end[from]));
                }
            }
        }
    }

    fn new_version(&mut self) -> Version {
        self.newest.0 += 1;
        self.newest
    }
}

/// Whether memory SSA has a def or a use for `inst`.
pub fn has_access(module: &Module, function: &Function, inst: InstId) -> bool {
    Effects::of(module, function, inst).touches_memory()
        && !PRETENDERS.iter().any(|name| function.calls_intrinsic(inst, name))
}

impl MemoryPhi {
    /// As LLVM prints it, given how to write a block.
    pub fn text(&self, mut name: impl FnMut(BlockId) -> String) -> String {
        let entries: Vec<_> =
            self.incoming.iter().map(|&(from, version)| format!("{{{},{version}}}", name(from))).collect();
        format!("{} = MemoryPhi({})", self.makes, entries.join(","))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::LIVE_ON_ENTRY { f.write_str("liveOnEntry") } else { self.0.fmt(f) }
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.makes {
            Some(version) => write!(f, "{version} = MemoryDef({})", self.sees),
            None => write!(f, "MemoryUse({})", self.sees),
        }
    }
}
