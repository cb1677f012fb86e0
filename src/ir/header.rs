//! Reading and rewriting what a function's header says. The header stays text.

use super::lexer::{Kind, tokens};
use super::{Addition, Attributes, Function, Module, Traits, without_attributes};

const LINKAGES: [&str; 7] =
    ["private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr"];

impl Function {
    pub fn linkage(&self) -> &'static str {
        let word = tokens(&self.header.0).nth(1).map(|(_, word)| word);
        LINKAGES.into_iter().find(|&linkage| Some(linkage) == word).unwrap_or("external")
    }

    /// The name of its personality function, with its `@`.
    pub fn personality(&self) -> Option<&str> {
        let mut rest = tokens(&self.header.1).skip_while(|&(_, word)| word != "personality");
        rest.find(|(token, _)| token.kind == Kind::Global).map(|(_, name)| name)
    }

    /// No other module can name it.
    pub fn is_static(&self) -> bool {
        matches!(self.linkage(), "private" | "internal")
    }
}

impl Module {
    /// A function's `attributes` with or without the bare `word`. As in LLVM's output, they end up in a new
    /// group, which goes on `additions`.
    pub fn with_attribute(
        &self,
        attributes: &Attributes,
        word: &str,
        is_present: bool,
        additions: &mut Vec<Addition>,
    ) -> Attributes {
        let groups = attributes.groups.iter().filter_map(|group| self.attribute_groups.get(group));
        let grouped = groups.map(|group| without_attributes(&group.text, |key| key == word));
        let words = is_present.then(|| word.into()).into_iter().chain(grouped);
        let contents = words.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" ");
        let mut traits = self.traits(attributes);
        traits.set(Traits::of_attribute(word), is_present);
        let group = (!contents.is_empty()).then(|| self.intern_group(contents));
        additions.extend(group.map(Addition::AttributeGroup));

        let own = without_attributes(&attributes.text, |key| key == word || key.starts_with('#'));
        let (before, after) = own.split_at(after_address(&own));
        let reference = group.map(|number| format!("#{number}")).unwrap_or_default();
        let parts = [before, &reference, after.trim_start()].into_iter().filter(|part| !part.is_empty());
        Attributes {
            text: parts.collect::<Vec<_>>().join(" ").into(),
            traits,
            groups: group.into_iter().collect(),
        }
    }
}

/// Where attributes may start: after `unnamed_addr` and `addrspace(N)`.
fn after_address(text: &str) -> usize {
    let mut end = 0;
    let mut tokens = tokens(text);
    while let Some((token, word)) = tokens.next() {
        end = match word {
            "unnamed_addr" | "local_unnamed_addr" => token.end,
            "addrspace" => tokens.nth(2).map_or(token.end, |(close, _)| close.end),
            _ => break,
        };
    }
    end
}
