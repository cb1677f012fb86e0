//! Indexed profiles (`.profdata`): a header, a summary, then the buckets of a hash table by name.

use std::ops::RangeInclusive;

use super::bytes::{Bytes, corrupt};
use super::summary::Cutoff;
use super::{Profile, ProfileSummary, Record, Variant, name_hash};
use crate::error::Error;

pub const MAGIC: &[u8; 8] = b"\xfflprofi\x81";
/// LLVM 12 writes 7, and LLVM 23 writes 14.
const VERSIONS: RangeInclusive<u32> = 7..=14;
const HAS_SECOND_SUMMARY: u64 = 1 << 57;

pub fn read(file: &[u8]) -> Result<Profile, Error> {
    const HEADER: &str = "the header";
    let whole = Bytes { rest: file, is_big_endian: false };
    let at = |offset, what| {
        let mut rest = whole;
        rest.take(offset, 1, what).map(|_| rest)
    };
    let mut bytes = at(8, HEADER)?;
    let variant = bytes.word(HEADER)?;
    let version = variant as u32;
    if !VERSIONS.contains(&version) {
        return Err(Error::new(format!(
            "this indexed profile has version {version}, and those of LLVM 12 to 23 have 7 to 14: convert it \
             with its own LLVM's 'llvm-profdata merge -text'"
        )));
    }
    let mut profile = Profile { placement: Variant::of_version(variant).accept()?, ..Profile::default() };
    bytes.take(2, 8, HEADER)?;
    let mut table = at(bytes.word(HEADER)?, "the records")?;
    let buckets = table.word("the index")?;
    let mut names = table.word("the index")?;
    table.take(buckets, 8, "the index")?;

    // Later versions add sections. None is needed, but a file that is cut short within one is not to be trusted.
    for (since, starts_with_size) in [(8, false), (9, true), (10, false), (12, true)] {
        if version >= since {
            let mut section = at(bytes.word(HEADER)?, "the sections")?;
            if starts_with_size {
                let size = section.word("a section's size")?;
                section.take(size, 1, "a section")?;
            }
        }
    }
    let stored_summary = summary(&mut bytes)?;
    if variant & HAS_SECOND_SUMMARY != 0 {
        summary(&mut bytes)?;
    }
    while names > 0 {
        let in_bucket = bytes.number(2, "a bucket")?;
        names =
            names.checked_sub(in_bucket).ok_or_else(|| corrupt("it has more names than its index says"))?;
        (0..in_bucket).try_for_each(|_| read_name(&mut bytes, version, &mut profile))?;
    }
    Ok(Profile { summary: stored_summary.into(), ..profile })
}

fn summary(bytes: &mut Bytes<'_>) -> Result<ProfileSummary, Error> {
    const WHAT: &str = "the summary";
    let fields = bytes.word(WHAT)?;
    let cutoffs = bytes.word(WHAT)?;
    let [functions, counters, max_of_first, max, max_of_others, total, ..] = bytes.words(fields, WHAT)?[..]
    else {
        return Err(corrupt("its summary lacks fields"));
    };
    let cutoffs = bytes.words(cutoffs.saturating_mul(3), WHAT)?;
    let cutoffs =
        cutoffs.as_chunks().0.iter().map(|&[share, least, counters]| Cutoff { share, least, counters });
    Ok(ProfileSummary {
        total,
        max,
        max_of_first,
        max_of_others,
        counters,
        functions,
        cutoffs: cutoffs.collect(),
    })
}

/// One name, with a record for each of its hashes.
fn read_name(bytes: &mut Bytes<'_>, version: u32, profile: &mut Profile) -> Result<(), Error> {
    const WHAT: &str = "a function's record";
    let checksum = bytes.word(WHAT)?;
    let name_size = bytes.word(WHAT)?;
    let data_size = bytes.word(WHAT)?;
    let name = bytes.take(name_size, 1, "a function's name")?.rest;
    if name_hash(name) != checksum {
        return Err(corrupt("a function's name does not match its checksum"));
    }
    let name = String::from_utf8_lossy(name);
    let mut data = bytes.take(data_size, 1, WHAT)?;
    while !data.rest.is_empty() {
        let hash = data.word(WHAT)?;
        let count = data.word(WHAT)?;
        if count == 0 {
            return Err(corrupt("a function has no counters"));
        }
        let counters = data.words(count, "a function's counters")?;
        if version >= 14 {
            for what in ["a function's bitmap", "a function's uniformity bits"] {
                let size = data.word(WHAT)?;
                data.take_padded(size, what)?;
            }
        } else if version >= 11 {
            let bitmap = data.word(WHAT)?;
            data.take(bitmap, 8, "a function's bitmap")?;
        }
        profile.add(&name, hash, Record { counters, sites: data.value_sites()? });
    }
    Ok(())
}
