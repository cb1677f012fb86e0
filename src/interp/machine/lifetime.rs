//! A program from start to end: constructors, the entry function, `atexit` handlers, destructors.

use super::{Flow, Machine};
use crate::interp::shape::{field_offsets, size_of};
use crate::interp::stop::Go;
use crate::ir::{Name, Type};

pub enum Outcome {
    /// The words of the entry function's result.
    Returned(Vec<u64>),
    Exited(i32),
}

impl Machine {
    /// Makes the first call, and leaves the rest to `run`.
    pub fn start(&mut self, entry: usize, arguments: Vec<u64>) -> Go {
        let destructors = self.listed("llvm.global_dtors")?;
        self.library.at_exit.extend(destructors.into_iter().map(|function| (function, 0)));
        let constructors = self.listed("llvm.global_ctors")?.into_iter();
        let flow = self.construct(constructors, self.program.callees[entry].address, arguments)?;
        self.settle(flow)
    }

    fn construct(&mut self, mut rest: std::vec::IntoIter<u64>, entry: u64, arguments: Vec<u64>) -> Go<Flow> {
        match rest.next() {
            Some(next) => {
                self.call_then(next, &[0; 3], move |machine, _| machine.construct(rest, entry, arguments))
            }
            None => {
                self.early_handlers = self.library.at_exit.len();
                self.call_then(entry, &arguments, |machine, _| {
                    machine.finish(Outcome::Returned(machine.passed.to_vec()))
                })
            }
        }
    }

    /// Runs the handlers, the newest first, and ends the program.
    pub fn finish(&mut self, outcome: Outcome) -> Go<Flow> {
        // A native program writes its profile in a handler that it registers after the constructors.
        if self.early_handlers > 0 && self.library.at_exit.len() == self.early_handlers {
            self.counters.close(&self.program, &self.memory);
        }
        match self.library.at_exit.pop() {
            Some((handler, argument)) => {
                self.call_then(handler, &[argument], |machine, _| machine.finish(outcome))
            }
            None => {
                self.outcome = Some(outcome);
                Ok(Flow::Continue)
            }
        }
    }

    /// The functions in an array of `{priority, function, data}`, by priority.
    fn listed(&self, name: &str) -> Go<Vec<u64>> {
        let module = &self.program.module;
        let name = Name::Text(name.into());
        let (Some(global), Some(start)) = (module.global(&name), self.program.address_of(&name)) else {
            return Ok(Vec::new());
        };
        let &Type::Array { length, element } = module.types.get(global.value_type) else {
            return Ok(Vec::new());
        };
        let stride = size_of(module, element)?;
        let offsets = field_offsets(module, element)?;
        let Some(offset) = offsets.get(1) else { return Ok(Vec::new()) };
        let entry = |at| Ok((self.memory.load(at, 4)?, self.memory.load_pointer(at + offset)?));
        let mut entries = (0..length).map(|index| entry(start + index * stride)).collect::<Go<Vec<_>>>()?;
        entries.sort_by_key(|&(priority, _)| priority);
        Ok(entries.into_iter().map(|(_, function)| function).filter(|&function| function != 0).collect())
    }
}
