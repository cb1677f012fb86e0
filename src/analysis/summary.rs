//! The analyses that lead to probabilities and frequencies, run in their order.

use super::{Cfg, Dominators, Frequencies, Loops, Probabilities, Regions};
use crate::ir::{Function, Module};

pub struct Summary {
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub loops: Loops,
    pub regions: Regions,
    /// As LLVM would compute them for the function as it is now.
    pub probabilities: Probabilities,
}

impl Summary {
    pub fn of(module: &Module, function: &Function) -> Self {
        let cfg = Cfg::of(function);
        let dominators = Dominators::of(&cfg);
        let loops = Loops::of(&cfg, &dominators);
        let probabilities = Probabilities::of(module, function, &cfg, &dominators, &loops);
        let regions = Regions::of(&cfg, &loops);
        Self { cfg, dominators, loops, regions, probabilities }
    }

    /// From the summary's own probabilities, or from those that were carried through steps.
    pub fn frequencies(
        &self,
        module: &Module,
        function: &Function,
        probabilities: &Probabilities,
    ) -> Frequencies {
        Frequencies::of(module, function, &self.cfg, &self.regions, probabilities)
    }
}
