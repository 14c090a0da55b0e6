//! Where a subset or a fish can remove something, found for all sizes at once from the solution.
//!
//! The solution pairs the cells of a house with its digits, and the rows of a digit with its columns. A hidden
//! subset leaves a naked one in the rest of its house, and a fish in columns one in rows, so those need no lanes.

use std::array::from_fn;

use whiprate_csp::Covers;

use crate::bits::with_vectors;
use crate::geometry::{HOUSES, ROWS, houses_of};
use crate::grid::{Changes, Marks};

/// The houses and digits that may have a subset or a fish, and all cells. `solution` has digits from 0.
pub fn splits(marks: &Marks, solution: &[u8; 81]) -> Changes {
    let (mut houses, mut digits) = ([Covers::default(); 9], [Covers::default(); 9]);
    for (cell, digit) in solution.iter().map(|&own| usize::from(own)).enumerate() {
        for house in houses_of(cell) {
            houses[digit][house] = marks.digits(cell);
        }
        digits[cell % 9][digit] = marks.spots(ROWS.start + cell / 9)[digit];
    }
    let own: [Covers; 9] = from_fn(|at| [1 << at; _]);
    let (houses, digits) = with_vectors(
        #[inline(always)]
        || {
            (
                whiprate_csp::splits(&mut houses, &own),
                whiprate_csp::splits(&mut digits, &own),
            )
        },
    );
    let lanes = houses[..HOUSES.end].iter().chain(&digits[..9]).rev();
    Changes::among(lanes.fold(0, |all, &own| all << 1 | u64::from(own != 0)))
}
