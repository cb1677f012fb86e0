//! What only machine code has to show: its instructions' parts, and what its order of blocks is worth.

mod emission;
mod placement;
mod syntax;

pub use self::emission::Emission;
pub use self::placement::Placement;
pub use self::syntax::highlight;
