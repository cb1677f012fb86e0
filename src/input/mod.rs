//! Makes sense of what people have in place of a tidy module: a fragment, a bug report, a pass dump.

mod demangled;
pub mod dump;
mod fences;
mod fragment;

use std::borrow::Cow;

use serde::Serialize;

use self::dump::Dump;
use self::fragment::complete;
use crate::error::Error;
use crate::ir::{Function, Module, as_written, not_ir};
use crate::{limits, verify};

/// What had to be made up for the input to be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Assumption {
    pub text: String,
    /// LLVM may give another answer for the whole module.
    pub matters: bool,
}

impl Assumption {
    fn harmless(text: String) -> Self {
        Self { text, matters: false }
    }

    pub fn telling(text: String) -> Self {
        Self { text, matters: true }
    }
}

pub enum Input<T> {
    Module(T, Vec<Assumption>),
    Dump(Box<Dump>),
}

/// `load` says whether a module is good enough. If it is not, it may be a fragment.
pub fn read<T>(text: &str, load: impl Fn(Module) -> Result<T, Error>) -> Result<Input<T>, Error> {
    limits::check_input(text.len())?;
    not_ir(text).map_or(Ok(()), Err)?;
    let text = as_written(text);
    let (text, mut assumptions) = fences::unwrap(&text);
    let text = match Dump::index(&text)? {
        Some(dump) => match dump.only_print() {
            Some(print) => Cow::Owned(print),
            None => return Ok(Input::Dump(dump.into())),
        },
        None => text,
    };
    let (loaded, more) = as_module(&text, &load)?;
    assumptions.extend(more);
    Ok(Input::Module(loaded, assumptions))
}

fn as_module<T>(
    text: &str,
    load: impl Fn(Module) -> Result<T, Error>,
) -> Result<(T, Vec<Assumption>), Error> {
    // A compiler's whole module says where it is from, and needs no second look.
    if is_whole(text)
        && let Ok(loaded) = Module::index(text).and_then(&load)
    {
        return Ok((loaded, Vec::new()));
    }
    let (text, assumptions) = complete(text, None).or_else(|error| match demangled::quote(text) {
        Some(quoted) => complete(&quoted, None).map_err(|_| error),
        None => Err(error),
    })?;
    Ok((load(Module::index(&text)?)?, assumptions))
}

fn is_whole(text: &str) -> bool {
    text.lines()
        .filter(|line| !line.is_empty())
        .take(5)
        .any(|line| ["; ModuleID", "source_filename", "target "].iter().any(|start| line.starts_with(start)))
}

/// Refuses a function with too many blocks before reading it has taken their memory.
pub fn load_to_draw(module: &mut Module, definition: usize) -> Result<Function, Error> {
    limits::check_blocks(written_blocks(module, definition))?;
    verify::load(module, definition)
}

pub fn written_blocks(module: &Module, definition: usize) -> usize {
    count_blocks(&module.source[module.definitions[definition].clone()])
}

/// The number of blocks in a function's text, without reading it. It is exact for LLVM's own layout.
pub fn count_blocks(text: &str) -> usize {
    let is_label = |line: &str| !line.starts_with([' ', '\t', ';', '}']) && line.contains(':');
    let mut body =
        text.lines().skip_while(|line| line.starts_with(';')).skip(1).filter(|line| !line.is_empty());
    body.next().map_or(1, |_| 1 + body.filter(|line| is_label(line)).count())
}
