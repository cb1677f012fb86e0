//! Functions by the names that people know them by.

use crate::error::Error;

/// `name` may start with `@`.
pub fn position_of<'a>(symbols: impl Iterator<Item = &'a str> + Clone, name: &str) -> Option<usize> {
    let position = |name: &str| symbols.clone().position(|symbol| symbol == name);
    position(name).or_else(|| position(name.strip_prefix('@')?))
}

/// `name` is one of `symbols` or, if that names one alone, a demangled name with or without its parameters.
pub fn select(symbols: &[&str], name: &str) -> Result<usize, Error> {
    const LISTED: usize = 20;
    if let Some(index) = position_of(symbols.iter().copied(), name) {
        return Ok(index);
    }
    if symbols.is_empty() {
        return Err(Error::new(format!("there is no '{name}', because this IR defines no function")));
    }
    let readable: Vec<_> = symbols.iter().map(|&symbol| demangle(symbol).unwrap_or(symbol.into())).collect();
    let squeezed = |text: &str| text.trim_start_matches('@').replace(' ', "");
    let matching = |part: fn(&str) -> &str| -> Vec<_> {
        (0..symbols.len()).filter(|&index| squeezed(part(&readable[index])) == squeezed(name)).collect()
    };
    let found = Some(matching(|whole| whole)).filter(|found| !found.is_empty());
    let found = found.unwrap_or_else(|| matching(without_signature));
    let list = |indices: &[usize]| {
        let entry = |&index: &usize| match (symbols[index], &readable[index]) {
            (symbol, readable) if symbol == readable => symbol.to_owned(),
            (symbol, readable) => format!("{symbol} ({readable})"),
        };
        let entries: Vec<_> = indices.iter().take(LISTED).map(entry).collect();
        entries.join(", ") + if indices.len() > LISTED { ", ..." } else { "" }
    };
    match found[..] {
        [index] => Ok(index),
        [] => {
            let all = list(&Vec::from_iter(0..symbols.len()));
            Err(Error::new(format!("no function '{name}' is defined; those defined are: {all}")))
        }
        _ => Err(Error::new(format!("'{name}' names several functions: {}", list(&found)))),
    }
}

/// A C++ function's name, without its parameters and the result that a template's has before it.
fn without_signature(demangled: &str) -> &str {
    let mut depth = 0;
    let mut end = None;
    for (at, c) in demangled.char_indices().rev() {
        depth += i32::from(matches!(c, ')' | '>')) - i32::from(matches!(c, '(' | '<'));
        match (c, end) {
            ('(', None) if depth == 0 => end = Some(at),
            (' ', Some(end)) if depth == 0 && !demangled[..at].ends_with("operator") => {
                return &demangled[at + 1..end];
            }
            _ => {}
        }
    }
    &demangled[..end.unwrap_or(demangled.len())]
}

/// The C++ or Rust name that a symbol stands for.
pub fn demangle(symbol: &str) -> Option<String> {
    // Rust's older scheme is valid C++ mangling too, and ends in a hash.
    let rust = rustc_demangle::try_demangle(symbol)
        .ok()
        .filter(|_| symbol.starts_with("_R") || symbol.contains("17h"));
    let cpp = || cpp_demangle::Symbol::new(symbol).ok().filter(|_| symbol.starts_with("_Z"))?.demangle().ok();
    rust.map(|name| format!("{name:#}")).or_else(cpp)
}

#[test]
fn symbols_demangle_as_cxxfilt_does() {
    assert_eq!(demangle("_ZN2ns3getEPKc").unwrap(), "ns::get(char const*)");
    assert_eq!(demangle("_ZN1r5tally17h5452b49c395cb540E").unwrap(), "r::tally");
    assert_eq!(demangle("main"), None);
}

#[test]
fn a_demangled_name_selects_a_function_if_it_names_one_alone() {
    let symbols = ["_ZN2ns3getEPKc", "_ZN2ns3getEi", "_Z3maxIiET_S0_S0_", "_ZN1r5tally17h5452b49c395cb540E"];
    for (name, index) in
        [("ns::get(char const *)", 0), ("@_ZN2ns3getEi", 1), ("max<int>", 2), ("r::tally", 3)]
    {
        assert_eq!(select(&symbols, name), Ok(index), "{name}");
    }
    assert!(
        select(&symbols, "ns::get")
            .unwrap_err()
            .cause
            .contains("several functions: _ZN2ns3getEPKc (ns::get(")
    );
}
