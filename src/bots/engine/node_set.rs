use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::graph::Node;

/// A bit for each of the first 64 × `WORDS` nodes of a graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> NodeSet<WORDS> {
    pub fn of(nodes: impl IntoIterator<Item = Node>) -> Self {
        let mut words = [0; WORDS];
        for node in nodes {
            words[usize::from(node) / 64] |= 1 << (node % 64);
        }
        Self(words)
    }

    pub fn has(self, node: Node) -> bool {
        self.0[usize::from(node) / 64] >> (node % 64) & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn first(self) -> Option<Node> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some((64 * index as u32 + self.0[index].trailing_zeros()) as Node)
    }
}

impl<const WORDS: usize> BitOr for NodeSet<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl<const WORDS: usize> BitAnd for NodeSet<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] & other.0[index]))
    }
}

impl<const WORDS: usize> Sub for NodeSet<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|index| self.0[index] & !other.0[index]))
    }
}
