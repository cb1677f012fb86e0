//! A part of a module gives the module's graph, and says what it had to assume.

use cfgscope::Source;

const WHOLE: &str = include_str!("dumps/input.ll");

fn lone() -> &'static str {
    &WHOLE[WHOLE.find("define i32 @total").unwrap()..WHOLE.find("define i32 @twice").unwrap()]
}

fn edges(text: &str) -> Vec<String> {
    let dot =
        Source::open(text).unwrap().walk(0, &"codegenprepare".parse().unwrap()).unwrap().picture(0).to_dot();
    dot.lines()
        .filter(|line| line.contains(" -> "))
        .map(|line| line.split('[').next().unwrap().into())
        .collect()
}

#[test]
fn a_lone_function_has_the_same_graph_and_lists_what_it_lacks() {
    assert_eq!(edges(lone()), edges(WHOLE));
    let assumed = Source::open(lone()).unwrap().assumptions().collect::<Vec<_>>().join("\n");
    for gap in [
        "!prof data in !0, !1",
        "noreturn, since 'unreachable' follows each call: @fail",
        "attributes: @note",
        "%struct.Item",
    ] {
        assert!(assumed.contains(gap), "{assumed}");
    }
    assert_eq!(Source::open(WHOLE).unwrap().assumptions().count(), 0);
    assert!(cfgscope::opt(lone(), &Default::default()).is_err());
}

#[test]
fn a_fence_is_read_without_its_prose_and_errors_keep_their_lines() {
    let report =
        format!("Why is this \"slow?\n\n```c\nint total();\n```\n\n```llvm\n{}```\nThanks!\n", lone());
    assert_eq!(edges(&report), edges(WHOLE));
    let error = Source::open(&report.replace("alloca", "aloca")).err().unwrap();
    assert_eq!(error.location.unwrap().line, 10);
}

#[test]
fn demangled_names_need_no_quotes() {
    let text = "define dso_local noundef i32 @ns::Box<int, 2>::get(char const*) const(ptr noundef %p) \
         {\n%v = call noundef ptr @operator new(unsigned long)(i64 8)\n  store ptr @vtable for Base, ptr \
         %v\n  ret i32 0\n}\n";
    let source = Source::open(text).unwrap();
    assert!(source.functions().eq(["ns::Box<int, 2>::get(char const*) const"]));
    assert!(source.assumptions().any(|text| text.contains("filtered output")));
}

#[test]
fn the_comment_above_a_function_gives_its_attributes() {
    let source =
        Source::open("; Function Attrs: noinline optnone\ndefine void @f() #0 {\n  ret void\n}").unwrap();
    assert!(source.walk(0, &"mem2reg".parse().unwrap()).unwrap().is_skipped());
}
