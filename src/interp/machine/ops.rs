//! The inner loop: the ops that stay within one frame.

use crate::interp::code::{Code, Control, EdgeId, Masked, Narrow, Op, Slot, Switch};
use crate::interp::counters::Counters;
use crate::interp::memory::Memory;
use crate::interp::number::{host_arithmetic, low_bits, sign_extend};
use crate::interp::path::Path;
use crate::interp::stop::{Go, StopKind};

pub struct Context<'c, 'm> {
    pub code: &'c Code,
    pub registers: &'m mut [u64],
    pub memory: &'m mut Memory,
    pub counters: &'m mut Counters,
    pub path: &'m mut Path,
}

impl<'c> Context<'c, '_> {
    /// Runs up to an op that needs the whole machine, or returns nothing when the fuel is spent.
    pub fn run(mut self, at: &mut usize, fuel: &mut i64) -> Go<Option<&'c Control>> {
        // Locals can stay in the processor's registers.
        let mut next = *at;
        let mut left = *fuel;
        let result = self.ops(&mut next, &mut left);
        *at = next;
        *fuel = left;
        result
    }

    #[inline(always)]
    fn ops(&mut self, at: &mut usize, fuel: &mut i64) -> Go<Option<&'c Control>> {
        let ops = &self.code.ops[..];
        loop {
            match ops[*at] {
                Op::Add(it) => self.arithmetic(it, u64::wrapping_add),
                Op::Sub(it) => self.arithmetic(it, u64::wrapping_sub),
                Op::Mul(it) => self.arithmetic(it, u64::wrapping_mul),
                Op::And(it) => self.arithmetic(it, |a, b| a & b),
                Op::Or(it) => self.arithmetic(it, |a, b| a | b),
                Op::Xor(it) => self.arithmetic(it, |a, b| a ^ b),
                Op::Shl(it) => self.arithmetic(it, |a, b| a.wrapping_shl(b as u32)),
                Op::LShr(it) => self.arithmetic(it, |a, b| a.wrapping_shr(b as u32)),
                Op::AShr(it) => {
                    self.arithmetic(it, |a, b| sign_extend(a, it.bits).wrapping_shr(b as u32) as u64)
                }
                Op::Equal(it) => self.compare(it, |a, b| a == b),
                Op::NotEqual(it) => self.compare(it, |a, b| a != b),
                Op::Below(it) => self.compare(it, |a, b| a < b),
                Op::BelowOrEqual(it) => self.compare(it, |a, b| a <= b),
                Op::Less(it) => self.compare(it, |a, b| sign_extend(a, it.bits) < sign_extend(b, it.bits)),
                Op::LessOrEqual(it) => {
                    self.compare(it, |a, b| sign_extend(a, it.bits) <= sign_extend(b, it.bits))
                }
                Op::SignExtend { to, from, from_bits, bits } => {
                    self.set(to, low_bits(sign_extend(self.get(from), from_bits) as u64, bits));
                }
                Op::Select { to, condition, yes, no } => {
                    self.set(to, self.get(if self.get(condition) != 0 { yes } else { no }));
                }
                Op::Double { opcode, to, a, b } => {
                    let a = f64::from_bits(self.get(a));
                    let b = f64::from_bits(self.get(b));
                    self.set(to, host_arithmetic(opcode, a, b).to_bits());
                }
                Op::Compute(ref computation) => computation.run(self.registers)?,

                Op::Move { to, from } => self.set(to, self.get(from)),
                Op::MoveMany { to, from, words } => {
                    self.registers.copy_within(from as usize..(from + words) as usize, to as usize);
                }
                Op::Gather { to, ref from } => {
                    for (to, &from) in (to..).zip(from) {
                        self.set(to, self.get(from));
                    }
                }
                Op::Extract { to, ref vector, index } => {
                    self.registers.copy_within(vector.lane(self.get(index) as usize).range(), to as usize);
                }
                Op::Insert { ref vector, from, index } => {
                    let lane = vector.lane(self.get(index) as usize).range();
                    let from = from as usize;
                    self.registers.copy_within(from..from + lane.len(), lane.start);
                }
                Op::Bitcast { to, from, ref shapes } => {
                    let words = shapes[0].bitcast(
                        &self.registers[from as usize..],
                        &shapes[1],
                        self.memory.is_big_endian,
                    );
                    self.registers[to as usize..][..words.len()].copy_from_slice(&words);
                }

                Op::Index { to, base, index, scale, index_bits, bits } => {
                    let offset = (sign_extend(self.get(index), index_bits.into()) as u64)
                        .wrapping_mul(self.get(scale));
                    self.set(to, low_bits(self.get(base).wrapping_add(offset), bits.into()));
                }
                Op::Load { to, address, bits } => {
                    self.set(
                        to,
                        low_bits(self.memory.load(self.get(address), bits.div_ceil(8).into())?, bits),
                    );
                }
                Op::Store { from, address, bits } => {
                    self.memory.store(self.get(address), bits.div_ceil(8).into(), self.get(from))?;
                }
                Op::LoadShape { to, address, ref shape } => {
                    let address = self.get(address);
                    shape.load(self.memory, address, &mut self.registers[to as usize..])?;
                }
                Op::StoreShape { from, address, ref shape } => {
                    let address = self.get(address);
                    shape.store(self.memory, address, &self.registers[from as usize..])?;
                }
                Op::Masked(ref masked) => masked.run(self.registers, self.memory)?,

                Op::Charge(_) if *fuel <= 0 => return Ok(None),
                Op::Charge(cost) => *fuel -= cost,
                Op::Count { counter, step } => {
                    let step = self.get(step);
                    let count = &mut self.counters.counts[counter as usize];
                    *count = count.wrapping_add(step);
                }
                Op::Sample { site, value } => self.counters.sample(site, self.get(value)),

                Op::Jump(edge) => {
                    *at = self.code.take(edge, self.registers, self.path);
                    continue;
                }
                Op::Branch { condition, yes, no } => {
                    *at = self.code.take(
                        if self.get(condition) != 0 { yes } else { no },
                        self.registers,
                        self.path,
                    );
                    continue;
                }
                Op::Switch(ref switch) => {
                    *at = self.code.take(switch.choose(self.registers)?, self.registers, self.path);
                    continue;
                }
                Op::Control(ref control) => return Ok(Some(control)),
            }
            *at += 1;
        }
    }

    #[inline(always)]
    fn get(&self, slot: Slot) -> u64 {
        self.registers[slot as usize]
    }

    #[inline(always)]
    fn set(&mut self, slot: Slot, word: u64) {
        self.registers[slot as usize] = word;
    }

    #[inline(always)]
    fn arithmetic(&mut self, Narrow { to, a, b, bits }: Narrow, compute: impl Fn(u64, u64) -> u64) {
        self.set(to, low_bits(compute(self.get(a), self.get(b)), bits));
    }

    #[inline(always)]
    fn compare(&mut self, Narrow { to, a, b, .. }: Narrow, holds: impl Fn(u64, u64) -> bool) {
        self.set(to, holds(self.get(a), self.get(b)).into());
    }
}

