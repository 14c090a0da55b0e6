//! Applies rules to one state until it is solved or none applies.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::End;
use super::rules::Rules;
use super::schedule::LONGEST_SWEPT;
use crate::bits::BitSet;
use crate::chains::Search;
use crate::model::Label;
use crate::state::State;
use crate::step::{Hardest, Pattern, Step};
use crate::strategy::{Entry, MAX_LENGTH, Source};
use crate::upkeep;

/// What a run does after a chain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// Starts again with the first rule and the first target.
    SimplestFirst,
    /// Starts again with the first rule, and goes on with the next target.
    OneByOne,
    /// Goes on with the same rule and the next target, until it has been round them all in vain.
    Sweeping,
}

pub(super) struct Run<'r, 'm> {
    rules: Rules<'r>,
    pace: Pace,
    /// The labels that may be false.
    suspects: &'r BitSet,
    pub(super) state: State<'m>,
    pub(super) hardest: Hardest,
    pub(super) path: Option<Vec<Step>>,
    /// The label to try first as a target.
    cursor: usize,
    /// Entries that are known to find nothing in the state.
    stalls: Vec<Entry>,
    /// The guardians of relations that were split. Their parts are in force, so they need not come back.
    split: FxHashSet<Vec<Label>>,
}

impl<'r, 'm> Run<'r, 'm> {
    pub(super) fn new(
        rules: Rules<'r>,
        pace: Pace,
        suspects: &'r BitSet,
        state: State<'m>,
        records: bool,
    ) -> Self {
        let (hardest, path, stalls, split) =
            (Hardest::default(), records.then(Vec::new), Vec::new(), FxHashSet::default());
        let mut run = Self { rules, pace, suspects, state, hardest, path, cursor: 0, stalls, split };
        run.settle();
        run
    }

    fn settle(&mut self) {
        upkeep::settle(&mut self.state, self.path.as_mut());
    }

    /// How the run has ended, unless rules might still apply.
    fn end(&self) -> Option<End> {
        if self.state.is_contradictory() {
            Some(End::Contradiction)
        } else if self.state.is_solved() {
            Some(End::Solved)
        } else {
            self.rules.deadline.passed().then_some(End::Timeout)
        }
    }

    fn take(&mut self, step: Step) {
        self.hardest.count(&step);
        step.apply(&mut self.state);
        if let Pattern::Split { relation, .. } = &step.pattern {
            self.split.insert(relation.guardians.clone());
            self.state.relations.retain(|relation| !self.split.contains(&relation.guardians));
        }
        let before = self.state.candidates.len();
        let keeps_candidates = step.eliminations.is_empty() && step.placements.is_empty();
        self.path.iter_mut().zip([step]).for_each(|(path, step)| path.push(step));
        self.settle();
        let keeps_candidates = keeps_candidates && before == self.state.candidates.len();
        let needs_relations =
            |entry: &Entry| matches!(entry.source, Source::Family(family) if family.uses_relations());
        self.stalls.retain(|entry| keeps_candidates && !needs_relations(entry));
    }

    /// Eliminates the next target that has a chain, if there is one.
    fn take_chain(&mut self, search: &Search) -> bool {
        let write_above = if self.path.is_some() { 0 } else { self.hardest.counted_level() };
        let targets = self.state.candidates.common_from(self.suspects, self.cursor).map(Label::new);
        let Some(hit) = self.rules.finder(search.family).first(&self.state, search, targets, write_above)
        else {
            return false;
        };
        if self.pace != Pace::SimplestFirst {
            self.cursor = hit.target.index();
        }
        match hit.step {
            Some(step) if self.pace == Pace::SimplestFirst => self.take(step),
            // A rating removes the one target, so that it goes the same way with and without a path.
            Some(step) => self.take(Step { eliminations: vec![hit.target], ..step }),
            None => {
                self.state.eliminate(hit.target);
                self.settle();
                self.stalls.clear();
            }
        }
        true
    }

    /// Takes steps of one entry, and tells whether there was one.
    fn try_entry(&mut self, mut entry: Entry) -> bool {
        if self.stalls.iter().any(|stall| stall.includes(entry)) || Rules::is_idle(&self.state, entry) {
            return false;
        }
        let Some(searches) = self.rules.searches(self.state.model(), entry) else {
            let mut first = None;
            let _ = self.rules.find(&self.state, entry, &[], &mut |step| {
                first = Some(step);
                ControlFlow::Break(())
            });
            self.stalls.extend(first.is_none().then_some(entry));
            return first.map(|step| self.take(step)).is_some();
        };
        let sweeps = self.pace == Pace::Sweeping && entry.level <= LONGEST_SWEPT;
        let (mut progress, mut failures, mut was_cut) = (false, 0, false);
        let count = searches.clone().count();
        for search in searches.cycle() {
            loop {
                self.rules.finder(search.family).walk.was_cut = false;
                if !self.take_chain(&search) {
                    break;
                }
                if !sweeps || self.state.is_solved() || self.state.is_contradictory() {
                    return true;
                }
                (progress, failures, was_cut) = (true, 0, false);
            }
            was_cut |= self.rules.finder(search.family).walk.was_cut;
            failures += 1;
            if failures == count {
                break;
            }
        }
        if !was_cut {
            entry.level = MAX_LENGTH;
        }
        self.stalls.push(entry);
        progress
    }

    /// Tries the entries in order, starting over after any step.
    pub(super) fn exhaust(&mut self, entries: &[Entry]) -> End {
        loop {
            if let Some(end) = self.end() {
                return end;
            }
            let deadline = self.rules.deadline;
            if !entries.iter().any(|&entry| deadline.passed() || self.try_entry(entry)) {
                return self.end().unwrap_or(End::Stalled);
            }
        }
    }
}
