//! The calls of `llvm.instrprof.*`, which a later pass of LLVM's turns into additions to memory.

use super::globals;
use crate::edit::Edit;
use crate::ir::{BlockId, Change, Constant, Function, InstId, Opcode, Type, TypeId, Types, Value};
use crate::passes::pgo::plan::{Plan, Site};
use crate::profile::SiteKind;

/// What all of one function's calls share.
pub struct Probes {
    name: Constant,
    hash: u64,
    counters: u32,
    word: TypeId,
    index: TypeId,
}

impl Probes {
    pub fn new(edit: &mut Edit<'_>, plan: &Plan) -> Self {
        let [word, index] = [64, 32].map(|bits| edit.module().types.intern(Type::Int(bits)));
        let name = globals::define_name(edit, &plan.name);
        Self { name, hash: plan.hash, counters: plan.counters() as u32, word, index }
    }

    pub fn count_block(&self, edit: &mut Edit<'_>, block: BlockId, number: u32) {
        let first = first_code(edit.function(), block);
        let which = [self.counters, number].map(|number| edit.int(self.index, number.into()));
        self.call(edit, first, "llvm.instrprof.increment", &which);
    }

    /// Adds the condition, which is 0 or 1.
    pub fn count_select(&self, edit: &mut Edit<'_>, select: InstId, number: u32) {
        let step = self.widen(edit, select, edit.function().operand(select, 0));
        let [counters, number] = [self.counters, number].map(|number| edit.int(self.index, number.into()));
        self.call(edit, select, "llvm.instrprof.increment.step", &[counters, number, step]);
    }

    pub fn watch(&self, edit: &mut Edit<'_>, site: Site, kind: SiteKind, number: u32, pad: Option<Value>) {
        let value = self.widen(edit, site.inst, site.value);
        let [kind, number] = [kind as u32, number].map(|number| edit.int(self.index, number.into()));
        let call = self.call(edit, site.inst, "llvm.instrprof.value.profile", &[value, kind, number]);
        if let Some(pad) = pad {
            add_funclet_bundle(edit, call, pad);
        }
    }

    fn call(&self, edit: &mut Edit<'_>, before: InstId, callee: &str, rest: &[Value]) -> InstId {
        let identity = [edit.intern(self.name.clone()), edit.int(self.word, self.hash.into())];
        edit.call_before(before, "", callee, Types::VOID, &[&identity, rest].concat())
    }

    /// An integer or a pointer, as an `i64`.
    fn widen(&self, edit: &mut Edit<'_>, before: InstId, value: Value) -> Value {
        let opcode = match edit.module().types.int_width(edit.function().type_of(value)) {
            Some(64) => return value,
            Some(..64) => Opcode::ZExt,
            Some(_) => Opcode::Trunc,
            None => Opcode::PtrToInt,
        };
        edit.fold_cast(opcode, value, self.word)
            .unwrap_or_else(|| edit.compute_before(before, "", opcode, self.word, &[value]))
    }
}

/// After the phis and the pad. In the entry block, after the allocas that make up the frame too.
fn first_code(function: &Function, block: BlockId) -> InstId {
    let stays_ahead = |inst| match function.opcode(inst) {
        Opcode::Alloca => function.is_static_alloca(inst),
        Opcode::Call if function.calls_intrinsic(inst, "pseudoprobe") => block == function.entry(),
        opcode => opcode == Opcode::Phi || opcode.is_pad() || function.calls_intrinsic(inst, "dbg"),
    };
    function.insts(block).find(|&inst| !stays_ahead(inst)).expect("a counted block has room for code")
}

fn add_funclet_bundle(edit: &mut Edit<'_>, call: InstId, pad: Value) {
    let callee = edit.function().operands(call).next_back().expect("a call has a callee");
    edit.apply(Change::PopOperand { inst: call });
    for value in [pad, callee] {
        edit.apply(Change::PushOperand { inst: call, value, behind: None });
    }
    edit.redefine_call(call, |call| call.bundles.push(("\"funclet\"".into(), 1)));
}
