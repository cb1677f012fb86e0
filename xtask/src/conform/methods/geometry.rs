//! Rectangles, and what touches them.

use serde::Deserialize;

/// How far one thing may reach into another, in pixels, and still only touch it.
const TOLERANCE: f64 = 1.0;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Deserialize)]
pub struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn is_within(self, distance: f64, [x, y]: Point) -> bool {
        (self.x - distance..=self.right() + distance).contains(&x)
            && (self.y - distance..=self.bottom() + distance).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.right().min(other.right()) - self.x.max(other.x) > TOLERANCE
            && self.bottom().min(other.bottom()) - self.y.max(other.y) > TOLERANCE
    }

    /// A segment misses a rectangle if it is beyond one side, or has all four corners to one side of it.
    pub fn is_crossed_by(self, [x0, y0]: Point, [x1, y1]: Point) -> bool {
        let [left, right] = [self.x + TOLERANCE, self.right() - TOLERANCE];
        let [top, bottom] = [self.y + TOLERANCE, self.bottom() - TOLERANCE];
        if x0.max(x1) <= left || x0.min(x1) >= right || y0.max(y1) <= top || y0.min(y1) >= bottom {
            return false;
        }
        let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
        let sides = corners.map(|[x, y]| (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
        sides.iter().any(|&side| side < 0.0) && sides.iter().any(|&side| side > 0.0)
    }
}

/// Rectangles from top to bottom, so that a large picture needs no test of every pair.
pub struct ByHeight {
    sorted: Vec<Rectangle>,
    tallest: f64,
}

impl ByHeight {
    pub fn new(mut rectangles: Vec<Rectangle>) -> Self {
        rectangles.sort_by(|a, b| a.y.total_cmp(&b.y));
        let tallest = rectangles.iter().map(|rectangle| rectangle.height).fold(0.0, f64::max);
        Self { sorted: rectangles, tallest }
    }

    pub fn has_overlap(&self) -> bool {
        self.sorted.iter().enumerate().any(|(index, upper)| {
            let mut beside = self.sorted[index + 1..].iter().take_while(|lower| lower.y < upper.bottom());
            beside.any(|lower| lower.overlaps(*upper))
        })
    }

    pub fn is_crossed_by(&self, start: Point, end: Point) -> bool {
        let [top, bottom] = [start[1].min(end[1]), start[1].max(end[1])];
        let first = self.sorted.partition_point(|rectangle| rectangle.y + self.tallest < top);
        let mut beside = self.sorted[first..].iter().take_while(|rectangle| rectangle.y < bottom);
        beside.any(|rectangle| rectangle.is_crossed_by(start, end))
    }
}
