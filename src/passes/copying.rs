//! What keeps an instruction from being copied, whatever it costs.

use super::why::Mention;
use super::wording::inst_name;
use crate::edit::Subject;
use crate::ir::{Function, InstId, Module, Traits, Types, Value};

#[derive(Clone, Copy)]
pub enum Uncopyable {
    /// A token that another block uses.
    Token(InstId),
    /// A `convergent` or `noduplicate` call.
    Call(InstId),
}

impl Uncopyable {
    pub fn of(module: &Module, function: &Function, inst: InstId) -> Option<Self> {
        let is_elsewhere = |at| Some(function.block_of_use(at)) != function.block_of(inst);
        if function.inst(inst).ty == Types::TOKEN && function.uses(Value::Inst(inst)).any(is_elsewhere) {
            Some(Self::Token(inst))
        } else {
            module.call_traits(function, inst).contains(Traits::NO_CLONING).then_some(Self::Call(inst))
        }
    }
}

impl Mention for Uncopyable {
    fn word(&self, function: &Function) -> String {
        match *self {
            Self::Token(token) => format!(
                "another block uses the token {}, and no phi can join two tokens",
                inst_name(function, token)
            ),
            Self::Call(call) => format!(
                "{} is convergent or noduplicate, and must stay a single call",
                inst_name(function, call)
            ),
        }
    }

    fn point(&self, subject: &mut Subject) {
        let (Self::Token(inst) | Self::Call(inst)) = *self;
        subject.insts.push(inst);
    }
}
