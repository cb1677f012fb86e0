//! One side of a step: what its boxes and labels say, before anything has a place.

use std::rc::Rc;

use super::adapter::When;
use super::detail::Detail;
use super::diagram::{Diagram, Link, Node};
use super::listing::Listing;
use super::picture::Mark;
use super::step::{Marking, Step};
use super::text::counted;

pub struct Side<'a> {
    pub diagram: Rc<Diagram<'a>>,
    /// One for each box.
    pub listings: Vec<Listing>,
    /// One for each link.
    pub labels: Vec<Option<String>>,
}

impl<'a> Side<'a> {
    pub fn of(step: &Step<'_>, diagram: Rc<Diagram<'a>>, detail: &Detail) -> Self {
        let when = step.when(diagram.graph);
        let listings = diagram.nodes.iter().map(|node| listing(step, when, node, detail)).collect();
        let labels = diagram.links().map(|(node, link)| label(step, when, node, link, detail)).collect();
        Self { diagram, listings, labels }
    }
}

fn listing(step: &Step<'_>, when: When, node: &Node<'_>, detail: &Detail) -> Listing {
    let Some(fold) = &node.fold else { return step.adapter.listing(when, node.id, detail) };
    let caption = if node.is_stub() { String::new() } else { step.adapter.caption(when, node.block.id) };
    let mark = (fold.is_changed && step.marking == Marking::Everything).then_some(Mark::Changed);
    Listing { mark, ..Listing::of_fold(fold.kind, fold.blocks, &node.block.name, caption) }
}

fn label(step: &Step<'_>, when: When, node: &Node<'_>, link: &Link<'_>, detail: &Detail) -> Option<String> {
    let is_choice = if node.fold.is_some() { node.links.len() > 1 } else { node.block.exits.len() > 1 };
    if !is_choice || node.is_stub() || !detail.of(node.id).has_labels {
        return None;
    }
    if link.edges > 1 {
        return Some(counted(link.edges, "edge"));
    }
    let own = step.adapter.label(when, link.edge(), detail.is_shape)?;
    Some(if node.fold.is_some() { counted(1, "edge") } else { own })
}
