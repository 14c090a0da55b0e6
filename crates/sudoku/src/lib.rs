//! The Sudoku model of whiprate and the patterns that only Sudoku has.

pub mod generator;
mod grid;
pub mod inference;
mod model;
mod puzzle;
pub mod rules;
pub mod solver;

pub use grid::{ALPHABET, Grid, VariableType};
pub use model::{builder, model};
pub use puzzle::{Sudoku, SudokuError};
