//! A lesson's questions. Each is made from the function as it is, so it survives any edit of the IR.

mod figures;
mod graph;
mod steps;

use serde::{Deserialize, Serialize};

use super::Walk;
use super::inspection::Spot;
use crate::analysis::Summary;
use crate::error::Error;
use crate::ir::{BlockId, Edge, Function};
use crate::passes::wording::{arrow, block_name};
use crate::view::Moment;

#[derive(Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Query {
    pub kind: String,
    /// Where the lesson is. A question about a step looks from here on.
    pub step: usize,
    /// The name of a block or a value to ask about, if the function still has one that suits.
    pub about: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Question {
    pub prompt: String,
    /// Empty if the answer is a number.
    pub options: Vec<Candidate>,
    /// To show while it is open, and to show with its answer.
    pub step: usize,
    pub reveal: usize,
    pub veil: Veil,
}

/// What in the picture would give the answer away.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Veil {
    Nothing,
    Frequencies,
    Probabilities,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Candidate {
    pub label: String,
    /// Where a click chooses it.
    pub spot: Option<Spot>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    pub is_right: bool,
    pub text: String,
}

struct Riddle {
    prompt: String,
    key: Key,
    veil: Veil,
}

enum Key {
    /// Each with whether it is right, and why.
    Options(Vec<(Candidate, bool, String)>),
    Number {
        value: f64,
        tolerance: f64,
        why: String,
    },
}

/// The function at the step that a question is asked at.
struct Scope<'a> {
    moment: Moment<'a>,
    function: &'a Function,
    summary: Summary,
    about: Option<&'a str>,
}

