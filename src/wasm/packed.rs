//! A picture as four arrays. Ten thousand blocks as objects would take the page's thread longer to
//! receive than a frame may last. `www/src/graph/parts.ts` reads the rows, and has the same order of fields.

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;

use crate::view::{Arrow, Block, Label, LoopOutline, Picture, Rect};

#[derive(Serialize, Tsify)]
pub struct PackedPicture {
    width: i32,
    height: i32,
    blocks: usize,
    edges: usize,
    loops: usize,
    /// The bytes of `f64`s: a row for each block, then each edge, then each loop. NaN stands for nothing.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    rows: ByteBuf,
    /// The bytes of `i32`s: the x and y of each edge's points.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    points: ByteBuf,
    /// In UTF-8, six for each block, then two for each edge and one for each loop.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    texts: ByteBuf,
    /// The bytes of `u32`s: where each text ends.
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    ends: ByteBuf,
}

#[derive(Default)]
struct Packer {
    rows: Vec<u8>,
    points: Vec<u8>,
    texts: Vec<u8>,
    ends: Vec<u8>,
}

impl PackedPicture {
    pub fn of(picture: Picture) -> Self {
        let mut packer = Packer::default();
        picture.blocks.iter().for_each(|block| packer.block(block));
        picture.edges.iter().for_each(|edge| packer.edge(edge));
        picture.loops.iter().for_each(|outline| packer.outline(outline));
        let (Packer { rows, points, texts, ends }, Picture { width, height, blocks, edges, loops, .. }) =
            (packer, picture);
        Self {
            width,
            height,
            blocks: blocks.len(),
            edges: edges.len(),
            loops: loops.len(),
            rows: rows.into(),
            points: points.into(),
            texts: texts.into(),
            ends: ends.into(),
        }
    }
}

impl Packer {
    fn numbers<T: Into<f64>>(&mut self, numbers: impl IntoIterator<Item = Option<T>>) {
        numbers
            .into_iter()
            .for_each(|number| self.rows.extend(number.map_or(f64::NAN, T::into).to_le_bytes()));
    }

    fn rect(&mut self, rect: Option<Rect>) {
        self.numbers(rect.map_or([None; 4], |Rect { x, y, width, height }| [x, y, width, height].map(Some)));
    }

    fn text(&mut self, text: &str) {
        self.texts.extend_from_slice(text.as_bytes());
        self.ends.extend((self.texts.len() as u32).to_le_bytes());
    }

    fn block(&mut self, block: &Block) {
        self.rect(Some(block.bounds()));
        self.numbers([Some(block.heat.into()), block.count, Some(block.frequency)]);
        let flags = [block.reachable, block.fresh, block.is_abridged].map(|flag| Some(flag.into()));
        self.numbers([
            block.mark.map(|it| it as u32),
            block.evidence.map(|it| it as u32),
            Some(block.id),
            block.dominator,
        ]);
        self.numbers::<u32>(flags);
        self.numbers([block.fold.as_ref().map(|fold| fold.kind as u32)]);
        let gates: String =
            block.fold.iter().flat_map(|fold| &fold.gates).map(|id| format!("{id} ")).collect();
        // For each line that has either, its number and then its mark or its topic.
        let marks = block.marks.iter().map(|&(line, mark)| format!("{line} {} ", mark as u8));
        let topics = block.notes.iter().map(|&(line, topic)| format!("{line} {} ", topic as u8));
        let styles = format!("{};{}", marks.collect::<String>(), topics.collect::<String>());
        [&block.name, &block.title, &block.caption, &block.text, &styles, &gates]
            .into_iter()
            .for_each(|text| self.text(text));
    }

    fn outline(&mut self, outline: &LoopOutline) {
        self.rect(Some(outline.bounds));
        self.numbers([outline.depth, outline.irreducible.into()].map(Some));
        self.text(&outline.caption);
    }

    fn edge(&mut self, edge: &Arrow) {
        let first = self.points.len() as u32 / 4;
        self.points.extend(edge.points.iter().flatten().flat_map(|number| number.to_le_bytes()));
        let label =
            edge.label.as_ref().map(|&Label { x, y, width, height, .. }| Rect { x, y, width, height });
        self.rect(Rect::around(&edge.points).map(|line| label.map_or(line, |label| line.union(label))));
        self.numbers([Some(edge.heat.into()), edge.count, Some(edge.probability)]);
        self.numbers([edge.mark.map(|it| it as u32), edge.role.map(|it| it as u32)]);
        self.numbers([edge.from, edge.to, first, self.points.len() as u32 / 4].map(Some));
        self.rect(label);
        self.numbers(edge.edge.map(Some));
        self.text(edge.label.as_ref().map_or("", |label| &label.text));
        self.text(edge.label.as_ref().map_or("", |label| &label.why));
    }
}
