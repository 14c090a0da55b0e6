//! Technique 21: simple chains and cycles, on links that do not change during the search.
//!
//! A *forcing chain* leads from a fact to its opposite, which therefore holds. A *cycle* leads from a true
//! candidate back to itself; a digit then goes from the cells off the cycle that see it both true and false.
//! Each start has one breadth-first tree, and only the chains of that tree are steps.
//!
//! Trees are grown only where [`Lanes`], which follows all starts at once, shows that they can hold a step.
//! A forcing chain's complexity is a shortest distance, which lanes give exactly. A candidate that a cycle
//! of C facts removes has a forcing chain of at most C + 2, and assuming it makes both ends of each of the
//! cycle's strong links true, by going round one way or the other.

use super::finding::{Entry, Finding};
use super::graph::{ByNode, Fact, Graph, Node};
use super::selection::{Conclusion, Cost, Offer, Rank, Selection, Wanted};
use crate::bits::{Cells, Ones};
use crate::geometry::peers;
use crate::grid::Marks;
use crate::step::{Step, Tenths};

/// One of the three searches, which differ in the links that they may use.
struct Pass {
    rank: Rank,
    weak_in_cell: bool,
    /// Which of a candidate's variables may give a strong link.
    strong: std::ops::Range<usize>,
    cycle: (&'static str, Tenths),
    forcing: Option<(&'static str, Tenths)>,
}

#[rustfmt::skip]
static PASSES: [Pass; 3] = [
    Pass { rank: Rank::X, weak_in_cell: false, strong: 1..4, cycle: ("X cycle", 65), forcing: Some(("X forcing chain", 66)) },
    Pass { rank: Rank::Y, weak_in_cell: true, strong: 0..1, cycle: ("Y cycle", 65), forcing: None },
    Pass { rank: Rank::Mixed, weak_in_cell: true, strong: 0..4, cycle: ("mixed cycle", 70), forcing: Some(("mixed forcing chain", 70)) },
];

/// If `from` is true then `via` is false, and so `to` is true.
#[derive(Clone, Copy, Default)]
struct Hop {
    from: Node,
    via: Node,
    to: Node,
}

/// The links of one pass.
struct Links<'g> {
    graph: &'g Graph<'g>,
    pass: &'static Pass,
    /// The strong links of each node, and how many they are.
    partners: Vec<([Node; 4], u8)>,
    /// The nodes that have one.
    strong: Vec<Node>,
    /// The hops from those nodes, in order, and where each node's hops end.
    hops: Vec<Hop>,
    ends: Vec<u32>,
}

impl<'g> Links<'g> {
    fn new(graph: &'g Graph, pass: &'static Pass) -> Self {
        let partners_of = |node| {
            let (mut partners, mut count) = ([node; 4], 0);
            for &variable in &graph.variables(node)[pass.strong.clone()] {
                let partner = graph.partner(node, variable).unwrap_or(node);
                let new = partner != node && !partners.contains(&partner);
                partners[count % 4] = if new { partner } else { node };
                count += usize::from(new);
            }
            (partners, count as u8)
        };
        let partners: Vec<_> = graph.nodes().map(partners_of).collect();
        let strong: Vec<Node> = graph.nodes().filter(|&node| partners[usize::from(node)].1 > 0).collect();
        let mut links = Self { graph, pass, partners, strong, hops: Vec::new(), ends: vec![0] };
        let mut hops = Vec::with_capacity(1024);
        for from in graph.nodes() {
            if !links.partners(from).is_empty() {
                hops.extend(links.hops_of_any(from).filter(|hop| hop.to != from));
            }
            links.ends.push(hops.len() as u32);
        }
        links.hops = hops;
        links
    }

    fn partners(&self, node: Node) -> &[Node] {
        let (partners, count) = &self.partners[usize::from(node)];
        &partners[..usize::from(*count)]
    }

    fn weak(&self, node: Node) -> &'g [Node] {
        self.graph.weak(node, self.pass.weak_in_cell)
    }

