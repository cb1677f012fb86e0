//! Which features a function may use: its triple's, its processor's, and those that it asks for.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{Arch, processors};

/// A feature, and those that come with it.
type Implications = &'static [(&'static str, &'static str)];

const X86: Implications = &[
    ("sse", "cmov"),
    ("sse2", "sse"),
    ("sse3", "sse2"),
    ("ssse3", "sse3"),
    ("sse4a", "sse3"),
    ("sse4.1", "ssse3"),
    ("sse4.2", "sse4.1"),
    ("gfni", "sse2"),
    ("avx", "sse4.2"),
    ("avx2", "avx"),
    ("fma", "avx"),
    ("f16c", "avx"),
    ("fma4", "avx sse4a"),
    ("xop", "fma4"),
    ("avx512f", "avx2 fma f16c"),
    ("avx512bw", "avx512f"),
    ("avx512cd", "avx512f"),
    ("avx512dq", "avx512f"),
    ("avx512vl", "avx512f"),
    ("avx512vpopcntdq", "avx512f"),
    ("avx512bitalg", "avx512bw"),
    ("avx512vbmi", "avx512bw"),
    ("avx512vbmi2", "avx512bw"),
    ("avx512fp16", "avx512bw"),
    ("avx10.1", "avx512fp16 avx512cd avx512dq avx512vl avx512vbmi avx512vbmi2 avx512bitalg avx512vpopcntdq"),
    ("avx10.2", "avx10.1"),
];
const AARCH64: Implications =
    &[("neon", "fp-armv8"), ("fullfp16", "fp-armv8"), ("sve", "fullfp16"), ("sve2", "sve")];
const RISC_V: Implications = &[
    ("d", "f"),
    ("zfhmin", "f"),
    ("zfh", "zfhmin"),
    ("v", "d"),
    ("b", "zba zbb zbs"),
    ("rva20u64", "m d"),
    ("rva22u64", "m d b zfhmin"),
    ("rva23u64", "m v b zfhmin zicond"),
];
const ARM: Implications = &[
    ("v6t2", "v6 v8m thumb2"),
    ("v7", "v6t2"),
    ("v8", "v7"),
    ("v8m.main", "v7"),
    ("v8.1m.main", "v8m.main"),
    ("mve", "v8.1m.main dsp fpregs"),
    ("mve.fp", "mve fullfp16"),
    ("fullfp16", "fpregs"),
    ("vfp2", "fpregs"),
    ("vfp3", "vfp2"),
    ("vfp4", "vfp3"),
    ("fp-armv8", "vfp4"),
    ("neon", "vfp3"),
];

struct Features {
    implications: Implications,
    enabled: FxHashSet<SmolStr>,
}

impl Features {
    fn enable(&mut self, names: &str) {
        for name in names.split_whitespace() {
            if self.enabled.insert(name.into())
                && let Some((_, implied)) = self.implications.iter().find(|(feature, _)| *feature == name)
            {
                self.enable(implied);
            }
        }
    }

    /// Whatever needs the feature goes with it.
    fn disable(&mut self, name: &str) {
        self.enabled.remove(name);
        for (feature, implied) in self.implications {
            if implied.split(' ').any(|needed| needed == name) && self.enabled.contains(*feature) {
                self.disable(feature);
            }
        }
    }
}

pub fn of<'a>(arch: Arch, triple: &str, attribute: impl Fn(&str) -> Option<&'a str>) -> FxHashSet<SmolStr> {
    let implications = match arch {
        Arch::X86_64 | Arch::I386 => X86,
        Arch::AArch64 => AARCH64,
        Arch::RiscV64 => RISC_V,
        Arch::Arm => ARM,
        Arch::Unknown => return FxHashSet::default(),
    };
    let mut features = Features { implications, enabled: FxHashSet::default() };
    let processor = attribute("target-cpu").unwrap_or_default();
    let tuned_for = attribute("tune-cpu").filter(|_| arch != Arch::Arm).unwrap_or(processor);
    for names in processors::features(arch, triple, processor, tuned_for) {
        features.enable(names);
    }
    for asked in attribute("target-features").unwrap_or_default().split(',') {
        match asked.split_at_checked(1) {
            Some(("+", name)) => features.enable(name),
            Some(("-", name)) => features.disable(name),
            _ => {}
        }
    }
    if attribute("use-soft-float") == Some("true") {
        features.enable("soft-float");
    }

    // `zmm` is our name for "512-bit vectors are kept whole".
    let has = |name| features.enabled.contains(name);
    let is_wide = |key| Some(attribute(key)?.parse::<u32>().ok()? > 256);
    let prefers_wide = is_wide("prefer-vector-width").unwrap_or(!has("prefer-256-bit"));
    if has("avx512f")
        && (!has("avx512vl") || prefers_wide || is_wide("min-legal-vector-width") != Some(false))
    {
        features.enable("zmm");
    }
    features.enabled
}
