//! A step's neighbourhood.

use super::*;

/// A pane of a presentation on a small projector.
const SMALL: Size = Size { width: 450, height: 370 };
const LARGE: Size = Size { width: 900, height: 900 };

fn in_room(size: Size) -> Lens {
    Lens { room: Some(Room { alone: size, paired: [size; 2] }), ..Lens::default() }
}

fn near(size: Size) -> Lens {
    Lens { scope: Scope::Near, ..in_room(size) }
}

fn titles(picture: &Picture) -> Vec<&str> {
    let mut blocks: Vec<_> = picture.blocks.iter().collect();
    blocks.sort_by_key(|block| (block.y, block.x));
    blocks.iter().map(|block| block.title.as_str()).collect()
}

/// Blocks `NAME0` to `NAME(count - 1)` in a row, which lead on to `next`.
fn row(name: &str, count: usize, next: &str) -> String {
    let target = |index: usize| if index < count { format!("{name}{index}") } else { next.into() };
    (0..count).map(|index| format!("{name}{index}: br label %{}\n", target(index + 1))).collect()
}

/// One critical edge, `fork` → `join`, in the middle of a long loop in the middle of a long function.
fn deep_in_a_loop() -> String {
    let code: String = (0..30).map(|index| format!("%v{index} = add i32 %n, {index}\n")).collect();
    format!(
        "define void @f(i1 %c, i32 %n) {{ {} {} fork: {code} br i1 %c, label %side, label %join
         side: br label %join  join: br label %c0  {} latch: br i1 %c, label %again, label %d0
         again: br label %b0  {} end: ret void }}",
        row("a", 40, "b0"),
        row("b", 30, "fork"),
        row("c", 20, "latch"),
        row("d", 10, "end"),
    )
}

#[test]
fn a_split_is_drawn_with_its_neighbours_its_loop_and_stubs_for_the_rest() {
    let mut walk = walk(&deep_in_a_loop(), "break-crit-edges");
    let Scene { after, neighbourhood, blocks, .. } = walk.scene(1, &in_room(LARGE));
    let expected = [
        "40 blocks",
        "29 blocks",
        "b29",
        "fork",
        "side",
        "fork.join_crit_edge",
        "join",
        "c0",
        "21 blocks",
        "11 blocks",
    ];
    assert_eq!(titles(&after), expected);
    assert_eq!((named(&after, "b29").text.as_str(), named(&after, "b29").caption.as_str()), ("", "×32"));
    let fork = &named(&after, "fork").text;
    assert!(fork.starts_with("; … 27 more\n%v27") && fork.ends_with("label %fork.join_crit_edge"), "{fork}");

    let [outline] = &after.loops[..] else { panic!("there is one loop") };
    let inside = after.blocks.iter().filter(|block| outline.bounds.contains(block.bounds()));
    assert_eq!((outline.caption.as_str(), inside.map(blocks_in).sum::<usize>()), ("loop %b0", 56));
    assert_eq!(
        (blocks, neighbourhood.unwrap().overview.iter().any(|row| row.is_shown && row.depth == 1)),
        (107, true)
    );
}

#[test]
fn a_stub_opens_the_blocks_next_to_those_on_show() {
    let mut walk = walk(&deep_in_a_loop(), "break-crit-edges");
    let mut lens = in_room(LARGE);
    lens.place.opened = named(&walk.scene(1, &lens).after, "29 blocks").fold.clone().unwrap().gates;
    assert_eq!(titles(&walk.scene(1, &lens).after)[..4], ["40 blocks", "28 blocks", "b28", "b29"]);
}

#[test]
fn the_whole_graph_is_drawn_if_it_fits_or_is_asked_for() {
    let mut small = walk(include_str!("../../../www/samples/critical-edges.ll"), "break-crit-edges");
    assert!(small.scene(1, &in_room(LARGE)).neighbourhood.is_none());
    assert!(small.scene(1, &in_room(Size { width: 300, height: 300 })).neighbourhood.is_some());
    let whole = Lens { scope: Scope::Whole, ..in_room(SMALL) };
    assert_eq!(walk(&deep_in_a_loop(), "break-crit-edges").scene(1, &whole).after.blocks.len(), 107);
}

