//! `qsort` and `bsearch`. They compare in glibc's order, so that the comparison's counts are a native run's.

use std::ops::Range;

use super::{Builtin, Machine};
use crate::interp::machine::Flow;
use crate::interp::stop::Go;

pub fn find(name: &str) -> Option<Builtin> {
    Some(Builtin::Control(match name {
        "qsort" => |m, [base, count, size, compare, ..]| {
            m.memory.write(base, count.saturating_mul(size))?;
            let pending = vec![(0..if size == 0 { 0 } else { count }, false)];
            Sort {
                array: Array { base, size, compare },
                pending,
                start: 0,
                left: Default::default(),
                right: Default::default(),
                merged: Default::default(),
            }
            .advance(m)
        },
        "bsearch" => {
            |m, [key, base, count, size, compare, _]| search(m, Array { base, size, compare }, key, 0..count)
        }
        _ => return None,
    }))
}

#[derive(Clone, Copy)]
struct Array {
    base: u64,
    size: u64,
    compare: u64,
}

impl Array {
    fn at(self, index: u64) -> u64 {
        self.base.wrapping_add(index.wrapping_mul(self.size))
    }
}

fn search(machine: &mut Machine, array: Array, key: u64, within: Range<u64>) -> Go<Flow> {
    if within.is_empty() {
        return Ok(Flow::Value(0));
    }
    let middle = within.start.midpoint(within.end);
    machine.call_then(array.compare, &[key, array.at(middle)], move |machine, order| match order as i32 {
        ..0 => search(machine, array, key, within.start..middle),
        0 => Ok(Flow::Value(array.at(middle))),
        1.. => search(machine, array, key, middle + 1..within.end),
    })
}

/// A merge sort, between two comparisons.
struct Sort {
    array: Array,
    /// Runs to sort, the next last, and whether their halves are sorted.
    pending: Vec<(Range<u64>, bool)>,
    /// The merge at hand: where it starts, what is left of each half, and the bytes so far.
    start: u64,
    left: Range<u64>,
    right: Range<u64>,
    merged: Vec<u8>,
}

impl Sort {
    fn advance(mut self, machine: &mut Machine) -> Go<Flow> {
        let array = self.array;
        while self.left.is_empty() || self.right.is_empty() {
            // What is left of the right half is already in place.
            self.take(machine, self.left.clone())?;
            machine
                .memory
                .write(array.at(self.start), self.merged.len() as u64)?
                .copy_from_slice(&self.merged);
            self.merged.clear();
            self.left = 0..0;
            let Some((run, has_sorted_halves)) = self.pending.pop() else { return Ok(Flow::Value(0)) };
            let middle = run.start.midpoint(run.end);
            if has_sorted_halves {
                self.start = run.start;
                self.left = run.start..middle;
                self.right = middle..run.end;
            } else if middle > run.start {
                self.pending.extend([
                    (run.clone(), true),
                    (middle..run.end, false),
                    (run.start..middle, false),
                ]);
            }
        }
        let pair = [array.at(self.left.start), array.at(self.right.start)];
        machine.call_then(array.compare, &pair, move |machine, order| {
            let half = if order as i32 <= 0 { &mut self.left } else { &mut self.right };
            let first = half.next().expect("both halves have elements");
            self.take(machine, first..first + 1)?;
            self.advance(machine)
        })
    }

    fn take(&mut self, machine: &mut Machine, run: Range<u64>) -> Go {
        let size = (run.end - run.start) * self.array.size;
        self.merged.extend(machine.memory.read(self.array.at(run.start), size)?);
        machine.spend(size);
        Ok(())
    }
}
