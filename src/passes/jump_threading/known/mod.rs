//! For which predecessors a value of a block is a constant. The search goes from the value through the block's own
//! instructions to its phis, and asks lazy value info about what comes from elsewhere.

mod comparisons;
mod evidence;

use rustc_hash::FxHashSet;

pub use self::evidence::Evidence;
use crate::analysis::lazy_values::{Fact, LazyValues};
use crate::analysis::patterns::{logical, negated};
use crate::analysis::value::Facts;
use crate::analysis::value::fold::Folder;
use crate::ir::{BlockId, Constant, ConstantKind, InstId, Opcode, Types, Value};

/// How many instructions deep a condition is followed.
const MAX_DEPTH: u32 = 100;

#[derive(Clone)]
pub struct Known {
    pub from: BlockId,
    pub constant: Constant,
    pub evidence: Evidence,
}

/// The constants that can decide a terminator, besides `undef`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Integer,
    BlockAddress,
}

impl Wanted {
    pub fn accepts(self, constant: &Constant) -> bool {
        constant.is_undefined()
            || match self {
                Self::Integer => matches!(constant.kind, ConstantKind::Int(_) | ConstantKind::WideInt),
                Self::BlockAddress => constant.text.starts_with("blockaddress"),
            }
    }
}

pub struct Search<'a> {
    facts: Facts<'a>,
    values: &'a mut LazyValues,
    block: BlockId,
    /// Where in the block the answers must hold.
    at: InstId,
    is_header: bool,
    seen: FxHashSet<Value>,
    depth: u32,
}

impl<'a> Search<'a> {
    pub fn new(facts: Facts<'a>, values: &'a mut LazyValues, at: InstId, is_header: bool) -> Self {
        let block = facts.function.block_of(at).expect("a placed instruction");
        Self { facts, values, block, at, is_header, seen: FxHashSet::default(), depth: 0 }
    }

    /// A predecessor with several edges comes as often.
    pub fn run(mut self, value: Value, wanted: Wanted) -> Vec<Known> {
        let mut found = self.of(value, wanted);
        found.retain(|known| wanted.accepts(&known.constant));
        found
    }

    /// As in LLVM, a value that comes up a second time gives nothing.
    fn of(&mut self, value: Value, wanted: Wanted) -> Vec<Known> {
        if !self.seen.insert(value) || self.depth == MAX_DEPTH {
            return Vec::new();
        }
        self.depth += 1;
        let found = match (self.wanted_constant(value, wanted), self.own(value)) {
            (Some(constant), _) => self.on_every_edge(constant, Evidence::default()),
            (_, Some(inst)) => self.of_own(inst, wanted),
            _ => self.of_foreign(value, wanted),
        };
        self.depth -= 1;
        found
    }

    fn own(&self, value: Value) -> Option<InstId> {
        value.as_inst().filter(|&inst| self.facts.function.block_of(inst) == Some(self.block))
    }

    fn wanted_constant(&self, value: Value, wanted: Wanted) -> Option<Constant> {
        self.facts.function.constant(value).filter(|constant| wanted.accepts(constant)).cloned()
    }

    fn on_every_edge(&self, constant: Constant, evidence: Evidence) -> Vec<Known> {
        let sources = self.facts.function.predecessors(self.block);
        sources.map(|from| Known { from, constant: constant.clone(), evidence: evidence.clone() }).collect()
    }

    fn fact_on_edge(&mut self, value: Value, from: BlockId) -> Fact {
        self.values.on_edge(self.facts, value, [from, self.block], Some(self.at))
    }

    fn constant_on_edge(&mut self, value: Value, from: BlockId) -> Option<Known> {
        let fact = self.fact_on_edge(value, from);
        let constant = fact.lattice.constant(&self.facts.module.types, self.facts.function.type_of(value))?;
        Some(Known { from, constant, evidence: Evidence::of(value, fact) })
    }

    fn of_foreign(&mut self, value: Value, wanted: Wanted) -> Vec<Known> {
        let function = self.facts.function;
        // `x < 3` on the edge decides `x < 4` too, though it says nothing of that comparison itself.
        let comparison = value.as_inst().and_then(|compare| {
            let predicate = function.inst(compare).predicate()?;
            Some((function.operand(compare, 0), predicate, function.constant(function.operand(compare, 1))?))
        });
        let sources = function.predecessors(self.block);
        let known = |from| {
            self.constant_on_edge(value, from).or_else(|| {
                let (left, predicate, bound) = comparison?;
                self.compared_on_edge(left, predicate, bound, from)
            })
        };
        sources.filter_map(known).filter(|it| wanted.accepts(&it.constant)).collect()
    }

