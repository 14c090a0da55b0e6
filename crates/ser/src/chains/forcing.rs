//! Techniques 23 to 30: steps drawn from the trails of assumptions.
//!
//! An assumption whose trail ends in a contradiction is false. A fact holds if it is on the trails of all
//! members of a variable (cell and region steps), or on both trails of a candidate (double). A step's
//! complexity is the sum of its proofs' sizes, plus that of each inner chain that they use.

use std::cell::RefCell;

use super::finding::Finding;
use super::graph::{Fact, Graph, Node};
use super::helpers::{Context, Helper, TimedOut};
use super::proof::Walker;
use super::selection::{Conclusion, Cost, Offer, Rank, Selection, Wanted};
use super::trail::{Cause, Mode, OFF, ON, State, Tallies, Trail};
use crate::geometry::Variable;
use crate::grid::Marks;
use crate::step::{Premise, Step, Tenths};

/// One of the techniques.
pub struct Forcing {
    pub base: Tenths,
    pub mode: Mode,
    /// What is tried, in order, when a trail comes to a halt.
    pub helpers: &'static [Helper],
    /// The names of its contradiction, double, cell and region steps.
    pub names: [&'static str; 4],
}

/// The trails that a step rests on.
#[derive(Clone, Copy)]
enum Fork {
    Contradiction(Fact),
    Double(Node),
    Branches(Variable),
}

thread_local! {
    /// Trails are large, so each thread keeps one set for each depth of nesting.
    static SPARE: RefCell<Vec<Vec<Trail>>> = const { RefCell::new(Vec::new()) };
}

/// A trail for each fact.
struct Trails(Vec<Trail>);

impl Trails {
    fn new(graph: &Graph) -> Self {
        let mut trails = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        trails.resize_with(trails.len().max(2 * graph.len()), Trail::new);
        Self(trails)
    }

    fn place(assumption: Fact) -> usize {
        2 * usize::from(assumption.node) + usize::from(assumption.on)
    }

    fn of(&self, assumption: Fact) -> &Trail {
        &self.0[Self::place(assumption)]
    }
}

impl Drop for Trails {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.0)));
    }
}

struct Search<'g> {
    technique: &'g Forcing,
    graph: &'g Graph<'g>,
    trails: &'g Trails,
    walker: Walker,
    selection: Selection<'g, Fork>,
}

/// The two sides of a trail's contradiction, the true one first.
fn clashing(trail: &Trail) -> Option<[(Fact, Cause); 2]> {
    let new = trail.clash?;
    let old = (new.0.opposite(), trail.cause(new.0.node));
    Some(if new.0.on { [new, old] } else { [old, new] })
}

impl Search<'_> {
    fn contradiction(&mut self, assumption: Fact) {
        let trail = self.trails.of(assumption);
        let Some(ends) = clashing(trail) else { return };
        self.walker.forget_inner();
        let sizes: u32 = ends.iter().map(|&(_, cause)| self.walker.size(self.graph, trail, cause)).sum();
        let order = (assumption.node, u8::from(!assumption.on), 0);
        let cost = Cost::new(self.technique.base, sizes + self.walker.nested, Rank::Contradiction, order);
        self.selection
            .offer(cost, Conclusion::Fact(assumption.opposite()), || Fork::Contradiction(assumption));
    }

    /// Offers each fact that all `branches` have.
    fn common(&mut self, branches: &[&Trail], fork: Fork, rank: Rank, (start, turn): (Node, u8)) {
        let mut shared = [0 as State; 16];
        for chunk in (0..self.graph.len()).step_by(16) {
            let mut all = [ON | OFF; 16];
            for trail in branches {
                all.iter_mut().zip(&trail.states.0[chunk..chunk + 16]).for_each(|(all, state)| *all &= state);
            }
            shared.iter_mut().zip(all).for_each(|(shared, all)| *shared |= all);
        }
        if shared == [0; 16] {
            return;
        }
        let first = branches[0];
        let facts = first.ons().iter().map(|on| on.node).chain(first.offs().iter().copied());
        'facts: for (node, place) in facts.zip(0..) {
            if branches.iter().fold(ON | OFF, |all, trail| all & trail.states[node]) == 0 {
                continue;
            }
            let fact = first.fact(node);
            let bound = self.selection.bound_for(fact).map_or(u32::MAX, |cost| cost.complexity);
            self.walker.forget_inner();
            let mut sizes = 0;
            for trail in branches {
                sizes += self.walker.size(self.graph, trail, trail.cause(node));
                if sizes + self.walker.nested > bound {
                    continue 'facts;
                }
            }
            let cost = Cost::new(self.technique.base, sizes + self.walker.nested, rank, (start, turn, place));
            self.selection.offer(cost, Conclusion::Fact(fact), || fork);
        }
    }

    fn run(&mut self) {
        let (graph, trails, mode) = (self.graph, self.trails, self.technique.mode);
        if mode != Mode::Static {
            graph
                .nodes()
                .flat_map(|node| [Fact::on(node), Fact::off(node)])
                .for_each(|fact| self.contradiction(fact));
        }
        if mode == Mode::OneDigit {
            return;
        }
        let mut branches = Vec::new();
        for node in graph.nodes() {
            let bivalue = graph.cell_size(node) == 2;
            // Static chains never start from a bivalue cell, and so miss the regions that one leads.
            if mode == Mode::Static && bivalue {
                continue;
            }
            if mode == Mode::Dynamic && !bivalue {
                let both = [trails.of(Fact::on(node)), trails.of(Fact::off(node))];
                self.common(&both, Fork::Double(node), Rank::Double, (node, 0));
            }
            for kind in (0..4).filter(|&kind| graph.leads(node, kind)) {
                let variable = graph.variables(node)[kind];
                branches.clear();
                branches.extend(graph.members(variable).map(|member| trails.of(Fact::on(member))));
                let rank = if kind == 0 { Rank::Cell } else { Rank::Region };
                self.common(&branches, Fork::Branches(variable), rank, (node, kind as u8));
            }
        }
    }
}

