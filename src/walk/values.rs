//! A name that the user has clicked: where it is defined, and where it is used.

use serde::Serialize;

use super::Walk;
use super::history::Thing;
use crate::draw::text::abbreviate_name;
use crate::ir::lexer::{Kind, tokens};
use crate::ir::{InstId, Name, Printer, Value};
use crate::passes::wording::block_name;
use crate::view::{Moment, SourceFrame, trace};

const MOST_USES: usize = 200;
const MOST_CHARACTERS: usize = 400;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct NameReport {
    /// In full, with its `%` or `@`.
    pub name: String,
    /// Absent for a parameter or a global.
    pub thing: Option<Thing>,
    pub definition: Option<Mention>,
    pub source: Vec<SourceFrame>,
    pub uses: Vec<Mention>,
    /// Of all uses, listed or not.
    pub total: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Mention {
    pub block: Option<u32>,
    /// The block's name, or what else it is part of.
    pub place: String,
    pub text: String,
}

impl Walk {
    /// `written` is the name as a box shows it, which may be shortened. Nothing if the function has no such
    /// name.
    pub(crate) fn look_up(&mut self, step: usize, written: &str) -> Option<NameReport> {
        let is_meant = |name: &str| name == written || abbreviate_name(name) == written;
        self.at(step, |moment| {
            if moment.function.is_machine_code() {
                machine_name(moment, is_meant)
            } else if written.starts_with('@') {
                global(moment, is_meant)
            } else {
                local(moment, is_meant)
            }
        })
    }
}

fn text_of(Moment { module, function, .. }: Moment<'_>, inst: InstId) -> String {
    Printer::stable(module, function).capture(|printer| printer.instruction(inst))
}

fn cut(text: &str) -> String {
    text.char_indices().nth(MOST_CHARACTERS).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

fn mention(moment: Moment<'_>, inst: InstId) -> Option<Mention> {
    let block = moment.function.block_of(inst)?;
    Some(Mention {
        block: Some(block.as_u32()),
        place: block_name(moment.function, block),
        text: cut(&text_of(moment, inst)),
    })
}

fn report(moment: Moment<'_>, name: String, is_user: impl Fn(InstId) -> bool) -> NameReport {
    let function = moment.function;
    let users: Vec<_> =
        function.blocks().flat_map(|block| function.insts(block)).filter(|&inst| is_user(inst)).collect();
    let uses = users.iter().take(MOST_USES).filter_map(|&inst| mention(moment, inst)).collect();
    NameReport { name, thing: None, definition: None, source: Vec::new(), uses, total: users.len() }
}

fn local(moment: Moment<'_>, is_meant: impl Fn(&str) -> bool) -> Option<NameReport> {
    let Moment { module, function, .. } = moment;
    let mut named =
        function.locals().filter_map(|value| Some((value, format!("%{}", function.name_of(value)?))));
    let (value, name) = named.find(|(_, name)| is_meant(name))?;
    let report = report(moment, name, |inst| function.operands(inst).any(|operand| operand == value));
    Some(match value {
        Value::Inst(inst) => NameReport {
            thing: Some(Thing::Value(moment.key(inst).as_u32())),
            definition: mention(moment, inst),
            source: trace(moment, [inst].into_iter()),
            ..report
        },
        Value::Block(block) => NameReport { thing: Some(Thing::Block(block.as_u32())), ..report },
        _ => {
            let text = format!("{} {}", module.types.text(function.type_of(value)), report.name);
            NameReport {
                definition: Some(Mention { block: None, place: "a parameter".into(), text }),
                ..report
            }
        }
    })
}

fn global(moment: Moment<'_>, is_meant: impl Fn(&str) -> bool) -> Option<NameReport> {
    let Moment { module, function, .. } = moment;
    let globals = |inst| {
        let words = function
            .operands(inst)
            .filter_map(|operand| function.constant(operand))
            .flat_map(|constant| tokens(&constant.text));
        words.filter(|(token, _)| token.kind == Kind::Global).map(|(_, word)| word)
    };
    let name = function
        .blocks()
        .flat_map(|block| function.insts(block))
        .flat_map(globals)
        .find(|name| is_meant(name))?;
    let span = Name::parse(&name[1..]).and_then(|name| Some(module.global(&name)?.span.clone()));
    let definition =
        span.map(|span| Mention { block: None, place: "the module".into(), text: cut(&module.source[span]) });
    Some(NameReport {
        definition,
        ..report(moment, name.into(), |inst| globals(inst).any(|used| used == name))
    })
}

/// Machine code has its operands only as text. A register of a target may have many definitions, which count as uses.
fn machine_name(moment: Moment<'_>, is_meant: impl Fn(&str) -> bool) -> Option<NameReport> {
    let function = moment.function;
    let code = |inst| function.machine_line(inst).and_then(|line| line.brief.as_deref()).unwrap_or_default();
    let insts = || function.blocks().flat_map(|block| function.insts(block));
    let mentioned = insts().flat_map(|inst| operand_names(code(inst))).map(String::from);
    let name = function
        .blocks()
        .map(|block| block_name(function, block))
        .chain(mentioned)
        .find(|name| is_meant(name))?;
    let has = |text| operand_names(text).any(|other| other == name);
    let defines = |&inst: &InstId| code(inst).split_once(" = ").is_some_and(|(results, _)| has(results));
    let definitions: Vec<_> = insts().filter(defines).take(2).collect();
    let only = definitions.first().copied().filter(|_| definitions.len() == 1);
    let block = function.blocks().find(|&block| block_name(function, block) == name);
    Some(NameReport {
        thing: block
            .map(|it| Thing::Block(it.as_u32()))
            .or(only.map(|it| Thing::Value(moment.key(it).as_u32()))),
        definition: only.and_then(|inst| mention(moment, inst)),
        source: trace(moment, only.into_iter()),
        ..report(moment, name.clone(), |inst| Some(inst) != only && has(code(inst)))
    })
}

fn operand_names(code: &str) -> impl Iterator<Item = &str> {
    let names =
        tokens(code).filter(|(token, _)| matches!(token.kind, Kind::Local | Kind::Global | Kind::Comdat));
    names.map(|(_, name)| name)
}
