mod machine;
mod near;
mod whole_views;

use std::collections::HashMap;

use super::*;
use crate::draw::{
    Block, FoldKind, Folds, Mark, Panes, Picture, Place, Rect, Role, Room, Scene, Scope, Size, Style,
};
use crate::random::for_each_text;
use crate::{Source, Walk};

fn walk(text: &str, passes: &str) -> Walk {
    Source::parse(text).unwrap().walk(0, &passes.parse().unwrap()).unwrap()
}

fn classic() -> Lens {
    Lens { style: Style::Classic, ..Lens::default() }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

fn on_rim(bounds: Rect, [x, y]: [i32; 2]) -> bool {
    let dot = Rect::at(x, y, Size::default());
    bounds.union(dot) == bounds && !overlap(bounds, dot)
}

fn named<'a>(picture: &'a Picture, name: &str) -> &'a Block {
    picture.blocks.iter().find(|block| block.name == name).unwrap()
}

fn blocks_in(block: &Block) -> usize {
    block.fold.as_ref().map_or(1, |fold| fold.blocks)
}

fn assert_clear(picture: &Picture) {
    assert_drawn_clear(picture, false);
}

/// A picture that `is_abridged` may leave labels out.
fn assert_drawn_clear(picture: &Picture, is_abridged: bool) {
    let labels = picture.edges.iter().filter_map(|edge| edge.label.as_ref());
    let labels =
        labels.map(|label| Rect { x: label.x, y: label.y, width: label.width, height: label.height });
    let boxes: Vec<Rect> = picture.blocks.iter().map(Block::bounds).chain(labels).collect();
    let whole = Rect { x: 0, y: 0, width: picture.width, height: picture.height };
    for (index, &one) in boxes.iter().enumerate() {
        assert_eq!(whole.union(one), whole);
        assert!(boxes[..index].iter().all(|&other| !overlap(one, other)), "{one:?} is covered");
    }
    for edge in &picture.edges {
        assert!(
            on_rim(boxes[edge.from as usize], edge.points[0])
                && on_rim(boxes[edge.to as usize], *edge.points.last().unwrap())
        );
        let source = &picture.blocks[edge.from as usize];
        let is_branch = picture.edges.iter().filter(|other| other.from == edge.from).count() > 1;
        let is_stub = source.fold.as_ref().is_some_and(|fold| fold.kind == FoldKind::Stub);
        assert!(is_abridged || edge.label.is_some() == (is_branch && !is_stub));
        for pair in edge.points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|[x, y]| Rect::at(x, y, Size::default()));
            assert!((from.x == to.x) != (from.y == to.y), "{pair:?} is not a straight line");
            assert!(
                picture.blocks.iter().all(|block| !overlap(block.bounds(), from.union(to))),
                "{pair:?} runs through a block"
            );
        }
    }
}

/// The blocks that `start` reaches without leaving those that are `allowed`.
fn reach(picture: &Picture, start: u32, forwards: bool, allowed: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut found = vec![start];
    let mut next = 0;
    while let Some(&block) = found.get(next) {
        for (from, to) in picture
            .edges
            .iter()
            .map(|edge| if forwards { (edge.from, edge.to) } else { (edge.to, edge.from) })
        {
            if from == block && allowed(to) && !found.contains(&to) {
                found.push(to);
            }
        }
        next += 1;
    }
    found
}

#[test]
fn nothing_covers_anything_at_any_step() {
    for_each_text(|text| {
        let mut walk = walk(text, "spec-phis,break-crit-edges");
        for step in (0..=walk.last_step()).rev().step_by(3).chain([0]) {
            let Scene { before, after, .. } = walk.scene(step, &Lens::default());
            for picture in before.iter().chain([&after]) {
                assert_clear(picture);
            }
        }
    });
}

#[test]
fn blocks_that_merge_go_or_gather_are_drawn_clear_under_every_overlay() {
    use Overlay::*;
    let lens = Lens { overlays: vec![Dominators, Loops, Critical, Memory, Copies], ..Lens::default() };
    for_each_text(|text| {
        let mut walk = walk(text, "loop-simplify,lcssa,pgo-instr-gen,codegenprepare");
        for step in (1..=walk.last_step()).step_by(7) {
            let Scene { before, after, .. } = walk.scene(step, &lens);
            for picture in before.iter().chain([&after]) {
                assert_clear(picture);
            }
            assert!(!walk.account(step, &lens, &[]).unwrap().reason.is_empty());
        }
    });
}

