//! What a step adds to the module, and what it changes in the function's header.

use smol_str::SmolStr;

use super::Edit;
use crate::ir::{Addition, Attachment, Change, Name, Type};

impl Edit<'_> {
    /// Outside a step, they belong to the next one.
    pub fn add_to_module(&mut self, additions: impl IntoIterator<Item = Addition>) {
        for addition in additions {
            self.apply_with_next_step(Change::PushAddition(addition));
        }
    }

    /// The reference, such as `!12`, to a node that is written `text`.
    pub fn node(&mut self, text: &str) -> SmolStr {
        let mut additions = Vec::new();
        let node = self.module.intern_node(text, &mut additions);
        self.add_to_module(additions);
        node
    }

    /// The reference to a tuple of these operands.
    pub fn tuple(&mut self, operands: &[impl AsRef<str>]) -> SmolStr {
        let operands: Vec<_> = operands.iter().map(AsRef::as_ref).collect();
        self.node(&format!("!{{{}}}", operands.join(", ")))
    }

    /// Does nothing if the name is taken. `ty` is a function type.
    pub fn declare(&mut self, name: &Name, ty: &Type) {
        self.add_to_module(self.module.declaration(name, ty));
    }

    pub fn set_function_attachment(&mut self, kind: &str, node: SmolStr) {
        let mut attachments = self.function.attachments.clone();
        Attachment::set(&mut attachments, kind, Some(node));
        self.apply(Change::SetHeader { attributes: Box::new(self.function.attributes.clone()), attachments });
    }

    /// Gives the function an attribute that is a bare word, or takes it away.
    pub fn set_function_attribute(&mut self, word: &str, is_present: bool) {
        if self.module.has_attribute(&self.function.attributes, word) != is_present {
            let mut additions = Vec::new();
            let attributes =
                self.module.with_attribute(&self.function.attributes, word, is_present, &mut additions);
            self.add_to_module(additions);
            let attachments = self.function.attachments.clone();
            self.apply(Change::SetHeader { attributes: Box::new(attributes), attachments });
        }
    }
}
