//! The chain of calls by which code came to be where it is.

use serde::Serialize;

use crate::ir::InstId;
use crate::view::Moment;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SourceFrame {
    /// Such as `t.c:12:5`.
    pub place: String,
    pub function: String,
    /// It is in a file of the user's, and in no library.
    pub is_own: bool,
}

/// The innermost first, of the first of `insts` that is from the user's code or, if none is, from any.
pub fn trace(moment: Moment<'_>, insts: impl Iterator<Item = InstId>) -> Vec<SourceFrame> {
    let Moment { module, function, .. } = moment;
    let frames = |inst| module.frames(&function.inst(inst).attachments);
    let placed: Vec<_> = insts.filter(|&inst| frames(inst).next().is_some()).collect();
    let own = placed.iter().find(|&&inst| frames(inst).any(|frame| frame.file.is_own()));
    let chain = own.or(placed.first()).into_iter().flat_map(|&inst| frames(inst));
    chain
        .map(|frame| SourceFrame {
            place: frame.place(),
            function: module.function_of(&frame),
            is_own: frame.file.is_own(),
        })
        .collect()
}
