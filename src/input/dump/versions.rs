//! Which passes changed a function.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::digest::{Digest, loose_blocks, side};
use super::meanings::Numbers;
use super::{Difference, Dump, Occurrence, Print, Role, Scope, Section, When};

/// The function as one pass left it. Passes are named by their sections.
pub struct Version {
    /// Absent for the first version, and where the dump does not print the pass that made the change.
    pub pass: Option<usize>,
    /// Those since the last version that changed nothing.
    pub idle: Vec<usize>,
    pub(super) section: usize,
    pub(super) print: Print,
    /// If `print` lacks its module: a later section that has it, and the same function there.
    pub(super) reprint: Option<(usize, Range<usize>)>,
}

impl Version {
    /// The section that prints it.
    pub fn section(&self) -> usize {
        self.section
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.print, Print::Loop(_))
    }

    pub fn is_unprinted(&self) -> bool {
        self.print == Print::Unprinted
    }

    pub fn is_machine_code(&self) -> bool {
        matches!(self.print, Print::Machine(_))
    }

    /// Of its machine code. The size of IR is that of its module.
    pub fn machine_bytes(&self) -> usize {
        if let Print::Machine(code) = &self.print { code.bytes() } else { 0 }
    }

    /// The dump has too little of it for a graph.
    pub fn is_partial(&self) -> bool {
        self.is_loop() || self.is_unprinted()
    }
}

#[derive(Default)]
pub struct Versions {
    /// The first is the start.
    pub list: Vec<Version>,
    /// The passes after the last version.
    pub idle: Vec<usize>,
}

impl Versions {
    pub(super) fn push(&mut self, pass: Option<usize>, section: usize, print: Print) {
        let pass = pass.filter(|_| !self.list.is_empty());
        let idle = std::mem::take(&mut self.idle);
        self.list.push(Version { pass, idle, section, print, reprint: None });
    }
}

impl Dump {
    /// The pass that made a version, as the dump spells it.
    pub fn title(&self, version: &Version) -> &str {
        version.pass.map_or("(passes that are not printed)", |pass| self.pass(pass))
    }

    pub fn versions(&self, function: usize, takes_machine_code: bool) -> Versions {
        if cfg!(lean) {
            unreachable!("the page loads the full module for a dump");
        }
        let mut versions = self.versions_of_ir(function);
        if takes_machine_code {
            self.add_machine_versions(function, &mut versions);
        }
        versions
    }

    fn versions_of_ir(&self, function: usize) -> Versions {
        let mut reader =
            Reader { dump: self, versions: Versions::default(), last: None, begun: None, loops: None };
        let own = &self.functions[function].1;
        if let Some(&difference) = self.differences.get(function) {
            for occurrence in own.iter().take(if difference == Difference::Changed { 2 } else { 1 }) {
                reader.versions.push(Some(occurrence.section), occurrence.section, occurrence.print.clone());
            }
            return reader.versions;
        }
        let mut occurrences: Vec<_> = own.iter().chain(&self.common).collect();
        occurrences.sort_by_key(|occurrence| occurrence.section);
        for occurrence in occurrences {
            reader.read(occurrence);
        }
        reader.versions
    }
}

struct Reader<'a> {
    dump: &'a Dump,
    versions: Versions,
    last: Option<Whole<'a>>,
    /// A pass whose `Before` has been seen, and not yet its result.
    begun: Option<usize>,
    /// Since the last whole print: every block that has been seen, and those of the last loop.
    loops: Option<(FxHashSet<u64>, Vec<u64>)>,
}

/// The last print of the whole function.
struct Whole<'a> {
    text: &'a str,
    section: usize,
    /// A dump of changes seldom needs it.
    digest: OnceCell<Digest>,
    /// The function's text and its section, where it was last printed in its module with no change since.
    in_module: Option<(&'a str, usize)>,
}

