//! What WASI's headers, WebAssembly and libc++ ask of the library. `tests/programs` has glibc's side.

use super::{finished, options, result};
use crate::interp::{Signature, StopKind};
use crate::{Ending, RunOptions};

const WASM: &str = "target datalayout = \"e-p:32:32-i64:64\"  target triple = \"wasm32-unknown-wasip1\"\n";

fn stop(text: &str) -> (StopKind, String) {
    match finished(text, &options("f", &[])).1 {
        Ending::Stopped { kind, cause, .. } => (kind, cause),
        other => panic!("{other:?}\n{text}"),
    }
}

#[test]
fn a_renamed_main_runs_and_takes_a_command_line() {
    let text = format!("{WASM}define i32 @__main_argc_argv(i32 %count, ptr %words) {{ ret i32 %count }}");
    assert_eq!(
        finished(&text, &options("main", &["a", "b"])).1,
        Ending::Returned { value: Some("3".into()) }
    );
    let (module, function) = crate::random::parse(&text);
    assert!(Signature::of(&module, &function).takes_command_line);
}

#[test]
fn errno_as_a_variable_has_wasis_numbers() {
    let text = r#"@errno = external thread_local global i32  @r = constant [2 x i8] c"r\00"
        declare ptr @fopen(ptr, ptr)
        define i32 @f() { call ptr @fopen(ptr @r, ptr @r)  %e = load i32, ptr @errno  ret i32 %e }"#;
    // ENOENT, in wasi-libc's `__errno_values.h`.
    assert_eq!(result(text, &[]), "44");
}

#[test]
fn wasm_has_a_short_long_and_a_long_time() {
    let text = WASM.to_owned()
        + r#"@format = constant [4 x i8] c"%ld\00"  declare i32 @scanf(ptr, ...)  declare i64 @time(ptr)
        define i64 @f() {
          %p = alloca i64  store i64 -1, ptr %p
          call i64 @time(ptr %p)
          call i32 (ptr, ...) @scanf(ptr @format, ptr %p)
          %v = load i64, ptr %p  ret i64 %v }"#;
    let ending = finished(&text, &RunOptions { input: "-1".into(), ..options("f", &[]) }).1;
    assert_eq!(ending, Ending::Returned { value: Some(u32::MAX.to_string()) });
}

#[test]
fn wasm_passes_structs_by_their_address() {
    let text = WASM.to_owned()
        + "declare void @div(ptr, i32, i32)  declare void @llvm.va_start.p0(ptr)
        define i32 @second(i32 %n, ...) {
          %list = alloca ptr  call void @llvm.va_start.p0(ptr %list)
          %next = load ptr, ptr %list  %pair = load ptr, ptr %next
          %p = getelementptr i32, ptr %pair, i32 1  %v = load i32, ptr %p  ret i32 %v }
        define i32 @f() {
          %pair = alloca {i32, i32}
          call void @div(ptr sret({i32, i32}) %pair, i32 -17, i32 5)
          %v = call i32 (i32, ...) @second(i32 1, ptr byval({i32, i32}) %pair)  ret i32 %v }";
    assert_eq!(result(&text, &[]), "-2");
}

#[test]
fn libcxx_sorts_numbers_and_has_no_streams() {
    let sort = "@_ZNSt3__26__sortIRNS_6__lessIiiEEPiEEvT0_S5_T_";
    let text = format!(
        "@v = global [3 x i32] [i32 5, i32 -3, i32 1]  declare void {sort}(ptr, ptr, ptr)
        define i32 @f() {{
          %end = getelementptr i32, ptr @v, i32 3  call void {sort}(ptr @v, ptr %end, ptr null)
          %first = load i32, ptr @v  ret i32 %first }}"
    );
    assert_eq!(result(&text, &[]), "-3");
    let (kind, cause) = stop(
        "@_ZNSt3__24coutE = external global ptr
        define void @f() { %table = load ptr, ptr @_ZNSt3__24coutE  ret void }",
    );
    assert!(kind == StopKind::UnknownExternal && cause.contains("no C++ streams"), "{cause}");
}

#[test]
fn using_what_a_failed_fopen_returns_says_why_it_failed() {
    let (kind, cause) =
        stop("declare i32 @fgetc(ptr)  define void @f() { call i32 @fgetc(ptr null)  ret void }");
    assert!(kind == StopKind::BadAccess && cause.contains("fopen always fails"), "{cause}");
}
