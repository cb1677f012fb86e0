//! When a global's address can be part of an access. Only x86 ever allows it.
//!
//! Like `opt`, we take the small code model and the triple's usual relocation model, whatever the module's
//! flags say: position-independent on 64-bit Windows and macOS, and fixed elsewhere.

use crate::ir::lexer::{self, Kind, Token};
use crate::ir::{Module, Name, Type};
use crate::target::{Arch, Machine};

/// How an instruction holds a global's address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Absolute,
    /// Counted from the instruction pointer.
    Relative,
}

/// The small code model keeps every symbol this far below the end of its 2 GB.
const HEADROOM: i64 = 1 << 24;

impl Symbol {
    pub(super) fn allows(self, scale: i64, offset: i64) -> bool {
        match self {
            Self::Absolute => offset < HEADROOM,
            Self::Relative => offset == 0 && scale <= 1,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Elf,
    MachO,
    Coff,
}

impl Machine {
    /// Nothing if the address has to be put in a register first.
    pub fn symbol(&self, module: &Module, name: &Name) -> Option<Symbol> {
        let symbol = match (self.arch, self.format()) {
            (Arch::I386, Format::Elf) => return Some(Symbol::Absolute),
            (Arch::I386, _) | (Arch::X86_64, Format::Elf) => Symbol::Absolute,
            (Arch::X86_64, _) => Symbol::Relative,
            _ => return None,
        };
        self.is_linked_in(module, name).then_some(symbol)
    }

    /// Whether a thread-local variable is at a known distance from a segment register.
    pub fn reaches_thread_locals(&self) -> bool {
        self.arch == Arch::X86_64 && self.format() == Format::Elf
    }

    /// Whether the global is sure to end up in the same binary as this code.
    fn is_linked_in(&self, module: &Module, name: &Name) -> bool {
        let Some(global) = module.global(name) else { return false };
        let is = |words: &str| module.leading_words(name).any(|word| words.split(' ').any(|one| one == word));
        let is_elsewhere = || is("external extern_weak declare available_externally");
        global.is_dso_local
            || match self.format() {
                Format::Elf => false,
                Format::MachO => !is_elsewhere() && !is("weak weak_odr linkonce linkonce_odr common"),
                Format::Coff => {
                    // MinGW's linker imports variables unasked.
                    let is_variable = !matches!(module.types.get(global.value_type), Type::Function { .. });
                    let is_imported = is_variable && self.mentions("gnu mingw cyg") && is_elsewhere();
                    !is_imported && !is("dllimport extern_weak")
                }
            }
    }

    fn format(&self) -> Format {
        if self.mentions("darwin macos -ios macho") {
            Format::MachO
        } else if self.mentions("windows win32 mingw cygwin uefi") && !self.mentions("-elf") {
            Format::Coff
        } else {
            Format::Elf
        }
    }

    fn mentions(&self, words: &str) -> bool {
        words.split(' ').any(|word| self.triple.contains(word))
    }
}

impl Module {
    pub fn is_thread_local(&self, name: &Name) -> bool {
        self.leading_words(name).any(|word| word == "thread_local")
    }

    /// No other module can name it.
    pub(in crate::target) fn is_local(&self, name: &Name) -> bool {
        self.leading_words(name).any(|word| matches!(word, "private" | "internal"))
    }

    /// A global's linkage and the like.
    fn leading_words(&self, name: &Name) -> impl Iterator<Item = &str> {
        let text = self.global(name).map_or("", |global| &self.source[global.span.clone()]);
        let is_leading = |&(token, word): &(Token, &str)| {
            (token.start == 0 || token.kind != Kind::Global)
                && !matches!(word, "global" | "constant" | "alias" | "ifunc")
        };
        lexer::tokens(text).take_while(is_leading).map(|(_, word)| word)
    }
}
