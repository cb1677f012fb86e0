//! Where in the source an instruction comes from.

use std::iter::successors;

use memchr::memmem;

use super::lexer::tokens;
use super::node::Node;
use super::{Attachment, Module, Name};
use crate::limits::NESTING;

/// Parts of the paths at which compilers keep their libraries, and package managers other people's code.
const LIBRARY_PATHS: [&str; 12] = [
    "/usr/include",
    "/usr/local/include",
    "/usr/lib/",
    "/include/c++/",
    "/lib/clang/",
    ".sdk/",
    "Microsoft Visual Studio",
    "Windows Kits",
    "/rustc/",
    "/rust/deps/",
    "rustlib",
    ".cargo",
];

/// A place in the source. Inlined code has one more for each call on the way to it.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub file: SourceFile<'a>,
    pub line: u32,
    pub column: Option<u32>,
    /// Tells the inlined copies of a function apart.
    pub inlined_at: Option<&'a str>,
    scope: &'a str,
}

/// A `DIFile`.
#[derive(Clone, Copy)]
pub struct SourceFile<'a> {
    /// The reference to it, such as `!3`.
    pub id: &'a str,
    node: &'a Node,
}

impl<'a> SourceFile<'a> {
    /// As the compiler was given it, which may be a path.
    pub fn name(self) -> String {
        plain(self.node.field("filename"))
    }

    /// The same without a leading `./`, which clang gives only some mentions of a file.
    pub fn short_name(self) -> String {
        self.name().trim_start_matches("./").into()
    }

    pub fn directory(self) -> String {
        plain(self.node.field("directory"))
    }

    /// Whether its path is `tail`, or ends with it after a separator.
    pub fn ends_with(self, tail: &str) -> bool {
        self.name().strip_suffix(tail).is_some_and(|rest| rest.is_empty() || rest.ends_with(['/', '\\']))
    }

    /// In hexadecimal digits.
    pub fn checksum(self) -> Option<&'a str> {
        Some(self.node.field("checksum")?.trim_matches('"'))
    }

    /// It is the user's, and no library's.
    pub fn is_own(self) -> bool {
        let mut parts = ["directory", "filename"].into_iter().filter_map(|label| self.node.field(label));
        !parts.any(|part| LIBRARY_PATHS.iter().any(|library| part.contains(library)))
    }
}

impl Frame<'_> {
    /// Such as `t.c:12:5`.
    pub fn place(&self) -> String {
        let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
        format!("{}:{}{column}", self.file.name(), self.line)
    }
}

impl Module {
    /// From the `!dbg` of an instruction or a function, the innermost first. Those without a line are left out.
    pub fn frames<'a>(&'a self, attachments: &'a [Attachment]) -> impl Iterator<Item = Frame<'a>> {
        let location = attachments.iter().find(|attachment| attachment.kind == "dbg");
        let calls = successors(location.map(|it| &*it.node), |&node| self.node_field(node, "inlinedAt"));
        calls.take(NESTING).filter_map(|node| self.frame(node))
    }

    /// The innermost frame that is the user's or, if none is, the innermost.
    pub fn own_frame<'a>(&'a self, attachments: &'a [Attachment]) -> Option<Frame<'a>> {
        let own = self.frames(attachments).find(|frame| frame.file.is_own());
        own.or_else(|| self.frames(attachments).next())
    }

    /// The innermost line that is the user's or, if none is, the innermost. A fragment may have it without its file.
    pub fn source_line(&self, attachments: &[Attachment]) -> Option<u32> {
        let own = self.frames(attachments).find(|frame| frame.file.is_own());
        let innermost = || self.attached(attachments, "dbg")?.field("line")?.parse().ok();
        own.map(|frame| frame.line).or_else(innermost).filter(|&line| line > 0)
    }

    /// The name in the source of the function that a frame lies in.
    pub fn function_of(&self, frame: &Frame<'_>) -> String {
        let mut scopes = self.scopes(frame.scope).filter_map(|scope| self.node(scope));
        plain(scopes.find(|scope| scope.kind == "DISubprogram").and_then(|scope| scope.field("name")))
    }

    /// Where a function starts in the source. Its body is not read.
    pub fn frame_of_definition(&self, index: usize) -> Option<Frame<'_>> {
        let header = self.source[self.definitions[index].clone()].split("{\n").next()?;
        let (_, node) = tokens(header).skip_while(|&(_, word)| word != "!dbg").nth(1)?;
        self.frame(node)
    }

    /// Whether any location has this line, in whichever file. It reads no function.
    pub fn mentions_line(&self, line: u32) -> bool {
        memmem::find(self.source.as_bytes(), format!("line: {line},").as_bytes()).is_some()
    }

    pub fn source_files(&self) -> impl Iterator<Item = SourceFile<'_>> {
        memmem::find_iter(self.source.as_bytes(), " = !DIFile(").filter_map(|end| {
            let start = self.source[..end].rfind('!')?;
            self.source_file(&self.source[start..end])
        })
    }

    fn frame<'a>(&'a self, location: &'a str) -> Option<Frame<'a>> {
        let node = self.node(location)?;
        let number = |label| node.field(label)?.parse().ok().filter(|&number| number > 0);
        let file = self.scopes(location).find_map(|scope| self.node_field(scope, "file"))?;
        Some(Frame {
            file: self.source_file(file)?,
            line: number("line")?,
            column: number("column"),
            inlined_at: node.field("inlinedAt"),
            scope: location,
        })
    }

    fn scopes<'a>(&'a self, innermost: &'a str) -> impl Iterator<Item = &'a str> {
        successors(Some(innermost), |&node| self.node_field(node, "scope")).take(NESTING)
    }

    fn source_file<'a>(&'a self, id: &'a str) -> Option<SourceFile<'a>> {
        Some(SourceFile { id, node: self.node(id)? })
    }
}

fn plain(string: Option<&str>) -> String {
    string.and_then(Name::parse).map(|name| name.plain()).unwrap_or_default()
}