#[test]
fn the_entry_is_on_top_true_is_left_and_an_outline_holds_one_cycle_with_its_exits_below() {
    for_each_text(|text| {
        let mut walk = walk(text, "break-crit-edges");
        for picture in [walk.picture(0), walk.picture(usize::MAX)] {
            assert!(picture.blocks[1..].iter().all(|block| block.y > picture.blocks[0].bounds().bottom()));
            for pair in picture
                .edges
                .windows(2)
                .filter(|pair| pair[0].label.as_ref().is_some_and(|l| l.text.starts_with("T ")))
            {
                assert!(pair[0].points[0][0] < pair[1].points[0][0]);
            }
            for outline in &picture.loops {
                let is_inside = |index: u32| overlap(outline.bounds, picture.blocks[index as usize].bounds());
                let inside = (0..picture.blocks.len() as u32).filter(|&index| is_inside(index)).count();
                assert_eq!(reach(&picture, outline.header, true, is_inside).len(), inside);
                assert_eq!(reach(&picture, outline.header, false, is_inside).len(), inside);
                for exit in picture.edges.iter().filter(|edge| is_inside(edge.from) && !is_inside(edge.to)) {
                    let goes_up = exit.points.windows(2).any(|pair| pair[1][1] < pair[0][1]);
                    assert!(goes_up || picture.blocks[exit.to as usize].y > outline.bounds.bottom());
                }
            }
        }
    });
}

#[test]
fn before_and_after_share_places_and_blocks_keep_their_order() {
    for_each_text(|text| {
        let mut walk = walk(text, "spec-phis,break-crit-edges");
        let mut previous = walk.picture(0);
        for step in 1..=walk.last_step() {
            let Scene { before, after, .. } = walk.scene(step, &Lens::default());
            let places: HashMap<u32, Rect> =
                after.blocks.iter().map(|block| (block.id, block.bounds())).collect();
            assert!(before.unwrap().blocks.iter().all(|block| places[&block.id] == block.bounds()));
            for (a, b) in previous.blocks.iter().flat_map(|a| previous.blocks.iter().map(move |b| (a, b))) {
                assert_eq!(places[&a.id].y.cmp(&places[&b.id].y), a.y.cmp(&b.y));
                assert!(a.y != b.y || places[&a.id].x.cmp(&places[&b.id].x) == a.x.cmp(&b.x));
            }
            previous = after;
        }
    });
}

#[test]
fn the_classic_style_joins_every_edge_to_its_blocks() {
    let mut offered = 0;
    for_each_text(|text| {
        let mut walk = walk(text, "break-crit-edges");
        let Scene { after, style, offers_classic, .. } = walk.scene(walk.last_step().min(2), &classic());
        assert_eq!(style == Style::Classic, offers_classic);
        offered += usize::from(offers_classic);
        let is_near = |block: u32, [x, y]: [i32; 2]| {
            overlap(after.blocks[block as usize].bounds(), Rect { x: x - 3, y: y - 3, width: 6, height: 6 })
        };
        assert!(
            after
                .edges
                .iter()
                .all(|edge| is_near(edge.from, edge.points[0])
                    && is_near(edge.to, *edge.points.last().unwrap()))
        );
    });
    assert!(offered > 100);
}

#[test]
fn a_switch_of_500_cases_is_clear_and_too_large_for_the_classic_style() {
    let cases: String =
        (0..500).map(|i| format!("i32 {i}, label %c{} ", if i < 300 { 0 } else { i })).collect();
    let blocks: String = [0].into_iter().chain(300..500).map(|i| format!("c{i}: br label %top\n")).collect();
    let text = format!(
        "define void @f(i32 %n) {{ entry: br label %top top: switch i32 %n, label %end [{cases}] \
         {blocks} end: ret void }}"
    );
    let mut walk = walk(&text, "break-crit-edges");
    assert_eq!(walk.last_step(), 300);
    for step in [0, 150, 300] {
        let scene = walk.scene(step, &classic());
        assert_eq!(scene.style, Style::Flow);
        assert_clear(&scene.after);
    }
}

