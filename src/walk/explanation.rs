//! What a click on a block or an edge shows, as text.

use super::Walk;
use super::inspection::Spot;
use crate::error::Error;
use crate::ir::{BlockId, Function};
use crate::passes::wording::{block_name, blocks_listed};
use crate::view::columns;

impl Walk {
    /// Why a block has its frequency, or an edge its probability, and what the steps did to the weights of the
    /// block's branch. `place` is `BLOCK` or `BLOCK:TO`, with or without `%`. Without a `step`, it is the last that
    /// has the place.
    pub fn explain(&mut self, place: &str, step: Option<usize>) -> Result<String, Error> {
        let last = self.last_step();
        if let Some(step) = step.filter(|&step| step > last) {
            return Err(Error::new(format!("there is no step {step}: the last is {last}")));
        }
        let mut steps = step.map_or(0..=last, |step| step..=step).rev();
        let found = steps.find_map(|step| Some((step, self.at(step, |it| spots(it.function, place)).ok()?)));
        let step = found.as_ref().map_or(step.unwrap_or(last), |&(step, _)| step);
        let spots = self.at(step, |moment| spots(moment.function, place))?;

        let mut sections = Vec::from_iter((last > 0).then(|| match step {
            0 => "At the start\n".into(),
            _ => format!("After step {step} of {last}: {}\n", self.title(step)),
        }));
        for &spot in &spots {
            let inspection = self.inspect(step, spot);
            let inspection =
                inspection.ok_or_else(|| Error::new("a function with errors has no probabilities"))?;
            let places =
                inspection.source.iter().map(|frame| format!("{} in {}", frame.place, frame.function));
            let source = places.collect::<Vec<_>>().join(", inlined at ");
            sections.push(inspection.explanation.to_string());
            sections.extend((!source.is_empty()).then(|| format!("From {source}\n")));
        }
        sections.extend((last > 0).then(|| self.weights_in_text(step, spots[0].block)).flatten());
        Ok(sections.join("\n"))
    }

    pub(crate) fn block_named(&mut self, step: usize, name: &str) -> Option<u32> {
        self.at(step, |moment| named(moment.function, name)).map(BlockId::as_u32)
    }

    fn weights_in_text(&mut self, step: usize, block: u32) -> Option<String> {
        let rows = self.weight_history(step, block).into_iter().map(|row| {
            let shares: Vec<_> = row.shares.iter().map(|(to, share)| format!("{to} {share}")).collect();
            let event = format!("{}{}", if row.is_alarming { "! " } else { "" }, row.event);
            vec![row.step.to_string(), row.title, event, shares.join(", ")]
        });
        let table = columns(rows.collect(), "  ", |column| column == 0);
        (!table.is_empty()).then(|| format!("Weight history\n{table}"))
    }
}

/// A switch may have several edges to one block. A name may hold a colon itself.
fn spots(function: &Function, place: &str) -> Result<Vec<Spot>, Error> {
    if let Some(block) = named(function, place) {
        return Ok(vec![Spot { block: block.as_u32(), edge: None }]);
    }
    let mut halves = place.match_indices(':').map(|(colon, _)| (&place[..colon], &place[colon + 1..]));
    let Some((from, to)) = halves.find_map(|(from, to)| Some((named(function, from)?, to))) else {
        let name = place.split(':').next().unwrap_or(place).trim_start_matches('%');
        let mut blocks: Vec<_> = function.blocks().collect();
        blocks.sort_by_cached_key(|&block| strsim::levenshtein(&function.block_name(block).plain(), name));
        let nearest = blocks_listed(function, &blocks);
        return Err(Error::new(format!("@{} has no block %{name}. It has {nearest}", function.name)));
    };
    let target = named(function, to);
    let edges = function.edges(from).filter(|&edge| Some(function.destination(edge)) == target);
    let spots: Vec<_> = edges.map(|edge| Spot { block: from.as_u32(), edge: Some(edge.index) }).collect();
    if spots.is_empty() {
        let successors = match function.successors(from).collect::<Vec<_>>()[..] {
            [] => "It has no successor".into(),
            ref all => format!("It leads to {}", blocks_listed(function, all)),
        };
        let (from, to) = (block_name(function, from), to.trim_start_matches('%'));
        return Err(Error::new(format!("{from} has no edge to %{to}. {successors}")));
    }
    Ok(spots)
}

fn named(function: &Function, name: &str) -> Option<BlockId> {
    let name = name.strip_prefix('%').unwrap_or(name);
    function.blocks().find(|&block| {
        let own = function.block_name(block);
        // Machine code may add the block's origin to its number.
        let origin = function.machine_block(block).and_then(|machine| machine.origin.as_ref());
        own.plain() == name
            || name.starts_with('"') && own.to_string() == name
            || origin.is_some_and(|origin| format!("{own}.{}", origin.plain()) == name)
    })
}
