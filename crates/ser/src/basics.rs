//! Singles, pointing and claiming all at once, for where their order and their difficulty do not matter.

use std::array::from_fn;

use whiprate_model::ser::{SerRule, Tenths};
use whiprate_sudoku::solver::{BAND, Band, BandSolver};

use crate::bits::{CellSet, ones};
use crate::geometry::Variable;
use crate::grid::{Changes, SerGrid};

/// Where those techniques stall in a grid.
pub struct Basics(BandSolver);

fn joined(band: impl Fn(usize) -> Band) -> CellSet {
    (0..3).fold(0, |all, at| all | CellSet::from(band(at)) << (27 * at))
}

impl Basics {
    /// The difficulty of the hardest of them.
    pub fn difficulty() -> Tenths {
        SerRule::Claiming.base()
    }

    /// `None` on a contradiction.
    pub fn of(grid: &SerGrid) -> Option<Self> {
        let places = |digit: usize| grid.planes[digit] | grid.values[digit];
        let band = |band| from_fn(|digit| (places(digit) >> (27 * band)) as Band & BAND);
        let mut solver = BandSolver::new(from_fn(band));
        solver.settle().then_some(Self(solver))
    }

    pub fn is_solved(&self) -> bool {
        self.0.undecided() == [0; 3]
    }

    /// Takes the grid there.
    pub fn apply(&self, grid: &mut SerGrid) -> Changes {
        let (places, undecided) = (self.0.places(), self.0.undecided());
        let (undecided, mut changes) = (joined(|band| undecided[band]), Changes::default());
        for (digit, plane) in grid.planes.into_iter().enumerate() {
            let left = joined(|band| places[band][digit]);
            for cell in ones(plane & !(left & undecided)) {
                let candidate = Variable::of_cell(cell).member(digit);
                changes.add(grid.remove(candidate));
                if left >> cell & 1 != 0 {
                    grid.fill(candidate);
                }
            }
        }
        changes
    }
}
