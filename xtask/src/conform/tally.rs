//! What a check found.

use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Tally {
    pub agreed: usize,
    pub misses: Vec<Miss>,
    /// The files for which LLVM has no answer, and why.
    pub skipped: Vec<(PathBuf, String)>,
}

pub struct Miss {
    pub file: PathBuf,
    pub what: String,
    /// One refusal may lose many functions.
    pub count: usize,
    pub texts: Option<Texts>,
}

/// What differs.
pub struct Texts {
    pub llvm: String,
    pub ours: String,
}

impl Tally {
    /// cfgscope refused the file, crashed or wrote something invalid. That loses all at stake, and at least one.
    pub fn failure(file: &Path, error: &anyhow::Error, at_stake: usize) -> Self {
        let miss =
            Miss { file: file.into(), what: format!("{error:#}"), count: at_stake.max(1), texts: None };
        Self { misses: vec![miss], ..Self::default() }
    }

    pub fn skip(file: &Path, why: String) -> Self {
        Self { skipped: vec![(file.into(), why)], ..Self::default() }
    }

    pub fn miss(&mut self, file: &Path, what: String) {
        self.misses.push(Miss { file: file.into(), what, count: 1, texts: None });
    }

    pub fn compare(&mut self, file: &Path, what: &str, llvm: &str, ours: &str) {
        if llvm == ours {
            self.agreed += 1;
        } else {
            let texts = Some(Texts { llvm: llvm.into(), ours: ours.into() });
            self.misses.push(Miss { file: file.into(), what: what.into(), count: 1, texts });
        }
    }

    pub fn add(&mut self, other: Self) {
        self.agreed += other.agreed;
        self.misses.extend(other.misses);
        self.skipped.extend(other.skipped);
    }

    pub fn total(&self) -> usize {
        self.agreed + self.misses.iter().map(|miss| miss.count).sum::<usize>()
    }

    pub fn is_below(&self, percent: f64) -> bool {
        100.0 * (self.agreed as f64) < percent * self.total() as f64
    }
}
