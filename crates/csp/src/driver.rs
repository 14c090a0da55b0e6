//! Runs a strategy on a problem: for its rating, for its path, or for the steps on offer.

use std::ops::ControlFlow;

use crate::deadline::Deadline;
use crate::problem::Problem;
use crate::state::State;
use crate::step::{Hardest, Step};
use crate::strategy::{Entry, Family, Offer, Query, Rule, Source, Strategy};
use crate::{subsets, upkeep};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every variable is decided.
    Solved,
    /// No rule applies.
    Stalled,
    /// The problem has no solution.
    Contradiction,
    /// The deadline passed.
    Timeout,
}

/// The result of rating.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How the run ended.
    pub end: End,
    /// The hardest step taken until then.
    pub hardest: Hardest,
}

/// The result of explaining.
pub struct Path<'m> {
    /// The same as rating gives.
    pub outcome: Outcome,
    /// Every step, singles included.
    pub steps: Vec<Step>,
    /// The state after the last step.
    pub state: State<'m>,
}

/// Works on one problem.
pub struct Solver<'p> {
    problem: &'p Problem,
    unique: bool,
}

struct Run<'r, 'm> {
    strategy: &'r Strategy,
    rules: Vec<Option<Box<dyn Rule>>>,
    state: State<'m>,
    unique: bool,
    deadline: Deadline,
}

impl Run<'_, '_> {
    fn find(&mut self, entry: Entry, offer: &mut Offer) -> ControlFlow<()> {
        match entry.source {
            Source::Added(number) => {
                let query = Query {
                    state: &self.state,
                    level: entry.level,
                    unique: self.unique,
                    deadline: self.deadline,
                };
                self.rules[number].get_or_insert_with(|| self.strategy.added[number]()).find(&query, offer)
            }
            Source::Family(Family::Subsets) => subsets::find(&self.state, entry.level.into(), offer),
            Source::Family(_) => ControlFlow::Continue(()),
        }
    }
}

impl<'p> Solver<'p> {
    /// A solver that may assume one solution if `unique` is set.
    pub fn new(problem: &'p Problem, unique: bool) -> Self {
        Self { problem, unique }
    }

    fn run<'r>(&self, strategy: &'r Strategy, state: State<'p>, deadline: Deadline) -> Run<'r, 'p> {
        Run {
            strategy,
            rules: strategy.added.iter().map(|_| None).collect(),
            state,
            unique: self.unique,
            deadline,
        }
    }

    /// The rating under a strategy.
    pub fn rate(&mut self, strategy: &Strategy, deadline: Deadline) -> Outcome {
        self.explain(strategy, deadline).outcome
    }

    /// A path whose hardest step has the level of the rating.
    pub fn explain(&mut self, strategy: &Strategy, deadline: Deadline) -> Path<'p> {
        let mut run = self.run(strategy, self.problem.start(), deadline);
        let mut steps = Vec::new();
        let end = loop {
            upkeep::settle(&mut run.state, Some(&mut steps));
            if run.state.is_contradictory() {
                break End::Contradiction;
            }
            if run.state.is_solved() {
                break End::Solved;
            }
            let mut take = |step| {
                steps.push(step);
                ControlFlow::Break(())
            };
            let found = strategy.entries.iter().any(|&entry| run.find(entry, &mut take).is_break());
            match steps.last() {
                _ if deadline.passed() => break End::Timeout,
                Some(step) if found => step.apply(&mut run.state),
                _ => break End::Stalled,
            }
        };
        Path { outcome: Outcome { end, hardest: Hardest::of(&steps) }, steps, state: run.state }
    }

    /// Every step that a strategy offers in `state`, simplest first; `None` if the deadline passes.
    pub fn steps(&mut self, strategy: &Strategy, state: &State<'p>, deadline: Deadline) -> Option<Vec<Step>> {
        let singles = state.model().variables().filter(|&variable| state.size(variable) == 1);
        let singles =
            singles.flat_map(|v| state.candidates_of(v).map(move |label| upkeep::single(state, v, label)));
        let mut steps: Vec<Step> = singles.collect();
        let mut run = self.run(strategy, state.clone(), deadline);
        for &entry in &strategy.entries {
            let _ = run.find(entry, &mut |step| {
                steps.push(step);
                ControlFlow::Continue(())
            });
        }
        (!deadline.passed()).then_some(steps)
    }
}
