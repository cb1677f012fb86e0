use super::dead::is_removable;
use super::{Effects, is_speculatable};
use crate::ir::Module;

const DECLARATIONS: &str = r#"
declare i32 @any()
declare i32 @reader() #0
declare i32 @old_pure() readnone nounwind willreturn
declare ptr @allocate(i64) allockind("alloc,uninitialized")
declare void @llvm.assume(i1)
declare i32 @llvm.ctpop.i32(i32)
attributes #0 = { nounwind willreturn memory(none, argmem: read) "target-cpu"="znver3" "a"="optsize" }
"#;

/// One letter for each of: reads, writes, throws, diverges, may be removed, may be speculated.
fn letters(instruction: &str) -> String {
    let text = format!("define void @f(ptr %p, i32 %x) {{\n{instruction}\nret void\n}}{DECLARATIONS}");
    let mut module = Module::index(&text).unwrap();
    let function = module.parse_function(0).unwrap();
    let inst = function.insts(function.entry()).next().unwrap();
    let Effects { reads, writes, throws, diverges } = Effects::of(&module, &function, inst);
    let [removable, speculatable] = [is_removable, is_speculatable].map(|ask| ask(&module, &function, inst));
    let answers = [reads, writes, throws, diverges, removable, speculatable];
    "rwtdXS".chars().zip(answers).filter_map(|(letter, holds)| holds.then_some(letter)).collect()
}

#[test]
fn effects_follow_from_opcode_flags_and_attributes() {
    for (instruction, expected) in [
        ("add i32 %x, 1", "XS"),
        ("udiv i32 1, %x", "X"),
        ("sdiv i32 %x, -1", "X"),
        ("sdiv i32 %x, 3", "XS"),
        ("load i32, ptr %p", "rX"),
        ("load atomic i32, ptr %p unordered, align 4", "rX"),
        ("load atomic i32, ptr %p acquire, align 4", "rw"),
        ("store i32 0, ptr %p", "w"),
        ("store volatile i32 0, ptr %p", "rwd"),
        ("call i32 @any()", "rwtd"),
        ("call i32 @any() #0", "rX"),
        ("call i32 @reader()", "rX"),
        ("call i32 @reader() memory(write)", "X"),
        ("call i32 @old_pure()", "X"),
        ("call i32 @old_pure() [ \"deopt\"() ]", "rX"),
        ("call i32 @old_pure() [ \"other\"() ]", "rw"),
        ("call ptr @allocate(i64 4)", "rwtdX"),
        ("call i32 @llvm.ctpop.i32(i32 %x)", "XS"),
        ("call void @llvm.assume(i1 true)", "wX"),
        ("call void @llvm.assume(i1 true) [ \"nonnull\"(ptr %p) ]", "w"),
    ] {
        assert_eq!(letters(instruction), expected, "{instruction}");
    }
}

#[test]
fn attributes_are_found_through_groups() {
    let mut module =
        Module::index(&format!("define void @f() minsize #0 {{ ret void }}{DECLARATIONS}")).unwrap();
    let function = module.parse_function(0).unwrap();
    let found = ["minsize", "target-cpu", "memory", "optsize", "argmem"]
        .map(|key| module.attribute(&function.attributes, key));
    assert_eq!(found, [Some(""), Some("znver3"), Some("none, argmem: read"), None, None]);
}
