//! Runs the tools on one file. The checks ask much the same of it, so each answer is kept.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use anyhow::{Result, anyhow};

use super::checks::{Check, Method};
use super::inputs::{self, Input};
use super::process::{Output, Scratch};
use crate::comparison::{self, Form, Strictness};
use crate::llvm::Release;

pub const READ_AND_WRITE: [&str; 2] = ["-passes=verify", "-S"];

/// What all trials share. A tool that is missing only costs the checks that need it.
pub struct Setup {
    pub cfgscope: PathBuf,
    pub strictness: Strictness,
    opt: Result<PathBuf>,
    opt12: Result<PathBuf>,
    clang: Result<PathBuf>,
    llc: Result<PathBuf>,
    profdata: Result<PathBuf>,
}

impl Setup {
    pub fn new(cfgscope: PathBuf, strictness: Strictness) -> Self {
        Self {
            cfgscope,
            strictness,
            opt: Release::Current.find("opt"),
            opt12: Release::Llvm12.find("opt"),
            clang: Release::Current.find("clang"),
            llc: Release::Current.find("llc"),
            profdata: Release::Current.find("llvm-profdata"),
        }
    }

    /// What the check needs and is not installed.
    pub fn lacks(&self, check: &Check) -> Option<&'static str> {
        match check.method {
            _ if check.release() == Release::Llvm12 && self.opt12.is_err() => Some("LLVM 12"),
            Method::Behaviour if self.clang.is_err() => Some("clang"),
            Method::Machine if self.llc.is_err() => Some("llc"),
            Method::ProfileUse(_) | Method::Interpreter if self.profdata.is_err() => Some("llvm-profdata"),
            _ => None,
        }
    }

    pub fn clang(&self) -> Result<Command> {
        command(&self.clang)
    }

    pub fn llc(&self) -> Result<Command> {
        command(&self.llc)
    }

    pub fn profdata(&self) -> Result<Command> {
        command(&self.profdata)
    }

    fn opt(&self, release: Release) -> Result<Command> {
        command(if release == Release::Llvm12 { &self.opt12 } else { &self.opt })
    }
}

fn command(tool: &Result<PathBuf>) -> Result<Command> {
    tool.as_ref().map(Command::new).map_err(|error| anyhow!("{error}"))
}

pub struct Trial<'a> {
    pub setup: &'a Setup,
    pub input: &'a Input,
    pub scratch: Scratch,
    runs: Vec<PastRun>,
    forms: Vec<PastForms>,
}

struct PastRun {
    command: String,
    stdin: String,
    output: Rc<Output>,
}

struct PastForms {
    ir: String,
    strictness: Strictness,
    forms: Rc<[Form]>,
}

impl<'a> Trial<'a> {
    pub fn new(setup: &'a Setup, input: &'a Input) -> Result<Self> {
        Ok(Self { setup, input, scratch: Scratch::new()?, runs: Vec::new(), forms: Vec::new() })
    }

    pub fn file(&self) -> &'a Path {
        &self.input.path
    }

    pub fn llvm_opt(&mut self, flags: &[&str]) -> Result<Rc<Output>> {
        self.run(self.setup.opt(self.input.release)?.args(flags).arg(self.file()), "")
    }

    pub fn cfgscope(&mut self, subcommand: &str, flags: &[&str]) -> Result<Rc<Output>> {
        self.run(Command::new(&self.setup.cfgscope).arg(subcommand).arg(self.file()).args(flags), "")
    }

    /// `ir` as LLVM writes it, if its verifier accepts it.
    pub fn normalise(&mut self, ir: &str) -> Result<Rc<Output>> {
        self.run(self.setup.opt(self.input.release)?.args(READ_AND_WRITE), ir)
    }

    pub fn normalised_input(&mut self) -> Result<Rc<Output>> {
        self.normalise(&inputs::read(self.file())?)
    }

    pub fn forms(&mut self, ir: &str, strictness: Strictness) -> Rc<[Form]> {
        let ir = without_file_name(ir);
        if let Some(past) = self.forms.iter().find(|past| past.strictness == strictness && past.ir == ir) {
            return past.forms.clone();
        }
        let forms: Rc<[Form]> = comparison::forms(ir, strictness).into();
        self.forms.push(PastForms { ir: ir.into(), strictness, forms: forms.clone() });
        forms
    }

    fn run(&mut self, command: &mut Command, stdin: &str) -> Result<Rc<Output>> {
        let words = format!("{command:?}");
        if let Some(past) = self.runs.iter().find(|past| past.command == words && past.stdin == stdin) {
            return Ok(past.output.clone());
        }
        let output = Rc::new(self.scratch.run(command, stdin)?);
        self.runs.push(PastRun { command: words, stdin: stdin.into(), output: output.clone() });
        Ok(output)
    }
}

/// LLVM's first lines tell a file from standard input, so equal modules would not be equal text.
fn without_file_name(mut ir: &str) -> &str {
    for start in ["; ModuleID", "source_filename"] {
        if ir.starts_with(start) {
            ir = ir.split_once('\n').map_or("", |(_, rest)| rest);
        }
    }
    ir
}
