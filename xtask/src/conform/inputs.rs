//! Finds the `.ll` files under some paths, and tells which checks each is for.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::checks::Inputs;
use crate::llvm::Release;

/// The files in a folder of this name are for LLVM 12.
pub const LLVM12_FOLDER: &str = "llvm12";
/// Those in a folder of this name are only for the passes that reshape a graph.
pub const STAGES_FOLDER: &str = "stages";
const SMALL_BYTES: usize = 100_000;
/// `NAME.ll` is a program if `NAME.stdout` has what it prints. No other file is ever run.
pub const OUTPUT_EXTENSION: &str = "stdout";
pub const PROFILE_EXTENSION: &str = "proftext";

pub struct Input {
    /// Absolute, because the tools run in a scratch folder.
    pub path: PathBuf,
    pub bytes: usize,
    pub release: Release,
    has_triple: bool,
}

pub fn find(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        let found_before = inputs.len();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name() {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            if entry.file_type().is_file() && entry.path().extension() == Some("ll".as_ref()) {
                inputs.push(Input::new(entry.path())?);
            }
        }
        ensure!(inputs.len() > found_before, "there is no .ll file at {}", path.display());
    }
    Ok(inputs)
}

pub fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

impl Input {
    fn new(path: &Path) -> Result<Self> {
        let text = read(path)?;
        let path = std::path::absolute(path)?;
        let is_old = path.parent().is_some_and(|folder| folder.ends_with(LLVM12_FOLDER));
        Ok(Self {
            path,
            bytes: text.len(),
            release: if is_old { Release::Llvm12 } else { Release::Current },
            has_triple: text.lines().any(|line| line.trim_start().starts_with("target triple")),
        })
    }

    pub fn output(&self) -> PathBuf {
        self.path.with_extension(OUTPUT_EXTENSION)
    }

    pub fn profile(&self) -> PathBuf {
        self.path.with_extension(PROFILE_EXTENSION)
    }

    pub fn suits(&self, inputs: Inputs) -> bool {
        if self.release == Release::Llvm12 {
            return inputs == Inputs::Llvm12;
        }
        if self.path.parent().is_some_and(|folder| folder.ends_with(STAGES_FOLDER)) {
            return inputs == Inputs::AndStages;
        }
        match inputs {
            Inputs::Current | Inputs::AndStages => true,
            Inputs::Small => self.bytes <= SMALL_BYTES,
            Inputs::Llvm12 => false,
            Inputs::WithTriple => self.has_triple,
            Inputs::WithProfile => self.profile().exists(),
            Inputs::Programs => self.output().exists(),
            Inputs::ProfiledPrograms => self.output().exists() && self.profile().exists(),
        }
    }
}
