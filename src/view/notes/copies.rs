//! A phi is a copy on each edge into its block. The copy can stand at the end of the edge's source, if
//! that has no other successor, or at the start of its destination, if that has no other predecessor.

use super::{Note, Notes, Topic};
use crate::ir::{ConstantKind, Printer, Value};
use crate::view::moment::Moment;

pub fn add(notes: &mut Notes, Moment { module, function, .. }: Moment<'_>) {
    let mut printer = Printer::stable(module, function);
    let mut spell = |value| printer.capture(|printer| printer.value(value));
    for to in function.blocks() {
        let has_several_sources = function.predecessors(to).nth(1).is_some();
        for phi in function.phis(to) {
            for (value, from) in function.incoming(phi) {
                let kind = function.constant(value).map(|constant| &constant.kind);
                if value == Value::Inst(phi)
                    || matches!(kind, Some(ConstantKind::Undef | ConstantKind::Poison))
                {
                    continue;
                }
                let copy = format!("{} ← {}", spell(Value::Inst(phi)), spell(value));
                let end = function.terminator(from);
                let (block, note) = match (function.successors(from).len() > 1, has_several_sources) {
                    (false, _) => (from, Note { topic: Topic::Copies, above: Some(end), text: copy }),
                    (true, false) => (to, Note { topic: Topic::Copies, above: None, text: copy }),
                    (true, true) => {
                        let text = format!("no place for {copy}");
                        (from, Note { topic: Topic::Stranded, above: Some(end), text })
                    }
                };
                // A switch may have several edges to the phi's block.
                if notes[block].last() != Some(&note) {
                    notes[block].push(note);
                }
            }
        }
    }
}
