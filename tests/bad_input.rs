//! Bad input gets an error with a place and a cause, and never a panic.

use cfgscope::{Pipeline, Source};

/// `text` has a `^` just before the place that the error must point at.
#[track_caller]
fn check_module(text: &str, cause: &str) {
    let (before, _) = text.split_once('^').unwrap();
    let error = Source::parse(&text.replacen('^', "", 1)).err().expect("it is refused");
    assert!(error.cause.contains(cause), "{error}");
    let at = error.location.as_ref().unwrap();
    let line = before.rsplit('\n').next().unwrap();
    assert_eq!((at.line, at.column), (before.matches('\n').count() + 1, line.chars().count() + 1), "{error}");
}

#[track_caller]
fn check(body: &str, cause: &str) {
    check_module(&format!("declare i32 @g()\ndefine i32 @f(i1 %c, i32 %n, ptr %p) {{\n{body}\n}}"), cause);
}

#[test]
fn syntax_errors() {
    check("%x = ^ad i32 1, 2", "expected an instruction, found 'ad'");
    check("call i32 @g()\n^stor i32 1, ptr %p", "found 'stor'");
    check("%x = add ^int %n, %n", "expected a type, found 'int'");
    check("%x = add i32 %n ^2", "expected ','");
    check("%x = icmp ^oeq i32 %n, 0", "a predicate");
    check("%\"é\" = add i32 %n, ^1.5", "not a value of type i32");
    check("%x = add i32 %n, 1\n^next: ret i32 0", "%0 ends here without a terminator");
    check("ret i32 ^%missing", "no value %missing");
    check("br label ^%nowhere", "no block %nowhere");
    check("%x = add i32 1, 1\n^%x = add i32 1, 1", "defined twice");
    check("%5 = add i32 1, 1\n^%3 = add i32 1, 1", "out of order");
    check("%x = add i64 ^%n, 1", "%n has type i32, but is used here as i64");
    check("^%x = store i32 1, ptr %p", "no value to name");
    check("call void ^@h()", "@h is neither defined nor declared");
    check("ret i32 0, !dbg ^!9", "!9 is not defined");
    check("%x = extractvalue [2 x i8] undef, ^2", "no member");
    check("%x = extractvalue { i8 } undef, ^1", "no member");
    check("call void asm \"nop\", ^\"()\nret i32 0", "never closed");
    check_module("define void @f() ^{\n  ret void\n", "never closed");
    check_module("^int main() { return 0; }", "expected LLVM IR");
    check_module("^%x = add i32 1, 2", "inside a function");
    check_module("@s = constant [3 x i8] ^c\"four\"", "4 bytes");
    check_module("@a = global ptr ^@b", "@b is neither");
    check_module("@a = global ^i0 0", "an integer has 1 to");
}

#[test]
fn verifier_errors() {
    let diamond = "top: br i1 %c, label %a, label %b\na: %v = add i32 %n, 1 br label %b\nb:\n";
    check(&format!("{diamond}^%r = phi i32 [ 1, %a ] ret i32 %r"), "no entry for its predecessor %top");
    check(
        &format!("{diamond}^%r = phi i32 [ 1, %a ], [ 1, %top ], [ 1, %b ] ret i32 %r"),
        "%b, which is not a predecessor",
    );
    check(&format!("{diamond}^ret i32 %v"), "%v does not dominate this use");
    check(&format!("{diamond}^%r = phi i32 [ %v, %a ], [ %v, %top ] ret i32 %r"), "from %top");
    check(
        &format!("{diamond}%z = freeze i32 0 ^%r = phi i32 [ 1, %a ], [ 1, %top ] ret i32 %r"),
        "a phi must come before",
    );
    check("top: br i1 %c, label %b, label %b b: ^%r = phi i32 [ 1, %top ] ret i32 %r", "2, not 1");
    check(
        "top: br i1 %c, label %b, label %b b: ^%r = phi i32 [ 1, %top ], [ 2, %top ] ret i32 %r",
        "two values",
    );
    check("^%x = add i32 %x, 1 ret i32 %x", "does not dominate");
    check("top: ^br label %top", "entry block");
    check(
        "%v = invoke i32 @g() to label %a unwind label %b a: ret i32 %v b: landingpad i8 cleanup ^ret i32 %v",
        "does not dominate",
    );
    check("^invoke i32 @g() to label %a unwind label %a a: ret i32 0", "does not start with a pad");
    check("^atomicrmw fadd ptr %p, i32 1 seq_cst ret i32 0", "must be a float");
    check("^getelementptr i8, <2 x ptr> undef, <4 x i8> undef ret i32 0", "as long as the others");
    check("^ret i64 0", "must be i32, not i64");
    check("^br i32 %n, label %a, label %a a: ret i32 0", "must be i1");
    check("^%x = fadd i32 %n, %n ret i32 0", "must be a float");
    check("^%x = load i32, i32 %n ret i32 0", "must be a pointer");
    check("^%x = zext i32 %n to i8 ret i32 0", "cannot turn i32 into i8");
    check("^%x = select i1 %c, i32 1, i8 2 ret i32 0", "must be i32, not i8");
    check(
        "^switch i32 %n, label %a [ i32 -1, label %a i32 4294967295, label %a ] a: ret i32 0",
        "two cases for -1",
    );
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let error = Source::parse("define void @f() {\n\tret viod\n}").err().unwrap();
    assert_eq!(error.to_string(), "2:6: error: expected a type, found 'viod'\n ret viod\n     ^");
}

