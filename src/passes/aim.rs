//! Points a module at the target that the pipeline compiles for.

use super::Pipeline;
use crate::ir::Module;
use crate::target::{Arch, usual_layout};

/// These ask for the sizes of pointers and registers, which `opt` takes from the triple if no layout is stated.
const LAYOUT_READERS: [&str; 6] =
    ["codegenprepare", "simplifycfg", "jump-threading", "loop-rotate", "sccp", "instsimplify"];

impl Pipeline {
    /// Does what `opt` does as it reads a module. Returns a warning if the target has no table.
    pub(crate) fn aim(&self, module: &mut Module) -> Option<String> {
        module.printed_triple.clone_from(&self.settings.triple);
        let triple = self.settings.triple.as_deref().unwrap_or(&module.triple);
        let is_needed = self.passes().any(|pass| pass.name == "codegenprepare");
        if !module.states_layout {
            let is_read = self.passes().any(|pass| LAYOUT_READERS.contains(&pass.name));
            module.data_layout = usual_layout(if is_read { triple } else { "" });
        }
        (is_needed && Arch::of(triple) == Arch::Unknown).then(|| format!("warning: {}\n", notice(triple)))
    }
}

pub fn notice(triple: &str) -> String {
    let lack = match triple {
        "" => "The module names no target".into(),
        _ => format!("There is no table for the target '{triple}'"),
    };
    format!(
        "{lack}, so codegenprepare uses a conservative one and may do less than LLVM. \
         -mtriple can choose x86_64, i386, aarch64, riscv64 or arm."
    )
}