#[test]
fn a_split_marks_what_it_adds_changes_and_removes() {
    let mut walk = walk(include_str!("../../../www/samples/critical-edges.ll"), "break-crit-edges");
    let Scene { before, after, .. } = walk.scene(1, &Lens::default());
    let marks = ["top", "mid", "keep", "out", "top.out_crit_edge"].map(|name| named(&after, name).mark);
    assert_eq!(marks, [Some(Mark::Changed), None, None, Some(Mark::Changed), Some(Mark::Added)]);
    let marked = |picture: &Picture| -> Vec<String> {
        let name = |index: u32| &picture.blocks[index as usize].name;
        picture
            .edges
            .iter()
            .filter_map(|edge| Some(format!("{} {} {}", edge.mark?.sign(), name(edge.from), name(edge.to))))
            .collect()
    };
    assert_eq!(marked(&before.unwrap()), ["− top out"]);
    assert_eq!(marked(&after), ["+ top top.out_crit_edge", "+ top.out_crit_edge out"]);

    let diff = hunks(&walk.snapshot(0, &[]), &walk.snapshot(1, &[]), &walk.subject(1), &[]);
    let lines = diff
        .iter()
        .flat_map(|hunk| &hunk.lines)
        .filter_map(|line| Some(format!("{}{}", line.mark?.sign(), line.text)));
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "−    label %out,",
            "+    label %top.out_crit_edge,",
            "+top.out_crit_edge:",
            "+  br label %out",
            "−  %r = phi i32 [ %lo, %top ],",
            "+  %r = phi i32 [ %lo, %top.out_crit_edge ],",
        ]
    );
}

#[test]
fn labels_give_probabilities_counts_and_rules() {
    // The Collatz sequences of 1 to 1000 have 19,653 odd and 39,889 even steps.
    let picture = walk(include_str!("../../../www/samples/profile.ll"), "").picture(0);
    let labels: Vec<_> =
        picture.edges.iter().filter_map(|edge| Some(edge.label.as_ref()?.text.as_str())).collect();
    assert_eq!(labels[..4], ["T 0.1% · 1", "F 99.9% · 999", "T 33.01% · 19,653", "F 66.99% · 39,889"]);
    assert_eq!(named(&picture, "loop").caption, "59,542 runs");

    let picture = walk(include_str!("../../../www/samples/heuristics.ll"), "").picture(0);
    let reasons = picture.edges.iter().filter_map(|edge| edge.label.as_ref()).step_by(2);
    let rules = ["Pointer heuristic", "never returns", "strcmp", "NaN", "cold call"];
    assert!(reasons.map(|label| &label.why).zip(rules).all(|(why, rule)| why.contains(rule)));
    assert_eq!(named(&picture, "size").caption, "×0.625");
}

#[test]
fn every_fold_is_drawn_clear_and_accounts_for_every_block() {
    for_each_text(|text| {
        let mut walk = walk(text, "loop-simplify");
        let step = walk.last_step() / 2;
        let whole = walk.picture(step);
        let loops =
            whole.loops.iter().skip(1).map(|outline| whole.blocks[outline.header as usize].id).collect();
        for folds in [
            Folds { loops, ..Folds::default() },
            Folds { cold: true, ..Folds::default() },
            Folds { hot: Some(0.6), ..Folds::default() },
        ] {
            let Scene { before, after, .. } = walk.scene(step, &Lens { folds, ..Lens::default() });
            for picture in before.iter().chain([&after]) {
                assert_clear(picture);
            }
            assert_eq!(after.blocks.iter().map(blocks_in).sum::<usize>(), whole.blocks.len());
        }
    });
}

#[test]
fn cold_paths_fold_and_a_long_loop_keeps_its_exit() {
    let cold = Lens { folds: Folds { cold: true, ..Folds::default() }, ..Lens::default() };
    let folded = |text| {
        walk(text, "")
            .scene(0, &cold)
            .after
            .blocks
            .into_iter()
            .filter(|block| block.fold.is_some())
            .map(|block| block.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(folded(include_str!("../../../www/samples/heuristics.ll")), ["cold ends", "odd"]);
    let long = "define void @f(i1 %c) { a: br label %b b: br i1 %c, label %b, label %z, !prof \
         !{!\"branch_weights\", i32 99999, i32 1} z: ret void }";
    assert_eq!(folded(long), [""; 0]);
}
