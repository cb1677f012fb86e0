//! Where metadata is attached, and what profile nodes say.

use smol_str::SmolStr;

use super::{Function, InstId, Instruction, Module, Node, Value};

/// `!kind node`, where `node` is `!12` or a node written in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    pub kind: SmolStr,
    pub node: SmolStr,
}

/// The kinds that LLVM knows, in the order in which it prints them. Any other comes after these.
const KINDS: &str = "dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal \
    llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit \
    unpredictable invariant.group align llvm.loop type section_prefix absolute_symbol associated callees \
    irr_loop llvm.access.group callback llvm.preserve.access.index vcall_visibility noundef annotation \
    nosanitize func_sanitize exclude memprof callsite kcfi_type pcsections DIAssignID coro.outside.frame \
    mmra noalias.addrspace callee_type nofree captures alloc_token implicit.ref";

impl Attachment {
    /// Puts `node` in its place among `attachments`. Without a node, removes the attachment.
    pub fn set(attachments: &mut Vec<Self>, kind: &str, node: Option<SmolStr>) {
        let rank = |kind: &str| KINDS.split(' ').take_while(|&known| known != kind).count();
        attachments.retain(|attachment| attachment.kind != kind);
        let index = attachments.iter().take_while(|attachment| rank(&attachment.kind) <= rank(kind)).count();
        attachments.splice(index..index, node.map(|node| Self { kind: kind.into(), node }));
    }
}

/// An operand of a debug record, or a `metadata` argument.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Metadata {
    Node(SmolStr),
    Value(Value),
    ArgList(Vec<Value>),
}

impl Metadata {
    /// Those that it names.
    pub fn values_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Node(_) => &mut [],
            Self::Value(value) => std::slice::from_mut(value),
            Self::ArgList(values) => values,
        }
    }
}

/// `#dbg_value(...)` and its kin. A record sits before an instruction and is not one.
#[derive(Clone, Debug)]
pub struct DebugRecord {
    pub kind: SmolStr,
    pub operands: Vec<Metadata>,
}

impl Module {
    /// The node that is attached as `kind`.
    pub fn attached(&self, attachments: &[Attachment], kind: &str) -> Option<&Node> {
        self.node(&attachments.iter().find(|attachment| attachment.kind == kind)?.node)
    }

    /// The `branch_weights` of any instruction, however many they are.
    pub fn weights(&self, inst: &Instruction) -> Option<Vec<u32>> {
        let node = self.tagged(&inst.attachments, "prof", "branch_weights")?;
        Some(node.integers().map(|weight| weight as u32).collect())
    }

    /// The `branch_weights` of a terminator, if there is one for each successor.
    pub fn branch_weights(&self, function: &Function, terminator: InstId) -> Option<Vec<u32>> {
        let weights = self.weights(function.inst(terminator))?;
        (weights.len() == function.successor_slots(terminator).len()).then_some(weights)
    }

    /// The `branch_weights` of a `select`: true, then false.
    pub fn select_weights(&self, function: &Function, select: InstId) -> Option<[u32; 2]> {
        self.weights(function.inst(select))?.try_into().ok()
    }

    /// LLVM's mark for weights that a pass could not work out.
    pub fn has_unknown_profile(&self, attachments: &[Attachment]) -> bool {
        self.tagged(attachments, "prof", "unknown").is_some()
    }

    /// Whether its weights come from `llvm.expect`, and so from the programmer.
    pub fn has_expected_weights(&self, inst: &Instruction) -> bool {
        let node = self.tagged(&inst.attachments, "prof", "branch_weights");
        node.and_then(|node| node.operands.get(1)?.string()) == Some("expected")
    }

    /// How often a profile says that a call ran: its weight, or the total of the values seen there.
    pub fn call_count(&self, call: &Instruction) -> Option<u64> {
        match self.tagged(&call.attachments, "prof", "VP") {
            // The kind of the values comes first.
            Some(values) => values.integers().nth(1),
            None => self
                .tagged(&call.attachments, "prof", "branch_weights")?
                .integers()
                .reduce(u64::saturating_add),
        }
    }

    pub fn entry_count(&self, function: &Function) -> Option<u64> {
        let count = self.tagged(&function.attachments, "prof", "function_entry_count")?.integers().next()?;
        // Sample profiles write -1 for "no samples".
        (count != u64::MAX).then_some(count)
    }

    /// The `irr_loop` weight that a profile gave to the block that ends in `terminator`.
    pub fn irreducible_header_weight(&self, function: &Function, terminator: InstId) -> Option<u64> {
        let attachments = &function.inst(terminator).attachments;
        self.tagged(attachments, "irr_loop", "loop_header_weight")?.integers().next()
    }

    fn tagged(&self, attachments: &[Attachment], kind: &str, tag: &str) -> Option<&Node> {
        self.attached(attachments, kind).filter(|node| node.tag() == Some(tag))
    }
}
