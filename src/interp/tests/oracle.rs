//! The interpreter as the judge of the passes.

use std::collections::HashMap;

use super::programs::program;
use super::structured::structured_program;
use super::{finished, options, result};
use crate::edit::Place;
use crate::interp::RunOptions;
use crate::ir::Edge;
use crate::passes::{Action, PASSES, Pipeline};
use crate::random::{for_each_seed, parse};
use crate::target::TARGETS;
use crate::walk::Source;

#[test]
fn every_pass_keeps_the_result() {
    let transforms: Vec<_> = PASSES.iter().filter(|pass| pass.is_transform()).map(|pass| pass.name).collect();
    let mut changes = HashMap::new();
    for_each_seed(program, |text, rng| {
        let argument = rng.u32(..).to_string();
        let expected = result(text, &[&argument]);
        let mut order = transforms.clone();
        let (run, _) = finished(text, &options("f", &[&argument]));
        let mut text = text.to_owned();
        rng.shuffle(&mut order);
        for name in order {
            let mut pipeline: Pipeline = name.parse().unwrap();
            pipeline.set_profile(run.text_profile().as_bytes()).unwrap();
            let triple = format!("-mtriple={}", TARGETS[rng.usize(..TARGETS.len())].triple);
            let flags = [&triple, "-cgpp-huge-func=1", "-fast-isel", "-bypass-slow-division"];
            for flag in flags.into_iter().filter(|_| name == "codegenprepare" && rng.bool()) {
                pipeline.set_flag(flag).unwrap();
            }
            let next = crate::opt(&text, &pipeline).unwrap().ir();
            assert_eq!(result(&next, &[&argument]), expected, "after {name}:\n{next}");
            let plain = crate::opt(&text, &"".parse().unwrap()).unwrap().ir();
            *changes.entry(name).or_insert(0) += usize::from(next != plain);
            text = next;
        }
    });
    assert!(changes.values().all(|&count| count > 0), "{changes:?}");
}

#[test]
fn random_pipelines_that_reshape_keep_the_result() {
    const NAMES: [&str; 7] =
        ["simplifycfg", "simplifycfg", "jump-threading", "loop-rotate", "sccp", "instsimplify", "dce"];
    let with_options = |name: &str, rng: &mut fastrand::Rng| match PASSES
        .iter()
        .find(|pass| pass.name == name)
        .unwrap()
        .action
    {
        Action::Tuned { options, .. } => {
            let spell = |option: &&str| match option.strip_suffix('N') {
                Some(stem) => format!("{stem}{}", rng.u8(..4)),
                None => format!("{}{option}", if rng.u8(..4) == 0 { "no-" } else { "" }),
            };
            format!("{name}<{}>", options.iter().map(spell).collect::<Vec<_>>().join(";"))
        }
        _ => name.into(),
    };
    for_each_seed(structured_program, |text, rng| {
        let passes: Vec<_> = (0..4).map(|_| with_options(NAMES[rng.usize(..NAMES.len())], rng)).collect();
        let pipeline = format!("mem2reg,{},verify", passes.join(",verify,"));
        let changed = crate::opt(text, &pipeline.parse().unwrap())
            .unwrap_or_else(|error| panic!("{pipeline}: {error}"))
            .ir();
        for _ in 0..8 {
            let argument = rng.u32(..).to_string();
            assert_eq!(
                result(&changed, &[&argument]),
                result(text, &[&argument]),
                "{pipeline} on {argument}:\n{changed}"
            );
        }
    });
}

#[test]
fn recovered_counts_equal_those_of_the_path() {
    for_each_seed(program, |text, rng| {
        let options = RunOptions { watched: Some(0), ..options("f", &[&rng.u32(..).to_string()]) };
        let (run, _) = finished(text, &options);
        let (_, function) = parse(text);
        let visits = run.path().through(&function).unwrap();
        let taken = |edge: Edge| {
            let key = (edge.from.as_u32(), Some(edge.index as u32));
            visits.iter().filter(|visit| (visit.block, visit.edge) == key).count() as u64
        };

        let mut pipeline: Pipeline = "pgo-instr-use".parse().unwrap();
        pipeline.set_profile(run.text_profile().as_bytes()).unwrap();
        let walk = Source::parse(text).unwrap().walk(0, &pipeline).unwrap();
        let marks = &walk.recording().unwrap().trace.carried().marks;
        for edge in function.blocks().flat_map(|block| function.edges(block)) {
            let recovered = marks.get(&Place::Edge(edge)).and_then(|mark| mark.count);
            assert_eq!(recovered.map(|(count, _)| count), Some(taken(edge)), "{edge:?}");
        }
    });
}
