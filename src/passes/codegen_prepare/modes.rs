//! The work that one function takes as an ordinary function and as a huge one.

use serde::Serialize;

use super::driver::Effort;
use super::prepare;
use crate::edit::Edit;
use crate::error::Error;
use crate::ir::{Function, Module};
use crate::passes::Settings;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Modes {
    pub ordinary: Effort,
    pub huge: Effort,
    /// Which of the two the pipeline's own threshold picks.
    pub is_huge: bool,
}

/// Runs the pass twice on the function that `definition` gives.
pub fn compare_modes(
    module: &mut Module,
    settings: &Settings,
    definition: impl Fn(&mut Module) -> Result<Function, Error>,
) -> Result<Modes, Error> {
    let mut effort = |huge_function| {
        let mut function = definition(module)?;
        let settings = Settings { huge_function, ..settings.clone() };
        Ok::<_, Error>(prepare(&mut Edit::silent(module, &mut function), &settings).0)
    };
    let ordinary = effort(usize::MAX)?;
    let huge = effort(0)?;
    Ok(Modes { is_huge: huge.blocks > settings.huge_function, ordinary, huge })
}
