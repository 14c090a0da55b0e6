//! The way in: one problem, and what can be asked about it.

use super::opening::{FindOpening, Opening};
use super::outcome::{End, Outcome, Path};
use super::rules::Rules;
use super::run::{Pace, Run};
use super::shared::{SharedSweeps, Solved};
use super::workspace::Workspace;
use crate::schedule::Source;
use crate::strategy::Strategy;
use crate::upkeep;
use whiprate_model::{BitSet, Deadline, Hardest, Problem, State};

/// From this level on, it pays to ask first whether any length will do.
const DOUBT_FROM: usize = 8;
/// The same in a state of many candidates.
const DOUBT_LARGE_FROM: usize = 4;
const LARGE: usize = 500;

/// What the rating's schedule is followed for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Rating,
    Path,
    State,
}

/// Works on one problem.
pub struct Solver<'p> {
    pub(crate) problem: &'p Problem,
    pub(super) unique: bool,
    pub(crate) workspace: Workspace,
    /// The state after singles.
    settled: Option<State<'p>>,
    find_opening: FindOpening,
    /// Once it was looked for.
    opening: Option<Option<Opening<'p>>>,
    shared: Option<SharedSweeps<'p>>,
    names_loosely: bool,
}

impl<'p> Solver<'p> {
    /// A solver that may assume one solution if `unique` is set.
    pub fn new(problem: &'p Problem, unique: bool) -> Self {
        Self {
            problem,
            unique,
            workspace: Workspace::new(),
            settled: None,
            find_opening: |_| None,
            opening: None,
            shared: None,
            names_loosely: false,
        }
    }

    /// Lets ratings start from the opening that this finds. It changes no result.
    pub fn open_with(&mut self, find: FindOpening) {
        self.find_opening = find;
    }

    /// Makes the ratings that follow keep their work for each other. It changes no result.
    pub fn share_work(&mut self) {
        // Where there may be no solution, equal candidates do not mean equal values.
        if self.problem.solution.is_some() {
            self.shared.get_or_insert_default();
        }
    }

    /// Lets a rating by braids name a whip as its hardest step, which changes no level. It then writes no braid
    /// out, and where work is shared it borrows the level of narrower chains once it is known to need that.
    pub fn name_loosely(&mut self) {
        self.names_loosely = true;
    }

