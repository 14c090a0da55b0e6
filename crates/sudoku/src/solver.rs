//! Brute force for the classic grid: whether some candidates allow no solution, one or several.
//!
//! It draws singles and the interactions of lines with blocks, for all digits at once (see `bands`). When these
//! stall, a cell is guessed both ways. Every deduction removes only candidates that are in no solution, so the
//! count is exact.

use std::ops::ControlFlow;

use whiprate_csp::with_vectors;
use whiprate_kinds::sudoku::classic;
use whiprate_model::ones;

pub use crate::bands::{BAND, Band};
use crate::bands::{Places, ROW, counts, propagate};

/// How many solutions a grid of candidates has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// The candidates contradict each other.
    None,
    /// The only solution: digits 1 to 9, row by row.
    One([u8; 81]),
    /// At least two.
    Several,
}

/// Solves the grid whose cell `i` may hold digit `d` if bit `d - 1` of `candidates[i]` is set.
pub fn solve(candidates: &[u16; 81]) -> Solutions {
    solve_within(candidates, u64::MAX).expect("no search lasts that long")
}

/// The same, or `None` if that takes far more guesses than any known puzzle needs.
///
/// Guesses are made in cells only, so a contradiction among the places of a few digits in a nearly empty
/// grid can stay unseen for seconds. A search that also branches on those places finds it at once.
pub fn solve_quickly(candidates: &[u16; 81]) -> Option<Solutions> {
    solve_within(candidates, 50_000)
}

fn solve_within(candidates: &[u16; 81], mut guesses: u64) -> Option<Solutions> {
    let mut found = Solutions::None;
    let end = BandSolver::from_candidates(candidates).search_within(&mut guesses, &mut |solved| {
        if found == Solutions::None {
            found = Solutions::One(solved.digits());
            ControlFlow::Continue(())
        } else {
            found = Solutions::Several;
            ControlFlow::Break(())
        }
    });
    (end.is_continue() || found == Solutions::Several).then_some(found)
}

/// For each cell of each band, the other cells that it sees, by band.
static PEERS: [[[Band; 3]; 27]; 3] = {
    let mut peers = [[[0; 3]; 27]; 3];
    let mut index = 0;
    while index < 81 * 3 {
        let (cell, band) = (index / 3, index % 3);
        peers[cell / 27][cell % 27][band] = (classic::PEERS[cell] >> (27 * band)) as Band & BAND;
        index += 1;
    }
    peers
};

/// Keeps only `cell` in its row. The next propagation clears its block, its column and its other digits.
#[inline(always)]
fn place(band: &mut Band, cell: u32) {
    *band &= !(ROW << (cell / 9 * 9)) | 1 << cell;
}

/// The candidates that are left on one branch of the search.
#[derive(Clone)]
pub struct BandSolver {
    cells: Places,
    undecided: [Band; 3],
}

impl BandSolver {
    /// Starts from where each digit may go, by band and then by digit.
    pub fn new(cells: [[Band; 9]; 3]) -> Self {
        Self {
            cells: cells
                .map(|band| std::array::from_fn(|digit| band.get(digit).map_or(0, |own| *own))),
            undecided: [BAND; 3],
        }
    }

    /// Takes the givens all at once, which spares the first rounds of propagation.
    pub fn from_candidates(candidates: &[u16; 81]) -> Self {
        let mut cells = [[0; 9]; 3];
        let mut seen = [[0; 3]; 9];
        for (band, masks) in candidates.chunks_exact(27).enumerate() {
            let restricted = masks
                .iter()
                .rfold(0, |set, &mask| set << 1 | Band::from(mask != 0o777));
            cells[band] = [BAND & !restricted; 9];
            for cell in ones(restricted) {
                let mask = masks[cell] & 0o777;
                if mask != 0 && mask & (mask - 1) == 0 {
                    let digit = mask.trailing_zeros() as usize;
                    cells[band][digit] |= 1 << cell;
                    seen[digit] =
                        std::array::from_fn(|other| seen[digit][other] | PEERS[band][cell][other]);
                } else {
                    for (digit, places) in cells[band].iter_mut().enumerate() {
                        *places |= Band::from(mask >> digit & 1) << cell;
                    }
                }
            }
        }
        Self::new(std::array::from_fn(|band| {
            std::array::from_fn(|d| cells[band][d] & !seen[d][band])
        }))
    }

    /// Where each digit may still go, by band and then by digit.
    #[inline]
    pub fn places(&self) -> [[Band; 9]; 3] {
        self.cells
            .map(|band| std::array::from_fn(|digit| band[digit]))
    }

    /// The cells of each band that are not known to be decided.
    pub fn undecided(&self) -> [Band; 3] {
        self.undecided
    }

    /// A copy in which the digit, from 0, stands in that cell of the band. Its consequences are yet to be drawn.
    #[inline]
    pub fn with(&self, band: usize, digit: usize, cell: u32) -> Self {
        let mut next = self.clone();
        place(&mut next.cells[band][digit], cell);
        next
    }

    /// Takes the digit, from 0, out of these cells of the band.
    #[inline]
    pub fn remove(&mut self, band: usize, digit: usize, cells: Band) {
        self.cells[band][digit] &= !cells;
    }

    /// Draws every cheap consequence. False on a contradiction.
    pub fn settle(&mut self) -> bool {
        let undecided = propagate(&mut self.cells);
        undecided.map(|cells| self.undecided = cells).is_some()
    }

    /// Calls `visit` with each solution until it breaks.
    pub fn search(self, visit: &mut impl FnMut(&Self) -> ControlFlow<()>) -> ControlFlow<()> {
        self.search_within(&mut { u64::MAX }, visit)
    }

