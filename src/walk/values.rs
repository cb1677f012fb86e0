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
            if written.starts_with('@') { global(moment, is_meant) } else { local(moment, is_meant) }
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
