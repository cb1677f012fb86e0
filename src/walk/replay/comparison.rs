//! Whether our result is LLVM's print, and if not, where the two part. Both are followed from their first
//! blocks, so names, the order of blocks and the order of a phi's entries do not count.

use rustc_hash::FxHashMap;

use super::listing::{Block, Line, Listing, Word};

/// The first difference. Each side is a block's position in its listing, if it has a block there.
pub struct Difference {
    pub ours: Option<usize>,
    pub theirs: Option<usize>,
    pub line: usize,
    /// How many lines had agreed.
    pub agreed: usize,
}

/// Our name and LLVM's, for each thing that the two call differently.
pub type Renamings = Vec<(String, String)>;

/// Both are whole functions, whose parameters have these names.
pub fn of_functions(ours: &Listing, theirs: &Listing, params: &[String]) -> Result<Renamings, Difference> {
    let mut walk = Comparison::new(ours, theirs);
    for param in params {
        walk.bind(param, param);
    }
    walk.follow(0, 0)?;
    // Those that the entry does not reach are taken in the order of the text.
    let mut our_rest = 0..ours.blocks.len();
    let mut their_rest = 0..theirs.blocks.len();
    loop {
        let one = our_rest.find(|&block| !walk.theirs_of.contains_key(&*ours.blocks[block].name));
        let other = their_rest.find(|&block| !walk.ours_of.contains_key(&*theirs.blocks[block].name));
        match (one, other) {
            (Some(one), Some(other)) => walk.follow(one, other)?,
            (None, None) => return walk.compare_phis(),
            _ => return Err(Difference { ours: one, theirs: other, line: 0, agreed: walk.agreed }),
        }
    }
}

/// `theirs` is a loop with its preheader and its exits. `preheader` is the position of ours.
pub fn of_loop(ours: &Listing, preheader: usize, theirs: &Listing) -> Result<Renamings, Difference> {
    let mut walk = Comparison::new(ours, theirs);
    walk.follow(preheader, 0)?;
    walk.compare_phis()
}

struct Comparison<'a> {
    ours: &'a Listing,
    theirs: &'a Listing,
    /// The position of each block of ours and of theirs, by its name.
    positions: [FxHashMap<&'a str, usize>; 2],
    theirs_of: FxHashMap<&'a str, &'a str>,
    ours_of: FxHashMap<&'a str, &'a str>,
    /// The blocks that have been paired, of which the first `compared` are done but for their phis' entries.
    pairs: Vec<(usize, usize)>,
    compared: usize,
    agreed: usize,
}

impl<'a> Comparison<'a> {
    fn new(ours: &'a Listing, theirs: &'a Listing) -> Self {
        let positions =
            [ours, theirs].map(|listing| listing.blocks.iter().map(|block| &*block.name).zip(0..).collect());
        let (theirs_of, ours_of) = Default::default();
        Self { ours, theirs, positions, theirs_of, ours_of, pairs: Vec::new(), compared: 0, agreed: 0 }
    }

    /// Whether the two names can stand for one thing. From then on they do.
    fn bind(&mut self, one: &'a str, other: &'a str) -> bool {
        if let Some(&known) = self.theirs_of.get(one) {
            return known == other;
        }
        if self.ours_of.contains_key(other) {
            return false;
        }
        self.theirs_of.insert(one, other);
        self.ours_of.insert(other, one);
        self.pairs.extend(self.positions[0].get(one).copied().zip(self.positions[1].get(other).copied()));
        true
    }

    fn agree(&mut self, ours: &'a [Word], theirs: &'a [Word]) -> bool {
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|pair| match pair {
                (Word::Local(one), Word::Local(other)) => self.bind(one, other),
                (one, other) => one == other,
            })
    }

    /// Compares two blocks, and all that they lead to.
    fn follow(&mut self, one: usize, other: usize) -> Result<(), Difference> {
        let (Some(our_block), Some(their_block)) = (self.ours.blocks.get(one), self.theirs.blocks.get(other))
        else {
            return Err(Difference { ours: Some(one), theirs: None, line: 0, agreed: self.agreed });
        };
        if their_block.name.is_empty() {
            self.pairs.push((one, other));
        } else {
            self.bind(&our_block.name, &their_block.name);
        }
        while let Some(&pair) = self.pairs.get(self.compared) {
            self.compared += 1;
            self.compare_lines(pair, |walk, one, other| walk.agree(parts(one).0, parts(other).0))?;
        }
        Ok(())
    }

    /// By now every block and value that an entry can name is paired.
    fn compare_phis(&mut self) -> Result<Renamings, Difference> {
        for pair in self.pairs.clone() {
            self.compare_lines(pair, |walk, one, other| {
                let (mut ours, mut theirs) = (parts(one).1, parts(other).1);
                ours.sort_by_key(|entry| source(entry).and_then(|name| walk.theirs_of.get(name).copied()));
                theirs.sort_by_key(|entry| source(entry).filter(|name| walk.ours_of.contains_key(name)));
                ours.len() == theirs.len()
                    && ours.iter().zip(theirs).all(|(one, other)| walk.agree(one, other))
            })?;
        }
        let renamed = self.theirs_of.iter().filter(|(ours, theirs)| ours != theirs);
        Ok(renamed.map(|(&ours, &theirs)| (ours.into(), theirs.into())).collect())
    }

    fn compare_lines(
        &mut self,
        (one, other): (usize, usize),
        agree: impl Fn(&mut Self, &'a Line, &'a Line) -> bool,
    ) -> Result<(), Difference> {
        let (ours, theirs): (&'a Block, &'a Block) = (&self.ours.blocks[one], &self.theirs.blocks[other]);
        for line in 0..ours.lines.len().max(theirs.lines.len()) {
            if !ours.lines.get(line).zip(theirs.lines.get(line)).is_some_and(|(a, b)| agree(self, a, b)) {
                return Err(Difference { ours: Some(one), theirs: Some(other), line, agreed: self.agreed });
            }
            self.agreed += 1;
        }
        Ok(())
    }
}

/// The words before a phi's entries, and each entry. Any other line has none.
fn parts(line: &Line) -> (&[Word], Vec<&[Word]>) {
    let is = |word: &Word, text: &str| matches!(word, Word::Fixed(fixed) if fixed == text);
    let words = &line.words[..];
    let mut head = words;
    let mut entries = Vec::new();
    if words.get(2).is_some_and(|word| is(word, "phi")) {
        let mut open = Vec::new();
        for (index, word) in words.iter().enumerate() {
            open.extend(is(word, "[").then_some(index));
            let start = if is(word, "]") { open.pop() } else { None };
            // The type may be an array, which has brackets and no comma before its last word.
            if let Some(start) = start.filter(|_| open.is_empty() && is(&words[index - 2], ",")) {
                head = &head[..head.len().min(start)];
                entries.push(&words[start + 1..index]);
            }
        }
    }
    (head, entries)
}

/// The block that a phi's entry comes from.
fn source(entry: &[Word]) -> Option<&str> {
    if let Word::Local(name) = entry.last()? { Some(name) } else { None }
}
