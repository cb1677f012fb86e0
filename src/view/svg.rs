//! A picture as a self-contained SVG file.

use std::fmt::{self, Write};

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::geometry::Rect;
use super::labels::shorten;
use super::picture::metrics::{CODE_SIZE, GUTTER, HEADER, LABEL_SIZE, LINE, PADDING, line_top};
use super::picture::{Arrow, Block, LoopOutline, Mark, Picture, Role};
use crate::ir::Opcode;
use crate::ir::lexer::{self, Kind};

const STYLE: &str = "text{fill:#1f2633;white-space:pre}.value{fill:#1c5fb0}.global{fill:#96480a}\
    .number{fill:#0b7062}.opcode{fill:#7a35b8}.quiet{fill:#5b6577}";

impl Picture {
    /// The picture as an SVG document, for a light background.
    pub fn to_svg(&self) -> String {
        let mut out = String::new();
        self.write_svg(&mut out).expect("writing to a string");
        out
    }

    fn write_svg(&self, out: &mut String) -> fmt::Result {
        let Self { width, height, .. } = self;
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'JetBrains Mono', 'DejaVu Sans Mono', Menlo, monospace" font-size="{CODE_SIZE}">"#
        )?;
        writeln!(
            out,
            "<title>{}</title><style>{STYLE}</style>",
            encode_text(&shorten(&self.function, usize::MAX))
        )?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        self.loops.iter().try_for_each(|outline| write_outline(out, outline))?;
        // Where edges share a line, the hottest or the marked one shows.
        let mut edges: Vec<_> = self.edges.iter().collect();
        edges.sort_by(|a, b| a.mark.is_some().cmp(&b.mark.is_some()).then(a.heat.total_cmp(&b.heat)));
        edges.iter().try_for_each(|edge| write_edge(out, edge))?;
        self.blocks.iter().try_for_each(|block| write_block(out, block))?;
        edges.iter().try_for_each(|edge| write_label(out, edge))?;
        writeln!(out, "</svg>")
    }
}

/// From slate through gold to orange, mixed with white down to `strength`.
pub fn heat_colour(heat: f32, strength: f32) -> String {
    const STOPS: [[f32; 3]; 3] = [[128.0, 146.0, 172.0], [200.0, 158.0, 56.0], [224.0, 84.0, 16.0]];
    let position = 2.0 * heat * heat;
    let stop = usize::from(position > 1.0);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (STOPS[stop][channel], STOPS[stop + 1][channel]);
        (255.0 - strength * (255.0 - from - (to - from) * (position - stop as f32))) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn mark_colour(mark: Mark) -> &'static str {
    match mark {
        Mark::Added => "#12803c",
        Mark::Removed => "#c4204e",
        Mark::Changed | Mark::Subject => "#3a56d4",
    }
}

pub fn edge_colour(edge: &Arrow) -> String {
    match (edge.mark, edge.role) {
        (Some(mark), _) => mark_colour(mark).into(),
        (_, Some(Role::Counter)) => "#a01f9b".into(),
        (_, Some(Role::Tree)) => "#2e8b3d".into(),
        _ if edge.count == Some(0.0) => "#c8ccd4".into(),
        _ => heat_colour(edge.heat, 1.0),
    }
}

fn write_outline(out: &mut String, outline: &LoopOutline) -> fmt::Result {
    let Rect { x, y, width, height } = outline.bounds;
    let (dashes, caption) = if outline.irreducible { ("6 4", "irreducible") } else { ("none", "loop") };
    writeln!(
        out,
        r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="10" fill="#4a6fa5" fill-opacity=".05" stroke="#a9b8d0" stroke-dasharray="{dashes}"/><text class="quiet" x="{}" y="{}" font-size="10">{caption}</text>"##,
        x + 8,
        y + 14
    )
}

