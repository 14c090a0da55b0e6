//! A set of candidates, laid out as the band solver has them.

use std::ops::{BitAnd, BitOr, Sub};

use whiprate_model::ones;
use whiprate_sudoku::solver::{Band, BandSolver};

use crate::digits::Digits;

/// A digit, from 0, in a cell of a band.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub band: usize,
    pub digit: usize,
    pub cell: u32,
}

impl Mark {
    pub fn supposed_in(self, solver: &BandSolver) -> BandSolver {
        solver.with(self.band, self.digit, self.cell)
    }

    pub fn remove_from(self, solver: &mut BandSolver) {
        solver.remove(self.band, self.digit, 1 << self.cell);
    }

    pub fn write_in(self, digits: &mut Digits) {
        digits[27 * self.band + self.cell as usize] = self.digit as u8 + 1;
    }
}

/// The cells of each digit in the first band, then in the second and in the third.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Marks([Band; 27]);

impl Marks {
    #[inline]
    pub fn left_in(solver: &BandSolver) -> Marks {
        let places = solver.places();
        Marks(std::array::from_fn(|at| places.as_flattened()[at]))
    }

    pub fn of(digits: &Digits) -> Marks {
        let mut marks = Marks::default();
        for (cell, &digit) in digits.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            marks.0[cell / 27 * 9 + usize::from(digit) - 1] |= 1 << (cell % 27);
        }
        marks
    }

    pub fn digits(&self) -> Digits {
        let mut digits = [0; 81];
        self.iter().for_each(|mark| mark.write_in(&mut digits));
        digits
    }

    #[inline]
    pub fn has(&self, mark: Mark) -> bool {
        self.0[9 * mark.band + mark.digit] >> mark.cell & 1 != 0
    }

    pub fn len(&self) -> u32 {
        self.0.iter().map(|cells| cells.count_ones()).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = Mark> {
        (0..27).flat_map(move |at| {
            ones(self.0[at]).map(move |cell| Mark {
                band: at / 9,
                digit: at % 9,
                cell: cell as u32,
            })
        })
    }

    /// Takes out the first.
    pub fn pop(&mut self) -> Option<Mark> {
        let mark = self.iter().next()?;
        self.0[9 * mark.band + mark.digit] &= !(1 << mark.cell);
        Some(mark)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $each:expr) => {
        impl $name for Marks {
            type Output = Marks;

            #[inline]
            fn $method(self, other: Marks) -> Marks {
                let each: fn(Band, Band) -> Band = $each;
                Marks(std::array::from_fn(|at| each(self.0[at], other.0[at])))
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);