enum Kind {
    Graph(fn(&Scope<'_>) -> Option<Riddle>),
    /// About the first step, from the given one on, of which it can be asked.
    Step(fn(&mut Walk, usize, Option<&str>) -> Option<Riddle>),
}

/// Each with what the function must have for it to be asked.
const KINDS: &[(&str, Kind, &str)] = &[
    ("merge-block", Kind::Graph(graph::merge_block), "a block with two predecessors"),
    ("phi-value", Kind::Graph(graph::phi_value), "a phi with two different values"),
    ("dominator", Kind::Graph(graph::dominator), "two reachable blocks"),
    ("back-edge", Kind::Graph(graph::back_edge), "a loop"),
    ("critical-edge", Kind::Graph(graph::critical_edge), "a critical edge"),
    (
        "shared-exit",
        Kind::Graph(graph::shared_exit),
        "a loop exit that is also reached from outside the loop",
    ),
    ("landing-pad", Kind::Graph(graph::landing_pad), "a landing pad"),
    ("irreducible-entry", Kind::Graph(graph::irreducible_entry), "an irreducible loop"),
    ("likely-edge", Kind::Graph(figures::likely_edge), "a branch that LLVM does not take for even"),
    ("probability", Kind::Graph(figures::probability), "a branch"),
    ("frequency", Kind::Graph(figures::frequency), "two reachable blocks"),
    ("counters", Kind::Step(steps::counters), "counters still to be placed"),
    ("next-count", Kind::Step(steps::next_count), "a count still to be derived"),
    ("speculated", Kind::Step(steps::speculated), "a phi with a constant, still to be decided"),
    ("select-to-branch", Kind::Step(steps::select_to_branch), "a select still to be decided"),
    ("new-blocks", Kind::Step(steps::new_blocks), "a step to come that adds a block"),
    ("new-phi", Kind::Step(steps::new_phi), "a step to come that adds a phi to a block"),
    ("fresh-block", Kind::Step(steps::fresh_block), "a step to come that adds to FreshBBs"),
];

impl Walk {
    pub(crate) fn pose(&mut self, query: &Query) -> Result<Question, Error> {
        let (Riddle { prompt, key, veil }, step, reveal) = self.riddle(query)?;
        let options = if let Key::Options(all) = key {
            all.into_iter().map(|(option, ..)| option).collect()
        } else {
            Vec::new()
        };
        Ok(Question { prompt, options, step, reveal, veil })
    }

    /// A reply is the number, or the index of an option. Without one, the student has asked to be shown.
    pub(crate) fn judge(&mut self, query: &Query, reply: Option<f64>) -> Result<Judgement, Error> {
        let (is_right, text) = match (self.riddle(query)?.0.key, reply) {
            (Key::Options(all), _) => {
                let is_chosen = |&(index, (_, is_right, _)): &(usize, (_, bool, _))| {
                    reply.map_or(is_right, |reply| reply == index as f64)
                };
                let chosen = all
                    .into_iter()
                    .enumerate()
                    .find(is_chosen)
                    .ok_or_else(|| Error::new("there is no such option"))?;
                (chosen.1.1, chosen.1.2)
            }
            (Key::Number { value, tolerance, .. }, Some(reply))
                if (reply - value).abs() > tolerance || reply.is_nan() =>
            {
                (false, format!("It is {} than that.", if value > reply { "more" } else { "less" }))
            }
            (Key::Number { why, .. }, _) => (true, why),
        };
        Ok(Judgement { is_right, text })
    }

    fn riddle(&mut self, Query { kind, step, about }: &Query) -> Result<(Riddle, usize, usize), Error> {
        let unknown = || {
            Error::new(format!(
                "unknown question '{kind}'; the known ones are {}",
                KINDS.iter().map(|it| it.0).collect::<Vec<_>>().join(", ")
            ))
        };
        let (_, kind, need) = KINDS.iter().find(|(name, ..)| name == kind).ok_or_else(unknown)?;
        let (step, about) =
            (self.last_step().min(*step), about.as_deref().map(|name| name.trim_start_matches('%')));
        let riddle = match kind {
            Kind::Graph(ask) => {
                let riddle = self.at(step, |moment| ask(&Scope::of(moment, about)));
                riddle.map(|riddle| (riddle, step, step))
            }
            Kind::Step(ask) => {
                let mut first = |about| {
                    (step..self.last_step())
                        .find_map(|step| Some((ask(self, step + 1, about)?, step, step + 1)))
                };
                about.and_then(|_| first(about)).or_else(|| first(None))
            }
        };
        riddle.ok_or_else(|| Error::new(format!("this question needs {need}, and the function has none")))
    }
}

impl<'a> Scope<'a> {
    fn of(moment: Moment<'a>, about: Option<&'a str>) -> Self {
        Self {
            moment,
            function: moment.function,
            summary: Summary::of(moment.module, moment.function),
            about,
        }
    }

    fn name(&self, block: BlockId) -> String {
        block_name(self.function, block)
    }

    /// The block that the lesson names if it suits, or else the first that does.
    fn pick(&self, suits: impl Fn(BlockId) -> bool) -> Option<BlockId> {
        let suitable =
            || self.function.blocks().filter(|&block| self.summary.cfg.is_reachable(block) && suits(block));
        suitable()
            .find(|&block| Some(&*self.function.block_name(block).plain()) == self.about)
            .or_else(|| suitable().next())
    }

    /// Nothing unless some block is right.
    fn among_blocks(&self, prompt: String, judge: impl Fn(BlockId) -> (bool, String)) -> Option<Riddle> {
        let spot = |block: BlockId| Some(Spot { block: block.as_u32(), edge: None });
        Riddle::among(
            prompt,
            self.function
                .blocks()
                .map(|block| (Candidate { label: self.name(block), spot: spot(block) }, judge(block))),
        )
    }

    fn among_edges(
        &self,
        prompt: String,
        edges: impl Iterator<Item = Edge>,
        judge: impl Fn(Edge, BlockId) -> (bool, String),
    ) -> Option<Riddle> {
        let option = |edge: Edge| {
            let (to, spot) = (
                self.function.destination(edge),
                Some(Spot { block: edge.from.as_u32(), edge: Some(edge.index) }),
            );
            (Candidate { label: arrow(self.function, edge.from, to), spot }, judge(edge, to))
        };
        Riddle::among(prompt, edges.map(option))
    }

    fn edges(&self) -> impl Iterator<Item = Edge> {
        self.function.blocks().flat_map(|block| self.function.edges(block))
    }
}

impl Riddle {
    fn among(prompt: String, options: impl Iterator<Item = (Candidate, (bool, String))>) -> Option<Self> {
        let options: Vec<_> = options.map(|(option, (is_right, why))| (option, is_right, why)).collect();
        options.iter().any(|(_, is_right, _)| *is_right).then_some(Self {
            prompt,
            key: Key::Options(options),
            veil: Veil::Nothing,
        })
    }

    fn number(prompt: String, value: f64, tolerance: f64, why: String) -> Self {
        Self { prompt, key: Key::Number { value, tolerance, why }, veil: Veil::Nothing }
    }
}
