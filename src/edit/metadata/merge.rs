//! One instruction in the place of two, as when both sides of a branch start alike. It may promise only what
//! both did.

use std::iter::successors;

use smol_str::SmolStr;

use crate::analysis::likeness::common_call;
use crate::analysis::value::ConstantRange;
use crate::edit::Edit;
use crate::ir::{Attachment, InstId, Instruction, Node, Opcode, Value};
use crate::limits::NESTING;

/// These promise nothing that the other instruction could break.
const KEPT_FROM_EITHER: [&str; 5] = ["prof", "invariant.group", "memprof", "callsite", "DIAssignID"];

impl Edit<'_> {
    /// `kept` takes over the uses of `other`, which computes the same and is erased. This is LLVM's `andIRFlags`,
    /// `combineMetadataForCSE` and `applyMergedLocation`, for an instruction that moves.
    pub fn merge_instructions(&mut self, kept: InstId, other: InstId) {
        self.weaken_to_cover(kept, other);
        self.replace(other, Value::Inst(kept));
    }

    /// The first half of `merge_instructions`.
    pub fn weaken_to_cover(&mut self, kept: InstId, other: InstId) {
        let [ours, theirs] = [kept, other].map(|inst| self.function.inst(inst).clone());
        let mut attachments = Vec::new();
        for Attachment { kind, node } in &ours.attachments {
            let merged = theirs.attachment(kind).and_then(|their| self.merged_node(kind, node, &their.node));
            Attachment::set(&mut attachments, kind, merged);
        }
        for kind in KEPT_FROM_EITHER {
            let node = ours.attachment(kind).or(theirs.attachment(kind)).map(|found| found.node.clone());
            Attachment::set(&mut attachments, kind, node);
        }
        self.redefine(kept, |kept| {
            kept.flags = kept.flags.intersection(&theirs.flags);
            kept.attachments = attachments;
        });
        self.weaken_attributes(kept, other);
        self.merge_profiles(kept, &ours, &theirs);
    }

    /// If they are calls, `kept` keeps only the attributes that hold for `other` too.
    pub fn weaken_attributes(&mut self, kept: InstId, other: InstId) {
        if let [Some(ours), Some(theirs)] = [kept, other].map(|inst| self.function.inst(inst).call())
            && let Some(common) = common_call(self.module, ours, theirs)
        {
            self.redefine_call(kept, |call| *call = common);
        }
    }

    /// A direct call runs as often as both did. Other weights stay if they are the only ones.
    fn merge_profiles(&mut self, kept: InstId, ours: &Instruction, theirs: &Instruction) {
        let [Some(one), Some(other)] = [ours, theirs].map(|inst| inst.attachment("prof")) else { return };
        let counts = [ours, theirs].map(|inst| self.module.weights(inst).and(self.module.call_count(inst)));
        match counts {
            [Some(one), Some(other)]
                if ours.opcode == Opcode::Call && self.function.callee(kept).is_some() =>
            {
                let sum = self.tuple(&["!\"branch_weights\"", &format!("i64 {}", one.saturating_add(other))]);
                self.set_attachment(kept, "prof", Some(sum));
            }
            _ if one == other => {}
            _ => self.set_attachment(kept, "prof", None),
        }
    }

    /// A node that is true wherever either is. A kind that has no rule is dropped.
    pub(super) fn merged_node(&mut self, kind: &str, one: &str, other: &str) -> Option<SmolStr> {
        let nodes = [self.module.node(one)?, self.module.node(other)?];
        match kind {
            "dbg" => self.merged_location(one, other),
            "nonnull" | "noundef" | "invariant.load" | "nontemporal" | "nosanitize" => Some(one.into()),
            "align" | "dereferenceable" | "dereferenceable_or_null" => {
                let [bytes, other_bytes] = nodes.map(|node| node.integers().next());
                Some(if bytes < other_bytes { one } else { other }.into())
            }
            "tbaa"
            | "range"
            | "noalias"
            | "alias.scope"
            | "fpmath"
            | "llvm.access.group"
            | "mmra"
            | "llvm.mem.parallel_loop_access"
            | "noalias.addrspace"
            | "llvm.preserve.access.index"
                if one == other =>
            {
                Some(one.into())
            }
            "tbaa" => self.common_access_type(nodes),
            "range" => self.joint_ranges(nodes),
            "llvm.access.group" => self.shared_groups([one, other]),
            "alias.scope" => self.joint_scopes(nodes),
            "fpmath" => {
                let ulps = |node: &Node| node.texts().next()?.strip_prefix("float ")?.parse::<f64>().ok();
                Some(if ulps(nodes[0])? < ulps(nodes[1])? { one } else { other }.into())
            }
            "noalias" => {
                let shared = nodes[0].texts().filter(|&scope| nodes[1].texts().any(|theirs| theirs == scope));
                Some(self.tuple(&shared.collect::<Vec<_>>()))
            }
            _ => None,
        }
    }

    /// Each node is one group, which is empty, or a list of them.
    fn shared_groups(&mut self, nodes: [&str; 2]) -> Option<SmolStr> {
        let module = self.module;
        let groups = |node| module.node_operands(node).filter(|list| !list.is_empty()).unwrap_or(vec![node]);
        let [mut shared, theirs] = nodes.map(groups);
        shared.retain(|group| theirs.contains(group));
        match shared[..] {
            [] => None,
            [only] => Some(only.into()),
            _ => Some(self.tuple(&shared)),
        }
    }

    /// The scopes of either, in the domains that both speak of.
    fn joint_scopes(&mut self, lists: [&Node; 2]) -> Option<SmolStr> {
        let module = self.module;
        let domain = |scope: &str| module.node(scope)?.texts().nth(1);
        let mut joint: Vec<&str> = Vec::new();
        for scope in lists.iter().flat_map(|list| list.texts()) {
            if !joint.contains(&scope)
                && lists.iter().all(|list| list.texts().any(|it| domain(it) == domain(scope)))
            {
                joint.push(scope);
            }
        }
        (!joint.is_empty()).then(|| self.tuple(&joint))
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
