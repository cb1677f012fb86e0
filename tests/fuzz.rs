//! Mutates our own samples and feeds them to each reader. Whatever is read goes on through every pass and the
//! layout, and must verify again. `FUZZ_SECONDS=600 cargo test --test fuzz` runs for long, on new seeds.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};
use std::{env, fs};

use cfgscope::{HotTable, Pipeline, Run, RunOptions, Source};
use fastrand::Rng;

const PASSES_IN_A_PIPELINE: usize = 4;
/// For `pgo-instr-use`. It matches one of the samples.
const PROFILE: &[u8] = include_bytes!("cases/pgo-use.proftext");
const ODDITIES: [&str; 16] = [
    "\"",
    "é",
    "{",
    "}",
    "!",
    "%",
    "-",
    "/*",
    "label ",
    "void ",
    "99999999999999999999999 ",
    "\n",
    "```\n",
    "i1 ",
    "0,",
    " *** ",
];

/// The names in the library's `PASSES`, which it lists when it refuses one.
static PASSES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let error = "no-such-pass".parse::<Pipeline>().err().unwrap();
    let (_, names) = error.cause.split_once("the known passes are ").expect("the error lists the passes");
    names.split(", ").map(String::from).collect()
});

/// Deals out all passes in a random order, each followed by the verifier.
fn pass_lists(rng: &mut Rng) -> Vec<String> {
    let mut passes: Vec<_> = PASSES.iter().map(|name| format!("{name},verify")).collect();
    rng.shuffle(&mut passes);
    passes.chunks(PASSES_IN_A_PIPELINE).map(|passes| passes.join(",")).collect()
}

fn pipeline(passes: &str) -> Pipeline {
    let mut pipeline: Pipeline = passes.parse().unwrap();
    if passes.contains("pgo-instr-use") {
        pipeline.set_profile(PROFILE).unwrap();
    }
    pipeline
}

fn any_pipeline(rng: &mut Rng) -> Pipeline {
    pipeline(&pass_lists(rng)[0])
}

fn samples(folders: &[&str], is_wanted: impl Fn(&str) -> bool) -> Vec<Vec<u8>> {
    let files =
        folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path());
    let mut paths: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| is_wanted(it.to_str().unwrap()))).collect();
    paths.sort();
    paths.into_iter().map(|path| fs::read(path).unwrap()).collect()
}

/// `read` says whether the input was accepted. Each kind of fault leaves its first input in `target/tmp`.
fn fuzz(
    name: &str,
    rounds: u64,
    samples: &[Vec<u8>],
    mutate: fn(&mut Rng, &[u8]) -> Vec<u8>,
    read: impl Fn(&[u8], &mut Rng) -> bool,
) {
    let seconds = env::var("FUZZ_SECONDS").map(|seconds| seconds.parse::<u64>().unwrap()).ok();
    let first = seconds.map_or(0, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs() << 24);
    let started = Instant::now();
    let mut faults = BTreeMap::new();
    let mut tried = 0;
    let mut accepted = 0;
    while seconds.map_or(tried < rounds, |seconds| started.elapsed().as_secs() < seconds) {
        let mut rng = Rng::with_seed(first + tried);
        let sample = &samples[rng.usize(..samples.len())];
        let input = mutate(&mut rng, sample);
        match catch_unwind(AssertUnwindSafe(|| read(&input, &mut rng))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(panic) => {
                let message = panic
                    .downcast_ref::<String>()
                    .map(|text| &**text)
                    .or(panic.downcast_ref::<&str>().copied());
                let kind: String =
                    message.unwrap_or_default().chars().filter(char::is_ascii_alphabetic).take(40).collect();
                let path = format!("{}/fuzz-{name}-{kind}", env!("CARGO_TARGET_TMPDIR"));
                faults.entry(path).or_insert_with_key(|path| fs::write(path, &input).unwrap());
            }
        }
        tried += 1;
    }
    println!("{name}: {accepted} of {tried} inputs were accepted");
    assert!(faults.is_empty(), "these inputs cause faults: {:#?}", faults.keys());
    assert!(accepted > tried / 50);
}

fn mutate_text(rng: &mut Rng, sample: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(sample);
    let separators: &[char] = if rng.u8(..4) == 0 { &['\n'] } else { &[' ', '\n', ',', '('] };
    let mut words: Vec<_> = text.split_inclusive(separators).collect();
    for _ in 0..rng.usize(1..4) {
        let here = rng.usize(..words.len());
        let there = rng.usize(..words.len());
        let alike: Vec<_> =
            words.iter().copied().filter(|word| word.get(..1) == words[here].get(..1)).collect();
        match rng.u8(..16) {
            0..3 => words[here] = "",
            3..5 => words.insert(here, words[there]),
            5..7 => words[here] = ODDITIES[rng.usize(..ODDITIES.len())],
            7 => words.truncate(here + 1),
            _ => words[here] = alike[rng.usize(..alike.len())],
        }
    }
    words.concat().into_bytes()
}

fn mutate_bytes(rng: &mut Rng, sample: &[u8]) -> Vec<u8> {
    if sample.is_ascii() {
        return mutate_text(rng, sample);
    }
    let mut bytes = sample.to_vec();
    for _ in 0..rng.usize(1..4) {
        let here = rng.usize(..bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(here + 1),
            1 => {
                for byte in bytes[here & !7..].iter_mut().take(8) {
                    *byte = 0xff;
                }
            }
            2..5 => bytes[here & !7] = rng.u8(..12),
            _ => bytes[here] = rng.u8(..),
        }
    }
    bytes
}