fn write_edge(out: &mut String, edge: &Arrow) -> fmt::Result {
    let colour = edge_colour(edge);
    let [.., [from_x, from_y], [x, y]] = edge.points[..] else { return Ok(()) };
    let (dx, dy) = ((x - from_x).signum(), (y - from_y).signum());
    let (base_x, base_y) = (x - 8 * dx, y - 8 * dy);
    let line =
        edge.points[..edge.points.len() - 1].iter().map(|[x, y]| format!("{x},{y} ")).collect::<String>();
    let width = 1.0 + 2.5 * edge.heat + if edge.mark.is_some() { 1.0 } else { 0.0 };
    let dashes = if edge.role == Some(Role::Counter) { r#" stroke-dasharray="9 4""# } else { "" };
    writeln!(
        out,
        r#"<polyline points="{line}{base_x},{base_y}" fill="none" stroke="{colour}" stroke-width="{width:.1}" stroke-linejoin="round"{dashes}/><path d="M{x},{y}L{},{}L{},{}z" fill="{colour}"/>"#,
        base_x + 5 * dy,
        base_y + 5 * dx,
        base_x - 5 * dy,
        base_y - 5 * dx
    )
}

fn write_label(out: &mut String, edge: &Arrow) -> fmt::Result {
    let Some(label) = &edge.label else { return Ok(()) };
    writeln!(
        out,
        r#"<g transform="translate({},{})"><title>{}</title><rect width="{}" height="{}" rx="9" fill="white" stroke="{}"/><text x="{}" y="13" font-size="{LABEL_SIZE}" text-anchor="middle">{}</text></g>"#,
        label.x,
        label.y,
        encode_text(&label.why),
        label.width,
        label.height,
        heat_colour(edge.heat, 1.0),
        label.width / 2,
        encode_text(&label.text)
    )
}

fn write_block(out: &mut String, block: &Block) -> fmt::Result {
    let Block { x, y, width, height, .. } = block;
    let name = shorten(&block.name, usize::MAX);
    let fading = if block.count == Some(0.0) { r#" opacity=".5""# } else { "" };
    write!(
        out,
        r#"<g data-block="{}" transform="translate({x},{y})"{fading}>"#,
        encode_double_quoted_attribute(&name)
    )?;
    write!(out, r#"<rect width="{width}" height="{height}" rx="6" fill="white"/>"#)?;
    write!(
        out,
        r#"<path d="M0,{HEADER}V6q0,-6 6,-6H{}q6,0 6,6V{HEADER}z" fill="{}"/>"#,
        width - 6,
        heat_colour(block.heat, 0.28)
    )?;
    write!(out, r#"<text x="{GUTTER}" y="17" font-weight="bold">{}</text>"#, encode_text(&block.title))?;
    write!(
        out,
        r#"<text x="{}" y="17" font-size="{LABEL_SIZE}" text-anchor="end">{}</text>"#,
        width - 2 * PADDING,
        block.caption
    )?;
    for &(line, mark) in &block.marks {
        write!(
            out,
            r#"<rect y="{}" width="{width}" height="{LINE}" fill="{}" opacity=".13"/>"#,
            line_top(line),
            mark_colour(mark)
        )?;
    }
    let signs = block
        .marks
        .iter()
        .map(|&(line, mark)| (line_top(line) + 13, mark))
        .chain(block.mark.map(|mark| (17, mark)));
    for (baseline, mark) in signs {
        write!(out, r#"<text x="5" y="{baseline}" font-weight="bold">{}</text>"#, mark.sign())?;
    }
    for (text, line) in block.text.lines().zip(0..) {
        write!(out, r#"<text x="{GUTTER}" y="{}">"#, line_top(line) + 13)?;
        write_code(out, text)?;
        out.push_str("</text>");
    }
    let (stroke, stroke_width) = block.mark.map_or(("#aab3c2", 1), |mark| (mark_colour(mark), 2));
    let dashes = if block.reachable { "none" } else { "4 3" };
    writeln!(
        out,
        r#"<rect width="{width}" height="{height}" rx="6" fill="none" stroke="{stroke}" stroke-width="{stroke_width}" stroke-dasharray="{dashes}"/></g>"#
    )
}

fn write_code(out: &mut String, line: &str) -> fmt::Result {
    let mut written = 0;
    for (token, text) in lexer::tokens(line) {
        let class = match token.kind {
            Kind::Local => "value",
            Kind::Global => "global",
            Kind::Int | Kind::Float => "number",
            Kind::Word if Opcode::from_keyword(text).is_some() => "opcode",
            Kind::Word => "quiet",
            _ => continue,
        };
        write!(
            out,
            r#"{}<tspan class="{class}">{}</tspan>"#,
            encode_text(&line[written..token.start]),
            encode_text(text)
        )?;
        written = token.end;
    }
    out.write_str(&encode_text(&line[written..]))
}
