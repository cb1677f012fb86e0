//! A debug build of a few collections: megabytes of IR, most of it metadata.

use std::collections::{BTreeMap, HashMap};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let mut counts = HashMap::<String, usize>::new();
    text.split_whitespace().for_each(|word| *counts.entry(word.to_lowercase()).or_default() += 1);
    let mut by_count = BTreeMap::<usize, Vec<String>>::new();
    counts.into_iter().for_each(|(word, count)| by_count.entry(count).or_default().push(word));
    by_count.values_mut().for_each(|words| words.sort());
    println!("{by_count:#?}");
}
