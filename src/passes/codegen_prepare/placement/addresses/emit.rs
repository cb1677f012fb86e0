//! Writes a mode out as instructions: a pointer, moved on by bytes.

use super::Obstacle;
use super::mode::Mode;
use crate::ir::{ConstantKind, Function, Module, Name, Opcode, TypeId, Value, with_alignment};
use crate::passes::codegen_prepare::placement::builder::Builder;

/// The terms of a mode, sorted by the part that they play.
pub struct Recipe {
    /// A pointer, or else an integer to be made one. Without it the address is null.
    root: Option<Value>,
    /// The root is a global that the instruction names, and not one that waits in a register.
    is_symbol: bool,
    addend: Option<Value>,
    index: Option<(Value, i64)>,
    offset: i64,
    is_in_bounds: bool,
}

impl Recipe {
    /// The address is a `ty`, and `word` is the integer type of its width.
    /// Fails with the reason, if that is worth telling.
    pub fn of(
        module: &Module,
        function: &Function,
        mode: Mode,
        ty: TypeId,
        word: TypeId,
    ) -> Result<Self, Option<Obstacle>> {
        let types = &module.types;
        let is_pointer = |value: &mut Value| types.is_pointer(function.type_of(*value));
        let mut addend = mode.base;
        let mut index = mode.index.filter(|_| mode.scale != 0);
        let global = mode.global.map(|(global, _)| global);
        let as_index = index.take_if(is_pointer);
        let mut pointers = [addend.take_if(is_pointer), as_index, global].into_iter().flatten();
        let mut root = pointers.next();
        // Pointers can be neither added nor multiplied.
        if pointers.next().is_some() || as_index.is_some() && mode.scale != 1 {
            return Err(None);
        }
        if let Some(index) =
            index.filter(|&index| types.int_width(function.type_of(index)) < types.int_width(word))
        {
            return Err(Some(Obstacle::NarrowIndex(index)));
        }
        if !module.data_layout.is_non_integral(types, ty) {
            root = root.or_else(|| addend.take()).or_else(|| index.take_if(|_| mode.scale == 1));
        }
        if root.is_none() && (addend.is_some() || index.is_some() || mode.offset != 0) {
            return Err(None);
        }
        let index = index.map(|index| (index, mode.scale));
        Ok(Self {
            root,
            is_symbol: global.is_some(),
            addend,
            index,
            offset: mode.offset,
            is_in_bounds: !mode.may_stray,
        })
    }

    /// The root, if nothing is added to it.
    pub fn bare(&self) -> Option<Value> {
        self.root.filter(|_| self.addend.is_none() && self.index.is_none() && self.offset == 0)
    }

    /// Returns the address, of type `ty`.
    pub fn emit(self, builder: &mut Builder<'_, '_>, ty: TypeId, word: TypeId) -> Value {
        let Some(root) = self.root else { return builder.edit.zero(ty) };
        let mut pointer = as_pointer(builder, root, self.is_symbol, ty, word);
        let addend = self.addend.map(|addend| builder.resize(addend, word));
        let product = self.index.map(|(index, scale)| {
            let index = builder.resize(index, word);
            let factor = builder.edit.int(word, scale.into());
            if scale == 1 { index } else { builder.arithmetic(Opcode::Mul, index, factor) }
        });
        let sum =
            addend.into_iter().chain(product).reduce(|sum, term| builder.arithmetic(Opcode::Add, sum, term));
        // The offset is a step of its own, so that instruction selection cannot mix it into the sum.
        let offset = (self.offset != 0).then(|| builder.edit.int(word, self.offset.into()));
        let module = builder.edit.module();
        let is_elsewhere = |builder: &Builder<'_, '_>, pointer| {
            module.types.address_space(builder.type_of(pointer)) != module.types.address_space(ty)
        };
        for bytes in sum.into_iter().chain(offset) {
            if is_elsewhere(builder, pointer) {
                pointer = Builder { edit: builder.edit, at: builder.at, name: "" }.pointer(pointer, ty);
            }
            pointer = builder.advance(pointer, bytes, self.is_in_bounds);
        }
        // The address may have come through an integer, which is not the same as an `addrspacecast`.
        if is_elsewhere(builder, pointer) && !module.data_layout.is_non_integral(&module.types, ty) {
            pointer = builder.cast(Opcode::PtrToInt, pointer, word);
        }
        builder.pointer(pointer, ty)
    }
}

fn as_pointer(
    builder: &mut Builder<'_, '_>,
    root: Value,
    is_symbol: bool,
    ty: TypeId,
    word: TypeId,
) -> Value {
    let module = builder.edit.module();
    match builder.edit.function().constant(root).map(|constant| constant.kind.clone()) {
        Some(ConstantKind::Global(name))
            if is_symbol && module.is_thread_local(&name) && !module.has_typed_pointers =>
        {
            this_threads(builder, root, &name)
        }
        _ if module.types.is_pointer(builder.type_of(root)) => root,
        _ => {
            let root = builder.resize(root, word);
            builder.pointer(root, ty)
        }
    }
}

/// The address of this thread's copy of a global.
fn this_threads(builder: &mut Builder<'_, '_>, global: Value, name: &Name) -> Value {
    let module = builder.edit.module();
    let ty = builder.type_of(global);
    let space = module.types.address_space(ty).unwrap_or(0);
    let call =
        builder.edit.call(builder.at, "", &format!("llvm.threadlocal.address.p{space}"), ty, &[global]);
    if let Some(next) = builder.at.before {
        builder.edit.copy_location(next, call);
    }
    if let Some(alignment) = module.stated_alignment(name) {
        builder.edit.redefine_call(call, |call| {
            call.result_attributes = with_alignment("", alignment);
            call.argument_attributes[0] = with_alignment("", alignment);
        });
    }
    Value::Inst(call)
}
