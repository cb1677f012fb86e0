//! Turns a completed fragment into a module that LLVM's reader and verifier take. Ours ask for less.

use rustc_hash::{FxHashMap, FxHashSet};

use super::SUPPLEMENT;
use crate::error::Error;
use crate::ir::lexer::{Kind, Token, tokens};
use crate::ir::{MISSING_NODE, MISSING_TYPE, starts_item};

const REMARK: &str = "; Metadata that the input lacks has been left out.\n";

pub fn standalone(text: &str) -> Result<String, Error> {
    if !text.contains(SUPPLEMENT) {
        return Ok(text.into());
    }
    refuse_missing_types(text)?;
    let text = &with_unknown_weights(text);
    let missing = missing_nodes(text);
    let mut settings = String::new();
    let mut types = String::new();
    let mut rest = String::new();
    let mut is_anything_lost = false;
    let mut is_late = false;
    for line in text.lines().filter(|&line| line != SUPPLEMENT) {
        let kept = without_nodes(line, &missing)?;
        is_anything_lost |= kept.as_deref() != Some(line);
        // LLVM must know the target and the types before it reads a function.
        let start = line.trim_start();
        let part = match () {
            _ if !is_late || !starts_item(line) => &mut rest,
            _ if start.starts_with("source_filename") || start.starts_with("target") => &mut settings,
            _ if start.starts_with('%') && !start.ends_with(['{', ',']) => &mut types,
            _ => &mut rest,
        };
        part.extend(kept.map(|line| line + "\n"));
        is_late |= start.starts_with("define ");
    }
    Ok([if is_anything_lost { REMARK } else { "" }, &settings, &types, rest.trim_end(), "\n"].concat())
}

/// LLVM has a node of its own for a branch whose weights are not known.
fn with_unknown_weights(text: &str) -> String {
    let uses = text.split(", !prof ").skip(1);
    let weights: FxHashSet<_> = uses.filter_map(|rest| rest.split([' ', ',', '\n']).next()).collect();
    let line = |line: &str| match line.split_once(" = ") {
        Some((name, MISSING_NODE)) if weights.contains(name) => {
            format!("{name} = !{{!\"unknown\", !\"cfgscope\"}}\n")
        }
        _ => format!("{line}\n"),
    };
    text.lines().map(line).collect()
}

/// A type without fields will do only behind a `*`.
fn refuse_missing_types(text: &str) -> Result<(), Error> {
    let stand_ins = text.lines().filter_map(|line| line.strip_suffix(MISSING_TYPE)?.strip_suffix(" = type "));
    let stand_ins: FxHashSet<_> = stand_ins.collect();
    let mut pairs = tokens(text).zip(tokens(text).skip(1)).map(|((_, word), (_, next))| (word, next));
    match pairs.find(|(word, next)| stand_ins.contains(word) && !matches!(*next, "*" | "=" | "addrspace")) {
        Some((name, _)) => Err(Error::new(format!(
            "LLVM would refuse this IR, because the input lacks the fields of {name}. Add its line \
             '{name} = type …'"
        ))),
        None => Ok(()),
    }
}

fn is_reference((token, text): &(Token, &str)) -> bool {
    token.kind == Kind::Meta && text[1..].starts_with(|c: char| c.is_ascii_digit())
}

/// The nodes that the input lacks, and those that refer to them.
fn missing_nodes(text: &str) -> FxHashSet<&str> {
    let definitions = text.lines().map(str::trim).filter(|line| line.starts_with('!'));
    let definitions: FxHashMap<_, _> = definitions.filter_map(|line| line.split_once(" = ")).collect();
    let mut users = FxHashMap::<&str, Vec<&str>>::default();
    for (&name, node) in &definitions {
        for (_, used) in tokens(node).filter(is_reference) {
            users.entry(used).or_default().push(name);
        }
    }
    let used = tokens(text).filter(is_reference).map(|(_, name)| name);
    let mut pending: Vec<_> =
        used.filter(|name| definitions.get(name).is_none_or(|&node| node == MISSING_NODE)).collect();
    let mut missing = FxHashSet::default();
    while let Some(name) = pending.pop() {
        if missing.insert(name) {
            pending.extend(users.get(name).into_iter().flatten());
        }
    }
    missing
}

/// Nothing if the line has no meaning without them.
fn without_nodes(line: &str, missing: &FxHashSet<&str>) -> Result<Option<String>, Error> {
    let words: Vec<_> = tokens(line).collect();
    let mut kept = String::new();
    let mut copied = 0;
    for (index, (token, node)) in words.iter().enumerate().filter(|(_, (_, word))| missing.contains(word)) {
        let start = match words[..index] {
            [.., (comma, ","), (kind, _)] if kind.kind == Kind::Meta => comma.start,
            [.., (before, _), (kind, _)] if kind.kind == Kind::Meta => before.end,
            [(result, _), ..] if result.kind == Kind::Local => {
                return Err(Error::new(format!(
                    "LLVM would refuse this IR, because the input lacks the node {node}"
                )));
            }
            _ => return Ok(None),
        };
        kept += &line[copied..start];
        copied = token.end;
    }
    Ok(Some(kept + &line[copied..]))
}
