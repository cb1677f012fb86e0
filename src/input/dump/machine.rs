//! The machine code of a dump, which goes on where a function's IR ends. A `.mir` file is a dump with one print.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::header::{Header, Unit, When};
use super::{Difference, Dump, Loaded, Print, Scope, Section, Version, Versions};
use crate::error::{Error, Fault};
use crate::input::Assumption;
use crate::input::mir::{self, Form, Heritage, Listing};
use crate::ir::{Function, Module, Name, Tolerance};
use crate::limits;

#[derive(Default)]
pub struct MachinePart {
    /// Their numbers follow those of the sections of IR, among which they lie in the text.
    pub sections: Vec<Section>,
    /// In the order of their first prints.
    pub names: Vec<String>,
    pub prints: usize,
    /// By function: positions in `sections`, each with what it shows.
    occurrences: FxHashMap<String, Vec<(usize, Option<Code>)>>,
    /// By position in `sections`: the module at the head of a file.
    modules: FxHashMap<usize, Head>,
    /// Of the function of a dump that was last read.
    heritage: RefCell<Option<(usize, Rc<Heritage>)>>,
}

/// Where a function's machine code is.
#[derive(Clone, PartialEq)]
pub struct Code {
    span: Range<usize>,
    form: Form,
    /// In a diff, the sign of the lines to leave out.
    other_side: Option<char>,
}

struct Head {
    span: Range<usize>,
    module: OnceCell<Result<RefCell<Module>, Error>>,
    definitions: OnceCell<FxHashMap<Name, usize>>,
}

impl MachinePart {
    /// A print under a header, or a pass that changed nothing. `body` is the text after the header.
    pub fn add_pass(&mut self, text: &str, header: &Header<'_>, when: When, body: Range<usize>) {
        let listing = mir::printed_function(text, body.clone());
        self.add_section(when, header.pass.clone(), body);
        match (listing, header.unit) {
            (Some(listing), _) => {
                let is_diff = !text[listing.span.clone()].starts_with('#');
                self.add_function(listing, is_diff.then_some('-'));
            }
            (None, Unit::Function(name)) => {
                let section = self.sections.len() - 1;
                self.occurrences.get_mut(name).into_iter().for_each(|seen| seen.push((section, None)));
            }
            (None, _) => {}
        }
    }

    /// A file, or functions that are printed without headers.
    pub fn add_file(&mut self, text: &str, when: When, name: Range<usize>, body: Range<usize>) {
        let mir::Contents { ir, functions } = mir::contents(text, body.clone());
        let head = ir.map(|span| Head { span, module: OnceCell::new(), definitions: OnceCell::new() });
        self.modules.extend(head.map(|head| (self.sections.len(), head)));
        self.add_section(when, name, body);
        for listing in functions {
            self.add_function(listing, None);
        }
    }

    pub fn has(&self, function: &str) -> bool {
        self.occurrences.contains_key(function)
    }

    fn add_section(&mut self, when: When, pass: Range<usize>, body: Range<usize>) {
        self.sections.push(Section { when, pass, body, scope: Scope::Other, numbers: OnceCell::new() });
    }

    fn add_function(&mut self, Listing { name, span, form }: Listing, other_side: Option<char>) {
        if !self.has(&name) {
            self.names.push(name.clone());
        }
        self.prints += 1;
        let code = Code { span, form, other_side };
        self.occurrences.entry(name).or_default().push((self.sections.len() - 1, Some(code)));
    }

    pub fn codes(&self, function: &str) -> impl DoubleEndedIterator<Item = (usize, &Code)> + Clone + use<'_> {
        let seen = self.occurrences.get(function).into_iter().flatten();
        seen.filter_map(|(section, code)| Some((*section, code.as_ref()?)))
    }
}

