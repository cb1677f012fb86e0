//! The built page that `view` serves: the one inside this program, or a folder.

use std::borrow::Cow;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Result, bail, ensure};
use include_dir::Dir;

/// `cargo xtask dist` puts the site there, without the compiler.
#[cfg(bundled_site)]
static BUNDLED: Option<Dir<'_>> = Some(include_dir::include_dir!("$CARGO_MANIFEST_DIR/target/site"));
#[cfg(not(bundled_site))]
static BUNDLED: Option<Dir<'_>> = None;

pub const GETTING_THE_COMPILER: &str = "Unpack cfgscope-clang.tar.gz, which 'cargo xtask dist' builds, in a \
    folder and name that with --site; 'cargo xtask build' leaves the page with its compiler in www/dist";

pub struct Site<'a> {
    folder: Option<&'a Path>,
    /// It serves the page if the folder holds only the compiler.
    bundled: Option<&'static Dir<'static>>,
}

impl<'a> Site<'a> {
    pub fn open(folder: Option<&'a Path>) -> Result<Self> {
        let has_page = folder.is_some_and(|folder| folder.join("index.html").is_file());
        let site = Self { folder, bundled: BUNDLED.as_ref().filter(|_| !has_page) };
        match folder {
            Some(folder) => ensure!(
                has_page || site.bundled.is_some() && site.has_compiler(),
                "{} is not the built page: it has no index.html",
                folder.display()
            ),
            None if site.bundled.is_none() => bail!(
                "this cfgscope has no page inside. Build it in a checkout with 'cargo xtask build' and pass \
                 --site www/dist, or take the program that 'cargo xtask dist' builds"
            ),
            None => {}
        }
        Ok(site)
    }

    pub fn has_compiler(&self) -> bool {
        self.folder.is_some_and(|folder| folder.join("clang").is_dir())
    }

    pub fn file(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        match self.bundled {
            Some(bundled) if !path.starts_with("clang/") => Some(bundled.get_file(path)?.contents().into()),
            _ => {
                let is_inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
                fs::read(self.folder.filter(|_| is_inside)?.join(path)).ok().map(Cow::from)
            }
        }
    }
}
