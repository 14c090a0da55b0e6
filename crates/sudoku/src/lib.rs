//! The patterns that only Sudoku has, and fast solvers for the classic grid and for its variants.
//!
//! This crate is internal to whiprate, whose own crate has the stable interface.

mod bands;
pub mod inference;
pub mod opening;
pub mod rules;
pub mod solver;
pub mod variant_solver;
