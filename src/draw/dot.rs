//! Pictures as a Graphviz graph. Graphviz does its own layout.

use super::palette::{DOMINATOR_COLOUR, FRESH_COLOUR, edge_colour, edge_width, heat_colour, mark_colour};
use super::picture::{Arrow, Block, Mark, Picture, Role};
use super::scene::{Panes, Scene};
use super::text::shorten;

const DEFAULTS: &str =
    "  node [shape=box, style=filled, fontname=\"Courier\"];\n  edge [fontname=\"Courier\"];\n";

impl Scene {
    /// Two pictures are a cluster each.
    pub fn to_dot(&self, panes: Panes) -> String {
        let cluster = |(caption, picture): (&str, &Picture)| {
            let parts = picture.dot_parts(&caption.to_lowercase());
            format!("  subgraph cluster_{caption} {{\n  label=\"{caption}\";\n{parts}  }}\n")
        };
        match self.shown(panes)[..] {
            [(_, picture)] => picture.to_dot(),
            ref both => {
                document(&self.after.function, &both.iter().copied().map(cluster).collect::<String>())
            }
        }
    }
}

impl Picture {
    /// The picture's blocks and edges in the DOT language.
    pub fn to_dot(&self) -> String {
        document(&self.function, &self.dot_parts("b"))
    }

    /// A node's name is `prefix` and its index.
    fn dot_parts(&self, prefix: &str) -> String {
        let mut out = String::new();
        for (index, block) in self.blocks.iter().enumerate() {
            out += &format!("  {prefix}{index} [{}];\n", block_attributes(block));
        }
        for edge in &self.edges {
            out += &format!("  {prefix}{} -> {prefix}{} [{}];\n", edge.from, edge.to, edge_attributes(edge));
        }
        for (index, block) in self.blocks.iter().enumerate() {
            if let Some(parent) = block.dominator {
                let attributes = format!("color=\"{DOMINATOR_COLOUR}\", constraint=false");
                out += &format!("  {prefix}{parent} -> {prefix}{index} [{attributes}];\n");
            }
        }
        out
    }
}

fn document(title: &str, parts: &str) -> String {
    format!("digraph \"{}\" {{\n{DEFAULTS}{parts}}}\n", quoted(&shorten(title, usize::MAX)))
}

fn block_attributes(block: &Block) -> String {
    let colon = if block.caption.is_empty() { "" } else { ":  " };
    let mut label = format!("{}{colon}{}\\l", quoted(&block.title), quoted(&block.caption));
    for (text, line) in block.text.lines().zip(0..) {
        let sign = block.marks.iter().find(|mark| mark.0 == line).map_or(' ', |mark| mark.1.sign());
        label += &format!("{sign} {}\\l", quoted(text));
    }
    let mut attributes = format!("label=\"{label}\", fillcolor=\"{}\"", heat_colour(block.heat, 0.28));
    if let Some(colour) = block.mark.map(mark_colour).or(block.fresh.then_some(FRESH_COLOUR)) {
        attributes += &format!(", color=\"{colour}\", penwidth=2");
    }
    if block.fresh {
        attributes += ", xlabel=\"fresh\", peripheries=2";
    }
    if block.fold.is_some() || !block.reachable {
        attributes += ", style=\"filled,dashed\"";
    }
    attributes
}

fn edge_attributes(edge: &Arrow) -> String {
    let label = edge.label.as_ref().map(|label| format!("label=\" {}\", ", quoted(&label.text)));
    let dashes = match (edge.mark, edge.role) {
        (Some(Mark::Subject), _) => ", style=dotted",
        (Some(Mark::Removed), _) | (_, Some(Role::Counter)) => ", style=dashed",
        _ => "",
    };
    format!(
        "{}color=\"{}\", penwidth={:.1}{dashes}",
        label.unwrap_or_default(),
        edge_colour(edge),
        edge_width(edge)
    )
}

/// Graphviz reads backslash escapes and HTML entities in a quoted string.
fn quoted(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
