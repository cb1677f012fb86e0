//! Builds, serves and tests cfgscope, and installs what that takes.

mod bench;
mod build;
#[path = "../../tests/comparison/mod.rs"]
mod comparison;
mod conform;
mod dist;
mod installs;
mod llvm;
#[path = "../../tests/machine/graphs.rs"]
mod machine_graphs;
mod serve;
mod sources;
mod test;
mod tools;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use xshell::Shell;

use self::build::Flavour;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Build the static site into www/dist
    Build,
    /// Build what is stale, and serve the site on localhost
    Serve {
        /// 0 picks a free one
        #[arg(long, default_value_t = 8080)]
        port: u16,
        /// Serve what `build` makes, in place of the quick build
        #[arg(long)]
        release: bool,
    },
    /// Run the formatters' checks, the linters and all tests
    Test,
    /// Measure speed beside LLVM, Graphviz and iongraph
    Bench {
        /// [default: all]
        parts: Vec<bench::Part>,
        /// A folder with the four modules, in place of compiling them
        #[arg(long, value_name = "DIR")]
        corpus: Option<PathBuf>,
    },
    /// Count the functions on which cfgscope and LLVM agree, and print the table of docs/llvm.md
    Conform(conform::Options),
    /// Build the archives of the site and its compiler, the npm package and the program with the site inside, into target/dist
    Dist,
    /// Install what `dist` and cargo offer outside the checkout, and try each
    TestInstalls,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is in the repository")?);
    match task {
        Task::Build => {
            build::site(&shell, Flavour::Release).map(|site| println!("The site is in {}", site.display()))
        }
        Task::Serve { port, release } => {
            serve::serve(&build::site(&shell, if release { Flavour::Release } else { Flavour::Quick })?, port)
        }
        Task::Test => test::all(&shell),
        Task::Bench { parts, corpus } => bench::run(&shell, &parts, corpus.as_deref()),
        Task::Conform(options) => conform::run(&shell, &options),
        Task::Dist => dist::all(&shell).map(drop),
        Task::TestInstalls => installs::test(&shell),
    }
}
