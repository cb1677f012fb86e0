//! Checks what passes rely on. The reader has already made sure that every block ends in a
//! terminator, and that every use has the type of its definition.

mod dominance;
mod operands;
mod structure;

use cranelift_entity::SecondaryMap;

use crate::analysis::Cfg;
use crate::error::{Error, Fault};
use crate::ir::{Function, InstId, Module, Printer, Value};
use crate::limits::FINDINGS;

#[derive(Default)]
struct Faults {
    /// Each with the instruction at fault.
    found: Vec<(InstId, String)>,
    /// Present for a draft. The reader has said what is wrong with these, and with a value that is never defined.
    stand_ins: Option<SecondaryMap<InstId, bool>>,
}

impl Faults {
    fn of(module: &Module, function: &Function, stand_ins: Option<SecondaryMap<InstId, bool>>) -> Vec<Fault> {
        let cfg = Cfg::of(function);
        let mut faults = Self { found: Vec::new(), stand_ins };
        operands::check(module, function, &mut faults);
        structure::check(module, function, &cfg, &mut faults);
        dominance::check(module, function, &cfg, &mut faults);
        faults
            .found
            .into_iter()
            .map(|(inst, cause)| Fault::new(function.source_offset(inst), cause))
            .collect()
    }

    fn is_wanted(&self, inst: InstId) -> bool {
        self.found.len() < FINDINGS && !self.stand_ins.as_ref().is_some_and(|stand_ins| stand_ins[inst])
    }

    fn check(&mut self, inst: InstId, verdict: impl FnOnce() -> Result<(), String>) {
        if self.is_wanted(inst) {
            self.found.extend(verdict().err().map(|cause| (inst, cause)));
        }
    }

    fn add(&mut self, inst: InstId, cause: String) {
        self.check(inst, || Err(cause));
    }
}

pub fn verify(module: &Module, function: &Function) -> Result<(), Error> {
    Faults::of(module, function, None).into_iter().next().map_or(Ok(()), |fault| Err(module.refusal(fault)))
}

/// Parses and verifies one of the module's definitions.
pub fn load(module: &mut Module, definition: usize) -> Result<Function, Error> {
    sound(module, definition).map_err(|fault| module.refusal(fault))
}

/// Of a definition that `load` refuses, it gives the graph alone. Its errors are added to the module's.
pub fn load_leniently(module: &mut Module, definition: usize) -> Result<Function, Error> {
    sound(module, definition).or_else(|_| {
        let draft = module.parse_draft(definition)?;
        let faults = Faults::of(module, &draft.function, Some(draft.stand_ins()));
        draft.into_graph(module, definition, faults)
    })
}

fn sound(module: &mut Module, definition: usize) -> Result<Function, Fault> {
    let function = module.read_function(definition)?;
    let fault = module
        .error_for(definition)
        .cloned()
        .or_else(|| Faults::of(module, &function, None).into_iter().next());
    fault.map_or(Ok(function), Err)
}

fn spell(module: &Module, function: &Function, value: Value) -> String {
    Printer::stable(module, function).capture(|printer| printer.value(value))
}
