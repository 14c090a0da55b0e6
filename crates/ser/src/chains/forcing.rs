//! Techniques 23 to 30: steps drawn from the trails of assumptions.
//!
//! An assumption whose trail ends in a contradiction is false. A fact holds if it is on the trails of all
//! members of a variable (cell and region steps), or on both trails of a candidate (double). A step's
//! complexity is the sum of its proofs' sizes, plus that of each inner chain that they use.
//!
//! Each trail is drawn once, for all the steps that use it. Left out are the static trails that lanes show
//! to have no common fact, and the trail of a false candidate that neither links nor helpers can extend.

use super::TimedOut;
use super::fact::{Fact, Node};
use super::finding::Findings;
use super::graph::Graph;
use super::helpers::{Context, InnerChains};
use super::lanes::converging;
use super::node_set::at_width;
use super::proof::Walker;
use super::selection::{Conclusion, Cost, Offer, Rank, Selection, Wanted};
use super::trail::{Cause, Mode, Trail};
use super::trails::Trails;
use crate::bits::{ALL, Nine, several};
use crate::geometry::Variable;
use crate::step::{Premise, Step, Tenths};

/// One of the techniques.
pub struct Forcing {
    pub(super) base: Tenths,
    pub(super) mode: Mode,
    /// If its trails have helper rules, the chains that are tried after the patterns.
    pub(super) helpers: Option<&'static [InnerChains]>,
    /// The names of its contradiction, double, cell and region steps.
    pub(super) names: [&'static str; 4],
}

/// The trails that a step rests on.
#[derive(Clone, Copy)]
enum Fork {
    Contradiction(Fact),
    Double(Node),
    Branches(Variable),
}

/// The two sides of a trail's contradiction, the true one first.
fn clashing(trail: &Trail) -> Option<[(Fact, Cause); 2]> {
    let new = trail.clash?;
    let old = (new.0.opposite(), trail.cause(new.0.node));
    Some(if new.0.on { [new, old] } else { [old, new] })
}

/// Weighs the steps that finished trails offer.
struct Judge<'g> {
    base: Tenths,
    graph: &'g Graph<'g>,
    trails: &'g Trails,
    walker: Walker,
    selection: Selection<'g, Fork>,
}

impl Judge<'_> {
    fn contradiction(&mut self, assumption: Fact) {
        let trail = self.trails.of(assumption);
        let Some(ends) = clashing(trail) else { return };
        self.walker.forget_inner();
        let sizes: u32 = ends.iter().map(|&(_, cause)| self.walker.size(self.graph, trail, cause)).sum();
        let order = (assumption.node, u8::from(!assumption.on), 0);
        let cost = Cost::new(self.base, sizes + self.walker.nested, Rank::Contradiction, order);
        self.selection
            .offer(cost, Conclusion::Fact(assumption.opposite()), || Fork::Contradiction(assumption));
    }

    /// Offers each fact that the trails of all `branches` have.
    fn common(&mut self, branches: impl Iterator<Item = Fact> + Clone, fork: Fork) {
        self.trails.each_common(branches.clone(), |fact| {
            let bound = self.selection.bound_for(fact).map_or(u32::MAX, |cost| cost.complexity);
            self.walker.forget_inner();
            let mut sizes = 0;
            for assumption in branches.clone() {
                sizes += self.walker.size_of(self.graph, (assumption, self.trails.of(assumption)), fact.node);
                if sizes + self.walker.nested > bound {
                    return;
                }
            }
            let Some(first) = branches.clone().next() else { return };
            let (rank, turn) = match fork {
                Fork::Branches(variable) if variable.is_cell() => (Rank::Cell, 0),
                Fork::Branches(region) => (
                    Rank::Region,
                    self.graph.variables(first.node).iter().take_while(|&&v| v != region).count(),
                ),
                _ => (Rank::Double, 0),
            };
            let order = (first.node, turn as u8, self.trails.of(first).place(fact.node));
            let cost = Cost::new(self.base, sizes + self.walker.nested, rank, order);
            self.selection.offer(cost, Conclusion::Fact(fact), || fork);
        });
    }
}

/// The steps of a technique, and the trails that prove them.
struct Outcome {
    offers: Vec<Offer<Fork>>,
    trails: Trails,
    overlooked: bool,
}

