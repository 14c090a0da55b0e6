//! The generic core of whiprate: chains, subsets and trials, and the strategies that rate with them.
//!
//! A [`Strategy`] lists the rules that may be used. A [`Solver`] rates a problem under it, or explains the
//! rating in steps. `docs/glossary.md` explains the words.
//!
//! This crate is internal to whiprate, whose own crate has the stable interface.

mod board;
mod chains;
mod driver;
pub mod inference;
mod lanes;
mod miss;
mod rule;
mod schedule;
mod solutions;
mod splitting;
mod strategy;
mod subsets;
#[cfg(test)]
mod tests;
mod ticker;
mod trial;
mod upkeep;
mod vector;

pub use driver::{End, Offers, Opening, Outcome, Path, Solver};
pub use rule::{MAX_LENGTH, Offer, Query, Rule};
pub use solutions::{Solutions, solutions};
pub use strategy::{Place, Strategy};
pub use subsets::splits::{Covers, splits};
pub use trial::{Class, Refutation};
pub use vector::{choose_vectors, has_wide_vectors, with_vectors};
