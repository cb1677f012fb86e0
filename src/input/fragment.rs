//! Makes a module of a fragment, by writing what it lacks after its last line.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Assumption, SUPPLEMENT, omissions, written_blocks};
use crate::error::Error;
use crate::ir::{
    ConstantKind, Finding, Function, InstId, MISSING_NODE, MISSING_TYPE, Module, Name, Opcode, Symbol,
    Tolerance, Traits, Type,
};
use crate::limits;

/// What a fragment may borrow from another print of its module. Numbers of metadata and attributes differ
/// from print to print, so they are never borrowed.
pub struct Surroundings<'a> {
    pub module: &'a Module,
    /// Such as "the print after GlobalOptPass".
    pub origin: &'a str,
}

pub struct Completed {
    /// Of a whole module, in which the fragment has kept its lines.
    pub text: String,
    pub assumptions: Vec<Assumption>,
    /// What it lacks, if it is no fragment.
    pub typos: Vec<Finding>,
    /// How many errors and warnings it has besides.
    pub flaws: usize,
}

pub fn complete(text: &str, surroundings: Option<Surroundings<'_>>) -> Result<Completed, Error> {
    let is_setting = |line: &&str| {
        line.starts_with("target ") || line.starts_with("source_filename") || line.starts_with('%')
    };
    let settings = surroundings.iter().flat_map(|around| around.module.source.lines().filter(is_setting));
    // These are added before the text is read, because `extractvalue` needs its type's fields.
    let text = [text, SUPPLEMENT].into_iter().chain(settings).collect::<Vec<_>>().join("\n");
    let mut module = Module::index_fragment(&text, Tolerance::ALL)?;
    let mut functions = Vec::new();
    for index in 0..module.definitions.len() {
        limits::check_blocks(written_blocks(&module, index))?;
        functions.push(module.read_function(index).or_else(|_| Ok(module.parse_draft(index)?.function))?);
    }
    let mut patch = Patch { module: &module, functions: &functions, text, assumptions: Vec::new() };
    let gaps = module.gaps();
    let mut globals = Vec::new();
    let mut types = Vec::new();
    let mut nodes = Vec::new();
    for (symbol, _) in gaps.iter().cloned() {
        match symbol {
            Symbol::Global(name) => globals.push(name),
            Symbol::Type(name) => types.push(name),
            Symbol::Node(number) => nodes.push(number),
            Symbol::Comdat(name) => patch.add(&format!("${name} = comdat any")),
        }
    }
    if let Some(around) = &surroundings {
        globals.retain(|name| around.module.declaration_of(name).map(|line| patch.add(&line)).is_none());
        patch.assume(false, format!("The target, types and declarations are those of {}.", around.origin));
    }
    patch.nodes(&nodes);
    patch.globals(&globals);
    patch.types(&types);
    let lacks_attributes = patch.attributes(surroundings.is_some());
    patch.setting();
    let Patch { text, mut assumptions, .. } = patch;
    let typos = omissions::typos(&module, &gaps, lacks_attributes);
    assumptions.retain(|_| typos.is_empty());
    assumptions.sort_by_key(|assumption| !assumption.matters);
    Ok(Completed { text, assumptions, typos, flaws: module.errors().chain(module.warnings()).count() })
}

struct Patch<'a> {
    module: &'a Module,
    functions: &'a [Function],
    text: String,
    assumptions: Vec<Assumption>,
}

impl<'a> Patch<'a> {
    fn add(&mut self, line: &str) {
        self.text.extend(["\n", line]);
    }

    fn assume(&mut self, matters: bool, text: String) {
        self.assumptions.push(if matters { Assumption::telling(text) } else { Assumption::harmless(text) });
    }

    fn insts(&self) -> impl Iterator<Item = (&'a Function, InstId)> + use<'a> {
        let all = |function: &'a Function| {
            function.blocks().flat_map(|block| function.insts(block)).map(move |inst| (function, inst))
        };
        self.functions.iter().flat_map(all)
    }

