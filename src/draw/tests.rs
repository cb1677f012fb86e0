//! A graph that is no IR, through all of `draw/`. `view/tests/` has the properties of random functions.

use std::ops::Range;

use super::*;
use crate::graph::{BlockId, Cfg, Dominators, Edge, Loops, Probability, Regions, Scaled};

/// Its name, its runs in 10,000 calls, and its successors with their weights.
type Spec = (&'static str, u64, &'static [(u32, u64)]);

/// A loop of ten trips, and a trap that is hardly ever reached.
const LOOP: [Spec; 5] = [
    ("start", 10_000, &[(1, 9_999), (4, 1)]),
    ("head", 99_990, &[(2, 1)]),
    ("latch", 99_990, &[(1, 9), (3, 1)]),
    ("done", 9_999, &[]),
    ("trap", 1, &[]),
];

/// The same, with a block on the edge into the loop.
const SPLIT: [Spec; 6] = [
    ("start", 10_000, &[(5, 9_999), (4, 1)]),
    LOOP[1],
    LOOP[2],
    LOOP[3],
    LOOP[4],
    ("preheader", 9_999, &[(1, 1)]),
];

fn graph(specs: &[Spec]) -> FlowGraph {
    let mut blocks = Vec::new();
    let mut edges = Vec::new();
    for (&(name, runs, successors), number) in specs.iter().zip(0..) {
        let id = BlockId::from_u32(number);
        let total = successors.iter().map(|(_, weight)| weight).sum();
        let exit = |&(to, weight): &(u32, u64)| Exit {
            to: BlockId::from_u32(to),
            probability: Probability::ratio(weight, total),
            count: None,
            role: None,
            is_cold: false,
            lacks_weights: false,
            falls_through: false,
        };
        let exits: Vec<_> = successors.iter().map(exit).collect();
        edges.extend(exits.iter().map(|exit| (id, exit.to)));
        blocks.push(BasicBlock {
            id,
            name: name.into(),
            exits,
            frequency: Scaled::new(runs, 0) / Scaled::new(10_000, 0),
            count: None,
            instructions: 1,
            terminator: None,
            is_fresh: false,
            is_faulty: false,
            emitted: None,
        });
    }
    let cfg = Cfg::from_edges(blocks.iter().map(|block| block.id).collect(), &edges);
    let dominators = Dominators::of(&cfg);
    let regions = Regions::of(&cfg, &Loops::of(&cfg, &dominators));
    FlowGraph::new("toy".into(), blocks, &cfg, &dominators, regions)
}

/// A language whose every block is one jump, such as `JMP <1> <4>`.
struct Jumps<'a> {
    before: &'a FlowGraph,
    after: &'a FlowGraph,
}

impl Jumps<'_> {
    fn block(&self, when: When, block: BlockId) -> &BasicBlock {
        let side = if when == When::Before { self.before } else { self.after };
        side.block(block).expect("only the side's own blocks are asked for")
    }
}

impl Adapter for Jumps<'_> {
    fn rewrites(&self, block: BlockId) -> bool {
        !self.block(When::Before, block).successors().eq(self.block(When::After, block).successors())
    }

    fn points_into(&self, _: BlockId) -> bool {
        false
    }

    fn listing(&self, when: When, id: BlockId, detail: &Detail) -> Listing {
        let block = self.block(when, id);
        let targets: String = block.successors().map(|to| format!(" <{}>", to.as_u32())).collect();
        let code = [Row::plain(format!("JMP{targets}"))];
        let rows = if detail.of(id).code == Code::None { &[][..] } else { &code };
        Listing::new(&block.name, detail.of(id).columns, self.caption(when, id), rows)
    }

    fn caption(&self, when: When, block: BlockId) -> String {
        format!("<{:.0}>", self.block(when, block).frequency.to_f64())
    }

    fn operand(&self, _: When, block: BlockId) -> String {
        format!("<{}>", block.as_u32())
    }

    fn label(&self, when: When, edge: Edge, _: bool) -> Option<String> {
        Some(self.block(when, edge.from).exits[edge.index].probability.percent())
    }

    fn explanation(&self, _: When, edge: Edge) -> String {
        format!("Target {}", edge.index)
    }

    fn highlighter(&self, _: When) -> Highlighter {
        |_| vec![(Range { start: 0, end: "JMP".len() }, TokenClass::Opcode)]
    }
}

fn start(framing: &Framing) -> Scene {
    let graph = graph(&LOOP);
    Scene::of(&Step::new(None, &graph, &Jumps { before: &graph, after: &graph }), framing)
}

fn split(framing: &Framing) -> Scene {
    let before = graph(&LOOP);
    let after = graph(&SPLIT);
    Scene::of(&Step::new(Some(&before), &after, &Jumps { before: &before, after: &after }), framing)
}

fn folded(folds: Folds) -> Picture {
    start(&Framing { folds, ..Framing::default() }).after
}

