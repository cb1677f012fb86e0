//! Every limit on what cfgscope takes. `docs/formats.md` lists them for users.

use crate::error::Error;

pub const INPUT_BYTES: usize = 256 << 20;
/// Of types, constants and metadata written in place. It bounds the only recursion on the input.
pub const NESTING: usize = 200;
/// LLVM's own.
pub const INTEGER_BITS: u32 = 1 << 23;
pub const DRAWN_BLOCKS: usize = 250_000;
pub const RECORDED_STEPS: usize = 500_000;
/// Errors, or warnings, that are listed for one input.
pub const FINDINGS: usize = 100;
/// Of one machine block. Each makes LLVM normalise all of its probabilities again.
pub const SUCCESSOR_LISTS: usize = 100;
pub const SLIDES: usize = 500;

// The interpreter's, unless a run sets others.
pub const FUEL: u64 = 4_000_000_000;
pub const STACK_BYTES: u64 = 64 << 20;
pub const MEMORY_BYTES: u64 = 512 << 20;

pub fn check_input(bytes: usize) -> Result<(), Error> {
    check(bytes <= INPUT_BYTES, || {
        format!("this input is larger than the limit of {} MiB", INPUT_BYTES >> 20)
    })
}

pub fn check_blocks(blocks: usize) -> Result<(), Error> {
    check(blocks <= DRAWN_BLOCKS, || {
        format!(
            "this function comes to {blocks} blocks, and the limit for a picture is {DRAWN_BLOCKS}; \
             'cfgscope opt' has none"
        )
    })
}

pub fn check_steps(steps: usize) -> Result<(), Error> {
    check(steps <= RECORDED_STEPS, || {
        format!(
            "these passes take more steps than the limit of {RECORDED_STEPS}; run fewer, or use \
             'cfgscope opt'"
        )
    })
}

pub fn check_slides(slides: usize) -> Result<(), Error> {
    check(slides <= SLIDES, || {
        format!("{slides} slides are more than the limit of {SLIDES}; choose fewer steps")
    })
}

fn check(is_within: bool, cause: impl FnOnce() -> String) -> Result<(), Error> {
    if is_within { Ok(()) } else { Err(Error::new(cause())) }
}