#[test]
fn every_neighbourhood_is_clear_counts_every_block_and_holds_still() {
    for_each_text(|text| {
        let mut walk = walk(text, "loop-simplify,lcssa,pgo-instr-gen,codegenprepare");
        for (step, room) in (1..=walk.last_step()).step_by(17).zip([SMALL, LARGE].into_iter().cycle()) {
            let Scene { before, after, blocks, .. } = walk.scene(step, &near(room));
            let before = before.unwrap();
            for picture in [&before, &after] {
                assert_drawn_clear(picture, true);
            }
            assert_eq!(after.blocks.iter().map(blocks_in).sum::<usize>(), blocks);
            let twins = before
                .blocks
                .iter()
                .filter_map(|old| Some((old, after.blocks.iter().find(|new| new.id == old.id)?)));
            assert!(twins.clone().all(|(old, new)| old.bounds() == new.bounds()));
            assert!(twins.clone().any(|(old, _)| old.fold.is_none()));
        }
    });
}

#[test]
fn a_switch_keeps_the_edge_that_is_split_apart_from_its_bundle() {
    let cases: String = (0..200).map(|case| format!("i32 {case}, label %join ")).collect();
    let text = format!(
        "define void @f(i32 %n) {{ top: switch i32 %n, label %other [{cases}] other: br label %join \
         join: ret void }}"
    );
    let before = walk(&text, "break-crit-edges").scene(1, &in_room(SMALL)).before.unwrap();
    let labels: Vec<_> =
        before.edges.iter().filter_map(|edge| Some((&*edge.label.as_ref()?.text, edge.mark))).collect();
    assert_eq!(
        labels,
        [("default 0.5%", None), ("case 0: 0.5% (sum 99.5%)", Some(Mark::Removed)), ("199 edges", None)]
    );
}

/// From the first text to the second.
fn comparison(bodies: [String; 2]) -> Walk {
    let [old, new] = bodies.map(|body| format!("define void @f(i1 %c) {{\n{body}\n}}\n"));
    Source::compare([("old", &old), ("new", &new)]).unwrap().walk(0, &Default::default()).unwrap()
}

fn change(walk: &mut Walk, change: usize) -> Scene {
    walk.scene(1, &Lens { place: Place { change, ..Place::default() }, ..in_room(LARGE) })
}

#[test]
fn a_pass_that_changes_many_places_is_split_into_connected_changes() {
    let body = |diamond: fn(usize) -> String| {
        let part = |index| row(&format!("r{index}_"), 20, &format!("top{index}")) + &diamond(index);
        (0..3).map(part).collect::<String>() + "r3_0: ret void"
    };
    let mut walk = comparison([
        body(|i| {
            format!(
                "top{i}: br i1 %c, label %l{i}, label %r{i}\nl{i}: br label %r{0}_0\nr{i}: br label \
                 %r{0}_0\n",
                i + 1
            )
        }),
        body(|i| format!("top{i}: br label %r{}_0\n", i + 1)),
    ]);
    for index in 0..3 {
        let Scene { before, changes, .. } = change(&mut walk, index);
        let marked =
            before.unwrap().blocks.into_iter().filter(|block| block.mark.is_some() && block.fold.is_none());
        let expected = ["top", "l", "r"].map(|name| format!("{name}{index}"));
        assert_eq!((changes, marked.map(|block| block.name).collect::<Vec<_>>()), (3, expected.into()));
    }
}

#[test]
fn a_change_of_removed_blocks_alone_has_a_block_that_survives() {
    let kept = row("a", 70, "end") + "end: ret void\n";
    let mut walk = comparison([kept.clone() + &row("dead", 20, "end"), kept]);
    let changes = change(&mut walk, 0).changes;
    // Six, six, and six with the two that are left over.
    assert_eq!(changes, 3);
    for index in 0..changes {
        assert!(named(&change(&mut walk, index).after, "end").fold.is_none());
    }
}

#[test]
fn any_two_functions_share_a_clear_layout_at_each_change_and_under_each_fold() {
    let mut last = None::<String>;
    for_each_text(|text| {
        let Some(old) = last.replace(text.into()) else { return };
        let source = Source::compare([("old", &old), ("new", text)]).unwrap();
        let mut walk = source.walk(source.default_function().unwrap(), &Default::default()).unwrap();
        let hot = Folds { hot: Some(0.7), ..Folds::default() };
        for lens in [
            near(SMALL),
            Lens { place: Place { change: 1, ..Place::default() }, ..near(LARGE) },
            Lens { folds: hot, ..in_room(LARGE) },
            Lens { folds: Folds { cold: true, ..Folds::default() }, style: Style::Shape, ..in_room(LARGE) },
        ] {
            let Scene { before, after, blocks, .. } = walk.scene(walk.last_step(), &lens);
            for picture in before.iter().chain([&after]) {
                assert_drawn_clear(picture, true);
            }
            assert_eq!(after.blocks.iter().map(blocks_in).sum::<usize>(), blocks);
        }
    });
}
