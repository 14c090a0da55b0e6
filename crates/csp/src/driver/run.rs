//! Applies rules to one state until it is solved or none applies.
//!
//! An entry that has found nothing, a *stall*, is not asked again until the state changes, and nor is an entry
//! that it includes. If its search never met the limit, the stall holds for every length.

use std::ops::ControlFlow;

use rand::Rng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::outcome::{End, Outcome, Path};
use super::rules::Rules;

use super::shared::SharedSweeps;
use crate::board::Sieve;
use crate::chains::{ChainFinder, ChainQuery, Hit};
use crate::miss::Miss;
use crate::rule::MAX_LENGTH;
use crate::schedule::{Entry, LONGEST_SWEPT, Source};
use crate::upkeep;
use whiprate_model::{BitSet, Family, Hardest, Label, Pattern, Relation, Rights, State, Step};

/// Room for the steps of most paths.
const USUAL_STEPS: usize = 96;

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
    pub(super) shared: Option<&'r mut SharedSweeps<'m>>,
    /// Breaks ties at random, in the search for another order.
    pub(super) dice: Option<ChaCha8Rng>,
    /// Whether the hardest step may be called a whip when it is a braid.
    pub(super) names_loosely: bool,
    /// The labels that may be false.
    suspects: &'r BitSet,
    state: State<'m>,
    pub(super) hardest: Hardest,
    path: Option<Vec<Step>>,
    /// The label to try first as a target.
    cursor: usize,
    targets: Vec<Label>,
    /// Candidates that another rating has shown to have no chain of the entry at hand.
    survivors: Option<BitSet>,
    /// Entries that are known to find nothing in the state.
    pub(super) stalls: Vec<Entry>,
    /// The guardians of relations that were split. Their parts are in force, so they need not come back.
    split: FxHashSet<(Vec<Label>, Rights)>,
}

impl<'r, 'm> Run<'r, 'm> {
    pub(super) fn new(
        mut rules: Rules<'r>,
        pace: Pace,
        suspects: &'r BitSet,
        state: State<'m>,
        records: bool,
    ) -> Self {
        rules.subsets.suspects =
            Some(suspects).filter(|some| some.len() < state.model().label_count());
        let mut run = Self {
            rules,
            shared: None,
            dice: None,
            names_loosely: false,
            pace,
            suspects,
            state,
            hardest: Hardest::default(),
            path: records.then(|| Vec::with_capacity(USUAL_STEPS)),
            cursor: 0,
            targets: Vec::new(),
            survivors: None,
            stalls: Vec::new(),
            split: FxHashSet::default(),
        };
        run.settle();
        run
    }

