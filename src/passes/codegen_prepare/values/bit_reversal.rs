//! Recognises shifts and masks that reverse an integer's bits, where the machine can do that at once.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::edit::Edit;
use crate::ir::{BlockId, Function, InstId, Opcode, Type, TypeId, Types, Value};
use crate::passes::codegen_prepare::{Hook, State, Transform, why};

pub const TRANSFORM: Transform = Transform { name: "bit-reversal", hook: Hook::Block(run) };

const DEPTH: u32 = 48;

/// For each bit of a value, from the lowest: the bit of the source that it copies, or nothing if it is zero.
type Origins = Rc<[Option<u8>]>;

fn run(edit: &mut Edit<'_>, state: &mut State, block: BlockId) -> bool {
    if !state.machine.reverses_bits(32) && !state.machine.reverses_bits(64) {
        return false;
    }
    let mut has_changed = false;
    // From the end, so that the whole idiom is found before a part of it.
    for inst in edit.function().insts(block).collect::<Vec<_>>().into_iter().rev() {
        let Some((source, origins)) = reversal(edit, state, inst) else { continue };
        edit.step(|edit| {
            let result = reverse(edit, inst, source, &origins);
            edit.replace_and_erase_dead(inst, result);
            why!(inst, source, bits = origins.len(), target = state.machine.arch.name();
                "{inst} reverses {source}",
                "Followed bit by bit, {inst} is the low {bits} bits of {source} in reverse. \
                 This {target} processor does that without the shifts and masks.")
        });
        has_changed = true;
    }
    has_changed
}

/// The source, and the origins up to the highest bit that is not zero.
fn reversal(edit: &Edit<'_>, state: &State, inst: InstId) -> Option<(Value, Vec<Option<u8>>)> {
    let types = &edit.module().types;
    let function = edit.function();
    let can_end = function.opcode(inst) == Opcode::Or
        || ["fshl", "fshr", "bswap"].iter().any(|name| function.calls_intrinsic(inst, name));
    let bits = types.int_width(function.inst(inst).ty).filter(|_| can_end && function.has_inst(inst))?;
    let mut tracer = Tracer { types, function, source: None, known: FxHashMap::default() };
    let origins = state.machine.reverses_bits(bits).then(|| tracer.trace(Value::Inst(inst), DEPTH))??;
    let highest = origins.iter().rposition(Option::is_some)?;
    let mut copies = origins.iter().enumerate().filter_map(|(to, from)| Some((to, usize::from((*from)?))));
    copies.all(|(to, from)| to + from == highest).then_some((tracer.source?, origins[..=highest].to_vec()))
}

fn reverse(edit: &mut Edit<'_>, inst: InstId, source: Value, origins: &[Option<u8>]) -> Value {
    let types = &edit.module().types;
    let bits = origins.len();
    let narrow = types.intern(Type::Int(bits as u32));
    let wide = edit.function().inst(inst).ty;
    let resize = |edit: &mut Edit<'_>, value, name, to: TypeId| {
        let from = edit.function().type_of(value);
        let opcode = if types.int_width(from) < types.int_width(to) { Opcode::ZExt } else { Opcode::Trunc };
        if from == to { value } else { edit.compute_before(inst, name, opcode, to, &[value]) }
    };
    let source = resize(edit, source, "trunc", narrow);
    let callee = format!("llvm.bitreverse.i{bits}");
    let mut result = Value::Inst(edit.call_before(inst, "rev", &callee, narrow, &[source]));
    if origins.contains(&None) {
        let mask =
            edit.int(narrow, origins.iter().rfold(0, |mask, bit| mask << 1 | i128::from(bit.is_some())));
        result = edit.compute_before(inst, "mask", Opcode::And, narrow, &[result, mask]);
    }
    resize(edit, result, "zext", wide)
}

struct Tracer<'a> {
    types: &'a Types,
    function: &'a Function,
    /// The one value that all bits must come from.
    source: Option<Value>,
    known: FxHashMap<Value, Origins>,
}

impl Tracer<'_> {
    fn trace(&mut self, value: Value, depth: u32) -> Option<Origins> {
        if let Some(known) = self.known.get(&value) {
            return Some(known.clone());
        }
        let width =
            self.types.int_width(self.function.type_of(value)).filter(|&it| it <= 128 && depth > 0)?;
        let origins: Origins =
            match value.as_inst().and_then(|inst| Some((inst, self.movement(inst, width)?))) {
                Some((inst, movement)) => self.follow(inst, movement, width as usize, depth - 1)?.into(),
                None => self.source.replace(value).is_none().then(|| (0..width as u8).map(Some).collect())?,
            };
        self.known.insert(value, origins.clone());
        Some(origins)
    }

    fn movement(&self, inst: InstId, width: u32) -> Option<Movement> {
        let function = self.function;
        let constant = |index| function.int_value(function.operand(inst, index));
        let amount = |index| Some(constant(index)?.rem_euclid(width.into()) as usize);
        let distance = || amount(1).filter(|&by| Some(by as i128) == constant(1));
        let calls = |name| function.calls_intrinsic(inst, name);
        Some(match function.opcode(inst) {
            Opcode::Or => Movement::Merge,
            Opcode::Shl => Movement::Up(distance()?),
            Opcode::LShr => Movement::Down(distance()?),
            Opcode::ZExt | Opcode::Trunc => Movement::Down(0),
            Opcode::And => Movement::Mask(constant(1)?),
            _ if calls("bitreverse") => Movement::Mirror(1),
            _ if calls("bswap") => Movement::Mirror(8),
            _ if calls("fshl") => Movement::Funnel(amount(2)?),
            _ if calls("fshr") => Movement::Funnel(width as usize - amount(2)?),
            _ => return None,
        })
    }

    fn follow(
        &mut self,
        inst: InstId,
        movement: Movement,
        width: usize,
        depth: u32,
    ) -> Option<Vec<Option<u8>>> {
        let first = self.trace(self.function.operand(inst, 0), depth)?;
        let second = match movement {
            Movement::Merge | Movement::Funnel(_) => self.trace(self.function.operand(inst, 1), depth)?,
            _ => first.clone(),
        };
        let origin = |bit: usize| {
            Some(match movement {
                Movement::Merge if first[bit].zip(second[bit]).is_some_and(|(a, b)| a != b) => return None,
                Movement::Merge => first[bit].or(second[bit]),
                Movement::Up(by) => bit.checked_sub(by).and_then(|bit| first[bit]),
                Movement::Down(by) => first.get(bit + by).copied().flatten(),
                Movement::Mask(mask) => first[bit].filter(|_| mask >> bit & 1 == 1),
                Movement::Mirror(unit) => {
                    *first.get(width.checked_sub((bit / unit + 1) * unit)? + bit % unit)?
                }
                Movement::Funnel(by) if bit < by => second[width - by + bit],
                Movement::Funnel(by) => first[bit - by],
            })
        };
        (0..width).map(origin).collect()
    }
}

/// What an instruction does with its operands' bits.
#[derive(Clone, Copy)]
enum Movement {
    Merge,
    Up(usize),
    Down(usize),
    Mask(i128),
    /// Reverses the order of groups of this many bits.
    Mirror(usize),
    /// Shifts the first operand up, and fills it from the top of the second.
    Funnel(usize),
}
