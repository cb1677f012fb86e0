//! Names that nothing has, and that nothing new may get. Where LLVM puts off deleting a block, its name stays taken.

use super::Edit;
use crate::ir::Name;

impl Edit<'_> {
    /// Says whether the name was free, and is now reserved.
    pub fn reserve_name(&mut self, name: &Name) -> bool {
        let Name::Text(text) = name else { return false };
        let (claimed, _) = self.names.claim(self.function, text);
        if claimed != *name {
            self.names.release(Some(&claimed));
        }
        claimed == *name
    }

    pub fn release_name(&mut self, reserved: &Name) {
        self.names.release(Some(reserved));
    }
}
