//! Aligned pair and triplet exclusion. An *excluder* is a cell with at most n candidates that sees all n
//! base cells. An assignment of digits to the base is impossible if it repeats a digit in a house or takes
//! every candidate of an excluder; a candidate that is in no possible assignment goes.

use crate::bits::{Cells, Nine, Ones};
use crate::geometry::{Candidate, Variable, peers, peers_in_order};
use crate::grid::{Grid, Marks};
use crate::step::Step;

fn two_or_more(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// The digits that the last base cell cannot take once the others have taken `taken`.
fn barred(excluders: &[Nine], taken: Nine) -> Nine {
    excluders.iter().fold(0, |barred, &digits| match digits & !taken {
        0 => !0,
        left if left & (left - 1) == 0 => barred | left,
        _ => barred,
    })
}

/// The candidates of the base cells that are in no possible assignment.
fn excluded<const N: usize>(marks: &Marks, base: [usize; N], excluders: Cells) -> Vec<Candidate> {
    let held = base.map(|cell| marks.digits(cell));
    let all = held.iter().fold(0, |all, digits| all | digits);
    let (mut sets, mut count) = ([0; 20], 0);
    for digits in Ones(excluders).map(|cell| marks.digits(cell)) {
        sets[count] = digits;
        count += usize::from(digits & !all == 0);
    }
    let clash = |a: usize, b: usize, digit: Nine| if peers(base[a]) >> base[b] & 1 != 0 { digit } else { 0 };
    let mut possible = [0; N];
    for one in Ones(held[0]).map(|digit| 1 << digit) {
        // In a pair the second cell is the last, and this loop runs once.
        let seconds = if N == 2 { one } else { held[1] & !clash(0, 1, one) };
        for two in Ones(seconds).map(|digit| 1 << digit) {
            let seen = clash(0, N - 1, one) | clash(N - 2, N - 1, two);
            let last = held[N - 1] & !seen & !barred(&sets[..count], one | two);
            if last != 0 {
                possible[0] |= one;
                possible[N - 2] |= two;
                possible[N - 1] |= last;
            }
        }
        if possible == held {
            return Vec::new();
        }
    }
    (0..N).flat_map(|at| Variable::of_cell(base[at]).members(held[at] & !possible[at])).collect()
}

/// Tries the pairs of empty cells that have two common excluders, by later cell and then earlier cell.
fn pairs(
    marks: &Marks,
    small: Cells,
    mut step: impl FnMut(usize, usize, Cells) -> Option<Step>,
) -> Option<Step> {
    let empty = marks.cells_by_size(|size| size > 0);
    Ones(empty).find_map(|later| {
        let (_, partners) = Ones(small & peers(later))
            .fold((0, 0), |(once, twice), excluder| (once | peers(excluder), twice | once & peers(excluder)));
        Ones(partners & empty & ((1 << later) - 1))
            .find_map(|earlier| step(earlier, later, small & peers(earlier) & peers(later)))
    })
}

pub fn pair(grid: &Grid) -> Option<Step> {
    let marks = &grid.marks;
    pairs(marks, marks.cells_by_size(|size| size == 2), |earlier, later, excluders| {
        Step::remove("aligned pair exclusion", 62, excluded(marks, [earlier, later], excluders))
    })
}

pub fn triplet(grid: &Grid) -> Option<Step> {
    let marks = &grid.marks;
    let small = marks.cells_by_size(|size| matches!(size, 2 | 3));
    pairs(marks, small, |earlier, later, excluders| {
        let thirds = small & !(1 << earlier | 1 << later);
        let thirds = peers_in_order(earlier, thirds).chain(peers_in_order(later, thirds & !peers(earlier)));
        thirds.filter(|&third| two_or_more(excluders & peers(third))).find_map(|third| {
            let targets = excluded(marks, [earlier, later, third], excluders & peers(third));
            Step::remove("aligned triplet exclusion", 75, targets)
        })
    })
}