    /// The same, but also breaks when the guesses are used up.
    fn search_within(
        mut self,
        guesses: &mut u64,
        visit: &mut impl FnMut(&Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        while self.settle() {
            let Some((band, cell)) = with_vectors(
                #[inline(always)]
                || self.cell_to_guess(),
            ) else {
                return visit(&self);
            };
            let Some(digit) = self.cells[band]
                .iter()
                .position(|places| places >> cell & 1 != 0)
            else {
                break;
            };
            if *guesses == 0 {
                return ControlFlow::Break(());
            }
            *guesses -= 1;
            self.with(band, digit, cell).search_within(guesses, visit)?;
            self.cells[band][digit] &= !(1 << cell);
        }
        ControlFlow::Continue(())
    }

    /// The bivalue cell that sees the most undecided cells, since either digit there has many consequences.
    #[inline(always)]
    fn cell_to_guess(&self) -> Option<(usize, u32)> {
        if self.undecided == [0; 3] {
            return None;
        }
        let (mut best, mut bivalue) = (0, [0; 3]);
        for (bivalue, digits) in bivalue.iter_mut().zip(&self.cells) {
            let [_, twice, thrice] = counts(digits);
            *bivalue = twice & !thrice;
        }
        let choices = if bivalue == [0; 3] {
            self.undecided
        } else {
            bivalue
        };
        for (band, cells) in (0..).zip(choices) {
            for cell in ones(cells).map(|cell| cell as u32) {
                let seen = PEERS[band as usize][cell as usize];
                let [own, next, last] = [0, 1, 2]
                    .map(|n| (band as usize + n) % 3)
                    .map(|b| seen[b] & self.undecided[b]);
                // In the other bands a cell sees one column, so a shift by one keeps them apart in one word.
                let score = (u64::from(own) << 32 | u64::from(next | last << 1)).count_ones();
                best = best.max(score << 8 | band << 5 | cell);
            }
        }
        Some(((best >> 5 & 3) as usize, best & 31))
    }

    fn digits(&self) -> [u8; 81] {
        let mut grid = [0; 81];
        for (band, cells) in self.cells.iter().zip(grid.chunks_exact_mut(27)) {
            for (digit, &places) in (1..=9).zip(band) {
                for row in [0, 9, 18] {
                    cells[row + (places >> row).trailing_zeros() as usize] = digit;
                }
            }
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// The first puzzle of Denis Berthier's cbg-000 collection.
    const PUZZLE: &str =
        "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361";

    fn backtrack(mut grid: [u16; 81], open: u128, found: &mut Vec<[u8; 81]>) {
        let Some(cell) = (0..81)
            .filter(|cell| open >> cell & 1 != 0)
            .min_by_key(|&c| grid[c].count_ones())
        else {
            return found.push(grid.map(|mask| mask.trailing_zeros() as u8 + 1));
        };
        let allowed = grid[cell];
        for bit in (0..9)
            .map(|digit| 1 << digit)
            .filter(|bit| allowed & bit != 0)
        {
            if found.len() < 2 {
                grid[cell] = bit;
                let mut next = grid;
                for other in (0..81).filter(|&other| other != cell) {
                    let block = |cell: usize| (cell / 27, cell % 9 / 3);
                    if other / 9 == cell / 9 || other % 9 == cell % 9 || block(other) == block(cell)
                    {
                        next[other] &= !bit;
                    }
                }
                backtrack(next, open & !(1 << cell), found);
            }
        }
    }

    fn plain(grid: &[u16; 81]) -> Solutions {
        let mut found = Vec::new();
        backtrack(*grid, (1 << 81) - 1, &mut found);
        match found[..] {
            [] => Solutions::None,
            [only] => Solutions::One(only),
            _ => Solutions::Several,
        }
    }

    #[test]
    fn agrees_with_plain_backtracking() {
        let givens: [u16; 81] = std::array::from_fn(|cell| match PUZZLE.as_bytes()[cell] {
            b'.' => 0o777,
            digit => 1 << (digit - b'1'),
        });
        let Solutions::One(solution) = plain(&givens) else {
            panic!("the puzzle is valid")
        };
        assert_eq!(solve(&givens), Solutions::One(solution));
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut outcomes = [0; 3];
        for round in 0..1500 {
            let mut grid = solution.map(|digit| match random.random_bool(0.36) {
                true => 1 << (digit - 1),
                false if round % 2 == 0 => 0o777,
                false => {
                    1 << (digit - 1) | random.random_range(0..512) | random.random_range(0..512)
                }
            });
            if round % 3 == 0 {
                grid[random.random_range(0..81)] = random.random_range(0..512);
            }
            let expected = plain(&grid);
            assert_eq!(solve(&grid), expected, "{grid:?}");
            outcomes[match expected {
                Solutions::None => 0,
                Solutions::One(_) => 1,
                Solutions::Several => 2,
            }] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }

    #[test]
    fn a_search_that_is_cut_short_gives_no_verdict() {
        assert_eq!(solve_within(&[0o777; 81], 3), None);
        assert_eq!(solve_quickly(&[0o777; 81]), Some(Solutions::Several));
    }

    #[test]
    fn degenerate_grids() {
        assert_eq!(solve(&[0o777; 81]), Solutions::Several);
        assert_eq!(solve(&[0; 81]), Solutions::None);
        assert_eq!(solve(&[0o377; 81]), Solutions::None);
        for second in [1, 9, 10, 72] {
            let mut grid = [0o777; 81];
            (grid[0], grid[second]) = (1, 1);
            assert_eq!(solve(&grid), Solutions::None);
        }
    }
}
