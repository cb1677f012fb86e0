//! What machine code does not print, and takes from the IR function that it was made from.

use rustc_hash::FxHashMap;

use super::place::{File, Place, UNKNOWN_FUNCTION};
use crate::ir::{Function, Module, Name};

#[derive(Default)]
pub struct Heritage {
    pub(super) entry_count: Option<u64>,
    /// Where the function starts.
    pub(super) place: Option<Place>,
    header_weights: FxHashMap<Name, u64>,
    /// By the name and the line that a print gives: the whole file, and the function there.
    scopes: FxHashMap<(String, u32), (File, String)>,
}

impl Heritage {
    /// For a `.mir` file, whose blocks take their weights from the IR's, and whose locations are its nodes.
    pub fn in_file(module: &Module, function: &Function) -> Self {
        let weight = |block| {
            let weight = module.irreducible_header_weight(function, function.terminator(block))?;
            Some((function.block_name(block).clone(), weight))
        };
        Self { header_weights: function.blocks().filter_map(weight).collect(), ..Self::of(module, function) }
    }

    /// For a print, which has its own weights, and only the names of its files.
    pub fn in_dump(module: &Module, function: &Function) -> Self {
        let mut seen = FxHashMap::default();
        for inst in function.blocks().flat_map(|block| function.insts(block)) {
            for frame in module.frames(&function.inst(inst).attachments) {
                seen.entry((frame.file.id, frame.line)).or_insert(frame);
            }
        }
        let places = seen.values().map(|frame| Place::of(module, frame));
        let scope = |Place { file, line, function, .. }| ((file.name.clone(), line), (file, function));
        Self { scopes: places.map(scope).collect(), ..Self::of(module, function) }
    }

    fn of(module: &Module, function: &Function) -> Self {
        let place = module.frames(&function.attachments).next().map(|frame| Place::of(module, &frame));
        Self { entry_count: module.entry_count(function), place, ..Self::default() }
    }

    pub(super) fn header_weight(&self, origin: &Name) -> Option<u64> {
        self.header_weights.get(origin).copied()
    }

    pub(super) fn place_at(&self, name: &str, line: u32, column: Option<u32>) -> Place {
        let unknown = || (File { name: name.into(), ..File::default() }, UNKNOWN_FUNCTION.into());
        let (file, function) = self.scopes.get(&(name.into(), line)).cloned().unwrap_or_else(unknown);
        Place { file, line, column, function }
    }
}
