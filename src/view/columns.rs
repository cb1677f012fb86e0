//! A table as plain text.

use unicode_width::UnicodeWidthStr;

/// A line for each row. A column for which `is_figure` holds is set to the right.
pub fn columns(mut rows: Vec<Vec<String>>, indent: &str, is_figure: impl Fn(usize) -> bool) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (index, cell) in rows.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
        *cell = cell.replace(char::is_control, " ");
        widths[index] = cell.width().max(widths[index]);
    }
    let padded = |(index, cell): (usize, &String)| {
        let padding = " ".repeat(widths[index] - cell.width());
        if is_figure(index) { padding + cell } else { format!("{cell}{padding}") }
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(padded).collect::<Vec<_>>().join("  ");
    rows.iter().map(|row| format!("{indent}{}\n", line(row).trim_end())).collect()
}
