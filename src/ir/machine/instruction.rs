//! The parts of a machine instruction, for any target: `DEFS = FLAGS OPCODE OPERANDS :: MEMORY ; COMMENT`.

use smallvec::SmallVec;

use crate::error::Fault;
use crate::ir::vocabulary::has;

const FLAGS: &str = "frame-setup frame-destroy nnan ninf nsz arcp contract afn reassoc nuw nsw exact \
    nofpexcept nomerge unpredictable noconvergent nneg disjoint nusw samesign inbounds lr-split";
const LOCATION: &str = "debug-location ";

pub struct MachineInstruction<'a> {
    /// Up to the opcode, with the `=`.
    lead: &'a str,
    pub opcode: &'a str,
    pub operands: Vec<&'a str>,
    /// What it loads and stores, after the `::`.
    memory: Option<&'a str>,
    /// A dump gives the place in the source there.
    pub comment: Option<&'a str>,
    /// The instructions up to a `}` are issued with it.
    pub opens_bundle: bool,
}

impl<'a> MachineInstruction<'a> {
    /// A fault's offset is in `line`, which has no indentation.
    pub(crate) fn parse(line: &'a str) -> Result<Self, Fault> {
        let Joints { equals, commas, memory, end } = Joints::of(line)?;
        let comment = line.get(end + 1..).map(str::trim);
        let opens_bundle =
            line[..end].trim_end().ends_with('{') || comment.is_some_and(|it| it.ends_with('{'));
        let code = line[..end].trim_end().trim_end_matches([' ', '{']);
        let operands_end = memory.map_or(code.len(), |at| at.min(code.len()));

        let mut start = equals.map_or(0, |at| at + 1).min(operands_end);
        let opcode = loop {
            start = operands_end - code[start..operands_end].trim_start().len();
            let word = code[start..operands_end].split([' ', '\t', ',']).next().unwrap_or_default();
            if word.is_empty() || !has(FLAGS, word) {
                break word;
            }
            start += word.len();
        };
        let is_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '$' | '.' | '#');
        if !opcode.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') || !opcode.chars().all(is_name)
        {
            return Err(Fault::new(start, "expected the name of a machine instruction"));
        }
        let mut from = start + opcode.len();
        let first = from;
        let ends = commas.into_iter().filter(|at| (first..operands_end).contains(at)).chain([operands_end]);
        let operands = ends.map(|end| code[std::mem::replace(&mut from, end + 1)..end].trim());
        Ok(Self {
            lead: &code[..start],
            opcode,
            operands: operands.filter(|operand| !operand.is_empty()).collect(),
            memory: memory.and_then(|at| code.get(at + "::".len()..)).map(str::trim),
            comment: comment.map(|comment| comment.trim_end_matches([' ', '{'])),
            opens_bundle,
        })
    }

    /// Such as `!12`.
    pub fn location(&self) -> Option<&'a str> {
        self.operands.iter().find_map(|operand| operand.strip_prefix(LOCATION))
    }

    /// The numbers of the blocks that it names, each with its operand.
    pub fn blocks(&self) -> impl Iterator<Item = (u32, &'a str)> {
        let block = |operand: &&'a str| {
            let reference = operand.rsplit(' ').next()?;
            Some((block_number(reference)?, reference))
        };
        self.operands.iter().filter_map(block)
    }

    pub fn is_phi(&self) -> bool {
        matches!(self.opcode, "PHI" | "G_PHI")
    }

    pub fn is_debug(&self) -> bool {
        self.opcode.starts_with("DBG_") || self.opcode == "PSEUDO_PROBE"
    }

    pub fn has_register_mask(&self) -> bool {
        self.operands.iter().any(|operand| is_register_mask(operand))
    }

    pub(super) fn callee(&self) -> Option<&'a str> {
        // WebAssembly has no registers to preserve, and a tail call may name none.
        let is_call = self.has_register_mask()
            || ["CALL", "TCRETURN", "TAIL"].iter().any(|it| self.opcode.contains(it));
        let symbol = |operand: &&'a str| Some(&operand[operand.find('@')?..]);
        self.operands.iter().filter(|_| is_call).find_map(symbol)
    }

    pub(super) fn text(&self) -> String {
        self.joined(self.lead, self.operands.iter().copied().filter(|it| !it.starts_with(LOCATION)))
    }

    /// Without implicit operands, register masks and what only a debugger or an allocator needs.
    pub(super) fn brief(&self) -> Option<String> {
        if self.is_debug() || self.opcode == "CFI_INSTRUCTION" || self.opcode.starts_with("SEH_") {
            return None;
        }
        let is_detail = |operand: &str| {
            ["implicit ", "implicit-def ", "debug-"].iter().any(|start| operand.starts_with(start))
                || is_register_mask(operand)
        };
        let untied = |operand: &'a str| operand.split_once("(tied-def ").map_or(operand, |(own, _)| own);
        let explicit = self.operands.iter().copied().filter(|operand| !is_detail(operand)).map(untied);
        Some(self.joined(self.lead, explicit).replace("renamable ", ""))
    }

    fn joined(&self, lead: &str, operands: impl Iterator<Item = &'a str>) -> String {
        let mut text = [lead, self.opcode].concat();
        for (index, operand) in operands.enumerate() {
            text.extend([if index == 0 { " " } else { ", " }, operand]);
        }
        text.extend(self.memory.into_iter().flat_map(|memory| [" :: ", memory]));
        text
    }
}

