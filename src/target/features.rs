//! Which features a function may use.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::Arch;

pub fn of<'a>(arch: Arch, _triple: &str, attribute: impl Fn(&str) -> Option<&'a str>) -> FxHashSet<SmolStr> {
    let base = if arch == Arch::X86_64 { "+sse,+sse2,+cmov" } else { "" };
    let asked = base.split(',').chain(attribute("target-features").unwrap_or_default().split(','));
    asked.filter_map(|feature| feature.strip_prefix('+')).map(SmolStr::from).collect()
}
