//! What the metadata of two accesses says about them: their types in the source language, and their scopes.

use std::iter::successors;

use crate::ir::{Function, InstId, Module, Node};
use crate::limits::NESTING;

/// Whether the two cannot touch the same memory.
pub fn rule_out(module: &Module, function: &Function, accesses: [InstId; 2]) -> bool {
    let attached = |kind| accesses.map(|inst| module.attached(&function.inst(inst).attachments, kind));
    let [our_scopes, their_scopes] = attached("alias.scope");
    let [we_avoid, they_avoid] = attached("noalias");
    let tags = attached("tbaa").map(|node| Tag::of(module, node?));
    our_scopes.zip(they_avoid).is_some_and(|(scopes, avoided)| are_avoided(module, scopes, avoided))
        || their_scopes.zip(we_avoid).is_some_and(|(scopes, avoided)| are_avoided(module, scopes, avoided))
        || matches!(tags, [Some(ours), Some(theirs)] if have_unrelated_types(module, ours, theirs))
}

/// In some domain, every scope that the one access is in is avoided by the other.
fn are_avoided(module: &Module, scopes: &Node, avoided: &Node) -> bool {
    let domain = |scope| module.node(scope).and_then(|node| node.texts().nth(1));
    scopes.texts().filter_map(domain).any(|chosen| {
        let mut of_domain = scopes.texts().filter(|&scope| domain(scope) == Some(chosen));
        of_domain.all(|scope| avoided.texts().any(|other| other == scope))
    })
}

/// An access of the type `access`, at `offset` in an object of the type `base`.
#[derive(Clone, Copy)]
struct Tag<'m> {
    base: &'m str,
    access: &'m str,
    offset: u128,
}

impl<'m> Tag<'m> {
    /// Nothing in the format with sizes, whose types do not start with their names.
    fn of(module: &Module, node: &'m Node) -> Option<Self> {
        let [base, access, offset, ..] = &node.operands[..] else { return None };
        module.node(&access.text)?.tag()?;
        Some(Self { base: &base.text, access: &access.text, offset: offset.integer? })
    }
}

fn have_unrelated_types(module: &Module, ours: Tag<'_>, theirs: Tag<'_>) -> bool {
    let [our_line, their_line] = [ours, theirs].map(|tag| {
        let line = successors(Some(tag.access), |&ty| module.node(ty)?.texts().nth(1));
        line.take(NESTING).collect::<Vec<_>>()
    });
    // Types of different roots belong to different languages, and say nothing of each other.
    let Some(&common) = our_line.iter().find(|ty| their_line.contains(ty)) else { return false };
    let overlap =
        overlap_within(module, ours, theirs, common).or_else(|| overlap_within(module, theirs, ours, common));
    overlap != Some(true)
}

/// If the object of `inner` can be a part of that of `outer`, whether the two accesses may meet there.
fn overlap_within(module: &Module, outer: Tag<'_>, inner: Tag<'_>, common: &str) -> Option<bool> {
    if outer.base == outer.access && outer.access == common {
        return Some(true);
    }
    let mut path = successors(Some((outer.base, outer.offset)), |&(ty, offset)| field_at(module, ty, offset))
        .take(NESTING);
    let (ty, offset) = path.find(|&(ty, _)| ty == inner.base)?;
    Some(offset == inner.offset || ty == outer.access || inner.base == inner.access)
}

/// The type of the field that holds `offset`, and the offset within it. A scalar's one field is its parent type.
fn field_at<'m>(module: &'m Module, ty: &str, offset: u128) -> Option<(&'m str, u128)> {
    let fields = module.node(ty)?.operands.get(1..)?.chunks(2);
    let starts =
        fields.map(|field| (&*field[0].text, field.get(1).and_then(|start| start.integer).unwrap_or(0)));
    starts.take_while(|&(_, start)| start <= offset).last().map(|(ty, start)| (ty, offset - start))
}
