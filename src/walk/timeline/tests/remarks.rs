//! LLVM's remarks, and the names of what a diff shows.

use super::{clangs_dump, dump, step_of, walk_of};
use crate::input::dump::RemarkKind::*;
use crate::walk::Remark;

fn remarks(text: &str, function: &str) -> Vec<Remark> {
    walk_of(text, function).timeline().unwrap().remarks().into()
}

/// As `-print-changed=quiet` would have it.
fn quiet(text: &str) -> String {
    let is_idle = |line: &&str| line.starts_with("*** IR Pass") || line.ends_with("no change ***");
    text.lines().filter(|line| !is_idle(line)).flat_map(|line| [line, "\n"]).collect()
}

#[test]
fn a_remark_has_its_step_its_line_and_its_block() {
    let mut walk = walk_of(&clangs_dump(), "four");
    let step = step_of(&walk, "InlinerPass");
    let timeline = walk.timeline_mut().unwrap();
    let Remark { text, place, source, .. } = timeline.remarks()[0].clone();
    assert!(text.starts_with("'twice' inlined into 'four' with (cost="));
    assert_eq!([place.unwrap(), source.unwrap()], ["remarks.c:9:10", "return twice(sum);"]);
    let passes: Vec<_> = timeline.remarks().iter().map(|it| (it.pass.as_deref().unwrap(), it.own)).collect();
    assert_eq!(passes, [("InlinerPass", true), ("LoopFullUnrollPass", true)]);
    assert_eq!(timeline.remarks()[0].step, step);
    let block = timeline.block_of_remark(0).unwrap().as_u32();
    assert_eq!(walk.block_names(step, &[block]), [Some("%for.cond.cleanup".into())]);
}

#[test]
fn a_missed_remark_is_listed_for_its_function_though_its_pass_changed_nothing() {
    let verbose = clangs_dump();
    for (text, pass) in [(quiet(&verbose), "loop-vectorize"), (verbose, "LoopVectorizePass")] {
        let missed = |function| remarks(&text, function).into_iter().filter(|it| it.kind == Missed);
        let [remark] = &missed("each").collect::<Vec<_>>()[..] else { panic!("{pass}") };
        assert_eq!((&*remark.text, remark.own, remark.certain), ("loop not vectorized", false, true));
        assert_eq!(remark.pass.as_deref(), Some(pass));
        assert_eq!(missed("scale").chain(missed("four")).count(), 0);
    }
}

#[test]
fn the_three_tools_remarks_are_read_alike() {
    let lines = [
        "\u{1b}[1mC:\\a b\\t.c:4:3: \u{1b}[0mremark: loop not vectorized [-Rpass-missed=loop-vectorize]\r",
        "remark: C:\\a b\\t.c:4:3: loop not vectorized",
        "note: C:\\a b\\t.c:4:3 loop-vectorize (missed): loop not vectorized\n",
    ];
    for (name, line) in ["module-scope", "changed"].into_iter().flat_map(|name| lines.map(|it| (name, it))) {
        let header = "*** IR Dump After DCEPass on total";
        let text = dump(name).replace(header, &format!("{line}\n{line}\n{header}"));
        let expected = Remark {
            step: 1,
            own: false,
            pass: Some("DCEPass".into()),
            kind: Missed,
            text: "loop not vectorized".into(),
            place: Some("C:\\a b\\t.c:4:3".into()),
            source: None,
            certain: true,
            count: 2,
        };
        assert_eq!(remarks(&text, "total"), [expected], "{line}");
        assert_eq!(remarks(&text, "twice"), []);
    }
}

#[test]
fn a_string_in_the_ir_is_no_remark() {
    let string = "@s = constant [17 x i8] c\"t.c:1: remark: no\"\ndeclare void @note";
    assert_eq!(remarks(&dump("module-scope").replace("declare void @note", string), "total"), []);
}

#[test]
fn what_a_diff_shows_is_named() {
    let sights = |text: &str, function| -> Vec<_> {
        let mut walk = walk_of(text, function);
        let timeline = walk.timeline_mut().unwrap();
        (1..=timeline.last_step()).flat_map(|step| timeline.sights(step)).collect()
    };
    let clangs = clangs_dump();
    let expected = [
        (&clangs, "four", "A call of @twice is inlined."),
        (&clangs, "four", "A loop is unrolled completely, 4 times."),
        (&clangs, "each", "A loop is unrolled 4 times."),
        (&clangs, "scale", "A loop is vectorised, with 4 lanes."),
        (&dump("module-scope"), "total", "A branch is inverted."),
    ];
    for (text, function, sight) in expected {
        let found = sights(text, function);
        assert!(found.iter().any(|it| it == sight), "{found:?}");
    }
    // A rotation moves the header, and loses no loop.
    assert_eq!(sights(&dump("module-scope"), "total").len(), 2);
}
