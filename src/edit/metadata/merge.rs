//! One instruction in the place of two, as when both sides of a branch start alike. It may promise only what
//! both did.

use std::iter::successors;

use smol_str::SmolStr;

use crate::analysis::value::ConstantRange;
use crate::edit::Edit;
use crate::ir::{Attachment, InstId, Node, Value};
use crate::limits::NESTING;

impl Edit<'_> {
    /// `kept` takes over the uses of `other`, which computes the same and is erased. This is LLVM's `andIRFlags`,
    /// `combineMetadataForCSE` and `applyMergedLocation`, for an instruction that moves.
    #[cfg_attr(not(test), expect(dead_code, reason = "no pass hoists or sinks common code yet"))]
    pub fn merge_instructions(&mut self, kept: InstId, other: InstId) {
        let theirs = self.function.inst(other).clone();
        let mut attachments = Vec::new();
        for Attachment { kind, node } in self.function.inst(kept).attachments.clone() {
            let merged =
                theirs.attachment(&kind).and_then(|their| self.merged_node(&kind, &node, &their.node));
            attachments.extend(merged.map(|node| Attachment { kind, node }));
        }
        self.redefine(kept, |kept| {
            kept.flags = kept.flags.intersection(&theirs.flags);
            kept.attachments = attachments;
        });
        self.replace(other, Value::Inst(kept));
    }

    /// A node that is true wherever either is. A kind that has no rule is dropped.
    fn merged_node(&mut self, kind: &str, one: &str, other: &str) -> Option<SmolStr> {
        let nodes = [self.module.node(one)?, self.module.node(other)?];
        match kind {
            "dbg" => self.merged_location(one, other),
            "nonnull" | "noundef" | "invariant.load" | "nontemporal" => Some(one.into()),
            "align" | "dereferenceable" | "dereferenceable_or_null" => {
                let [bytes, other_bytes] = nodes.map(|node| node.integers().next());
                Some(if bytes < other_bytes { one } else { other }.into())
            }
            "tbaa" | "range" | "noalias" | "alias.scope" | "fpmath" | "llvm.access.group" if one == other => {
                Some(one.into())
            }
            "tbaa" => self.common_access_type(nodes),
            "range" => self.joint_ranges(nodes),
            "noalias" => {
                let shared = nodes[0].texts().filter(|&scope| nodes[1].texts().any(|theirs| theirs == scope));
                Some(self.tuple(&shared.collect::<Vec<_>>()))
            }
            _ => None,
        }
    }

    /// An access to the nearest type above those of both tags. The root of all types says nothing.
    fn common_access_type(&mut self, tags: [&Node; 2]) -> Option<SmolStr> {
        let module = self.module;
        let second_operand = |node: &Node| Some(node.operands.get(1)?.text.clone());
        let parent = |ty: &SmolStr| second_operand(module.node(ty)?);
        let [ours, theirs] =
            tags.map(|tag| successors(second_operand(tag), parent).take(NESTING).collect::<Vec<_>>());
        let common = ours.iter().find(|&ty| theirs.contains(ty)).filter(|&ty| parent(ty).is_some())?;
        Some(self.tuple(&[common, common, "i64 0"]))
    }

    /// Nothing if any number is allowed.
    fn joint_ranges(&mut self, nodes: [&Node; 2]) -> Option<SmolStr> {
        let bits = nodes[0].operands.first()?.width()?;
        let mut ranges: Vec<_> =
            nodes.into_iter().flat_map(|node| ConstantRange::listed_in(node, bits)).collect();
        ranges.sort_by_key(|range| range.half_open_bounds());
        let mut joint: Vec<ConstantRange> = Vec::new();
        for range in ranges {
            match joint.last_mut() {
                Some(last) if last.adjoins(range) => *last = last.union(range),
                _ => joint.push(range),
            }
        }
        // The last may wrap around to the first.
        if let [first, .., last] = &mut joint[..]
            && last.adjoins(*first)
        {
            *last = last.union(*first);
            joint.remove(0);
        }
        let bounds = joint.iter().flat_map(|range| range.half_open_bounds());
        let bounds: Vec<_> = bounds.map(|bound| format!("i{bits} {bound}")).collect();
        (bounds.first() != bounds.get(1)).then(|| self.tuple(&bounds))
    }
}
