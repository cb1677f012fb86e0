//! What the two binary formats share. No length is trusted until the bytes that it claims are seen.

use std::fmt::Display;

use super::Histogram;
use crate::error::Error;

pub fn corrupt(cause: impl Display) -> Error {
    Error::new(format!("the profile is corrupt: {cause}"))
}

/// What is left to read of a file, or of a part of one.
#[derive(Clone, Copy)]
pub struct Bytes<'a> {
    pub rest: &'a [u8],
    pub is_big_endian: bool,
}

impl Bytes<'_> {
    /// The next `count` items of `size` bytes each.
    pub fn take(&mut self, count: u64, size: u64, what: &str) -> Result<Self, Error> {
        let length = u128::from(count) * u128::from(size);
        let split = usize::try_from(length).ok().and_then(|length| self.rest.split_at_checked(length));
        let Some((taken, rest)) = split else {
            return Err(Error::new(format!(
                "the profile is truncated or corrupt: {length} bytes are needed for {what}, and {} are left",
                self.rest.len()
            )));
        };
        self.rest = rest;
        Ok(Self { rest: taken, ..*self })
    }

    /// A section of `length` bytes, without what pads it to a whole number of words.
    pub fn take_padded(&mut self, length: u64, what: &str) -> Result<Self, Error> {
        let section = self.take(length, 1, what)?;
        self.take(length.wrapping_neg() % 8, 1, what)?;
        Ok(section)
    }

    /// An unsigned number of `size` bytes.
    pub fn number(&mut self, size: u64, what: &str) -> Result<u64, Error> {
        let bytes = self.take(1, size, what)?.rest.iter();
        let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        Ok(if self.is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    }

    pub fn word(&mut self, what: &str) -> Result<u64, Error> {
        self.number(8, what)
    }

    pub fn words(&mut self, count: u64, what: &str) -> Result<Vec<u64>, Error> {
        let mut words = self.take(count, 8, what)?;
        (0..count).map(|_| words.word(what)).collect()
    }

    /// A function's value sites, by kind. Those for virtual tables are dropped.
    pub fn value_sites(&mut self) -> Result<[Vec<Histogram>; 2], Error> {
        const WHAT: &str = "a function's value sites";
        let size = { *self }.number(4, WHAT)?;
        let mut data = self.take(size, 1, WHAT)?;
        data.number(4, WHAT)?;
        let mut by_kind = <[Vec<Histogram>; 3]>::default();
        for _ in 0..data.number(4, WHAT)? {
            let kind = data.number(4, WHAT)?;
            let sites = data.number(4, WHAT)?;
            let Some(histograms) = by_kind.get_mut(kind as usize) else {
                return Err(corrupt(format_args!("there is no value kind {kind}")));
            };
            for &values in data.take_padded(sites, WHAT)?.rest {
                let pairs = data.words(2 * u64::from(values), WHAT)?;
                histograms.push(pairs.chunks(2).map(|pair| (pair[0], pair[1])).collect());
            }
        }
        let [targets, sizes, _] = by_kind;
        Ok([targets, sizes])
    }
}
