//! The machine code of a dump, which goes on where a function's IR ends. A `.mir` file is a dump with one print.

mod load;
mod versions;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::header::{Header, Unit, When};
use super::{Scope, Section};
use crate::error::Error;
use crate::input::mir::{self, Form, Heritage, Listing};
use crate::ir::{Module, Name};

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
