//! Questions about probabilities and frequencies.

use super::{Problem, Scope, Veil};
use crate::analysis::Chance;
use crate::ir::Edge;
use crate::passes::wording::arrow;
use crate::view::{rule_text, short_frequency, short_percent};

impl Scope<'_> {
    fn chance(&self, edge: Edge) -> Chance {
        self.moment.carried.probabilities.of_edge(self.function, edge)
    }

    fn explain(&self, edge: Edge) -> String {
        let Chance { probability, rule } = self.chance(edge);
        format!("That edge gets {}. {}.", short_percent(probability), rule_text(rule))
    }
}

pub fn likely_edge(scope: &Scope<'_>) -> Option<Problem> {
    let odds = |block| scope.function.edges(block).map(|edge| scope.chance(edge).probability);
    let block = scope.pick(|block| odds(block).min() != odds(block).max())?;
    let prompt = format!("Click the edge out of {} that LLVM expects to be taken.", scope.name(block));
    let judge = |edge, _| (Some(scope.chance(edge).probability) == odds(block).max(), scope.explain(edge));
    Some(Problem {
        veil: Veil::Probabilities,
        ..scope.among_edges(prompt, scope.function.edges(block), judge)?
    })
}

pub fn probability(scope: &Scope<'_>) -> Option<Problem> {
    let edge = Edge { from: scope.pick(|block| scope.function.successors(block).len() > 1)?, index: 0 };
    let path = arrow(scope.function, edge.from, scope.function.destination(edge));
    let percent = 100.0 * scope.chance(edge).probability.to_f64();
    let problem = Problem::number(
        format!("What probability does {path} get, in percent?"),
        percent,
        0.6,
        scope.explain(edge),
    );
    Some(Problem { veil: Veil::Probabilities, ..problem })
}

pub fn frequency(scope: &Scope<'_>) -> Option<Problem> {
    let function = scope.function;
    let summary = &scope.summary;
    let probabilities = &scope.moment.carried.probabilities;
    let block = scope.pick(|block| block != function.entry())?;
    let frequencies = summary.frequencies(scope.moment.module, function, probabilities);
    let short = |block| short_frequency(frequencies.relative(block).log2());
    let sources: std::collections::BTreeSet<_> = summary.cfg.reachable_predecessors(block).collect();
    let term = |&from| {
        format!(
            "{} × {} from {}",
            short(from),
            short_percent(probabilities.of_destination(function, from, block)),
            scope.name(from)
        )
    };
    let why = format!(
        "{} runs {} times: {}.",
        scope.name(block),
        short(block),
        sources.iter().map(term).collect::<Vec<_>>().join(", plus ")
    );
    let value = frequencies.relative(block).to_f64();
    let problem = Problem::number(
        format!("How many times does {} run for each call?", scope.name(block)),
        value,
        0.03 * value,
        why,
    );
    Some(Problem { veil: Veil::Frequencies, ..problem })
}
