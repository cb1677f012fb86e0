//! The ways to read a large function as a whole, and to search and export one.

use super::*;

/// For each call `head` and `latch` run 100 times, `often` 99 times, `rare` once, and `setup` seldom.
const LOOP: &str = r#"define void @f(i1 %c) {
    entry: br i1 %c, label %setup, label %ready, !prof !0
    setup: call void @_ZN3geo4areaEi(i32 1), !dbg !2
           br label %ready
    ready: br label %head
    head: br i1 %c, label %rare, label %often, !prof !0
    rare: br label %latch
    often: br label %latch
    latch: br i1 %c, label %done, label %head, !prof !0
    done: ret void
    }
    declare void @_ZN3geo4areaEi(i32)
    !0 = !{!"branch_weights", i32 1, i32 99}
    !1 = distinct !DISubprogram(name: "f")
    !2 = !DILocation(line: 12, column: 3, scope: !1)"#;

fn folded(folds: Folds) -> Lens {
    Lens { folds, ..Lens::default() }
}

fn unfolded(picture: &Picture) -> Vec<&str> {
    picture.blocks.iter().filter(|block| block.fold.is_none()).map(|block| &*block.name).collect()
}

#[test]
fn the_hot_path_keeps_what_covers_the_share_and_marks_the_likeliest_way() {
    let hot = |share| walk(LOOP, "").scene(0, &folded(Folds { hot: Some(share), ..Folds::default() })).after;
    let picture = hot(0.95);
    assert_eq!(unfolded(&picture), ["entry", "ready", "head", "often", "latch"]);
    let name = |index: u32| &picture.blocks[index as usize].name;
    let way = picture.edges.iter().filter(|edge| edge.role == Some(Role::Likeliest));
    assert_eq!(
        way.map(|edge| format!("{} {}", name(edge.from), name(edge.to))).collect::<Vec<_>>(),
        ["entry ready", "ready head", "head often", "often latch", "latch head"]
    );
    assert_eq!(picture.loops.len(), 1);
    assert_eq!(unfolded(&hot(0.9999)), ["entry", "ready", "head", "rare", "often", "latch", "done"]);
}

#[test]
fn a_shape_has_names_lines_and_frequencies_and_the_code_of_one_block() {
    let mut walk = walk(LOOP, "");
    let mut lens = Lens { style: Style::Shape, ..Lens::default() };
    let picture = walk.scene(0, &lens).after;
    assert_drawn_clear(&picture, true);
    assert!(picture.blocks.iter().all(|block| block.text.is_empty() && block.height < 30));
    assert_eq!(named(&picture, "setup").caption, "line 12 · ×0.01");
    lens.place.listed = Some(named(&picture, "rare").id);
    let picture = walk.scene(0, &lens).after;
    assert_eq!(picture.blocks.iter().map(|block| &*block.text).collect::<String>(), "br label %latch");
}

#[test]
fn an_opened_block_takes_only_its_own_cold_path_out_of_the_folds() {
    let mut walk = walk(include_str!("../../../www/samples/heuristics.ll"), "");
    let opened = vec![named(&walk.picture(0), "odd").id];
    let picture = walk.scene(0, &folded(Folds { cold: true, opened, ..Folds::default() })).after;
    let folds: Vec<_> =
        picture.blocks.iter().filter(|block| block.fold.is_some()).map(|block| &block.name).collect();
    assert_eq!(folds, ["cold ends"]);
}

#[test]
fn a_mangled_name_is_found_by_how_it_reads() {
    let hits = search(&walk(LOOP, "").snapshot(0, &[]), "Geo::area").list;
    let found: Vec<_> = hits.iter().map(|hit| (&*hit.name, hit.reading.as_deref())).collect();
    assert_eq!(found, [("%setup", Some("geo::area(int)"))]);
}

#[test]
fn dot_has_each_pane_that_is_on_show() {
    let scene = walk(include_str!("../../../www/samples/speculate.ll"), "break-crit-edges")
        .scene(1, &Lens::default());
    let edges = |panes| scene.to_dot(panes).matches(" -> ").count();
    assert_eq!([Panes::Before, Panes::After, Panes::Both].map(edges), [3, 4, 7]);
}
