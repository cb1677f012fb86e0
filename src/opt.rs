//! Runs a pipeline over a whole module, with no steps recorded.

use crate::edit::{Edit, Kept};
use crate::error::Error;
use crate::ir::{Function, Module, print_module};
use crate::passes::{Action, Output, Pipeline, is_optnone};
use crate::verify::{load, verify};

/// A module after a pipeline.
pub struct Optimised {
    module: Module,
    functions: Vec<Function>,
    output: Output,
}

impl Optimised {
    /// The module as text, in the syntax that it was read in.
    pub fn ir(&self) -> String {
        print_module(&self.module, &self.functions)
    }

    /// What the pipeline's printers printed, and its warnings.
    pub fn report(&self) -> &str {
        &self.output.report
    }

    /// The name and the text of each file that `opt` would write besides the IR, such as a view's graph.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.output.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }
}

/// Reads and verifies `text`, and runs `pipeline` on it as LLVM's `opt` would.
pub fn opt(text: &str, pipeline: &Pipeline) -> Result<Optimised, Error> {
    let mut module = Module::index(text)?;
    let definitions = 0..module.definitions.len();
    let mut functions = definitions.map(|index| load(&mut module, index)).collect::<Result<Vec<_>, _>>()?;
    let mut output = Output::default();
    for fault in module.warnings() {
        let Error { cause, location } = fault.clone().locate(&module.source);
        let place = location.map(|at| format!("{}:{}: ", at.line, at.column)).unwrap_or_default();
        output.report += &format!("warning: {place}{cause}\n");
    }
    output.report.extend(pipeline.aim(&mut module));
    let mut kept: Vec<Kept> = functions.iter().map(|_| Kept::default()).collect();
    let mut is_transformed = false;
    for passes in pipeline
        .stages
        .iter()
        .flat_map(|stage| stage.chunk_by(|a, b| !a.pass.is_on_module() && !b.pass.is_on_module()))
    {
        if let Action::Module { run, .. } = passes[0].pass.action {
            run(&mut module, &mut functions, &pipeline.settings, &mut output)?;
            kept.fill_with(Kept::default);
            is_transformed = true;
            continue;
        }
        for (function, kept) in functions.iter_mut().zip(&mut kept) {
            let mut edit = Edit::silent(&module, function).keeping(std::mem::take(kept));
            for invocation in passes {
                match invocation.pass.action {
                    Action::Transform { .. } | Action::Tuned { .. }
                        if !is_optnone(&module, edit.function()) =>
                    {
                        invocation.transform(&mut edit, &pipeline.settings);
                        is_transformed = true;
                    }
                    Action::Print(print) => print(&mut edit, &pipeline.settings, &mut output.report),
                    Action::Verify if is_transformed => verify(&module, edit.function())?,
                    _ => {}
                }
            }
            *kept = edit.into_kept();
            module.publish_result(function);
        }
    }
    Ok(Optimised { module, functions, output })
}
