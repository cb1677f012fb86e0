//! What a processor has, and how code is tuned for it, as far as the transforms ask.

use super::Arch;

/// Features, and the names that have them. A name may end in `*`, and the first row that fits decides.
type Table = &'static [(&'static str, &'static str)];

const X86: Table = &[
    ("", "i386 i486 i586 pentium pentium-mmx k6* c3 geode lakemont winchip* generic"),
    ("cmov", "i686 pentiumpro pentium2 athlon athlon-tbird"),
    ("sse", "pentium3* c3-2 athlon-4 athlon-mp athlon-xp"),
    ("sse3", "prescott nocona yonah athlon64-sse3 k8-sse3 opteron-sse3"),
    ("sse2", "x86-64 pentium4* pentium-m athlon* k8 opteron"),
    ("ssse3", "core2 atom bonnell"),
    ("sse4.1", "penryn"),
    ("sse4a lzcnt popcnt", "amdfam10 barcelona"),
    ("ssse3 sse4a lzcnt popcnt", "btver1"),
    ("sse4.2 popcnt", "x86-64-v2 nehalem westmere corei7 silvermont slm goldmont*"),
    ("sse4.2 popcnt gfni", "tremont"),
    ("avx popcnt", "sandybridge ivybridge corei7-avx core-avx-i"),
    ("avx popcnt lzcnt bmi", "btver2"),
    ("xop popcnt lzcnt", "bdver1"),
    ("xop fma popcnt lzcnt bmi", "bdver2 bdver3"),
    ("xop avx2 fma popcnt lzcnt bmi bmi2", "bdver4"),
    ("avx2 fma popcnt lzcnt bmi bmi2", "x86-64-v3 haswell core-avx2 broadwell skylake znver1 znver2 znver3"),
    ("avx512cd popcnt lzcnt bmi bmi2", "knl knm"),
    (
        "avx512bw avx512cd avx512dq avx512vl popcnt lzcnt bmi bmi2",
        "x86-64-v4 skx skylake-avx512 cascadelake cooperlake cannonlake",
    ),
    (
        "avx512vbmi avx512vbmi2 avx512bitalg avx512vpopcntdq avx512cd avx512dq avx512vl gfni popcnt lzcnt \
         bmi bmi2",
        "icelake* tigerlake rocketlake znver*",
    ),
    (
        "avx10.1 gfni popcnt lzcnt bmi bmi2",
        "sapphirerapids emeraldrapids graniterapids* diamondrapids novalake",
    ),
    (
        "avx2 fma gfni popcnt lzcnt bmi bmi2",
        "alderlake raptorlake meteorlake arrowlake* lunarlake pantherlake wildcatlake gracemont grandridge \
         sierraforest clearwaterforest",
    ),
];

const X86_TUNINGS: Table = &[
    ("idivq-to-divl idivl-to-divb", "atom bonnell"),
    (
        "predictable-select-expensive",
        "i386 i486 i586 i686 pentium* k6* k8* c3* geode lakemont winchip* athlon* opteron* prescott nocona \
         yonah core2 penryn goldmont* tremont gracemont grandridge sierraforest",
    ),
    (
        "predictable-select-expensive idivq-to-divl prefer-256-bit",
        "x86-64-v4 skx skylake-avx512 cascadelake cooperlake cannonlake icelake* tigerlake rocketlake \
         sapphirerapids emeraldrapids graniterapids* diamondrapids",
    ),
    ("predictable-select-expensive idivq-to-divl", "*"),
];

const AARCH64: Table = &[
    ("neon sve", "a64fx neoverse-v1 neoverse-512tvb"),
    (
        "neon sve2",
        "cortex-a320 cortex-a510 cortex-a520* cortex-a710 cortex-a715 cortex-a720* cortex-a725 cortex-x2 \
         cortex-x3 cortex-x4 cortex-x925 neoverse-n2 neoverse-n3 neoverse-v* c1-* grace gb10 olympus \
         cobalt-100 fujitsu-monaka",
    ),
    ("neon", "*"),
];

const AARCH64_TUNINGS: Table = &[
    ("", "cortex-a3* cortex-a510 cortex-a520* cortex-a53 cortex-a55 c1-nano neoverse-e1"),
    (
        "predictable-select-expensive",
        "cortex-a* cortex-x* neoverse-* c1-* thunderx* a64fx ampere1b ampere1c cobalt-100 exynos-m3 falkor \
         fujitsu-monaka gb10 grace kryo olympus saphira",
    ),
];

const RISC_V: Table = &[
    ("m v b", "sifive-p470 sifive-p670 sifive-p870 spacemit-x60 tt-ascalon* xiangshan-kunminghu"),
    ("m v zba zbb", "sifive-x280 sifive-x390"),
    ("m d b", "sifive-p450 veyron-v1 xiangshan-nanhu"),
    ("m d zba zbb", "sifive-p550 mips-p8700"),
    ("m d", "sifive-u* sifive-s54 sifive-s76"),
];

/// By the processor or, without one, by what follows `arm` or `thumb` in the triple.
const ARM: Table = &[
    ("mve.fp thumb-mode", "cortex-m52 cortex-m55 cortex-m85"),
    ("v8.1m.main thumb-mode", "v8.1m.main"),
    ("v6 v8m thumb-mode", "v8m.base cortex-m23"),
    ("v6 thumb-mode", "v6m v6sm cortex-m0* cortex-m1 sc000"),
    ("v7 thumb-mode", "v7m v7em v8m.main cortex-m* sc300 star-mc*"),
    ("v7", "v7r cortex-r*"),
    ("v7 vfp3", "v7* cortex-a5 cortex-a7 cortex-a8 cortex-a9 cortex-a12 cortex-a15 cortex-a17 krait swift"),
    ("v7 neon", "v8* v9* cortex-* neoverse-* exynos-* cyclone kryo"),
    ("v6t2", "v6t2 arm1156*"),
    ("v6", "v6* arm11* mpcore*"),
];

const ARM_TUNINGS: Table = &[(
    "predictable-select-expensive",
    "cortex-a9 cortex-a12 cortex-a15 cortex-a17 cortex-a57 cortex-a72 cyclone krait swift",
)];

fn look_up(table: Table, name: &str) -> Option<&'static str> {
    let fits =
        |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start));
    table.iter().find(|(_, names)| names.split_whitespace().any(fits)).map(|(features, _)| *features)
}

/// Lists of features, with spaces between them. A processor that is not named is the empty string.
pub fn features(
    arch: Arch,
    triple: &str,
    processor: &str,
    tuned_for: &str,
) -> impl Iterator<Item = &'static str> {
    let lists = match arch {
        Arch::X86_64 | Arch::I386 => [
            (arch == Arch::X86_64).then_some("sse2"),
            look_up(X86, processor),
            look_up(X86_TUNINGS, if tuned_for.is_empty() { "i586" } else { tuned_for }),
        ],
        Arch::AArch64 => [None, look_up(AARCH64, processor), look_up(AARCH64_TUNINGS, tuned_for)],
        Arch::RiscV64 => [None, look_up(RISC_V, processor), None],
        Arch::Arm => {
            let name = triple.split('-').next().unwrap_or_default();
            let version = &name[name.find('v').unwrap_or(name.len())..];
            [
                name.starts_with("thumb").then_some("thumb-mode"),
                look_up(ARM, processor).or_else(|| look_up(ARM, version)),
                look_up(ARM_TUNINGS, tuned_for),
            ]
        }
        Arch::Unknown => [None; 3],
    };
    lists.into_iter().flatten()
}
