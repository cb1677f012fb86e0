//! Each part of `src/` uses only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const ORDER: [&str; 18] = [
    "error", "limits", "graph", "ir", "analysis", "verify", "input", "edit", "target", "profile", "passes",
    "interp", "draw", "view", "opt", "run", "walk", "wasm",
];

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        _ if ["tests", "audit", "random"].map(|name| Some(name.as_ref())).contains(&path.file_stem()) => {
            Vec::new()
        }
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn dependencies_run_one_way() {
    let rank = |part: &str| ORDER.iter().position(|&known| known == part);
    let mut faults = Vec::new();
    for path in sources("src".into()) {
        let part = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        if ["lib", "bin"].contains(&part) {
            continue;
        }
        let (own, text) = (
            rank(part).unwrap_or_else(|| panic!("{part} has no place in the order")),
            fs::read_to_string(&path).unwrap(),
        );
        let code = text.split("#[test]").next().unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap();
        for used in
            code.split("crate::").skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next())
        {
            faults.extend((rank(used) > Some(own)).then(|| format!("{} uses {used}", path.display())));
        }
    }
    assert_eq!(faults, [""; 0]);
}
