//! The candidates of a classic Sudoku as bit masks, which patterns are matched on.

use whiprate_kinds::sudoku::Grid;
use whiprate_model::{Label, State, ones};

/// A set of digits: bit d for digit d.
pub(super) type Digits = u16;

pub(super) const GRID: Grid = Grid::CLASSIC;

/// Every set of `size` digits.
pub(super) fn digit_sets(size: u32) -> impl Iterator<Item = Digits> + Clone {
    // The next greater number with as many bits set.
    let next = |&set: &Digits| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (carried ^ set) >> (set.trailing_zeros() + 2)).filter(|&set| set < 1 << 9)
    };
    std::iter::successors(Some((1 << size) - 1), next)
}

pub(super) fn cell_names(cells: impl IntoIterator<Item = usize>) -> Vec<String> {
    cells.into_iter().map(|cell| GRID.cell_name(cell)).collect()
}

/// The labels of some digits in a cell.
pub(super) fn labels(cell: usize, digits: Digits) -> impl Iterator<Item = Label> + Clone {
    ones(digits).map(move |digit| GRID.label(cell, digit))
}

/// The candidates of a cell; none once it is decided.
pub(super) fn candidates(state: &State, cell: usize) -> Digits {
    GRID.candidates(state, cell) as Digits
}

/// The candidates of every cell.
pub(super) fn all_candidates(state: &State) -> [Digits; 81] {
    // Seven cells fill all but one bit of a word.
    let (words, mut cells) = (&state.candidate_words()[..12], [0; 84]);
    for (at, seven) in cells.as_chunks_mut::<7>().0.iter_mut().enumerate() {
        let below = words[at.saturating_sub(1)].unbounded_shr(64 - at as u32);
        let word = words[at] << at | below;
        *seven = std::array::from_fn(|cell| (word >> (9 * cell)) as Digits & 0x1ff);
    }
    std::array::from_fn(|cell| cells[cell])
}

/// Some cells of each block, with bit `3 * row + column` for a cell's place in its block.
pub(super) type Blocks = [u16; 9];

/// Where each digit is a candidate.
pub(super) struct Places(pub(super) [Blocks; 9]);

impl Places {
    pub(super) fn new(cells: &[Digits; 81]) -> Self {
        let mut places = [[0; 9]; 9];
        for (block, position) in (0..81).map(|at| (at / 9, at % 9)) {
            for digit in ones(cells[GRID.block_cell(block, position)]) {
                places[digit][block] |= 1 << position;
            }
        }
        Self(places)
    }

    /// The cells that have all of these digits.
    pub(super) fn of_all(&self, digits: Digits) -> Blocks {
        ones(digits).fold([0x1ff; 9], |all, digit| {
            std::array::from_fn(|at| all[at] & self.0[digit][at])
        })
    }
}

/// The six orders of three things: the even ones, then the odd ones.
pub(super) const ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [1, 2, 0],
    [2, 0, 1],
    [0, 2, 1],
    [1, 0, 2],
    [2, 1, 0],
];
