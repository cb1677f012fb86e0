//! A module to walk through.

use std::cell::RefCell;
use std::rc::Rc;

use super::Walk;
use super::script::Script;
use crate::edit::Trace;
use crate::error::Error;
use crate::ir::{Module, print_module};
use crate::passes::Pipeline;
use crate::verify::load;

/// A module that has been read and verified.
pub struct Source {
    pub(crate) module: Rc<RefCell<Module>>,
    /// Each defined function's name and number of blocks.
    pub(crate) functions: Rc<[(String, usize)]>,
}

impl Source {
    /// Reads and verifies LLVM's text IR.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut module = Module::index(text)?;
        let definitions = 0..module.definitions.len();
        let summary = |index| {
            load(&mut module, index).map(|function| (function.name.plain(), function.blocks().count()))
        };
        let functions = definitions.map(summary).collect::<Result<_, _>>()?;
        Ok(Self { module: Rc::new(RefCell::new(module)), functions })
    }

    /// The names of the defined functions, without `@`, quotes or escapes. Other methods take an index into these.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(|(name, _)| name.as_str())
    }

    /// The index of the function with this name, which may start with `@`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let position = |name: &str| self.functions().position(|defined| defined == name);
        position(name).or_else(|| position(name.strip_prefix('@')?))
    }

    /// The index of the function to show when none is chosen: the first of those with the most blocks.
    pub fn default_function(&self) -> Result<usize, Error> {
        let largest = (0..self.functions.len()).rev().max_by_key(|&index| self.functions[index].1);
        largest.ok_or_else(|| Error::new("this IR defines no function, so there is no graph to draw"))
    }

    /// Runs `pipeline` on a function and records its steps. Like `opt`, it skips an `optnone` function.
    pub fn walk(&self, function: usize, pipeline: &Pipeline) -> Result<Walk, Error> {
        self.play(function, &Script { pipeline: pipeline.clone(), edits: Vec::new(), ignore_optnone: false })
    }

    pub(crate) fn share(&self) -> Self {
        Self { module: self.module.clone(), functions: self.functions.clone() }
    }

    pub(crate) fn play(&self, index: usize, script: &Script) -> Result<Walk, Error> {
        if index >= self.functions.len() {
            return Err(Error::new(format!("there is no function number {index}")));
        }
        Walk::new(self.module.clone(), index, script)
    }

    /// The whole module as text, with one function as it is after `step`.
    pub(crate) fn text_at(&self, index: usize, script: &Script, step: usize) -> Result<String, Error> {
        // A module of its own has none of the metadata that other walks have added.
        let mut module = Module::index(&self.module.borrow().source)?;
        script.pipeline.aim(&mut module);
        let definitions = 0..module.definitions.len();
        let mut functions =
            definitions.map(|index| module.parse_function(index)).collect::<Result<Vec<_>, _>>()?;
        let mut trace = Trace::new(&module, functions.remove(index));
        script.play(&module, &mut trace, step);
        functions.insert(index, trace.into_function());
        Ok(print_module(&module, &functions))
    }
}
