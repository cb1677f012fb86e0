//! Two files as a dump with one step, from the first to the second.

use crate::input::{fences, is_whole};
use crate::ir::{Module, as_written, print_module};

pub fn comparison(files: [(&str, &str); 2]) -> String {
    let mut texts = files.map(|(_, text)| fences::unwrap(&as_written(text)).0.into_owned());
    // Prints are compared line by line, so IR that no compiler laid out gets LLVM's layout first.
    if !texts.iter().all(|text| is_whole(text))
        && let [Some(first), Some(second)] = texts.each_ref().map(|text| reprint(text))
    {
        texts = [first, second];
    }
    let part = |((name, _), text): ((&str, &str), String)| {
        format!("; *** IR File {} ***\n{text}\n", name.replace(['\n', '\r', '*'], " "))
    };
    files.into_iter().zip(texts).map(part).collect()
}

fn reprint(text: &str) -> Option<String> {
    let mut module = Module::index(text).ok()?;
    let functions: Result<Vec<_>, _> =
        (0..module.definitions.len()).map(|definition| module.parse_function(definition)).collect();
    Some(print_module(&module, &functions.ok()?))
}
