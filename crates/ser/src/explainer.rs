//! The path through a puzzle, and the three ratings that it gives.

use whiprate_model::ser::{SerRule, Tenths};
use whiprate_model::{Deadline, Stage, Value};

use crate::basics::Basics;
use crate::chains::{InnerCache, Nesting, TimedOut};
use crate::describe;
use crate::grid::SerGrid;
use crate::hint::{Effect, Hint};
use crate::lookahead::Lookahead;
use crate::patterns::singles::place_all;
use crate::techniques::{Searched, SerOptions};

/// Why a path ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathEnd {
    /// The grid is full.
    Solved,
    /// No technique offers a step.
    Stalled,
    /// The deadline has passed.
    Timeout,
}

/// Gives the steps of a puzzle's path one by one.
pub struct SerExplainer {
    grid: SerGrid,
    options: SerOptions,
    searched: Searched,
    ratings: SerRatings,
    lookahead: Option<Box<Lookahead>>,
    cache: InnerCache,
}

impl SerExplainer {
    /// Starts from the candidates of each cell, bit 0 for the digit 1. A cell with only one is a given.
    pub fn new(cells: &[u16; 81], options: SerOptions) -> Self {
        Self {
            grid: SerGrid::new(cells),
            options,
            searched: Searched::nothing(),
            ratings: SerRatings::default(),
            lookahead: None,
            cache: InnerCache::default(),
        }
    }

    /// Takes note of a solution, with digits from 0. It changes no step, but tells where subsets need not be sought.
    pub fn know(&mut self, solution: [u8; 81]) {
        self.searched.solution = Some(solution);
    }

    /// The ratings of the steps taken so far.
    pub fn ratings(&self) -> &SerRatings {
        &self.ratings
    }

    /// Finds the next step and applies it.
    pub fn step(&mut self, deadline: &Deadline) -> Result<Hint, PathEnd> {
        self.step_within((0, 30), deadline)
    }

    /// SER. The path is walked only until no harder step can come, so the grid need not be full afterwards.
    pub fn rate(&mut self, deadline: &Deadline) -> Result<Tenths, PathEnd> {
        match self
            .walk_past_basics(deadline)
            .unwrap_or_else(|| self.walk(None, deadline))
        {
            PathEnd::Solved => Ok(self.ratings.highest),
            end => Err(end),
        }
    }

    /// Supposes that the puzzle needs more than the basics, so that their steps need not be told apart. If it does
    /// not, nothing is kept but the steps up to EP.
    fn walk_past_basics(&mut self, deadline: &Deadline) -> Option<PathEnd> {
        while self.ratings.pearl.is_none() {
            self.step(deadline).ok()?;
        }
        let hardest = Basics::difficulty();
        let basics = (self.ratings.highest < hardest).then(|| Basics::of(&self.grid));
        let basics = basics.flatten().filter(|basics| !basics.is_solved())?;
        let before = (self.grid.clone(), self.ratings);
        self.searched.latest.add(basics.apply(&mut self.grid));
        self.ratings.highest = hardest;
        let end = self.walk(None, deadline);
        if self.ratings.highest > hardest {
            return Some(end);
        }
        (self.grid, self.ratings) = before;
        self.searched.forget();
        None
    }

    /// Whether SER is at least `least`; `None` if the time runs out. It is as soon as no technique that can
    /// be easier has a step, so a puzzle that stays unsolved reaches any value. [`Self::rate`] can go on from here.
    pub fn reaches(&mut self, least: Tenths, deadline: &Deadline) -> Option<bool> {
        let end = self.walk(Some(least), deadline);
        (end != PathEnd::Timeout).then_some(end == PathEnd::Stalled)
    }

    /// Takes steps until the rest is known to stay below a `limit`, or without one to be no harder than those
    /// taken. It has stalled once it reaches the limit.
    fn walk(&mut self, limit: Option<Tenths>, deadline: &Deadline) -> PathEnd {
        let last = SerRule::last_technique_below(limit.unwrap_or(Tenths::MAX));
        // Looking ahead costs about as much as a chain, so it is done after those.
        let mut looks_ahead = self.lookahead.is_some();
        loop {
            let budget = match limit {
                Some(limit) if self.ratings.highest >= limit => return PathEnd::Stalled,
                Some(limit) => limit - 1,
                None => self.ratings.highest,
            };
            // Techniques 1 to 14 lose nothing when candidates go, so those up to some difficulty stall in the
            // same grid in any order. Once EP is known, steps that raise no rating can be cut short.
            let free = self.ratings.pearl.map_or(0, |_| self.ratings.highest);
            let basics = (free >= Basics::difficulty()).then(|| Basics::of(&self.grid));
            let changes = match basics.flatten() {
                Some(basics) if basics.is_solved() => return PathEnd::Solved,
                Some(basics) => basics.apply(&mut self.grid),
                None => place_all(&mut self.grid, free),
            };
            self.searched.latest.add(changes);
            if looks_ahead && budget >= Lookahead::LEAST {
                match self.stays_within(budget, deadline) {
                    Ok(true) => return PathEnd::Solved,
                    Ok(false) => {}
                    Err(TimedOut) => return PathEnd::Timeout,
                }
            }
            match self.step_within((free, last), deadline) {
                Ok(step) => looks_ahead = step.complexity.is_some(),
                Err(end) => return end,
            }
        }
    }

    fn stays_within(&mut self, budget: Tenths, deadline: &Deadline) -> Result<bool, TimedOut> {
        self.lookahead.take_if(|ahead| ahead.budget > budget);
        let ahead = self
            .lookahead
            .get_or_insert_with(|| Box::new(Lookahead::new(&self.grid)));
        ahead.advance(
            &self.grid,
            budget,
            &Nesting::new(&self.grid.room, deadline, &self.cache),
        )?;
        Ok(ahead.is_solved())
    }

    fn step_within(&mut self, range: (Tenths, u8), deadline: &Deadline) -> Result<Hint, PathEnd> {
        if self.grid.is_full() {
            return Err(PathEnd::Solved);
        }
        let reached = Value::Tenths(self.ratings.highest);
        deadline.host().note(Stage::Level(reached));
        let nesting = Nesting::new(&self.grid.room, deadline, &self.cache);
        let step = self
            .searched
            .next_step(&self.grid, range, self.options, &nesting);
        let mut step = step
            .map_err(|TimedOut| PathEnd::Timeout)?
            .ok_or(PathEnd::Stalled)?;
        if self.options.explain && step.pattern.is_none() {
            step.pattern = describe::pattern(&self.grid, &step).map(Box::new);
        }
        self.cache.forget(&step.effect);
        self.searched.latest.add(self.grid.apply(&step.effect));
        self.ratings.add(&step);
        Ok(step)
    }
}

/// The ratings of a path so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SerRatings {
    /// The highest difficulty: SER, once the grid is full.
    pub highest: Tenths,
    /// The rule of the first step that has it.
    pub hardest: Option<SerRule>,
    /// EP: the highest difficulty up to the first placement, once there has been one.
    pub pearl: Option<Tenths>,
    /// ED: the difficulty of the first step.
    pub diamond: Option<Tenths>,
}

impl SerRatings {
    /// Takes the next step of the path into account.
    fn add(&mut self, step: &Hint) {
        if step.difficulty > self.highest {
            (self.highest, self.hardest) = (step.difficulty, Some(step.rule));
        }
        self.diamond.get_or_insert(step.difficulty);
        if matches!(step.effect, Effect::Place(_)) {
            self.pearl.get_or_insert(self.highest);
        }
    }
}
