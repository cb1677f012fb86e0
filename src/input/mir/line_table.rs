//! The line table of a machine function. A file refers to its module's nodes, and a print spells each place out, so
//! both are written anew as the few nodes that the function needs.

use rustc_hash::FxHashMap;

use super::heritage::Heritage;
use super::place::{Place, UNKNOWN_FUNCTION};
use crate::ir::{Attachment, MachineInstruction, Module, Name, Tolerance};
use crate::limits::NESTING;

pub struct LineTable<'a> {
    function: &'a str,
    heritage: &'a Heritage,
    ir: Option<&'a Module>,
    /// The number of each node, by its text.
    nodes: FxHashMap<String, usize>,
    /// By what an instruction says of its place.
    locations: FxHashMap<&'a str, Option<usize>>,
}

impl<'a> LineTable<'a> {
    pub fn new(function: &'a str, heritage: &'a Heritage, ir: Option<&'a Module>) -> Self {
        Self { function, heritage, ir, nodes: FxHashMap::default(), locations: FxHashMap::default() }
    }

    pub fn of_function(&mut self) -> Option<Attachment> {
        self.chain(self.heritage.place.as_slice()).map(attachment)
    }

    pub fn of(&mut self, instruction: &MachineInstruction<'a>) -> Option<Attachment> {
        let node = instruction.location().filter(|_| !instruction.is_debug())?;
        let said = if self.ir.is_some() { node } else { instruction.comment? };
        if !self.locations.contains_key(said) {
            let number = self.chain(&self.places(said));
            self.locations.insert(said, number);
        }
        self.locations[said].map(attachment)
    }

    /// The innermost first. A print has them as `t.h:1:57 @[ t.c:2:28 ]`.
    fn places(&self, said: &str) -> Vec<Place> {
        if let Some(module) = self.ir {
            let attached = [Attachment { kind: "dbg".into(), node: said.into() }];
            return module.frames(&attached).map(|frame| Place::of(module, &frame)).collect();
        }
        let place = |text: &str| {
            let (rest, last) = text.trim_end_matches([' ', ']']).rsplit_once(':')?;
            let last = last.parse().ok()?;
            let with_column = rest.rsplit_once(':').and_then(|(name, line)| Some((name, line.parse().ok()?)));
            let (name, line, column) =
                with_column.map_or((rest, last, None), |(name, line)| (name, line, Some(last)));
            (line > 0).then(|| self.heritage.place_at(name, line, column))
        };
        let mut places: Vec<_> = said.split(" @[ ").take(NESTING).filter_map(place).collect();
        if let Some(outermost) = places.last_mut().filter(|place| place.function == UNKNOWN_FUNCTION) {
            outermost.function = self.function.into();
        }
        places
    }

    /// The number of the innermost one's node.
    fn chain(&mut self, places: &[Place]) -> Option<usize> {
        places.iter().rev().fold(None, |caller, Place { file, line, column, function }| {
            let checksum = file.checksum.as_deref().map(|digits| format!(", checksum: {}", quoted(digits)));
            let (name, directory) = (quoted(&file.name), quoted(&file.directory));
            let file = self.node(format!(
                "!DIFile(filename: {name}, directory: {directory}{})",
                checksum.unwrap_or_default()
            ));
            let scope = self.node(format!("!DISubprogram(name: {}, file: !{file})", quoted(function)));
            let caller = caller.map(|caller| format!(", inlinedAt: !{caller}")).unwrap_or_default();
            let column = column.unwrap_or(0);
            Some(self.node(format!("!DILocation(line: {line}, column: {column}, scope: !{scope}{caller})")))
        })
    }

    fn node(&mut self, text: String) -> usize {
        let next = self.nodes.len();
        *self.nodes.entry(text).or_insert(next)
    }

    pub fn into_module(self) -> Module {
        let text: String = self.nodes.iter().map(|(node, number)| format!("!{number} = {node}\n")).collect();
        // Names so long and many that they pass the limit on an input cost the function its lines.
        Module::index_with(&text, Tolerance::ALL).or_else(|_| Module::index("")).expect("no text is a module")
    }
}

fn attachment(number: usize) -> Attachment {
    Attachment { kind: "dbg".into(), node: format!("!{number}").into() }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", Name::from_bytes(text.as_bytes()).text())
}
