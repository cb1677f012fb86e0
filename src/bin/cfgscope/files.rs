//! Reading and writing the files that a command names.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use cfgscope::{Error, INPUT_BYTES, Pipeline};

use crate::arguments::Passes;

/// The passes for the IR in `file`, with their profile.
pub fn pipeline(file: &Path, passes: &Passes) -> Result<Pipeline> {
    let mut pipeline = passes.pipeline()?;
    pipeline.set_input_name(&display_name(file));
    match passes.profile() {
        Some(path) => pipeline.set_profile(&read_bytes(path)?).map_err(|error| in_file(path, error))?,
        None if passes.reads_profile() => bail!("pgo-instr-use needs a profile: name one with --profile"),
        None => {}
    }
    Ok(pipeline)
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path)?).0.into_owned())
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (name, limit) = (display_name(path), INPUT_BYTES as u64);
    let size = fs::metadata(path).map_or(0, |metadata| metadata.len());
    let mut bytes = Vec::with_capacity(size.min(limit) as usize);
    let mut fill = |reader: &mut dyn Read| reader.take(limit + 1).read_to_end(&mut bytes);
    let length = match () {
        _ if is_standard_stream(path) => fill(&mut io::stdin()),
        _ if size > limit => Ok(usize::MAX),
        _ => File::open(path).and_then(|mut file| fill(&mut file)),
    };
    let length = length.with_context(|| format!("cannot read {name}"))?;
    ensure!(length <= INPUT_BYTES, "{name} is larger than the limit of {} MiB", INPUT_BYTES >> 20);
    Ok(bytes)
}

/// A file gets all of the text, or stays as it was.
pub fn write(path: &Path, text: &str) -> Result<()> {
    if is_standard_stream(path) {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    }
    let whole = || {
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
        file.write_all(text.as_bytes()).and_then(|()| file.commit())
    };
    // A device or a pipe cannot be replaced.
    let is_special = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file());
    if is_special { fs::write(path, text) } else { whole() }
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn in_file(path: &Path, error: Error) -> anyhow::Error {
    anyhow!("{}:{}{error}", display_name(path), if error.location.is_some() { "" } else { " " })
}

pub fn display_name(path: &Path) -> String {
    if is_standard_stream(path) { "<stdin>".into() } else { path.display().to_string() }
}
