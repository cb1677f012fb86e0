//! Leaving frames without returning: exceptions and `longjmp`.

use super::type_info::{Thrown, catches, type_id};
use super::{Flow, Frame, Machine};
use crate::interp::code::Pad;
use crate::interp::stop::{Go, StopKind};
use crate::ir::Clause;

/// A call of `setjmp`: its frame, its op, and the stack's mark.
pub struct JumpPoint {
    depth: usize,
    serial: u64,
    at: usize,
    mark: u64,
}

/// How a landing pad takes an exception.
struct Landing {
    selector: u64,
    /// Of the base class that is caught, within the object.
    offset: u64,
}

impl Machine {
    /// As in the native runtime, nothing is unwound unless something will catch it.
    pub fn throw(&mut self, thrown: Thrown) -> Go<Flow> {
        let mut pads = self.frames.iter().rev().filter_map(Frame::pad);
        if !pads.any(|pad| self.landing(pad, thrown).is_some()) {
            return Err(StopKind::Abort.because("an exception is thrown that nothing catches"));
        }
        self.unwind(Some(thrown))
    }

    /// A value that no `throw` made goes as it is to the nearest landing pad.
    pub(super) fn resume(&mut self) -> Go<Flow> {
        self.unwind(self.passed.first().and_then(|&object| self.library.exceptions.thrown(object)))
    }

    fn unwind(&mut self, thrown: Option<Thrown>) -> Go<Flow> {
        let landing = |pad| self.landing(pad, thrown?);
        let takes = |pad| thrown.is_none() || landing(pad).is_some() || pad.is_cleanup;
        let depth = self.frames.iter().rposition(|frame| frame.pad().is_some_and(takes));
        let depth =
            depth.ok_or_else(|| StopKind::Abort.because("an exception is resumed that nothing catches"))?;
        if let Some(Thrown { object, .. }) = thrown {
            let Landing { selector, offset } =
                self.frames[depth].pad().and_then(landing).unwrap_or(Landing { selector: 0, offset: 0 });
            self.library.exceptions.set_offset(object, offset);
            self.give(&[object, selector]);
        }
        self.leave_above(depth);
        let frame = &mut self.frames[depth];
        let (edge, pad) =
            frame.code.call_at(frame.at).and_then(|call| call.unwind.as_ref()).expect("it has a pad");
        let registers = &mut self.registers[frame.base..];
        let next = frame.code.take(*edge, registers, &mut self.path);
        for (to, &word) in registers[pad.result.clone()].iter_mut().zip(&self.passed) {
            *to = word;
        }
        frame.at = next;
        Ok(Flow::Continue)
    }

    fn landing(&self, pad: &Pad, thrown: Thrown) -> Option<Landing> {
        let offset_in = |handler: &u64| catches(&self.memory, *handler, thrown);
        pad.clauses.iter().find_map(|(clause, types)| match clause {
            Clause::Catch => {
                Some(Landing { selector: type_id(*types.first()?), offset: offset_in(&types[0])? })
            }
            Clause::Filter if types.iter().any(|allowed| offset_in(allowed).is_some()) => None,
            Clause::Filter => Some(Landing { selector: u32::MAX.into(), offset: 0 }),
        })
    }

    fn leave_above(&mut self, depth: usize) {
        while self.frames.len() > depth + 1 {
            self.pop_frame();
        }
        while self.waiting.pop_if(|(under, _)| *under > depth).is_some() {}
    }

    pub fn set_jump(&mut self, buffer: u64) -> Go {
        let frame = self.frames.last().ok_or_else(|| StopKind::Undefined.because("setjmp has no caller"))?;
        let point = JumpPoint {
            depth: self.frames.len() - 1,
            serial: frame.serial,
            at: frame.at,
            mark: self.stack_mark(),
        };
        self.memory.write(buffer, 1)?;
        self.library.jump_points.insert(buffer, point);
        Ok(())
    }

    /// Goes back to the call of `setjmp`, which then returns once more.
    pub fn long_jump(&mut self, buffer: u64) -> Go {
        let is_live =
            |point: &&JumpPoint| self.frames.get(point.depth).is_some_and(|it| it.serial == point.serial);
        let stale = || StopKind::Undefined.because("longjmp to a place that no running function has set");
        let &JumpPoint { depth, at, mark, .. } =
            self.library.jump_points.get(&buffer).filter(is_live).ok_or_else(stale)?;
        self.leave_above(depth);
        self.restore_stack(mark);
        self.top().at = at;
        Ok(())
    }
}

impl Frame {
    fn pad(&self) -> Option<&Pad> {
        self.code.call_at(self.at)?.unwind.as_ref().map(|(_, pad)| &**pad)
    }
}
