//! Source locations: `!dbg`.

use std::iter::successors;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use crate::edit::Edit;
use crate::ir::InstId;

impl Edit<'_> {
    /// Gives `inst` the source location of `model`, if that has one.
    pub fn copy_location(&mut self, model: InstId, inst: InstId) {
        self.copy_attachments(model, inst, &["dbg"]);
    }

    /// The location of `inst` now covers that of `other` too.
    pub fn widen_location(&mut self, inst: InstId, other: InstId) {
        let [ours, theirs] = [inst, other].map(|it| self.function.inst(it).attachment("dbg").cloned());
        if ours != theirs {
            let merged =
                ours.zip(theirs).and_then(|(ours, theirs)| self.merged_location(&ours.node, &theirs.node));
            self.set_attachment(inst, "dbg", merged);
        }
    }

    /// A location in the same scope that belongs to no line.
    pub fn without_line(&mut self, location: &str) -> Option<SmolStr> {
        let node = self.module.node(location)?;
        Some(self.location("0", None, node.field("scope")?, node.field("inlinedAt")))
    }

    /// The place in the source that covers two others: their nearest common scope, and the line if they share it.
    pub fn merged_location(&mut self, one: &str, other: &str) -> Option<SmolStr> {
        if one == other {
            return Some(one.into());
        }
        let module = self.module;
        if module.node_field(one, "inlinedAt") != module.node_field(other, "inlinedAt") {
            return None;
        }
        let shared = |name| {
            module.node_field(one, name).filter(|&field| module.node_field(other, name) == Some(field))
        };
        let scopes = |node| {
            let mut seen = FxHashSet::default();
            successors(Some(node), |&node| module.node_field(node, "scope"))
                .take_while(move |&node| seen.insert(node))
        };
        let outer: FxHashSet<_> = scopes(one).collect();
        let scope = scopes(other).find(|scope| outer.contains(scope))?;
        let is_local = module.node_field(scope, "unit").is_some()
            || module.node(scope)?.kind.starts_with("DILexicalBlock");
        let line = shared("line");
        let column = line.and(shared("column"));
        is_local.then(|| self.location(line.unwrap_or("0"), column, scope, shared("inlinedAt")))
    }

    fn location(
        &mut self,
        line: &str,
        column: Option<&str>,
        scope: &str,
        inlined_at: Option<&str>,
    ) -> SmolStr {
        let optional =
            |name, value: Option<&str>| value.map(|value| format!(", {name}: {value}")).unwrap_or_default();
        let column = optional("column", column);
        let inlined_at = optional("inlinedAt", inlined_at);
        self.node(&format!("!DILocation(line: {line}{column}, scope: {scope}{inlined_at})"))
    }
}
