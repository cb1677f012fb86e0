use fastrand::Rng;

use super::*;

const TEXT: &str = include_str!("../../tests/profiles/program.proftext");

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/profiles/{name}")).unwrap()
}

/// One for each version of the indexed and the raw format.
fn binary_files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let indexed = [12, 15, 16, 17, 18, 19, 22, 23].map(|release| format!("llvm{release}.profdata"));
    let raw = [12, 13, 14, 18, 22, 23].map(|release| format!("llvm{release}.profraw"));
    indexed.into_iter().chain(raw).map(|name| (name.clone(), fixture(&name)))
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    Profile::read(file.as_ref()).unwrap_err().to_string()
}

#[test]
fn every_format_holds_what_llvm_profdata_shows() {
    let stored = Profile::read(&fixture("llvm22.profdata")).unwrap();
    for (name, file) in binary_files().chain([("text".into(), TEXT.into())]) {
        let profile = Profile::read(&file).unwrap();
        // Before LLVM 18 a static function's name has a colon after its file.
        assert_eq!(profile.to_text().replace(".c:", ".c;"), TEXT, "{name}");
        assert_eq!(profile.summary(), stored.summary(), "{name}");
        assert!(Profile::starts_like_one(&file[..40], &String::from_utf8_lossy(&file[..40])), "{name}");
    }
    assert!(!Profile::starts_like_one(
        &fixture("program.ll"),
        &String::from_utf8_lossy(&fixture("program.ll"))
    ));
}

#[test]
fn text_as_it_is_saved_reads_the_same() {
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [windows.into_bytes(), wide, TEXT.trim_end().into()] {
        assert_eq!(Profile::read(&saved).unwrap().to_text(), TEXT);
    }
}

#[test]
fn the_parts_of_a_raw_profile_add_up() {
    let profile = Profile::read(&fixture("llvm22.profraw").repeat(2)).unwrap();
    let (_, work) = profile.records_of("work").next().unwrap();
    assert_eq!(work.counters, [200, 50, 2]);
    assert_eq!(work.sites[SiteKind::Size as usize], [[(3, 50)]]);
    let targets = work.sites[SiteKind::CallTarget as usize][0].iter();
    let targets: Vec<_> =
        targets.map(|&(target, count)| (profile.target_name(target).unwrap(), count)).collect();
    assert_eq!(targets, [("program.c;twice", 150), ("program.c;negate", 50)]);
}

#[test]
fn a_front_end_profile_is_refused_with_the_flag_to_use() {
    let text = "main\n# Func Hash:\n24\n# Num Counters:\n1\n# Counter Values:\n1\n";
    for file in [fixture("front-end.profraw"), fixture("front-end.profdata"), text.into(), ":fe\n".into()] {
        assert!(Profile::starts_like_one(&file, &encoding_rs::UTF_8.decode(&file).0));
        assert!(refusal(file).ends_with("compile with -fprofile-generate instead"));
    }
}

#[test]
fn errors_name_their_cause() {
    let patched = |name: &str, offset: usize, bytes: &[u8]| {
        let mut file = fixture(name);
        file[offset..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    for (file, cause) in [
        (Vec::new(), "the profile is empty"),
        (fixture("program.ll"), "this is no profile"),
        ("main:100:1\n 1: 100\n".into(), "-fprofile-sample-use=PROFILE"),
        (b"\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53\x67\x07".into(), "-fprofile-sample-use=PROFILE"),
        (":ir\nf\n7\n2\n1\n".into(), "5:2: error: the profile is truncated: a counter's value is missing"),
        (":ir\nf\n7\n2\n1\n-4\n".into(), "6:1: error: expected a counter's value"),
        (":ir\nf\n7\n18446744073709551615\n1\n".into(), "truncated"),
        (":ir\n:single_byte_coverage\n".into(), "a coverage profile"),
        (patched("llvm22.profdata", 8, &[15]), "has version 15"),
        (patched("llvm22.profraw", 8, &[12]), "has version 12"),
        (patched("llvm22.profraw", 24, &[0xff; 8]), "bytes are needed for the table of functions"),
        (patched("llvm22.profraw", 40, &[0x7f; 8]), "bytes are needed for the counters"),
    ] {
        let message = refusal(file);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_binary_profile_that_is_cut_anywhere_is_said_to_be_truncated() {
    for (name, file) in binary_files() {
        for length in 1..file.len() {
            let message = refusal(&file[..length]);
            assert!(message.contains("truncated"), "{name} at {length}: {message}");
        }
    }
}

/// A length that was trusted would abort the test by its allocation.
#[test]
fn a_damaged_profile_is_refused_or_can_be_used() {
    const EXTREMES: [u64; 6] = [0, 1 << 31, u32::MAX as u64, 1 << 40, 1 << 63, u64::MAX];
    let ir = String::from_utf8(fixture("program.ll")).unwrap();
    let files: Vec<_> = binary_files().map(|(_, file)| file).chain([TEXT.into()]).collect();
    let mut refused = 0;
    let rounds = std::env::var("MUTATIONS").map_or(3000, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let mut file = rng.choice(&files).unwrap().clone();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..file.len() - 8);
            let extreme = rng.choice(EXTREMES).unwrap();
            match rng.u8(..4) {
                0 => file[at] ^= 1 << rng.u8(..8),
                1 => file[at & !7..][..8].copy_from_slice(&extreme.to_le_bytes()),
                2 => drop(file.splice(at..=at, extreme.to_string().into_bytes())),
                _ => drop(file.drain(at..at + rng.usize(1..8))),
            }
        }
        let mut pipeline: crate::Pipeline = "pgo-instr-use".parse().unwrap();
        match pipeline.set_profile(&file) {
            Ok(()) => drop(crate::Source::parse(&crate::opt(&ir, &pipeline).unwrap().ir()).unwrap()),
            Err(_) => refused += 1,
        }
    }
    assert!((rounds / 4..rounds).contains(&refused));
}

#[test]
fn sizes_fall_into_llvms_ranges() {
    let described = [0, 8, 9, 15, 16, 17, 300, 512, 513, 1024]
        .map(|size| Profile::default().describe(SiteKind::Size, size_class(size)));
    let large = "513 or more";
    assert_eq!(
        described,
        ["0", "8", "9 to 15", "9 to 15", "16", "17 to 31", "257 to 511", "512", large, large]
    );
}
