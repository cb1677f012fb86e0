//! Checks what passes rely on. The reader has already made sure that every block ends in a
//! terminator, and that every use has the type of its definition.

mod dominance;
mod operands;
mod structure;

use crate::analysis::Cfg;
use crate::error::{Error, Fault};
use crate::ir::{Function, InstId, Module, Printer, Value};

/// The instruction at fault, and what is wrong with it.
type Checked = Result<(), (InstId, String)>;

pub fn verify(module: &Module, function: &Function) -> Result<(), Error> {
    let cfg = Cfg::of(function);
    operands::check(module, function)
        .and_then(|()| structure::check(module, function, &cfg))
        .and_then(|()| dominance::check(module, function, &cfg))
        .map_err(|(inst, cause)| Fault::new(function.source_offset(inst), cause).locate(&module.source))
}

/// Parses and verifies one of the module's definitions.
pub fn load(module: &mut Module, definition: usize) -> Result<Function, Error> {
    let function = module.parse_function(definition)?;
    verify(module, &function)?;
    Ok(function)
}

fn spell(module: &Module, function: &Function, value: Value) -> String {
    Printer::stable(module, function).capture(|printer| printer.value(value))
}
