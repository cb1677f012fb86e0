//! Writes the benchmark's inputs to `target/bench`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use super::shapes::{self, SHAPES};

pub const MODULES: [&str; 4] = ["image-O2", "sprintf-O2-g", "exceptions-O2", "words-g"];
pub const SIZES: [usize; 4] = [500, 3000, 10_000, 30_000];

/// The modules are compiled, unless `corpus` has them.
pub fn make(shell: &Shell, corpus: Option<&Path>) -> Result<PathBuf> {
    let folder = shell.create_dir("target/bench")?;
    for ((name, shape), size) in SHAPES.into_iter().flat_map(|shape| SIZES.map(|size| (shape, size))) {
        shell.write_file(folder.join(format!("{name}-{size}.ll")), shapes::module(shape, size))?;
    }
    let [image, sprintf, exceptions, words] = MODULES.map(|name| folder.join(format!("{name}.ll")));
    if let Some(corpus) = corpus {
        for module in [image, sprintf, exceptions, words] {
            shell.copy_file(corpus.join(module.file_name().unwrap_or_default()), &module)?;
        }
        return Ok(folder);
    }
    let clang = shell.var("CLANG").unwrap_or("clang-22".into());
    let compile = |flags: &str, output| {
        cmd!(shell, "{clang} -w -O2 -S -emit-llvm -o {output}").args(flags.split(' ')).run()
    };
    compile("-xc -DSTB_IMAGE_IMPLEMENTATION /usr/include/stb/stb_image.h", &image)
        .and_then(|()| {
            compile(
                "-g -fno-discard-value-names -xc -DSTB_SPRINTF_IMPLEMENTATION /usr/include/stb/stb_sprintf.h",
                &sprintf,
            )
        })
        .and_then(|()| compile("xtask/sources/exceptions.cpp", &exceptions))
        .context("the inputs need clang 22 (or $CLANG) and the stb headers, as in Debian's libstb-dev")?;
    cmd!(shell, "rustc --edition 2021 -g --emit=llvm-ir -o {words} xtask/sources/words.rs").run()?;
    Ok(folder)
}
