//! The candidates that are left, seen from every variable at once.

use std::ops::Index;

use crate::bits::{ALL, Cells, Nine, Ones, several, single, size};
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

    /// The candidates of the cells that have several, by cell and digit.
    pub fn undecided(&self) -> impl Iterator<Item = Candidate> {
        (0..81).map(Variable::of_cell).filter(|&cell| several(self[cell])).flat_map(|cell| self.members(cell))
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

    /// Takes a bit from one variable only, and gives what is left.
    pub fn strike(&mut self, variable: Variable, bit: Nine) -> Nine {
        let mask = &mut self.0[variable.index()];
        *mask &= !bit;
        *mask
    }

    pub fn remove(&mut self, candidate: Candidate) {
        for &(variable, bit) in candidate.places() {
            self.strike(variable, bit);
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
