//! The cheapest way to get from an index to one of a list of constants.

use std::fmt::Write;

use crate::edit::Edit;
use crate::ir::{
    Addition, ConstantKind, Detail, Flag, Instruction, Name, Opcode, Type, TypeId, Types, Value, wrap_signed,
    wrap_unsigned,
};
use crate::passes::simplify_cfg::builder::Builder;

pub struct Table {
    ty: TypeId,
    pub form: Form,
}

pub enum Form {
    Constant(Value),
    /// `first + index * step`.
    Linear {
        first: i128,
        step: i128,
        may_wrap: bool,
    },
    /// All the entries, packed into one integer of so many bits.
    Bits(i128, u32),
    Array(Vec<Value>),
}

/// Whether so many entries of this type can be packed into one register.
pub fn fits_register(edit: &Edit<'_>, entries: u128, ty: TypeId) -> bool {
    let bits = edit.module().types.int_width(ty).map(|bits| entries.saturating_mul(bits.into()));
    bits.is_some_and(|bits| bits <= 128 && edit.module().data_layout.fits_native_int(bits as u64))
}

impl Table {
    /// An entry that is never read is poison. `filler` is what LLVM takes it for when it looks for a line.
    pub fn of(edit: &Edit<'_>, entries: Vec<Value>, filler: Value) -> Self {
        let function = edit.function();
        let ty = function.type_of(filler);
        let is_poison = |value| function.constant(value).is_some_and(|constant| constant.is_poison());
        let mut defined = entries.iter().copied().filter(|&entry| !is_poison(entry));
        let first = defined.next().unwrap_or(filler);
        if defined.all(|entry| entry == first) {
            return Self { ty, form: Form::Constant(first) };
        }
        let bits = edit.module().types.int_width(ty).unwrap_or(u32::MAX);
        let number = |&entry: &Value| function.int_value(if is_poison(entry) { filler } else { entry });
        let numbers: Option<Vec<_>> = entries.iter().map(number).collect();
        let form = match numbers.filter(|_| bits <= 128).and_then(|numbers| line_through(&numbers, bits)) {
            Some(line) => line,
            None if fits_register(edit, entries.len() as u128, ty) => {
                let field = |&entry: &Value| wrap_unsigned(function.int_value(entry).unwrap_or(0), bits);
                let packed = entries.iter().rev().fold(0, |packed, entry| packed << bits | field(entry));
                Form::Bits(packed.cast_signed(), entries.len() as u32 * bits)
            }
            None => Form::Array(entries),
        };
        Self { ty, form }
    }

    /// To follow "is".
    pub fn wording(&self) -> String {
        match &self.form {
            Form::Constant(_) => "the same for every case".into(),
            Form::Linear { first, step, .. } => format!("{first} + {step} × the index"),
            Form::Bits(_, bits) => format!("shifted out of one constant of {bits} bits"),
            Form::Array(entries) => format!("loaded from a table of {} entries", entries.len()),
        }
    }

    pub fn look_up(&self, builder: &mut Builder<'_, '_>, index: Value) -> Value {
        let types = &builder.edit.module().types;
        match self.form {
            Form::Constant(value) => value,
            Form::Linear { first, step, may_wrap } => {
                let flags = if may_wrap { Flag::empty() } else { Flag::NSW };
                let mut result = builder.resize("switch.idx.cast", index, self.ty);
                if wrap_unsigned(step, types.int_width(self.ty).unwrap_or(128)) != 1 {
                    result = builder.with_int("switch.idx.mult", Opcode::Mul, flags, result, step);
                }
                if first == 0 {
                    result
                } else {
                    builder.with_int("switch.offset", Opcode::Add, flags, result, first)
                }
            }
            Form::Bits(packed, bits) => {
                let width = types.int_width(self.ty).expect("an integer");
                let index = builder.resize("switch.cast", index, types.intern(Type::Int(bits)));
                let shift = builder.with_int(
                    "switch.shiftamt",
                    Opcode::Mul,
                    Flag::NUW | Flag::NSW,
                    index,
                    width.into(),
                );
                let packed = builder.int_like(index, packed);
                let shifted =
                    builder.binary("switch.downshift", Opcode::LShr, Flag::empty(), [packed, shift]);
                builder.resize("switch.masked", shifted, self.ty)
            }
            Form::Array(ref entries) => self.load(builder, entries, index),
        }
    }