#[test]
fn deep_nesting_is_refused_or_read_without_recursion() {
    let nested = |open: &str, core: &str, close: &str| {
        format!("{}{core}{}", open.repeat(100_000), close.repeat(100_000))
    };
    for ty in [nested("[1 x ", "i8", "]"), nested("", "i8", "*"), nested("{", "", "}")] {
        assert!(Source::parse(&format!("@g = external global {ty}")).err().unwrap().cause.contains("limit"));
    }
    assert!(Source::parse(&format!("!0 = {}", nested("!{", "", "}"))).is_ok());
    assert!(Source::parse(&format!("@g = global i64 {}", nested("add (i64 1, i64 ", "0", ")"))).is_ok());
}

#[test]
fn a_chain_of_100_000_blocks_goes_through_on_a_small_stack() {
    let chain: String =
        (0..100_000).map(|i| format!("b{i}: br i1 %c, label %end, label %b{}\n", i + 1)).collect();
    let text = format!("define void @f(i1 %c) {{ {chain} b100000: unreachable end: ret void }}");
    let run = move || {
        let mut walk =
            Source::parse(&text).unwrap().walk(0, &"break-crit-edges,spec-phis".parse().unwrap()).unwrap();
        (walk.last_step(), walk.picture(0).to_dot().matches(" -> ").count())
    };
    let result = std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
    assert_eq!(result, (100_000, 200_000));
}

#[test]
fn whatever_a_mutation_leaves_readable_survives_the_passes_and_the_layout() {
    let files =
        ["tests/cases", "www/samples"].into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension() == Some("ll".as_ref()))
        .collect();
    paths.sort();
    let pipeline: Pipeline = "spec-phis,verify,break-crit-edges,verify,print<block-freq>".parse().unwrap();
    let rounds = std::env::var("MUTATIONS").map_or(400, |rounds| rounds.parse().unwrap());
    let (mut rng, mut survivors) = (fastrand::Rng::with_seed(1), 0);
    for path in paths {
        let original = std::fs::read_to_string(path).unwrap();
        let words: Vec<&str> = original.split_inclusive([' ', '\n', ',', '(']).collect();
        for _ in 0..rounds {
            let text = mutate(&mut rng, words.clone());
            let Ok(source) = Source::parse(&text) else { continue };
            let result =
                cfgscope::opt(&text, &pipeline).unwrap_or_else(|error| panic!("{error}\n{text}")).ir();
            Source::parse(&result).unwrap_or_else(|error| panic!("{error}\n{text}"));
            for function in 0..source.functions().count() {
                assert!(
                    source
                        .walk(function, &pipeline)
                        .unwrap()
                        .picture(usize::MAX)
                        .to_svg()
                        .ends_with("</svg>\n")
                );
            }
            survivors += 1;
        }
    }
    assert!(survivors > rounds);
}

fn mutate(rng: &mut fastrand::Rng, mut words: Vec<&str>) -> String {
    for _ in 0..rng.usize(1..3) {
        let (here, there) = (rng.usize(..words.len()), rng.usize(..words.len()));
        let alike: Vec<_> =
            words.iter().copied().filter(|word| word.get(..1) == words[here].get(..1)).collect();
        match rng.u8(..5) {
            0 => words[here] = "",
            1 => words.insert(here, words[there]),
            2 => {
                words[here] =
                    ["\"", "é", "{", "}", "!", "%", "-", "/*", "label ", "void ", "99999999999999999999999 "]
                        [rng.usize(..11)]
            }
            _ => words[here] = alike[rng.usize(..alike.len())],
        }
    }
    words.concat()
}
