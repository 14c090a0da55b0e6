//! The breadth-first tree of one start in technique 21, which decides the way that a simple chain takes.

use super::fact::{ByNode, Fact, Node};
use super::graph::Graph;
use super::lanes::Kinds;
use crate::geometry::Variable;

/// If `from` is true then `via` is false, and so `to`, the other member of `origin`, is true.
#[derive(Clone, Copy, Default)]
pub struct Hop {
    pub from: Node,
    pub via: Node,
    pub to: Node,
    pub origin: Variable,
}

/// The true facts that follow from a start, each with the hop that first gave it.
pub struct Tree<'g> {
    graph: &'g Graph<'g>,
    /// Each hop with its depth in hops.
    queue: Vec<(Hop, u32)>,
    /// One more than a node's place in the queue.
    places: ByNode<u16>,
    path: Vec<Hop>,
}

/// Visits the hops through the false node `via`, in order.
fn each_hop_via(graph: &Graph, kinds: &Kinds, from: Node, via: Node, visit: &mut impl FnMut(Hop)) {
    for origin in graph.variables(via) {
        if let Some(to) =
            graph.partner(via, origin).filter(|&to| kinds.strong.contains(&origin.index()) && (to != from))
        {
            visit(Hop { from, via, to, origin });
        }
    }
}

/// Visits the hops from a true node, in order. Where a box and a line give the same one, it comes again.
fn each_hop(graph: &Graph, kinds: &Kinds, from: Node, visit: &mut impl FnMut(Hop)) {
    for &variable in &graph.variables(from)[usize::from(!kinds.weak_in_cell)..] {
        graph
            .members(variable)
            .filter(|&via| via != from)
            .for_each(|via| each_hop_via(graph, kinds, from, via, visit));
    }
}

impl<'g> Tree<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, queue: Vec::new(), places: ByNode::filled(0), path: Vec::new() }
    }

    fn restart(&mut self) {
        self.queue.drain(..).for_each(|(hop, _)| self.places[hop.to] = 0);
    }

    fn add(&mut self, hop: Hop, depth: u32) {
        if self.places[hop.to] == 0 {
            self.queue.push((hop, depth));
            self.places[hop.to] = self.queue.len() as u16;
        }
    }

    /// Makes `path` the hops that lead to `last` at this depth, from it backwards.
    fn trace(&mut self, last: Hop, depth: u32) {
        let earlier = |hop: &Hop| Some(self.queue[usize::from(self.places[hop.from]).checked_sub(1)?].0);
        self.path.clear();
        self.path.extend(std::iter::successors(Some(last), earlier).take(depth as usize));
    }

    /// Visits the cycles through `start` of up to `longest` hops, each from its closing hop backwards.
    pub fn each_cycle(&mut self, kinds: &Kinds, start: Node, longest: u32, mut visit: impl FnMut(&[Hop])) {
        self.restart();
        self.add(Hop { to: start, ..Hop::default() }, 0);
        let mut at = 0;
        while let Some(&(reached, depth)) = self.queue.get(at).filter(|&&(_, depth)| depth < longest) {
            at += 1;
            each_hop(self.graph, kinds, reached.to, &mut |hop| {
                self.add(hop, depth + 1);
                if hop.to == start {
                    self.trace(hop, depth + 1);
                    if self.path[1..].iter().all(|earlier| earlier.via != hop.via) {
                        visit(&self.path);
                    }
                }
            });
        }
    }

    /// The hops of the chain from `start` to its opposite, last first; none if there is no such chain.
    pub fn refutation(&mut self, kinds: &Kinds, start: Fact) -> &[Hop] {
        let graph = self.graph;
        self.restart();
        match start.on {
            true => each_hop(graph, kinds, start.node, &mut |hop| self.add(hop, 1)),
            false => each_hop_via(graph, kinds, start.node, start.node, &mut |hop| self.add(hop, 1)),
        }
        let closes = |node: Node| match start.on {
            true => node != start.node && graph.shared_variable(node, start.node).is_some(),
            false => node == start.node,
        };
        let mut at = 0;
        while let Some(&(reached, depth)) = self.queue.get(at) {
            if closes(reached.to) {
                self.trace(reached, depth);
                return &self.path;
            }
            each_hop(graph, kinds, reached.to, &mut |hop| self.add(hop, depth + 1));
            at += 1;
        }
        &[]
    }
}