    fn load(&self, builder: &mut Builder<'_, '_>, entries: &[Value], index: Value) -> Value {
        let module = builder.edit.module();
        let types = &module.types;
        let pointer_to = |ty| if module.has_typed_pointers { types.pointer_to(ty, 0) } else { Types::PTR };
        let array = types.intern(Type::Array { length: entries.len() as u64, element: self.ty });
        let suffix = format!(", align {}", module.data_layout.align_of(types, self.ty).unwrap_or(1));
        let name = define(builder.edit, array, entries, &suffix);
        let table =
            builder.edit.constant(pointer_to(array), ConstantKind::Global(name.clone()), format!("@{name}"));

        let bits = types.int_width(builder.edit.function().type_of(index)).expect("an integer");
        let wide =
            builder.resize("", index, types.intern(Type::Int(module.data_layout.pointer_bits() as u32)));
        let is_never_negative = wrap_signed(entries.len() as i128 - 1, bits) >= 0;
        if let Some(zext) = builder.edit.function().defined_by(wide, Opcode::ZExt).filter(|_| wide != index)
            && is_never_negative
            && !module.has_typed_pointers
        {
            builder.edit.redefine(zext, |zext| zext.flags = Flag::NNEG.into());
        }
        let zero = builder.int_like(wide, 0);
        let bare = Instruction::new(Opcode::GetElementPtr, pointer_to(self.ty));
        let gep = Instruction { flags: Flag::INBOUNDS.into(), detail: Detail::Element(array), ..bare };
        let address = Value::Inst(builder.build("switch.gep", gep, &[table, zero, wide]));
        let load = Instruction { suffix: suffix.into(), ..Instruction::new(Opcode::Load, self.ty) };
        Value::Inst(builder.build("switch.load", load, &[address]))
    }
}

/// Adds the constant array to the module.
fn define(edit: &mut Edit<'_>, array: TypeId, entries: &[Value], suffix: &str) -> Name {
    let module = edit.module();
    let function = edit.function();
    let wanted = Name::Text(format!("switch.table.{}", function.name.text()).into());
    // One function may have several tables.
    let owner = Name::Text(format!("{} {}", function.name, function.additions().len()).into());
    let name = module.variable_name(wanted, Some(&owner));
    let mut text = format!("@{name} = private unnamed_addr constant {} [", module.types.text(array));
    for (index, entry) in entries.iter().filter_map(|&entry| function.constant(entry)).enumerate() {
        let comma = if index == 0 { "" } else { ", " };
        write!(text, "{comma}{} {}", module.types.text(entry.ty), entry.text).expect("writing to a string");
    }
    edit.add_to_module([Addition::Global { name: name.clone(), text: format!("{text}]{suffix}").into() }]);
    name
}

fn line_through(numbers: &[i128], bits: u32) -> Option<Form> {
    let distance = |pair: &[i128]| wrap_signed(pair[1].wrapping_sub(pair[0]), bits);
    let step = distance(numbers.get(..2)?);
    let last_index = numbers.len() as i128 - 1;
    let fits = |number| wrap_signed(number, bits) == number;
    let turns_back = |pair: &[i128]| (pair[1] > pair[0]) != (step > 0);
    let may_wrap = numbers.windows(2).any(turns_back)
        || !fits(last_index)
        || !step.checked_mul(last_index).is_some_and(fits);
    numbers.windows(2).all(|pair| distance(pair) == step).then_some(Form::Linear {
        first: numbers[0],
        step,
        may_wrap,
    })
}
