//! Every transform, in the order in which LLVM tries them on a block. The order is part of the answer.

use super::{State, blocks, branches, common_code, exceptions, selects, switches};
use crate::edit::Edit;
use crate::ir::BlockId;

pub struct Transform {
    /// Also the name of its sample.
    pub name: &'static str,
    pub site: Site,
    /// Says whether it changed anything.
    pub run: Run,
    pub then: Then,
}

type Run = fn(&mut Edit<'_>, &mut State, BlockId) -> bool;

bitflags::bitflags! {
    /// How the blocks end on which a transform is tried.
    #[derive(Clone, Copy)]
    pub struct Site: u8 {
        const JUMP = 1;
        const BRANCH = 1 << 1;
        const SWITCH = 1 << 2;
        const OTHER = 1 << 3;
        const CHOICE = Self::BRANCH.bits() | Self::SWITCH.bits();
        const ANY = !0;
    }
}

/// What follows a change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    /// The next transform.
    GoOn,
    /// The same block, from the first transform.
    Again,
    /// The next block.
    Next,
}

const fn on(site: Site, name: &'static str, run: Run, then: Then) -> Transform {
    Transform { name, site, run, then }
}

pub const TRANSFORMS: &[Transform] = &[
    on(Site::ANY, "dead-blocks", blocks::tidying::delete_if_dead, Then::Next),
    on(Site::ANY, "constant-branches", blocks::tidying::fold_terminator, Then::GoOn),
    on(Site::ANY, "duplicate-phis", blocks::tidying::merge_phis, Then::GoOn),
    on(Site::ANY, "undefined-edges", blocks::undefined_edges::run, Then::Again),
    on(Site::ANY, "merged-blocks", blocks::merging::run, Then::Next),
    on(Site::ANY, "sinking", common_code::sinking::run, Then::Next),
    on(Site::ANY, "invokes", exceptions::invokes::run, Then::Next),
    on(Site::ANY, "two-entry-phis", selects::two_entry_phis::run, Then::Next),
    on(Site::JUMP, "empty-blocks", blocks::empty_blocks::run, Then::Next),
    on(Site::JUMP, "settled-compares", switches::compares_behind::settle, Then::Again),
    on(Site::JUMP, "default-compares", switches::compares_behind::add_case, Then::Next),
    on(Site::JUMP, "landing-pads", exceptions::landing_pads::run, Then::Next),
    on(Site::CHOICE, "known-cases", switches::known_cases::run, Then::Again),
    on(Site::SWITCH, "switch-on-select", switches::on_select::run, Then::Again),
    on(Site::CHOICE, "merged-switches", switches::merging::run, Then::Again),
    on(Site::BRANCH, "compare-chains", switches::compare_chains::run, Then::Next),
    on(Site::BRANCH, "implied-branches", branches::implied::run, Then::Again),
    on(Site::BRANCH, "common-destinations", branches::common_destination::run, Then::Again),
    on(Site::SWITCH, "switch-ranges", switches::ranges::run, Then::Again),
    on(Site::SWITCH, "dead-cases", switches::dead_cases::run, Then::Again),
    on(Site::SWITCH, "three-way-compares", switches::three_way::run, Then::Again),
    on(Site::SWITCH, "switch-to-select", switches::to_select::run, Then::Again),
    on(Site::SWITCH, "forwarded-conditions", switches::forwarding::run, Then::Again),
    on(Site::SWITCH, "lookup-tables", switches::lookup::run, Then::Again),
    on(Site::SWITCH, "powers-of-two", switches::powers_of_two::run, Then::Again),
    on(Site::SWITCH, "strided-cases", switches::strides::run, Then::Again),
    on(Site::CHOICE, "hoisting", common_code::hoisting::run, Then::Again),
    on(Site::SWITCH, "duplicate-arms", switches::duplicate_arms::run, Then::Again),
    on(Site::SWITCH, "clamped-switches", switches::clamps::run, Then::Again),
    on(Site::BRANCH, "speculation", selects::speculation::run, Then::Again),
    on(Site::BRANCH, "known-edges", branches::known_edges::run, Then::Again),
    on(Site::BRANCH, "widenable-branches", branches::widenable::run, Then::Again),
    on(Site::BRANCH, "conditional-stores", selects::conditional_stores::run, Then::Again),
    on(Site::BRANCH, "bare-tests", branches::bare_tests::run, Then::Again),
    on(Site::BRANCH, "crossed-tests", branches::crossed_tests::run, Then::Again),
    on(Site::OTHER, "resumes", exceptions::resumes::run, Then::Next),
    on(Site::OTHER, "cleanups", exceptions::cleanups::run, Then::Next),
    on(Site::OTHER, "dead-ends", blocks::dead_ends::run, Then::Next),
    on(Site::OTHER, "indirect-branches", branches::indirect::run, Then::Next),
];
