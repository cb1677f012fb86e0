//! The flags that tune passes, in `opt`'s spelling.

use crate::error::Error;

#[derive(Clone)]
pub struct Settings {
    /// `-mtriple`, which overrides the module's.
    pub triple: Option<String>,
    /// `-cgpp-huge-func`: a function with more blocks is huge.
    pub huge_function: usize,
    pub fast_isel: bool,
    pub bypass_slow_division: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { triple: None, huge_function: 10_000, fast_isel: false, bypass_slow_division: false }
    }
}

impl Settings {
    pub fn set(&mut self, flag: &str) -> Result<(), Error> {
        let word = flag.trim_start_matches('-');
        match word.split_once('=').unwrap_or((word, "")) {
            ("mtriple", triple) => self.triple = Some(triple.into()),
            ("cgpp-huge-func", blocks) => {
                self.huge_function =
                    blocks.parse().map_err(|_| Error::new(format!("'{flag}' needs a number of blocks")))?;
            }
            ("fast-isel", "") => self.fast_isel = true,
            ("bypass-slow-division", "") => self.bypass_slow_division = true,
            _ => return Err(Error::new(format!("unknown flag '{flag}'"))),
        }
        Ok(())
    }
}