impl Forcing {
    /// The facts to assume and the variables to branch on, and whether a fruitful variable is passed over.
    fn plan(&self, graph: &Graph, digits: Nine) -> (Vec<Fact>, Vec<Variable>, bool) {
        let mut assumptions = Vec::with_capacity(2 * graph.len());
        if self.mode == Mode::Static {
            let mut variables = at_width!(graph, converging(graph));
            let fruitful = variables.len();
            // Static chains never start from a bivalue cell, and so miss the regions that one leads.
            variables.retain(|&variable| {
                graph.members(variable).next().is_some_and(|node| !graph.in_bivalue_cell(node))
            });
            assumptions.extend(variables.iter().flat_map(|&variable| graph.members(variable)).map(Fact::on));
            assumptions.sort_unstable_by_key(|fact| fact.node);
            assumptions.dedup();
            let overlooked = variables.len() < fruitful;
            return (assumptions, variables, overlooked);
        }
        let matters =
            |&node: &Node| self.mode != Mode::OneDigit || digits >> graph.candidate(node).digit() & 1 != 0;
        graph.nodes().filter(matters).for_each(|node| {
            assumptions.push(Fact::on(node));
            assumptions
                .extend((self.helpers.is_some() || graph.has_partner(node)).then_some(Fact::off(node)));
        });
        let branches = |variable: &Variable| self.mode == Mode::Dynamic && several(graph.marks[*variable]);
        (assumptions, Variable::all().filter(branches).collect(), false)
    }

    fn search(
        &self,
        graph: &Graph,
        digits: Nine,
        context: &Context,
        wanted: Wanted,
    ) -> Result<Outcome, TimedOut> {
        let (assumptions, variables, overlooked) = self.plan(graph, digits);
        let trails = match self.helpers {
            None => Trails::linked(graph, self.mode, &assumptions),
            Some(chains) => {
                Trails::helped(graph, chains, context, wanted == Wanted::Best && !chains.is_empty())?
            }
        };
        let selection = Selection::new(graph, wanted);
        let mut judge =
            Judge { base: self.base, graph, trails: &trails, walker: Walker::new(graph), selection };
        for &assumption in assumptions.iter().filter(|_| self.mode != Mode::Static) {
            judge.contradiction(assumption);
            if self.mode == Mode::Dynamic && !assumption.on && !graph.in_bivalue_cell(assumption.node) {
                judge.common([assumption.opposite(), assumption].into_iter(), Fork::Double(assumption.node));
            }
        }
        for variable in variables {
            if self.helpers.is_some() && context.deadline.passed() {
                return Err(TimedOut);
            }
            judge.common(graph.members(variable).map(Fact::on), Fork::Branches(variable));
        }
        Ok(Outcome { offers: judge.selection.finish(), trails, overlooked })
    }

    /// The easiest step. Only `digits` have changed since there was none.
    pub fn best(&self, graph: &Graph, digits: Nine, context: &Context) -> Result<Option<Step>, TimedOut> {
        let Outcome { offers, trails, .. } = self.search(graph, digits, context, Wanted::Best)?;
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
            offer.step(graph, self.names[name], Some(premise))
        }))
    }

    /// All steps, as another chain's help.
    pub(super) fn findings(&self, graph: &Graph, context: &Context) -> Result<Findings, TimedOut> {
        let Outcome { offers, trails, overlooked } = self.search(graph, ALL, context, Wanted::All)?;
        let (mut findings, mut walker, mut listing) = (Findings::default(), Walker::new(graph), Vec::new());
        findings.overlooked = overlooked;
        for offer in &offers {
            listing.clear();
            let mut list = |assumption: Fact, end: Option<(Fact, Cause)>, chosen_from: Option<Variable>| {
                let trail = trails.of(assumption);
                let concluded = offer.conclusion.fact().map(|fact| (fact, trail.cause(fact.node)));
                end.or(concluded)
                    .into_iter()
                    .for_each(|end| walker.list((graph, trail), end, chosen_from, &mut listing));
            };
            match offer.proof {
                Fork::Contradiction(assumed) => {
                    clashing(trails.of(assumed))
                        .into_iter()
                        .flatten()
                        .for_each(|end| list(assumed, Some(end), None));
                }
                Fork::Double(node) => {
                    [Fact::on(node), Fact::off(node)].into_iter().for_each(|side| list(side, None, None))
                }
                Fork::Branches(variable) => {
                    graph.members(variable).for_each(|node| list(Fact::on(node), None, Some(variable)))
                }
            }
            findings.push(graph, offer, &listing);
        }
        Ok(findings)
    }
}