    fn nodes(&mut self, numbers: &[u32]) {
        for number in numbers {
            self.add(&format!("!{number} = {MISSING_NODE}"));
        }
        let attachments = self.insts().flat_map(|(function, inst)| &function.inst(inst).attachments);
        let attachments = attachments.chain(self.functions.iter().flat_map(|function| &function.attachments));
        let profiled: BTreeSet<u32> =
            attachments.filter(|it| it.kind == "prof").filter_map(|it| it.node[1..].parse().ok()).collect();
        let (weights, others): (Vec<u32>, Vec<u32>) =
            numbers.iter().partition(|number| profiled.contains(number));
        if !weights.is_empty() {
            let nodes = listed('!', &weights);
            self.assume(
                true,
                format!(
                    "The input lacks the !prof data in {nodes}. Those branches get LLVM's static guess, \
                     marked '?'."
                ),
            );
        }
        if !others.is_empty() {
            self.assume(
                false,
                format!("The input lacks the metadata {}, which is left empty.", listed('!', &others)),
            );
        }
    }

    fn globals(&mut self, names: &[Name]) {
        let mut calls = FxHashMap::<&Name, (String, bool)>::default();
        let mut thread_locals = FxHashSet::default();
        for (function, inst) in self.insts() {
            if function.intrinsic(inst).is_some_and(|name| name.starts_with("threadlocal.address"))
                && let Some(ConstantKind::Global(name)) =
                    function.constant(function.operand(inst, 0)).map(|it| &it.kind)
            {
                thread_locals.insert(name);
            }
            let Some(callee) = function.callee(inst) else { continue };
            let known =
                calls.entry(callee).or_insert_with(|| (declaration(self.module, function, inst), true));
            known.1 &= is_dead_end(function, inst);
        }
        let mut endless = Vec::new();
        let mut ordinary = Vec::new();
        let mut variables = Vec::new();
        for name in names {
            let storage = if thread_locals.contains(name) { "thread_local " } else { "" };
            let (line, kind) = match calls.remove(name) {
                Some((line, true)) => (line + " noreturn", &mut endless),
                Some((line, false)) => (line, &mut ordinary),
                None => (format!("@{name} = external {storage}global i8"), &mut variables),
            };
            self.add(&line);
            kind.push(name);
        }
        let notes = [
            (
                endless,
                true,
                "Taken for noreturn, since 'unreachable' follows each call",
                "Without that attribute the edges there weigh less",
            ),
            (
                ordinary,
                true,
                "Declared without attributes",
                "If one is cold or noreturn, the edges to its calls are less likely",
            ),
            (variables, false, "Declared as external variables", "Their values are unknown"),
        ];
        for (names, matters, what, effect) in notes.into_iter().filter(|note| !note.0.is_empty()) {
            self.assume(matters, format!("{what}: {}. {effect}.", listed('@', &names)));
        }
    }

    fn types(&mut self, names: &[Name]) {
        for name in names {
            self.add(&format!("%{name} = type {MISSING_TYPE}"));
        }
        if !names.is_empty() {
            self.assume(
                true,
                format!(
                    "Taken for opaque types: {}. CodeGenPrepare cannot fold the offsets of their fields.",
                    listed('%', names)
                ),
            );
        }
    }