impl Code {
    /// Does the phis on an edge, and returns the op that it leads to.
    #[inline(always)]
    pub(super) fn take(&self, edge: EdgeId, registers: &mut [u64], path: &mut Path) -> usize {
        let edge = &self.edges[edge as usize];
        for &(to, from) in edge.moves.iter() {
            registers[to as usize] = registers[from as usize];
        }
        if let Some(step) = edge.step {
            path.push(step);
        }
        edge.target
    }
}

impl Switch {
    fn choose(&self, registers: &[u64]) -> Go<EdgeId> {
        let value = &registers[self.value.clone()];
        let case = self.cases.binary_search_by(|(case, _)| case[..].cmp(value)).ok();
        let astray = || StopKind::Undefined.because("the address is that of none of the listed blocks");
        case.map(|index| self.cases[index].1).or(self.default).ok_or_else(astray)
    }
}

impl Masked {
    fn run(&self, registers: &mut [u64], memory: &mut Memory) -> Go {
        let mut offset = 0;
        for lane in 0..self.value.lanes.count {
            let is_set = registers[self.mask.lane(lane).slot as usize] != 0;
            let address = registers[self.addresses.lane(lane).slot as usize].wrapping_add(offset);
            let value = &mut registers[self.value.lane(lane).range()];
            match (is_set, self.is_store) {
                (true, true) => self.lane.store(memory, address, value)?,
                (true, false) => self.lane.load(memory, address, value)?,
                (false, _) => {}
            }
            if self.addresses.lanes.count == 1 && (is_set || !self.is_compressed) {
                offset += self.lane.bytes;
            }
        }
        Ok(())
    }
}
