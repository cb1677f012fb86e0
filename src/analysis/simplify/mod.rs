//! The existing value, or the constant, that an instruction is equal to.
