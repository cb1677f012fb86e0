//! What the corpus holds.

use crate::llvm::Release::{self, Current, Llvm12};
use crate::sources::{EXCEPTIONS, IMAGE, SPRINTF};

const SEEDS: u64 = 24;

const FLOW: &str = "xtask/sources/flow.c";
const HANDLERS: &str = "xtask/sources/handlers.cpp";
const READER: &str = "tests/real/reader.c";
const VALUES: &str = "tests/programs/values.c";

const NAMES: &str = "-fno-discard-value-names";
pub const UNOPTIMISED: &str = "-O0 -Xclang -disable-O0-optnone -fno-discard-value-names";
/// What the front end gives the optimiser, which has lifetimes, `!tbaa` and `llvm.expect`.
const FRONT_END: &str = "-O1 -Xclang -disable-llvm-passes";
/// Real code has few hints, so this gives one to every `if`, in a pattern that follows the line numbers.
const HINTS: &str = "-Dif(...)=if(__builtin_expect((__VA_ARGS__)?1:0,__LINE__%3==0))";
/// A clang from conda does not look there by itself.
pub const SYSTEM_HEADERS: &str = "-idirafter /usr/include -idirafter /usr/include/x86_64-linux-gnu";

/// Each is run on the result of the one before, and leaves code as some passes of `-O2` find it.
pub const STAGES: [(&str, &str); 3] = [
    ("early", "function(lower-expect,sroa,early-cse)"),
    (
        "inlined",
        "function(simplifycfg,instcombine<no-verify-fixpoint>),cgscc(inline),globaldce,\
         function(sroa,early-cse)",
    ),
    (
        "loops",
        "function(jump-threading,correlated-propagation,simplifycfg,\
         instcombine<no-verify-fixpoint>,loop-simplify)",
    ),
];
/// Enough of Csmith's programs for the stages.
const STAGED_SEEDS: u64 = 6;

pub struct Recipe {
    pub name: String,
    pub release: Release,
    pub source: Source,
    /// Whether to run it, and keep its output and its profile.
    pub is_program: bool,
    /// Whether to keep each of its `STAGES` in its place.
    pub is_staged: bool,
}

pub enum Source {
    /// Arguments, with spaces between them.
    Clang(String),
    /// The flags with which to compile `words.rs`.
    Rustc(&'static str),
    /// A seed, and the passes that tidy the unoptimised IR.
    Csmith(u64, &'static str),
    Stress(u64),
    ConstantPhis(u64),
}

pub fn all(first_seed: u32) -> Vec<Recipe> {
    let mut recipes = vec![
        module("words-g", Current, Source::Rustc("-g")),
        module("words-O", Current, Source::Rustc("-O")),
        module("exceptions-O2", Current, clang(&["-O2", EXCEPTIONS])),
        module("image-O2", Current, clang(&["-O2", IMAGE])),
        module("image-O0", Current, clang(&[UNOPTIMISED, IMAGE])),
        module("image-hints", Current, clang(&[FRONT_END, HINTS, IMAGE])),
        module("sprintf-O2-g", Current, clang(&["-O2 -g", NAMES, SPRINTF])),
        module("reader-O0-g", Current, clang(&[UNOPTIMISED, "-g", READER])),
        module("reader-O2-g", Current, clang(&["-O2 -g", READER])),
        module("values-O2", Current, clang(&["-O2", VALUES])),
        module("escapes-O2", Current, clang(&["-O2 -DWITH_ESCAPES", NAMES, FLOW])),
        module("escapes-front-end", Current, clang(&[FRONT_END, "-DWITH_ESCAPES", FLOW])),
        module("funclets-O1", Current, clang(&["-O1 --target=x86_64-pc-windows-msvc", NAMES, HANDLERS])),
        module("image-O2", Llvm12, clang(&["-O2", NAMES, SYSTEM_HEADERS, IMAGE])),
        module("sprintf-O1", Llvm12, clang(&["-O1", SPRINTF])),
        staged("image", clang(&[FRONT_END, HINTS, IMAGE])),
        staged("sprintf", clang(&[FRONT_END, "-g", SPRINTF])),
        staged("exceptions", clang(&[FRONT_END, EXCEPTIONS])),
        staged("words", Source::Rustc("-O -Cno-prepopulate-passes")),
        program("flow-O1", clang(&["-O1", NAMES, FLOW])),
        program("flow-front-end", clang(&[FRONT_END, FLOW])),
        program("handlers-O1", clang(&["-O1", NAMES, HANDLERS])),
        program("handlers-O0", clang(&[UNOPTIMISED, HANDLERS])),
    ];
    for seed in u64::from(first_seed)..u64::from(first_seed) + SEEDS {
        recipes.extend([
            program(&format!("csmith-{seed}"), Source::Csmith(seed, "sroa,simplifycfg")),
            module(&format!("stress-{seed}"), Current, Source::Stress(seed)),
            module(&format!("csmith-{seed}"), Llvm12, Source::Csmith(seed, "sroa,instcombine")),
            module(&format!("phis-{seed}"), Llvm12, Source::ConstantPhis(seed)),
        ]);
    }
    for seed in u64::from(first_seed)..u64::from(first_seed) + STAGED_SEEDS {
        recipes.push(staged(&format!("csmith-{seed}"), Source::Csmith(seed, "prof-inject")));
    }
    recipes
}

fn module(name: &str, release: Release, source: Source) -> Recipe {
    Recipe { name: name.into(), release, source, is_program: false, is_staged: false }
}

fn program(name: &str, source: Source) -> Recipe {
    Recipe { is_program: true, ..module(name, Current, source) }
}

fn staged(name: &str, source: Source) -> Recipe {
    Recipe { is_staged: true, ..module(name, Current, source) }
}

fn clang(arguments: &[&str]) -> Source {
    Source::Clang(arguments.join(" "))
}
