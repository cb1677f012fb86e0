//! What came of running our pass for a step of a dump, in words.

use serde::Serialize;

use super::comparison::Difference;
use super::listing::{Block, Listing};
use crate::draw::Mark;
use crate::error::Error;
use crate::ir::Function;
use crate::passes::wording::counted;
use crate::view::{DiffLine, Hunk};
use crate::walk::Walk;

/// Lines that are shown before and after the first that differs.
const LINES_BEFORE: usize = 2;
const LINES_AFTER: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Agreement {
    /// Our pass arrives at LLVM's print.
    Checked,
    Differs,
    /// Our pass cannot be run, or its result cannot be compared.
    Unchecked,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Check {
    pub verdict: Agreement,
    /// Ours as `opt` spells it, with the options that came nearest.
    pub pass: String,
    pub sentence: String,
    /// What the comparison leaves out, or why the two may differ.
    pub note: Option<&'static str>,
    pub parting: Option<Parting>,
}

/// The first place where our result is not LLVM's print.
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Parting {
    /// As LLVM's print has it, if it has the block.
    pub name: String,
    /// Its id in the picture after the step.
    pub block: Option<u32>,
    pub llvm: Hunk,
    pub ours: Hunk,
}

pub enum Obstacle {
    NoStart,
    NoResult,
    NoProfile,
    /// Our pass changes nothing, and yet the prints agree.
    Unseen,
    Refused(Error),
}

impl Check {
    pub(super) fn checked(pass: &str, decisions: &Walk, has_metadata: bool, is_loop: bool) -> Self {
        let note = if is_loop {
            Some("The dump prints only the loop, so only that is compared, and without its metadata.")
        } else {
            (!has_metadata).then_some(
                "A print lacks its module, so weights and other metadata are not compared. \
                 -print-module-scope prints them.",
            )
        };
        let sentence = format!(
            "Run on the print before, cfgscope's {} arrives at LLVM's print in {}.",
            bare(pass),
            counted(decisions.last_step(), "decision")
        );
        Self { verdict: Agreement::Checked, pass: pass.into(), sentence, note, parting: None }
    }

    pub(super) fn parted(pass: &str, parting: Parting, has_module: bool, may_hide_a_pass: bool) -> Self {
        let note = if has_module {
            may_hide_a_pass.then_some(
                "A quiet dump leaves out the passes that delete, fully unroll or unswitch a loop, so \
                 one may have run in between. Plain -print-changed names them.",
            )
        } else {
            Some(
                "The print before lacks its module, and so the attributes, constants and weights \
                 that the pass may have read. -print-module-scope prints them.",
            )
        };
        let sentence = format!(
            "Run on the print before, cfgscope's {} parts from LLVM's print in {}, so it gives no reasons.",
            bare(pass),
            parting.name
        );
        Self { verdict: Agreement::Differs, pass: pass.into(), sentence, note, parting: Some(parting) }
    }

    pub(super) fn obstructed(pass: &str, obstacle: Obstacle) -> Self {
        let (cause, note) = match obstacle {
            Obstacle::NoStart => (
                "the dump lacks the function just before this pass".into(),
                Some("-print-after-all with -print-module-scope prints the whole function after every pass."),
            ),
            Obstacle::NoResult => ("the dump lacks the function after this pass".into(), None),
            Obstacle::NoProfile => (
                "the pass read a profile, which the dump does not hold".into(),
                Some("Open that profile too. On the command line, name it with -pgo-test-profile-file."),
            ),
            Obstacle::Unseen => {
                ("it changes nothing, and the prints differ only in what is not compared".into(), None)
            }
            Obstacle::Refused(error) => (error.cause, None),
        };
        let sentence = format!("cfgscope's {pass} cannot be checked here, so it gives no reasons: {cause}.");
        Self { verdict: Agreement::Unchecked, pass: pass.into(), sentence, note, parting: None }
    }
}

/// Without its options.
fn bare(pass: &str) -> &str {
    pass.split('<').next().unwrap_or(pass)
}

impl Parting {
    /// `printed` is the function that `theirs` lists, unless that is only a loop.
    pub(super) fn of(at: &Difference, ours: &Listing, theirs: &Listing, printed: Option<&Function>) -> Self {
        let our_block = at.ours.and_then(|position| ours.blocks.get(position));
        let their_block = at.theirs.map(|position| &theirs.blocks[position]);
        let name = their_block.into_iter().chain(our_block).map(|it| &it.name).find(|name| !name.is_empty());
        Self {
            name: name.cloned().unwrap_or_default(),
            block: printed
                .zip(at.theirs)
                .and_then(|(function, at)| Some(function.blocks().nth(at)?.as_u32())),
            llvm: excerpt(their_block, at.line),
            ours: excerpt(our_block, at.line),
        }
    }
}

fn excerpt(block: Option<&Block>, differing: usize) -> Hunk {
    let plain = |text: String| DiffLine { text, mark: None };
    let Some(block) = block else { return Hunk { lines: vec![plain("; no such block".into())] } };
    let shown = differing.saturating_sub(LINES_BEFORE)..block.lines.len().min(differing + 1 + LINES_AFTER);
    let ellipsis = |is_cut: bool| is_cut.then(|| plain("  …".into()));
    let mut lines = vec![plain(format!("{}:", block.name.trim_start_matches('%')))];
    lines.extend(ellipsis(shown.start > 0));
    lines.extend(shown.clone().map(|index| DiffLine {
        text: format!("  {}", block.lines[index].text),
        mark: (index == differing).then_some(Mark::Changed),
    }));
    lines.extend(ellipsis(shown.end < block.lines.len()));
    Hunk { lines }
}
