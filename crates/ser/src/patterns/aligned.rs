//! Aligned pair and triplet exclusion. An *excluder* is a cell with at most n candidates that sees all n
//! base cells. An assignment of digits to the base is impossible if it repeats a digit in a house or takes
//! every candidate of an excluder; a candidate that is in no possible assignment goes.
//!
//! Only bases with two excluders or more are examined, and each of them once.

use crate::bits::{ALL, Cells, Nine, Ones, select};
use crate::geometry::{Candidate, Variable, peers, peers_in_order};
use crate::grid::{Grid, Marks};
use crate::step::Step;

/// Assignments to two cells: bit `9 * y + z` gives the first the digit y and the second z.
type Pairs = u128;

const FIRST_COLUMN: Pairs = ((1 << 81) - 1) / ALL as Pairs;
const DIAGONAL: Pairs = ((1 << 90) - 1) / ((1 << 10) - 1);

/// For each set of digits: the assignments that give the first cell one of them, and those that take them all.
static BY_DIGITS: [(Pairs, Pairs); 512] = {
    let mut table = [(0, 0); 512];
    let mut at = 0;
    while at < 512 * 81 {
        let (digits, y, z) = (at / 81, at / 9 % 9, at % 9);
        table[digits].0 |= ((digits >> y & 1) as Pairs) << (9 * y + z);
        table[digits].1 |= ((digits & !(1 << y | 1 << z) == 0) as Pairs) << (9 * y + z);
        at += 1;
    }
    table
};

fn first_in(digits: Nine) -> Pairs {
    BY_DIGITS[usize::from(digits & ALL)].0
}

fn second_in(digits: Nine) -> Pairs {
    FIRST_COLUMN * Pairs::from(digits)
}

fn taking(digits: Nine) -> Pairs {
    BY_DIGITS[usize::from(digits & ALL)].1
}

/// Two base cells.
struct Base<'m> {
    marks: &'m Marks,
    cells: [usize; 2],
    /// The small cells that see both.
    excluders: Cells,
    /// Their assignments that repeat no digit in a house.
    pairs: Pairs,
}

impl Base<'_> {
    /// Whether each candidate of the two cells is in one of the `possible` assignments.
    fn is_spared_by(&self, possible: Pairs) -> bool {
        const LOW: Pairs = FIRST_COLUMN * 0xff;
        let rows = (((possible & LOW) + LOW) | possible) & !LOW;
        let columns = (0..9).fold(0, |columns, y| columns | (possible >> (9 * y)) as Nine) & ALL;
        (rows == first_in(self.marks.digits(self.cells[0])) & !LOW)
            & (columns == self.marks.digits(self.cells[1]))
    }

    /// The candidates of the two cells that are in none.
    fn excluded_by(&self, possible: Pairs) -> impl Iterator<Item = Candidate> {
        let unused = [first_in, second_in].map(|giving| select(|digit| possible & giving(1 << digit) == 0));
        (0..2).flat_map(move |at| self.marks.candidates(1 << self.cells[at], unused[at]))
    }

    fn candidates(&self, third: Cells) -> impl Iterator<Item = Candidate> {
        self.marks.candidates(1 << self.cells[0] | 1 << self.cells[1] | third, ALL)
    }

    fn alone(&self) -> Option<Step> {
        let possible =
            Ones(self.excluders).fold(self.pairs, |left, cell| left & !taking(self.marks.digits(cell)));
        if self.is_spared_by(possible) {
            return None;
        }
        Step::remove("aligned pair exclusion", 62, self.excluded_by(possible))
            .map(|step| step.because(self.candidates(0)))
    }

    fn with(&self, third: usize) -> Option<Step> {
        // It has two or three candidates, so the middle one may be the last again.
        let held = self.marks.digits(third);
        let choices = [held & held.wrapping_neg(), held & (held - 1), 1 << held.ilog2()]
            .map(|set| set & set.wrapping_neg());
        let [sees_first, sees_second] = self.cells.map(|cell| (peers(third) >> cell & 1) as Nine);
        let mut possible =
            choices.map(|x| self.pairs & !first_in(x * sees_first) & !second_in(x * sees_second));
        for digits in Ones(self.excluders & peers(third)).map(|cell| self.marks.digits(cell)) {
            possible = std::array::from_fn(|at| possible[at] & !taking(digits & !choices[at]));
        }
        let any = possible[0] | possible[1] | possible[2];
        if self.is_spared_by(any) & !possible.contains(&0) {
            return None;
        }
        let own = (0..3).filter(|&at| possible[at] == 0).fold(0, |own, at| own | choices[at]);
        let targets = self.excluded_by(any).chain(Variable::of_cell(third).members(own));
        Some(Step::remove("aligned triplet exclusion", 75, targets)?.because(self.candidates(1 << third)))
    }
}

/// The cells that see two or more of `cells`.
fn seeing_two(cells: Cells) -> Cells {
    Ones(cells).fold((0, 0), |(once, twice), cell| (once | peers(cell), twice | once & peers(cell))).1
}

fn before(cell: usize) -> Cells {
    (1 << cell) - 1
}

/// Tries the pairs of empty cells that see two `small` cells, by later cell and then earlier cell.
fn first_step(grid: &Grid, small: Cells, step: impl Fn(&Base) -> Option<Step>) -> Option<Step> {
    let (marks, empty) = (&grid.marks, grid.cells_with(1..=9));
    Ones(empty).find_map(|later| {
        Ones(seeing_two(small & peers(later)) & empty & before(later)).find_map(|earlier| {
            let repeats = DIAGONAL * (peers(later) >> earlier & 1);
            let pairs = first_in(marks.digits(earlier)) & second_in(marks.digits(later)) & !repeats;
            step(&Base {
                marks,
                cells: [earlier, later],
                excluders: small & peers(earlier) & peers(later),
                pairs,
            })
        })
    })
}

pub fn pair(grid: &Grid) -> Option<Step> {
    first_step(grid, grid.cells_with(2..=2), |base| base.alone())
}

/// The third base cell is a small cell that sees one of the other two.
pub fn triplet(grid: &Grid) -> Option<Step> {
    let small = grid.cells_with(2..=3);
    first_step(grid, small, |base| {
        let [earlier, later] = base.cells;
        let near = (peers(earlier) | peers(later)) & !(1 << earlier | 1 << later);
        let mut thirds = small & near & seeing_two(base.excluders);
        // A base has come before if one of these two cells could be the third of an earlier pair.
        let see_each_other = peers(earlier) >> later & 1 != 0;
        for cell in base.cells.into_iter().filter(|&cell| small >> cell & 1 != 0) {
            thirds &= !(before(cell) & if see_each_other { near } else { peers(cell) });
        }
        // The order matters only once there is a step.
        Ones(thirds).find_map(|third| base.with(third))?;
        let mut in_order = peers_in_order(earlier, thirds).chain(peers_in_order(later, thirds));
        in_order.find_map(|third| base.with(third))
    })
}
