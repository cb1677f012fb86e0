//! What the solver believes so far: which blocks and edges can run, and what each node can be.

use std::ops::Range;

use cranelift_entity::{EntitySet, PrimaryMap};
use rustc_hash::FxHashSet;

use super::network::{Kind, Network, NodeId};
use crate::analysis::value::fold::Folder;
use crate::analysis::value::{Facts, Lattice};
use crate::ir::{BlockId, Constant, Type, TypeId, Types, Value};

pub struct Beliefs {
    /// One for a value, one for each field of a struct, and none for an instruction without a result.
    cells: Vec<Lattice>,
    spans: PrimaryMap<NodeId, Range<usize>>,
    pub executable: EntitySet<BlockId>,
    /// All edges between two blocks count as one.
    pub edges: FxHashSet<(BlockId, BlockId)>,
}

pub fn fields(types: &Types, ty: TypeId) -> Option<&[TypeId]> {
    if let Type::Struct { fields, .. } = types.structure(ty) { Some(fields) } else { None }
}

impl Beliefs {
    /// Nothing runs, and nothing is known but of constants and parameters.
    pub fn at_start(facts: Facts<'_>, network: &Network) -> Self {
        let types = &facts.module.types;
        let mut cells = Vec::with_capacity(network.nodes.len());
        let spans = network.nodes.iter().map(|(id, node)| {
            let ty = network.value(id).map_or(facts.function.result, |value| facts.function.type_of(value));
            let count =
                fields(types, ty).map_or(usize::from(ty != Types::VOID && ty != Types::LABEL), <[_]>::len);
            cells.extend((0..count as u64).map(|field| match node.kind {
                Kind::Plain(param @ Value::Param(_)) => facts.stated_value(param),
                Kind::Plain(value) => facts.function.constant(value).map_or(Lattice::Unknown, |constant| {
                    let part = fields(types, ty).map(|_| Folder(facts.module).element(constant, field));
                    part.as_ref()
                        .map_or(Some(constant), Option::as_ref)
                        .map_or(Lattice::Overdefined, |it| Lattice::of_constant(types, it))
                }),
                _ => Lattice::Unknown,
            }));
            cells.len() - count..cells.len()
        });
        let spans = spans.collect();
        Self { cells, spans, executable: EntitySet::new(), edges: FxHashSet::default() }
    }

    pub fn cells(&self, node: NodeId) -> &[Lattice] {
        &self.cells[self.spans[node].clone()]
    }

    pub fn cells_mut(&mut self, node: NodeId) -> &mut [Lattice] {
        &mut self.cells[self.spans[node].clone()]
    }

    pub fn field(&self, node: NodeId, field: usize) -> &Lattice {
        self.cells(node).get(field).unwrap_or(&Lattice::Overdefined)
    }

    /// Of a node that is no struct.
    pub fn of(&self, node: NodeId) -> &Lattice {
        self.field(node, 0)
    }

    /// The constant that may stand for a node of type `ty`. What never gets a value is `undef`.
    pub fn constant(&self, facts: Facts<'_>, node: NodeId, ty: TypeId) -> Option<Constant> {
        let types = &facts.module.types;
        let of_cell = |cell: &Lattice, ty| {
            if cell.is_unknown_or_undef() { Some(Constant::undef(ty)) } else { cell.constant(types, ty) }
        };
        let Some(fields) = fields(types, ty) else { return of_cell(self.of(node), ty) };
        let parts = self.cells(node).iter().zip(fields).map(|(cell, &ty)| of_cell(cell, ty));
        Some(Folder(facts.module).aggregate(ty, parts.collect::<Option<_>>()?))
    }
}
