//! Bitcode becomes text through the user's own `llvm-dis`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};
use cfgscope::INPUT_BYTES;

const NAME: &str = "llvm-dis";
/// So much of what it writes to standard error is kept.
const COMPLAINT_BYTES: u64 = 4096;

static DISASSEMBLER: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    env::var_os("LLVM_DIS").filter(|named| !named.is_empty()).map(PathBuf::from).or_else(newest_on_path)
});

/// Raw, or in the wrapper that Apple's targets use.
pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xc0\xde") || bytes.starts_with(b"\xde\xc0\x17\x0b")
}

/// `$LLVM_DIS` names one, or `PATH` has one.
pub fn has_disassembler() -> bool {
    DISASSEMBLER.is_some()
}

/// `name` is the input's, for messages.
pub fn disassemble(bitcode: &[u8], name: &str) -> Result<Vec<u8>> {
    let program =
        DISASSEMBLER.as_ref().with_context(|| format!("{name} is bitcode, and there is no {NAME}"))?;
    let tool = program.display();
    let Output { status, stdout, stderr } =
        run(program, bitcode).with_context(|| format!("{name} is bitcode, and {tool} cannot be run"))?;
    ensure!(
        stdout.len() <= INPUT_BYTES,
        "{name} as text is larger than the limit of {} MiB",
        INPUT_BYTES >> 20
    );
    if status.success() {
        return Ok(stdout);
    }
    let complaint = String::from_utf8_lossy(&stderr);
    let error =
        complaint.lines().find_map(|line| line.split_once("error: ").or(line.split_once("LLVM ERROR: ")));
    let Some((_, error)) = error else {
        // Some damage makes LLVM's reader crash.
        let doubt = if status.code().is_none() { ", which may be damaged" } else { "" };
        let words = complaint.lines().next().map(|line| format!(": {line}")).unwrap_or_default();
        bail!("{name}: {tool} failed on this bitcode{doubt} ({status}){words}");
    };
    // It names both versions for damage too, so only their order tells the two causes apart.
    match (version_after(error, "Producer: 'LLVM"), version_after(error, "Reader: 'LLVM")) {
        (Some(producer), Some(reader)) if major(producer) > major(reader) => bail!(
            "{name}: this bitcode is too new: LLVM {producer} wrote it, and {tool} is from LLVM {reader}. \
             Set LLVM_DIS to a newer {NAME}, or write text with 'clang -S -emit-llvm'. {NAME} says: {error}"
        ),
        _ => bail!("{name}: this bitcode is damaged. {tool} says: {error}"),
    }
}

/// The output is cut just beyond the limit of an input.
fn run(program: &Path, bitcode: &[u8]) -> io::Result<Output> {
    let mut command = Command::new(program);
    command.args(["-", "-o", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn()?;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut input, output), mut errors) = pipes.expect("all three are pipes");
    thread::scope(|scope| {
        // If it stops reading early, its status says why.
        scope.spawn(move || input.write_all(bitcode));
        let complaint = scope.spawn(move || {
            let kept = read_at_most(&mut errors, COMPLAINT_BYTES);
            io::copy(&mut errors, &mut io::sink()).and(kept)
        });
        let stdout = read_at_most(output, INPUT_BYTES as u64 + 1);
        if !stdout.as_ref().is_ok_and(|text| text.len() <= INPUT_BYTES) {
            child.kill()?;
        }
        let status = child.wait()?;
        Ok(Output { status, stdout: stdout?, stderr: complaint.join().expect("reading does not panic")? })
    })
}

fn read_at_most(reader: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}

/// The newest reads the bitcode of all the others.
fn newest_on_path() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let entries = env::split_paths(&path).filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let versions: BTreeSet<_> = entries
        .filter_map(|entry| major(entry.file_name().to_str()?.strip_prefix(NAME)?.strip_prefix('-')?))
        .collect();
    let find = |version| Some((Some(version), which::which(format!("{NAME}-{version}")).ok()?));
    let numbered = versions.into_iter().rev().find_map(find);
    let plain = which::which_all(NAME).into_iter().flatten().map(|program| (version_of(&program), program));
    // Of equals, the first on `PATH` wins.
    plain.chain(numbered).min_by_key(|&(version, _)| Reverse(version)).map(|(_, program)| program)
}

fn version_of(program: &Path) -> Option<u32> {
    let output = Command::new(program).arg("--version").output().ok()?;
    major(version_after(&String::from_utf8_lossy(&output.stdout), "LLVM version")?)
}

fn version_after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let version = text.split_once(label)?.1.trim_start().split(['\'', '\n']).next()?;
    major(version).map(|_| version)
}

fn major(version: &str) -> Option<u32> {
    version.split('.').next()?.parse().ok()
}
