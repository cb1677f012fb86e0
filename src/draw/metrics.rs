//! The type sizes that boxes are measured for. The page's style sheet uses the same.

/// A monospaced font's advance is 0.6 of its size.
pub const CODE_SIZE: i32 = 12;
pub const LABEL_SIZE: i32 = 11;
pub const LINE: i32 = 17;
pub const HEADER: i32 = 26;
/// The height of a box without code.
pub const BRIEF: i32 = 20;
/// The advance of a loop's caption.
pub const OUTLINE_COLUMN: i32 = 6;
/// Left of the code, for a line's sign.
pub const GUTTER: i32 = 16;
pub const PADDING: i32 = 5;
pub const LABEL_HEIGHT: i32 = 18;

pub fn text_width(text: &str, size: i32) -> i32 {
    let columns = if text.is_ascii() { text.len() } else { unicode_width::UnicodeWidthStr::width(text) };
    (columns as i32 * size * 3 + 4) / 5
}

/// Of code, in a box that is no wider than `width`.
pub fn columns_in(width: i32) -> usize {
    ((width - GUTTER - 4 * PADDING).max(0) * 5 / (CODE_SIZE * 3)) as usize
}

/// The top of a line of code, from the top of its block.
pub fn line_top(line: u32) -> i32 {
    HEADER + PADDING + line as i32 * LINE
}