    fn hops_via(&self, from: Node, via: Node) -> impl Iterator<Item = Hop> {
        self.partners(via).iter().map(move |&to| Hop { from, via, to })
    }

    fn hops_of_any(&self, from: Node) -> impl Iterator<Item = Hop> {
        self.weak(from).iter().flat_map(move |&via| self.hops_via(from, via))
    }

    fn hops(&self, from: Node) -> &[Hop] {
        &self.hops[self.ends[usize::from(from)] as usize..self.ends[usize::from(from) + 1] as usize]
    }
}

/// Up to 128 assumptions followed at once, one bit each.
struct Lanes {
    /// The lanes whose chain may open with this node false, and so is done once the node is true.
    entries: Vec<u128>,
    /// The lanes in which the node is true.
    reached: Vec<u128>,
    spare: Vec<u128>,
}

impl Lanes {
    /// Assumes each of the nodes from `first` on, and takes one strong link.
    fn new(links: &Links, first: Fact) -> Self {
        let lane = |node: Node| 1u128.checked_shl(node.wrapping_sub(first.node).into()).unwrap_or(0);
        let (mut entries, mut reached) = (vec![0; links.graph.len()], vec![0; links.graph.len()]);
        for &node in &links.strong {
            let entry = match first.on {
                true => links.weak(node).iter().fold(0, |lanes, &rival| lanes | lane(rival)),
                false => lane(node),
            };
            entries[usize::from(node)] = entry;
            links.partners(node).iter().for_each(|&partner| reached[usize::from(partner)] |= entry);
        }
        Self { entries, spare: reached.clone(), reached }
    }

    /// Takes one more strong link; false if that reaches nothing new.
    fn advance(&mut self, links: &Links) -> bool {
        self.spare.copy_from_slice(&self.reached);
        for hop in &links.hops {
            self.reached[usize::from(hop.to)] |= self.spare[usize::from(hop.from)];
        }
        self.spare != self.reached
    }

    /// The lanes that have reached the opposite of their assumption.
    fn refuted(&self) -> u128 {
        self.entries.iter().zip(&self.reached).fold(0, |lanes, (entry, reached)| lanes | entry & reached)
    }
}

/// The true facts that follow from a start, breadth first, each with the hop that first gave it.
struct Tree {
    /// Each hop with its depth in hops.
    queue: Vec<(Hop, u32)>,
    /// One more than a node's place in the queue.
    places: ByNode<u16>,
}

impl Tree {
    fn restart(&mut self) {
        self.queue.drain(..).for_each(|(hop, _)| self.places[hop.to] = 0);
    }

    fn add(&mut self, hop: Hop, depth: u32) {
        if self.places[hop.to] == 0 {
            self.queue.push((hop, depth));
            self.places[hop.to] = self.queue.len() as u16;
        }
    }

    /// The hops that lead to a node, last first.
    fn path(&self, node: Node) -> impl Iterator<Item = Hop> + Clone {
        let entry = |node: Node| self.queue[usize::from(self.places[node]) - 1];
        let earlier = move |&(hop, depth): &(Hop, u32)| (depth > 1).then(|| entry(hop.from));
        std::iter::successors(Some(entry(node)), earlier).map(|(hop, _)| hop)
    }
}

/// How to write a step out: a cycle by its hops, last first; a forcing chain by growing its tree.
struct Proof {
    pass: usize,
    cycle: Vec<Hop>,
}

struct Search<'g> {
    selection: Selection<'g, Proof>,
    tree: Tree,
}

