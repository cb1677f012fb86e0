//! Past a limit comes a refusal that names it. Below the limits nothing overflows a small stack.

use std::fmt::Write;

use cfgscope::{Ending, INPUT_BYTES, Run, RunOptions, Source};

const TRANSFORMS: [&str; 8] = [
    "break-crit-edges",
    "spec-phis",
    "loop-simplify",
    "lcssa",
    "mem2reg",
    "lower-expect",
    "pgo-instr-gen",
    "codegenprepare",
];
const HEAD: &str = "target triple = \"x86_64\"\ndefine i32 @main(i1 %c, i32 %v0) {\nentry: %slot = \
     alloca i32 store i32 %v0, ptr %slot br label %b0\n";

/// A quarter of WebAssembly's.
fn on_a_small_stack(text: String, blocks: usize) {
    let run = move || {
        for passes in TRANSFORMS.into_iter().chain(["print<block-freq>,print<memoryssa>"]) {
            cfgscope::opt(&text, &format!("{passes},verify").parse().unwrap()).unwrap();
        }
        let mut options = RunOptions::default();
        options.arguments = vec!["0".into(), "1".into()];
        assert!(matches!(
            Run::start(&text, &options).unwrap().advance(u64::MAX),
            Some(Ending::Returned { .. })
        ));
        Source::open(&text)
            .unwrap()
            .walk(0, &Default::default())
            .unwrap()
            .picture(0)
            .to_dot()
            .matches("fillcolor")
            .count()
    };
    assert_eq!(std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap(), blocks);
}

#[test]
fn a_chain_of_100_000_blocks() {
    let mut text = HEAD.to_owned();
    for i in 0..100_000 {
        writeln!(text, "b{i}: br i1 %c, label %end, label %b{}", i + 1).unwrap();
    }
    on_a_small_stack(text + "b100000: br label %end end: %r = load i32, ptr %slot ret i32 %r }", 100_003);
}

#[test]
fn loops_nested_1000_deep() {
    let mut text = HEAD.to_owned();
    for i in 0..1000 {
        writeln!(text, "b{i}: br label %b{}", i + 1).unwrap();
    }
    text += "b1000: %inner = load i32, ptr %slot br label %l1000\n";
    for i in (1..=1000).rev() {
        writeln!(text, "l{i}: br i1 %c, label %b{}, label %l{}", i - 1, i - 1).unwrap();
    }
    on_a_small_stack(text + "l0: ret i32 %inner }", 2003);
}

#[test]
fn a_chain_of_100_000_values() {
    let mut text = HEAD.to_owned() + "b0: br i1 %c, label %side, label %join side: br label %join\n";
    text += "join: %v1 = phi i32 [ 7, %b0 ], [ 9, %side ]\n";
    for i in 1..100_000 {
        writeln!(text, "%v{} = {} i32 %v{i}, %v0", i + 1, ["add nsw", "or", "xor"][i % 3]).unwrap()
    }
    on_a_small_stack(
        text + "%w = sext i32 %v100000 to i64 %p = getelementptr [0 x i8], ptr %slot, i64 %w %r = load \
             i32, ptr %p ret i32 %r }",
        4,
    );
}

#[test]
fn deep_nesting_is_refused_or_read_without_recursion() {
    let nested = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(100_000), close.repeat(100_000))
    };
    for ty in [nested("[1 x ", "i8", "]"), nested("", "i8", "*"), nested("{", "", "}")] {
        assert!(
            Source::parse(&format!("@g = external global {ty}"))
                .err()
                .unwrap()
                .cause
                .contains("limit of 200")
        );
    }
    assert!(Source::parse(&format!("!0 = {}", nested("!{", "", "}"))).is_ok());
    assert!(Source::parse(&format!("@g = global i64 {}", nested("add (i64 1, i64 ", "0", ")"))).is_ok());
}

#[test]
fn too_many_bytes_blocks_steps_or_slides_are_refused() {
    let refusal = Source::open(&" ".repeat(INPUT_BYTES + 1)).err().unwrap();
    assert!(refusal.cause.contains("limit of 256 MiB"), "{refusal}");

    let chain = |blocks: usize, cases: &str| {
        let mut text = String::from("define void @f(i8 %n) {");
        for i in 0..blocks {
            writeln!(text, "b{i}: switch i8 %n, label %b{} [{cases}]", i + 1).unwrap();
        }
        Source::parse(&format!("{text} b{blocks}: br label %end end: ret void }}")).unwrap()
    };
    let passes = "break-crit-edges".parse().unwrap();
    assert!(
        chain(250_000, "").walk(0, &passes).err().unwrap().cause.contains("limit for a picture is 250000")
    );
    // Past the limit a body is not even read, so its error goes unseen.
    let unread = format!("source_filename = \"a\"\ndefine void @f() {{\n{}}}", "b:\n".repeat(250_001));
    assert!(Source::open(&unread).unwrap().walk(0, &passes).err().unwrap().cause.contains("250001 blocks"));
    let cases: String = (0..101).map(|i| format!("i8 {i}, label %end ")).collect();
    assert!(chain(5000, &cases).walk(0, &passes).err().unwrap().cause.contains("limit of 500000"));
    assert!(
        chain(5, &cases)
            .walk(0, &passes)
            .unwrap()
            .slides(0..=505)
            .unwrap_err()
            .cause
            .contains("limit of 500")
    );
}