    pub(crate) fn settled(&mut self) -> &State<'p> {
        self.settled.get_or_insert_with(|| {
            let mut state = self.problem.start();
            upkeep::settle(&mut state, None);
            state
        })
    }

    /// The labels that are worth trying as targets: no sound rule removes one of a solution.
    pub(crate) fn suspects(&self, state: &State) -> BitSet {
        let mut suspects = BitSet::full(self.problem.model.label_count());
        let solution = self.problem.solution.as_deref().unwrap_or_default();
        if solution.iter().fold(true, |all, &label| {
            all & (state.is_candidate(label) | state.is_value(label))
        }) {
            solution
                .iter()
                .for_each(|label| suspects.remove(label.index()));
        }
        suspects
    }

    fn follow_schedule(
        &mut self,
        strategy: &Strategy,
        (state, hardest): (State<'p>, Hardest),
        purpose: Purpose,
        deadline: &Deadline,
    ) -> Path<'p> {
        // Such a rule comes before every chain, and must see each state.
        let watches = strategy
            .entries
            .iter()
            .any(|entry| entry.level == 1 && matches!(entry.source, Source::Added(_)));
        let pace = if watches {
            Pace::OneByOne
        } else {
            Pace::Sweeping
        };
        let suspects = self.suspects(&state);
        let rules = Rules::new(strategy, &mut self.workspace, self.unique, deadline);
        let mut run = Run::new(rules, pace, &suspects, state, purpose == Purpose::Path);
        (run.hardest, run.names_loosely) = (hardest, self.names_loosely);
        // The opening has exhausted the first level.
        if let Some(Some(Opening::Reaches { state, .. })) = &self.opening
            && state.candidates == run.state().candidates
            && strategy.opens_plainly()
        {
            run.stalls.extend(&strategy.schedule()[0]);
        }
        run.shared = self.shared.as_mut().filter(|_| purpose == Purpose::Rating);
        let mut widest = strategy
            .widest_braids()
            .filter(|_| purpose == Purpose::Rating);
        let lends_to = widest.filter(|_| self.names_loosely && run.shared.is_some());
        // A level at which narrower chains have solved the puzzle need only be reached.
        let narrower = run
            .shared
            .as_ref()
            .and_then(|all| all.solved_by_narrower(strategy));
        let enough = narrower.map(|solved| solved.hardest.clone());
        let (mut end, mut stall) = (run.exhaust(&[]), None);
        for (level, entries) in (1..).zip(strategy.schedule()) {
            let is_costly = |_: &mut _| {
                level >= DOUBT_FROM
                    || level >= DOUBT_LARGE_FROM && run.state().candidates.len() > LARGE
            };
            if end != End::Stalled
                || widest
                    .take_if(is_costly)
                    .is_some_and(|widest| run.is_beyond(widest))
            {
                break;
            }
            if purpose != Purpose::State {
                deadline.note_level(level as u32);
            }
            if let Some(enough) = enough
                .as_ref()
                .filter(|own| level == usize::from(own.level()))
            {
                run.hardest = enough.clone();
                return run.finish(End::Solved);
            }
            if lends_to.is_some() {
                stall = Some((level, run.state().clone()));
            }
            end = run.exhaust(entries);
        }
        let path = run.finish(end);
        let hardest = &path.outcome.hardest;
        let stall =
            stall.filter(|&(level, _)| end == End::Solved && level == usize::from(hardest.level()));
        if let (Some(braids), Some((_, stall)), Some(shared)) = (lends_to, stall, &mut self.shared)
        {
            shared.solved.push(Solved {
                braids,
                hardest: hardest.clone(),
                stall,
            });
        }
        path
    }

    /// The hardest step of narrower chains that have solved the puzzle, if these braids need as long a one. That is
    /// so if they stall one level lower, and being confluent they can start where those chains stalled.
    fn as_hard_as_narrower(&mut self, strategy: &Strategy, deadline: &Deadline) -> Option<Hardest> {
        let shared = self.shared.as_ref()?;
        let solved = shared.solved_by_narrower(strategy)?;
        let hardest = solved.hardest.clone();
        let braids = strategy.braids_at(hardest.level() - 1)?;
        if shared.fall_short(braids) {
            return Some(hardest);
        } else if Rules::is_idle(&solved.stall, braids) {
            // Without g-labels, g-braids stall without looking.
            return None;
        }
        let state = solved.stall.clone();
        let suspects = self.suspects(&state);
        let rules = Rules::new(strategy, &mut self.workspace, self.unique, deadline);
        let mut run = Run::new(rules, Pace::Sweeping, &suspects, state, false);
        run.hardest = hardest.clone();
        run.shared = self.shared.as_mut();
        (run.exhaust(&[braids]) == End::Stalled).then_some(hardest)
    }

    /// The rating under a strategy: the least of its orders.
    pub fn rate(&mut self, strategy: &Strategy, deadline: &Deadline) -> Outcome {
        let first = self.rate_by_schedule(strategy, deadline);
        let lower = self.lower_path(strategy, &first, deadline);
        lower.map_or(first, |path| path.outcome)
    }

    fn rate_by_schedule(&mut self, strategy: &Strategy, deadline: &Deadline) -> Outcome {
        let solved = |hardest| Outcome {
            end: End::Solved,
            hardest,
        };
        if let Some(hardest) = self.as_hard_as_narrower(strategy, deadline) {
            return solved(hardest);
        }
        let (find, problem) = (self.find_opening, self.problem);
        let start = match self.opening.get_or_insert_with(|| find(problem)) {
            Some(Opening::SolvedBySingles) => return solved(Hardest::default()),
            Some(Opening::SolvedByWhips) if strategy.opens_plainly() => {
                return solved(Hardest::first_level());
            }
            Some(Opening::Reaches { state, has_whip }) if strategy.opens_plainly() => {
                let hardest = has_whip.then(Hardest::first_level).unwrap_or_default();
                (State::clone(state), hardest)
            }
            _ => match self.settled() {
                settled if settled.is_solved() => return solved(Hardest::default()),
                settled => (settled.clone(), Hardest::default()),
            },
        };
        self.follow_schedule(strategy, start, Purpose::Rating, deadline)
            .outcome
    }

    /// Applies a strategy to any state of the problem for as long as it can, as a rating would.
    pub fn close(
        &mut self,
        strategy: &Strategy,
        state: &mut State<'p>,
        deadline: &Deadline,
    ) -> End {
        let start = (state.clone(), Hardest::default());
        let path = self.follow_schedule(strategy, start, Purpose::State, deadline);
        *state = path.state;
        path.outcome.end
    }

    /// The simplest-first path from any state of the problem.
    pub fn resume(
        &mut self,
        strategy: &Strategy,
        state: State<'p>,
        deadline: &Deadline,
    ) -> Path<'p> {
        let suspects = self.suspects(&state);
        let rules = Rules::new(strategy, &mut self.workspace, self.unique, deadline);
        let mut run = Run::new(rules, Pace::SimplestFirst, &suspects, state, true);
        let end = run.exhaust(&strategy.entries);
        run.finish(end)
    }

    /// A path whose hardest step has the level of the rating.
    pub fn explain(&mut self, strategy: &Strategy, deadline: &Deadline) -> Path<'p> {
        // The rating mostly stalls where the path has.
        self.share_work();
        let state = self.problem.start();
        let suspects = self.suspects(&state);
        let rules = Rules::new(strategy, &mut self.workspace, self.unique, deadline);
        let mut run = Run::new(rules, Pace::SimplestFirst, &suspects, state, true);
        run.shared = self.shared.as_mut();
        // The rating would come to the same state, so it can start there.
        let end = run.exhaust(strategy.confluent_opening());
        if end != End::Stalled {
            return run.finish(end);
        }
        let opened = (run.state().clone(), run.hardest.clone());
        let end = run.exhaust(&strategy.entries);
        let mut path = run.finish(end);
        if end == End::Timeout {
            return path;
        }
        let rating = self
            .follow_schedule(strategy, opened, Purpose::Rating, deadline)
            .outcome;
        if let Some(lower) = self.lower_path(strategy, &rating, deadline) {
            return lower;
        }
        let same_level =
            rating.end != End::Solved || rating.hardest.level() == path.outcome.hardest.level();
        if rating.end == End::Timeout {
            path.outcome.end = End::Timeout;
        } else if rating.end != path.outcome.end || !same_level {
            let start = (self.problem.start(), Hardest::default());
            path = self.follow_schedule(strategy, start, Purpose::Path, deadline);
        }
        path
    }
}
