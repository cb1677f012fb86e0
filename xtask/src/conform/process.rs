//! Runs programs in a folder of their own, and ends those that hang.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use wait_timeout::ChildExt;
use xshell::{Shell, TempDir};

use super::inputs::read;

const TIME_LIMIT: Duration = Duration::from_secs(120);
const QUOTED_CHARACTERS: usize = 200;

pub struct Output {
    pub stdout: String,
    pub stderr: String,
}

/// A temporary folder, which also takes whatever a program leaves behind.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Result<Self> {
        Ok(Self(Shell::new()?.create_temp_dir()?))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// It is an error if the program fails.
    pub fn run(&self, command: &mut Command, stdin: &str) -> Result<Output> {
        self.run_within(TIME_LIMIT, command, stdin)
    }

    pub fn run_within(&self, limit: Duration, command: &mut Command, stdin: &str) -> Result<Output> {
        let name = Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string();
        if command.get_current_dir().is_none() {
            command.current_dir(self.0.path());
        }
        // Unlike pipes, files need no thread to drain them.
        fs::write(self.file("stdin"), stdin)?;
        let mut child = command
            .stdin(File::open(self.file("stdin"))?)
            .stdout(File::create(self.file("stdout"))?)
            .stderr(File::create(self.file("stderr"))?)
            // LLVM otherwise takes seconds to name the frames of a crash.
            .env("LLVM_DISABLE_SYMBOLIZATION", "1")
            .spawn()
            .with_context(|| format!("cannot run {name}"))?;
        let Some(status) = child.wait_timeout(limit)? else {
            child.kill()?;
            child.wait()?;
            bail!("{name} did not end within {limit:?}");
        };
        let stderr = read(&self.file("stderr"))?;
        if !status.success() {
            bail!("{name} failed ({status}): {}", cause(&stderr));
        }
        Ok(Output { stdout: read(&self.file("stdout"))?, stderr })
    }
}

fn cause(stderr: &str) -> String {
    let line = stderr.lines().find(|line| !line.trim().is_empty()).unwrap_or("it gave no cause");
    line.chars().take(QUOTED_CHARACTERS).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(script: &str, limit: Duration) -> Result<Output> {
        Scratch::new()?.run_within(limit, Command::new("sh").args(["-c", script]), "input")
    }

    #[test]
    fn a_failure_or_a_hang_is_an_error() {
        let error = |script, limit| run(script, limit).err().unwrap().to_string();
        assert_eq!(run("cat", TIME_LIMIT).unwrap().stdout, "input");
        assert_eq!(error("echo why >&2; exit 3", TIME_LIMIT), "sh failed (exit status: 3): why");
        assert_eq!(error("exec sleep 60", Duration::from_millis(10)), "sh did not end within 10ms");
    }
}