impl Forcing {
    fn search(
        &self,
        graph: &Graph,
        context: &Context,
        wanted: Wanted,
    ) -> Result<(Vec<Offer<Fork>>, Trails), TimedOut> {
        let mut trails = Trails::new(graph);
        let mut tallies = Tallies::new();
        for assumption in graph.nodes().flat_map(|node| [Fact::on(node), Fact::off(node)]) {
            if assumption.on || self.mode != Mode::Static {
                let trail = &mut trails.0[Trails::place(assumption)];
                trail.assume(graph, self.mode, &mut tallies, assumption);
                context.help(self.helpers, graph, trail, &mut tallies)?;
            }
        }
        let selection = Selection::new(graph, wanted);
        let mut search = Search { technique: self, graph, trails: &trails, walker: Walker::new(), selection };
        search.run();
        Ok((search.selection.finish(), trails))
    }

    /// The easiest step.
    pub fn best(&self, marks: &Marks, context: &Context) -> Result<Option<Step>, TimedOut> {
        let graph = Graph::new(marks);
        let (offers, trails) = self.search(&graph, context, Wanted::Best)?;
        Ok(offers.first().map(|offer| {
            let (name, premise) = match offer.proof {
                Fork::Contradiction(Fact { node, on }) => {
                    let clash = trails.of(Fact { node, on }).clash.map_or(node, |(fact, _)| fact.node);
                    (
                        0,
                        Premise::Contradiction {
                            assumed: graph.candidate(node),
                            on,
                            clash: graph.candidate(clash),
                        },
                    )
                }
                Fork::Double(node) => (1, Premise::Double(graph.candidate(node))),
                Fork::Branches(variable) => {
                    (if variable.is_cell() { 2 } else { 3 }, Premise::Branches(variable))
                }
            };
            super::step(&graph, offer, self.names[name], Some(premise))
        }))
    }

    /// All steps, as another chain's help.
    pub fn findings(&self, marks: &Marks, context: &Context) -> Result<Vec<Finding>, TimedOut> {
        let graph = Graph::new(marks);
        let (offers, trails) = self.search(&graph, context, Wanted::All)?;
        let (mut walker, mut listing) = (Walker::new(), Vec::new());
        let finding = |offer: &Offer<Fork>| {
            listing.clear();
            let Conclusion::Fact(fact) = offer.conclusion else { unreachable!() };
            let mut list = |assumption, chosen_from| {
                let trail = trails.of(assumption);
                walker.list((&graph, trail), (fact, trail.cause(fact.node)), chosen_from, &mut listing);
            };
            match offer.proof {
                Fork::Double(node) => {
                    [Fact::on(node), Fact::off(node)].into_iter().for_each(|a| list(a, None))
                }
                Fork::Branches(variable) => {
                    graph.members(variable).for_each(|a| list(Fact::on(a), Some(variable)))
                }
                Fork::Contradiction(assumption) => {
                    let trail = trails.of(assumption);
                    for end in clashing(trail).into_iter().flatten() {
                        walker.list((&graph, trail), end, None, &mut listing);
                    }
                }
            }
            Finding::new(&graph, offer, &listing)
        };
        Ok(offers.iter().map(finding).collect())
    }
}
