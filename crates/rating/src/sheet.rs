//! The cells of one puzzle, each worked out when it is first needed, and only as far as it is needed.

use std::time::Duration;

use whiprate_kinds::Puzzle;
use whiprate_model::{Deadline, Host, Stage, Value};
use whiprate_sudoku::opening::opening;

use crate::columns::PuzzleWork;
use crate::condition::{Fact, Window};
use crate::configuration::NameError;
use crate::rated::{Cell, Known};
use crate::rater::Rater;
use crate::rating::Rating;

/// Gives the time since some fixed moment.
pub type Clock = fn() -> Duration;

pub(crate) struct Sheet<'p> {
    rater: &'p Rater,
    host: &'p Host,
    work: PuzzleWork<'p>,
    /// In the order of the rater's names.
    pub cells: Vec<Option<Cell>>,
    clock: Option<Clock>,
    /// With a clock, what each cell has taken.
    pub times: Vec<Duration>,
}

impl<'p> Sheet<'p> {
    /// Fails if any name does not exist for the puzzle, whether or not it will be needed.
    pub fn new(
        rater: &'p Rater,
        puzzle: &'p Puzzle,
        host: &'p Host,
        clock: Option<Clock>,
    ) -> Result<Self, NameError> {
        let ratings = &rater.ratings;
        ratings
            .iter()
            .try_for_each(|rating| rating.accepts(puzzle))?;
        let mut work = PuzzleWork::new(puzzle, rater.settings());
        if rater.takes_shortcuts {
            work.solver.name_loosely();
            if puzzle.is_classic() {
                work.solver.open_with(opening);
            }
        }
        let is_configuration = |rating: &&Rating| matches!(rating, Rating::Configuration(_));
        // No rating may be timed with work that another has done.
        if clock.is_none() && ratings.iter().filter(is_configuration).count() > 1 {
            work.solver.share_work();
        }
        Ok(Self {
            rater,
            host,
            work,
            cells: vec![None; ratings.len()],
            clock,
            times: clock.map_or_else(Vec::new, |_| vec![Duration::ZERO; ratings.len()]),
        })
    }

    fn work_on<R>(
        &mut self,
        index: usize,
        work: impl FnOnce(&Rating, &mut PuzzleWork, &Deadline) -> R,
    ) -> R {
        let deadline = self.host.deadline(self.rater.settings().timeout);
        self.host.note(Stage::Rating(&self.rater.names()[index]));
        let started = self.clock.map(|now| (now, now()));
        let result = work(&self.rater.ratings[index], &mut self.work, &deadline);
        if let Some((now, started)) = started {
            self.times[index] += now() - started;
        }
        result
    }

    pub fn cell(&mut self, index: usize) -> Result<&Cell, NameError> {
        let cell = match self.cells[index].take() {
            Some(cell) => cell,
            None => self.work_on(index, Rating::compute)?,
        };
        Ok(self.cells[index].insert(cell))
    }

    /// As much of a cell as a comparison needs.
    pub fn fact(&mut self, index: usize, window: Window) -> Result<Fact, NameError> {
        if self.cells[index].is_none() {
            match self.work_on(index, |rating, work, deadline| {
                rating.bound(work, window, deadline)
            })? {
                Some(Known::Below(limit)) => return Ok(Fact::Between(0.0, limit.next_down())),
                Some(Known::From(least)) => return Ok(Fact::Between(least, f64::INFINITY)),
                Some(Known::Exactly(rated)) => self.cells[index] = Some(Cell::Rated(rated)),
                None => {}
            }
        }
        Ok(match self.cell(index)? {
            Cell::Rated(rated) => Fact::Rating(rated.value),
            Cell::Text(text) => Fact::of_cell(text),
        })
    }

    /// Works out the first `count` cells.
    pub fn fill(&mut self, count: usize) -> Result<(), NameError> {
        let order = self.rater.order.iter();
        let mut wanted = order.filter(|&&index| index < count);
        wanted.try_for_each(|&index| self.cell(index).map(drop))
    }

    pub fn has_timeout(&self) -> bool {
        let mut cells = self.cells.iter().flatten();
        cells.any(|cell| cell.value() == Some(Value::Timeout))
    }

    /// The cells that [`Self::fill`] has worked out.
    pub fn into_cells(self, count: usize) -> Vec<Cell> {
        self.cells.into_iter().take(count).flatten().collect()
    }
}
