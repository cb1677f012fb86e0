//! The scopes of `!alias.scope` and `!noalias`. A scope holds for one run of its declaration, so a copy of the
//! declaration needs scopes of its own.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::edit::Edit;
use crate::ir::{ConstantKind, Function, InstId, Metadata, Types, Use};

impl Function {
    pub fn declares_scopes(&self, inst: InstId) -> bool {
        self.calls_intrinsic(inst, "experimental.noalias.scope.decl")
    }

    fn declared_scopes(&self, inst: InstId) -> Option<&SmolStr> {
        let list = self.declares_scopes(inst).then(|| self.operand(inst, 0))?;
        match &self.constant(list)?.kind {
            ConstantKind::Metadata(Metadata::Node(node)) => Some(node),
            _ => None,
        }
    }
}

impl Edit<'_> {
    /// LLVM's `cloneAndAdaptNoAliasScopes`: among `insts`, each scope that one of them declares gives way to a new
    /// one, whose name ends in `suffix`.
    pub fn renew_scopes(&mut self, insts: &[InstId], suffix: &str) {
        let module = self.module;
        let lists = insts.iter().filter_map(|&inst| module.node(self.function.declared_scopes(inst)?));
        let mut renewed = FxHashMap::default();
        for scope in Vec::from_iter(lists.flat_map(|list| list.texts())) {
            let Some([_, domain, rest @ ..]) = module.node(scope).map(|node| &node.operands[..]) else {
                continue;
            };
            let name = match rest.first().and_then(|name| name.string()) {
                Some(name) if !name.is_empty() => format!("{name}:{suffix}"),
                _ => suffix.into(),
            };
            renewed.entry(scope).or_insert_with(|| {
                let itself = module.next_node_reference();
                self.node(&format!("distinct !{{{itself}, {}, !\"{name}\"}}", domain.text))
            });
        }
        for &inst in insts.iter().filter(|_| !renewed.is_empty()) {
            let declared = self.function.declared_scopes(inst).cloned();
            if let Some(list) = declared.and_then(|list| self.renewed_list(&list, &renewed)) {
                let argument =
                    self.constant(Types::METADATA, ConstantKind::Metadata(Metadata::Node(list)), "");
                self.set_operand(Use::new(inst, 0), argument);
            }
            for kind in ["noalias", "alias.scope"] {
                let attached = self.function.inst(inst).attachment(kind).map(|it| it.node.clone());
                if let Some(list) = attached.and_then(|list| self.renewed_list(&list, &renewed)) {
                    self.set_attachment(inst, kind, Some(list));
                }
            }
        }
    }

    /// Nothing if none of its scopes is renewed.
    fn renewed_list(&mut self, list: &str, renewed: &FxHashMap<&str, SmolStr>) -> Option<SmolStr> {
        let old = self.module.node_operands(list)?;
        let new: Vec<_> =
            old.iter().map(|&scope| renewed.get(scope).map_or(scope, SmolStr::as_str)).collect();
        (new != old).then(|| self.tuple(&new))
    }
}
