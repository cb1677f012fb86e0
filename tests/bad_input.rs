//! Bad input gets an error with a place and a cause, and never a panic.

use cfgscope::Source;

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
    assert_eq!(
        error.to_string(),
        "2:6: error: expected a type, found 'viod'; did you mean 'void'?\n ret viod\n     ^"
    );
}

#[test]
fn a_file_that_is_not_ir_is_named_with_the_way_on() {
    let lossy = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let files = [
        (lossy(b"BC\xc0\xde\x35\x14\0\0\x05\0\0\0"), "llvm-dis"),
        (lossy(b"\x7fELF\x02\x01\x01\0\0\0"), "clang -S -emit-llvm"),
        (lossy(b"d\0e\0f\0i\0n\0e\0"), "UTF-16 without a byte-order mark"),
        (lossy(include_bytes!("profiles/llvm22.profdata")), "--profile"),
        (lossy(include_bytes!("profiles/llvm22.profraw")), "--profile"),
        (include_str!("profiles/program.proftext").into(), "--profile"),
        (include_str!("profiles/program.c").into(), "C or C++ source: compile it with 'clang -S -emit-llvm"),
        ("pub fn f() {}".into(), "rustc --emit=llvm-ir"),
        ("\t.text\n\t.globl f\nf:\n\tret\n".into(), "assembly"),
        (
            "# *** IR Dump After X86 LEA Fixup (x86-fixup-LEAs) ***:\n# Machine code for function f\n".into(),
            "no function with a block",
        ),
    ];
    for (text, advice) in files {
        let error = Source::open(&text).err().unwrap();
        assert!(error.cause.contains(advice), "{error}");
    }
}
