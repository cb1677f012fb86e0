//! Invokes, and the blocks that they unwind to.

pub mod cleanups;
pub mod invokes;
pub mod landing_pads;
pub mod resumes;
