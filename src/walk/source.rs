//! A module or a dump to walk through.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::recording::Recording;
use super::script::Script;
use super::timeline::{NO_MACHINE_PASS, Timeline};
use super::{Steps, Walk};
use crate::error::Error;
use crate::input::dump::{Difference, Dump, comparison};
use crate::input::{self, Assumption, Input, load_to_show, written_blocks};
use crate::ir::{Function, Module, Tolerance, position_of, select};
use crate::limits;
use crate::passes::Pipeline;

/// In bytes. A module of this size is checked whole in a few milliseconds.
const SMALL_MODULE: usize = 128 << 10;

/// A module that has been read and verified, or a compiler's dump of its passes.
#[derive(Clone)]
pub struct Source {
    pub(super) contents: Contents,
    /// Each defined function's name and number of blocks.
    pub(crate) functions: Rc<[(String, usize)]>,
    pub(crate) assumed: Rc<[Assumption]>,
    /// A dump's steps go on past its last print of IR.
    pub(super) takes_machine_code: bool,
    /// The dump that has this module as its only IR, and machine code after it.
    sequel: Option<Rc<Dump>>,
    /// The function that opening has read, with its index, until a walk takes it.
    read: Rc<RefCell<Option<(usize, Function)>>>,
}

#[derive(Clone)]
pub(super) enum Contents {
    Module(Rc<RefCell<Module>>),
    Dump(Rc<Dump>),
}

