//! The rating of Nicolas Juillerat's Sudoku Explainer 1.2.1, step for step.
//!
//! A [`SerExplainer`] walks the one path that the rating is defined by, and [`SerRatings`] reads SER, EP and ED off it.
//! Which of two equal steps comes first can change the rating, so every scan here keeps Sudoku Explainer's
//! order, and its oddities.
//!
//! This crate is internal to whiprate, whose own crate has the stable interface.

mod basics;
mod bits;
mod chains;
mod closure;
mod describe;
mod explainer;
mod geometry;
mod grid;
mod hint;
mod lookahead;
mod patterns;
#[cfg(test)]
mod samples;
mod settled;
mod techniques;

pub use explainer::{PathEnd, SerExplainer, SerRatings};
pub use geometry::Candidate;
pub use hint::{Effect, Hint};
pub use techniques::SerOptions;
pub use whiprate_model::ser::{SerRule, Tenths};
