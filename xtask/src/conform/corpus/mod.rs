//! Makes a corpus of real and generated IR with the installed compilers.

mod constant_phis;
mod maker;
mod recipes;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use xshell::Shell;

use self::maker::Maker;
use crate::sources::NEEDS_STB;

/// A file that cannot be made is left out, with a warning.
pub fn make(shell: &Shell, folder: &Path, first_seed: u32) -> Result<()> {
    eprintln!("Making the corpus in {}, from seed {first_seed}…", folder.display());
    shell.remove_path(folder)?;
    let root = shell.current_dir();
    let recipes = recipes::all(first_seed);
    let results = recipes.iter().par_bridge().map(|recipe| Maker::new(&root, folder)?.make(recipe));
    let errors: Vec<_> = results.filter_map(Result::err).map(|error| format!("{error:#}")).collect();

    for error in errors.iter().collect::<BTreeSet<_>>() {
        let hint = if error.contains("/stb/") { format!("; {NEEDS_STB}") } else { String::new() };
        eprintln!("warning: {error}{hint}");
    }
    ensure!(errors.len() < recipes.len(), "no file of the corpus could be made");
    if !errors.is_empty() {
        eprintln!("warning: the corpus lacks {} of its {} files", errors.len(), recipes.len());
    }
    Ok(())
}
