//! A forest that can be edited, and that tells in constant time whether one node is above another.
//!
//! A tour of the forest stops at each node on the way in and on the way out. The stops form a ring with
//! rising labels, so a subtree is a range of labels. A new stop takes a label between its neighbours',
//! and where there is no room the next few are spread out (Dietz and Sleator's order maintenance).

use std::iter::successors;

use cranelift_entity::{EntityRef, SecondaryMap};

/// Where a parent is optional, none stands for the top of the forest.
pub struct Tree<K: EntityRef> {
    /// Nothing for a node that is not in the forest.
    parents: SecondaryMap<K, Option<Option<K>>>,
    stops: Vec<Stop>,
}

#[derive(Clone, Copy, Default)]
struct Stop {
    label: u64,
    previous: usize,
    next: usize,
}

/// The stop at which the tour starts and ends.
const TOP: usize = 0;

fn way_in<K: EntityRef>(node: Option<K>) -> usize {
    node.map_or(TOP, |node| 2 * node.index() + 1)
}

fn way_out<K: EntityRef>(node: Option<K>) -> usize {
    node.map_or(TOP, |node| 2 * node.index() + 2)
}

fn entered_at<K: EntityRef>(stop: usize) -> Option<K> {
    (stop % 2 == 1).then(|| K::new(stop / 2))
}

impl<K: EntityRef> Tree<K> {
    /// From each node with its parent. Parents come first, and siblings keep their order.
    pub fn of(nodes: impl Iterator<Item = (K, Option<K>)>) -> Self {
        let mut tree = Self { parents: SecondaryMap::new(), stops: vec![Stop::default()] };
        for (node, parent) in nodes {
            tree.parents[node] = Some(parent);
            tree.link(way_in(Some(node)), tree.stops[way_out(parent)].previous);
            tree.link(way_out(Some(node)), way_in(Some(node)));
        }
        tree.spread(TOP, TOP, u64::MAX / tree.stops.len() as u64);
        tree
    }

    pub fn has(&self, node: K) -> bool {
        self.parents[node].is_some()
    }

    pub fn parent(&self, node: K) -> Option<K> {
        self.parents[node]?
    }

    /// A node encloses itself.
    pub fn encloses(&self, upper: K, lower: K) -> bool {
        let start = way_in(Some(upper));
        self.distance(start, way_in(Some(lower))) < self.distance(start, way_out(Some(upper)))
    }

    pub fn children(&self, parent: Option<K>) -> impl Iterator<Item = K> + '_ {
        let after = |stop: usize| entered_at(self.stops[stop].next);
        successors(after(way_in(parent)), move |&child| after(way_out(Some(child))))
    }

    /// In preorder, each with its depth: 0 for a child.
    pub fn descendants(&self, parent: Option<K>) -> impl Iterator<Item = (K, usize)> + '_ {
        let tour = successors(Some(way_in(parent)), |&stop| Some(self.stops[stop].next)).skip(1);
        let mut depth = 0;
        tour.take_while(move |&stop| stop != way_out(parent)).filter_map(move |stop| {
            let node = entered_at(stop);
            depth = if node.is_some() { depth + 1 } else { depth - 1 };
            Some((node?, depth - 1))
        })
    }

    /// As the last child.
    pub fn add(&mut self, node: K, parent: Option<K>) {
        self.parents[node] = Some(parent);
        self.insert(way_in(Some(node)), self.stops[way_out(parent)].previous);
        self.insert(way_out(Some(node)), way_in(Some(node)));
    }

    /// `node` takes the place of `child`, which becomes its only child.
    pub fn insert_above(&mut self, node: K, child: K) {
        self.parents[node] = self.parents[child].replace(Some(node));
        self.insert(way_in(Some(node)), self.stops[way_in(Some(child))].previous);
        self.insert(way_out(Some(node)), way_out(Some(child)));
    }

    /// `node` takes over the children of `parent`, and becomes its only child.
    pub fn insert_below(&mut self, node: K, parent: K) {
        self.hand_over_children(parent, Some(node));
        self.parents[node] = Some(Some(parent));
        self.insert(way_in(Some(node)), way_in(Some(parent)));
        self.insert(way_out(Some(node)), self.stops[way_out(Some(parent))].previous);
    }

    /// The children of `node` take its place.
    pub fn remove(&mut self, node: K) {
        self.hand_over_children(node, self.parent(node));
        self.unlink(node);
    }

    /// Makes `node`, with all below it, the last child of `parent`.
    pub fn move_under(&mut self, node: K, parent: Option<K>) {
        let below = self.descendants(Some(node)).map(|(node, _)| (node, self.parent(node)));
        let moved: Vec<_> = [(node, parent)].into_iter().chain(below).collect();
        for (node, parent) in moved {
            self.unlink(node);
            self.add(node, parent);
        }
    }

    /// Makes `node` a child of `parent`, which is its sibling `beside` or lies below that. The time grows with
    /// the smaller of the two siblings' subtrees.
    pub fn graft(&mut self, node: K, beside: K, parent: K) {
        let mut others = self.descendants(Some(beside));
        let is_smaller = self.descendants(Some(node)).all(|_| others.next().is_some());
        drop(others);
        if is_smaller {
            return self.move_under(node, Some(parent));
        }
        // `node` stays, and the sibling's subtree is built again around it.
        let subtree = [beside].into_iter().chain(self.descendants(Some(beside)).map(|(other, _)| other));
        let moved: Vec<_> =
            subtree.map(|other| (other, self.parent(other), self.encloses(other, parent))).collect();
        for (other, above, is_ancestor) in moved {
            self.unlink(other);
            if is_ancestor { self.insert_above(other, node) } else { self.add(other, above) }
        }
    }

    fn hand_over_children(&mut self, from: K, to: Option<K>) {
        for child in self.children(Some(from)).collect::<Vec<_>>() {
            self.parents[child] = Some(to);
        }
    }

    fn distance(&self, from: usize, to: usize) -> u64 {
        self.stops[to].label.wrapping_sub(self.stops[from].label)
    }

    fn insert(&mut self, stop: usize, after: usize) {
        let room = |end| if end == after { u64::MAX } else { self.distance(after, end) };
        let mut end = self.stops[after].next;
        let mut count = 2;
        while room(end) <= count * count {
            end = self.stops[end].next;
            count += 1;
        }
        let spacing = room(end) / count;
        self.link(stop, after);
        self.spread(after, end, spacing);
    }

    /// Labels the stops between `start` and `end`.
    fn spread(&mut self, start: usize, end: usize, spacing: u64) {
        let mut stop = start;
        while let Stop { label, next, .. } = self.stops[stop]
            && next != end
        {
            self.stops[next].label = label.wrapping_add(spacing);
            stop = next;
        }
    }

    fn link(&mut self, stop: usize, after: usize) {
        self.stops.resize(self.stops.len().max(stop + 1), Stop::default());
        let next = std::mem::replace(&mut self.stops[after].next, stop);
        self.stops[next].previous = stop;
        self.stops[stop] = Stop { label: 0, previous: after, next };
    }

    fn unlink(&mut self, node: K) {
        self.parents[node] = None;
        for stop in [way_in(Some(node)), way_out(Some(node))] {
            let Stop { previous, next, .. } = self.stops[stop];
            self.stops[previous].next = next;
            self.stops[next].previous = previous;
        }
    }
}
