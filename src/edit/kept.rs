//! The analyses that stay current from one edit, and one pass, to the next.

#[derive(Default)]
pub struct Kept {}
