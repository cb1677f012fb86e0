//! Writes the benchmark's inputs to `target/bench`.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::shapes::{self, SHAPES};

pub const MODULES: [&str; 4] = ["image-O2", "sprintf-O2-g", "exceptions-O2", "words-g"];
pub const SIZES: [usize; 4] = [500, 3000, 10_000, 30_000];
const DUMP_BYTES: u64 = 100_000_000;

/// The modules are compiled, unless `corpus` has them.
pub fn make(shell: &Shell, corpus: Option<&Path>) -> Result<PathBuf> {
    let folder = shell.create_dir("target/bench")?;
    for ((name, shape), size) in SHAPES.into_iter().flat_map(|shape| SIZES.map(|size| (shape, size))) {
        shell.write_file(folder.join(format!("{name}-{size}.ll")), shapes::module(shape, size))?;
    }
    let modules = MODULES.map(|name| folder.join(format!("{name}.ll")));
    match corpus {
        Some(corpus) => {
            MODULES.iter().try_for_each(|name| shell.copy_file(corpus.join(format!("{name}.ll")), &folder))?
        }
        None => compile(shell, &modules)?,
    }
    write_dump(File::create(folder.join("dump.ll"))?, &shell.read_file(&modules[0])?)?;
    Ok(folder)
}

/// As from `-print-after-all`, which itself would take a minute to write so much.
/// It is never held whole, because on Linux a child's peak memory starts at its parent's.
fn write_dump(mut dump: File, module: &str) -> Result<()> {
    write!(dump, "; *** IR Dump After FirstPass on [module] ***\n{module}")?;
    let functions = module
        .split("\ndefine ")
        .skip(1)
        .filter_map(|rest| Some((rest.split_once('@')?.1.split_once('(')?.0, rest.split_once("\n}\n")?.0)));
    for (count, (name, body)) in functions.cycle().enumerate() {
        if dump.stream_position()? >= DUMP_BYTES {
            break;
        }
        writeln!(dump, "; *** IR Dump After Pass{count} on {name} ***\ndefine {body}\n}}")?;
    }
    Ok(())
}

fn compile(shell: &Shell, [image, sprintf, exceptions, words]: &[PathBuf; 4]) -> Result<()> {
    let clang = shell.var("CLANG").unwrap_or("clang-22".into());
    let compile = |flags: &str, output| {
        cmd!(shell, "{clang} -w -O2 -S -emit-llvm -o {output}").args(flags.split(' ')).run()
    };
    compile("-xc -DSTB_IMAGE_IMPLEMENTATION /usr/include/stb/stb_image.h", image)
        .and_then(|()| {
            compile(
                "-g -fno-discard-value-names -xc -DSTB_SPRINTF_IMPLEMENTATION /usr/include/stb/stb_sprintf.h",
                sprintf,
            )
        })
        .and_then(|()| compile("xtask/sources/exceptions.cpp", exceptions))
        .context("the inputs need clang 22 (or $CLANG) and the stb headers, as in Debian's libstb-dev")?;
    Ok(cmd!(shell, "rustc --edition 2021 -g --emit=llvm-ir -o {words} xtask/sources/words.rs").run()?)
}
