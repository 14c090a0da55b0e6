//! The generic core of whiprate: constraint models, chains and the strategies that rate with them.
//!
//! A [`Model`] has labels, variables and links, and a [`Problem`] adds givens. A [`Strategy`] lists the
//! rules that may be used. A [`Solver`] rates the problem under it, or explains the rating in [`Step`]s.
//!
//! This crate is internal to whiprate, whose own crate has the stable interface.

mod bits;
mod board;
mod chains;
mod deadline;
mod driver;
mod family;
pub mod inference;
mod model;
mod notation;
mod problem;
pub mod record;
mod solutions;
mod splitting;
mod state;
mod step;
mod strategy;
mod subsets;
#[cfg(test)]
mod tests;
mod trial;
mod upkeep;
mod vector;

pub use deadline::Deadline;
pub use driver::{End, Offers, Outcome, Path, Solver};
pub use family::{Family, ForcingPattern, Form};
pub use model::{Geometry, Group, Label, Model, ModelBuilder, SubsetFamily, SubsetStyle, Variable};
pub use notation::conclusions;
pub use problem::Problem;
pub use solutions::{Solutions, solutions};
pub use state::{Relation, State};
pub use step::{Branch, Cell, Fork, Hardest, Pattern, Right, Special, Step};
pub use strategy::{MAX_LENGTH, Offer, Place, Query, Rule, Strategy};
pub use trial::Class;
