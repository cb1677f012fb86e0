//! Runs a pipeline over a whole module, with no steps recorded.

use crate::edit::Editor;
use crate::error::Error;
use crate::ir::{Function, Module, print_module};
use crate::passes::{Action, Pipeline, is_optnone};
use crate::verify::{load, verify};

/// A module after a pipeline.
pub struct Optimised {
    module: Module,
    functions: Vec<Function>,
    report: String,
}

impl Optimised {
    /// The module as text, in the syntax that it was read in.
    pub fn ir(&self) -> String {
        print_module(&self.module, &self.functions)
    }

    /// What the pipeline's printers printed.
    pub fn report(&self) -> &str {
        &self.report
    }
}

/// Reads and verifies `text`, and runs `pipeline` on it as LLVM's `opt` would.
pub fn opt(text: &str, pipeline: &Pipeline) -> Result<Optimised, Error> {
    let mut module = Module::index(text)?;
    let definitions = 0..module.definitions.len();
    let mut functions = definitions.map(|index| load(&mut module, index)).collect::<Result<Vec<_>, _>>()?;
    let mut report = String::new();
    let mut is_transformed = false;
    for stage in &pipeline.stages {
        for function in &mut functions {
            for pass in stage {
                match pass.action {
                    Action::Transform { .. } if is_optnone(&module, function) => {}
                    Action::Transform { run, .. } => {
                        run(&mut Editor::silent(&module, function));
                        is_transformed = true;
                    }
                    Action::Print(print) => print(&module, function, &mut report),
                    Action::Verify if is_transformed => verify(&module, function)?,
                    Action::Verify => {}
                }
            }
        }
    }
    Ok(Optimised { module, functions, report })
}
