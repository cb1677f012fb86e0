//! A function with line tables, beside its source.

use std::rc::Rc;

use crate::view::{Lens, Overlay, SourceText, Sources};
use crate::walk::inspection::Spot;
use crate::walk::{Script, Session, Source, own_functions};

const PROGRAM: &str = "\
int twice(int x) {
  return max(x, 0) * 2;
}
int f(int x) {
  if (x < 9)
    x = twice(x);
  return x;
}
";

/// `f` is called 100 times, and 75 times runs a copy of `twice`. That is called 10 more times from elsewhere.
/// The checksum is `md5sum`'s.
const IR: &str = r#"
define i32 @twice(i32 %x) !dbg !3 !prof !22 {
entry:
  %y = shl i32 %x, 1, !dbg !10
  ret i32 %y, !dbg !10
}
define i32 @f(i32 %x) !dbg !4 !prof !20 {
entry:
  %c = icmp slt i32 %x, 9, !dbg !11
  br i1 %c, label %then, label %end, !dbg !11, !prof !21
then:
  %m = and i32 %x, 255, !dbg !14
  %y = shl i32 %m, 1, !dbg !13
  br label %end
end:
  %r = phi i32 [ %y, %then ], [ %x, %entry ]
  ret i32 %r, !dbg !15
}
define i32 @max(i32 %x) !dbg !5 {
  ret i32 %x
}
!1 = !DIFile(filename: "src/t.c", directory: "/home/me", checksumkind: CSK_MD5, checksum: "1aa4972b98863203bd0c4c656cb6f317")
!2 = !DIFile(filename: "/usr/include/t.c", directory: "")
!3 = distinct !DISubprogram(name: "twice", file: !1, line: 1)
!4 = distinct !DISubprogram(name: "f", file: !1, line: 4)
!5 = distinct !DISubprogram(name: "max", file: !2, line: 70)
!10 = !DILocation(line: 2, column: 20, scope: !3)
!11 = !DILocation(line: 5, column: 9, scope: !4)
!12 = distinct !DILocation(line: 6, column: 9, scope: !4)
!13 = !DILocation(line: 2, column: 20, scope: !3, inlinedAt: !12)
!14 = !DILocation(line: 71, column: 3, scope: !5, inlinedAt: !13)
!15 = !DILocation(line: 7, column: 3, scope: !4)
!20 = !{!"function_entry_count", i64 100}
!21 = !{!"branch_weights", i32 75, i32 25}
!22 = !{!"function_entry_count", i64 10}
"#;

fn sources(name: &str, text: &str) -> Sources {
    Sources::new(vec![SourceText { name: name.into(), text: text.into(), is_trusted: false }])
}

fn open(ir: &str, function: &str, passes: &str) -> Session {
    let script = Script { pipeline: passes.parse().unwrap(), ..Script::default() };
    let mut session = Session::new(Source::open(ir).unwrap(), Some(function), None, script, &[]).unwrap();
    session.walk.set_sources(Rc::new(sources("t.c", PROGRAM)));
    session
}

fn gutter(session: &mut Session) -> Vec<String> {
    let lines = session.source_map(0).lines;
    lines
        .iter()
        .map(|line| format!("{} {} {}", line.line, line.figure, line.odds).trim_end().into())
        .collect()
}

#[test]
fn a_line_counts_all_of_its_copies_and_a_frequency_only_the_chosen_function() {
    assert_eq!(gutter(&mut open(IR, "f", "")), ["2 85", "5 100 75%→2", "6 75", "7 100"]);
    let uncounted = IR.replace(" !prof !20", "");
    assert_eq!(gutter(&mut open(&uncounted, "f", "")), ["2 ×0.75", "5 ×1 75%→2", "6 ×0.75", "7 ×1"]);
}

