//! Runs IR, and counts what an instrumented native program would. It never touches the host.
//!
//! `program` gives globals their addresses in `memory`. `compile` turns a function into the `code` that
//! `machine` runs. `number` says what operations do, and `machine/library` what external functions do.

mod code;
mod compile;
mod constants;
mod counters;
mod entry;

mod machine;
mod memory;
mod number;
mod options;
mod path;
mod program;
mod shape;
mod stop;
#[cfg(test)]
mod tests;

use self::counters::Counters;
pub use self::entry::{Entry, Signature, find_entry};

pub use self::machine::{Machine, Outcome, Stream};
use self::memory::Memory;
pub use self::options::RunOptions;
pub use self::path::{Path, Whereabouts};
use self::program::{Definition, Program};
pub use self::stop::{Stop, StopKind};
use crate::error::Error;
use crate::ir::{Function, Module};
use crate::passes::Settings;

/// Instruments the functions unless they already are, and lays the program out in memory.
pub fn load(mut module: Module, functions: Vec<Function>, options: &RunOptions) -> Result<Machine, Error> {
    let layout = &module.data_layout;
    let bits @ 16..=64 = layout.pointer_bits() else {
        return Err(Error::new("the interpreter needs pointers of 16 to 64 bits"));
    };
    let mut memory = Memory::new(bits as u32, layout.is_big_endian(), options.memory);

    let watched = options.watched.and_then(|number| {
        let function = functions.get(number)?;
        Some((number, function.blocks().map(|block| function.terminator(block)).zip(0..).collect()))
    });
    let mut definitions: Vec<_> = functions.into_iter().map(Definition::new).collect();
    let mut counters = if counters::is_instrumented(&module) {
        Counters::find(&mut module, definitions.iter().map(|it| &it.function))?
    } else {
        let settings = Settings { input_name: options.input_name.clone(), ..Settings::default() };
        Counters::place(&module, definitions.iter_mut().map(|it| &mut it.function), &settings)
    };
    let program = Program::link(module, definitions, machine::EXTERNALS, &mut memory)?;
    counters.read_variables(&program, &memory)?;

    let mut machine = Machine::new(program, memory, counters, options);
    machine.watched = watched;
    machine.path.limit = options.path_limit;
    Ok(machine)
}