    fn of_own(&mut self, inst: InstId, wanted: Wanted) -> Vec<Known> {
        let (module, function) = (self.facts.module, self.facts.function);
        let (opcode, ty) = (function.opcode(inst), function.inst(inst).ty);
        let operand = |index| function.operand(inst, index);
        let is_bool = ty == Types::BOOL;
        let found = match opcode {
            Opcode::Phi => Some(self.of_phi(inst, wanted)),
            _ if opcode.is_cast() => {
                Some(converted(self.of(operand(0), wanted), |it| Folder(module).cast(opcode, it, ty)))
            }
            Opcode::Freeze => Some(converted(self.of(operand(0), wanted), |it| {
                Folder(module).is_well_defined(it).then(|| it.clone())
            })),
            _ if wanted == Wanted::BlockAddress && (is_bool || opcode.is_binary()) => Some(Vec::new()),
            _ if is_bool
                && let Some((is_and, operands)) = logical(&module.types, function, Value::Inst(inst)) =>
            {
                Some(self.of_logical(operands, !is_and))
            }
            Opcode::Xor if is_bool && negated(function, Value::Inst(inst)) == Some(operand(0)) => {
                Some(self.of_binary(inst))
            }
            _ if opcode.is_binary() && !is_bool => Some(self.of_binary(inst)),
            Opcode::ICmp | Opcode::FCmp => self.of_comparison(inst),
            Opcode::Select => self.of_select(inst, wanted),
            _ => None,
        };
        found.unwrap_or_else(|| {
            let fact = self.values.at(self.facts, Value::Inst(inst), self.at);
            let constant = fact.lattice.constant(&module.types, ty).filter(|it| wanted.accepts(it));
            constant.map_or(Vec::new(), |it| self.on_every_edge(it, Evidence::of(Value::Inst(inst), fact)))
        })
    }

    fn of_phi(&mut self, phi: InstId, wanted: Wanted) -> Vec<Known> {
        let entries = self.facts.function.incoming(phi);
        let known = |(value, from)| {
            let known = match self.wanted_constant(value, wanted) {
                Some(constant) => Known { from, constant, evidence: Evidence::default() },
                None => self.constant_on_edge(value, from).filter(|it| wanted.accepts(&it.constant))?,
            };
            Some(Known { evidence: known.evidence.through(phi, value), ..known })
        };
        entries.filter_map(known).collect()
    }

    /// Where either operand is `decisive`, so is the result. An undefined one may be taken to be.
    fn of_logical(&mut self, operands: [Value; 2], decisive: bool) -> Vec<Known> {
        let result = Constant::int(&self.facts.module.types, Types::BOOL, decisive.into());
        let [mut left, right] = operands.map(|operand| {
            converted(self.of(operand, Wanted::Integer), |it| {
                (it.is_undefined() || *it == result).then(|| result.clone())
            })
        });
        let decided: FxHashSet<_> = left.iter().map(|known| known.from).collect();
        left.extend(right.into_iter().filter(|known| !decided.contains(&known.from)));
        left
    }

    fn of_binary(&mut self, inst: InstId) -> Vec<Known> {
        let (module, function) = (self.facts.module, self.facts.function);
        let right = self.wanted_constant(function.operand(inst, 1), Wanted::Integer);
        let Some(right) = right.filter(|it| !it.is_undefined()) else { return Vec::new() };
        converted(self.of(function.operand(inst, 0), Wanted::Integer), |left| {
            Folder(module)
                .binary(function.opcode(inst), left, &right)
                .filter(|it| Wanted::Integer.accepts(it))
        })
    }

    fn of_select(&mut self, select: InstId, wanted: Wanted) -> Option<Vec<Known>> {
        let function = self.facts.function;
        let [yes, no] = [1, 2].map(|index| self.wanted_constant(function.operand(select, index), wanted));
        yes.as_ref().or(no.as_ref())?;
        let conditions =
            Some(self.of(function.operand(select, 0), Wanted::Integer)).filter(|it| !it.is_empty())?;
        Some(converted(conditions, |condition| match condition.splat_value() {
            Some(0) => no.clone(),
            Some(_) => yes.clone(),
            None => yes.clone().or(no.clone()).filter(|_| condition.is_undefined()),
        }))
    }
}

/// Keeps those whose constant `convert` makes something of.
fn converted(found: Vec<Known>, convert: impl Fn(&Constant) -> Option<Constant>) -> Vec<Known> {
    found
        .into_iter()
        .filter_map(|known| Some(Known { constant: convert(&known.constant)?, ..known }))
        .collect()
}
