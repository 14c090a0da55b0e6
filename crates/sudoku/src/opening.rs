//! Singles and whips\[1\] on the classic grid, in a few words of bits. They solve nearly half of all puzzles.
//!
//! The solution is known, so a single is a cell whose true digit has no false rival in one of its four variables.

use std::array::from_fn;

use whiprate_csp::{Opening, with_vectors};
use whiprate_kinds::sudoku::Grid;
use whiprate_model::{BitSet, Problem, State, ones};

use crate::bands::{BAND, Band, LANES, Places, houses_with, propagate};

const GRID: Grid = Grid::CLASSIC;

/// Adds singles to the `decided` cells until there is none. Returns the false candidates that are left.
#[inline(always)]
fn take_singles(solution: &Places, decided: &mut [Band; 3]) -> Places {
    let mut rivals = [[0; LANES]; 3];
    loop {
        let (mut contested, mut hidden) = ([0; 3], [0; 3]);
        for digit in 0..LANES {
            let own = [solution[0][digit], solution[1][digit], solution[2][digit]];
            let seen = houses_with([
                own[0] & decided[0],
                own[1] & decided[1],
                own[2] & decided[2],
            ]);
            let cells = if digit < 9 { BAND } else { 0 };
            let mut left = [0; 3];
            for (band, [row, column, block]) in seen.into_iter().enumerate() {
                left[band] = cells & !(decided[band] | own[band] | row | column | block);
                rivals[band][digit] = left[band];
                contested[band] |= left[band];
            }
            for (band, [row, column, block]) in houses_with(left).into_iter().enumerate() {
                hidden[band] |= own[band] & !(row & column & block);
            }
        }
        let now = from_fn(|band| hidden[band] | BAND & !contested[band]);
        if std::mem::replace(decided, now) == now || now == [BAND; 3] {
            return rivals;
        }
    }
}

/// The opening of a classic Sudoku that is given by its clues and has one solution.
pub fn opening(problem: &Problem) -> Option<Opening<'_>> {
    let labels = problem.solution.as_ref()?;
    problem.excluded.is_empty().then_some(())?;
    let (mut solution, mut decided) = ([[0; LANES]; 3], [0; 3]);
    for (cell, digit) in labels.iter().map(|&label| GRID.cell_and_digit(label)) {
        solution[cell / 27][digit] |= 1 << (cell % 27);
    }
    for (cell, _) in problem
        .givens
        .iter()
        .map(|&given| GRID.cell_and_digit(given))
    {
        decided[cell / 27] |= 1 << (cell % 27);
    }
    let rivals = with_vectors(
        #[inline(always)]
        || take_singles(&solution, &mut decided),
    );
    if decided == [BAND; 3] {
        return Some(Opening::SolvedBySingles);
    }
    let before: Places =
        from_fn(|band| from_fn(|digit| solution[band][digit] | rivals[band][digit]));
    let mut places = before;
    let undecided = propagate(&mut places)?;
    if undecided == [0; 3] {
        return Some(Opening::SolvedByWhips);
    }
    let mut candidates = BitSet::empty(problem.model.label_count());
    let mut values = candidates.clone();
    for (band, (digits, undecided)) in places.iter().zip(undecided).enumerate() {
        for cell in ones(undecided) {
            let held = (0..9).fold(0, |held, digit| held | (digits[digit] >> cell & 1) << digit);
            candidates.insert_all(GRID.label(27 * band + cell, 0).index(), held);
        }
    }
    for &label in labels {
        let (cell, _) = GRID.cell_and_digit(label);
        values.insert_all(label.index(), !undecided[cell / 27] >> (cell % 27) & 1);
    }
    Some(Opening::Reaches {
        state: Box::new(State::of(&problem.model, candidates, values)),
        has_whip: places != before,
    })
}
