//! A picture must have the edges that LLVM sees, and hide nothing.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::geometry::{ByHeight, Point, Rectangle};
use crate::comparison;
use crate::conform::tally::Tally;
use crate::conform::trial::Trial;

/// An edge may stop this many pixels short of its block, for the arrowhead.
const ARROWHEAD: f64 = 16.0;
const SMALLEST_LEGIBLE: f64 = 4.0;

/// A line of `cfgscope graph --format json`.
#[derive(Deserialize)]
struct Picture {
    blocks: Vec<Rectangle>,
    edges: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    from: usize,
    to: usize,
    points: Vec<Point>,
    label: Option<Rectangle>,
}

pub fn measure(trial: &mut Trial) -> Result<Tally> {
    let input = trial.normalised_input()?;
    let functions = comparison::successors(&input.stdout);
    let mut tally = Tally::default();
    if functions.is_empty() {
        return Ok(tally);
    }
    let pictures = match draw(trial, functions.len()) {
        Ok(pictures) => pictures,
        Err(error) => return Ok(Tally::failure(trial.file(), &error, functions.len())),
    };
    for ((name, successors), picture) in functions.iter().zip(&pictures) {
        match picture.check(successors) {
            Ok(()) => tally.agreed += 1,
            Err(fault) => tally.miss(trial.file(), format!("{name}: {fault}")),
        }
    }
    Ok(tally)
}

fn draw(trial: &mut Trial, functions: usize) -> Result<Vec<Picture>> {
    let output = trial.cfgscope("graph", &["--format", "json"])?;
    let pictures = output.stdout.lines().map(serde_json::from_str).collect::<Result<Vec<_>, _>>();
    let pictures = pictures.context("the output is not the documented JSON")?;
    ensure!(pictures.len() == functions, "{} of {functions} functions are drawn", pictures.len());
    Ok(pictures)
}

impl Picture {
    fn check(&self, successors: &[Vec<usize>]) -> Result<()> {
        ensure!(self.blocks.len() == successors.len(), "the blocks are not LLVM's");
        let mut expected = Vec::new();
        for (from, targets) in successors.iter().enumerate() {
            expected.extend(targets.iter().map(|&to| (from, to)));
        }
        let mut drawn: Vec<_> = self.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        // A `catchswitch` does not list its successors in their order.
        drawn.sort_unstable();
        expected.sort_unstable();
        ensure!(drawn == expected, "the edges are not LLVM's");

        let mut boxes = self.blocks.clone();
        boxes.extend(self.edges.iter().filter_map(|edge| edge.label));
        let is_legible = |it: &Rectangle| it.width.min(it.height) >= SMALLEST_LEGIBLE;
        ensure!(boxes.iter().all(is_legible), "a block or a label is too small");
        ensure!(!ByHeight::new(boxes).has_overlap(), "a block or a label is covered");

        let blocks = ByHeight::new(self.blocks.clone());
        for edge in &self.edges {
            ensure!(edge.label.is_some() || successors[edge.from].len() == 1, "a branch has no label");
            ensure!(self.joins_its_blocks(edge), "an edge does not join its blocks");
            let crosses = edge.points.windows(2).any(|ends| blocks.is_crossed_by(ends[0], ends[1]));
            ensure!(!crosses, "an edge runs through a block");
        }
        Ok(())
    }

    fn joins_its_blocks(&self, edge: &Edge) -> bool {
        let [first, .., last] = edge.points[..] else { return false };
        self.blocks[edge.from].is_within(ARROWHEAD, first) && self.blocks[edge.to].is_within(ARROWHEAD, last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first of three blocks in a column branches to the other two.
    fn fault_after(spoil: fn(&mut Picture)) -> String {
        let block = |y| Rectangle { x: 0.0, y, width: 100.0, height: 50.0 };
        let label = |x| Some(Rectangle { x, y: 60.0, width: 20.0, height: 10.0 });
        let around = vec![[100.0, 25.0], [120.0, 25.0], [120.0, 225.0], [100.0, 225.0]];
        let mut picture = Picture {
            blocks: vec![block(0.0), block(100.0), block(200.0)],
            edges: vec![
                Edge { from: 0, to: 1, points: vec![[50.0, 50.0], [50.0, 100.0]], label: label(55.0) },
                Edge { from: 0, to: 2, points: around, label: label(125.0) },
            ],
        };
        spoil(&mut picture);
        picture.check(&[vec![1, 2], vec![], vec![]]).err().map(|fault| fault.to_string()).unwrap_or_default()
    }

    #[test]
    fn each_fault_is_found() {
        assert_eq!(fault_after(|_| {}), "");
        assert_eq!(fault_after(|it| it.blocks.truncate(2)), "the blocks are not LLVM's");
        assert_eq!(fault_after(|it| it.edges[1].to = 9), "the edges are not LLVM's");
        assert_eq!(fault_after(|it| it.blocks[2].width = 1.0), "a block or a label is too small");
        assert_eq!(fault_after(|it| it.blocks[0].height = 65.0), "a block or a label is covered");
        assert_eq!(fault_after(|it| it.edges[0].label = None), "a branch has no label");
        assert_eq!(fault_after(|it| it.edges[0].points[1][1] = 70.0), "an edge does not join its blocks");
        assert_eq!(fault_after(|it| it.blocks[1].width = 130.0), "an edge runs through a block");
        assert_eq!(fault_after(|it| it.edges[1].points[2][0] = 20.0), "an edge runs through a block");
    }
}
