//! How hot a frequency looks.

use super::snapshot::Snapshot;

/// A logarithmic scale from a sixteenth of the entry's frequency to the hottest block's.
pub struct Heat {
    hottest: f64,
}

impl Heat {
    const COLDEST: f64 = -4.0;

    pub fn of(snapshot: &Snapshot) -> Self {
        let hottest = snapshot.block(snapshot.hottest()).map_or(0.0, |block| block.frequency.log2());
        // Without a loop nothing is really hot.
        Self { hottest: hottest.max(1.5) }
    }

    /// From 0 to 1.
    pub fn at(&self, log2: f64) -> f32 {
        (((log2 - Self::COLDEST) / (self.hottest - Self::COLDEST)).clamp(0.0, 1.0) * 100.0).round() as f32
            / 100.0
    }
}
