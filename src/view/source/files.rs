//! Matches the files that the user has given with those that a line table names.

use std::cell::{OnceCell, RefCell};

use md5::{Digest, Md5};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use sha1::Sha1;
use sha2::Sha256;

use crate::ir::{Frame, InstId, Module, SourceFile};
use crate::view::Moment;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SourceText {
    pub name: String,
    pub text: String,
    /// Its name is enough, whatever the checksum says.
    #[serde(default)]
    #[cfg_attr(feature = "web", tsify(optional))]
    pub is_trusted: bool,
}

/// What a given file is to a module, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Fitness {
    Unnamed,
    /// The module names it, with another checksum.
    Differs,
    Matches,
}

#[derive(Default)]
pub struct Sources {
    files: Vec<Given>,
}

struct Given {
    source: SourceText,
    line_starts: Vec<usize>,
    checksums: OnceCell<Vec<String>>,
}

impl Sources {
    pub fn new(texts: Vec<SourceText>) -> Self {
        let given = |source: SourceText| {
            let later = source.text.match_indices('\n').map(|(end, _)| end + 1);
            let line_starts = [0].into_iter().chain(later).collect();
            Given { source, line_starts, checksums: OnceCell::new() }
        };
        Self { files: texts.into_iter().map(given).collect() }
    }

    pub fn texts(&self) -> impl Iterator<Item = &SourceText> {
        self.files.iter().map(|given| &given.source)
    }

    /// One for each file.
    pub fn fitness(&self, module: &Module) -> Vec<Fitness> {
        let named: Vec<_> = module.source_files().collect();
        let best = |given: &Given| named.iter().map(|&file| given.fitness(file)).max();
        self.files.iter().map(|given| best(given).unwrap_or(Fitness::Unnamed)).collect()
    }

    /// `line` counts from 1.
    pub(super) fn line(&self, file: usize, line: u32) -> Option<&str> {
        let Given { source, line_starts, .. } = &self.files[file];
        source.text[*line_starts.get(line as usize - 1)?..].lines().next()
    }
}

impl Given {
    fn fitness(&self, file: SourceFile<'_>) -> Fitness {
        let is_namesake = file.ends_with(&self.source.name);
        // Bytes that were no UTF-8 are lost, and the checksum with them.
        let is_checkable = !self.source.is_trusted && !self.source.text.contains('\u{fffd}');
        match file.checksum().filter(|_| is_checkable) {
            Some(digits) if self.checksums().iter().any(|own| own == digits) => Fitness::Matches,
            // A library's `mod.rs` is not the user's.
            _ if !is_namesake || !file.is_own() => Fitness::Unnamed,
            Some(_) => Fitness::Differs,
            None => Fitness::Matches,
        }
    }

    /// Of each kind that LLVM has. A checkout or an editor may have changed its line ends or its byte-order mark.
    fn checksums(&self) -> &[String] {
        self.checksums.get_or_init(|| {
            let unix = self.source.text.replace("\r\n", "\n");
            let endings = [self.source.text.clone(), unix.replace('\n', "\r\n"), unix];
            let forms = endings.into_iter().flat_map(|text| [format!("\u{feff}{text}"), text]);
            forms
                .flat_map(|text| [digits::<Md5>(&text), digits::<Sha1>(&text), digits::<Sha256>(&text)])
                .collect()
        })
    }
}

fn digits<Hash: Digest>(text: &str) -> String {
    hex::encode(Hash::digest(text))
}

/// Finds the given files in one module's line tables.
pub(super) struct Locator<'a> {
    pub moment: Moment<'a>,
    sources: &'a Sources,
    known: RefCell<FxHashMap<&'a str, Option<usize>>>,
}

impl<'a> Locator<'a> {
    pub fn new(moment: Moment<'a>, sources: &'a Sources) -> Self {
        Self { moment, sources, known: RefCell::default() }
    }

    /// Those of an instruction's frames that lie in given files, each with its file's index, the innermost first.
    pub fn frames(&self, inst: InstId) -> impl Iterator<Item = (usize, Frame<'a>)> {
        self.all_frames(inst).filter_map(|frame| Some((self.given(frame.file)?, frame)))
    }

    pub fn all_frames(&self, inst: InstId) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        let Moment { module, function, .. } = self.moment;
        module.frames(&function.inst(inst).attachments)
    }

    pub fn given(&self, file: SourceFile<'a>) -> Option<usize> {
        let find = || self.sources.files.iter().position(|given| given.fitness(file) == Fitness::Matches);
        *self.known.borrow_mut().entry(file.id).or_insert_with(find)
    }
}