impl Search<'_> {
    /// Whether a step of this complexity could still be the best.
    fn admits(&self, base: Tenths, complexity: u32, rank: Rank) -> bool {
        self.selection.bound().is_none_or(|bound| Cost::new(base, complexity, rank, (0, 0, 0)) < bound)
    }

    fn run(&mut self, links: &Links, pass: usize) {
        let Pass { rank, cycle: (_, cycle_base), forcing, .. } = *links.pass;
        let firsts = |on| links.graph.nodes().step_by(128).map(move |node| Fact { node, on });
        let firsts = firsts(true).chain(firsts(false).filter(|_| forcing.is_some()));
        let mut batches: Vec<_> = firsts.map(|first| (first, Lanes::new(links, first), 0)).collect();
        for hops in 1.. {
            for (first, lanes, refuted) in &mut batches {
                let new = lanes.refuted() & !*refuted;
                *refuted |= new;
                let Some((_, base)) = forcing else { continue };
                for node in Ones(new).map(|lane| first.node + lane as Node) {
                    let (complexity, turn) = if first.on { (2 * hops + 2, 1) } else { (2 * hops, 2) };
                    let conclusion = Conclusion::Fact(Fact { node, on: !first.on });
                    let cost = Cost::new(base, complexity, rank, (node, turn, 0));
                    self.selection.offer(cost, conclusion, || Proof { pass, cycle: Vec::new() });
                }
            }
            if !self.admits(cycle_base, 2 * hops + 2, rank)
                || !batches.iter_mut().fold(false, |grew, (_, lanes, _)| lanes.advance(links) | grew)
            {
                break;
            }
        }
        batches.retain(|(first, _, refuted)| first.on && *refuted != 0);
        let in_reach = |a: Node, b: Node| {
            let both = |lanes: &Lanes| lanes.reached[usize::from(a)] & lanes.reached[usize::from(b)];
            batches.iter().any(|(_, lanes, refuted)| both(lanes) & refuted != 0)
        };
        for &start in &links.strong {
            if links.partners(start).iter().any(|&partner| in_reach(start, partner)) {
                self.cycles(links, pass, start);
            }
        }
    }

    fn cycles(&mut self, links: &Links, pass: usize, start: Node) {
        let (base, rank) = (links.pass.cycle.1, links.pass.rank);
        let longest = (2..).take_while(|hops| *hops < 400 && self.admits(base, 2 * hops, rank));
        let longest = if self.selection.bound().is_some() { longest.last().unwrap_or(0) } else { u32::MAX };
        self.tree.restart();
        self.tree.add(Hop { from: start, via: start, to: start }, 0);
        let (mut at, mut closings) = (0, 0);
        while let Some(&(Hop { to: from, .. }, depth)) =
            self.tree.queue.get(at).filter(|next| next.1 < longest)
        {
            at += 1;
            for &hop in links.hops(from) {
                self.tree.add(hop, depth + 1);
                if hop.to == start && self.tree.path(from).all(|earlier| earlier.via != hop.via) {
                    let cycle = std::iter::once(hop).chain(self.tree.path(from));
                    let removals = cycle_removals(links.graph, cycle.clone());
                    if !removals.is_empty() {
                        closings += 1;
                        let cost = Cost::new(base, 2 * depth + 2, rank, (start, 0, closings));
                        let proof = || Proof { pass, cycle: cycle.collect() };
                        self.selection.offer(cost, Conclusion::Removals(removals), proof);
                    }
                }
            }
        }
    }
}

fn cycle_removals(graph: &Graph, cycle: impl Iterator<Item = Hop>) -> Vec<Node> {
    let (mut cells, mut see_on, mut see_off): (Cells, [Cells; 9], [Cells; 9]) = (0, [0; 9], [0; 9]);
    for hop in cycle {
        for (node, see) in [(hop.to, &mut see_on), (hop.via, &mut see_off)] {
            let candidate = graph.candidate(node);
            cells |= 1 << candidate.cell();
            see[candidate.digit()] |= peers(candidate.cell());
        }
    }
    let of_digit = |digit: usize| graph.marks.candidates(see_on[digit] & see_off[digit] & !cells, 1 << digit);
    let mut removals: Vec<Node> = (0..9).flat_map(of_digit).map(|candidate| graph.node(candidate)).collect();
    removals.sort_unstable();
    removals
}

