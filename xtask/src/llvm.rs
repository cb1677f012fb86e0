//! Finds the programs of an installed LLVM.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Release {
    Current,
    /// The last with `spec-phis`. It has typed pointers.
    Llvm12,
}

impl Release {
    pub fn number(self) -> u32 {
        match self {
            Self::Current => 22,
            Self::Llvm12 => 12,
        }
    }

    /// Such as `CLANG` for `clang`, `PROFDATA` for `llvm-profdata`, and `OPT12` for LLVM 12's `opt`.
    fn setting(self, tool: &str) -> String {
        let name = tool.trim_start_matches("llvm-").to_uppercase();
        match self {
            Self::Current => name,
            Self::Llvm12 => name + "12",
        }
    }

    /// Takes the tool's setting, or else looks beside this release's `opt`, and then on `PATH`.
    pub fn find(self, tool: &str) -> Result<PathBuf> {
        let setting = self.setting(tool);
        if let Some(program) = env::var_os(&setting) {
            let found = which::which(&program)
                .with_context(|| format!("{setting} is {}, which is no program", program.display()))?;
            return Ok(std::path::absolute(found)?);
        }
        let number = self.number();
        self.beside_opt(tool)
            .or_else(|| which::which(format!("{tool}-{number}")).ok())
            .or_else(|| which::which_all(tool).ok()?.find(|program| self.has(program)))
            .with_context(|| format!("LLVM {number}'s {tool} is not on PATH, and {setting} is not set"))
    }

    fn beside_opt(self, tool: &str) -> Option<PathBuf> {
        if tool == "opt" {
            return None;
        }
        which::which(self.find("opt").ok()?.canonicalize().ok()?.with_file_name(tool)).ok()
    }

    fn has(self, program: &Path) -> bool {
        version(program).is_ok_and(|version| version.starts_with(&format!("{}.", self.number())))
    }
}

/// Such as `22.1.8`.
pub fn version(program: &Path) -> Result<String> {
    let output = Command::new(program).arg("--version").output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    let text = String::from_utf8_lossy(&output.stdout);
    let version = text.split_whitespace().skip_while(|&word| word != "version").nth(1);
    Ok(version.with_context(|| format!("{} tells no version of LLVM", program.display()))?.into())
}
