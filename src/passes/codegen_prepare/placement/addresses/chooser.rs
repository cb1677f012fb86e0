//! Chooses one term of a mode in the way that the address was chosen. Each select gets a new twin. A phi
//! must have one already, because a new phi would cost a register.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Obstacle;
use super::mode::Term;
use crate::edit::Edit;
use crate::ir::{Function, InstId, Instruction, Opcode, Position, TypeId, Use, Value};

pub struct Chooser {
    pub term: Term,
    ty: TypeId,
    /// For an address, the value of its term.
    twins: FxHashMap<Value, Value>,
    /// Those that choose between addresses.
    selects: Vec<InstId>,
}

impl Chooser {
    /// `twins` covers the addresses that `choices`, the phis and selects, choose between.
    pub fn new(
        function: &Function,
        term: Term,
        ty: TypeId,
        twins: FxHashMap<Value, Value>,
        choices: &[InstId],
    ) -> Result<Self, Obstacle> {
        let (phis, selects): (Vec<_>, _) =
            choices.iter().partition(|&&inst| function.opcode(inst) == Opcode::Phi);
        let mut chooser = Self { term, ty, twins, selects };
        for phi in phis {
            if !chooser.twins.contains_key(&Value::Inst(phi)) {
                let mut candidates =
                    function.block_of(phi).into_iter().flat_map(|block| function.phis(block));
                let pairs = candidates.find_map(|candidate| chooser.pair_up(function, phi, candidate));
                let pairs = pairs.ok_or(Obstacle::NeedsPhi(phi, term))?;
                for (phi, twin) in pairs {
                    chooser.twins.entry(Value::Inst(phi)).or_insert(Value::Inst(twin));
                }
            }
        }
        Ok(chooser)
    }

    /// If `candidate` is the twin of `phi`: that pair, and the pairs of other phis that it rests on.
    fn pair_up(&self, function: &Function, phi: InstId, candidate: InstId) -> Option<Vec<(InstId, InstId)>> {
        let mut pairs = vec![(phi, candidate)];
        let mut pending = pairs.clone();
        let mut assumed = FxHashSet::from_iter([(phi, candidate)]);
        while let Some((phi, twin)) = pending.pop() {
            if function.inst(twin).ty != self.ty || function.block_of(phi) != function.block_of(twin) {
                return None;
            }
            let terms: FxHashMap<_, _> = function.incoming(twin).map(|(value, from)| (from, value)).collect();
            for (address, from) in function.incoming(phi) {
                let term = *terms.get(&from)?;
                match self.twins.get(&address) {
                    Some(&wanted) if wanted == term => {}
                    Some(_) => return None,
                    None => {
                        let pair = (
                            function.defined_by(address, Opcode::Phi)?,
                            function.defined_by(term, Opcode::Phi)?,
                        );
                        if assumed.insert(pair) {
                            pairs.push(pair);
                            pending.push(pair);
                        }
                    }
                }
            }
        }
        Some(pairs)
    }

    /// Returns the term for `address`.
    pub fn build(mut self, edit: &mut Edit<'_>, address: Value) -> Value {
        let unknown = edit.poison(self.ty);
        let mut made = Vec::new();
        for &select in &self.selects {
            let function = edit.function();
            let model = function.inst(select).clone();
            let at = Position::before(function, select);
            let name = model.name.as_ref().map_or("", |name| name.text());
            let twin =
                Instruction { attachments: model.attachments, ..Instruction::new(Opcode::Select, self.ty) };
            let operands = [function.operand(select, 0), unknown, unknown];
            let twin = edit.build(at, name, twin, operands);
            self.twins.insert(Value::Inst(select), Value::Inst(twin));
            made.push((select, twin));
        }
        for (select, twin) in made.into_iter().rev() {
            for index in [1, 2] {
                edit.set_operand(Use::new(twin, index), self.twins[&edit.function().operand(select, index)]);
            }
        }
        self.twins[&address]
    }
}
