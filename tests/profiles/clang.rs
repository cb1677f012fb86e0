//! The recipes in `docs/profiles.md`, run as they are written there, with a real clang.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

use crate::empty_folder;

const GUIDE: &str = include_str!("../../docs/profiles.md");

/// The recipes name passes of this release. A test without its tools is skipped.
fn llvm_22(tool: &str) -> Option<String> {
    let is_22 = |name: &String| {
        let output = Command::new(name).arg("--version").output();
        output.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).contains("version 22."))
    };
    let found = [format!("{tool}-22"), tool.into()].into_iter().find(is_22);
    if found.is_none() {
        // Past the test runner, which hides what a passing test prints.
        let note = format!("skipped: the recipes for profiles need LLVM 22's {tool} on PATH\n");
        io::stderr().write_all(note.as_bytes()).unwrap();
    }
    found
}

fn recipes(heading: &str) -> Vec<&'static str> {
    let section = GUIDE.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    section.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// What a script prints and complains of, in a new folder with the program as `t.c`.
fn run_in(folder: &str, script: &str) -> [String; 2] {
    let program = Path::new(env!("CARGO_BIN_EXE_cfgscope"));
    let inherited = env::var_os("PATH").unwrap();
    let path =
        env::join_paths([program.parent().unwrap().into()].into_iter().chain(env::split_paths(&inherited)));
    let folder = empty_folder(folder);
    fs::copy("tests/profiles/program.c", folder.join("t.c")).unwrap();
    let mut shell = Command::new("sh");
    let output = shell.args(["-ec", script]).current_dir(folder).env("PATH", path.unwrap()).output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn the_usual_recipe_gives_counts() {
    let Some((clang, merger)) = llvm_22("clang").zip(llvm_22("llvm-profdata")) else { return };
    let recipe = recipes("The usual recipe")[0];
    let script = recipe.replace("clang ", &format!("{clang} ")).replace("llvm-profdata", &merger);
    let [table, errors] = run_in("usual-recipe", &script);
    // `twice` is called 75 times.
    assert!(table.lines().any(|row| row.split_whitespace().eq(["75", "t.c:6", "@twice"])), "{table}{errors}");
}

#[test]
fn each_recipe_gives_a_pair_that_matches() {
    let Some(clang) = llvm_22("clang") else { return };
    let recipes = recipes("Getting a pair");
    assert!(recipes.len() >= 3);
    for recipe in recipes {
        let script = format!("{recipe}cfgscope opt t.ll --profile t.prof* -pgo-list-matches");
        let [ir, errors] = run_in("recipe", &script.replace("clang ", &format!("{clang} ")));
        assert!(errors.contains("@work: Matched") && !errors.contains("warning: @"), "{recipe}{errors}");
        for node in [
            "\"function_entry_count\", i64 75}",
            "\"function_entry_count\", i64 25}",
            "\"VP\", i32 1, i64 25, i64 3, i64 25}",
        ] {
            assert!(ir.contains(node), "{recipe} gives no {node}");
        }
    }
}
