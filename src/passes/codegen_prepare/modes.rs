//! The work that one function takes as an ordinary function and as a huge one.

use serde::Serialize;

use super::driver::Effort;
use super::{PASS, prepare};
use crate::edit::Editor;
use crate::error::Error;
use crate::ir::Module;
use crate::passes::{Action, Pipeline, Settings};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Modes {
    pub ordinary: Effort,
    pub huge: Effort,
    /// Which of the two the pipeline's own threshold picks.
    pub is_huge: bool,
}

/// Runs `pipeline` on a definition twice, up to and including its first `codegenprepare`.
pub fn compare_modes(module: &mut Module, definition: usize, pipeline: &Pipeline) -> Result<Modes, Error> {
    pipeline.aim(module);
    let mut effort = |huge_function| {
        let mut function = module.parse_function(definition)?;
        let mut editor = Editor::silent(module, &mut function);
        for pass in pipeline.passes().take_while(|pass| pass.name != PASS.name) {
            if let Action::Transform { run, .. } | Action::Module { steps: run, .. } = pass.action {
                run(&mut editor, &pipeline.settings);
            }
        }
        Ok::<_, Error>(prepare(&mut editor, &Settings { huge_function, ..pipeline.settings.clone() }).0)
    };
    let (ordinary, huge) = (effort(usize::MAX)?, effort(0)?);
    Ok(Modes { is_huge: huge.blocks > pipeline.settings.huge_function, ordinary, huge })
}
