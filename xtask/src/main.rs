//! Builds, serves and tests cfgscope, and installs what that takes.

mod bench;
mod build;
mod serve;
mod test;
mod tools;

use std::path::Path;

use anyhow::{Context, Result};
use clap::Parser;
use xshell::Shell;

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
    },
    /// Run the formatters' checks, the linters and all tests
    Test,
    /// Measure speed beside LLVM's tools
    Bench,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask is in the repository")?);
    match task {
        Task::Build => build::site(&shell).map(|site| println!("The site is in {}", site.display())),
        Task::Serve { port } => serve::serve(&build::site(&shell)?, port),
        Task::Test => test::all(&shell),
        Task::Bench => bench::all(&shell),
    }
}