impl Whole<'_> {
    fn digest(&self) -> &Digest {
        self.digest.get_or_init(|| Digest::of_function(self.text))
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, occurrence: &Occurrence) {
        let section = occurrence.section;
        let pass = if self.dump.when(section) == When::Before { self.begun } else { Some(section) };
        // A change that leaves the last loop intact is the work of an earlier pass, on another loop.
        let is_innocent = self.begun.is_some() && pass == self.begun && self.has_last_loop(&occurrence.print);
        let is_changed = match &occurrence.print {
            Print::Machine(_) => None,
            Print::Omitted => Some(false),
            Print::Unprinted => self.last.is_some().then_some(true),
            Print::Function(span) => self.read_function(occurrence, span),
            Print::Loop(span) => self.read_loop(occurrence, &self.dump.text[span.clone()]),
            Print::Diff(span, _) => self.read_diff(occurrence, span),
        };
        match is_changed {
            Some(true) => {
                self.versions.push(pass.filter(|_| !is_innocent), section, occurrence.print.clone())
            }
            Some(false) if !self.versions.list.is_empty() => self.versions.idle.extend(pass),
            _ => {}
        }
        self.begun = (self.dump.when(section) == When::Before).then_some(section);
    }

    /// Whether the dump has this print only because its pass changed the function.
    fn is_declared_changed(&self, occurrence: &Occurrence) -> bool {
        self.dump.has_only_changes
            && occurrence.role == Role::Own
            && self.dump.when(occurrence.section) == When::After
    }

    /// Nothing if the pass did not run on the function.
    fn read_function(&mut self, occurrence: &Occurrence, span: &Range<usize>) -> Option<bool> {
        let section = &self.dump.sections[occurrence.section];
        let text = &self.dump.text[span.clone()];
        let in_module = section.has_module().then_some((text, occurrence.section));
        let last = self.last.take();
        let known = last.as_ref().filter(|last| last.text == text).map(|last| last.digest.clone());
        let digest = known.unwrap_or_default();
        let mut whole = Whole { text, section: occurrence.section, digest, in_module };
        let is_changed = self.is_declared_changed(occurrence)
            || last.as_ref().is_none_or(|last| self.differ(last, &whole, occurrence.role));
        if !is_changed {
            whole.in_module = in_module.or(last.and_then(|last| last.in_module));
        }
        self.last = Some(whole);
        let is_earlier_work = is_changed && self.shows_last_version(occurrence, text);
        self.loops = None;
        match self.versions.list.last_mut() {
            Some(version) if is_earlier_work => {
                (version.section, version.print) = (occurrence.section, occurrence.print.clone())
            }
            Some(version)
                if !is_changed
                    && in_module.is_some()
                    && !self.dump.sections[version.section].has_module() =>
            {
                version.reprint.get_or_insert((occurrence.section, span.clone()));
            }
            _ => {}
        }
        (occurrence.role != Role::Bystander).then_some(is_changed && !is_earlier_work)
    }

    fn differ(&self, old: &Whole<'_>, new: &Whole<'_>, role: Role) -> bool {
        if old.text != new.text && new.digest().differs_from(old.digest()) {
            return true;
        }
        if let Some((old, new)) = old.in_module.zip(new.in_module) {
            let hash = |(function, section): (_, usize)| {
                let Section { numbers, body, .. } = &self.dump.sections[section];
                numbers.get_or_init(|| Numbers::of(&self.dump.text[body.clone()])).hash(function)
            };
            return hash(old) != hash(new);
        }
        // Each kind of print numbers in its own way, and a pass on another function may shift the numbers.
        let [old_scope, scope] = [old, new].map(|whole| self.dump.sections[whole.section].scope);
        let is_numbered_alike = old_scope == scope && matches!(scope, Scope::Function | Scope::Cycle);
        let follows_at_once = old.section + 1 == new.section && !self.dump.is_filtered;
        role == Role::Own
            && is_numbered_alike
            && follows_at_once
            && !self.dump.has_only_changes
            && old.text != new.text
    }

    /// Whether `text` is the whole function after the last version's pass, of which the dump had only a part.
    fn shows_last_version(&self, occurrence: &Occurrence, text: &str) -> bool {
        let is_before = self.dump.when(occurrence.section) == When::Before;
        if !self.versions.list.last().is_some_and(Version::is_partial) {
            return false;
        }
        if self.dump.has_only_changes {
            return is_before || occurrence.role == Role::Bystander;
        }
        let is_all_seen =
            |(seen, _): &(FxHashSet<u64>, _)| loose_blocks(text).iter().all(|block| seen.contains(block));
        // Above a `Before`, the last pass was a loop's, and it has changed nothing if its loop is intact.
        (is_before || self.loops.as_ref().is_some_and(is_all_seen)) && self.has_last_loop(&occurrence.print)
    }

    /// Whether `print` is of the whole function, and has the last loop just as that was printed.
    fn has_last_loop(&self, print: &Print) -> bool {
        let (Print::Function(span), Some((_, last_loop))) = (print, &self.loops) else { return false };
        let blocks: FxHashSet<_> = loose_blocks(&self.dump.text[span.clone()]).into_iter().collect();
        last_loop.iter().all(|block| blocks.contains(block))
    }

    fn read_loop(&mut self, occurrence: &Occurrence, text: &str) -> Option<bool> {
        let whole = self.last.as_ref()?.text;
        if self.dump.has_only_changes {
            return Some(self.is_declared_changed(occurrence));
        }
        let (seen, last_loop) =
            self.loops.get_or_insert_with(|| (loose_blocks(whole).into_iter().collect(), Vec::new()));
        let blocks = loose_blocks(text);
        let is_changed = blocks.iter().any(|block| !seen.contains(block));
        seen.extend(&blocks);
        *last_loop = blocks;
        Some(is_changed)
    }

    /// Where LLVM does not name the function, ours is the one that starts from our text.
    fn read_diff(&mut self, occurrence: &Occurrence, span: &Range<usize>) -> Option<bool> {
        let text = &self.dump.text[span.clone()];
        let is_own = occurrence.role == Role::Own;
        let before = Digest::of_body(&side(text, '+'));
        if self.last.as_ref().is_none_or(|last| before.differs_from(last.digest())) {
            if !is_own {
                return None;
            }
            // Its old side is the result of a pass that has no print.
            let old_side = Print::Diff(span.clone(), '+');
            match self.versions.list.last_mut().filter(|version| version.is_unprinted()) {
                Some(version) => (version.section, version.print) = (occurrence.section, old_side),
                None => self.versions.push(None, occurrence.section, old_side),
            }
        }
        let digest = Digest::of_body(&side(text, '-')).into();
        self.last = Some(Whole { text: "", section: occurrence.section, digest, in_module: None });
        Some(is_own || text.lines().any(|line| line.starts_with(['+', '-'])))
    }
}
