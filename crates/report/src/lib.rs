//! Statistics and comparisons of rated tables, written as text, JSON, Markdown or HTML.
//!
//! The crate sees ratings only as cells of a table, so it works alike on whiprate's own output and on
//! published columns. It is internal to whiprate: its interface may change in any release.

mod compare;
mod correlation;
mod document;
mod render;
mod stats;
mod table;
mod value;

pub use compare::{Comparison, Contest, Join, JoinKey, Lap, Pair};
pub use document::{Document, Format};
pub use stats::{Statistics, StatsOptions, Tally};
pub use table::{Error, Problem, Table};
pub use value::Value;
