//! `BLESS=1 cargo test --features web columns` writes the page's side of the layout anew.

use std::{env, fs};

use tsify::Tsify;

use super::layout::{BLOCK, BOUNDS, EDGE, LOOP, Table};
use crate::draw::{FoldKind, Mark, Role, Topic};
use crate::edit::{Evidence, Outcome};

const COLUMNS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/src/graph/columns.ts");

fn indices(names: impl Iterator<Item = &'static str>, first: usize) -> String {
    names.zip(first..).map(|(name, index)| format!("{name}: {index}")).collect::<Vec<_>>().join(", ")
}

fn table<T>(name: &str, Table { numbers, texts }: &Table<T>) -> String {
    format!(
        "export const {name} = {{\n  size: {{ numbers: {}, texts: {} }},\n  number: {{ {} }},\n  text: \
         {{ {} }},\n}} as const;\n",
        BOUNDS.len() + numbers.len(),
        texts.len(),
        indices(numbers.iter().map(|column| column.0), BOUNDS.len()),
        indices(texts.iter().map(|column| column.0), 0),
    )
}

/// A declaration lists an enum's variants in their order, as the page spells them.
fn variants<T: Tsify>(name: &str) -> String {
    let (_, declaration) = T::DECL.rsplit_once("export type ").unwrap();
    let (kind, union) = declaration.trim_end_matches(';').split_once(" = ").unwrap();
    format!("export const {name}: readonly core.{kind}[] = [{}];\n", union.replace(" | ", ", "))
}

#[test]
fn the_pages_columns_are_those_of_the_layout() {
    let generated = [
        "// Generated from `src/wasm/packed/layout.rs` by `BLESS=1 cargo test --features web columns`.\n\n",
        "import type * as core from \"#core\";\n\n",
        &format!("export const BOUNDS = {{ {} }} as const;\n", indices(BOUNDS.iter().map(|it| it.0), 0)),
        &table("BLOCK", &BLOCK),
        &table("EDGE", &EDGE),
        &table("LOOP", &LOOP),
        &variants::<Mark>("MARKS"),
        &variants::<Evidence>("EVIDENCE"),
        &variants::<Role>("ROLES"),
        &variants::<FoldKind>("FOLDS"),
        &variants::<Topic>("TOPICS"),
        &variants::<Outcome>("OUTCOMES"),
    ]
    .concat();
    if env::var_os("BLESS").is_some() {
        fs::write(COLUMNS, &generated).unwrap();
    }
    similar_asserts::assert_eq!(fs::read_to_string(COLUMNS).unwrap(), generated);
}
