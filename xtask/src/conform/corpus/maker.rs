//! Follows one recipe.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use super::constant_phis;
use super::recipes::{Recipe, STAGES, SYSTEM_HEADERS, Source, UNOPTIMISED};
use crate::conform::inputs::{LLVM12_FOLDER, OUTPUT_EXTENSION, PROFILE_EXTENSION, STAGES_FOLDER};
use crate::conform::process::Scratch;
use crate::llvm::Release;
use crate::sources::WORDS;

/// Most of Csmith's programs end within milliseconds, and the others hardly ever.
const PROGRAM_TIME_LIMIT: Duration = Duration::from_secs(1);

pub struct Maker<'a> {
    repository: &'a Path,
    corpus: &'a Path,
    scratch: Scratch,
}

impl<'a> Maker<'a> {
    pub fn new(repository: &'a Path, corpus: &'a Path) -> Result<Self> {
        Ok(Self { repository, corpus, scratch: Scratch::new()? })
    }

    pub fn make(&self, recipe: &Recipe) -> Result<()> {
        let ir = match &recipe.source {
            Source::Clang(arguments) => self.output(&mut self.clang(recipe.release, arguments)?, "")?,
            Source::Rustc(flags) => self.rustc(flags)?,
            Source::Csmith(seed, passes) => self.csmith(recipe.release, *seed, passes)?,
            Source::Stress(seed) => self.stress(*seed)?,
            Source::ConstantPhis(seed) => constant_phis::module(*seed),
        };
        if recipe.is_staged {
            return self.stages(&recipe.name, ir);
        }
        let folder =
            self.corpus.join(if recipe.release == Release::Llvm12 { LLVM12_FOLDER } else { "current" });
        let path = folder.join(format!("{}.ll", recipe.name));
        fs::create_dir_all(&folder)?;
        if recipe.is_program {
            self.record(&ir, &path).context("cannot build a program with LLVM's profile runtime")?;
        }
        Ok(fs::write(path, ir)?)
    }

    fn stages(&self, name: &str, mut ir: String) -> Result<()> {
        let folder = self.corpus.join(STAGES_FOLDER);
        fs::create_dir_all(&folder)?;
        for (stage, passes) in STAGES {
            ir =
                self.output(tool(Release::Current, "opt")?.args(["-S", &format!("-passes={passes}")]), &ir)?;
            fs::write(folder.join(format!("{name}-{stage}.ll")), &ir)?;
        }
        Ok(())
    }

    fn output(&self, command: &mut Command, stdin: &str) -> Result<String> {
        Ok(self.scratch.run(command, stdin)?.stdout)
    }

    fn clang(&self, release: Release, arguments: &str) -> Result<Command> {
        let mut clang = tool(release, "clang")?;
        clang
            .current_dir(self.repository)
            .args(["-w", "-S", "-emit-llvm", "-o", "-"])
            .args(arguments.split(' '));
        Ok(clang)
    }

    fn rustc(&self, flags: &str) -> Result<String> {
        let ir = self.scratch.file("words.ll");
        let flags =
            flags.split(' ').chain(["--edition=2021", "--emit=llvm-ir", "-Ccodegen-units=1", WORDS, "-o"]);
        self.output(Command::new("rustc").current_dir(self.repository).args(flags).arg(&ir), "")?;
        Ok(fs::read_to_string(ir)?)
    }

    fn csmith(&self, release: Release, seed: u64, passes: &str) -> Result<String> {
        let csmith = which::which("csmith").ok().context("csmith is not on PATH")?.canonicalize()?;
        let headers = csmith.with_file_name("../include/csmith");
        let source = self.output(Command::new(&csmith).args(["--seed", &seed.to_string()]), "")?;
        let mut clang = self.clang(release, &format!("{UNOPTIMISED} {SYSTEM_HEADERS} -xc -"))?;
        let ir = self.output(clang.arg("-I").arg(headers), &source)?;
        self.output(tool(release, "opt")?.args(["-S", &format!("-passes={passes}")]), &ir)
    }

    fn stress(&self, seed: u64) -> Result<String> {
        // It takes 32 bits.
        let flags = ["-size=300", &format!("-seed={}", seed as u32)];
        let ir = self.output(tool(Release::Current, "llvm-stress")?.args(flags), "")?;
        self.output(tool(Release::Current, "opt")?.args(["-S", "-mtriple=x86_64-unknown-linux-gnu"]), &ir)
    }

    /// Runs the program with LLVM's counters, and writes its output and its profile beside `path`.
    fn record(&self, ir: &str, path: &Path) -> Result<()> {
        let tool = |name| tool(Release::Current, name);
        let counting = self.output(tool("opt")?.args(["-S", "-passes=pgo-instr-gen,instrprof"]), ir)?;
        // In one step, clang would add its own counters too.
        self.output(tool("clang")?.args(["-w", "-c", "-xir", "-", "-o", "program.o"]), &counting)?;
        let link = ["--driver-mode=g++", "-fprofile-generate", "program.o", "-o", "program"];
        self.output(tool("clang")?.args(link), "")?;

        let mut program = Command::new(self.scratch.file("program"));
        program.env("LLVM_PROFILE_FILE", "program.profraw");
        // One that does not end is still a module for the other checks.
        if let Ok(output) = self.scratch.run_within(PROGRAM_TIME_LIMIT, &mut program, "") {
            let merge = ["merge", "-text", "program.profraw", "-o", "-"];
            let profile = self.output(tool("llvm-profdata")?.args(merge), "")?;
            fs::write(path.with_extension(PROFILE_EXTENSION), profile)?;
            fs::write(path.with_extension(OUTPUT_EXTENSION), output.stdout)?;
        }
        Ok(())
    }
}

fn tool(release: Release, name: &str) -> Result<Command> {
    release.find(name).map(Command::new)
}
