//! The lines that LLVM puts above each print, such as `; *** IR Dump After SROAPass on f ***`.

use std::ops::Range;

use memchr::memmem;

use crate::ir::vocabulary::has;

/// Before LLVM 19 a header names a loop as it would a function, so only the pass tells them apart.
const LOOP_PASSES: &str = "CanonicalizeFreezeInLoopsPass IndVarSimplifyPass LICMPass LNICMPass \
     LoopBoundSplitPass LoopDeletionPass LoopFlattenPass LoopFullUnrollPass LoopIdiomRecognizePass \
     LoopIdiomVectorizePass LoopInstSimplifyPass LoopInterchangePass LoopPredicationPass LoopRerollPass \
     LoopRotatePass LoopSimplifyCFGPass LoopStrengthReducePass LoopTermFoldPass LoopUnrollAndJamPass \
     LoopVersioningLICMPass NoOpLoopNestPass NoOpLoopPass SimpleLoopUnswitchPass";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Start,
    Before,
    After,
    /// One of two files to compare.
    File,
}

/// What the pass ran on.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Unit<'a> {
    #[default]
    Unsaid,
    Module,
    Function(&'a str),
    /// With its function, if the header says.
    Loop(Option<&'a str>),
    /// Functions that call each other, with commas.
    Cycle(&'a str),
}

/// What follows a header.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sequel {
    #[default]
    Print,
    /// Nothing, because the pass changed nothing.
    NoChange,
    /// The pass did away with its loop, or its cycle of functions. The whole module follows.
    ModuleInstead,
    /// The same, and `-print-changed` prints nothing.
    Unprinted,
}

#[derive(Default)]
pub struct Header<'a> {
    /// Up to its closing stars.
    pub line: Range<usize>,
    /// Absent if it is about no pass that the dump shows.
    pub when: Option<When>,
    pub pass: Range<usize>,
    pub unit: Unit<'a>,
    pub sequel: Sequel,
    pub is_machine: bool,
    /// The pass ran, and a filter hides what it did.
    pub is_filtered_out: bool,
    /// In a module's diff, what it calls the function that follows.
    pub continues: Option<&'a str>,
    pub name: &'a str,
}

impl Header<'_> {
    /// The old pass manager describes a pass in words.
    pub fn is_legacy(&self) -> bool {
        self.name.split('<').next().is_some_and(|name| name.contains(' '))
    }
}

pub fn all(text: &str) -> Vec<Header<'_>> {
    const OPENING: &str = "*** IR ";
    let header = |at: usize| {
        let prefix = ["; ", "# ", ""].into_iter().find(|prefix| text[..at].ends_with(prefix))?;
        let start = Some(at - prefix.len()).filter(|&start| start == 0 || text[..start].ends_with('\n'))?;
        let words = at + OPENING.len();
        let (inside, trailer) = text[words..].lines().next()?.split_once(" ***")?;
        let header = read(inside, words);
        Some(Header {
            line: start..words + inside.len() + " ***".len(),
            is_machine: prefix == "# ",
            unit: bracketed_unit(trailer).map_or(header.unit, |(_, unit)| unit),
            ..header
        })
    };
    memmem::find_iter(text.as_bytes(), OPENING).filter_map(header).collect()
}

/// `words` start at `offset`.
fn read(words: &str, offset: usize) -> Header<'_> {
    let kinds = [
        ("Dump After ", When::After),
        ("Dump Before ", When::Before),
        ("Dump At Start", When::Start),
        ("File ", When::File),
        ("Pass ", When::After),
    ];
    let Some((rest, when)) =
        kinds.into_iter().find_map(|(start, when)| Some((words.strip_prefix(start)?, when)))
    else {
        return Header { continues: words.strip_prefix("for function "), ..Header::default() };
    };
    let start = offset + words.len() - rest.len();
    if when == When::File {
        return Header { when: Some(when), pass: start..start + rest.len(), name: rest, ..Header::default() };
    }
    let endings = [
        (" omitted because no change", Some(Sequel::NoChange)),
        (" (invalidated)", Some(Sequel::ModuleInstead)),
        (" invalidated", Some(Sequel::Unprinted)),
        (" filtered out", None),
        (" ignored", None),
        ("", Some(Sequel::Print)),
    ];
    let ending = endings.into_iter().find_map(|(end, sequel)| Some((rest.strip_suffix(end)?, sequel)));
    let (rest, sequel) = ending.expect("every text ends in the empty one");
    let (name, unit) = name_and_unit(rest);
    // Any other that is said to be invalidated manages passes, or ran on functions that are not named.
    let sequel = sequel.filter(|&sequel| sequel != Sequel::Unprinted || has(LOOP_PASSES, name));
    Header {
        when: sequel.map(|_| when),
        pass: start..start + name.len(),
        unit,
        sequel: sequel.unwrap_or_default(),
        is_filtered_out: words.ends_with(" filtered out"),
        name,
        ..Header::default()
    }
}

fn name_and_unit(words: &str) -> (&str, Unit<'_>) {
    let (name, unit) = words.split_once(" on ").unwrap_or((words, ""));
    let cycle = unit.strip_prefix('(').and_then(|names| names.strip_suffix(')'));
    match (unit.rsplit_once(" in function "), cycle) {
        (Some((_, function)), _) => (name, Unit::Loop(Some(function))),
        _ if has(LOOP_PASSES, name) || name.contains("LPMUpdater") => (name, Unit::Loop(None)),
        (_, Some(names)) => (name, Unit::Cycle(names)),
        _ if unit == "[module]" => (name, Unit::Module),
        _ if unit.is_empty() => bracketed_unit(name).unwrap_or((name, Unit::Unsaid)),
        _ => (name, Unit::Function(unit)),
    }
}

/// As LLVM 12 writes it. It comes with what stands before it.
fn bracketed_unit(words: &str) -> Option<(&str, Unit<'_>)> {
    let words = words.strip_suffix(')')?;
    let function = words.split_once(" (function: ").map(|(before, name)| (before, Unit::Function(name)));
    function.or_else(|| words.split_once(" (loop: ").map(|(before, _)| (before, Unit::Loop(None))))
}
