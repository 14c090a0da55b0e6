//! The Sudoku model of whiprate and the patterns that only Sudoku has.

pub mod generator;
pub mod solver;
