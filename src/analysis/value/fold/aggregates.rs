//! Vectors, arrays and structs: taking them apart, and putting them together as LLVM writes them.

use smol_str::format_smolstr;

use super::{Folder, same};
use crate::ir::{Constant, ConstantKind, Parts, Type, TypeId};

/// A longer one is not spelled out.
const MAX_ELEMENTS: u64 = 4096;

impl Folder<'_> {
    /// Nothing for a scalar or a scalable vector.
    pub fn length(self, ty: TypeId) -> Option<u64> {
        match *self.types().structure(ty) {
            Type::Array { length, .. } | Type::Vector { length, scalable: false, .. } => Some(length),
            Type::Struct { ref fields, .. } => Some(fields.len() as u64),
            _ => None,
        }
    }

    pub fn element(self, whole: &Constant, index: u64) -> Option<Constant> {
        let ty = self.types().member(whole.ty, index)?;
        let position = usize::try_from(index).ok()?;
        match whole.kind {
            ConstantKind::Undef | ConstantKind::Poison => Some(Constant { ty, ..whole.clone() }),
            ConstantKind::Zero => Some(Constant::zero(self.types(), ty)),
            ConstantKind::Splat(value) => Some(self.number(ty, value)),
            _ => match self.0.parts(whole).ok()? {
                Parts::Bytes(bytes) if self.types().is_int(ty) => {
                    Some(self.number(ty, (*bytes.get(position)?).into()))
                }
                Parts::Elements(elements) => elements.get(position).cloned(),
                Parts::Splat(lane) => Some(lane.clone()),
                _ => None,
            },
        }
    }

    pub fn elements(self, whole: &Constant) -> Option<Vec<Constant>> {
        let length = self.length(whole.ty).filter(|&length| length <= MAX_ELEMENTS)?;
        (0..length).map(|index| self.element(whole, index)).collect()
    }

    /// The value in every lane of a vector. A scalar is its own.
    pub fn splat_lane(self, constant: &Constant) -> Option<Constant> {
        if self.types().shape(constant.ty).is_none() {
            return Some(constant.clone());
        }
        let lanes = self.0.lanes(constant)?;
        lanes.first().filter(|first| lanes.iter().all(|lane| same(lane, first))).cloned()
    }

    /// `ty` is the type of `lane`, or a vector of it.
    pub fn splat(self, ty: TypeId, lane: Constant) -> Constant {
        match lane.kind {
            _ if self.types().shape(ty).is_none() => lane,
            ConstantKind::Undef | ConstantKind::Poison => Constant { ty, ..lane },
            ConstantKind::Int(value) if self.types().is_int(lane.ty) => self.number(ty, value),
            _ if lane.is_zero() => Constant::zero(self.types(), ty),
            _ => {
                let text = format_smolstr!("splat ({})", self.typed(&lane));
                Constant { ty, kind: ConstantKind::Compound(Parts::Splat(lane).into()), text }
            }
        }
    }

    pub fn aggregate(self, ty: TypeId, elements: Vec<Constant>) -> Constant {
        let all = |kind: ConstantKind| elements.iter().all(|element| element.kind == kind);
        let (open, close) = match self.types().structure(ty) {
            _ if elements.iter().all(Constant::is_zero) => return Constant::zero(self.types(), ty),
            _ if all(ConstantKind::Poison) => return Constant::poison(ty),
            _ if all(ConstantKind::Undef) => return Constant::undef(ty),
            Type::Vector { .. } if elements.iter().all(|lane| same(lane, &elements[0])) => {
                return self.splat(ty, elements[0].clone());
            }
            Type::Vector { .. } => ("<", ">"),
            Type::Struct { packed: true, .. } => ("<{ ", " }>"),
            Type::Struct { .. } => ("{ ", " }"),
            _ => ("[", "]"),
        };
        let listed: Vec<_> = elements.iter().map(|element| self.typed(element)).collect();
        let text = format_smolstr!("{open}{}{close}", listed.join(", "));
        Constant { ty, kind: ConstantKind::Compound(Parts::Elements(elements).into()), text }
    }

    /// Applies `fold` to scalars, or to each lane of vectors. A scalar among vectors goes to every lane.
    pub(super) fn lanewise(
        self,
        ty: TypeId,
        operands: &[&Constant],
        fold: impl Fn(&[Constant], TypeId) -> Option<Constant>,
    ) -> Option<Constant> {
        let lane_type = self.types().scalar(ty);
        let alike: Option<Vec<_>> = operands.iter().map(|operand| self.splat_lane(operand)).collect();
        if let Some(lanes) = alike {
            return Some(self.splat(ty, fold(&lanes, lane_type)?));
        }
        let length = self.types().shape(ty).and(self.length(ty)).filter(|&length| length <= MAX_ELEMENTS)?;
        let lane = |operand: &Constant, index| match self.types().shape(operand.ty) {
            Some(_) => self.element(operand, index),
            None => Some(operand.clone()),
        };
        let results = (0..length).map(|index| {
            let lanes: Option<Vec<_>> = operands.iter().map(|operand| lane(operand, index)).collect();
            fold(&lanes?, lane_type)
        });
        Some(self.aggregate(ty, results.collect::<Option<_>>()?))
    }

    pub fn extract(self, whole: &Constant, indices: &[u32]) -> Option<Constant> {
        indices.iter().try_fold(whole.clone(), |outer, &index| self.element(&outer, index.into()))
    }

    /// It recurses no deeper than types nest.
    pub fn insert(self, whole: &Constant, part: &Constant, indices: &[u32]) -> Option<Constant> {
        let Some((&index, inner)) = indices.split_first() else { return Some(part.clone()) };
        let mut elements = self.elements(whole)?;
        let element = elements.get_mut(index as usize)?;
        *element = self.insert(element, part, inner)?;
        Some(self.aggregate(whole.ty, elements))
    }

    /// The lane that `index` names, or nothing inside if to ask for it gives poison.
    pub fn lane_index(self, vector: TypeId, index: &Constant) -> Option<Option<u32>> {
        if index.is_undefined() {
            return Some(None);
        }
        let (length, is_scalable) = self.types().shape(vector)?;
        let lane = u32::try_from(self.int(index)?.unsigned()).ok().filter(|&lane| u64::from(lane) < length);
        (lane.is_some() || !is_scalable).then_some(lane)
    }

    pub(super) fn shuffle(self, ty: TypeId, [first, second, mask]: [&Constant; 3]) -> Option<Constant> {
        let (length, _) = self.types().shape(first.ty)?;
        self.lanewise(ty, &[mask], |lanes, lane_type| {
            match self.int(&lanes[0]).map(|it| it.unsigned() as u64) {
                Some(index) if index < length => self.element(first, index),
                Some(index) => self.element(second, index - length),
                None => Some(Constant::poison(lane_type)),
            }
        })
    }
}
