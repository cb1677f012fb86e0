//! Whole pixels, with y growing downwards.

use serde::{Deserialize, Serialize};

pub type Point = [i32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub fn holds(self, other: Self) -> bool {
        self.covering(other) == self
    }

    pub fn covering(self, other: Self) -> Self {
        Self { width: self.width.max(other.width), height: self.height.max(other.height) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn at(x: i32, y: i32, Size { width, height }: Size) -> Self {
        Self { x, y, width, height }
    }

    /// The smallest box around `points`.
    pub fn around(points: &[Point]) -> Option<Self> {
        points.iter().map(|&[x, y]| Self::at(x, y, Size::default())).reduce(Self::union)
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn contains(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }
}
