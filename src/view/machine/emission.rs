//! What an order of blocks is worth: how much of the flow falls through, and which jumps are taken most.

use serde::Serialize;

use crate::view::columns::columns;
use crate::view::labels::count_text;
use crate::view::numbers::short_frequency;
use crate::view::snapshot::{BlockState, Snapshot};

const MOST_JUMPS: usize = 8;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Emission {
    /// The share of executed edges that fall through. Absent in IR, and where no edge is executed.
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// After the step, the hottest first.
    pub jumps: Vec<Jump>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Jump {
    /// Without `%`.
    pub from: String,
    pub to: String,
    /// For each call.
    pub frequency: f64,
    /// Of all executed edges.
    pub share: f64,
    /// The count or the frequency, in a few characters.
    pub caption: String,
    /// The id of its block, and its number there.
    pub edge: (u32, usize),
}

impl Emission {
    /// Nothing unless `after` is machine code.
    pub fn of(before: Option<&Snapshot>, after: &Snapshot) -> Option<Self> {
        after.is_machine_code().then(|| Self {
            before: before.and_then(fall_through_share),
            after: fall_through_share(after),
            jumps: hottest_jumps(after),
        })
    }

    /// Whether the step changes the share, as far as it is shown.
    pub fn is_news(&self) -> bool {
        self.before.map(percent) != self.after.map(percent)
    }

    /// Nothing where no edge is executed.
    pub fn sentence(&self) -> Option<String> {
        let now = percent(self.after?);
        Some(match self.before.map(percent) {
            Some(was) if was == now => format!("{now} of executed edges fall through, as before."),
            Some(was) => format!("{now} of executed edges fall through, where {was} did."),
            None => format!("{now} of executed edges fall through."),
        })
    }

    /// The hottest jumps as a table, under a heading.
    pub fn lines(&self) -> Vec<String> {
        let row = |jump: &Jump| {
            vec![format!("%{} → %{}", jump.from, jump.to), jump.caption.clone(), percent(jump.share)]
        };
        let table = columns(self.jumps.iter().map(row).collect(), "  ", |column| column > 0);
        let heading = (!self.jumps.is_empty()).then_some("The hottest taken jumps:");
        heading.into_iter().chain(table.lines()).map(String::from).collect()
    }
}

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.0005 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) }
}

/// Each edge with its share of all that are executed. Nested loops take a frequency beyond any `f64`, so these
/// are relative to the hottest block.
pub(super) fn flows(snapshot: &Snapshot) -> Vec<(&BlockState, usize, f64)> {
    let hottest = snapshot.graph.hottest().frequency;
    let mut flows = Vec::new();
    for block in snapshot.blocks.iter().filter(|block| block.is_reachable) {
        let runs = (block.frequency / hottest).to_f64();
        let exits = block.exits.iter().enumerate();
        flows.extend(exits.map(|(index, exit)| (block, index, runs * exit.chance.probability.to_f64())));
    }
    let total: f64 = flows.iter().map(|&(_, _, flow)| flow).sum();
    flows
        .into_iter()
        .filter(|&(_, _, flow)| flow > 0.0)
        .map(|(from, index, flow)| (from, index, flow / total))
        .collect()
}

fn fall_through_share(snapshot: &Snapshot) -> Option<f64> {
    let flows = Some(flows(snapshot)).filter(|flows| snapshot.is_machine_code() && !flows.is_empty())?;
    let falling = flows.iter().filter(|(from, index, _)| from.exits[*index].falls_through);
    Some(falling.fold(0.0, |sum, &(_, _, share)| sum + share).min(1.0))
}

fn hottest_jumps(snapshot: &Snapshot) -> Vec<Jump> {
    let mut flows = flows(snapshot);
    flows.retain(|(from, index, _)| !from.exits[*index].falls_through && !from.exits[*index].unwinds());
    flows.sort_by(|one, other| other.2.total_cmp(&one.2));
    let jump = |&(from, index, share): &(&BlockState, usize, f64)| {
        let exit = &from.exits[index];
        let frequency = from.frequency.times(exit.chance.probability);
        Jump {
            from: from.name.plain(),
            to: snapshot.block(exit.to).map(|to| to.name.plain()).unwrap_or_default(),
            frequency: frequency.to_f64().min(f64::MAX),
            share,
            caption: exit.count.map_or_else(|| format!("×{}", short_frequency(frequency.log2())), count_text),
            edge: (from.id.as_u32(), index),
        }
    };
    flows.iter().take(MOST_JUMPS).map(jump).collect()
}
