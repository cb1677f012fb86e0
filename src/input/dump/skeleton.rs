//! What of a print bears on its profile, read from the text. Most passes leave that as it is, and their prints
//! need not be parsed to be audited.

use std::borrow::Cow;
use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::digest::{label, lines, side, tagged_nodes};
use super::{Dump, Print, Version};
use crate::ir::Predicate;

/// Jumps in a row that are followed. A loop of jumps has no end.
const MOST_JUMPS: usize = 64;

pub struct Skeleton {
    /// The function has a `!prof` of its own.
    pub is_profiled: bool,
    /// The text of that node.
    entry_count: Option<u64>,
    has_never_run: bool,
    /// Of the branches and the selects, with their weights and where they lead. Absent if the print lacks a node.
    shape: Option<u64>,
    weighted: usize,
    /// What each branch or select without weights looks like, in order.
    unweighted: Vec<u64>,
}

impl Skeleton {
    pub fn has_profile(&self) -> bool {
        !self.has_never_run && (self.is_profiled || self.weighted > 0)
    }

    /// A function that never ran is still so in a print that lacks its entry count.
    pub fn following(self, before: &Self) -> Self {
        let is_hidden = self.is_profiled && self.entry_count.is_none();
        Self { has_never_run: self.has_never_run || is_hidden && before.has_never_run, ..self }
    }

    /// The print has `!prof`, and not the nodes that it names.
    pub fn hides_weights(&self) -> bool {
        self.shape.is_none()
    }

    pub fn has_other_entry_count(&self, before: &Self) -> bool {
        self.is_profiled != before.is_profiled
            || self.entry_count.zip(before.entry_count).is_some_and(|(new, old)| new != old)
    }

    pub fn has_more_unweighted(&self, before: &Self) -> bool {
        self.unweighted.len() > before.unweighted.len()
    }

    /// If not, the step from `before` cannot have harmed a weight, as far as the prints can show.
    pub fn has_other_choices(&self, before: &Self) -> bool {
        if let Some((new, old)) = self.shape.zip(before.shape) {
            return new != old;
        }
        self.has_more_unweighted(before)
            || self.weighted < before.weighted
                && self.unweighted.iter().any(|look| before.unweighted.binary_search(look).is_err())
    }
}

impl Dump {
    /// Nothing if the dump has only a part of the function.
    pub fn skeleton(&self, function: usize, version: &Version) -> Option<Skeleton> {
        let reprint = version.reprint.clone().map(|(section, span)| (section, Print::Function(span)));
        let (section, print) = reprint.unwrap_or_else(|| (version.section, version.print.clone()));
        let (header, body) = match print {
            Print::Function(span) => {
                let (header, body) = self.text[span].split_once("{\n")?;
                (header, Cow::Borrowed(body))
            }
            Print::Diff(span, sign) => (
                self.last_whole_header(function, section).unwrap_or_default(),
                Cow::Owned(side(&self.text[span], sign)),
            ),
            Print::Loop(_) | Print::Omitted | Print::Unprinted | Print::Machine(_) => return None,
        };
        let section = &self.sections[section];
        let has_nodes = section.has_module() && (header.contains("!prof ") || body.contains("!prof "));
        let nodes =
            if has_nodes { tagged_nodes(&self.text[section.body.clone()]) } else { Default::default() };
        let mut reader = Reader { nodes, ..Reader::default() };
        lines(&body).for_each(|line| reader.read(line));
        let entry_count = reference(header).map(|node| reader.nodes.get(node).copied());
        reader.unweighted.sort_unstable();
        Some(Skeleton {
            is_profiled: entry_count.is_some(),
            entry_count: entry_count.flatten().map(|node| FxBuildHasher.hash_one(node)),
            has_never_run: entry_count.flatten().is_some_and(|node| node.contains("count\", i64 0}")),
            shape: (!reader.lacks_node && entry_count != Some(None)).then(|| reader.shape()),
            weighted: reader.weighted,
            unweighted: reader.unweighted,
        })
    }
}

fn reference(line: &str) -> Option<&str> {
    line[line.rfind("!prof ")?..].split([' ', ',']).nth(1)
}

