//! The patterns that a shuffle's mask may have.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shuffle {
    /// One lane goes to all.
    Broadcast,
    Reverse,
    /// Each lane stays in place, and comes from either source.
    Select,
    /// The end of the first source, then the start of the second.
    Splice,
    OneSource,
    TwoSources,
    /// A run of lanes becomes a vector of its own.
    Extract {
        start: u64,
        lanes: u64,
    },
    /// The first lanes of one source replace a run in the other.
    Insert {
        start: u64,
        lanes: u64,
    },
}

#[derive(Clone)]
pub struct Mask {
    /// For each lane of the result, its index in both sources together. Nothing for poison.
    pub picks: Vec<Option<u64>>,
    /// The lanes of one source.
    pub width: u64,
}

impl Mask {
    pub fn lanes(&self) -> u64 {
        self.picks.len() as u64
    }

    /// Each lane that is not poison, with its pick.
    pub fn defined(&self) -> impl Iterator<Item = (u64, u64)> + '_ {
        (0..).zip(&self.picks).filter_map(|(lane, pick)| Some((lane, (*pick)?)))
    }

    pub fn has_one_source(&self) -> bool {
        let uses = |source| self.defined().any(|(_, pick)| pick / self.width == source);
        uses(0) != uses(1)
    }

    /// Whether it has one source, and each lane takes the `expected` lane of it.
    fn follows(&self, expected: impl Fn(u64) -> u64) -> bool {
        self.has_one_source() && self.defined().all(|(lane, pick)| pick % self.width == expected(lane))
    }

    /// It gives one source as it is, perhaps with poison after it.
    pub fn is_identity(&self) -> bool {
        self.lanes() >= self.width && self.follows(|lane| lane)
    }

    /// Of the first lane.
    pub fn is_broadcast(&self) -> bool {
        self.lanes() == self.width && self.follows(|_| 0)
    }

    pub fn is_reverse(&self) -> bool {
        self.lanes() == self.width && self.width > 1 && self.follows(|lane| self.width - 1 - lane)
    }

    /// Two or more lanes, and all that are defined, pick the same.
    fn is_splat(&self) -> bool {
        let picks: Vec<_> = self.picks.iter().flatten().collect();
        picks.len() > 1 && picks.iter().all(|&pick| pick == picks[0])
    }

    /// The even lanes of both sources in turn, or the odd ones.
    pub fn is_transpose(&self) -> bool {
        let interleaves = |first| {
            let expected = (0..self.width).map(|lane| Some(first + lane / 2 * 2 + lane % 2 * self.width));
            self.picks.iter().copied().eq(expected)
        };
        self.width > 1 && self.width.is_power_of_two() && (interleaves(0) || interleaves(1))
    }

    /// The pattern of a mask that has one source and keeps its length.
    pub fn of_one_source(&self) -> Shuffle {
        if self.is_reverse() {
            Shuffle::Reverse
        } else if self.is_broadcast() || self.is_splat() {
            Shuffle::Broadcast
        } else {
            Shuffle::OneSource
        }
    }

    /// The pattern of a mask that may have two sources, and keeps their length.
    pub fn of_two_sources(&self) -> Shuffle {
        if self.defined().all(|(_, pick)| pick < self.width) {
            self.of_one_source()
        } else if let Some(insertion) = self.insertion().filter(|_| self.lanes() > 2) {
            insertion
        } else if !self.has_one_source() && self.defined().all(|(lane, pick)| pick % self.width == lane) {
            Shuffle::Select
        } else if self.offset(|pick| pick).is_some_and(|offset| offset < self.width) {
            Shuffle::Splice
        } else {
            Shuffle::TwoSources
        }
    }

    pub fn extraction(&self) -> Option<Shuffle> {
        let lanes = self.lanes();
        let start = self.offset(|pick| pick % self.width)?;
        let fits = lanes < self.width && start + lanes <= self.width;
        (fits && self.has_one_source()).then_some(Shuffle::Extract { start, lanes })
    }

    pub fn insertion(&self) -> Option<Shuffle> {
        if self.lanes() < self.width || self.has_one_source() {
            return None;
        }
        [0, 1].into_iter().find_map(|base| {
            let (kept, inserted): (Vec<_>, Vec<_>) =
                self.defined().partition(|(_, pick)| pick / self.width == base);
            let start = inserted.first()?.0;
            let last = inserted.last()?.0;
            let stays =
                kept.iter().all(|&(lane, pick)| pick % self.width == lane && !(start..last).contains(&lane));
            let is_run = inserted.iter().all(|&(lane, pick)| pick % self.width == lane - start);
            (stays && is_run).then_some(Shuffle::Insert { start, lanes: last + 1 - start })
        })
    }

    /// Whether it repeats each lane of the first source in turn, as `0, 0, 1, 1` does.
    pub fn is_replication(&self) -> bool {
        let copies = self.lanes() / self.width;
        self.lanes().is_multiple_of(self.width) && self.defined().all(|(lane, pick)| pick == lane / copies)
    }

    /// How far above each lane its `source` is, if that is the same for all.
    fn offset(&self, source: impl Fn(u64) -> u64) -> Option<u64> {
        let mut offsets = self.defined().map(|(lane, pick)| source(pick).checked_sub(lane));
        let first = offsets.next()?;
        first.filter(|_| offsets.all(|offset| offset == first))
    }
}