#[test]
fn inlined_code_is_on_each_line_of_the_users_that_led_to_it() {
    let mut session = open(IR, "f", "");
    let then = session.walk.block_ids(0, &["%then".into()])[0].unwrap();
    let lines = session.source_map(0).lines;
    assert!(lines.iter().filter(|line| line.after.blocks == [then]).map(|line| line.line).eq([2, 6]));
    let chain = session.walk.inspect(0, Spot { block: then, edge: None }).unwrap().source;
    let chain: Vec<_> = chain.iter().map(|frame| (&*frame.place, &*frame.function, frame.is_own)).collect();
    assert_eq!(
        chain,
        [
            ("/usr/include/t.c:71:3", "max", false),
            ("src/t.c:2:20", "twice", true),
            ("src/t.c:6:9", "f", true)
        ]
    );
}

#[test]
fn a_step_is_about_the_lines_of_what_it_changes() {
    let lines = open(IR, "f", "break-crit-edges").source_map(1).lines;
    assert!(lines.iter().filter(|line| line.is_subject).map(|line| line.line).eq([5]));
}

#[test]
fn a_box_quotes_the_call_and_what_was_inlined_there() {
    let scene = open(IR, "f", "").walk.scene(0, &Lens { overlays: vec![Overlay::Source], ..Lens::default() });
    let texts: Vec<_> = scene.after.blocks.iter().map(|block| &block.text).collect();
    assert_eq!(texts, ["5   if (x < 9)", "6   x = twice(x);\n ↳ 2   return max(x, 0) * 2;", "7   return x;"]);
}

#[test]
fn a_file_is_known_by_its_checksum_or_else_by_its_name() {
    let fitness = |ir: &str, name: &str, text: &str| {
        let source = Source::open(ir).unwrap();
        format!("{:?}", sources(name, text).fitness(&source.module().unwrap().borrow())[0])
    };
    assert_eq!(fitness(IR, "renamed.c", &PROGRAM.replace('\n', "\r\n")), "Matches");
    assert_eq!(fitness(IR, "t.c", "int g;"), "Differs");
    assert_eq!(fitness(IR, "c", "int g;"), "Unnamed");
    assert_eq!(fitness(&IR.replace("checksum:", "source:"), "t.c", "int g;"), "Matches");
}

#[test]
fn search_finds_a_line_here_or_names_the_function_that_has_it() {
    let found = |function: &str, query: &str| {
        let hits = open(IR, function, "").search(0, query);
        (hits.list.into_iter().map(|hit| hit.name).collect::<Vec<_>>().join(" "), hits.elsewhere)
    };
    for query in ["t.c:6", "src/t.c:6:9:", ":2", "t.c:71"] {
        assert_eq!(found("f", query), ("%then".into(), None), "{query}");
    }
    assert_eq!(found("twice", "t.c:5"), (String::new(), Some("f".into())));
    assert_eq!(found("f", "u.c:5"), (String::new(), None));
}

#[test]
fn a_librarys_functions_are_not_the_users() {
    let source = Source::open(IR).unwrap();
    assert_eq!(own_functions(&source.module().unwrap().borrow()), [("twice".into(), 1), ("f".into(), 3)]);
}

#[test]
fn line_tables_that_lack_nodes_or_go_in_circles_do_no_harm() {
    let mut rng = fastrand::Rng::with_seed(18);
    let mut mapped = 0;
    for _ in 0..300 {
        let mut ir = IR.to_string();
        for _ in 0..3 {
            let [from, to] = [(); 2].map(|()| rng.u32(1..16));
            ir = ir.replacen(&format!(": !{from}"), &format!(": !{to}"), 1);
        }
        let ir =
            ir.replace(&format!("line: {}", rng.u32(1..8)), ["line: 0", "line: 4294967295"][rng.usize(..2)]);
        if Source::open(&ir).is_err() {
            continue;
        }
        let mut session = open(&ir, "f", "break-crit-edges");
        session.walk.scene(1, &Lens { overlays: vec![Overlay::Source], ..Lens::default() });
        session.search(1, "t.c:2");
        let lines = session.source_map(1).lines;
        assert!(lines.iter().all(|line| line.line > 0 && (0.0..=1.0).contains(&line.heat)));
        mapped += usize::from(!lines.is_empty());
    }
    assert!(mapped > 100);
}