impl Code {
    /// One side of a diff has an empty line for each of the other's.
    pub fn text<'a>(&self, dump: &'a str) -> Cow<'a, str> {
        let text = &dump[self.span.clone()];
        let Some(other) = self.other_side else { return text.into() };
        let own = |line: &'a str| line.strip_prefix([' ', '+', '-']).filter(|_| !line.starts_with(other));
        text.lines().flat_map(|line| [" ", own(line).unwrap_or_default(), "\n"]).collect::<String>().into()
    }

    pub fn bytes(&self) -> usize {
        self.span.len()
    }
}

/// Whether two texts are the same but for their slot indexes and their layout.
pub fn is_same_code(one: &str, other: &str) -> bool {
    fn code(text: &str) -> impl Iterator<Item = &str> {
        text.lines().map(|line| mir::without_slot_index(line).trim()).filter(|line| !line.is_empty())
    }
    one == other || code(one).eq(code(other))
}

impl Dump {
    /// Adds the machine passes to a function's `versions` of IR, if it has any.
    pub(super) fn add_machine_versions(&self, function: usize, versions: &mut Versions) {
        let Some(seen) = self.machine.occurrences.get(&self.functions[function].0) else { return };
        // The new pass manager's idle machine passes look like those on IR, and are listed with both.
        let start = self.machine.sections[seen[0].0].body.start;
        versions.idle.retain(|&pass| self.offset(pass) < start);
        let is_changed_file = self.differences.get(function) == Some(&Difference::Changed);
        let mut last = None::<Cow<'_, str>>;
        // A pass whose `Before` has been seen, and not yet its result.
        let mut begun = None;
        for (position, code) in seen {
            let section = self.sections.len() + position;
            let when = self.when(section);
            let pass = Some(section).filter(|_| when != When::Start);
            let pass = if when == When::Before { begun } else { pass };
            begun = (when == When::Before).then_some(section);
            let Some(code) = code else {
                versions.idle.extend(pass);
                continue;
            };
            let old_side = code.other_side.map(|_| (None, Code { other_side: Some('+'), ..code.clone() }));
            for (pass, code) in old_side.into_iter().chain([(pass, code.clone())]) {
                let text = code.text(&self.text);
                if !is_changed_file && last.as_ref().is_some_and(|last| is_same_code(last, &text)) {
                    versions.idle.extend(pass.filter(|_| when != When::File));
                } else if mir::has_blocks(&text) {
                    versions.push(pass, section, Print::Machine(code));
                    last = Some(text);
                }
            }
        }
    }

    /// Where it is last printed. Nothing if no print has a block.
    pub(super) fn machine_blocks(&self, function: &str) -> Option<usize> {
        let mut counts =
            self.machine.codes(function).rev().map(|(_, code)| mir::count_blocks(&code.text(&self.text)));
        counts.find(|&blocks| blocks > 0)
    }

    /// Fails at the first fault in any function of a file. A dump's prints are read only when they are wanted.
    pub(super) fn check_machine_file(&self) -> Result<(), Error> {
        for name in &self.machine.names {
            let mut codes = self.machine.codes(name).map(|(_, code)| code);
            if let Some(again) = codes.clone().nth(1).filter(|code| code.form == Form::File) {
                let fault = Fault::new(0, format!("the machine function @{name} is defined twice"));
                return Err(self.refusal(again, &again.text(&self.text), fault));
            }
            codes.try_for_each(|code| {
                let text = code.text(&self.text);
                mir::check(&text, code.form).map_err(|fault| self.refusal(code, &text, fault))
            })?;
        }
        Ok(())
    }