/// The hops of the forcing chain that refutes `start`, last first.
fn forcing_chain(tree: &mut Tree, links: &Links, start: Fact) -> Vec<Hop> {
    tree.restart();
    match start {
        Fact { node, on: true } => {
            links.hops_of_any(node).filter(|hop| hop.to != node).for_each(|hop| tree.add(hop, 1))
        }
        Fact { node, on: false } => links.hops_via(node, node).for_each(|hop| tree.add(hop, 1)),
    }
    let closes =
        |node: Node| if start.on { links.weak(start.node).contains(&node) } else { node == start.node };
    let mut at = 0;
    while let Some(&(Hop { to: node, .. }, depth)) = tree.queue.get(at) {
        if closes(node) {
            return tree.path(node).collect();
        }
        links.hops(node).iter().for_each(|&hop| tree.add(hop, depth + 1));
        at += 1;
    }
    unreachable!("the lanes found this chain on the same links")
}

/// A step's facts from its end back to its assumption. A cycle is listed again the other way round.
fn listing(tree: &mut Tree, links: &Links, offer: &Offer<Proof>) -> Vec<Entry> {
    let origin = |a, b| links.graph.shared_variable(a, b);
    let strong_origin = |hop: &Hop| {
        let mut variables = links.graph.variables(hop.via).into_iter();
        variables.find(|&variable| links.graph.partner(hop.via, variable) == Some(hop.to))
    };
    let backwards = |hop: &Hop| [(Fact::on(hop.to), strong_origin(hop)), (Fact::off(hop.via), None)];
    let mut listing = Vec::with_capacity(2 * offer.cost.complexity as usize + 2);
    if let Conclusion::Fact(end) = offer.conclusion {
        listing.extend((!end.on).then_some((end, None)));
        listing.extend(forcing_chain(tree, links, end.opposite()).iter().flat_map(backwards));
        listing.extend((!end.on).then_some((end.opposite(), None)));
    } else {
        let cycle = &offer.proof.cycle;
        listing.extend(cycle.iter().flat_map(backwards));
        listing.push((Fact::off(cycle[0].to), None));
        // The flipped facts keep their origins, so a true one has that of a weak link.
        let flipped = |hop: &Hop| [(Fact::on(hop.via), origin(hop.from, hop.via)), (Fact::off(hop.to), None)];
        listing.extend(cycle.iter().rev().flat_map(flipped));
    }
    listing
}

fn search<'g>(graph: &'g Graph, wanted: Wanted) -> (Vec<Offer<Proof>>, Vec<Links<'g>>, Tree) {
    let tree = Tree { queue: Vec::new(), places: ByNode::filled(0) };
    let mut search = Search { selection: Selection::new(graph, wanted), tree };
    let mut passes = Vec::new();
    for (at, pass) in PASSES.iter().enumerate() {
        if search.admits(pass.cycle.1, 4, pass.rank) {
            passes.push(Links::new(graph, pass));
            search.run(&passes[at], at);
        }
    }
    (search.selection.finish(), passes, search.tree)
}

/// The easiest step.
pub fn best(marks: &Marks) -> Option<Step> {
    let graph = Graph::new(marks);
    let offer = search(&graph, Wanted::Best).0.pop()?;
    let pass = &PASSES[offer.proof.pass];
    let (name, _) = pass.forcing.filter(|_| offer.proof.cycle.is_empty()).unwrap_or(pass.cycle);
    Some(super::step(&graph, &offer, name, None))
}

/// All steps, as another chain's help.
pub fn findings(marks: &Marks) -> Vec<Finding> {
    let graph = Graph::new(marks);
    let (offers, passes, mut tree) = search(&graph, Wanted::All);
    let finding = |offer: &Offer<Proof>| {
        Finding::new(&graph, offer, &listing(&mut tree, &passes[offer.proof.pass], offer))
    };
    offers.iter().map(finding).collect()
}
