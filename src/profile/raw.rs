//! Raw profiles (`.profraw`): a dump of a program's memory, with one part for each instrumented binary.

use std::ops::RangeInclusive;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rustc_hash::FxHashMap;

use super::bytes::{Bytes, corrupt};
use super::{Profile, Record, SiteKind, Variant, name_hash};
use crate::error::Error;

/// What LLVM 19 to 22 write.
pub const VERSION: u32 = 10;
/// LLVM 12 writes 5, and LLVM 23 writes 11.
const VERSIONS: RangeInclusive<u32> = 5..=11;
const TABLE: &str = "the table of functions";
const KEEPS_DATA_IN_BINARY: u64 = 1 << 59;
const STARTS_WITH_TIMESTAMP: u64 = 1 << 63;
/// Names are compressed and records can share counters, but no real file grows nearly this many times.
const MAX_GROWTH: u64 = 256;

/// What the machine that wrote the file was like.
#[derive(Clone, Copy)]
pub struct Shape {
    pointer_size: u64,
    is_big_endian: bool,
}

impl Shape {
    pub fn of(magic: &[u8; 8]) -> Option<Self> {
        let (pointer_size, is_big_endian) = match magic {
            b"\x81rforpl\xff" => (8, false),
            b"\x81Rforpl\xff" => (4, false),
            b"\xfflprofr\x81" => (8, true),
            b"\xfflprofR\x81" => (4, true),
            _ => return None,
        };
        Some(Self { pointer_size, is_big_endian })
    }

    fn descriptor_size(self, version: u32) -> u64 {
        let (pointers, rest) = match version {
            ..=8 => (3, 24),
            9 => (4, 28),
            10 => (4, 32),
            _ => (5, 32),
        };
        (pointers * self.pointer_size + rest).next_multiple_of(8)
    }

    fn vtable_size(self) -> u64 {
        8 + 2 * self.pointer_size
    }
}

/// How many more bytes the file may unpack to.
struct SizeBudget(u64);

impl SizeBudget {
    fn spend(&mut self, size: u64) -> Result<(), Error> {
        self.0 =
            self.0.checked_sub(size).ok_or_else(|| corrupt("it claims far more data than it can hold"))?;
        Ok(())
    }
}

/// What the compiler wrote down about one function.
struct Descriptor {
    name: u64,
    hash: u64,
    /// From this descriptor to the function's first counter. Before version 8, that counter's address.
    distance: u64,
    address: u64,
    counters: u64,
    has_sites: bool,
}

/// The sizes of a part's sections. Each is 0 in the versions that lack it.
struct Header {
    ids: u64,
    functions: u64,
    gap: u64,
    counters: u64,
    /// In bytes: bitmaps and a GPU's second set of counters, with their padding.
    unused: u64,
    names: u64,
    /// What a descriptor's `distance` is for the first counter.
    delta: u64,
    vtables: u64,
    vtable_names: u64,
}

impl Header {
    fn read(bytes: &mut Bytes<'_>, version: u32) -> Result<Self, Error> {
        let mut since = |first: u32| if version >= first { bytes.word("the header") } else { Ok(0) };
        let ids = since(6)?;
        let functions = since(0)?;
        let gap = since(0)?;
        let counters = since(0)?;
        let unused = [since(0)?, since(9)?, since(9)?, since(11)?.saturating_mul(8), since(11)?];
        let _uniform_delta = since(11)?;
        let names = since(0)?;
        let delta = since(0)?;
        let _bitmap_delta = since(9)?;
        let _names_delta = since(0)?;
        let vtables = since(10)?;
        let vtable_names = since(10)?;
        let _last_value_kind = since(0)?;
        let unused = unused.into_iter().fold(0, u64::saturating_add);
        Ok(Self { ids, functions, gap, counters, unused, names, delta, vtables, vtable_names })
    }
}

pub fn read(mut file: &[u8]) -> Result<Profile, Error> {
    let mut profile = Profile::default();
    let mut budget = SizeBudget(MAX_GROWTH * file.len() as u64);
    while let Some(start) = file.iter().position(|&byte| byte != 0) {
        let shape = file[start..].first_chunk().and_then(Shape::of);
        let shape = shape.ok_or_else(|| corrupt("what follows its last record is no profile"))?;
        let mut bytes = Bytes { rest: &file[start + 8..], is_big_endian: shape.is_big_endian };
        read_part(&mut bytes, shape, &mut budget, &mut profile)?;
        file = bytes.rest;
    }
    Ok(profile)
}

