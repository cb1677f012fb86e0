//! What differs between two prints besides the instructions as a picture shows them: the header, attributes,
//! weights and other metadata and, between two files, constants, types and callees.

use rustc_hash::FxHashSet;

use super::{Stage, Timeline};
use crate::draw::Mark;
use crate::input::dump::{Meanings, is_number};
use crate::ir::lexer::{Kind, tokens};
use crate::ir::{InstId, Printer};
use crate::view::{DiffLine, Hunk};

/// In bytes. Of a longer meaning, only the words that differ are shown.
const SHORT: usize = 60;

struct Side<'a> {
    stage: &'a Stage,
    meanings: Meanings<'a>,
}

impl Timeline {
    /// `most` hunks at most.
    pub fn surrounding_changes(&mut self, step: usize, most: usize) -> Vec<Hunk> {
        let stages = [self.stage(step - 1), self.stage(step)];
        let [old, new] = stages.each_ref().map(|stage| Side { stage, meanings: self.meanings(stage) });
        let mut seen = FxHashSet::default();
        let mut hunk = |was: String, is: String, shows_text: bool| {
            let is_reworded = Meanings::default().hash(&was) != Meanings::default().hash(&is);
            let mut lines = if is_reworded && shows_text {
                vec![line(&was, Some(Mark::Removed)), line(&is, Some(Mark::Added))]
            } else {
                vec![line(&is, None)]
            };
            lines.extend(changed_references((&old, &was), (&new, &is), &mut seen));
            (lines.len() > 1).then_some(Hunk { lines })
        };
        let mut hunks = Vec::from_iter(hunk(old.header(), new.header(), true));
        if !(old.stage.has_module && new.stage.has_module) {
            let [was, is] = [&old, &new].map(Side::attribute_comment);
            let lines = vec![line(was, Some(Mark::Removed)), line(is, Some(Mark::Added))];
            if was != is {
                hunks.push(Hunk { lines });
            }
        }
        let before = old.stage.moment();
        let after = new.stage.moment();
        for inst in after.function.blocks().flat_map(|block| after.function.insts(block)) {
            let Some(twin) = before.inst(after.key(inst)).filter(|_| hunks.len() < most) else { continue };
            hunks.extend(hunk(old.text(twin), new.text(inst), old.kinds(twin) != new.kinds(inst)));
        }
        hunks
    }

    fn meanings<'a>(&self, stage: &'a Stage) -> Meanings<'a> {
        if self.is_comparison() {
            Meanings::of_everything(&stage.module.source)
        } else if stage.has_module {
            Meanings::of_numbers(&stage.module.source)
        } else {
            Meanings::default()
        }
    }
}

impl Side<'_> {
    fn header_span(&self) -> std::ops::Range<usize> {
        self.stage.module.global(&self.stage.function.name).map_or(0..0, |global| global.span.clone())
    }

    fn header(&self) -> String {
        self.stage.module.source[self.header_span()].into()
    }

    /// It is all that a print without its module says of the function's attributes.
    fn attribute_comment(&self) -> &str {
        let above = self.stage.module.source[..self.header_span().start].lines().next_back();
        above.filter(|line| line.starts_with("; Function Attrs:")).unwrap_or("; Function Attrs:")
    }

    /// Of an instruction's metadata.
    fn kinds(&self, inst: InstId) -> Vec<&str> {
        self.stage.function.inst(inst).attachments.iter().map(|attachment| &*attachment.kind).collect()
    }

    fn text(&self, inst: InstId) -> String {
        let text = Printer::stable(&self.stage.module, &self.stage.function).capture(|printer| {
            printer.instruction(inst);
            printer.attachments(inst, |_| true);
        });
        text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// Each reference that has a meaning, after what it is to the text: `!prof`, `attributes`, or its own
    /// name.
    fn references<'t>(&self, text: &'t str) -> Vec<(&'t str, &'t str)> {
        let mut references = Vec::new();
        let mut previous = "";
        for (token, word) in tokens(text) {
            let role = match token.kind {
                Kind::Hash => "attributes",
                Kind::Meta if is_number(word) => previous,
                Kind::Global if self.meanings.anonymous_constants(word).is_empty() => word,
                Kind::Global => "constant",
                Kind::Local => word,
                _ => "",
            };
            let is_own_name = token.kind == Kind::Global && word[1..] == self.stage.function.name.to_string();
            if !role.is_empty() && !is_own_name && self.meanings.spell(word).is_some() {
                references.push((role, word));
            }
            previous = word;
        }
        references
    }
}

/// A change that has been shown at one instruction is not shown again.
fn changed_references(
    (old, was): (&Side<'_>, &str),
    (new, is): (&Side<'_>, &str),
    seen: &mut FxHashSet<(u64, u64)>,
) -> Vec<DiffLine> {
    let mut earlier = old.references(was);
    let mut lines = Vec::new();
    for (role, reference) in new.references(is) {
        let Some(index) = earlier.iter().position(|&(other, _)| other == role) else { continue };
        let (_, former) = earlier.remove(index);
        let hashes = (old.meanings.hash(former), new.meanings.hash(reference));
        if hashes.0 != hashes.1 && (role == "!prof" || seen.insert(hashes)) {
            let [before, after] =
                [old.meanings.spell(former), new.meanings.spell(reference)].map(Option::unwrap_or_default);
            lines.push(line(&format!("  {role}: {}", abridged(&before, &after)), Some(Mark::Removed)));
            lines.push(line(&format!("  {role}: {}", abridged(&after, &before)), Some(Mark::Added)));
        }
    }
    lines
}

/// A long list of attributes, with `…` for those that `other` has too.
fn abridged(text: &str, other: &str) -> String {
    if text.len().max(other.len()) <= SHORT || !text.starts_with('{') {
        return text.into();
    }
    let shared: FxHashSet<_> = other.split(' ').collect();
    let is_kept = |word: &str| !shared.contains(word) || matches!(word, "{" | "}");
    let mut words: Vec<_> = text.split(' ').map(|word| if is_kept(word) { word } else { "…" }).collect();
    words.dedup();
    words.join(" ")
}

fn line(text: &str, mark: Option<Mark>) -> DiffLine {
    DiffLine { text: text.into(), mark }
}
