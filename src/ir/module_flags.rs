//! The entries of `!llvm.module.flags`.

use super::{Addition, Function, Module};

impl Module {
    /// The value of a flag, as the passes that have run on `function` have left it.
    pub fn flag(&self, function: &Function, key: &str) -> Option<&str> {
        let mut additions = self.additions.iter().chain(function.additions()).rev();
        let added = additions.find_map(|addition| match addition {
            Addition::Flag { key: added, node } if *added == key => self.flag_value(node, key),
            _ => None,
        });
        added.or_else(|| self.source_flag(key))
    }

    /// As it was before any pass.
    pub fn source_flag(&self, key: &str) -> Option<&str> {
        self.source_flags().find_map(|flag| self.flag_value(flag, key))
    }

    /// Puts a flag on `additions` on which linked modules must agree.
    pub fn intern_flag(&self, key: &'static str, value: &str, additions: &mut Vec<Addition>) {
        let node = self.intern_node(&format!("!{{i32 1, !\"{key}\", {value}}}"), additions);
        additions.push(Addition::Flag { key, node });
    }

    /// The list of flags with those among `additions` set. Nothing if they set none.
    pub(super) fn new_flag_list(&self, additions: &[&Addition]) -> Option<String> {
        let mut flags: Option<Vec<&str>> = None;
        for addition in additions {
            let Addition::Flag { key, node } = addition else { continue };
            let flags = flags.get_or_insert_with(|| self.source_flags().collect());
            match flags.iter_mut().find(|flag| self.flag_value(flag, key).is_some()) {
                Some(old) => *old = node,
                None => flags.push(node),
            }
        }
        Some(format!("!{{{}}}", flags?.join(", ")))
    }

    fn source_flags(&self) -> impl Iterator<Item = &str> {
        let list = self.flag_list.clone().and_then(|span| self.node(&self.source[span]));
        list.into_iter().flat_map(|list| list.texts())
    }

    /// The value of `flag`, if it has this key.
    fn flag_value(&self, flag: &str, key: &str) -> Option<&str> {
        match &self.node(flag)?.operands[..] {
            [_, name, value] if name.string() == Some(key) => Some(&value.text),
            _ => None,
        }
    }
}
