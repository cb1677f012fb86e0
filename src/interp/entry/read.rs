//! Values as the user types them.

use num_bigint::BigInt;
use num_traits::Num;

use crate::interp::machine::Machine;
use crate::interp::memory::Kind;
use crate::interp::number::{Format, Words, to_words};
use crate::interp::shape::{Lanes, align_of, size_of};
use crate::ir::{Constant, Name, Type, TypeId};

pub(super) type Read<T> = Result<T, String>;

impl Machine {
    /// `argc`, `argv`, and an empty `envp`.
    pub(super) fn command_line(&mut self, program: &str, words: &[String]) -> Read<Vec<u64>> {
        let count = words.len() as u64 + 1;
        let size = self.memory.pointer_bytes;
        let list =
            self.memory.allocate((count + 1) * size, size, Kind::Variable).map_err(|stop| stop.cause)?;
        for (index, word) in (0..).zip([program].into_iter().chain(words.iter().map(String::as_str))) {
            let text = self.c_string(word.as_bytes())?;
            self.memory.store_pointer(list + index * size, text).map_err(|stop| stop.cause)?;
        }
        Ok(vec![count, list, list + count * size])
    }

    /// Memory for a result that is returned through a pointer.
    pub(super) fn result_area(&mut self, ty: TypeId) -> Read<u64> {
        let module = &self.program.module;
        self.memory
            .allocate(size_of(module, ty).map_err(|stop| stop.cause)?, align_of(module, ty), Kind::Heap)
            .map_err(|stop| stop.cause)
    }

    pub(super) fn read_value(&mut self, text: &str, ty: TypeId) -> Read<Words> {
        let module = &self.program.module;
        let text = text.trim();
        let lanes = || Lanes::of(module, ty).map_err(|stop| stop.cause);
        match *module.types.get(ty) {
            _ if text.is_empty() => Err("it is empty".into()),
            Type::Int(bits) | Type::Byte(bits) => integer(text, bits),
            Type::Float(_) => float(text, lanes()?.scalar.format.expect("it is a float")),
            Type::Pointer { .. } => self.pointer(text, ty).map(|address| Words::from_slice(&[address])),
            _ => self.program.evaluate(&module.read_constant(text, ty)?).map_err(|stop| stop.cause),
        }
    }

    fn pointer(&mut self, text: &str, ty: TypeId) -> Read<u64> {
        let module = &self.program.module;
        if let Some(quoted) = text.strip_prefix('"') {
            let inside = quoted.strip_suffix('"').ok_or("the string is never closed")?;
            return self.c_string(&Name::Text(inside.replace("\\n", "\n").into()).bytes());
        }
        if text == "null" || text.starts_with('@') {
            return Ok(self.program.evaluate(&module.read_constant(text, ty)?).map_err(|stop| stop.cause)?[0]);
        }
        let list = text
            .strip_suffix(']')
            .and_then(|text| text.split_once('['))
            .filter(|(ty, _)| !ty.contains(['{', '<']));
        match list.filter(|(element, _)| !element.is_empty()) {
            Some((element, items)) => self.array(element, items),
            None => self.hold(&module.read_typed_constant(text).map_err(|cause| {
                format!(
                    "{cause}; a pointer is null, @global, \"text\", a list such as i32 [1, 2, 3], \
                     or a type and a value"
                )
            })?),
        }
    }

    fn array(&mut self, element: &str, items: &str) -> Read<u64> {
        let ty = self.program.module.read_typed_constant(&format!("{element} undef"))?.ty;
        let module = &self.program.module;
        let items = items.split(',').filter(|_| !items.trim().is_empty());
        let shape = self.program.shapes.of(module, ty).map_err(|stop| stop.cause)?;
        let stride = size_of(module, ty).map_err(|stop| stop.cause)?;
        let size = stride.saturating_mul(items.clone().count() as u64);
        let start =
            self.memory.allocate(size, align_of(module, ty), Kind::Heap).map_err(|stop| stop.cause)?;
        for (index, item) in (0..).zip(items) {
            if item.contains('[') {
                return Err("a list cannot hold lists".into());
            }
            let words = self.read_value(item, ty).map_err(|cause| format!("item {}: {cause}", index + 1))?;
            shape.store(&mut self.memory, start + index * stride, &words).map_err(|stop| stop.cause)?;
        }
        Ok(start)
    }

    fn hold(&mut self, constant: &Constant) -> Read<u64> {
        let address = self.result_area(constant.ty)?;
        self.program
            .write_constant(constant, self.memory.bytes_of(address))
            .map_err(|stop| stop.cause)
            .map(|()| address)
    }

    fn c_string(&mut self, bytes: &[u8]) -> Read<u64> {
        self.memory.allocate_copy(&[bytes, &[0]].concat(), Kind::Heap).map_err(|stop| stop.cause)
    }
}

/// Either reading of the bits will do: an `i8` is from -128 to 255.
fn integer(text: &str, bits: u32) -> Read<Words> {
    let (is_negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    let magnitude = match (digits, digits.strip_prefix("0x")) {
        ("true" | "false", _) if bits == 1 => Some(u8::from(digits == "true").into()),
        _ if digits.contains('-') => None,
        (_, Some(hex)) => BigInt::from_str_radix(hex, 16).ok(),
        _ => digits.parse().ok(),
    };
    let magnitude: BigInt =
        magnitude.ok_or(if bits == 1 { "it must be true or false" } else { "it is not an integer" })?;
    let value = if is_negative { -magnitude } else { magnitude };
    let half = BigInt::from(1) << (bits - 1);
    let lowest = -&half;
    let highest = half * 2 - 1;
    if lowest <= value && value <= highest {
        Ok(to_words(&value, bits))
    } else if bits <= 128 {
        Err(format!("it must be from {lowest} to {highest}"))
    } else {
        Err(format!("it does not fit {bits} bits"))
    }
}

fn float(text: &str, format: Format) -> Read<Words> {
    format.parse(text).ok_or_else(|| "it is not a number".into())
}
