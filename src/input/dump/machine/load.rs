//! One print of machine code as a function, with what its IR hands down.

use std::cell::RefCell;
use std::rc::Rc;

use super::Code;
use crate::error::{Error, Fault};
use crate::input::Assumption;
use crate::input::dump::{Dump, Loaded};
use crate::input::mir::{self, Form, Heritage};
use crate::ir::{Function, Module, Name, Tolerance};
use crate::{limits, verify};

impl Dump {
    /// Fails at the first fault in any function of a file. A dump's prints are read only when they are wanted.
    pub fn check_machine_file(&self) -> Result<(), Error> {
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

    pub fn load_machine(&self, function: usize, section: usize, code: &Code) -> Result<Loaded, Error> {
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
        let ir = verify::load(&mut module, definition).map_err(|error| self.relocate(error, &head.span));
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
}

fn without_ir(error: &Error) -> Assumption {
    Assumption::telling(format!(
        "The file's IR cannot be read ({}), so there are no counts and no lines of source.",
        error.brief()
    ))
}
