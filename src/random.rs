//! Random functions for the property tests, with irreducible loops, repeated edges, self-loops, endless
//! loops, unreachable blocks, and phis that `spec-phis` sometimes takes.

use std::fmt::Write;

use fastrand::Rng;

use crate::ir::{Function, Module};
use crate::verify::load;

/// Each seed with its function, as text. The text is printed if a check panics.
pub fn for_each_text(mut check: impl FnMut(&str)) {
    struct Blame<'a>(u64, &'a str);
    impl Drop for Blame<'_> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("seed {}:\n{}", self.0, self.1);
            }
        }
    }
    for seed in 0..std::env::var("SEEDS").map_or(300, |seeds| seeds.parse().unwrap()) {
        let text = function(&mut Rng::with_seed(seed));
        let blame = Blame(seed, &text);
        check(blame.1);
    }
}

pub fn for_each_function(mut check: impl FnMut(&Module, Function)) {
    for_each_text(|text| {
        let (module, function) = parse(text);
        check(&module, function);
    });
}

/// The first function of `text`.
pub fn parse(text: &str) -> (Module, Function) {
    let mut module = Module::index(text).unwrap_or_else(|error| panic!("{error}"));
    let function = load(&mut module, 0).unwrap_or_else(|error| panic!("{error}"));
    (module, function)
}

fn function(rng: &mut Rng) -> String {
    let count = rng.usize(2..28);
    let successors: Vec<Vec<usize>> = (0..count).map(|block| successors(rng, block, count)).collect();
    let mut text = String::from("target triple = \"x86_64\"\ndefine i32 @f(i32 %a, i1 %c) {\n");
    for (block, targets) in successors.iter().enumerate() {
        writeln!(text, "b{block}:").unwrap();
        let mut entries = Vec::new();
        for (from, targets) in successors.iter().enumerate() {
            let value = ["0", "7", "9", "%a", &format!("%v{from}")][rng.usize(..5)].to_owned();
            entries
                .extend(targets.iter().filter(|&&to| to == block).map(|_| format!("[ {value}, %b{from} ]")));
        }
        match entries.is_empty() {
            true => writeln!(text, "  %p{block} = freeze i32 %a"),
            false => writeln!(text, "  %p{block} = phi i32 {}", entries.join(", ")),
        }
        .unwrap();
        let opcode = ["add", "xor", "udiv"][rng.usize(..3)];
        writeln!(text, "  %v{block} = {opcode} i32 %a, %p{block}\n  {}", terminator(rng, block, targets))
            .unwrap();
    }
    text + "}\n"
}

fn successors(rng: &mut Rng, block: usize, count: usize) -> Vec<usize> {
    let fan_out = if block == 0 { 2 } else { [0, 1, 1, 2, 2, 2, 2, 3, 5][rng.usize(..9)] };
    let target =
        |_| if rng.u8(..4) == 0 { rng.usize(1..count) } else { (block + rng.usize(..4)).clamp(1, count - 1) };
    (0..fan_out).map(target).collect()
}

fn terminator(rng: &mut Rng, block: usize, targets: &[usize]) -> String {
    let mut text = match targets {
        [] if rng.bool() => "unreachable".into(),
        [] => format!("ret i32 %v{block}"),
        [to] => format!("br label %b{to}"),
        [yes, no] => format!("br i1 %c, label %b{yes}, label %b{no}"),
        [default, cases @ ..] => {
            let cases: String =
                cases.iter().enumerate().map(|(i, to)| format!(" i32 {i}, label %b{to}")).collect();
            format!("switch i32 %a, label %b{default} [{cases} ]")
        }
    };
    if targets.len() > 1 && rng.u8(..4) == 0 {
        let weights: String =
            targets.iter().map(|_| format!(", i32 {}", rng.u32(..) >> rng.u32(..32))).collect();
        write!(text, ", !prof !{{!\"branch_weights\"{weights}}}").unwrap();
    }
    text
}
