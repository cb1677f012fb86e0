//! The part of the C and C++ runtimes that small programs use. None of it reaches the host.

mod characters;
mod cxx;
mod errors;
mod format;
mod format_float;
mod heap;
mod input;
mod libcxx;
mod math;
mod numerals;
mod scan;
mod sort;
mod stdio;
mod stdlib;
mod strings;
mod time;

use rustc_hash::FxHashMap;

pub use self::math::odd_call;
pub use self::stdio::Stream;
use super::type_info::type_id;
use super::{ArgumentList, Flow, JumpPoint, Machine};
use crate::interp::code::{Call, Intrinsic};
use crate::interp::memory::Kind;
use crate::interp::number::FloatOp;
use crate::interp::program::Externals;
use crate::interp::stop::{Go, StopKind};

pub const EXTERNALS: Externals =
    Externals { has_function: |name| find(name).is_some(), variable: stdio::variable };

/// The first words that were passed. The rest are 0.
pub type Arguments = [u64; 6];
type Formatting = fn(&mut Machine, Arguments, ArgumentList) -> Go<u64>;

#[derive(Clone, Copy)]
pub enum Builtin {
    Simple(fn(&mut Machine, Arguments) -> Go<u64>),
    /// It may call back, or not return.
    Control(fn(&mut Machine, Arguments) -> Go<Flow>),
    /// With the number of arguments before the `...`.
    Variadic(usize, Formatting),
    /// With the number of arguments before the `va_list`.
    WithList(usize, Formatting),
    /// It goes by the types of the call.
    Typed(fn(&mut Machine, &Call) -> Go<Flow>),
    Math(FloatOp),
}

#[derive(Default)]
pub struct State {
    /// What has been written and not yet taken.
    pub output: Vec<(Stream, Vec<u8>)>,
    input: input::Input,
    /// Each function with its argument, the last to run first.
    pub at_exit: Vec<(u64, u64)>,
    pub exceptions: cxx::Exceptions,
    /// By the address of their `jmp_buf`.
    pub jump_points: FxHashMap<u64, JumpPoint>,
    /// The library's own variables, made on first use.
    variables: FxHashMap<&'static str, u64>,
    random: stdlib::Random,
    /// Where `strtok` goes on.
    token: u64,
}

impl State {
    pub fn new(input: &[u8]) -> Self {
        Self { input: input::Input::new(input), ..Self::default() }
    }
}

pub fn find(name: &str) -> Option<Builtin> {
    // Other spellings: Darwin's, glibc's, and those that `_FORTIFY_SOURCE` gives a further last argument.
    let name =
        name.trim_start_matches("\\01_").trim_start_matches("__isoc23_").trim_start_matches("__isoc99_");
    let checked = name.strip_prefix("__").and_then(|name| name.strip_suffix("_chk"));
    let is_reordered = |name: &str| ["printf", "fgets", "fread"].iter().any(|part| name.contains(part));
    let name = checked.filter(|name| !is_reordered(name)).unwrap_or(name);
    let parts = [
        stdio::find,
        input::find,
        errors::find,
        strings::find,
        heap::find,
        stdlib::find,
        numerals::find,
        time::find,
        characters::find,
        sort::find,
        math::find,
        cxx::find,
        libcxx::find,
    ];
    parts.iter().find_map(|find| find(name))
}

pub fn intrinsic(intrinsic: Intrinsic) -> Builtin {
    Builtin::Simple(match intrinsic {
        Intrinsic::MemMove => strings::memmove,
        Intrinsic::MemSet => strings::memset,
        Intrinsic::Trap => |_, _| Err(StopKind::Abort.because("the program trapped")),
        Intrinsic::VaStart => |machine, [list, ..]| machine.start_list(list).map(|()| 0),
        Intrinsic::VaCopy => {
            |machine, [to, from, ..]| machine.memory.copy(to, from, machine.list_size()).map(|()| 0)
        }
        Intrinsic::StackSave => |machine, _| Ok(machine.stack_mark()),
        Intrinsic::StackRestore => |machine, [mark, ..]| {
            machine.restore_stack(mark);
            Ok(0)
        },
        Intrinsic::TypeId => |_, [type_info, ..]| Ok(type_id(type_info)),
        Intrinsic::Zero => |_, _| Ok(0),
    })
}

impl Machine {
    /// The address of one of the library's own variables, which has 8 bytes.
    fn own_variable(&mut self, name: &'static str, fill: impl FnOnce(&mut Self, u64) -> Go) -> Go<u64> {
        if let Some(&address) = self.library.variables.get(name) {
            return Ok(address);
        }
        let address = self.memory.allocate(8, 8, Kind::Variable)?;
        fill(self, address)?;
        self.library.variables.insert(name, address);
        Ok(address)
    }

    /// The address of one of the library's own strings.
    fn own_text(&mut self, text: &'static str) -> Go<u64> {
        let pointer = self.own_variable(text, |machine, pointer| {
            let copy = machine.memory.allocate_copy(&[text.as_bytes(), b"\0"].concat(), Kind::Constant)?;
            machine.memory.store_pointer(pointer, copy)
        })?;
        self.memory.load_pointer(pointer)
    }

    /// A copy of a C string, paid for.
    fn text(&mut self, address: u64) -> Go<Vec<u8>> {
        self.text_within(address, u64::MAX)
    }

    fn text_within(&mut self, address: u64, limit: u64) -> Go<Vec<u8>> {
        let text = self.memory.until(0, address, limit)?.to_vec();
        self.spend(text.len() as u64);
        Ok(text)
    }

    /// Writes `text` and a zero, and returns the address of the zero.
    fn put_text(&mut self, address: u64, text: &[u8]) -> Go<u64> {
        let bytes = self.memory.write(address, text.len() as u64 + 1)?;
        bytes[..text.len()].copy_from_slice(text);
        bytes[text.len()] = 0;
        Ok(address + text.len() as u64)
    }

    fn is_wasi(&self) -> bool {
        self.program.module.triple.contains("wasi")
    }

    fn long_bits(&self) -> u32 {
        if self.program.module.triple.contains("windows") { 32 } else { 8 * self.memory.pointer_bytes as u32 }
    }
}