fn read_part(
    bytes: &mut Bytes<'_>,
    shape: Shape,
    budget: &mut SizeBudget,
    profile: &mut Profile,
) -> Result<(), Error> {
    let variant = bytes.word("the header")?;
    let version = variant as u32;
    if !VERSIONS.contains(&version) {
        return Err(Error::new(format!(
            "this raw profile has version {version}, and those of LLVM 12 to 23 have 5 to 11: convert it \
             with its own LLVM's 'llvm-profdata merge -text'"
        )));
    }
    profile.placement = Variant::of_version(variant).accept()?;
    let Header { ids, functions, gap, counters: counter_count, unused, names, delta, vtables, vtable_names } =
        Header::read(bytes, version)?;
    if variant & KEEPS_DATA_IN_BINARY != 0 || (functions == 0 && counter_count > 0) {
        return Err(Error::new(
            "this raw profile has counters only, and their names are in the program: convert it with \
             'llvm-profdata merge --debug-info=PROGRAM' or '--binary-file=PROGRAM'",
        ));
    }
    bytes.take(ids, 1, "the build ids")?;
    let size = shape.descriptor_size(version);
    let mut table = bytes.take(functions, size, TABLE)?;
    let descriptors: Vec<_> = (0..functions)
        .map(|_| descriptor(table.take(1, size, TABLE)?, shape, version))
        .collect::<Result<_, _>>()?;
    bytes.take(gap, 1, "padding")?;
    let counters = bytes.words(counter_count, "the counters")?;
    bytes.take(unused, 1, "the bitmaps")?;
    let names = read_names(bytes.take_padded(names, "the names")?, &descriptors, budget)?;
    bytes.take(vtables, shape.vtable_size(), "the virtual tables")?;
    bytes.take_padded(vtable_names, "the names of virtual tables")?;

    let by_address: FxHashMap<u64, u64> = descriptors
        .iter()
        .filter(|known| known.address != 0)
        .map(|known| (known.address, known.name))
        .collect();
    for (descriptor, index) in descriptors.iter().zip(0..) {
        let name = names[&descriptor.name].as_ref().ok_or_else(|| corrupt("a function's name is missing"))?;
        let from_first = if version >= 8 { index * size } else { 0 };
        let offset = descriptor.distance.wrapping_add(from_first).wrapping_sub(delta);
        let first = (offset & (u64::MAX >> (64 - 8 * shape.pointer_size))) / 8;
        let own = first + u64::from(variant & STARTS_WITH_TIMESTAMP != 0)..first + descriptor.counters;
        if own.is_empty() || own.end > counter_count {
            return Err(corrupt(format_args!(
                "the counters of '{}' are not among its counters",
                name.escape_debug()
            )));
        }
        budget.spend(8 * descriptor.counters + name.len() as u64)?;
        let mut sites = if descriptor.has_sites { bytes.value_sites()? } else { Default::default() };
        for (target, _) in sites[SiteKind::CallTarget as usize].iter_mut().flatten() {
            *target = by_address.get(target).copied().unwrap_or(0);
        }
        let counters = counters[own.start as usize..own.end as usize].to_vec();
        profile.add(name, descriptor.hash, Record { counters, sites });
    }
    Ok(())
}

fn descriptor(mut bytes: Bytes<'_>, shape: Shape, version: u32) -> Result<Descriptor, Error> {
    let mut field = |size| bytes.number(size, TABLE);
    let name = field(8)?;
    let hash = field(8)?;
    let distance = field(shape.pointer_size)?;
    for _bitmap_or_uniform_counters in [9, 11].into_iter().filter(|&since| version >= since) {
        field(shape.pointer_size)?;
    }
    let address = field(shape.pointer_size)?;
    let _values = field(shape.pointer_size)?;
    let counters = field(4)?;
    let sites = field(if version >= 10 { 6 } else { 4 })?;
    Ok(Descriptor { name, hash, distance, address, counters, has_sites: sites != 0 })
}

/// The name of each of `descriptors`, by its hash. Each object file gave one list, compressed or not.
fn read_names(
    mut section: Bytes<'_>,
    descriptors: &[Descriptor],
    budget: &mut SizeBudget,
) -> Result<FxHashMap<u64, Option<String>>, Error> {
    let damaged = || corrupt("its names cannot be unpacked");
    let mut names: FxHashMap<_, _> = descriptors.iter().map(|known| (known.name, None)).collect();
    while let Some(start) = section.rest.iter().position(|&byte| byte != 0) {
        section.rest = &section.rest[start..];
        let size = leb128::read::unsigned(&mut section.rest).map_err(|_| damaged())?;
        let packed_size = leb128::read::unsigned(&mut section.rest).map_err(|_| damaged())?;
        budget.spend(size)?;
        let list = match packed_size {
            0 => section.take(size, 1, "the names")?.rest.to_vec(),
            _ => {
                let packed = section.take(packed_size, 1, "the names")?.rest;
                let limit = usize::try_from(size).map_err(|_| damaged())?;
                decompress_to_vec_zlib_with_limit(packed, limit).map_err(|_| damaged())?
            }
        };
        for name in list.split(|&byte| byte == 1) {
            names
                .entry(name_hash(name))
                .and_modify(|known| *known = Some(String::from_utf8_lossy(name).into()));
        }
    }
    Ok(names)
}
