//! The candidates that are left, seen from every variable at once.

use std::ops::{Index, IndexMut, RangeInclusive};

use crate::bits::{ALL, CellSet, Nine, ones, single};
use crate::geometry::{Candidate, HOUSES, VARIABLES, Variable, cell_at, houses_of, peers};
use crate::hint::Effect;

/// For each variable, the members that are still candidates. A filled cell has none.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Marks([Nine; VARIABLES]);

impl Index<Variable> for Marks {
    type Output = Nine;

    fn index(&self, variable: Variable) -> &Nine {
        &self.0[variable.index()]
    }
}

impl IndexMut<Variable> for Marks {
    fn index_mut(&mut self, variable: Variable) -> &mut Nine {
        &mut self.0[variable.index()]
    }
}

impl Marks {
    pub fn has(&self, candidate: Candidate) -> bool {
        let (cell, bit) = candidate.places()[0];
        self[cell] & bit != 0
    }

    /// The candidates of an `earlier` grid that are false in this one, whose cells are `filled` so.
    pub fn lost_since(&self, earlier: &Self, filled: &[Nine; 81]) -> Vec<Candidate> {
        let mut lost = Vec::with_capacity(32);
        for (cell, filled) in filled.iter().enumerate() {
            let digits = earlier.0[cell] & !(self.0[cell] | filled);
            if digits != 0 {
                lost.extend(Variable::of_cell(cell).members(digits));
            }
        }
        lost
    }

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
            let word = cells
                .iter()
                .rev()
                .fold(0, |word, &digits| word << 9 | u64::from(digits));
            ones(word).for_each(|bit| all.push(Candidate(first + bit as u16)));
        }
        all
    }

    /// The candidates that `cells` have among `digits`, by cell and digit.
    pub fn candidates(&self, cells: CellSet, digits: Nine) -> impl Iterator<Item = Candidate> {
        ones(cells).flat_map(move |cell| Variable::of_cell(cell).members(self.0[cell] & digits))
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

/// The cells, houses and digits that have lost a candidate since some moment. A pattern that lies within one house
/// or one digit, and was not there then, need be looked for only in these.
///
/// ```text
/// bits 0..27 houses, 27..36 digits, 36..117 cells
/// ```
#[derive(Clone, Copy, Default)]
pub struct Changes(u128);

impl Changes {
    pub const ALL: Self = Self(!0);

    pub fn of(removed: Candidate) -> Self {
        static OF_CELL: [u128; 81] = {
            let (mut table, mut at) = ([0; 81], 0);
            while at < 27 * 9 {
                let cell = cell_at(at / 9, at % 9);
                table[cell] |= 1 << (at / 9) | 1 << (HOUSES.end + 9 + cell);
                at += 1;
            }
            table
        };
        Self(OF_CELL[removed.cell()] | u128::from(1u64 << (HOUSES.end + removed.digit())))
    }

    /// Some houses and digits, laid out as above, and all cells.
    pub fn among(houses_and_digits: u64) -> Self {
        Self(!0 << (HOUSES.end + 9) | u128::from(houses_and_digits))
    }

    pub fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn cells(self) -> CellSet {
        self.0 >> (HOUSES.end + 9)
    }

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn houses(self) -> impl Iterator<Item = usize> {
        ones(self.0 as u32 & ((1 << HOUSES.end) - 1))
    }

    pub fn digits(self) -> Nine {
        (self.0 >> HOUSES.end) as Nine & ALL
    }
}

/// A puzzle on its way to the solution.
#[derive(Clone)]
pub struct SerGrid {
    pub marks: Marks,
    pub room: Room,
    /// The digit of each filled cell, as a set.
    pub filled: [Nine; 81],
    /// For each digit, the cells that hold it as a candidate.
    pub planes: [CellSet; 9],
    /// And those that it fills.
    pub values: [CellSet; 9],
}

impl SerGrid {
    /// A cell with one candidate counts as given.
    pub fn new(cells: &[Nine; 81]) -> Self {
        let mut grid = Self {
            marks: Marks([0; VARIABLES]),
            room: Room {
                empty: [9; HOUSES.end],
                missing: [9; 9],
            },
            filled: [0; 81],
            planes: [0; 9],
            values: [0; 9],
        };
        let mut given = [0; HOUSES.end];
        for cell in (0..81).filter(|&cell| single(cells[cell] & ALL)) {
            houses_of(cell)
                .into_iter()
                .for_each(|house| given[house] |= cells[cell]);
            grid.fill(Variable::of_cell(cell).member(cells[cell].trailing_zeros() as usize));
        }
        for (cell, &digits) in cells.iter().enumerate() {
            let digits = houses_of(cell)
                .into_iter()
                .fold(digits & ALL, |left, house| left & !given[house]);
            grid.marks.0[cell] = digits;
        }
        for candidate in grid.marks.all() {
            candidate
                .places()
                .iter()
                .for_each(|&(variable, bit)| grid.marks.0[variable.index()] |= bit);
            grid.planes[candidate.digit()] |= 1 << candidate.cell();
        }
        grid
    }

    /// Writes a digit into its cell, and removes nothing.
    pub fn fill(&mut self, placed: Candidate) {
        self.values[placed.digit()] |= 1 << placed.cell();
        self.filled[placed.cell()] = 1 << placed.digit();
        houses_of(placed.cell())
            .into_iter()
            .for_each(|house| self.room.empty[house] -= 1);
        self.room.missing[placed.digit()] = self.room.missing[placed.digit()].saturating_sub(1);
    }

    #[inline(always)]
    pub fn remove(&mut self, candidate: Candidate) -> Changes {
        self.marks.remove(candidate);
        self.planes[candidate.digit()] &= !(1 << candidate.cell());
        Changes::of(candidate)
    }

    pub fn place(&mut self, placed: Candidate) -> Changes {
        self.fill(placed);
        let (cell, digit) = (placed.cell(), placed.digit());
        let mut changes = Changes::default();
        for peer in ones(self.planes[digit] & peers(cell)) {
            changes.add(self.remove(Variable::of_cell(peer).member(digit)));
        }
        for gone in self.marks.members(Variable::of_cell(cell)) {
            changes.add(self.remove(gone));
        }
        changes
    }

    pub fn apply(&mut self, effect: &Effect) -> Changes {
        match *effect {
            Effect::Place(candidate) => self.place(candidate),
            Effect::Remove(ref gone) => {
                Changes(gone.iter().fold(0, |all, &gone| all | self.remove(gone).0))
            }
        }
    }

    /// The cells whose number of candidates is in a range, which starts at 3 or less and ends at 3 or less, or at 9.
    pub fn cells_with(&self, sizes: RangeInclusive<usize>) -> CellSet {
        let mut at_least = [!0, 0, 0, 0, 0];
        for plane in self.planes {
            (1..5)
                .rev()
                .for_each(|size| at_least[size] |= at_least[size - 1] & plane);
        }
        at_least[*sizes.start()] & !at_least.get(sizes.end() + 1).unwrap_or(&0)
    }

    pub fn is_full(&self) -> bool {
        self.room.empty == [0; HOUSES.end]
    }
}
