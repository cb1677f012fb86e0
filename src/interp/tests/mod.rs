mod library;
mod oracle;
mod programs;
mod structured;

use super::{StopKind, Stream};
use crate::{Ending, Run, RunOptions};

fn options(entry: &str, arguments: &[&str]) -> RunOptions {
    let arguments = arguments.iter().map(|&argument| argument.into()).collect();
    RunOptions {
        entry: entry.into(),
        arguments,
        fuel: 1_000_000,
        memory: 1 << 20,
        stack: 1 << 20,
        ..RunOptions::default()
    }
}

fn finished(text: &str, options: &RunOptions) -> (Run, Ending) {
    let mut run = Run::start(text, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let ending = run.advance(u64::MAX).cloned().unwrap();
    (run, ending)
}

fn result(text: &str, arguments: &[&str]) -> String {
    match finished(text, &options("f", arguments)).1 {
        Ending::Returned { value } => value.unwrap(),
        other => panic!("{other:?}\n{text}"),
    }
}

#[test]
fn integers_have_any_width() {
    let binary = |opcode, ty, a, b| {
        result(
            &format!("define {ty} @f({ty} %a, {ty} %b) {{ %r = {opcode} {ty} %a, %b  ret {ty} %r }}"),
            &[a, b],
        )
    };
    assert_eq!(binary("add", "i7", "63", "1"), "-64");
    assert_eq!(binary("udiv", "i7", "-2", "2"), "63");
    assert_eq!(binary("ashr", "i33", "-4294967296", "31"), "-2");
    // 2^100 * 2^90, and that divided by 2^189.
    assert_eq!(
        binary("shl", "i200", "1267650600228229401496703205376", "90"),
        (num_bigint::BigInt::from(1) << 190u32).to_string()
    );
    assert_eq!(binary("srem", "i200", "-1267650600228229401496703205377", "1024"), "-1");
}

#[test]
fn memory_follows_the_data_layout() {
    let first_byte =
        "define i8 @f() { %p = alloca i32  store i32 16909060, ptr %p  %b = load i8, ptr %p  ret i8 %b }";
    assert_eq!(result(&format!("target datalayout = \"e\"\n{first_byte}"), &[]), "4");
    assert_eq!(result(&format!("target datalayout = \"E\"\n{first_byte}"), &[]), "1");
    let offset = "define i32 @f() { %p = getelementptr {i8, ptr}, ptr null, i32 0, i32 1  %n = ptrtoint \
         ptr %p to i32  ret i32 %n }";
    assert_eq!(result(&format!("target datalayout = \"p:32:32\"\n{offset}"), &[]), "4");
    assert_eq!(result(offset, &[]), "8");
}

#[test]
fn arguments_are_typed_as_values() {
    let second =
        "define i32 @f(ptr %p) { %q = getelementptr i32, ptr %p, i64 1  %v = load i32, ptr %q  ret i32 %v }";
    assert_eq!(result(second, &["i32 [5, 6, 7]"]), "6");
    let length =
        "declare i64 @strlen(ptr) define i64 @f(ptr %s) { %n = call i64 @strlen(ptr %s)  ret i64 %n }";
    assert_eq!(result(length, &["\"four\""]), "4");
    let refusal = |arguments| {
        Run::start("define void @f(i8 %x) { ret void }", &options("f", arguments)).err().unwrap().cause
    };
    assert_eq!(refusal(&[]), "@f(i8 %x) takes 1 argument, not 0");
    assert!(refusal(&["many"]).starts_with("'many' will not do for i8 %x of @f"));
}

#[test]
fn each_fault_stops_the_run_at_its_instruction_and_keeps_the_counts() {
    use StopKind::*;
    let faults = [
        (UnknownExternal, "", "call void @dlopen(ptr null)"),
        (DivisionByZero, "", "%r = udiv i32 1, %zero"),
        (BadAccess, "", "%r = load i32, ptr null"),
        (BadAccess, "%a = alloca i32", "%r = load i64, ptr %a"),
        (BadAccess, "%m = call ptr @malloc(i64 4)  call void @free(ptr %m)", "store i8 0, ptr %m"),
        (BadAccess, "", "store i8 0, ptr @text"),
        (OutOfStack, "", "%r = alloca [2000000 x i8]"),
        (Abort, "", "call void @abort()"),
    ];
    for (expected, before, faulty) in faults {
        let text = format!(
            "@text = constant i8 1  declare void @dlopen(ptr)  declare ptr @malloc(i64)  declare void @free(ptr)
             declare void @abort()  define void @g() {{ ret void }}
             define void @f(i32 %zero) {{ entry: call void @g()  br label %next
             next: {before}\n{faulty}\nret void }}"
        );
        let (run, ending) = finished(&text, &options("f", &["0"]));
        let Ending::Stopped { kind, place: Some(place), .. } = ending else { panic!("{faulty}: {ending:?}") };
        assert_eq!(
            (kind, place.instruction.trim(), &*place.block, place.location.line),
            (expected, faulty, "%next", 5)
        );
        assert_eq!(counters(&run, "g"), [1]);
    }
}

#[test]
fn each_limit_stops_a_run_that_would_not_end() {
    let kind = |body: &str| {
        let text = format!("declare ptr @malloc(i64)  define void @f() {{ entry: br label %a  a: {body} }}");
        let Ending::Stopped { kind, .. } = finished(&text, &options("f", &[])).1 else { panic!("{body}") };
        kind
    };
    assert_eq!(kind("br label %a"), StopKind::OutOfFuel);
    assert_eq!(kind("call void @f()  ret void"), StopKind::OutOfStack);
    assert_eq!(kind("%m = call ptr @malloc(i64 4096)  br label %a"), StopKind::OutOfMemory);
}

#[test]
fn a_run_can_be_interrupted_between_slices() {
    let text = "declare i32 @putchar(i32)  define void @f() { e: br label %a  a: call i32 @putchar(i32 \
         46)  br label %a }";
    let mut run = Run::start(text, &options("f", &[])).unwrap();
    assert_eq!(run.advance(1000), None);
    assert!(matches!(run.interrupt(), Ending::Stopped { kind: StopKind::Interrupted, .. }));
    let [(Stream::Stdout, dots)] = &run.take_output()[..] else { panic!("one piece of output") };
    assert!(
        !dots.is_empty() && counters(&run, "f").iter().any(|count| count.abs_diff(dots.len() as u64) <= 1)
    );
}

#[test]
fn a_path_follows_a_recursive_call_and_comes_back() {
    let text = "define void @f(i1 %again) {
                entry: br i1 %again, label %deeper, label %done
                deeper: call void @f(i1 false)  br label %done
                done: ret void }";
    let (run, _) = finished(text, &RunOptions { watched: Some(0), ..options("f", &["true"]) });
    let (_, function) = crate::random::parse(text);
    let visits = run.path().through(&function).unwrap();
    let name = |id| {
        function.blocks().find(|block| block.as_u32() == id).map(|block| function.block_name(block).text())
    };
    let visits: Vec<_> =
        visits.iter().map(|visit| (name(visit.block).unwrap(), visit.edge, visit.depth)).collect();
    let inner = [("entry", Some(1), 2), ("done", None, 2)];
    let outer = [[("entry", Some(0), 1), ("deeper", None, 1)], [("deeper", Some(0), 1), ("done", None, 1)]];
    assert_eq!(visits, [outer[0], inner, outer[1]].concat());
}

fn counters(run: &Run, name: &str) -> Vec<u64> {
    let text = run.text_profile();
    let record = text.split("\n\n").find(|record| record.lines().any(|line| line == name)).unwrap();
    let values = record.split_once("# Counter Values:\n").unwrap().1;
    values.lines().map_while(|line| line.parse().ok()).collect()
}