    pub(super) fn finish(self, end: End) -> Path<'m> {
        let hardest = self.hardest;
        Path {
            outcome: Outcome { end, hardest },
            steps: self.path.unwrap_or_default(),
            state: self.state,
        }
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
        let before = self.state.candidates.len();
        self.hardest.count(&step);
        step.apply(&mut self.state);
        if let Pattern::Split { relation, .. } = &step.pattern {
            let key = |relation: &Relation| (relation.guardians.clone(), relation.rights);
            self.split.insert(key(relation));
            self.state
                .relations
                .retain(|relation| !self.split.contains(&key(relation)));
        }
        if let Some(path) = &mut self.path {
            path.push(step);
        }
        self.settle();
        let keeps_candidates = before == self.state.candidates.len();
        let needs_relations = |entry: &Entry| matches!(entry.source, Source::Family(family) if family.uses_relations());
        self.stalls
            .retain(|entry| keeps_candidates && !needs_relations(entry));
    }

    fn take_hit(&mut self, query: &ChainQuery, hit: Hit) {
        match hit.step {
            Some(step) if self.path.is_some() => return self.take(step),
            Some(step) => self.hardest.count(&step),
            None => {}
        }
        self.state.eliminate(hit.target);
        if self.state.may_have_singles() {
            self.rules
                .finder(query.family)
                .try_to_complete(&mut self.state, hit.target);
        }
        self.settle();
        self.stalls.clear();
    }

    /// A step that is no longer than this need not be written.
    fn write_above(&self) -> u8 {
        if self.path.is_some() {
            0
        } else {
            self.hardest.counted_level()
        }
    }

    /// Eliminates the next target that has a chain.
    fn take_next(&mut self, query: &ChainQuery) -> Result<(), Miss> {
        let targets = self
            .state
            .candidates
            .common_from(self.suspects, self.cursor);
        let write_above = self.write_above();
        let finder = self.rules.finder(query.family);
        let hit = finder.first(&self.state, query, targets.map(Label::new), write_above)?;
        if self.pace != Pace::SimplestFirst {
            self.cursor = hit.target.index();
        }
        self.take_hit(query, hit);
        Ok(())
    }

    /// Eliminates a random one of the targets that have a chain.
    fn take_any(&mut self, query: &ChainQuery) -> Result<(), Miss> {
        let targets = self.state.candidates.common_from(self.suspects, 0);
        let mut targets: Vec<_> = targets.map(Label::new).collect();
        self.dice.iter_mut().for_each(|dice| targets.shuffle(dice));
        let finder = self.rules.finder(query.family);
        let hit = finder.first(&self.state, query, targets.into_iter(), 0)?;
        self.take_hit(query, hit);
        Ok(())
    }

    /// Eliminates one target that has a chain or, in a sweep, all of those that singles refute as quickly.
    fn take_likeliest(&mut self, query: &ChainQuery, sweeps: bool) -> Result<(), Miss> {
        let query = &mut ChainQuery {
            is_sifted: true,
            ..*query
        };
        let mut targets = std::mem::take(&mut self.targets);
        let (mut progress, mut miss) = (false, Miss::new(self.survivors.is_some()));
        for rounds in Sieve::tiers(query.level) {
            let finder = self.rules.finder(query.family);
            query.is_tight = *rounds.start() == query.level;
            miss |= finder.sift(&self.state, query, self.suspects, rounds, &mut targets);
            let mut rest = targets.iter().copied();
            while rest.len() > 0 && (!progress || sweeps && self.is_open()) {
                let (state, write_above) = (&self.state, self.write_above());
                let (suspects, survivors) = (self.suspects, self.survivors.as_ref());
                let survives = |z: Label| survivors.is_some_and(|all| all.contains(z.index()));
                let is_live = |&z: &Label| {
                    state.is_candidate(z) & suspects.contains(z.index()) & !survives(z)
                };
                let live = rest.by_ref().filter(is_live);
                let finder = self.rules.finder(query.family);
                match finder.first(state, query, live, write_above) {
                    Ok(hit) => self.take_hit(query, hit),
                    Err(failure) => {
                        miss |= failure;
                        break;
                    }
                }
                (progress, query.is_tight) = (true, false);
            }
            if progress {
                break;
            }
        }
        self.targets = targets;
        progress.then_some(()).ok_or(miss)
    }

    fn is_open(&self) -> bool {
        !self.state.is_solved() && !self.state.is_contradictory()
    }

    /// Takes steps of one entry, or their result from another rating, and tells whether there was one.
    fn try_entry(&mut self, entry: Entry) -> bool {
        if self.stalls.iter().any(|stall| stall.includes(entry))
            || Rules::is_idle(&self.state, entry)
        {
            return false;
        }
        let is_generic =
            matches!(entry.source, Source::Family(_)) && self.state.relations().is_empty();
        // A path asks for the shortest chains after every step, and those are not worth a note.
        let is_shared = is_generic && (self.path.is_none() || entry.level > 2);
        let Some(shared) = self.shared.as_ref().filter(|_| is_shared) else {
            return self.search(entry);
        };
        if shared.stalls(entry, &self.state) {
            self.stalls.push(entry);
            return false;
        }
        let sweeps = self.sweeps(entry);
        if let Some((state, hardest)) = shared
            .sweep(entry, &self.state, &self.hardest)
            .filter(|_| sweeps)
        {
            self.state.clone_from(state);
            self.hardest.count_all(hardest);
            self.stalls.clear();
            return true;
        }
        let from = (self.state.candidates.clone(), self.hardest.counted_level());
        self.survivors = shared.survivors(entry, &self.state).cloned();
        let progress = self.search(entry);
        self.survivors = None;
        if let Some(shared) = self
            .shared
            .as_mut()
            .filter(|_| !self.rules.deadline.passed())
        {
            self.stalls
                .last()
                .into_iter()
                .for_each(|&stall| shared.note_stall(stall, &self.state));
            if progress && sweeps {
                shared.note_sweep(entry, from, &self.state, &self.hardest);
            }
        }
        progress
    }

    /// Whether another rating has found nothing for the entry in this state.
    fn is_known_stall(&self, entry: Entry) -> bool {
        let stalls = |shared: &&mut SharedSweeps| shared.stalls(entry, &self.state);
        self.state.relations().is_empty() && self.shared.as_ref().is_some_and(stalls)
    }

    fn sweeps(&self, entry: Entry) -> bool {
        self.pace == Pace::Sweeping && entry.level <= LONGEST_SWEPT
    }

    fn search(&mut self, mut entry: Entry) -> bool {
        let Some(queries) = self.rules.queries(self.state.model(), entry) else {
            let mut first = None;
            self.targets.clear();
            if entry.source == Source::Family(Family::G2Whips) {
                let suspects = self.state.candidates.common_from(self.suspects, 0);
                self.targets.extend(suspects.map(Label::new));
            }
            let searched = self
                .rules
                .find(&self.state, entry, &self.targets, &mut |step| {
                    // A detection is offered only once, so it is never passed over.
                    let may_wait = step.relations.is_empty();
                    first = Some(step);
                    match self
                        .dice
                        .as_mut()
                        .is_some_and(|dice| may_wait && dice.random())
                    {
                        true => ControlFlow::Continue(()),
                        false => ControlFlow::Break(()),
                    }
                });
            if !self.targets.is_empty() && searched == ControlFlow::Continue(Miss::AtAnyLength) {
                entry.level = MAX_LENGTH;
            }
            self.stalls.extend(first.is_none().then_some(entry));
            return first.map(|step| self.take(step)).is_some();
        };
        let sweeps = self.sweeps(entry);
        if self.pace == Pace::Sweeping {
            self.cursor = 0;
        }
        let (mut progress, mut failures, mut miss) = (false, 0, Miss::AtAnyLength);
        let count = queries.clone().count();
        for query in queries.cycle() {
            // A rating removes one target at a time, so that it goes the same way with and without a path.
            let query = ChainQuery {
                all_targets: self.pace == Pace::SimplestFirst,
                is_written: self.path.is_some(),
                names_loosely: self.names_loosely,
                ..query
            };
            loop {
                let taken = if self.dice.is_some() {
                    self.take_any(&query)
                } else if ChainFinder::can_sift(&self.state, &query, self.suspects) {
                    self.take_likeliest(&query, sweeps)
                } else {
                    self.take_next(&query)
                };
                if let Err(failure) = taken {
                    miss |= failure;
                    break;
                }
                if !sweeps || !self.is_open() {
                    return true;
                }
                if self.is_known_stall(entry) {
                    self.stalls.push(entry);
                    return true;
                }
                (progress, failures, miss) = (true, 0, Miss::AtAnyLength);
            }
            failures += 1;
            if failures == count {
                break;
            }
        }
        if miss == Miss::AtAnyLength {
            entry.level = MAX_LENGTH;
        }
        self.stalls.push(entry);
        progress
    }

    /// Whether the state is beyond all chains of this family, and all that it includes.
    pub(super) fn is_beyond(&mut self, widest: Family) -> bool {
        self.rules.finder(widest).trials_stall(
            &self.state,
            widest.form().has_groups(),
            self.suspects,
        )
    }

    pub(super) fn state(&self) -> &State<'m> {
        &self.state
    }

    /// Tries the entries in order, starting over after any step.
    pub(super) fn exhaust(&mut self, entries: &[Entry]) -> End {
        loop {
            if let Some(end) = self.end() {
                return end;
            }
            let deadline = self.rules.deadline;
            if !entries
                .iter()
                .any(|&entry| deadline.passed() || self.try_entry(entry))
            {
                return self.end().unwrap_or(End::Stalled);
            }
        }
    }
}
