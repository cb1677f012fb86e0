//! `<errno.h>`. WASI's headers number the errors in their own way, whatever target they are used for.

use super::{Builtin, Machine};
use crate::interp::stop::Go;
use crate::ir::Name;

#[derive(Clone, Copy)]
pub struct Errno {
    linux: u64,
    wasi: u64,
    message: &'static str,
}

impl Errno {
    pub const ACCESS: Self = Self::new(13, 2, "Permission denied");
    pub const INVALID: Self = Self::new(22, 28, "Invalid argument");
    pub const NO_FILE: Self = Self::new(2, 44, "No such file or directory");
    pub const NO_SEEK: Self = Self::new(29, 70, "Illegal seek");
    pub const RANGE: Self = Self::new(34, 68, "Numerical result out of range");

    /// The library's own, and those that programs often set.
    const KNOWN: [Self; 13] = [
        Self::ACCESS,
        Self::INVALID,
        Self::NO_FILE,
        Self::NO_SEEK,
        Self::RANGE,
        Self::new(0, 0, "Success"),
        Self::new(1, 63, "Operation not permitted"),
        Self::new(5, 29, "Input/output error"),
        Self::new(9, 8, "Bad file descriptor"),
        Self::new(12, 48, "Cannot allocate memory"),
        Self::new(17, 20, "File exists"),
        Self::new(33, 18, "Numerical argument out of domain"),
        Self::new(75, 61, "Value too large for defined data type"),
    ];

    const fn new(linux: u64, wasi: u64, message: &'static str) -> Self {
        Self { linux, wasi, message }
    }
}

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Simple(match name {
        "__errno_location" | "__error" | "_errno" => |m, _| m.errno(),
        "strerror" => |m, [number, ..]| m.own_text(m.error_message(number)),
        _ => return None,
    }))
}

impl Machine {
    pub(super) fn set_errno(&mut self, error: Errno) -> Go {
        let errno = self.errno()?;
        self.memory.store(errno, 4, self.error_number(error))
    }

    pub(super) fn last_error(&mut self) -> Go<&'static str> {
        let errno = self.errno()?;
        Ok(self.error_message(self.memory.load(errno, 4)?))
    }

    fn errno(&mut self) -> Go<u64> {
        self.declared_errno().map_or_else(|| self.own_variable("errno", |_, _| Ok(())), Ok)
    }

    /// Only WASI's headers make it a variable. Others call a function for its address.
    fn declared_errno(&self) -> Option<u64> {
        self.program.address_of(&Name::Text("errno".into()))
    }

    fn error_number(&self, error: Errno) -> u64 {
        if self.is_wasi() || self.declared_errno().is_some() { error.wasi } else { error.linux }
    }

    fn error_message(&self, number: u64) -> &'static str {
        let known = Errno::KNOWN.into_iter().find(|&error| self.error_number(error) == number);
        known.map_or("Unknown error", |error| error.message)
    }
}