#[derive(Default)]
struct Reader<'a> {
    nodes: FxHashMap<&'a str, &'a str>,
    blocks: FxHashMap<&'a str, usize>,
    /// The successors of each block.
    exits: Vec<Vec<&'a str>>,
    /// The side of each comparison and negation, by its name.
    tests: FxHashMap<&'a str, bool>,
    choices: FxHasher,
    lacks_node: bool,
    weighted: usize,
    unweighted: Vec<u64>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, line: &'a str) {
        if !line.starts_with([' ', '\t'])
            && let Some(name) = label(line)
        {
            self.blocks.insert(name, self.exits.len());
            return self.exits.push(Vec::new());
        }
        let code = line.trim_ascii_start();
        let (name, code) = match code.as_bytes().first() {
            Some(b'%') => {
                code.split_once(' ').map_or(("", ""), |(name, rest)| (name, rest.get(2..).unwrap_or("")))
            }
            None | Some(b'#' | b';') => return,
            Some(_) => ("", code),
        };
        if self.exits.is_empty() {
            self.exits.push(Vec::new());
        }
        let (opcode, operands) = code.split_once(' ').unwrap_or((code, ""));
        match opcode {
            "icmp" | "fcmp" | "xor" | "freeze" => self.read_test(name, opcode, operands),
            "select" if !operands.split(',').next().is_some_and(|condition| condition.contains('<')) => {
                self.read_choice(operands);
                // Arms that change places show in the order of their names.
                let mut arms = operands.split(", ").skip(1);
                (arms.next() < arms.next()).hash(&mut self.choices);
            }
            "br" if operands.starts_with("label") => self.read_exits(operands),
            "br" | "indirectbr" | "]" | "]," => {
                self.read_choice(operands);
                self.read_exits(operands);
            }
            "switch" | "to" | "catchswitch" | "catchret" | "cleanupret" => {
                self.read_weights(operands);
                self.read_exits(operands);
                if operands.contains('[') && (opcode == "to" || operands.contains(']')) {
                    self.read_choice(operands);
                }
            }
            _ if is_integer_type(opcode) => {
                operands.split(',').next().hash(&mut self.choices);
                self.read_exits(operands);
            }
            _ => {}
        }
    }

    /// Of a predicate and its inverse, one is true here. Most other rewrites of a test keep its side.
    fn read_test(&mut self, name: &'a str, opcode: &str, operands: &str) {
        let mut words = operands.split([' ', ',']);
        let side = if opcode.ends_with("cmp") {
            let predicate = words.find(|word| Predicate::from_keyword(word).is_some()).unwrap_or_default();
            ["lt", "le", "ne", "no"].iter().any(|ending| predicate.ends_with(ending))
        } else {
            self.side(words.nth(1)) != (opcode == "xor")
        };
        self.tests.insert(name, side);
    }

    fn side(&self, condition: Option<&str>) -> bool {
        condition.and_then(|name| self.tests.get(name)).copied().unwrap_or_default()
    }

    fn read_choice(&mut self, operands: &str) {
        let condition = operands.split(',').next().and_then(|typed| typed.rsplit(' ').next());
        let test = self.side(condition);
        test.hash(&mut self.choices);
        if self.read_weights(operands) {
            self.weighted += 1;
        } else {
            let name = condition.unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
            self.unweighted.push(FxBuildHasher.hash_one((test, name)));
        }
    }

    /// Says whether the line has a `!prof`.
    fn read_weights(&mut self, line: &str) -> bool {
        let node = reference(line).map(|node| self.nodes.get(node));
        self.lacks_node |= node == Some(None);
        node.hash(&mut self.choices);
        node.is_some()
    }

    fn read_exits(&mut self, operands: &'a str) {
        let name = |rest: &'a str| match rest.strip_prefix('"') {
            Some(quoted) => &rest[..quoted.find('"').map_or(rest.len(), |end| end + 2)],
            None => rest.split([',', ' ', ']']).next().unwrap_or(rest),
        };
        let exits = self.exits.last_mut().expect("a block is open");
        let pieces = operands.split('%').zip(operands.split('%').skip(1));
        exits.extend(pieces.filter(|(before, _)| before.ends_with("label ")).map(|(_, rest)| name(rest)));
    }

    /// A block that only jumps on does not count, so that to split or to merge blocks changes nothing.
    fn shape(&self) -> u64 {
        let index = |name: &str| self.blocks.get(name).copied().unwrap_or_default();
        let mut stops = 0;
        let number = |exits: &Vec<&str>| {
            stops += usize::from(exits.len() != 1);
            stops
        };
        let numbers: Vec<_> = self.exits.iter().map(number).collect();
        let next_stop = |start: usize| {
            let onward =
                |&block: &usize| if let [to] = self.exits[block][..] { Some(index(to)) } else { None };
            std::iter::successors(Some(start), onward).take(MOST_JUMPS).last().map(|block| numbers[block])
        };
        let mut hasher = self.choices.clone();
        for exits in self.exits.iter().filter(|exits| exits.len() != 1) {
            let targets: Vec<_> = exits.iter().map(|to| index(to)).collect();
            targets.iter().for_each(|&to| next_stop(to).hash(&mut hasher));
            // The two arms of an `if` lead to the same stop.
            targets.windows(2).for_each(|pair| (pair[0] < pair[1]).hash(&mut hasher));
        }
        hasher.finish()
    }
}

/// It starts a case of a switch.
fn is_integer_type(word: &str) -> bool {
    word.strip_prefix('i').is_some_and(|bits| bits.starts_with(|c: char| c.is_ascii_digit()))
}