impl Source {
    /// Reads and verifies a whole module of LLVM's text IR.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::checked(Module::index(text)?)
    }

    /// Like [`parse`](Self::parse), and also takes a fragment, Markdown with IR in it, a pass dump, or
    /// machine code.
    pub fn open(text: &str) -> Result<Self, Error> {
        Self::open_with(text, Tolerance::STRICT)
    }

    /// Like [`open`](Self::open), and also takes IR that is wrong but has a graph. A function that
    /// [`errors`](Self::errors) bear on is drawn with them marked, and no pass runs on it.
    pub fn open_leniently(text: &str) -> Result<Self, Error> {
        Self::open_with(text, Tolerance { errors: true, typos: false })
    }

    pub(crate) fn open_with(text: &str, tolerance: Tolerance) -> Result<Self, Error> {
        Self::read(text, tolerance, Self::checked)
    }

    /// Two texts, each with a name, as a dump with one step from the first to the second.
    pub fn compare(files: [(&str, &str); 2]) -> Result<Self, Error> {
        Self::open(&comparison(files)?)
    }

    /// For each of [`functions`](Self::functions), what became of it. Empty unless this is two files.
    pub fn differences(&self) -> &[Difference] {
        match &self.contents {
            Contents::Dump(dump) => &dump.differences,
            Contents::Module(_) => &[],
        }
    }

    /// Like `open`, but of a large module it reads only the function that will be shown.
    pub(crate) fn open_for(text: &str, function: Option<&str>, tolerance: Tolerance) -> Result<Self, Error> {
        let load_one = |module: Module| {
            if module.source.len() <= SMALL_MODULE {
                return Self::checked(module);
            }
            let source = Self::unchecked(module);
            let index = source.choose(function)?;
            source.read.replace(Some((index, load_to_show(&mut source.module()?.borrow_mut(), index)?)));
            Ok(source)
        };
        Self::read(text, tolerance, load_one)
    }

    /// The name and the number of blocks of each function, with no body read.
    pub(crate) fn list(text: &str) -> Result<Rc<[(String, usize)]>, Error> {
        Ok(Self::read(text, Tolerance::ALL, |module| Ok(Self::unchecked(module)))?
            .with_machine_code()
            .functions)
    }

    fn read(
        text: &str,
        tolerance: Tolerance,
        load: impl Fn(Module) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        Ok(match input::read(text, tolerance, load)? {
            Input::Module(source, assumed, sequel) => {
                // It may have been read more strictly, and this holds for the functions that are read later.
                source.module()?.borrow_mut().tolerance = tolerance;
                Self { assumed: assumed.into(), sequel: sequel.map(Rc::from), ..source }
            }
            Input::Dump(dump) => {
                let has_only_machine_code = !dump.has_ir();
                Self::of_dump(dump.into(), has_only_machine_code)
            }
        })
    }

    /// The same dump, with steps that go on through its machine passes. Functions that it has only as machine code
    /// follow the others. Any other input stays as it is.
    pub fn with_machine_code(self) -> Self {
        match (&self.contents, &self.sequel) {
            (Contents::Dump(dump), _) | (_, Some(dump)) if !cfg!(lean) && dump.has_machine_code() => {
                Self::of_dump(dump.clone(), true)
            }
            _ => self,
        }
    }

    /// The same without the machine code that follows its IR.
    pub(crate) fn without_machine_code(&self) -> Self {
        match &self.contents {
            Contents::Dump(dump) if dump.has_ir() => Self::of_dump(dump.clone(), false),
            _ => self.clone(),
        }
    }

    /// Whether it is machine code at one point of a pipeline: a `.mir` file, or a print. It opens as a dump
    /// without steps.
    pub fn is_machine_code(&self) -> bool {
        matches!(&self.contents, Contents::Dump(dump) if dump.is_machine_file())
    }

    pub(super) fn has_ir_of(&self, function: usize) -> bool {
        !matches!(&self.contents, Contents::Dump(dump) if !dump.has_ir_of(function))
    }

    fn of_dump(dump: Rc<Dump>, takes_machine_code: bool) -> Self {
        let functions =
            dump.functions(takes_machine_code).map(|(name, blocks)| (name.into(), blocks)).collect();
        Self { takes_machine_code, ..Self::of(Contents::Dump(dump), functions) }
    }

    fn of(contents: Contents, functions: Rc<[(String, usize)]>) -> Self {
        let (assumed, sequel, read) = Default::default();
        Self { contents, functions, assumed, takes_machine_code: false, sequel, read }
    }

    fn checked(mut module: Module) -> Result<Self, Error> {
        let definitions = 0..module.definitions.len();
        let summary = |index| {
            let blocks = written_blocks(&module, index);
            if limits::check_blocks(blocks).is_err() {
                return Ok((module.name_of(index).plain(), blocks));
            }
            load_to_show(&mut module, index)
                .map(|function| (function.name.plain(), function.block_capacity()))
        };
        let functions = definitions.map(summary).collect::<Result<_, _>>()?;
        Ok(Self::of_module(module, functions))
    }

    fn unchecked(module: Module) -> Self {
        let functions = listed(&module);
        Self::of_module(module, functions)
    }

    /// The text of a module in a dump.
    pub(super) fn of_printed_module(text: &str) -> Result<Self, Error> {
        Self::read(text, Tolerance::TYPOS, |module| Ok(Self::unchecked(module)))
    }

    /// One print of a dump.
    pub(super) fn of_print(module: Rc<RefCell<Module>>, assumed: Vec<Assumption>) -> Self {
        let functions = listed(&module.borrow());
        Self { assumed: assumed.into(), ..Self::of(Contents::Module(module), functions) }
    }

    fn of_module(module: Module, functions: Rc<[(String, usize)]>) -> Self {
        Self::of(Contents::Module(Rc::new(RefCell::new(module))), functions)
    }

    /// Whether its steps are a real compiler's passes, or the difference between two files.
    pub fn is_dump(&self) -> bool {
        matches!(self.contents, Contents::Dump(_))
    }

    /// What had to be made up to read a fragment, as far as it may change an answer.
    pub fn assumptions(&self) -> impl Iterator<Item = &str> {
        self.assumed.iter().filter(|assumption| assumption.matters).map(|assumption| &*assumption.text)
    }

    /// What [`open_leniently`](Self::open_leniently) has put up with, in the order of the text.
    pub fn errors(&self) -> Vec<Error> {
        let Ok(module) = self.module().map(|module| module.borrow()) else { return Vec::new() };
        let mut faults = module.errors().cloned();
        let first = faults.next().map(|fault| module.refusal(fault));
        first.into_iter().chain(faults.map(|fault| fault.locate(&module.source))).collect()
    }

    /// Words that cfgscope does not know and keeps as they are, since a newer LLVM may know them.
    pub fn warnings(&self) -> Vec<Error> {
        let Ok(module) = self.module().map(|module| module.borrow()) else { return Vec::new() };
        module.warnings().map(|fault| fault.clone().locate(&module.source)).collect()
    }

    /// The names of the defined functions, without `@`, quotes or escapes. Other methods take an index into
    /// these.
    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().map(|(name, _)| name.as_str())
    }

    /// The index of the function with this name, which may start with `@`.
    pub fn find(&self, name: &str) -> Option<usize> {
        position_of(self.functions.iter().map(|(name, _)| name.as_str()), name)
    }

    /// Like [`find`](Self::find), and also takes a demangled name, with or without its parameters. The error
    /// lists the functions that there are.
    pub fn select(&self, name: &str) -> Result<usize, Error> {
        select(&self.functions().collect::<Vec<_>>(), name)
    }

    /// The index of the function to show when none is chosen: the first of those with the most blocks.
    /// A function with an error goes first, and so does one that differs between two files.
    pub fn default_function(&self) -> Result<usize, Error> {
        let module = self.module().ok().map(|module| module.borrow());
        if let Some(faulty) =
            module.and_then(|it| it.errors().find_map(|fault| it.definition_at(fault.offset)))
        {
            return Ok(faulty);
        }
        let differs = |index| self.differences().get(index) == Some(&Difference::Changed);
        let largest =
            (0..self.functions.len()).rev().max_by_key(|&index| (differs(index), self.functions[index].1));
        largest.ok_or_else(|| Error::new("this IR defines no function, so there is no graph to draw"))
    }

    /// The function with this name if there is one, or else the default.
    pub(crate) fn choose(&self, name: Option<&str>) -> Result<usize, Error> {
        name.and_then(|name| self.find(name)).map_or_else(|| self.default_function(), Ok)
    }

    /// Runs `pipeline` on a function and records its steps. Like `opt`, it skips an `optnone` function.
    /// The steps of a dump are its own passes: to run others, take a module from it with
    /// [`after`](Self::after).
    pub fn walk(&self, function: usize, pipeline: &Pipeline) -> Result<Walk, Error> {
        self.play(function, &Script { pipeline: pipeline.clone(), ..Script::default() })
    }

    /// The module that a dump prints after `step` of a function, or after its last step of IR. It fails where
    /// the dump has only a part of the function, or machine code.
    pub fn after(&self, function: usize, step: usize) -> Result<Self, Error> {
        let mut timeline = self.timeline(function)?;
        let step = if step > timeline.last_step() { timeline.last_step_in_ir() } else { step };
        timeline.check_printed(step)?;
        let (module, assumed) = timeline.module_at(step);
        Ok(Self { assumed: assumed.into(), ..Self::unchecked(module) })
    }

    pub(super) fn timeline(&self, function: usize) -> Result<Timeline, Error> {
        let Contents::Dump(dump) = &self.contents else { return Err(Error::new("this is no pass dump")) };
        Timeline::new(dump.clone(), self.checked_index(function)?, self.takes_machine_code)
    }

    pub(crate) fn module(&self) -> Result<&Rc<RefCell<Module>>, Error> {
        match &self.contents {
            Contents::Module(module) => Ok(module),
            Contents::Dump(dump) if !dump.has_ir() => Err(Error::new(NO_MACHINE_PASS)),
            Contents::Dump(_) => Err(Error::new("a dump holds many modules: choose a point of it first")),
        }
    }

    fn checked_index(&self, index: usize) -> Result<usize, Error> {
        Some(index)
            .filter(|&index| index < self.functions.len())
            .ok_or_else(|| Error::new(format!("there is no function number {index}")))
    }

    pub(crate) fn play(&self, index: usize, script: &Script) -> Result<Walk, Error> {
        let index = self.checked_index(index)?;
        Ok(Walk::new(match &self.contents {
            Contents::Module(_) => Steps::Recording(self.record(index, script)?.into()),
            Contents::Dump(_) if cfg!(lean) => unreachable!("the page loads the full module for a dump"),
            Contents::Dump(_) => {
                let mut timeline = self.timeline(index)?;
                timeline.settings = script.pipeline.settings.clone();
                Steps::Timeline(timeline.into())
            }
        }))
    }

    pub(super) fn record(&self, index: usize, script: &Script) -> Result<Recording, Error> {
        let module = self.module()?;
        let function = match self.read.take() {
            Some((read, function)) if read == index => function,
            _ => load_to_show(&mut module.borrow_mut(), index)?,
        };
        let no_passes = Script::default();
        let script = if function.written.is_some() { &no_passes } else { script };
        Recording::new(module.clone(), index, function, script)
    }

    /// One function, or all.
    pub(super) fn range(&self, function: Option<usize>) -> Result<Range<usize>, Error> {
        function
            .map_or(Ok(0..self.functions.len()), |it| self.checked_index(it).map(|index| index..index + 1))
    }

    /// The same input for other work. That would aim a shared module at other targets, and use up the numbers that
    /// the user's walk shows.
    pub(super) fn apart(&self) -> Self {
        match &self.contents {
            Contents::Module(module) => Self::of_module(module.borrow().afresh(), self.functions.clone()),
            Contents::Dump(_) => self.clone(),
        }
    }

    /// For what needs the whole module.
    pub(crate) fn refuse_errors(&self) -> Result<(), Error> {
        self.errors().into_iter().next().map_or(Ok(()), Err)
    }
}

fn listed(module: &Module) -> Rc<[(String, usize)]> {
    let summary = |index| (module.name_of(index).plain(), written_blocks(module, index));
    (0..module.definitions.len()).map(summary).collect()
}
