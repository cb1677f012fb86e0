//! Random functions for the property tests, with irreducible loops, repeated edges, self-loops, endless
//! loops, unreachable blocks, and phis that `spec-phis` sometimes takes.

use std::fmt::Write;

use fastrand::Rng;

use crate::ir::{Function, Module};
use crate::verify::load;

/// Each seed with its function, as text. The text is printed if a check panics.
pub fn for_each_text(mut check: impl FnMut(&str)) {
    for_each_seed(function, |text, _| check(text));
}

/// Functions that also have landing pads, `indirectbr`s, comparisons, loads and stores, each with a
/// source of further choices.
pub fn for_each_effectful_function(mut check: impl FnMut(&Module, Function, &mut Rng)) {
    for_each_seed(effectful_function, |text, rng| {
        let (module, function) = parse(text);
        check(&module, function, rng);
    });
}

pub fn for_each_seed(write: fn(&mut Rng) -> String, mut check: impl FnMut(&str, &mut Rng)) {
    struct Blame<'a>(u64, &'a str);
    impl Drop for Blame<'_> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("seed {}:\n{}", self.0, self.1);
            }
        }
    }
    for seed in 0..std::env::var("SEEDS").map_or(300, |seeds| seeds.parse().unwrap()) {
        let mut rng = Rng::with_seed(seed);
        let text = write(&mut rng);
        let blame = Blame(seed, &text);
        check(blame.1, &mut rng);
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
        writeln!(text, "  %p{block} = {}", phi(rng, block, &successors, "9")).unwrap();
        let opcode = ["add", "xor", "udiv"][rng.usize(..3)];
        writeln!(text, "  %v{block} = {opcode} i32 %a, %p{block}\n  {}", terminator(rng, block, targets))
            .unwrap();
    }
    text + "}\n"
}

fn effectful_function(rng: &mut Rng) -> String {
    let count = rng.usize(3..16);
    let is_pad: Vec<_> =
        (0..count).map(|block| (1..count - 1).contains(&block) && rng.u8(..5) == 0).collect();
    let mut successors: Vec<_> = (0..count).map(|block| successors(rng, block, count)).collect();
    for targets in &mut successors {
        if let Some(&pad) = targets.iter().find(|&&to| is_pad[to]) {
            *targets = vec![targets.iter().copied().find(|&to| !is_pad[to]).unwrap_or(count - 1), pad];
        }
    }
    let mut text =
        String::from("declare i32 @g()\ndefine i32 @f(i32 %a, i1 %c, ptr %m) personality ptr @g {\n");
    for (block, targets) in successors.iter().enumerate() {
        let phi = phi(rng, block, &successors, "undef");
        let has_phi = phi.starts_with("phi") && rng.bool();
        let mut lines = Vec::from_iter(has_phi.then(|| format!("%p{block} = {phi}")));
        if is_pad[block] {
            lines.push(format!("%l{block} = landingpad i32 cleanup"));
        }
        let stored = if is_pad[block] { format!("%l{block}") } else { "%a".into() };
        if rng.u8(..4) == 0 {
            lines.push(format!("store i32 {stored}, ptr %m"));
        }
        lines.push(match rng.u8(..4) {
            0 => format!("%v{block} = load i32, ptr %m"),
            _ if has_phi => format!("%v{block} = add i32 %p{block}, 1"),
            _ => format!("%v{block} = add i32 %a, 1"),
        });
        lines.push(match targets[..] {
            [next, pad] if is_pad[pad] => format!("invoke i32 @g() to label %b{next} unwind label %b{pad}"),
            [one, other] if rng.u8(..12) == 0 => {
                format!("indirectbr ptr %m, [label %b{one}, label %b{other}]")
            }
            [_, _] if rng.bool() => {
                let branch = terminator(rng, block, targets).replace("%c", &format!("%c{block}"));
                format!("%c{block} = icmp slt i32 %v{block}, 5\n  {branch}")
            }
            _ => terminator(rng, block, targets),
        });
        writeln!(text, "b{block}:\n  {}", lines.join("\n  ")).unwrap();
    }
    text + "}\n"
}

/// What a block starts with: a phi, if anything leads to it.
fn phi(rng: &mut Rng, block: usize, successors: &[Vec<usize>], constant: &str) -> String {
    let mut entries = Vec::new();
    for (from, targets) in successors.iter().enumerate() {
        let value = ["0", "7", constant, "%a", &format!("%v{from}")][rng.usize(..5)].to_owned();
        entries.extend(targets.iter().filter(|&&to| to == block).map(|_| format!("[ {value}, %b{from} ]")));
    }
    if entries.is_empty() { "freeze i32 %a".into() } else { format!("phi i32 {}", entries.join(", ")) }
}

pub fn successors(rng: &mut Rng, block: usize, count: usize) -> Vec<usize> {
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
