//! Machine code in the Layout style, and what its boxes hide.

use crate::draw::{Block, Folds, Picture, Role, Style};
use crate::view::{Lens, Overlay};
use crate::{Pipeline, Source, Walk};

fn dump() -> Walk {
    let source = Source::open(include_str!("../../../tests/machine/after.txt")).unwrap();
    source.with_machine_code().walk(0, &Pipeline::default()).unwrap()
}

fn check_column(picture: &Picture) {
    let blocks = &picture.blocks;
    assert!(blocks.windows(2).all(|pair| pair[0].x == pair[1].x && pair[0].bounds().bottom() < pair[1].y));
    for edge in &picture.edges {
        let [from, to] = [edge.from, edge.to].map(|index| blocks[index as usize].bounds());
        assert_eq!(edge.points[0][1], from.bottom());
        if edge.fallthrough == Some(true) && edge.to == edge.from + 1 {
            let middle = from.x + from.width / 2;
            assert_eq!(edge.points, [[middle, from.bottom()], [middle, to.y]]);
            continue;
        }
        assert_eq!(edge.role == Some(Role::Jump), edge.fallthrough != Some(true));
        assert_eq!(edge.points.last().unwrap()[0], if edge.to > edge.from { to.right() } else { to.x });
        let is_clear = |&[x, y]: &[i32; 2]| {
            let is_outside =
                |it: &Block| x <= it.x || x >= it.x + it.width || y <= it.y || y >= it.y + it.height;
            (0..picture.width).contains(&x) && blocks.iter().all(is_outside)
        };
        assert!(edge.points.iter().all(is_clear));
    }
}

#[test]
fn layout_is_one_column_with_straight_joins_and_arcs_beside_it() {
    let mut walk = dump();
    let folds = [
        Folds::default(),
        Folds { cold: true, ..Folds::default() },
        Folds { hot: Some(0.6), ..Folds::default() },
    ];
    for (step, folds) in (1..=walk.last_step()).flat_map(|step| folds.clone().map(|folds| (step, folds))) {
        let scene = walk.scene(step, &Lens { style: Style::Layout, folds, ..Lens::default() });
        let before = scene.before.unwrap();
        assert_eq!((scene.style, before.blocks[0].x), (Style::Layout, scene.after.blocks[0].x));
        check_column(&before);
        check_column(&scene.after);
    }
    // IR has no order of emission.
    assert_eq!(walk.scene(0, &Lens { style: Style::Layout, ..Lens::default() }).style, Style::Flow);
}

#[test]
fn a_rare_block_behind_a_loop_lies_outside_its_outline() {
    let mut walk = dump();
    let scene = walk.scene(walk.last_step(), &Lens { style: Style::Layout, ..Lens::default() });
    let is_outlined = |picture: &Picture| {
        picture.loops[0].bounds.contains(picture.blocks.iter().find(|it| it.name == "bb.5").unwrap().bounds())
    };
    assert_eq!([&scene.before.unwrap(), &scene.after].map(is_outlined), [true, false]);
}

#[test]
fn details_show_only_under_their_overlay() {
    let mut walk = dump();
    let mut code = |overlays| {
        let scene = walk.scene(walk.last_step(), &Lens { overlays, ..Lens::default() });
        scene.after.blocks.iter().map(|block| block.text.clone()).collect::<String>()
    };
    let [brief, full] = [code(Vec::new()), code(vec![Overlay::Details, Overlay::Memory, Overlay::Copies])];
    for detail in ["implicit", "<regmask", "CFI_INSTRUCTION", "liveins:"] {
        assert!(!brief.contains(detail) && full.contains(detail), "{detail}");
    }
    assert!(brief.contains("JCC_1 %bb.5, 8"));
}

#[test]
fn a_block_that_is_only_renumbered_has_not_changed() {
    let print = |[a, b]: [u32; 2]| {
        format!(
            "# *** IR Dump After P ***:\n# Machine code for function f:\nbb.0:\n  successors: %bb.{a}, %bb.{b}\n  \
             JCC_1 %bb.{b}, 4\nbb.{a}:\n  RET 0\nbb.{b}:\n  RET 1\n"
        )
    };
    let mut walk =
        Source::open(&(print([2, 1]) + &print([1, 2]))).unwrap().walk(0, &Pipeline::default()).unwrap();
    let picture = walk.picture(1);
    assert_eq!(
        Vec::from_iter(picture.blocks.iter().map(|it| (it.id, it.mark))),
        [(0, None), (1, None), (2, None)]
    );
}