    pub(super) fn load_machine(&self, function: usize, section: usize, code: &Code) -> Result<Loaded, Error> {
        let name = &self.functions[function].0;
        let text = code.text(&self.text);
        limits::check_blocks(mir::count_blocks(&text))?;
        let read = |heritage: &Heritage, ir: Option<&Module>| mir::read(name, &text, code.form, heritage, ir);
        let in_file = |module: &Module, ir: &Function| read(&Heritage::in_file(module, ir), Some(module));
        let (read, assumptions) = match self.with_file_ir(function, section, in_file) {
            Some(Ok(read)) => (read, Vec::new()),
            Some(Err(error)) => (read(&Heritage::default(), None), vec![without_ir(&error)]),
            None => (read(&self.heritage(function), None), Vec::new()),
        };
        let (module, function) = read.map_err(|fault| self.refusal(code, &text, fault))?;
        Ok(Loaded { module, function, assumptions, has_module: false })
    }

    /// Looks at the IR that a `.mir` file has for a function. Nothing if it has none.
    pub fn with_file_ir<T>(
        &self,
        function: usize,
        section: usize,
        look: impl FnOnce(&Module, &Function) -> T,
    ) -> Option<Result<T, Error>> {
        let head = self.machine.modules.get(&section.checked_sub(self.sections.len())?)?;
        let index = || Module::index_with(&self.text[head.span.clone()], Tolerance::TYPOS).map(RefCell::new);
        let mut module = match head.module.get_or_init(index) {
            Ok(module) => module.borrow_mut(),
            Err(error) => return Some(Err(self.relocate(error.clone(), &head.span))),
        };
        let names = || (0..module.definitions.len()).map(|index| (module.name_of(index), index)).collect();
        let name = Name::from_bytes(self.functions[function].0.as_bytes());
        let &definition = head.definitions.get_or_init(names).get(&name)?;
        let ir =
            crate::verify::load(&mut module, definition).map_err(|error| self.relocate(error, &head.span));
        Some(ir.map(|ir| look(&module, &ir)))
    }

    /// From the function's last print of IR that can be read.
    fn heritage(&self, function: usize) -> Rc<Heritage> {
        let known = self.machine.heritage.take().filter(|(known, _)| *known == function);
        let find = || {
            let versions = self.versions(function, false).list;
            let last = versions.iter().rev().find_map(|version| self.load(function, version).ok());
            Rc::new(last.map(|ir| Heritage::in_dump(&ir.module, &ir.function)).unwrap_or_default())
        };
        let heritage = known.map_or_else(find, |(_, heritage)| heritage);
        self.machine.heritage.replace(Some((function, heritage.clone())));
        heritage
    }

    /// `fault` is in `text`, which is that of `code`.
    fn refusal(&self, code: &Code, text: &str, fault: Fault) -> Error {
        self.relocate(fault.locate(text), &code.span)
    }

    /// The text of a version of machine code. Of a file, it is the whole file.
    pub fn machine_text(&self, function: usize, version: &Version) -> Option<String> {
        let Print::Machine(code) = &version.print else { return None };
        if code.form == Form::File {
            return Some(
                self.text[self.section(version.section).body.clone()].trim_start_matches('\n').into(),
            );
        }
        let text = code.text(&self.text);
        let margin = usize::from(code.other_side.is_some());
        let lines = text.lines().filter(|line| margin == 0 || line.len() > margin);
        let lines: String = lines.flat_map(|line| [&line[margin..], "\n"]).collect();
        Some(format!("{lines}# End machine code for function {}.\n", self.functions[function].0))
    }

    /// The lines that give the edges and probabilities of a version of machine code, which is not parsed for them.
    pub fn successor_lists(&self, version: &Version) -> Option<Vec<String>> {
        let Print::Machine(code) = &version.print else { return None };
        let text = code.text(&self.text);
        Some(
            text.lines()
                .map(str::trim)
                .filter(|line| line.starts_with("successors:"))
                .map(String::from)
                .collect(),
        )
    }
}

fn without_ir(error: &Error) -> Assumption {
    let line = error.location.as_ref().map(|at| format!("line {}: ", at.line)).unwrap_or_default();
    Assumption::telling(format!(
        "The file's IR cannot be read ({line}{}), so there are no counts and no lines of source.",
        error.cause
    ))
}
