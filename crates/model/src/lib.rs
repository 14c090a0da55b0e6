//! What a puzzle and a step are. Nothing here searches, so the engines and the checker can both build on it.
//!
//! A [`Model`] has labels, variables and links, and a [`Problem`] adds givens. Solving takes its [`State`]
//! from one [`Step`] to the next.
//!
//! This crate is internal to whiprate, whose own crate has the stable interface.

mod bits;
mod family;
mod host;
mod inference;
mod model;
mod notation;
mod problem;
pub mod record;
mod rule;
pub mod ser;
mod state;
mod step;
mod subset_index;
mod value;

pub use bits::{BitSet, Lists, Ones, ones};
pub use family::{Family, ForcingPattern, Form, Rank, TRIDAGON_FORCING};
pub use host::{Deadline, Host, Platform, Stage};
pub use inference::{Basis, Inference, InferenceChain, Node};
pub use model::{Geometry, Group, Label, Model, ModelBuilder, SubsetFamily, SubsetStyle, Variable};
pub use notation::{conclusions, conclusions_about};
pub use problem::Problem;
pub use rule::{ChainKind, ForkKind, OrKind, RuleId, Technique};
pub use state::{Relation, Rights, State, each_label};
pub use step::{Branch, Cell, Fork, Hardest, Pattern, Right, Special, Step};
pub use subset_index::{SmallFamilies, SubsetIndex};
pub use value::{StrongSets, Value};
