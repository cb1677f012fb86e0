//! The pipelines that a test of LLVM's asks for in its `; RUN:` lines.

use serde::Serialize;

use super::{Action, Invocation, Settings};

const WRAPPERS: [&str; 5] = ["module", "cgscc", "function", "loop", "loop-mssa"];
/// They compute or check something, and change nothing.
const IDLE_PASSES: [&str; 4] = ["require<", "invalidate<", "verify", "print"];
/// Flags that start so bear on what the tool prints, and not on what the passes do.
const IDLE_FLAGS: [&str; 12] = [
    "disable-output",
    "debug",
    "verify",
    "stats",
    "print",
    "pass-remarks",
    "preserve-",
    "enable-new-pm",
    "opaque-pointers",
    "start-",
    "stop-",
    "simplify-mir",
];

#[derive(Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RunLine {
    /// Those that we have, as a pipeline.
    pub passes: String,
    pub flags: Vec<String>,
    /// The passes and flags that we lack.
    pub lacking: Vec<String>,
}

/// Each that names a pass, once. Those that we can follow best come first.
pub fn run_lines(text: &str) -> Vec<RunLine> {
    let mut found: Vec<RunLine> = Vec::new();
    for line in commands(text).iter().filter_map(|command| RunLine::of(command)) {
        if !found.contains(&line) {
            found.push(line);
        }
    }
    found.sort_by_key(|line| (line.passes.is_empty(), !line.lacking.is_empty()));
    found
}

/// A line that ends in a backslash goes on in the next.
fn commands(text: &str) -> Vec<String> {
    let mut commands = Vec::new();
    let mut command = String::new();
    for line in text.lines().filter_map(|line| line.trim_start_matches('\u{feff}').trim().strip_prefix(';')) {
        let Some(rest) = line.trim_start_matches([';', ' ', '\t']).strip_prefix("RUN:") else { continue };
        command += rest.trim_end_matches('\\');
        if !rest.ends_with('\\') {
            commands.push(std::mem::take(&mut command));
        }
    }
    commands
}

impl RunLine {
    fn of(command: &str) -> Option<Self> {
        let words = shlex::split(&command.replace('|', " | "))?;
        let mut line = Self::default();
        let mut has_pass = false;
        for stage in words.split(|word| matches!(word.as_str(), "|" | "&&" | "%{" | "%}")) {
            let Some((program, arguments)) = stage.split_first() else { continue };
            let name = program.rsplit(['/', '%']).next()?;
            match name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '-') {
                "opt" => has_pass |= line.read_arguments(arguments),
                // Its other passes work on machine IR.
                "llc" if arguments.iter().any(|word| word.ends_with("-after=codegenprepare")) => {
                    line.read_arguments(arguments);
                    has_pass |= line.add_pass("codegenprepare");
                }
                _ => {}
            }
        }
        has_pass.then_some(line)
    }

    /// Returns whether they name a pass.
    fn read_arguments(&mut self, arguments: &[String]) -> bool {
        let mut words = arguments.iter();
        let mut has_pass = false;
        while let Some(word) = words.next() {
            let Some(option) = word.strip_prefix('-').map(|rest| rest.trim_start_matches('-')) else {
                continue;
            };
            let (name, value) = match option.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None if matches!(option, "p" | "passes" | "mtriple" | "o") => {
                    (option, words.next().map(String::as_str))
                }
                None => (option, None),
            };
            let flag = value.map_or(format!("-{name}"), |value| format!("-{name}={value}"));
            match (name, value) {
                ("p" | "passes", Some(list)) => {
                    for name in pass_names(list) {
                        has_pass |= self.add_pass(name);
                    }
                }
                ("" | "S" | "o", _) => {}
                _ if Settings::default().set(&flag).is_ok() => self.flags.push(flag),
                _ if IDLE_FLAGS.iter().any(|idle| name.starts_with(idle)) => {}
                // The legacy pass manager took each pass as a flag.
                (_, None) if is_known(name) => has_pass |= self.add_pass(name),
                (_, value) => {
                    has_pass |= value.is_none();
                    self.lacking.push(flag);
                }
            }
        }
        has_pass
    }

    /// Returns whether it may change the IR.
    fn add_pass(&mut self, name: &str) -> bool {
        if is_known(name) {
            self.passes += if self.passes.is_empty() { "" } else { "," };
            self.passes += name;
        }
        let is_idle = IDLE_PASSES.iter().any(|idle| name.starts_with(idle));
        if !is_idle && !is_known(name) {
            self.lacking.push(name.into());
        }
        !is_idle
    }
}

fn is_known(name: &str) -> bool {
    name.parse().is_ok_and(|known: Invocation| !matches!(known.pass.action, Action::Verify))
}

/// Without the wrappers that only say what a pass runs on.
fn pass_names(list: &str) -> impl Iterator<Item = &str> {
    let is_wrapper =
        |piece: &str| piece.ends_with('(') && WRAPPERS.iter().any(|wrapper| piece.starts_with(wrapper));
    let pieces = list.split_inclusive([',', '(', ')']).filter(move |piece| !is_wrapper(piece.trim()));
    pieces.map(|piece| piece.trim_end_matches([',', '(', ')']).trim()).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let spelled =
            |line: &RunLine| format!("{} {:?} {:?}", line.passes, line.flags, line.lacking).replace('"', "");
        run_lines(text).iter().map(spelled).collect()
    }

    #[test]
    fn passes_triple_and_flags_are_read_in_each_spelling() {
        let expected = ["codegenprepare [-mtriple=riscv64, -cgpp-huge-func=0] []"];
        for text in [
            "; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=riscv64 \
             -cgpp-huge-func=0 < %s | FileCheck %s --check-prefix=A",
            ";RUN: opt -codegenprepare --mtriple riscv64 \\\r\n; RUN:   -cgpp-huge-func=0 -S %s -o \
             -|FileCheck %s\r\n",
            "\u{feff};; RUN: opt-22 -p codegenprepare -mtriple=riscv64 -verify-each %s -cgpp-huge-func=0 \
             2>&1",
            "; RUN: llc -mtriple=riscv64 -cgpp-huge-func=0 -stop-after=codegenprepare -o - %s",
        ] {
            assert_eq!(read(text), expected, "{text}");
        }
    }

    #[test]
    fn what_we_lack_is_named_and_its_line_comes_later() {
        let text = "; RUN: opt -O2 -S %s
            ; RUN: opt -passes='lcssa,loop-mssa(licm<allowspeculation>),verify' -mattr=+avx %s
            ; RUN: opt -passes=mem2reg %s | opt -passes=lcssa -S
            ; RUN: opt -passes=mem2reg,lcssa -disable-output %s";
        assert_eq!(
            read(text),
            ["mem2reg,lcssa [] []", "lcssa [] [licm<allowspeculation>, -mattr=+avx]", " [] [-O2]"]
        );
    }

    #[test]
    fn a_line_that_runs_no_pass_is_left_out() {
        let text = "; RUN: llvm-as < %s | llvm-dis\n; RUN: not opt -passes=lcssa %s
            ; RUN: opt -S -passes=verify %s
            ; RUN: llc < %s\n; XRUN: opt -lcssa\n@s = constant [16 x i8] c\"; RUN: opt -lcssa\"
            ; RUN: opt 'open";
        assert_eq!(read(text), [""; 0]);
    }
}
