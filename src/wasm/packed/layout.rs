//! The one definition of a packed picture's rows. `www/src/graph/columns.ts` is generated from it.

use std::borrow::Cow;
use std::ops::Range;

use crate::draw::{Arrow, Block, Label, LoopOutline, Rect};

/// A name, and how to read the column's value. Nothing is packed as NaN, and an enum as its index.
type Number<T> = (&'static str, fn(&T) -> Option<f64>);
type Text<T> = (&'static str, fn(&T) -> Cow<'_, str>);

pub struct Table<T: 'static> {
    pub numbers: &'static [Number<T>],
    pub texts: &'static [Text<T>],
}

/// What every row starts with.
pub const BOUNDS: &[Number<Rect>] = &[
    ("x", |it| number(it.x)),
    ("y", |it| number(it.y)),
    ("width", |it| number(it.width)),
    ("height", |it| number(it.height)),
];

pub const BLOCK: Table<Block> = Table {
    numbers: &[
        ("heat", |it| number(it.heat)),
        ("count", |it| it.count),
        ("frequency", |it| number(it.frequency)),
        ("mark", |it| number(it.mark? as u8)),
        ("evidence", |it| number(it.evidence? as u8)),
        ("id", |it| number(it.id)),
        ("dominator", |it| number(it.dominator?)),
        ("reachable", |it| number(it.reachable)),
        ("fresh", |it| number(it.fresh)),
        ("isAbridged", |it| number(it.is_abridged)),
        ("fold", |it| number(it.fold.as_ref()?.kind as u8)),
    ],
    texts: &[
        ("name", |it| it.name.as_str().into()),
        ("title", |it| it.title.as_str().into()),
        ("caption", |it| it.caption.as_str().into()),
        ("text", |it| it.text.as_str().into()),
        ("styles", styles),
        ("items", |it| it.items.iter().map(|(line, id)| format!("{line} {id} ")).collect()),
        ("gates", |it| it.fold.iter().flat_map(|fold| &fold.gates).map(|id| format!("{id} ")).collect()),
    ],
};

/// An edge, with where its coordinates are among all of the picture's.
pub struct Routed {
    pub arrow: Arrow,
    pub coordinates: Range<u32>,
}

pub const EDGE: Table<Routed> = Table {
    numbers: &[
        ("heat", |it| number(it.arrow.heat)),
        ("count", |it| it.arrow.count),
        ("probability", |it| number(it.arrow.probability)),
        ("mark", |it| number(it.arrow.mark? as u8)),
        ("role", |it| number(it.arrow.role? as u8)),
        ("from", |it| number(it.arrow.from)),
        ("to", |it| number(it.arrow.to)),
        ("firstCoordinate", |it| number(it.coordinates.start)),
        ("endCoordinate", |it| number(it.coordinates.end)),
        ("labelX", |it| number(it.label()?.x)),
        ("labelY", |it| number(it.label()?.y)),
        ("labelWidth", |it| number(it.label()?.width)),
        ("labelHeight", |it| number(it.label()?.height)),
        ("sourceFrom", |it| number(it.arrow.edge[0])),
        ("sourceIndex", |it| number(it.arrow.edge[1])),
        ("sourceTo", |it| number(it.arrow.edge[2])),
    ],
    texts: &[
        ("label", |it| it.label().map_or("", |label| &label.text).into()),
        ("why", |it| it.label().map_or("", |label| &label.why).into()),
    ],
};

pub const LOOP: Table<LoopOutline> = Table {
    numbers: &[("depth", |it| number(it.depth)), ("irreducible", |it| number(it.irreducible))],
    texts: &[("caption", |it| it.caption.as_str().into())],
};

impl Routed {
    fn label(&self) -> Option<&Label> {
        self.arrow.label.as_ref()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let label = self.label().map(|&Label { x, y, width, height, .. }| Rect { x, y, width, height });
        Rect::around(&self.arrow.points).map(|line| label.map_or(line, |label| line.union(label)))
    }
}

fn number(value: impl Into<f64>) -> Option<f64> {
    Some(value.into())
}

/// For each line that has a mark, its number and the mark. After a semicolon, the same for topics.
fn styles(block: &Block) -> Cow<'_, str> {
    let marks: String = block.marks.iter().map(|&(line, mark)| format!("{line} {} ", mark as u8)).collect();
    let topics: String =
        block.notes.iter().map(|&(line, topic)| format!("{line} {} ", topic as u8)).collect();
    format!("{marks};{topics}").into()
}
