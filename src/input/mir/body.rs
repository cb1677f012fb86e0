//! A machine function's blocks, as they are written.

use crate::error::Fault;
use crate::ir::{MachineInstruction, Name, block_number};
use crate::limits;

const HEADER_WEIGHT: &str = "; Irreducible loop header weight: ";

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// What `llc` reads, and so what its rules for reading apply to.
    File,
    /// What a dump has.
    Print,
}

#[derive(Default)]
pub struct Block<'a> {
    pub label: &'a str,
    pub number: u32,
    pub origin: Option<Name>,
    pub alignment: Option<u64>,
    pub is_landing_pad: bool,
    pub header_weight: Option<u64>,
    /// Each list that it has. Without any, a file leaves them to be inferred.
    pub successors: Vec<Vec<Successor<'a>>>,
    pub live_ins: Vec<&'a str>,
    /// Each with whether it is inside the bundle of an earlier one.
    pub code: Vec<(MachineInstruction<'a>, bool)>,
}

pub struct Successor<'a> {
    pub reference: &'a str,
    pub number: u32,
    pub weight: Option<u32>,
}

/// Those that are not empty, without indentation or slot index, each with its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let code = text.lines().map(|line| without_slot_index(line).trim());
    code.filter(|line| !line.is_empty()).map(move |line| (offset_in(text, line), line))
}

/// During register allocation, a print numbers its lines: `16B`.
fn without_slot_index(line: &str) -> &str {
    let rest = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < line.trim_start().len();
    rest.strip_prefix('B').filter(|rest| is_numbered && rest.starts_with(['\t', ' '])).unwrap_or(line)
}

/// Whether two texts are the same but for their slot indexes and their layout.
pub fn is_same_code(one: &str, other: &str) -> bool {
    one == other || lines(one).map(|(_, line)| line).eq(lines(other).map(|(_, line)| line))
}

/// `part` is a slice of `text`.
pub fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub fn is_label(line: &str) -> bool {
    line.strip_prefix("bb.").is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn has_blocks(text: &str) -> bool {
    lines(text).any(|(_, line)| is_label(line))
}

pub fn count_blocks(text: &str) -> usize {
    lines(text).filter(|(_, line)| is_label(line)).count()
}

/// There is at least one.
pub fn blocks(text: &str, form: Form) -> Result<Vec<Block<'_>>, Fault> {
    let mut blocks = Vec::<Block<'_>>::new();
    let mut is_in_bundle = false;
    for (offset, line) in lines(text) {
        let at_line = |fault: Fault| Fault::new(offset + fault.offset, fault.cause);
        if is_label(line) {
            blocks.push(Block::labelled(line, form).map_err(at_line)?);
            is_in_bundle = false;
        } else if let Some(block) = blocks.last_mut() {
            block.add(line, &mut is_in_bundle).map_err(at_line)?;
        } else if form == Form::File && !line.starts_with([';', '#']) {
            return Err(Fault::new(offset, "expected a block's label, such as 'bb.0:', before this"));
        }
    }
    if blocks.is_empty() {
        return Err(Fault::new(0, "this machine function has no block"));
    }
    Ok(blocks)
}

impl<'a> Block<'a> {
    /// Such as `bb.3.for.body (align 16):`. A name is not quoted, so it may hold anything.
    fn labelled(label: &'a str, form: Form) -> Result<Self, Fault> {
        let code = label.split_once(": ;").map_or(label.strip_suffix(':'), |(code, _)| Some(code));
        let code = code.or_else(|| label.split_once(';')?.0.trim_end().strip_suffix(':'));
        let code =
            code.ok_or_else(|| Fault::new(label.len(), "expected ':' after a block's label"))?.trim_end();
        let listed = code.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
        let (head, attributes) = listed.map_or((code, ""), |(head, list)| (head.trim_end(), list));
        let mut parts = head["bb.".len()..].splitn(2, '.');
        let number = parts.next().and_then(|digits| digits.parse().ok());
        let number = number.ok_or_else(|| Fault::new("bb.".len(), "expected the number of the block"))?;
        let origin = parts.next().map(|name| Name::from_bytes(name.as_bytes()));
        let mut block = Self { label, number, origin, ..Self::default() };
        for attribute in attributes.split(',').map(str::trim) {
            if let Some(name) = attribute.strip_prefix("%ir-block.") {
                block.origin = Name::parse(name);
            } else if let Some(bytes) = attribute.strip_prefix("align ") {
                let fault = || Fault::new(offset_in(label, bytes), "expected an alignment in bytes");
                block.alignment = Some(bytes.trim().parse().map_err(|_| fault())?);
            } else if form == Form::File && attribute.contains(['(', ')']) {
                return Err(Fault::new(offset_in(label, attribute), "expected an attribute of the block"));
            }
            block.is_landing_pad |= attribute == "landing-pad";
        }
        Ok(block)
    }

    /// A fault's offset is in `line`.
    fn add(&mut self, line: &'a str, is_in_bundle: &mut bool) -> Result<(), Fault> {
        if let Some(weight) = line.strip_prefix(HEADER_WEIGHT) {
            self.header_weight = weight.parse().ok();
        } else if let Some(list) = line.strip_prefix("successors:") {
            if !self.code.is_empty() {
                return Err(Fault::new(0, "a block's successors must come before its instructions"));
            }
            if self.successors.len() == limits::SUCCESSOR_LISTS {
                return Err(Fault::new(0, "this block has too many lists of successors: join them"));
            }
            self.successors.push(successors(line, list)?);
        } else if line.starts_with("liveins:") {
            self.live_ins.push(line);
        } else if line.starts_with('}') {
            *is_in_bundle = false;
        } else if !line.starts_with([';', '#']) {
            let instruction = MachineInstruction::parse(line)?;
            let is_bundled = *is_in_bundle;
            *is_in_bundle |= instruction.opens_bundle;
            self.code.push((instruction, is_bundled));
        }
        Ok(())
    }
}

/// Such as `%bb.1(0x50000000), %bb.2(0x30000000)`.
fn successors<'a>(line: &str, list: &'a str) -> Result<Vec<Successor<'a>>, Fault> {
    let list = list.split(';').next().unwrap_or_default().trim();
    let successor = |entry: &'a str| {
        let fault = |part: &str, cause: &str| Fault::new(offset_in(line, part), cause);
        let (reference, weight) =
            entry.split_once('(').map_or((entry, None), |(own, rest)| (own, Some(rest)));
        let number = block_number(reference.trim_end()).filter(|_| !reference.trim_end().contains(' '));
        let number = number.ok_or_else(|| fault(entry, "expected a block, such as %bb.1"))?;
        let weight = weight.map(|text| {
            let number =
                text.strip_suffix(')').map(str::trim).and_then(|digits| match digits.strip_prefix("0x") {
                    Some(hex) => u32::from_str_radix(hex, 16).ok(),
                    None => digits.parse().ok(),
                });
            number.ok_or_else(|| fault(text, "expected a probability of 32 bits, such as (0x40000000)"))
        });
        Ok(Successor { reference, number, weight: weight.transpose()? })
    };
    list.split(',').filter(|_| !list.is_empty()).map(str::trim).map(successor).collect()
}
