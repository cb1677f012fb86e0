//! What an instrumented module says about its profile in its own variables.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rustc_hash::FxHashMap;

use super::{Placement, Variant, name_hash};
use crate::error::Error;

const MAX_NAME_BYTES: usize = 1 << 26;

impl Placement {
    /// From `__llvm_profile_raw_version`.
    pub fn of_version(version: u64) -> Result<Self, Error> {
        Variant::of_version(version).accept()
    }
}

/// The names in `__llvm_prf_nm`, by their hashes.
pub fn embedded_names(mut list: &[u8]) -> Option<FxHashMap<u64, String>> {
    let _size = leb128::read::unsigned(&mut list).ok()?;
    let is_packed = leb128::read::unsigned(&mut list).ok()? != 0;
    let list =
        if is_packed { decompress_to_vec_zlib_with_limit(list, MAX_NAME_BYTES).ok()? } else { list.into() };
    Some(
        list.split(|&byte| byte == 1)
            .map(|name| (name_hash(name), String::from_utf8_lossy(name).into()))
            .collect(),
    )
}
