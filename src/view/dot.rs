//! A picture as a Graphviz graph. Graphviz does its own layout.

use super::labels::shorten;
use super::picture::{Picture, Role};
use super::svg::{edge_colour, heat_colour, mark_colour};

impl Picture {
    /// The picture's blocks and edges in the DOT language.
    pub fn to_dot(&self) -> String {
        let mut out = format!("digraph \"{}\" {{\n", quoted(&shorten(&self.function, usize::MAX)));
        out += "  node [shape=box, style=filled, fontname=\"Courier\"];\n  edge [fontname=\"Courier\"];\n";
        for (index, block) in self.blocks.iter().enumerate() {
            let mut label = format!("{}:  {}\\l", quoted(&block.title), block.caption);
            for (text, line) in block.text.lines().zip(0..) {
                let sign = block.marks.iter().find(|mark| mark.0 == line).map_or(' ', |mark| mark.1.sign());
                label += &format!("{sign} {}\\l", quoted(text));
            }
            let border = block.mark.map(|mark| format!(", color=\"{}\", penwidth=2", mark_colour(mark)));
            let fill = heat_colour(block.heat, 0.28);
            out += &format!(
                "  b{index} [label=\"{label}\", fillcolor=\"{fill}\"{}];\n",
                border.unwrap_or_default()
            );
        }
        for edge in &self.edges {
            let label = edge.label.as_ref().map(|label| format!("label=\" {}\", ", quoted(&label.text)));
            let colour = edge_colour(edge);
            let dashes = if edge.role == Some(Role::Counter) { ", style=dashed" } else { "" };
            let (label, width) = (label.unwrap_or_default(), 1.0 + 2.5 * edge.heat);
            out += &format!(
                "  b{} -> b{} [{label}color=\"{colour}\", penwidth={width:.1}{dashes}];\n",
                edge.from, edge.to
            );
        }
        out + "}\n"
    }
}

/// Graphviz reads backslash escapes and HTML entities in a quoted string.
fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