/// Of `%bb.3` or `%bb.3.for.body`.
pub fn block_number(reference: &str) -> Option<u32> {
    reference.strip_prefix("%bb.")?.split('.').next()?.parse().ok()
}

fn is_register_mask(operand: &str) -> bool {
    ["<regmask", "csr_", "CustomRegMask(", "liveout("].iter().any(|start| operand.starts_with(start))
}

/// Where a line comes apart, outside of strings and brackets.
#[derive(Default)]
struct Joints {
    equals: Option<usize>,
    commas: SmallVec<[usize; 8]>,
    memory: Option<usize>,
    /// The comment's semicolon, or the line's end.
    end: usize,
}

impl Joints {
    fn of(line: &str) -> Result<Self, Fault> {
        let bytes = line.as_bytes();
        let mut joints = Self::default();
        let mut open = SmallVec::<[usize; 4]>::new();
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let closing = |mark: &str, cause: &str| {
                let length = line[at + mark.len()..].find(mark).ok_or_else(|| Fault::new(at, cause))?;
                Ok::<_, Fault>(at + mark.len() + length + mark.len() - 1)
            };
            match byte {
                b'"' => at = closing("\"", "this string has no closing quote")?,
                b'/' if bytes.get(at + 1) == Some(&b'*') => at = closing("*/", "this comment has no end")?,
                b'(' => open.push(at),
                b')' if open.pop().is_none() => return Err(Fault::new(at, "this ')' closes nothing")),
                _ if !open.is_empty() => {}
                b';' => break,
                b',' => joints.commas.push(at),
                b'=' if joints.memory.is_none() => _ = joints.equals.get_or_insert(at),
                b':' if bytes.get(at + 1) == Some(&b':') => _ = joints.memory.get_or_insert(at),
                _ => {}
            }
            at += 1;
        }
        match open.first() {
            Some(&at) => Err(Fault::new(at, "this '(' is not closed")),
            None => Ok(Self { end: at, ..joints }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn brief(line: &str) -> Option<String> {
        MachineInstruction::parse(line).unwrap().brief()
    }

    #[test]
    fn details_are_hidden_and_the_rest_stays_as_it_is() {
        let add = "renamable $eax = nsw ADD32rr $eax(tied-def 0), killed $esi, implicit-def dead $eflags, \
                   debug-location !7 :: (load (s32) from %ir.p, align 8); t.c:3:9";
        assert_eq!(
            brief(add).unwrap(),
            "$eax = nsw ADD32rr $eax, killed $esi :: (load (s32) from %ir.p, align 8)"
        );
        assert_eq!(brief("BL @f, csr_aarch64_aapcs, implicit $sp").unwrap(), "BL @f");
        assert_eq!(brief("CALL64r $rax, <regmask $bh $bl and 3 more...>").unwrap(), "CALL64r $rax");
        assert_eq!(brief("frame-setup CFI_INSTRUCTION def_cfa_offset 16"), None);
        assert_eq!(brief("DBG_VALUE $edi, $noreg, !\"a = b; c\", !DIExpression()"), None);
        let asm = r#"INLINEASM &"a = b, c; d :: (", 1 /* sideeffect, attdialect */"#;
        assert_eq!(brief(asm).unwrap(), asm);
    }

    #[test]
    fn the_parts_are_found() {
        let line = "tBcc %bb.12.if.end, 1 /* CC::ne */, $cpsr, debug-location !4; a.h:1:2 @[ t.c:3:4 ] {";
        let branch = MachineInstruction::parse(line).unwrap();
        assert_eq!((branch.opcode, branch.location(), branch.opens_bundle), ("tBcc", Some("!4"), true));
        assert_eq!(Vec::from_iter(branch.blocks()), [(12, "%bb.12.if.end")]);
        assert_eq!(branch.comment, Some("a.h:1:2 @[ t.c:3:4 ]"));
    }
}
