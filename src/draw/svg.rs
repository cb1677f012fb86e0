//! A picture as a self-contained SVG file.

use std::fmt::{self, Write};

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::geometry::Rect;
use super::metrics::{BRIEF, CODE_SIZE, GUTTER, HEADER, LABEL_SIZE, LINE, PADDING, line_top};
use super::palette::{DOMINATOR_COLOUR, FRESH_COLOUR, edge_colour, edge_width, heat_colour, mark_colour};
use super::picture::{
    Arrow, Block, FoldKind, Highlighter, Label, LoopOutline, Mark, Picture, Role, TokenClass,
};
use super::scene::{Panes, Scene};
use super::text::shorten;

const STYLE: &str = "text{fill:#1f2633;white-space:pre}.value{fill:#1c5fb0}.global{fill:#96480a}\
    .number{fill:#0b7062}.opcode{fill:#7a35b8}.quiet{fill:#5b6577}.note{fill:#00706c;font-weight:bold}";

const FONTS: &str = "'JetBrains Mono', 'DejaVu Sans Mono', Menlo, monospace";
const BORDER_COLOUR: &str = "#aab3c2";

const CAPTION_HEIGHT: i32 = 28;
const PANE_GAP: i32 = 40;

impl Scene {
    /// The pictures side by side, as the page shows them.
    pub fn to_svg(&self, panes: Panes) -> String {
        let shown = self.shown(panes);
        let width = shown.iter().map(|(_, picture)| picture.width + PANE_GAP).sum::<i32>() - PANE_GAP;
        let height = shown.iter().map(|(_, picture)| picture.height).max().unwrap_or(0) + CAPTION_HEIGHT;
        document(&self.after.function, width, height, |out| {
            let mut left = 0;
            for (caption, picture) in shown {
                let middle = left + picture.width / 2;
                write!(out, r#"<text class="quiet" x="{middle}" y="18" font-size="14" "#)?;
                writeln!(out, r#"text-anchor="middle">{caption}</text>"#)?;
                writeln!(out, r#"<g transform="translate({left},{CAPTION_HEIGHT})">"#)?;
                picture.write_parts(out)?;
                writeln!(out, "</g>")?;
                left += picture.width + PANE_GAP;
            }
            Ok(())
        })
    }
}

fn document(title: &str, width: i32, height: i32, write: impl FnOnce(&mut String) -> fmt::Result) -> String {
    let mut out = String::new();
    write_head(&mut out, title, width, height).and_then(|()| write(&mut out)).expect("writing to a string");
    out + "</svg>\n"
}

fn write_head(out: &mut String, title: &str, width: i32, height: i32) -> fmt::Result {
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(out, r#"viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="{CODE_SIZE}">"#)?;
    writeln!(out, "<title>{}</title><style>{STYLE}</style>", encode_text(&shorten(title, usize::MAX)))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)
}

impl Picture {
    /// The picture as an SVG document, for a light background.
    pub fn to_svg(&self) -> String {
        document(&self.function, self.width, self.height, |out| self.write_parts(out))
    }

    fn write_parts(&self, out: &mut String) -> fmt::Result {
        for outline in &self.loops {
            write_outline(out, outline)?;
        }
        // Where edges share a line, the hottest or the marked one shows.
        let mut edges: Vec<_> = self.edges.iter().collect();
        edges.sort_by(|a, b| a.mark.is_some().cmp(&b.mark.is_some()).then(a.heat.total_cmp(&b.heat)));
        for edge in &edges {
            write_edge(out, edge)?;
        }
        for block in &self.blocks {
            if let Some(parent) = block.dominator {
                write_dominance(out, &self.blocks[parent as usize], block)?;
            }
        }
        for block in &self.blocks {
            if block.fold.as_ref().is_some_and(|fold| fold.kind == FoldKind::Stub) {
                write_stub(out, block)?;
            } else {
                write_block(out, block, self.highlighter)?;
            }
        }
        for edge in &edges {
            write_label(out, edge)?;
        }
        Ok(())
    }
}

fn write_outline(out: &mut String, outline: &LoopOutline) -> fmt::Result {
    let Rect { x, y, width, height } = outline.bounds;
    let dashes = if outline.irreducible { "6 4" } else { "none" };
    write!(out, r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="10" fill="#4a6fa5" "##)?;
    write!(out, r##"fill-opacity=".05" stroke="#a9b8d0" stroke-dasharray="{dashes}"/>"##)?;
    let caption = encode_text(&outline.caption);
    writeln!(out, r#"<text class="quiet" x="{}" y="{}" font-size="10">{caption}</text>"#, x + 8, y + 13)
}

fn write_dominance(out: &mut String, parent: &Block, child: &Block) -> fmt::Result {
    let [x, y] = [parent.x + 12, parent.y + parent.height];
    let [to_x, to_y] = [child.x + 12, child.y];
    let bend = ((to_y - y) / 2).clamp(20, 90);
    let bow = ((to_y - y - 120) / 2).clamp(0, 70);
    write!(out, r#"<path d="M{x},{y}C{},{} {},{} "#, x - bow, y + bend, to_x - bow, to_y - bend)?;
    writeln!(out, r#"{to_x},{to_y}" fill="none" stroke="{DOMINATOR_COLOUR}" stroke-width="2"/>"#)
}

fn write_edge(out: &mut String, edge: &Arrow) -> fmt::Result {
    let colour = edge_colour(edge);
    let [.., [from_x, from_y], [x, y]] = edge.points[..] else { return Ok(()) };
    let length = f64::from(x - from_x).hypot(f64::from(y - from_y)).max(1.0);
    let along = |pixels: f64| {
        [x - from_x, y - from_y].map(|delta| (pixels * f64::from(delta) / length).round() as i32)
    };
    let [back_x, back_y] = along(8.0);
    let [dx, dy] = along(5.0);
    let base_x = x - back_x;
    let base_y = y - back_y;
    let line =
        edge.points[..edge.points.len() - 1].iter().map(|[x, y]| format!("{x},{y} ")).collect::<String>();
    let width = edge_width(edge);
    // Patterns keep the marks apart in grey print.
    let dashes = match (edge.mark, edge.role) {
        (Some(Mark::Removed), _) => r#" stroke-dasharray="7 5""#,
        (Some(Mark::Subject), _) => r#" stroke-dasharray="2 4""#,
        (None, Some(Role::Counter)) => r#" stroke-dasharray="9 4""#,
        _ => "",
    };
    write!(out, r#"<polyline points="{line}{base_x},{base_y}" fill="none" stroke="{colour}" "#)?;
    write!(out, r#"stroke-width="{width:.1}" stroke-linejoin="round"{dashes}/>"#)?;
    write!(out, r#"<path d="M{x},{y}L{},{}"#, base_x + dy, base_y - dx)?;
    writeln!(out, r#"L{},{}z" fill="{colour}"/>"#, base_x - dy, base_y + dx)
}

fn write_label(out: &mut String, edge: &Arrow) -> fmt::Result {
    let Some(Label { x, y, width, height, text, why }) = &edge.label else { return Ok(()) };
    let stroke = heat_colour(edge.heat, 1.0);
    write!(out, r#"<g transform="translate({x},{y})"><title>{}</title>"#, encode_text(why))?;
    write!(out, r#"<rect width="{width}" height="{height}" rx="9" fill="white" stroke="{stroke}"/>"#)?;
    write!(out, r#"<text x="{}" y="13" font-size="{LABEL_SIZE}" text-anchor="middle">"#, width / 2)?;
    writeln!(out, "{}</text></g>", encode_text(text))
}

fn write_stub(out: &mut String, stub: &Block) -> fmt::Result {
    let Block { x, y, width, height, title, .. } = stub;
    let sign = stub.mark.map(|mark| format!("{} ", mark.sign())).unwrap_or_default();
    let stroke = stub.mark.map_or(BORDER_COLOUR, mark_colour);
    write!(out, r#"<g transform="translate({x},{y})"><rect width="{width}" height="{height}" rx="10" "#)?;
    write!(out, r#"fill="white" stroke="{stroke}" stroke-dasharray="4 3"/>"#)?;
    writeln!(
        out,
        r#"<text class="quiet" x="{}" y="14" text-anchor="middle">{sign}{title}</text></g>"#,
        width / 2
    )
}

/// A pass will visit the block again.
fn write_fresh(out: &mut String, &Block { width, height, .. }: &Block) -> fmt::Result {
    write!(out, r#"<rect width="{width}" height="{height}" rx="6" fill="none" "#)?;
    write!(out, r#"stroke="{FRESH_COLOUR}" stroke-width="6" opacity=".4"/>"#)?;
    write!(out, r#"<rect x="-8" y="-14" width="45" height="16" rx="8" fill="{FRESH_COLOUR}"/>"#)?;
    write!(out, r#"<text x="-2" y="-2" font-size="{LABEL_SIZE}" font-weight="bold" "#)?;
    write!(out, r#"style="fill:white">fresh</text>"#)
}

fn write_block(out: &mut String, block: &Block, highlighter: Highlighter) -> fmt::Result {
    let Block { x, y, width, height, .. } = block;
    let (header, baseline) = if *height > BRIEF { (HEADER, 17) } else { (BRIEF, 14) };
    let name = shorten(&block.name, usize::MAX);
    let name = encode_double_quoted_attribute(&name);
    let fading = if block.count == Some(0.0) { r#" opacity=".5""# } else { "" };
    write!(out, r#"<g data-block="{name}" transform="translate({x},{y})"{fading}>"#)?;
    write!(out, r#"<rect width="{width}" height="{height}" rx="6" fill="white"/>"#)?;
    let fill = heat_colour(block.heat, 0.28);
    write!(out, r#"<path d="M0,{header}V6q0,-6 6,-6H{}q6,0 6,6V{header}z" fill="{fill}"/>"#, width - 6)?;
    let title = encode_text(&block.title);
    write!(out, r#"<text x="{GUTTER}" y="{baseline}" font-weight="bold">{title}</text>"#)?;
    let caption = encode_text(&block.caption);
    write!(out, r#"<text x="{}" y="{baseline}" text-anchor="end">{caption}</text>"#, width - 2 * PADDING)?;
    for &(line, mark) in &block.marks {
        let top = line_top(line);
        let fill = mark_colour(mark);
        write!(out, r#"<rect y="{top}" width="{width}" height="{LINE}" fill="{fill}" opacity=".13"/>"#)?;
    }
    let signs = block.marks.iter().map(|&(line, mark)| (line_top(line) + 13, mark));
    for (baseline, mark) in signs.chain(block.mark.map(|mark| (baseline, mark))) {
        write!(out, r#"<text x="5" y="{baseline}" font-weight="bold">{}</text>"#, mark.sign())?;
    }
    for (text, line) in block.text.lines().zip(0..) {
        write!(out, r#"<text x="{GUTTER}" y="{}">"#, line_top(line) + 13)?;
        if block.notes.iter().any(|&(noted, _)| noted == line) {
            write!(out, r#"<tspan class="note">{}</tspan>"#, encode_text(text))?;
        } else {
            write_code(out, text, highlighter)?;
        }
        out.push_str("</text>");
    }
    if block.fresh {
        write_fresh(out, block)?;
    }
    let (stroke, stroke_width) = block.mark.map_or((BORDER_COLOUR, 1), |mark| (mark_colour(mark), 2));
    let dashes = if block.reachable && block.fold.is_none() { "none" } else { "4 3" };
    write!(out, r#"<rect width="{width}" height="{height}" rx="6" fill="none" stroke="{stroke}" "#)?;
    writeln!(out, r#"stroke-width="{stroke_width}" stroke-dasharray="{dashes}"/></g>"#)
}

fn write_code(out: &mut String, line: &str, highlighter: Highlighter) -> fmt::Result {
    let mut written = 0;
    for (range, class) in highlighter(line) {
        let class = match class {
            TokenClass::Value => "value",
            TokenClass::Global => "global",
            TokenClass::Number => "number",
            TokenClass::Opcode => "opcode",
            TokenClass::Keyword => "quiet",
        };
        out.push_str(&encode_text(&line[written..range.start]));
        written = range.end;
        write!(out, r#"<tspan class="{class}">{}</tspan>"#, encode_text(&line[range]))?;
    }
    out.write_str(&encode_text(&line[written..]))
}
