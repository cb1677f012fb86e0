use super::Strictness::{self, Code, Metadata, Shape, Text};
use super::{forms, successors, without_comments};

const MODULE: &str = r#"
%pair = type { i32, i32 }
%other = type { i32, i32 }

define i32 @"f; %x"(i1 %c, ptr %p) #0 !dbg !3 {
entry:
  %slot = alloca %pair, align 4
  br i1 %c, label %left, label %"the right", !prof !0

left:                                             ; preds = %entry
  %a = load i32, ptr %p, align 4, !dbg !4, !range !1
    #dbg_value(i32 %a, !5, !DIExpression(), !4)
  br label %join, !llvm.loop !6

"the right":                                      ; preds = %entry
  call void asm "nop %c !0 #0", ""() #1
  br label %join, !llvm.loop !6

join:                                             ; preds = %"the right", %left
  %r = phi i32 [ %a, %left ], [ 7, %"the right" ], !dbg !4
  %sum = sub nsw i32 %r, 1
  ret i32 %sum
}

attributes #0 = { nounwind memory(read, argmem: none) }
attributes #1 = { cold }

!0 = !{!"branch_weights", i32 3, i32 5}
!1 = !{i32 0, i32 9}
!3 = distinct !DISubprogram(name: "f", scope: null, unit: !9)
!4 = !DILocation(line: 2, column: 3, scope: !3)
!5 = !DILocalVariable(name: "a", scope: !3)
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = distinct !DICompileUnit(language: DW_LANG_C11)
!10 = !DILocation(line: 2, column: 3, scope: !3)
"#;

/// Checks that the replacements in `MODULE` are seen from the level `first` on, and not below it.
#[track_caller]
fn check(replacements: &[(&str, &str)], first: Option<Strictness>) {
    let mut changed = MODULE.to_string();
    for (old, new) in replacements {
        assert!(changed.contains(old), "{old} is not in the module");
        changed = changed.replace(old, new);
    }
    for level in [Shape, Code, Metadata, Text] {
        let [before, after] = [MODULE, &changed].map(|ir| forms(ir, level).remove(0).text);
        let should_differ = first.is_some_and(|first| level >= first);
        assert_eq!(before != after, should_differ, "at {level:?}:\n{before}\n{after}");
    }
}

#[test]
fn edges_always_count() {
    check(&[(r#"label %left, label %"the right""#, "label %left, label %join")], Some(Shape));
}

#[test]
fn instructions_and_their_operands_are_code() {
    check(&[("sub nsw", "sub")], Some(Code));
    check(&[("i32 %r, 1", "i32 %a, 1")], Some(Code));
    check(&[("alloca %pair", "alloca %other")], Some(Code));
    check(&[("nop %c", "nop %p")], Some(Code));
    check(&[(r#"[ %a, %left ], [ 7, %"the right" ]"#, r#"[ 7, %left ], [ %a, %"the right" ]"#)], Some(Code));
    check(&[(r#"label %left, label %"the right""#, r#"label %"the right", label %left"#)], Some(Code));
}

#[test]
fn attributes_weights_and_kinds_of_metadata_are_code() {
    check(&[("argmem: none", "argmem: write")], Some(Code));
    check(&[("{ cold }", "{ hot }")], Some(Code));
    check(&[("i32 3, i32 5", "i32 5, i32 3")], Some(Code));
    check(&[(", !range !1", "")], Some(Code));
}

#[test]
fn debug_info_is_metadata() {
    check(&[("align 4, !dbg !4", "align 4")], Some(Metadata));
    check(&[("], !dbg !4", "]")], Some(Metadata));
    check(&[("!4 = !DILocation(line: 2", "!4 = !DILocation(line: 0")], Some(Metadata));
    check(&[("column: 3, scope: !3", "column: 3, scope: !3, inlinedAt: !10")], Some(Metadata));
    check(&[(r#"name: "f""#, r#"name: "g""#)], Some(Metadata));
    check(&[(r#"name: "a""#, r#"name: "b""#)], Some(Metadata));
    check(&[("    #dbg_value(i32 %a, !5, !DIExpression(), !4)\n", "")], Some(Metadata));
}

#[test]
fn contents_and_identity_of_nodes_are_metadata() {
    check(&[("i32 0, i32 9", "i32 0, i32 8")], Some(Metadata));
    check(&[("mustprogress", "unroll.disable")], Some(Metadata));
    check(&[("!llvm.loop !6\n\njoin", "!llvm.loop !8\n\njoin")], Some(Metadata));
    check(&[("!1 = !{i32 0, i32 9}", "")], Some(Metadata));
}

#[test]
fn names_and_order_are_text() {
    check(&[("%sum", "%difference")], Some(Text));
    check(&[("%left", "%west"), ("left:", "west:")], Some(Text));
    check(&[(r#"[ %a, %left ], [ 7, %"the right" ]"#, r#"[ 7, %"the right" ], [ %a, %left ]"#)], Some(Text));
    check(&[(r#"preds = %"the right", %left"#, r#"preds = %left, %"the right""#)], Some(Text));

    let left = &MODULE[MODULE.find("left:").unwrap()..MODULE.find(r#""the right":"#).unwrap()];
    check(&[(left, ""), ("join:", &format!("{left}join:"))], Some(Text));
}

#[test]
fn numbers_and_spelling_of_definitions_never_count() {
    check(&[("!4", "!44"), ("#1", "#11")], None);
    check(&[("], !dbg !4", "], !dbg !10")], None);
    check(&[("nounwind memory(read, argmem: none)", "memory(read, argmem: none) nounwind")], None);
    check(&[("line: 2, column: 3", "column: 3, line: 2"), (" scope: null,", "")], None);
    check(&[("!{!6, !7}", r#"!{ !6, !{!"llvm.loop.mustprogress"} } ; a loop"#)], None);
}

#[test]
fn an_entry_block_needs_no_label() {
    let named = "define i8 @f() {\na:\n  br label %b\nb:\n  %x = phi i8 [ 1, %a ]\n  ret i8 %x\n}";
    let unnamed = "define i8 @f() {\n  br label %1\n1:\n  %2 = phi i8 [ 1, %0 ]\n  ret i8 %2\n}";
    assert_eq!(forms(named, Code)[0].text, forms(unnamed, Code)[0].text);
}

#[test]
fn cycles_and_long_chains_of_nodes_end() {
    let mut ir = "define void @f() !a !0 !b !1 {\n  ret void\n}\n!0 = !{!0}\n".to_string();
    for number in 1..20_000 {
        ir += &format!("!{number} = !{{!{0}, !{0}}}\n", number + 1);
    }
    assert!(forms(&ir, Metadata)[0].text.contains("!{!cycle}"));
}

#[test]
fn text_that_is_cut_short_is_no_fault() {
    let ir = MODULE.replace("right", "größere");
    for (end, _) in ir.char_indices() {
        forms(&ir[..end], Metadata);
    }
}

#[test]
fn functions_have_names_and_successors() {
    assert_eq!(forms(MODULE, Shape)[0].name, r#"@"f; %x""#);
    assert_eq!(successors(MODULE), [(r#"@"f; %x""#, vec![vec![1, 2], vec![3], vec![3], vec![]])]);
}

#[test]
fn a_semicolon_in_a_string_starts_no_comment() {
    assert_eq!(without_comments("@s = c\"a;b\"  ; c\nx:  ; preds"), "@s = c\"a;b\"\nx:\n");
}
