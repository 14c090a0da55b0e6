//! The candidates that are left, seen from every variable at once.

use std::ops::{Index, Range};

use crate::bits::{ALL, Cells, Nine, Ones, single, size};
use crate::geometry::{Candidate, HOUSES, ROWS, VARIABLES, Variable, houses_of};

/// For each variable, the members that are still candidates. A filled cell has none.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Marks([Nine; VARIABLES]);

impl Index<Variable> for Marks {
    type Output = Nine;

    fn index(&self, variable: Variable) -> &Nine {
        &self.0[variable.index()]
    }
}

impl Marks {
    /// The candidates of a cell.
    pub fn digits(&self, cell: usize) -> Nine {
        self.0[cell]
    }

    /// For each digit, its positions in a house.
    pub fn spots(&self, house: usize) -> &[Nine; 9] {
        &self.0[81..].as_chunks().0[house]
    }

    /// The masks of all variables, in order.
    pub fn masks(&self) -> &[Nine; VARIABLES] {
        &self.0
    }

    pub fn members(&self, variable: Variable) -> impl Iterator<Item = Candidate> + Clone + use<> {
        variable.members(self[variable])
    }

    /// Every candidate, by cell and digit.
    pub fn all(&self) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(256);
        // Seven cells fill a word, in which a candidate's bit is its number less that of the first.
        for (cells, first) in self.0[..81].chunks(7).zip((0..).step_by(63)) {
            let word = cells.iter().rev().fold(0, |word, &digits| word << 9 | u64::from(digits));
            Ones(word).for_each(|bit| all.push(Candidate(first + bit as u16)));
        }
        all
    }

    /// Visits the variables of a range that have two members.
    pub fn each_bivalue(&self, range: Range<usize>, mut visit: impl FnMut(Variable)) {
        for (masks, first) in self.0[range.clone()].chunks(64).zip(range.step_by(64)) {
            let word = masks.iter().rev().fold(0, |word, &mask| word << 1 | u64::from(size(mask) == 2));
            Ones(word).for_each(|bit| visit(Variable((first + bit) as u16)));
        }
    }

    /// The cells that hold a digit as a candidate.
    pub fn plane(&self, digit: usize) -> Cells {
        ROWS.rev().fold(0, |cells, row| cells << 9 | Cells::from(self.spots(row)[digit]))
    }

    /// The cells whose number of candidates passes a test.
    pub fn cells_by_size(&self, test: impl Fn(usize) -> bool) -> Cells {
        (0..81).rev().fold(0, |cells, cell| cells << 1 | Cells::from(test(size(self.0[cell]))))
    }

    /// The candidates that `cells` have among `digits`, by cell and digit.
    pub fn candidates(&self, cells: Cells, digits: Nine) -> impl Iterator<Item = Candidate> {
        Ones(cells).flat_map(move |cell| Variable::of_cell(cell).members(self.0[cell] & digits))
    }

    pub fn remove(&mut self, candidate: Candidate) {
        for &(variable, bit) in candidate.places() {
            self.0[variable.index()] &= !bit;
        }
    }
}

/// How far the board is filled. Some patterns are looked for only where there is room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Room {
    /// The number of empty cells in each house.
    pub empty: [u8; HOUSES.end],
    /// How often each digit is still to be placed.
    pub missing: [u8; 9],
}

/// A puzzle on its way to the solution.
#[derive(Clone)]
pub struct Grid {
    pub marks: Marks,
    pub room: Room,
}

impl Grid {
    /// A cell with one candidate counts as given.
    pub fn new(cells: &[Nine; 81]) -> Self {
        let mut grid =
            Self { marks: Marks([0; VARIABLES]), room: Room { empty: [9; HOUSES.end], missing: [9; 9] } };
        let mut given = [0; HOUSES.end];
        for cell in (0..81).filter(|&cell| single(cells[cell] & ALL)) {
            houses_of(cell).into_iter().for_each(|house| given[house] |= cells[cell]);
            grid.count(Variable::of_cell(cell).member(cells[cell].trailing_zeros() as usize));
        }
        for (cell, &digits) in cells.iter().enumerate() {
            let digits = houses_of(cell).into_iter().fold(digits & ALL, |left, house| left & !given[house]);
            for &(variable, bit) in Variable::of_cell(cell).members(digits).flat_map(Candidate::places) {
                grid.marks.0[variable.index()] |= bit;
            }
        }
        grid
    }

    fn count(&mut self, placed: Candidate) {
        houses_of(placed.cell()).into_iter().for_each(|house| self.room.empty[house] -= 1);
        self.room.missing[placed.digit()] = self.room.missing[placed.digit()].saturating_sub(1);
    }

    pub fn place(&mut self, candidate: Candidate) {
        self.count(candidate);
        for &(variable, _) in candidate.places() {
            self.marks.members(variable).for_each(|member| self.marks.remove(member));
        }
    }

    pub fn is_full(&self) -> bool {
        self.room.empty == [0; HOUSES.end]
    }
}
