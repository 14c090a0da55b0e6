//! The rating of Nicolas Juillerat's Sudoku Explainer 1.2.1, step for step.
//!
//! A [`Solver`] walks the one path that the rating is defined by, and [`Ratings`] reads SER, EP and ED off it.
//! Which of two equal steps comes first can change the rating, so every scan here keeps Sudoku Explainer's
//! order, and its oddities.
//!
//! This crate is internal to whiprate, whose own crate has the stable interface.

mod bits;
mod chains;
mod geometry;
mod grid;
mod patterns;
#[cfg(test)]
mod samples;
mod settled;
mod solver;
mod step;
mod techniques;

pub use geometry::{Candidate, Variable};
pub use solver::{End, Options, Ratings, Solver};
pub use step::{Effect, Premise, Step, Tenths};