fn draw(source: &Source, pipeline: &Pipeline, rng: &mut Rng) {
    if rng.u8(..4) == 0 {
        let audit = source.check(pipeline, &Default::default()).unwrap();
        assert!(audit.findings().iter().all(|finding| source.find(finding.function()).is_some()));
        let _ = source.hot(pipeline, None).map(|hot| hot.text(HotTable::Branches, usize::MAX));
    }
    for function in 0..source.functions().count() {
        // A dump may hold no readable print of a function.
        let Ok(mut walk) =
            source.walk(function, pipeline).inspect_err(|error| assert!(source.is_dump(), "{error}"))
        else {
            continue;
        };
        assert!(walk.reasons().chain(walk.titles()).count() == 2 * walk.last_step());
        let step = rng.usize(..=walk.last_step());
        assert!(walk.slides(step..=step).unwrap().contains("</svg>"));
    }
}

#[test]
fn ir() {
    let samples = samples(&["tests/cases", "tests/programs", "www/samples", "www/samples/cgp"], |ending| {
        ending == "ll"
    });
    fuzz("ir", 6000, &samples, mutate_text, |input, rng| {
        let text = String::from_utf8_lossy(input);
        let Ok(source) = Source::open(&text) else { return false };
        for passes in pass_lists(rng) {
            let pipeline = pipeline(&passes);
            draw(&source, &pipeline, rng);
            if Source::parse(&text).is_ok() {
                let result =
                    cfgscope::opt(&text, &pipeline).unwrap_or_else(|error| panic!("{}", error.cause));
                Source::parse(&result.ir()).unwrap_or_else(|error| panic!("{}", error.cause));
            }
        }
        let mut options = RunOptions::default();
        options.fuel = 5000;
        options.memory = 1 << 20;
        options.stack = 1 << 20;
        if let Ok(mut run) = Run::start(&text, &options) {
            assert!(run.advance(u64::MAX).is_some());
        }
        true
    });
}

/// Whatever is refused has an error when it is opened leniently, and is drawn if it opens.
#[test]
fn wrong_ir() {
    let samples =
        samples(&["tests/cases", "tests/inputs", "www/samples"], |ending| ["ll", "txt"].contains(&ending));
    fuzz("wrong-ir", 3000, &samples, mutate_text, |input, rng| {
        let text = String::from_utf8_lossy(input);
        let Ok(source) = Source::open_leniently(&text) else { return false };
        assert_eq!(source.errors().is_empty(), Source::open(&text).is_ok());
        draw(&source, &any_pipeline(rng), rng);
        let other = String::from_utf8_lossy(&samples[rng.usize(..samples.len())]);
        if let Ok(pair) = Source::compare([("a", &text), ("b", if rng.bool() { &text } else { &other })]) {
            draw(&pair, &Pipeline::default(), rng);
        }
        true
    });
}

#[test]
fn dumps() {
    fuzz("dumps", 800, &samples(&["tests/dumps"], |ending| ending == "txt"), mutate_text, |input, rng| {
        let Ok(source) = Source::open(&String::from_utf8_lossy(input)) else { return false };
        draw(&source, &Pipeline::default(), rng);
        if rng.u8(..4) == 0
            && let Ok(mut walk) = source.walk(0, &Pipeline::default())
        {
            walk.reports().take(rng.usize(..8)).for_each(|report| drop(report.details()));
        }
        if let Ok(module) = source.after(0, rng.usize(..8)) {
            let _ = module.walk(0, &any_pipeline(rng)).map(|mut walk| walk.picture(usize::MAX));
        }
        true
    });
}

#[test]
fn machine_code() {
    let samples = samples(&["tests/machine", "www/samples/llc"], |ending| ["mir", "txt"].contains(&ending));
    fuzz("machine", 800, &samples, mutate_text, |input, rng| {
        let text = String::from_utf8_lossy(input);
        let Ok(source) = Source::open(&text).map(Source::with_machine_code) else { return false };
        draw(&source, &Pipeline::default(), rng);
        if let Ok(mut walk) = source.walk(0, &Pipeline::default()) {
            walk.reports().take(rng.usize(..4)).for_each(|report| drop(report.details()));
            drop(walk.explain("bb.4", None));
        }
        let other = String::from_utf8_lossy(&samples[rng.usize(..samples.len())]);
        if let Ok(pair) = Source::compare([("a", &text), ("b", &other)]) {
            draw(&pair, &Pipeline::default(), rng);
        }
        true
    });
}

#[test]
fn profiles() {
    let text = include_str!("profiles/program.ll");
    let samples = samples(&["tests/profiles"], |ending| ending.starts_with("prof"));
    fuzz("profiles", 2000, &samples, mutate_bytes, |input, rng| {
        let mut pipeline = pipeline(&format!("pgo-instr-use,verify,{}", pass_lists(rng)[0]));
        if pipeline.set_profile(input).is_err() {
            return false;
        }
        if let Ok(result) = cfgscope::opt(text, &pipeline) {
            Source::parse(&result.ir()).unwrap_or_else(|error| panic!("{}", error.cause));
        }
        draw(&Source::parse(text).unwrap(), &pipeline, rng);
        true
    });
}
