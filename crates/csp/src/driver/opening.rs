//! The first level of a rating, where a kind of puzzle has a faster way through it than the generic one.
//!
//! Singles and whips\[1\] are confluent, so the way makes no difference to the state that they reach.

use whiprate_model::{Problem, State};

/// Where singles and whips\[1\] stall in a problem.
pub enum Opening<'m> {
    SolvedBySingles,
    SolvedByWhips,
    Reaches {
        state: Box<State<'m>>,
        /// Whether singles alone do not get so far.
        has_whip: bool,
    },
}

/// Finds the opening of a problem, if it can.
pub type FindOpening = fn(&Problem) -> Option<Opening<'_>>;
