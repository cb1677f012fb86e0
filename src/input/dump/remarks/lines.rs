//! A remark as clang, `opt` or rustc words it.
//!
//! | tool | line |
//! | --- | --- |
//! | clang | `t.c:8:40: remark: vectorized loop [-Rpass=loop-vectorize]` |
//! | `opt`, `llc` | `remark: t.c:8:40: vectorized loop` |
//! | rustc | `note: t.rs:8:40 loop-vectorize (success): vectorized loop` |

use std::ops::Range;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RemarkKind {
    Passed,
    Missed,
    Analysis,
    /// `opt` does not say, and the words are none that we know.
    Unknown,
}

#[derive(Clone, Debug)]
pub struct RemarkLine {
    /// Where it stands in the dump.
    pub offset: usize,
    pub kind: RemarkKind,
    /// The name that its pass signs with, such as `inline`.
    pub origin: Option<String>,
    /// Such as `t.c:8:40`.
    pub place: Option<String>,
    pub text: String,
    /// The line of source that clang quotes below it.
    pub quote: Option<String>,
}

/// Words by which a remark of `opt`'s is known, with its origin and its kind. The first that fits decides.
const PHRASES: [(&str, &str, RemarkKind); 22] = [
    ("not be inlined into", "inline", RemarkKind::Missed),
    ("not inlined into", "inline", RemarkKind::Missed),
    ("can be inlined into", "inline", RemarkKind::Analysis),
    (" inlined into ", "inline", RemarkKind::Passed),
    ("loop not vectorized", "loop-vectorize", RemarkKind::Missed),
    ("the cost-model indicates", "loop-vectorize", RemarkKind::Missed),
    ("vectorized loop", "loop-vectorize", RemarkKind::Passed),
    ("interleaved loop", "loop-vectorize", RemarkKind::Passed),
    ("Cannot SLP vectorize", "slp-vectorizer", RemarkKind::Missed),
    ("List vectorization was possible but", "slp-vectorizer", RemarkKind::Missed),
    ("SLP vectorized", "slp-vectorizer", RemarkKind::Passed),
    ("Vectorized horizontal reduction", "slp-vectorizer", RemarkKind::Passed),
    ("advising against unrolling", "TTI", RemarkKind::Passed),
    ("unrolled loop", "loop-unroll", RemarkKind::Passed),
    ("peeled loop", "loop-unroll", RemarkKind::Passed),
    ("Loop deleted", "loop-delete", RemarkKind::Passed),
    (" not eliminated", "gvn", RemarkKind::Missed),
    (" eliminated", "gvn", RemarkKind::Passed),
    ("failed to move load", "licm", RemarkKind::Missed),
    ("failed to hoist", "licm", RemarkKind::Missed),
    ("hoisting ", "licm", RemarkKind::Passed),
    ("transforming tail recursion", "tailcallelim", RemarkKind::Passed),
];

/// Those that start in `span`, in the order of the text. Of a remark of several lines, only the first is kept.
pub fn within(dump: &str, span: Range<usize>) -> impl Iterator<Item = RemarkLine> {
    let mut next = span.start;
    let start = move |line: &str| {
        next += line.len();
        let is_marked = ["remark: ", "note: ", "[-Wpass-failed"].iter().any(|word| line.contains(word));
        is_marked.then_some(next - line.len())
    };
    dump[span].split_inclusive('\n').filter_map(start).filter_map(|start| read(dump, start))
}

fn read(dump: &str, offset: usize) -> Option<RemarkLine> {
    let mut lines = dump[offset..].lines();
    // A string in the IR may hold the same words.
    let line = lines.next().filter(|line| !line.starts_with([' ', '@', '!', '%', ';', '+', '-']))?;
    let (place, text, signature) = match (line.strip_prefix("remark: "), line.strip_prefix("note: ")) {
        (Some(rest), _) => of_opt(rest),
        (_, Some(rest)) => of_rustc(rest)?,
        _ => of_clang(line)?,
    };
    let known = PHRASES.iter().find(|(phrase, ..)| text.contains(phrase));
    let (origin, kind) = signature.or(known.map(|&(_, origin, kind)| (origin, kind))).unzip();
    let quote = lines.next().and_then(|next| next.split_once(" | "));
    let quote = quote.filter(|(number, _)| number.trim().parse::<u32>().is_ok());
    let text = text.trim().trim_end_matches(';');
    (!text.is_empty()).then(|| RemarkLine {
        offset,
        kind: kind.unwrap_or(RemarkKind::Unknown),
        origin: origin.map(String::from),
        place: Some(place).filter(|place| line_and_column(place).is_some()).map(String::from),
        text: text.into(),
        quote: quote.map(|(_, code)| code.trim().into()),
    })
}

/// The place, the words, and the origin and the kind if the line says them.
type Parts<'a> = (&'a str, &'a str, Option<(&'a str, RemarkKind)>);

/// Clang writes this way too, where it has no place to give.
fn of_opt(rest: &str) -> Parts<'_> {
    let has_numbers =
        |place: &str| place.ends_with(|last: char| last.is_ascii_digit()) && place.contains(':');
    let (place, text) = rest.split_once(": ").filter(|(place, _)| has_numbers(place)).unwrap_or(("", rest));
    let (text, signature) = without_flag(text);
    (place, text, signature)
}

fn of_rustc(rest: &str) -> Option<Parts<'_>> {
    let (head, text) = rest.split_once("): ")?;
    let (head, kind) = head.rsplit_once(" (")?;
    let (place, origin) = head.rsplit_once(' ')?;
    let kind = match kind {
        "success" => RemarkKind::Passed,
        "missed" | "failure" => RemarkKind::Missed,
        _ if kind.starts_with("analysis") => RemarkKind::Analysis,
        _ => return None,
    };
    Some((place, text, Some((origin, kind))))
}

fn of_clang(line: &str) -> Option<Parts<'_>> {
    let failure = || line.split_once(": warning: ").filter(|_| line.contains("[-Wpass-failed"));
    let (place, text) = line.split_once(": remark: ").or_else(failure)?;
    let (text, signature) = without_flag(text);
    Some((place, text, signature))
}

/// Takes off a closing `[-Rpass=inline]`.
fn without_flag(text: &str) -> (&str, Option<(&str, RemarkKind)>) {
    let Some((words, flag)) = text.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [-")) else {
        return (text, None);
    };
    let signature = flag.split_once('=').and_then(|(flag, origin)| match flag {
        "Rpass" => Some((origin, RemarkKind::Passed)),
        "Rpass-missed" | "Wpass-failed" => Some((origin, RemarkKind::Missed)),
        "Rpass-analysis" => Some((origin, RemarkKind::Analysis)),
        _ => None,
    });
    (words, signature)
}

/// Of a place such as `t.c:8:40`. Nothing for line 0, which stands for none.
pub fn line_and_column(place: &str) -> Option<(u32, u32)> {
    let mut numbers = place.rsplit(':').map_while(|number| number.parse().ok());
    let last = numbers.next()?;
    Some(numbers.next().map_or((last, 0), |line| (line, last))).filter(|&(line, _)| line > 0)
}

impl RemarkLine {
    /// The function that an inliner's remark is about.
    pub fn caller(&self) -> Option<&str> {
        let (_, rest) = self.text.split_once("inlined into ")?;
        rest.strip_prefix('\'').map_or(rest.split(' ').next(), |quoted| quoted.split('\'').next())
    }
}