fn names(picture: &Picture) -> Vec<&str> {
    picture.blocks.iter().map(|block| block.name.as_str()).collect()
}

/// Those that are `wanted`, such as `start head`.
fn edges(picture: &Picture, wanted: impl Fn(&Arrow) -> bool) -> Vec<String> {
    let names = names(picture);
    let edges = picture.edges.iter().filter(|edge| wanted(edge));
    edges.map(|edge| format!("{} {}", names[edge.from as usize], names[edge.to as usize])).collect()
}

#[test]
fn both_engines_draw_it_from_the_top_down() {
    for style in [Style::Flow, Style::Classic] {
        let scene = start(&Framing { style, ..Framing::default() });
        assert_eq!(scene.style, style);
        for pair in scene.after.blocks[..4].windows(2) {
            assert!(pair[0].bounds().bottom() < pair[1].y, "{} is above {}", pair[0].name, pair[1].name);
        }
        let labels = scene.after.edges.iter().filter_map(|edge| Some(&edge.label.as_ref()?.text));
        assert_eq!(labels.collect::<Vec<_>>(), ["99.99%", "0.01%", "90.00%", "10.00%"]);
    }
}

#[test]
fn its_loop_is_outlined_and_hot() {
    let picture = start(&Framing::default()).after;
    let [outline] = &picture.loops[..] else { panic!("there is one loop") };
    let inside = picture.blocks.iter().filter(|block| outline.bounds.contains(block.bounds()));
    let inside: Vec<_> = inside.map(|block| (block.name.as_str(), block.heat)).collect();
    assert_eq!(inside, [("head", 1.0), ("latch", 1.0)]);
    assert_eq!(picture.blocks[4].heat, 0.0);
}

#[test]
fn its_loop_and_its_cold_end_fold() {
    let picture = folded(Folds { loops: vec![1], cold: true, ..Folds::default() });
    assert_eq!(edges(&picture, |_| true), ["start head", "start cold ends", "head done"]);
    assert_eq!(picture.blocks[1].text, "; a loop of 2 blocks");
    assert!(picture.loops.is_empty());
}

#[test]
fn its_hot_path_goes_once_round_the_loop() {
    let picture = folded(Folds { hot: Some(0.8), ..Folds::default() });
    assert_eq!(names(&picture), ["start", "head", "latch", "2 blocks"]);
    let way = edges(&picture, |edge| edge.role == Some(Role::Likeliest));
    assert_eq!(way, ["start head", "head latch", "latch head"]);
}

#[test]
fn a_split_marks_its_edges_and_moves_no_block() {
    for scope in [Scope::Whole, Scope::Near] {
        let Scene { before, after, changed, .. } = split(&Framing { scope, ..Framing::default() });
        let before = before.unwrap();
        assert_eq!(changed, [0, 5].map(BlockId::from_u32));
        assert_eq!(edges(&before, |edge| edge.mark == Some(Mark::Removed)), ["start head"]);
        assert_eq!(
            edges(&after, |edge| edge.mark == Some(Mark::Added)),
            ["start preheader", "preheader head"]
        );
        for old in &before.blocks {
            assert_eq!(after.blocks.iter().find(|new| new.id == old.id).unwrap().bounds(), old.bounds());
        }
    }
}

#[test]
fn svg_has_the_adapters_words_and_colours() {
    let svg = start(&Framing::default()).after.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let latch = document.descendants().find(|node| node.attribute("data-block") == Some("latch")).unwrap();
    let texts: Vec<_> =
        latch.descendants().filter(|node| node.is_text()).flat_map(|node| node.text()).collect();
    assert_eq!(texts, ["latch", "<10>", "JMP", " <1> <3>"]);
    assert_eq!(svg.matches(r#"<tspan class="opcode">JMP</tspan>"#).count(), 5);
    assert_eq!(svg.matches("<polyline").count(), 5);
    assert_eq!(svg.matches("<title>Target 1</title>").count(), 2);
}

#[test]
fn dot_and_slides_have_both_sides() {
    let scene = split(&Framing::default());
    let dot = scene.to_dot(Panes::Both);
    assert!(dot.starts_with("digraph \"toy\" {"), "{dot}");
    assert!(dot.contains(r#"before0 [label="start:  <1>\l  JMP <1> <4>\l""#), "{dot}");
    assert!(dot.contains(r#"after0 -> after5 [label=" 99.99%""#), "{dot}");
    assert_eq!(dot.matches(" -> ").count(), 5 + 6);

    let slides = deck(
        "toy",
        [Slide { step: 1, reason: "Split <0> → <1>".into(), scene }].into_iter(),
        &[("t.c", "a<b")],
    );
    assert!(slides.contains("<li>a&lt;b</li>"));
    assert!(slides.contains("<h1>Split &lt;0&gt; → &lt;1&gt;</h1>"));
    assert_eq!(slides.matches("data-block=").count(), 5 + 6);
}
