//! Which passes changed a function.

use rustc_hash::FxHashSet;

use super::digest::{Digest, loose_blocks, weights};
use super::print::side;
use super::{Dump, Print, Sighting, When};

/// The function as one pass left it. Passes are named by their sections.
pub struct Version {
    /// Absent for the first version, and where the dump does not print the pass that made the change.
    pub pass: Option<usize>,
    /// Those since the last version that changed nothing.
    pub idle: Vec<usize>,
    pub(super) section: usize,
    pub(super) print: Print,
}

impl Version {
    /// The section that prints it.
    pub fn section(&self) -> usize {
        self.section
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.print, Print::Loop(_))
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
    pub fn has_change(&self) -> bool {
        self.list.len() > 1
    }
}

impl Dump {
    pub fn versions(&self, function: usize) -> Versions {
        let mut sightings: Vec<_> = self.functions[function].1.iter().chain(&self.common).collect();
        sightings.sort_by_key(|sighting| sighting.section);
        let mut reader =
            Reader { dump: self, versions: Versions::default(), last: None, begun: None, loops: None };
        sightings.into_iter().for_each(|sighting| reader.read(sighting));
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
    digest: Digest,
    weights: Option<Vec<Option<&'a str>>>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, sighting: &Sighting) {
        let (section, text) = (sighting.section, &self.dump.text);
        let pass = if self.dump.when(section) == When::Before { self.begun } else { Some(section) };
        let is_changed = match &sighting.print {
            Print::Omitted => Some(false),
            Print::Function(span) => Some(self.read_function(sighting, &text[span.clone()])),
            Print::Loop(span) => self.read_loop(&text[span.clone()]),
            Print::Diff(span, _) => {
                let before = Digest::of_body(&side(&text[span.clone()], '+'));
                if self.last.is_none() && sighting.is_own {
                    self.push(None, section, Print::Diff(span.clone(), '+'));
                }
                self.read_diff(sighting, &text[span.clone()], before)
            }
        };
        match is_changed {
            Some(true) => self.push(pass, section, sighting.print.clone()),
            Some(false) if !self.versions.list.is_empty() => self.versions.idle.extend(pass),
            _ => {}
        }
        self.begun = (self.dump.when(section) == When::Before).then_some(section);
    }

    fn push(&mut self, pass: Option<usize>, section: usize, print: Print) {
        let Versions { list, idle } = &mut self.versions;
        list.push(Version {
            pass: pass.filter(|_| !list.is_empty()),
            idle: std::mem::take(idle),
            section,
            print,
        });
    }

    fn read_function(&mut self, sighting: &Sighting, text: &'a str) -> bool {
        let (dump, section) = (self.dump, &self.dump.sections[sighting.section]);
        let mut weights = section.has_module.then(|| weights(text, &dump.text[section.body.clone()]));
        let Some(last) = self.last.take() else {
            self.last =
                Some(Whole { text, section: sighting.section, digest: Digest::of_function(text), weights });
            return true;
        };
        let is_same_text = text == last.text;
        let digest = if is_same_text { last.digest.clone() } else { Digest::of_function(text) };
        // Between two prints of one kind in a row, only this pass can have changed a number.
        let is_comparable = last.section + 1 == sighting.section
            && dump.sections[last.section].has_module == section.has_module;
        let is_declared = dump.has_only_changes && section.when == When::After;
        let is_changed = digest.differs_from(&last.digest)
            || weights.as_ref().zip(last.weights.as_ref()).is_some_and(|(new, old)| new != old)
            || sighting.is_own && (is_declared || is_comparable && !is_same_text);
        if !is_changed {
            weights = weights.or(last.weights);
        }
        self.last = Some(Whole { text, section: sighting.section, digest, weights });
        let is_loops_doing = is_changed && self.completes_loop(sighting, text);
        self.loops = None;
        is_changed && !is_loops_doing
    }

    /// If all that is new was printed with a loop, this is the whole function after that loop's pass.
    fn completes_loop(&mut self, sighting: &Sighting, text: &str) -> bool {
        let Some((seen, last_loop)) = self.loops.take() else { return false };
        let blocks: FxHashSet<_> = loose_blocks(text).into_iter().collect();
        // Above a `Before`, the last pass was a loop's, and it has changed nothing if its loop is intact.
        let is_all_seen = self.dump.when(sighting.section) == When::Before || blocks.is_subset(&seen);
        let is_explained = !self.dump.has_only_changes
            && is_all_seen
            && last_loop.iter().all(|block| blocks.contains(block));
        let version = self.versions.list.last_mut().filter(|version| is_explained && version.is_loop());
        version
            .map(|version| (version.section, version.print) = (sighting.section, sighting.print.clone()))
            .is_some()
    }

    fn read_loop(&mut self, text: &str) -> Option<bool> {
        let whole = self.last.as_ref()?.text;
        let (seen, last_loop) =
            self.loops.get_or_insert_with(|| (loose_blocks(whole).into_iter().collect(), Vec::new()));
        let blocks = loose_blocks(text);
        let is_changed = self.dump.has_only_changes || blocks.iter().any(|block| !seen.contains(block));
        seen.extend(&blocks);
        *last_loop = blocks;
        Some(is_changed)
    }

    /// In a module's diff, LLVM does not name the functions. Ours is the one that starts from our text.
    fn read_diff(&mut self, sighting: &Sighting, text: &str, before: Digest) -> Option<bool> {
        if !sighting.is_own && before.differs_from(&self.last.as_ref()?.digest) {
            return None;
        }
        let digest = Digest::of_body(&side(text, '-'));
        self.last = Some(Whole { text: "", section: sighting.section, digest, weights: None });
        Some(sighting.is_own || text.lines().any(|line| line.starts_with(['+', '-'])))
    }
}
