//! Kakuro: each sector, a run of white cells, holds different digits with a given sum.
//!
//! Cells are named as in the written form, where the black top row and left column are row and column 1.

mod combinations;
mod model;
mod read;

pub use self::combinations::MissingDigits;
pub use self::model::Layout;

/// A set of digits: bit d stands for the digit d.
type Digits = u16;

const ALL_DIGITS: Digits = 0b11_1111_1110;

fn digits(set: Digits) -> impl Iterator<Item = usize> + Clone {
    (1..=9).filter(move |digit| set >> digit & 1 != 0)
}

fn written(set: Digits) -> String {
    digits(set).map(|digit| digit.to_string()).collect()
}

/// A Kakuro.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kakuro {
    side: usize,
    /// Whether each cell is white, by rows, the black top row and left column included.
    is_white: Vec<bool>,
    /// Those across, then those down.
    sectors: Vec<Sector>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Sector {
    is_down: bool,
    /// The black cell that holds the sum.
    head: usize,
    sum: usize,
    cells: Vec<usize>,
    /// The sets of digits that could fill it.
    combinations: Vec<Digits>,
}
