//! The audit of one function in a dump. Only the prints on either side of a suspect step are parsed.

use super::census::{Census, Profile};
use super::condition::Values;
use super::finding::Finding;
use super::gaps::Gaps;
use super::judgement::{Purpose, judge};
use super::losses::new_function;
use super::machine::{self, Tally};
use crate::error::Error;
use crate::input::dump::{Dump, Loaded, Skeleton, Version};
use crate::ir::{Function, Module};
use crate::walk::timeline::{Code, Followed};

pub struct Prints {
    function: usize,
    versions: Vec<Version>,
    /// Those that are left, the last first.
    suspects: Vec<Suspect>,
    all_suspects: usize,
    /// The last that was read, with its step. It is often the next suspect's start.
    last: Option<(usize, Followed)>,
}

struct Suspect {
    /// Two steps with whole prints, and none between them.
    from: usize,
    to: usize,
    /// The function has a `!prof` on each side, which a diff does not show.
    is_profiled: [bool; 2],
}

impl Prints {
    pub fn screen(dump: &Dump, function: usize, takes_machine_code: bool, gaps: &mut Gaps) -> Self {
        let versions = dump.versions(function, takes_machine_code).list;
        let in_ir = versions.partition_point(|version| !version.is_machine_code());
        let mut suspects = Vec::new();
        let mut last = None::<(usize, Skeleton)>;
        for (step, version) in versions.iter().enumerate() {
            let Some(mut after) = dump.skeleton(function, version) else { continue };
            if let Some((_, before)) = &last {
                after = after.following(before);
            }
            gaps.has_profile |= after.has_profile();
            if let Some((from, before)) = last.take().filter(|(_, before)| before.has_profile()) {
                let is_suspect = match Purpose::of(dump.title(version)) {
                    Purpose::Weighing => false,
                    Purpose::Inlining => after.has_more_unweighted(&before) && !after.hides_weights(),
                    _ => after.has_other_choices(&before) || after.has_other_entry_count(&before),
                };
                gaps.partial += step - from - 1;
                gaps.hidden += usize::from(before.hides_weights() || after.hides_weights());
                if is_suspect {
                    suspects.push(Suspect {
                        from,
                        to: step,
                        is_profiled: [before.is_profiled, after.is_profiled],
                    });
                }
            }
            last = Some((step, after));
        }
        let last = last.filter(|(_, last)| last.has_profile());
        gaps.unseen += last.as_ref().map_or(0, |(step, _)| in_ir - 1 - step);
        // Without IR, nothing tells a profile's probabilities from guesses.
        if let Some(start) = last.map(|(step, _)| step).or((in_ir == 0).then_some(0)) {
            gaps.has_profile = true;
            suspects.extend(machine_suspects(dump, &versions, start));
        }
        suspects.reverse();
        Self { function, versions, all_suspects: suspects.len(), suspects, last: None }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        1.0 - self.suspects.len() as f64 / (self.all_suspects + 1) as f64
    }

    /// Of a function that a pass has made.
    pub fn birth(&self, dump: &Dump) -> Option<Finding> {
        let first = self.versions.first()?;
        dump.skeleton(self.function, first).filter(|skeleton| !skeleton.is_profiled)?;
        let pass = dump.pass(dump.maker_in_profiled_module(self.function)?);
        let Loaded { module, function, .. } = dump.load(self.function, first).ok()?;
        let census = Census::of(&module, Values { function: &function, identity: None });
        Some(Finding::new(new_function(&census), &function.name.plain(), 0, &[pass]))
    }

    /// The findings of the next suspect step. Nothing after the last.
    pub fn next(&mut self, dump: &Dump, tolerance: f64) -> Option<Result<Vec<Finding>, Error>> {
        self.suspects.pop().map(|suspect| self.examine(dump, &suspect, tolerance))
    }

    fn examine(&mut self, dump: &Dump, suspect: &Suspect, tolerance: f64) -> Result<Vec<Finding>, Error> {
        let Suspect { from, to, is_profiled } = *suspect;
        let old = match self.last.take() {
            Some((step, print)) if step == from => print,
            _ => Followed::new(dump.load(self.function, &self.versions[from])?, None),
        };
        let new = Followed::new(dump.load(self.function, &self.versions[to])?, Some(&old));
        let is_filtered = dump.hides_pass_between(self.function, &self.versions[from], &self.versions[to]);
        let mut passes = Vec::from_iter(is_filtered.then_some("(passes that are filtered out)"));
        // A dump of changes prints none of the code generator's passes on IR.
        let is_selection = new.print.function.is_machine_code() && !old.print.function.is_machine_code();
        passes.extend(
            (is_selection && dump.has_only_changes()).then_some("(the code generator's passes on IR)"),
        );
        for title in self.versions[from + 1..=to].iter().map(|version| dump.title(version)) {
            passes.retain(|&known| known != title);
            passes.push(title);
        }
        let harms = if new.print.function.is_machine_code() {
            let [before, after] = [&old, &new].map(|side| Tally::of(Code::of(&side.print)));
            machine::judge(&before, &after, tolerance)
        } else {
            let [before, after] = [(&old, is_profiled[0]), (&new, is_profiled[1])].map(census);
            judge(&before, &after, Purpose::of(dump.title(&self.versions[to])), tolerance)
        };
        let name = new.print.function.name.plain();
        self.last = Some((to, new));
        Ok(harms.into_iter().map(|harm| Finding::new(harm, &name, to, &passes)).collect())
    }
}

fn census((side, is_profiled): (&Followed, bool)) -> Census<'_> {
    let Loaded { module, function, .. } = &side.print;
    let mut census = Census::of(module, Values { function, identity: Some(&side.identity) });
    if is_profiled && census.entry_count.is_absent() {
        (census.entry_count, census.hides_weights) = (Profile::Hidden, true);
    }
    census
}

/// The steps after `start` that end in machine code, and change its edges or their probabilities.
fn machine_suspects(dump: &Dump, versions: &[Version], start: usize) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    let mut last = (start, versions.get(start).and_then(|version| dump.successor_lists(version)));
    for (to, version) in versions.iter().enumerate().skip(start + 1).filter(|(_, it)| it.is_machine_code()) {
        let (from, lists) = std::mem::replace(&mut last, (to, dump.successor_lists(version)));
        suspects.extend((lists != last.1).then_some(Suspect { from, to, is_profiled: [true; 2] }));
    }
    suspects
}

/// A `.mir` file has no steps, but it has the IR that its machine code was made from.
pub fn audit_file(
    dump: &Dump,
    function: usize,
    tolerance: f64,
    gaps: &mut Gaps,
) -> Result<Vec<Finding>, Error> {
    let version = &dump.versions(function, true).list[0];
    let print = dump.load(function, version)?;
    let name = print.function.name.plain();
    let audit = |module: &Module, function: &Function| {
        let is_weighed = |block| module.branch_weights(function, function.terminator(block)).is_some();
        if module.entry_count(function).is_none() && !function.blocks().any(is_weighed) {
            return Vec::new();
        }
        gaps.has_profile = true;
        let ir = Code { module, function };
        machine::judge(&Tally::of(ir), &Tally::of(Code::of(&Followed::from_ir(print, ir).print)), tolerance)
    };
    let lacking = || Err(Error::new("there is no IR beside its machine code to compare that with"));
    let harms = dump.with_file_ir(function, version.section(), audit).unwrap_or_else(lacking)?;
    Ok(harms.into_iter().map(|harm| Finding::new(harm, &name, 0, &["(the code generator)"])).collect())
}
