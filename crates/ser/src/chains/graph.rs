//! The links between the candidates of one grid, laid out for the chain searches.
//!
//! A true candidate makes those that it shares a variable with false (weak links). A false one makes the
//! other member of a two-member variable true (strong links). Links come in the order cell, box, row,
//! column, and by position within each, and that order decides which proof is found.

use std::ops::{Index, IndexMut};

use crate::bits::{Nine, Ones, several, size};
use crate::geometry::{CANDIDATES, Candidate, VARIABLES, Variable};
use crate::grid::Marks;

/// A candidate's number among those of the graph, by cell and digit.
pub type Node = u16;

/// A value for each node. Its length is a power of two so that indexing needs no test.
#[derive(Clone)]
pub struct ByNode<T>(pub [T; 1024]);

impl<T: Copy> ByNode<T> {
    pub fn filled(value: T) -> Self {
        Self([value; 1024])
    }
}

impl<T> Index<Node> for ByNode<T> {
    type Output = T;

    fn index(&self, node: Node) -> &T {
        &self.0[usize::from(node) % 1024]
    }
}

impl<T> IndexMut<Node> for ByNode<T> {
    fn index_mut(&mut self, node: Node) -> &mut T {
        &mut self.0[usize::from(node) % 1024]
    }
}

/// A candidate that is true (on) or false (off).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fact {
    pub node: Node,
    pub on: bool,
}

impl Fact {
    pub fn on(node: Node) -> Self {
        Self { node, on: true }
    }

    pub fn off(node: Node) -> Self {
        Self { node, on: false }
    }

    pub fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }
}

/// A variable's members as one number, the sum of `MEMBER + node` over them. Below `2 * MEMBER` there is
/// one member, and the rest of the number says which.
pub type Tally = u16;
pub const MEMBER: Tally = 4096;

struct Vertex {
    candidate: Candidate,
    variables: [Variable; 4],
    /// Where its weak links start, where those of its cell end, and where all end.
    weak: [u16; 3],
}

/// The candidates that have a rival. The others are as good as placed, and take no part in any chain.
pub struct Graph<'m> {
    pub marks: &'m Marks,
    vertices: Vec<Vertex>,
    nodes: [Node; CANDIDATES],
    weak: Vec<Node>,
    pub tallies: [Tally; VARIABLES],
}

impl<'m> Graph<'m> {
    pub fn new(marks: &'m Marks) -> Self {
        let (mut nodes, mut tallies) = ([0; CANDIDATES], [0; VARIABLES]);
        let mut vertices = Vec::with_capacity(256);
        for (candidate, node) in marks.undecided().zip(0..) {
            let variables = candidate.places().map(|(variable, _)| variable);
            variables.iter().for_each(|variable| tallies[variable.index()] += MEMBER + node);
            nodes[candidate.index()] = node;
            vertices.push(Vertex { candidate, variables, weak: [0; 3] });
        }
        let mut weak = Vec::with_capacity(16 * vertices.len());
        for vertex in &mut vertices {
            vertex.weak[0] = weak.len() as u16;
            for (kind, &(variable, bit)) in vertex.candidate.places().iter().enumerate() {
                // A line's cells in the candidate's own box have been listed with the box.
                let listed: Nine = if kind < 2 { bit } else { 0b111 << (bit.trailing_zeros() / 3 * 3) };
                weak.extend(Ones(marks[variable] & !listed).map(|at| nodes[variable.member(at).index()]));
                vertex.weak[if kind == 0 { 1 } else { 2 }] = weak.len() as u16;
            }
        }
        Self { marks, vertices, nodes, weak, tallies }
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.len() as Node
    }

    pub fn node(&self, candidate: Candidate) -> Node {
        self.nodes[candidate.index()]
    }

    pub fn candidate(&self, node: Node) -> Candidate {
        self.vertices[usize::from(node)].candidate
    }

    /// Its cell, box, row and column.
    pub fn variables(&self, node: Node) -> [Variable; 4] {
        self.vertices[usize::from(node)].variables
    }

    pub fn members(&self, variable: Variable) -> impl Iterator<Item = Node> + Clone {
        self.marks.members(variable).map(|candidate| self.node(candidate))
    }

    /// The nodes that are false if this one is true, with or without those of its own cell.
    pub fn weak(&self, node: Node, in_cell: bool) -> &[Node] {
        let bounds = self.vertices[usize::from(node)].weak.map(usize::from);
        &self.weak[bounds[usize::from(!in_cell)]..bounds[2]]
    }

    /// The other member of one of the node's variables, if it has just two.
    pub fn partner(&self, node: Node, variable: Variable) -> Option<Node> {
        let rest = self.tallies[variable.index()].wrapping_sub(2 * MEMBER + node);
        (rest < MEMBER).then_some(rest)
    }

    /// The number of candidates in the node's cell.
    pub fn cell_size(&self, node: Node) -> usize {
        size(self.marks[self.variables(node)[0]])
    }

    /// Whether the node is the first of several members of its variable number `kind`.
    pub fn leads(&self, node: Node, kind: usize) -> bool {
        let (variable, bit) = self.candidate(node).places()[kind];
        self.marks[variable] & (bit - 1) == 0 && several(self.marks[variable])
    }

    /// The first variable that two linked nodes share.
    pub fn shared_variable(&self, a: Node, b: Node) -> Option<Variable> {
        self.variables(a).into_iter().zip(self.variables(b)).find_map(|(a, b)| (a == b).then_some(a))
    }
}
