//! What a node can be, given what is believed of its inputs. `Unknown` means that it is too early to say.

use super::beliefs::{Beliefs, fields};
use super::network::{Bound, Kind, Network, NodeId};
use crate::analysis::value::fold::{Folder, foldable_width};
use crate::analysis::value::{ConstantRange, Facts, Lattice};
use crate::ir::{BlockId, Constant, Detail, Flag, InstId, Opcode, Predicate, TypeId, Types, Value};

/// A wider phi is hardly ever constant, and would be read again for each of its edges.
pub const MAX_INCOMING: usize = 64;

#[derive(Clone, Copy)]
pub struct Transfer<'a> {
    pub facts: Facts<'a>,
    pub network: &'a Network,
    pub beliefs: &'a Beliefs,
}

impl<'a> Transfer<'a> {
    fn types(self) -> &'a Types {
        &self.facts.module.types
    }

    pub fn inputs(self, node: NodeId) -> &'a [NodeId] {
        &self.network.nodes[node].inputs
    }

    fn type_of(self, node: NodeId) -> TypeId {
        self.network
            .value(node)
            .map_or(self.facts.function.result, |value| self.facts.function.type_of(value))
    }

    pub fn constant(self, node: NodeId) -> Option<Constant> {
        let ty = self.type_of(node);
        fields(self.types(), ty).is_none().then(|| self.beliefs.of(node).constant(self.types(), ty))?
    }

    /// Nothing unless it is an integer, or a vector of them.
    fn range(self, node: NodeId) -> Option<ConstantRange> {
        let bits = foldable_width(self.types(), self.type_of(node))?;
        Some(self.beliefs.of(node).as_range(self.facts.module, bits, false))
    }

    fn waits_for(self, inputs: &[NodeId]) -> bool {
        inputs.iter().any(|&input| self.beliefs.of(input).is_unknown_or_undef())
    }

    /// The inputs of a phi that arrive by executable edges.
    pub fn arriving(self, node: NodeId) -> impl Iterator<Item = (NodeId, BlockId)> + use<'a> {
        let function = self.facts.function;
        let phi = self.network.inst(node);
        let block = phi.and_then(|phi| function.block_of(phi));
        let sources = phi.map_or(&[][..], |phi| function.inst(phi).incoming_blocks());
        let entries = self.inputs(node).iter().copied().zip(sources.iter().copied());
        entries.filter(move |&(_, from)| block.is_some_and(|to| self.beliefs.edges.contains(&(from, to))))
    }

    pub fn evaluate(self, node: NodeId, field: usize) -> Lattice {
        let result = match self.network.nodes[node].kind {
            Kind::Guarded { constraint, .. } => Some(self.guarded(self.inputs(node)[0], constraint)),
            Kind::Plain(Value::Inst(inst)) => self.instruction(node, inst, field),
            _ => None,
        };
        result.unwrap_or(Lattice::Overdefined)
    }

    /// Nothing if it may be anything.
    fn instruction(self, node: NodeId, inst: InstId, field: usize) -> Option<Lattice> {
        use Opcode::*;
        let instruction = self.facts.function.inst(inst);
        let inputs = self.inputs(node);
        let is_struct = |node| fields(self.types(), self.type_of(node)).is_some();
        if let Some(result) = self.network.recursion(self.facts, inst) {
            return Some(self.beliefs.field(result, field).clone());
        }
        match (instruction.opcode, &instruction.detail) {
            (Phi, _) => (inputs.len() <= MAX_INCOMING)
                .then(|| self.joined(node, field, self.arriving(node).map(|it| it.0))),
            (InsertValue, Detail::Indices(indices)) if is_struct(node) => match indices[..] {
                [index] if index as usize != field => Some(self.beliefs.field(inputs[0], field).clone()),
                [_] if !is_struct(inputs[1]) => Some(self.beliefs.of(inputs[1]).clone()),
                _ => None,
            },
            _ if is_struct(node) => None,
            (ExtractValue, Detail::Indices(indices)) => match indices[..] {
                [index] if is_struct(inputs[0]) => self.extracted(node, index as usize),
                _ => None,
            },
            (_, &Detail::Compare(predicate)) => self.compared(node, predicate),
            (Select | GetElementPtr | Load | Freeze | FNeg, _) if self.waits_for(&inputs[..1]) => {
                Some(Lattice::Unknown)
            }
            (Select, _) => Some(
                match self.beliefs.of(inputs[0]).integer().filter(|_| self.type_of(inputs[0]) == Types::BOOL)
                {
                    Some(taken) => self.beliefs.of(inputs[if taken == 0 { 2 } else { 1 }]).clone(),
                    None => self.joined(node, 0, inputs[1..].iter().copied()),
                },
            ),
            (GetElementPtr, _) => self.address(inst, inputs),
            (Load, _) if !instruction.has_flag(Flag::VOLATILE) => self.loaded(inst, inputs[0]),
            (Alloca, _) => {
                self.facts.null_is_no_object(instruction.ty).then(|| self.not_null(instruction.ty))
            }
            (Freeze | FNeg, _) => self.folded(inst, inputs),
            (Call | Invoke | CallBr, Detail::Call(call)) => {
                self.returned(inst, &inputs[..call.argument_attributes.len()])
            }
            (opcode, _) if !opcode.is_cast() && !opcode.is_binary() => None,
            _ if self.waits_for(inputs) => Some(Lattice::Unknown),
            (opcode, _) if opcode.is_cast() => {
                self.folded(inst, inputs).or_else(|| self.cast(inst, inputs[0]))
            }
            _ => self.binary(inst, [inputs[0], inputs[1]]),
        }
    }

    fn joined(self, node: NodeId, field: usize, inputs: impl Iterator<Item = NodeId>) -> Lattice {
        let mut joint = self.beliefs.field(node, field).clone();
        for input in inputs {
            joint.merge(self.facts.module, self.beliefs.field(input, field));
        }
        joint
    }

    fn folded(self, inst: InstId, inputs: &[NodeId]) -> Option<Lattice> {
        let constants: Vec<_> = inputs.iter().map(|&input| self.constant(input)).collect::<Option<_>>()?;
        let result = self.facts.fold_with(inst, &Vec::from_iter(&constants))?;
        Some(Lattice::of_constant(self.types(), &result))
    }

    /// Inputs are read in order, so one that varies ends the wait for those after it.
    fn folded_when_ready(self, inst: InstId, inputs: &[NodeId]) -> Result<Option<Lattice>, Lattice> {
        match inputs.iter().map(|&input| self.beliefs.of(input)).find(|belief| !belief.is_single()) {
            Some(belief) if belief.is_unknown_or_undef() => Err(Lattice::Unknown),
            Some(_) => Err(Lattice::Overdefined),
            None => Ok(self.folded(inst, inputs)),
        }
    }

    fn not_null(self, ty: TypeId) -> Lattice {
        Lattice::NotConstant(Constant::zero(self.types(), ty))
    }

    fn guarded(self, input: NodeId, constraint: Option<(Predicate, Bound)>) -> Lattice {
        let before = self.beliefs.of(input);
        let bits = foldable_width(self.types(), self.type_of(input));
        let (predicate, bound) = match (constraint, bits) {
            (Some((predicate, Bound::Node(bound))), _) => (predicate, self.beliefs.of(bound).clone()),
            (Some((predicate, Bound::Number(number))), Some(bits)) => {
                (predicate, Lattice::of_range(ConstantRange::single(number, bits), false))
            }
            _ => return before.clone(),
        };
        match (predicate, &bound, bits) {
            (_, Lattice::Unknown, _) => Lattice::Unknown,
            (.., Some(bits)) if bound.range().or(before.range()).is_some() => {
                let full = ConstantRange::full(bits);
                let known = Some(before.as_range(self.facts.module, bits, true))
                    .filter(|it| !it.is_empty())
                    .unwrap_or(full);
                let narrowed = bound
                    .range()
                    .map_or(full, |bound| ConstantRange::allowed_by(predicate, bound))
                    .intersect(known);
                // To know the one value that it is not is worth more than another range with that value in it.
                let is_loss = !known.includes(narrowed) && known.inverse().size() == 1;
                Lattice::of_range(if is_loss { known } else { narrowed }, false)
            }
            (Predicate::Eq, Lattice::Constant(_) | Lattice::NotConstant(_), _) => bound,
            (Predicate::Ne, Lattice::Constant(constant), _) => Lattice::all_but(self.types(), constant),
            _ => before.clone(),
        }
    }

    fn cast(self, inst: InstId, input: NodeId) -> Option<Lattice> {
        let cast = self.facts.function.inst(inst);
        let (range, bits) = (self.range(input)?, foldable_width(self.types(), cast.ty)?);
        let result = match cast.opcode {
            Opcode::BitCast => return None,
            Opcode::Trunc if cast.has_flag(Flag::NUW) => range.truncate_unsigned(bits),
            opcode => range.cast(opcode, bits),
        };
        Some(Lattice::of_range(result, false))
    }

    fn binary(self, inst: InstId, inputs: [NodeId; 2]) -> Option<Lattice> {
        let beliefs = inputs.map(|input| self.beliefs.of(input));
        if beliefs.iter().all(|belief| belief.is_overdefined()) {
            return None;
        }
        if beliefs.iter().any(|belief| matches!(belief, Lattice::Constant(_)))
            && let Some(constant) = self.facts.constant_with(inst, inputs.map(|input| self.constant(input)))
        {
            // An operand may have been `undef` besides.
            let result = Lattice::of_constant(self.types(), &constant);
            return Some(result.range().map_or(result, |range| Lattice::of_range(range, true)));
        }
        let operation = self.facts.function.inst(inst);
        let range =
            self.range(inputs[0])?.binary(operation.opcode, operation.flags.known, self.range(inputs[1])?);
        Some(Lattice::of_range(range, false))
    }

    fn compared(self, node: NodeId, predicate: Predicate) -> Option<Lattice> {
        let inputs = self.inputs(node);
        let answer = match [inputs[0], inputs[1]].map(|input| self.beliefs.of(input)) {
            // LLVM asks without the instruction, and so without the function's treatment of subnormal floats.
            [Lattice::Constant(left), Lattice::Constant(right)] => {
                let is_sure =
                    ![left, right].into_iter().any(|it| Folder(self.facts.module).has_subnormal(it));
                self.folded(self.network.inst(node)?, inputs).filter(|_| is_sure)
            }
            [left, right] => {
                left.compare(self.facts.module, predicate, right).map(|answer| self.truth(node, answer))
            }
        };
        answer.or_else(|| {
            (self.waits_for(inputs) && !self.beliefs.of(node).is_single()).then_some(Lattice::Unknown)
        })
    }

    fn truth(self, node: NodeId, holds: bool) -> Lattice {
        Lattice::of_constant(self.types(), &Constant::int(self.types(), self.type_of(node), holds.into()))
    }

    fn extracted(self, node: NodeId, field: usize) -> Option<Lattice> {
        let Some((call, opcode, is_signed)) = self.network.checked_arithmetic(self.facts.function, node)
        else {
            return Some(self.beliefs.field(self.inputs(node)[0], field).clone());
        };
        let arguments = &self.inputs(call)[..2];
        if self.waits_for(arguments) {
            return Some(Lattice::Unknown);
        }
        let (left, right) = (self.range(arguments[0])?, self.range(arguments[1])?);
        let bits = foldable_width(self.types(), self.type_of(node))?;
        match field {
            _ if left.bits() != right.bits() => None,
            0 => (bits == left.bits())
                .then(|| Lattice::of_range(left.binary(opcode, Flag::empty(), right), false)),
            _ => left.never_wraps(opcode, right, is_signed).then(|| self.truth(node, false)),
        }
    }

    fn address(self, inst: InstId, inputs: &[NodeId]) -> Option<Lattice> {
        let gep = self.facts.function.inst(inst);
        match self.beliefs.of(inputs[0]) {
            Lattice::NotConstant(excluded) if excluded.is_zero() => {
                let stays_in_object =
                    gep.has_flag(Flag::INBOUNDS) && self.facts.null_is_no_object(excluded.ty);
                (gep.has_flag(Flag::NUW) || stays_in_object).then(|| self.not_null(gep.ty))
            }
            _ => self.folded_when_ready(inst, inputs).unwrap_or_else(Some),
        }
    }

    fn loaded(self, inst: InstId, pointer: NodeId) -> Option<Lattice> {
        match self.constant(pointer) {
            // The program is undefined if it gets here.
            Some(null) if null.is_zero() => self.facts.null_is_no_object(null.ty).then_some(Lattice::Unknown),
            _ => self.folded(inst, &[pointer]).or_else(|| Some(self.facts.stated_value(Value::Inst(inst)))),
        }
    }

    fn returned(self, call: InstId, arguments: &[NodeId]) -> Option<Lattice> {
        let function = self.facts.function;
        let bits = foldable_width(self.types(), function.inst(call).ty);
        let stated = || self.facts.stated_value(Value::Inst(call));
        let range = match (function.intrinsic(call), bits) {
            (_, Some(bits)) if function.calls_intrinsic(call, "vscale") => self.facts.vscale_range(bits),
            (Some(name), Some(bits)) if ConstantRange::follows_intrinsic(name) => {
                if self.waits_for(arguments) {
                    return Some(Lattice::Unknown);
                }
                let ranges: Vec<_> =
                    arguments.iter().map(|&argument| self.range(argument)).collect::<Option<_>>()?;
                ConstantRange::intrinsic(name, &ranges).filter(|range| range.bits() == bits)?
            }
            _ if self.facts.is_foldable_call(call) => {
                return Some(
                    self.folded_when_ready(call, arguments)
                        .map_or_else(|early| early, |it| it.unwrap_or_else(stated)),
                );
            }
            _ => return Some(stated()),
        };
        Some(Lattice::of_range(range, false))
    }
}
