//! Thin wrappers round the internal crates, so that none of their types is promised.

pub mod error;
pub mod model;
pub mod options;
pub mod path;
pub mod puzzle;
pub mod rater;
