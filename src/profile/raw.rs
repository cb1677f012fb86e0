//! Raw profiles (`.profraw`): a dump of a program's memory, with one part for each instrumented binary.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rustc_hash::FxHashMap;

use super::bytes::{Bytes, corrupt};
use super::{Profile, Record, SiteKind, Variant, name_hash};
use crate::error::Error;

pub const VERSION: u32 = 10;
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

    fn descriptor_size(self) -> u64 {
        32 + 4 * self.pointer_size
    }

    fn vtable_size(self) -> u64 {
        8 + 2 * self.pointer_size
    }
}

/// How many more bytes the file may unpack to.
struct Allowance(u64);

impl Allowance {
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
    /// From this descriptor to the function's first counter.
    distance: u64,
    address: u64,
    counters: u64,
    has_sites: bool,
}

pub fn read(mut file: &[u8]) -> Result<Profile, Error> {
    let mut profile = Profile::default();
    let mut allowance = Allowance(MAX_GROWTH * file.len() as u64);
    while let Some(start) = file.iter().position(|&byte| byte != 0) {
        let shape = file[start..].first_chunk().and_then(Shape::of);
        let shape = shape.ok_or_else(|| corrupt("what follows its last record is no profile"))?;
        let mut bytes = Bytes { rest: &file[start + 8..], is_big_endian: shape.is_big_endian };
        read_part(&mut bytes, shape, &mut allowance, &mut profile)?;
        file = bytes.rest;
    }
    Ok(profile)
}

fn read_part(
    bytes: &mut Bytes<'_>,
    shape: Shape,
    allowance: &mut Allowance,
    profile: &mut Profile,
) -> Result<(), Error> {
    let variant = bytes.word("the header")?;
    if variant as u32 != VERSION {
        return Err(Error::new(format!(
            "this raw profile has version {}, and LLVM 22's have {VERSION}: convert it with its own LLVM's \
             'llvm-profdata merge'",
            variant as u32
        )));
    }
    profile.placement = Variant::of_version(variant).accept()?;
    let [
        ids,
        functions,
        gap,
        counter_count,
        second_gap,
        bitmaps,
        third_gap,
        names,
        delta,
        _,
        _,
        vtables,
        vtable_names,
        _,
    ] = bytes.words(14, "the header")?[..]
    else {
        unreachable!("14 words were asked for")
    };
    if variant & KEEPS_DATA_IN_BINARY != 0 || (functions == 0 && counter_count > 0) {
        return Err(Error::new(
            "this raw profile has counters only, and their names are in the program: convert it with \
             'llvm-profdata merge --debug-info=PROGRAM' or '--binary-file=PROGRAM'",
        ));
    }
    bytes.take(ids, 1, "the build ids")?;
    let mut table = bytes.take(functions, shape.descriptor_size(), "the table of functions")?;
    let descriptors: Vec<_> =
        (0..functions).map(|_| descriptor(&mut table, shape)).collect::<Result<_, _>>()?;
    bytes.take(gap, 1, "padding")?;
    let counters = bytes.words(counter_count, "the counters")?;
    [second_gap, bitmaps, third_gap]
        .into_iter()
        .try_for_each(|size| bytes.take(size, 1, "the bitmaps").map(drop))?;
    let names = read_names(bytes.take_padded(names, "the names")?, &descriptors, allowance)?;
    bytes.take(vtables, shape.vtable_size(), "the virtual tables")?;
    bytes.take_padded(vtable_names, "the names of virtual tables")?;

    let by_address: FxHashMap<u64, u64> = descriptors
        .iter()
        .filter(|known| known.address != 0)
        .map(|known| (known.address, known.name))
        .collect();
    for (descriptor, index) in descriptors.iter().zip(0..) {
        let name = names[&descriptor.name].as_ref().ok_or_else(|| corrupt("a function's name is missing"))?;
        let offset = descriptor.distance.wrapping_add(index * shape.descriptor_size()).wrapping_sub(delta);
        let first = (offset & (u64::MAX >> (64 - 8 * shape.pointer_size))) / 8;
        let own = first + u64::from(variant & STARTS_WITH_TIMESTAMP != 0)..first + descriptor.counters;
        if own.is_empty() || own.end > counter_count {
            return Err(corrupt(format_args!(
                "the counters of '{}' are not among its counters",
                name.escape_debug()
            )));
        }
        allowance.spend(8 * descriptor.counters + name.len() as u64)?;
        let mut sites = if descriptor.has_sites { bytes.value_sites()? } else { Default::default() };
        for (target, _) in sites[SiteKind::CallTarget as usize].iter_mut().flatten() {
            *target = by_address.get(target).copied().unwrap_or(0);
        }
        let counters = counters[own.start as usize..own.end as usize].to_vec();
        profile.add(name, descriptor.hash, Record { counters, sites });
    }
    Ok(())
}

fn descriptor(table: &mut Bytes<'_>, shape: Shape) -> Result<Descriptor, Error> {
    let mut field = |size| table.number(size, "the table of functions");
    let (name, hash) = (field(8)?, field(8)?);
    let [distance, _bitmap, address, _values] = [(); 4].map(|()| field(shape.pointer_size));
    let (counters, sites) = (field(4)?, field(6)?);
    field(6)?;
    Ok(Descriptor { name, hash, distance: distance?, address: address?, counters, has_sites: sites != 0 })
}

/// The name of each of `descriptors`, by its hash. Each object file gave one list, compressed or not.
fn read_names(
    mut section: Bytes<'_>,
    descriptors: &[Descriptor],
    allowance: &mut Allowance,
) -> Result<FxHashMap<u64, Option<String>>, Error> {
    let damaged = || corrupt("its names cannot be unpacked");
    let mut names: FxHashMap<_, _> = descriptors.iter().map(|known| (known.name, None)).collect();
    while let Some(start) = section.rest.iter().position(|&byte| byte != 0) {
        section.rest = &section.rest[start..];
        let size = leb128::read::unsigned(&mut section.rest).map_err(|_| damaged())?;
        let packed_size = leb128::read::unsigned(&mut section.rest).map_err(|_| damaged())?;
        allowance.spend(size)?;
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