    /// LLVM repeats a function's attributes in a comment above it, except those in quotes. Returns whether
    /// any group is missing.
    fn attributes(&mut self, has_declarations: bool) -> bool {
        let module = self.module;
        let mut recovered = BTreeSet::new();
        for (function, span) in self.functions.iter().zip(&module.definitions) {
            let comment = module.source[..span.start]
                .lines()
                .rfind(|line| !line.trim().is_empty())
                .and_then(|line| line.trim_start().strip_prefix("; Function Attrs:"));
            if let (Some(words), &[group]) = (comment, &function.attributes.groups[..])
                && !module.has_attribute_group(group)
                && Module::index(&format!("attributes #0 = {{{words} }}")).is_ok()
                && recovered.insert(group)
            {
                self.add(&format!("attributes #{group} = {{{words} }}"));
            }
        }
        let is_missing = |group: &u32| !module.has_attribute_group(*group);
        let own: BTreeSet<_> = self
            .functions
            .iter()
            .flat_map(|function| function.attributes.groups.iter().copied())
            .filter(is_missing)
            .collect();
        let calls = self.insts().filter_map(|(function, inst)| function.inst(inst).call());
        let at_calls: BTreeSet<_> =
            calls.flat_map(|call| call.attributes.groups.iter().copied()).filter(is_missing).collect();
        let lacks_any = !own.is_empty() || !at_calls.is_empty();
        if !own.is_empty() {
            let lost = if own == recovered {
                "target-cpu and target-features"
            } else {
                "optnone, optsize and target-features"
            };
            let groups = listed('#', &Vec::from_iter(own));
            self.assume(
                !has_declarations,
                format!("The input lacks the function attributes {groups}. Passes heed {lost} there."),
            );
        }
        if !at_calls.is_empty() {
            let groups = listed('#', &Vec::from_iter(at_calls));
            self.assume(
                !has_declarations,
                format!(
                    "The input lacks the call attributes {groups}. A missing noreturn or cold changes \
                     probabilities."
                ),
            );
        }
        lacks_any
    }

    fn setting(&mut self) {
        let module = self.module;
        let is_compiled =
            ["dso_local", "noundef", "unnamed_addr"].iter().any(|word| module.source.contains(word));
        if is_compiled && module.triple.is_empty() && !module.source.contains(" #") {
            let lost = |&(function, inst): &(&Function, InstId)| {
                function.callee(inst).is_some_and(|callee| module.global(callee).is_some())
                    && is_dead_end(function, inst)
                    && !module.call_traits(function, inst).contains(Traits::NO_RETURN)
            };
            let callee = self.insts().find(lost).and_then(|(function, inst)| function.callee(inst));
            let example = callee.map(|name| format!(", such as the noreturn of @{name}")).unwrap_or_default();
            self.assume(
                true,
                format!(
                    "This looks like filtered output. Any !prof weights are lost, and so are \
                     attributes{example}."
                ),
            );
        }
        if module.triple.is_empty() && !self.assumptions.is_empty() {
            self.assume(
                true,
                "There is no target triple, so spec-phis and CodeGenPrepare use generic costs.".into(),
            );
        }
    }
}

fn is_dead_end(function: &Function, call: InstId) -> bool {
    function.next_inst(call).is_some_and(|next| function.opcode(next) == Opcode::Unreachable)
}

/// Of the callee, with the type that it is called with.
fn declaration(module: &Module, function: &Function, inst: InstId) -> String {
    let (call, name) = function.inst(inst).call().zip(function.callee(inst)).expect("a direct call");
    let params: Vec<_> = match module.types.get(call.written_type) {
        Type::Function { params, variadic, .. } => {
            params.iter().map(|&ty| module.types.text(ty)).chain(variadic.then_some("...")).collect()
        }
        _ => {
            let arguments = function.operands(inst).take(call.argument_attributes.len());
            arguments.map(|value| module.types.text(function.type_of(value))).collect()
        }
    };
    format!("declare {} @{name}({})", module.types.text(function.inst(inst).ty), params.join(", "))
}

/// "@a, @b, @c, @d and 4 more".
fn listed(sigil: char, items: &[impl std::fmt::Display]) -> String {
    const SHOWN: usize = 4;
    let shown: Vec<_> = items.iter().take(SHOWN).map(|item| format!("{sigil}{item}")).collect();
    let more =
        items.len().checked_sub(SHOWN).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
    shown.join(", ") + &more.unwrap_or_default()
}
