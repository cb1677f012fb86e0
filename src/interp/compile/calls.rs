//! Calls, and what they pass.

use std::rc::Rc;

use super::Compiler;
use crate::interp::code::{Argument, Call, Control, EdgeId, Pad, Target};
use crate::interp::shape::{align_of, size_of};
use crate::interp::stop::{Go, StopKind, unsupported};
use crate::ir::{Detail, Edge, Flag, Opcode, TypeId, Value};

impl Compiler<'_> {
    pub(super) fn call(&mut self) -> Go {
        let function = self.function;
        let inst = self.inst;
        let callee = function.operands(inst).next_back().expect("a call has a callee");
        let assembly = function.constant(callee).filter(|callee| callee.text.starts_with("asm "));
        let target = match (function.intrinsic(inst), assembly) {
            (Some(name), _) => self.intrinsic(name)?.map(Target::Intrinsic),
            (_, Some(assembly)) => self.barrier(&assembly.text).map(|()| None)?,
            _ => Some(match function.callee(inst).and_then(|name| self.program.callee_named(name)) {
                Some(number) => Target::Direct(number),
                None => Target::Indirect(self.place(callee)?.slot),
            }),
        };
        match target {
            Some(target) => self.call_to(target),
            None if function.opcode(inst) == Opcode::Call => Ok(()),
            None => self.jump(),
        }
    }

    /// Empty assembly only hides a value from the optimiser.
    fn barrier(&mut self, text: &str) -> Go {
        let mut strings = text.split('"').skip(1).step_by(2);
        let is_empty = strings.next() == Some("");
        let constraints = strings.next().unwrap_or_default();
        let mut inputs = constraints.split(',').filter(|it| !it.starts_with('=') || it.contains('*'));
        match inputs.position(|constraint| constraint == "0") {
            _ if is_empty && self.size_of(self.result()) == 0 => Ok(()),
            Some(tied) if is_empty && self.place(self.result()).is_ok() => self.copy_operand(tied),
            _ => Err(unsupported("inline assembly")),
        }
    }

    fn call_to(&mut self, target: Target) -> Go {
        let function = self.function;
        let inst = self.function.inst(self.inst);
        let call = inst.call().expect("it is a call");
        if call.forwards_varargs {
            return Err(unsupported("a call that forwards '...'"));
        }
        let mut arguments = Vec::new();
        for (value, attributes) in function.operands(self.inst).zip(&call.argument_attributes) {
            let ty = function.type_of(value);
            let words = self.words(value)?;
            let by_value = self.by_value(attributes, ty)?;
            arguments.push(Argument { words, ty, lanes: self.lanes(ty).ok(), by_value });
        }
        let is_invoke = inst.opcode == Opcode::Invoke;
        let call = Call {
            // What `byval` copies may lie in the caller's frame.
            is_tail: call.tail == "musttail"
                && !matches!(target, Target::Intrinsic(_))
                && arguments.iter().all(|argument| argument.by_value.is_none()),
            target,
            arguments,
            result: self.words(self.result())?,
            result_lanes: self.lanes(inst.ty).ok(),
            normal: inst.opcode.is_terminator().then(|| self.edge(0)).transpose()?,
            unwind: if is_invoke { self.unwind_edge()? } else { None },
        };
        self.control(Control::Call(call));
        Ok(())
    }

    /// Nothing if it leads to a funclet, which nothing here throws to.
    fn unwind_edge(&mut self) -> Go<Option<(EdgeId, Rc<Pad>)>> {
        let function = self.function;
        let Some(pad) = function.pad(function.destination(Edge { from: self.block_at_hand(), index: 1 }))
        else {
            return Ok(None);
        };
        let Detail::Clauses(kinds) = &function.inst(pad).detail else { return Ok(None) };
        if !self.pads.contains_key(&pad) {
            let clauses = kinds.iter().zip(function.operands(pad));
            let clauses =
                clauses.map(|(&kind, types)| Ok((kind, self.constant(types)?))).collect::<Go<_>>()?;
            let result = self.words(Value::Inst(pad))?;
            let is_cleanup = function.inst(pad).has_flag(Flag::CLEANUP);
            self.pads.insert(pad, Pad { result, is_cleanup, clauses }.into());
        }
        Ok(Some((self.edge(1)?, self.pads[&pad].clone())))
    }

    pub(super) fn copy_by_value_parameters(&mut self) -> Go {
        let module = &self.program.module;
        for (id, parameter) in &self.function.params {
            if let Some(ty) = self.by_value(&parameter.attributes, parameter.ty)? {
                let slot = self.place(Value::Param(id))?.slot;
                self.control(Control::CopyArgument {
                    slot,
                    size: size_of(module, ty)?,
                    align: align_of(module, ty),
                });
            }
        }
        Ok(())
    }

    fn by_value(&self, attributes: &str, pointer: TypeId) -> Go<Option<TypeId>> {
        let pointee = self.program.module.pointee(attributes, "byval", pointer);
        pointee.map_err(|cause| StopKind::Unsupported.because(cause))
    }

    pub(super) fn next_argument(&mut self) -> Go {
        let to = self.slot(self.result())?;
        let list = self.operand_place(0)?.slot;
        self.control(Control::NextArgument { to, list, ty: self.function.inst(self.inst).ty });
        Ok(())
    }
}
