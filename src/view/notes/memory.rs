//! Memory SSA, as LLVM prints it.

use rustc_hash::FxHashMap;

use super::{Note, Notes, Topic};
use crate::analysis::Summary;
use crate::analysis::memory::{Access, MemoryPhi, MemorySsa, Version};
use crate::ir::{Function, Value};
use crate::view::moment::Moment;

/// The number of each def, by its instruction, and of each phi, by its block. LLVM would number them
/// anew after a step, which would hide what the step changed.
#[derive(Default)]
pub struct AccessNumbers(FxHashMap<Value, Version>);

impl AccessNumbers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts with LLVM's own numbers for this moment.
    pub fn take_from(&mut self, Moment { module, function, .. }: Moment<'_>) {
        let Summary { cfg, dominators, .. } = Summary::of(module, function);
        self.0 = makers(function, &MemorySsa::of(module, function, &cfg, &dominators)).collect();
    }

    fn of(&mut self, maker: Value) -> Version {
        let next = Version(self.0.len() as u32 + 1);
        *self.0.entry(maker).or_insert(next)
    }
}

fn makers<'a>(function: &'a Function, memory: &'a MemorySsa) -> impl Iterator<Item = (Value, Version)> + 'a {
    function.locals().filter_map(|value| match value {
        Value::Inst(inst) => Some((value, memory.access(inst)?.makes?)),
        Value::Block(block) => Some((value, memory.phi(block)?.makes)),
        _ => None,
    })
}

pub fn add(
    notes: &mut Notes,
    Moment { module, function, .. }: Moment<'_>,
    summary: &Summary,
    numbers: &mut AccessNumbers,
) {
    let memory = MemorySsa::of(module, function, &summary.cfg, &summary.dominators);
    let lasting: FxHashMap<_, _> =
        makers(function, &memory).map(|(maker, version)| (version, numbers.of(maker))).collect();
    let number = |version| lasting.get(&version).copied().unwrap_or(Version::LIVE_ON_ENTRY);
    for block in function.blocks() {
        if let Some(phi) = memory.phi(block) {
            let incoming = phi.incoming.iter().map(|&(from, version)| (from, number(version))).collect();
            let text = MemoryPhi { makes: number(phi.makes), incoming }
                .text(|from| function.block_name(from).to_string());
            notes[block].push(Note { topic: Topic::Memory, above: None, text });
        }
        for inst in function.insts(block) {
            let Some(Access { makes, sees }) = memory.access(inst) else { continue };
            let text = Access { makes: makes.map(number), sees: number(sees) }.to_string();
            notes[block].push(Note { topic: Topic::Memory, above: Some(inst), text });
        }
    }
}
