//! A picture as four arrays. Ten thousand blocks as objects would take the page's thread longer to
//! receive than a frame may last.

mod layout;
#[cfg(test)]
mod tests;

use serde::Serialize;
use serde_bytes::ByteBuf;
use tsify::Tsify;

use self::layout::{BLOCK, BOUNDS, EDGE, LOOP, Routed, Table};
use crate::draw::{Picture, Rect};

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
    /// In UTF-8, in the order of the rows.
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
    pub fn of(Picture { width, height, blocks, edges, loops, .. }: Picture) -> Self {
        let mut packer = Packer::default();
        let edge_count = edges.len();
        for block in &blocks {
            packer.row(&BLOCK, Some(block.bounds()), block);
        }
        for arrow in edges {
            let first = packer.coordinates();
            packer.points.extend(arrow.points.iter().flatten().flat_map(|number| number.to_le_bytes()));
            let edge = Routed { arrow, coordinates: first..packer.coordinates() };
            packer.row(&EDGE, edge.bounds(), &edge);
        }
        for outline in &loops {
            packer.row(&LOOP, Some(outline.bounds), outline);
        }
        Self {
            width,
            height,
            blocks: blocks.len(),
            edges: edge_count,
            loops: loops.len(),
            rows: packer.rows.into(),
            points: packer.points.into(),
            texts: packer.texts.into(),
            ends: packer.ends.into(),
        }
    }
}

impl Packer {
    fn coordinates(&self) -> u32 {
        (self.points.len() / size_of::<i32>()) as u32
    }

    fn row<T>(&mut self, table: &Table<T>, bounds: Option<Rect>, part: &T) {
        let bounds = BOUNDS.iter().map(|(_, read)| bounds.as_ref().and_then(read));
        for number in bounds.chain(table.numbers.iter().map(|(_, read)| read(part))) {
            self.rows.extend(number.unwrap_or(f64::NAN).to_le_bytes());
        }
        for (_, read) in table.texts {
            self.texts.extend_from_slice(read(part).as_bytes());
            self.ends.extend((self.texts.len() as u32).to_le_bytes());
        }
    }
}
