//! Sets of candidates, held as lanes.

use whiprate_model::ones;

use crate::lanes::{LANES, Lanes};

/// A candidate's number, from 0. It is also the number of its row and of its lane in the matrix.
pub(super) type Node = u32;

/// The nodes of a set whose first lane is `first`.
#[inline(always)]
pub(super) fn nodes_in(lanes: Lanes, first: usize) -> impl Iterator<Item = Node> {
    (0..LANES / 64)
        .flat_map(move |at| ones(lanes.0[at]).map(move |bit| (first + at * 64 + bit) as Node))
}

/// A set of nodes, in banks of [`LANES`].
#[derive(Clone, Default)]
pub(super) struct Nodes(pub(super) Vec<Lanes>);

impl Nodes {
    pub(super) fn copy(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    #[inline(always)]
    pub(super) fn contains(&self, node: Node) -> bool {
        self.0[node as usize / LANES].contains(node as usize % LANES)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, node: Node, is_member: bool) {
        let word = &mut self.0[node as usize / LANES].0[node as usize % LANES / 64];
        *word = *word & !(1 << (node % 64)) | u64::from(is_member) << (node % 64);
    }

    /// The members that `other` lacks.
    pub(super) fn without(&self, other: &Self) -> impl Iterator<Item = Node> {
        let banks = self.0.iter().zip(&other.0).enumerate();
        banks.flat_map(|(bank, (&own, &other))| nodes_in(own & !other, bank * LANES))
    }

    /// Keeps the members that `other` has, and tells whether one went.
    pub(super) fn narrow(&mut self, other: &Self) -> bool {
        let narrow =
            |(own, &other): (&mut Lanes, &Lanes)| std::mem::replace(own, *own & other) != *own;
        self.0
            .iter_mut()
            .zip(&other.0)
            .map(narrow)
            .fold(false, |any, this| any | this)
    }
}
