//! The audit of a profile: where passes dropped, swapped, left out or shifted its weights.

mod census;
mod condition;
mod finding;
mod gaps;
mod harm;
mod judgement;
mod lineage;
mod losses;
mod machine;
mod passes;
mod prints;
mod shifts;
mod swaps;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::finding::Finding;
use self::gaps::Gaps;
pub use self::harm::FindingKind;
use self::passes::audit_passes;
use self::prints::{Prints, audit_file};
use super::source::Contents;
use super::{Script, Source};
use crate::error::Error;
use crate::passes::Pipeline;

/// What [`Source::check`] looks at, and how closely.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckOptions {
    /// An index into [`Source::functions`]. Without it, all of them.
    pub function: Option<usize>,
    /// A count has shifted if it changes by more than this many percent of its larger value. The default is 10.
    pub tolerance: f64,
}

impl Default for CheckOptions {
    fn default() -> Self {
        Self { function: None, tolerance: 10.0 }
    }
}

/// Where passes harmed a profile. Audits of several sources can be collected into one.
#[derive(Clone, Default)]
pub struct Audit {
    findings: Vec<Finding>,
    gaps: Gaps,
}

impl Audit {
    /// Those with the most executions at stake come first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What the input lacks for a full audit, a sentence or two for each.
    pub fn gaps(&self) -> Vec<String> {
        self.gaps.sentences()
    }

    pub(crate) fn has_profile(&self) -> bool {
        self.gaps.has_profile
    }

    fn ranked(mut self) -> Self {
        self.findings.sort_by(Finding::gravest_first);
        self
    }
}

impl FromIterator<Self> for Audit {
    fn from_iter<T: IntoIterator<Item = Self>>(audits: T) -> Self {
        let mut all = Self::default();
        for audit in audits {
            all.findings.extend(audit.findings);
            all.gaps.add(audit.gaps);
        }
        all.ranked()
    }
}

impl Source {
    /// Audits what `pipeline` does to the profile of a module. Of a dump or two files it audits their own steps,
    /// as [`walk`](Self::walk) takes those. Of a `.mir` file it audits the way from the IR in it to its machine code.
    ///
    /// ```
    /// let weighed = "define void @f(i1 %c) {
    ///                a: br i1 %c, label %b, label %end, !prof !0
    ///                b: br label %end
    ///                end: ret void }
    ///                !0 = !{!\"branch_weights\", i32 99, i32 1}";
    /// let pair = cfgscope::Source::compare([("old", weighed), ("new", &weighed.replace(", !prof !0", ""))])?;
    /// let audit = pair.check(&Default::default(), &Default::default())?;
    /// assert_eq!(audit.findings()[0].kind(), cfgscope::FindingKind::Dropped);
    /// # Ok::<(), cfgscope::Error>(())
    /// ```
    pub fn check(&self, pipeline: &Pipeline, options: &CheckOptions) -> Result<Audit, Error> {
        Ok(Auditor::new(self, Script { pipeline: pipeline.clone(), ..Script::default() }, options)?.finish())
    }
}

/// An audit that is under way. It takes one function or one step at a time, so that the page can do other things.
pub struct Auditor {
    source: Source,
    script: Script,
    /// A share, from 0 to 1.
    tolerance: f64,
    /// Those that are left.
    functions: Range<usize>,
    /// How much work each function is. One that the dump leaves out has none.
    sizes: Vec<Option<usize>>,
    prints: Option<Prints>,
    audit: Audit,
}

impl Auditor {
    pub fn new(source: &Source, script: Script, options: &CheckOptions) -> Result<Self, Error> {
        if options.tolerance.is_nan() || options.tolerance < 0.0 {
            return Err(Error::new("the tolerance is a percentage, and cannot be below 0"));
        }
        let mut audit = Audit::default();
        let sizes = match &source.contents {
            Contents::Module(_) => source.functions.iter().map(|&(_, blocks)| Some(blocks)).collect(),
            Contents::Dump(dump) => {
                audit.gaps.is_quiet = dump.is_quiet();
                let hidden = dump.filtered_out().into_iter().enumerate();
                hidden
                    .take(source.functions.len())
                    .map(|(function, is_hidden)| (!is_hidden).then(|| dump.printed_bytes(function)))
                    .collect()
            }
        };
        let (functions, tolerance) = (source.range(options.function)?, options.tolerance / 100.0);
        Ok(Self { source: source.apart(), script, tolerance, functions, sizes, prints: None, audit })
    }

    /// Says whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let Some(function) = self.functions.clone().next() else { return false };
        match self.audit_some_of(function) {
            Ok(findings) => self.audit.findings.extend(findings),
            Err(error) => self.audit.gaps.unread.push((self.source.functions[function].0.clone(), error)),
        }
        self.functions.start += usize::from(self.prints.is_none());
        true
    }

    fn audit_some_of(&mut self, function: usize) -> Result<Vec<Finding>, Error> {
        let gaps = &mut self.audit.gaps;
        match (&self.source.contents, &mut self.prints) {
            (Contents::Module(module), _) => {
                let mut recording = self.source.record(function, &self.script)?;
                if recording.trace.function().written.is_some() {
                    return Err(Error::new("it has errors, so no pass runs on it"));
                }
                Ok(audit_passes(&module.borrow(), &mut recording, self.tolerance, gaps))
            }
            (Contents::Dump(_), None) if self.sizes[function].is_none() => {
                gaps.filtered_functions += 1;
                Ok(Vec::new())
            }
            (Contents::Dump(dump), None) if dump.is_machine_file() => {
                audit_file(dump, function, self.tolerance, gaps)
            }
            (Contents::Dump(dump), None) => {
                let prints = Prints::screen(dump, function, self.source.takes_machine_code, gaps);
                Ok(Vec::from_iter(self.prints.insert(prints).birth(dump)))
            }
            (Contents::Dump(dump), Some(prints)) => prints.next(dump, self.tolerance).unwrap_or_else(|| {
                self.prints = None;
                Ok(Vec::new())
            }),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        let size = |functions: &[Option<usize>]| functions.iter().flatten().sum::<usize>() as f64;
        let (done, rest) = self.sizes.split_at(self.functions.start);
        let begun = self.prints.as_ref().map_or(0.0, |prints| prints.progress() * size(&rest[..1]));
        (size(done) + begun) / size(&self.sizes).max(1.0)
    }

    /// Does what is left.
    pub fn finish(mut self) -> Audit {
        while self.advance() {}
        self.audit.ranked()
    }
}
