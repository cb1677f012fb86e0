//! Takes an address apart, and folds as much of it into a mode as the target and the registers allow.
//!
//! Each `add_*` method tries to add one more term to the mode, and says whether it did.

use super::mode::Mode;
use super::{Access, Obstacle};
use crate::edit::Edit;
use crate::edit::trial::Savepoint;
use crate::ir::{ConstantKind, InstId, Value};
use crate::passes::codegen_prepare::State;

/// Casts and indices do not count towards LLVM's depth, so chains of them need limits of their own.
const MAX_NESTING: u32 = 40;
const MAX_TERMS_TRIED: u32 = 100_000;

#[derive(Default)]
pub struct Match {
    pub mode: Mode,
    /// The instructions that the mode makes unnecessary, innermost first.
    pub folded: Vec<InstId>,
    /// The mode holds a loop counter's next value, which the address did not use.
    pub looks_ahead: bool,
    /// The address, if it is a `getelementptr` whose offset is out of reach, and that offset.
    pub far: Option<(InstId, i64)>,
    /// What kept something out of the mode.
    pub obstacle: Option<Obstacle>,
}

pub struct Matcher<'m, 'a> {
    /// A trial is under way.
    pub edit: &'m mut Edit<'a>,
    pub state: &'m mut State,
    pub access: Access,
    pub found: Match,
    /// False if the only question is what the target could fold.
    weighs_registers: bool,
    nesting: u32,
    terms_tried: u32,
}

/// A state of the match to go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub mode: Mode,
    pub folded: usize,
    trial: Savepoint,
}

impl<'m, 'a> Matcher<'m, 'a> {
    /// Promotions that help the mode stay in the trial.
    pub fn run(edit: &'m mut Edit<'a>, state: &'m mut State, access: Access) -> Option<Match> {
        let found = Match::default();
        let mut matcher =
            Self { edit, state, access, found, weighs_registers: true, nesting: 0, terms_tried: 0 };
        (matcher.add(access.address, 0) && matcher.terms_tried < MAX_TERMS_TRIED).then_some(matcher.found)
    }

    /// Whether another access could fold `inst` into its own address.
    pub fn could_fold(&mut self, access: Access, inst: InstId) -> bool {
        let start = self.edit.savepoint();
        let found = Match::default();
        let terms_tried = self.terms_tried;
        let mut other = Matcher {
            edit: self.edit,
            state: self.state,
            access,
            found,
            weighs_registers: false,
            nesting: 0,
            terms_tried,
        };
        let could = other.add(access.address, 0) && other.found.folded.contains(&inst);
        self.terms_tried = other.terms_tried;
        self.edit.roll_back(start);
        could
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { mode: self.found.mode, folded: self.found.folded.len(), trial: self.edit.savepoint() }
    }

    pub fn restore(&mut self, to: Checkpoint) {
        self.restore_mode(to);
        self.edit.roll_back(to.trial);
    }

    /// Keeps the promotions made since.
    pub fn restore_mode(&mut self, to: Checkpoint) {
        self.found.mode = to.mode;
        self.found.folded.truncate(to.folded);
    }

    /// Goes over to `mode` if the target has it.
    pub fn adopt(&mut self, mode: Mode) -> bool {
        let is_legal = self.state.machine.can_address(self.edit.module(), mode.shape(), self.access.ty);
        if is_legal {
            self.found.mode = mode;
        } else if mode.global.is_none() {
            self.found.obstacle.get_or_insert(Obstacle::NoSuchMode(mode));
        }
        is_legal
    }

    pub fn add(&mut self, value: Value, depth: u32) -> bool {
        let start = self.edit.savepoint();
        self.terms_tried = self.terms_tried.saturating_add(1);
        self.nesting += 1;
        let may_look_inside = self.nesting < MAX_NESTING && self.terms_tried < MAX_TERMS_TRIED;
        let is_added = may_look_inside && self.add_parts(value, depth) || self.add_register(value);
        self.nesting -= 1;
        if !is_added {
            self.edit.roll_back(start);
        }
        is_added
    }

    fn add_parts(&mut self, value: Value, depth: u32) -> bool {
        let module = self.edit.module();
        let mode = self.found.mode;
        if let Value::Inst(inst) = value {
            return self.add_inst(inst, depth);
        }
        match self.edit.function().constant(value).map(|constant| &constant.kind) {
            Some(ConstantKind::Null) => true,
            Some(&ConstantKind::Int(int)) => {
                let offset = i64::try_from(int).ok().and_then(|int| mode.offset.checked_add(int));
                offset.is_some_and(|offset| self.adopt(Mode { offset, ..mode }))
            }
            Some(ConstantKind::Global(name)) if mode.global.is_none() => {
                let global = self.state.machine.symbol(module, name).map(|symbol| (value, symbol));
                global.is_some() && self.adopt(Mode { global, ..mode })
            }
            Some(ConstantKind::Compound(_)) => self.add_expression(value, depth),
            _ => false,
        }
    }

    fn add_inst(&mut self, inst: InstId, depth: u32) -> bool {
        let before = self.checkpoint();
        if !self.add_operation(inst, depth) {
            return false;
        }
        let function = self.edit.function();
        // An extension has been moved out of the way, not folded.
        if function.block_of(inst).is_none() || function.is_extension(inst) {
            return true;
        }
        if self.weighs_registers
            && !function.has_one_use(Value::Inst(inst))
            && let Some(obstacle) = self.register_pressure(inst, before.mode)
        {
            self.found.obstacle = Some(obstacle);
            self.restore(before);
            return false;
        }
        self.found.folded.push(inst);
        true
    }

    /// Takes `value` whole, as the base or else as the index.
    fn add_register(&mut self, value: Value) -> bool {
        let mode = self.found.mode;
        mode.base.is_none() && self.adopt(Mode { base: Some(value), ..mode })
            || mode.scale == 0 && self.adopt(Mode { index: Some(value), scale: 1, ..mode })
    }
}
