//! What an inner chain hands to the chain that it helps.

use std::hash::{BuildHasher, Hasher};

use super::graph::{Fact, Graph};
use super::selection::Offer;
use crate::geometry::{Candidate, Variable};

/// An inner step. It depends on the grid in which it was found and on nothing else, so it can be cached.
#[derive(Debug, PartialEq, Eq)]
pub struct Finding {
    pub removals: Vec<Candidate>,
    pub complexity: u32,
    /// The variables that give its true facts. What they have lost is what the step depends on.
    pub origins: Vec<Variable>,
    /// A hash of its facts in order. An outer proof counts the same inner step once.
    pub identity: u64,
}

/// A fact of a proof, with the variable that gives it if it is a true one.
pub type Entry = (Fact, Option<Variable>);

impl Finding {
    pub fn new<P>(graph: &Graph, offer: &Offer<P>, listing: &[Entry]) -> Self {
        let mut identity = foldhash::quality::FixedState::default().build_hasher();
        let mut origins = Vec::with_capacity(listing.len() / 2);
        for &(fact, origin) in listing {
            identity.write_u16(2 * graph.candidate(fact.node).0 + u16::from(fact.on));
            origins.extend(origin);
        }
        let (removals, complexity) = (offer.conclusion.removals(graph), offer.cost.complexity);
        Self { removals, complexity, origins, identity: identity.finish() }
    }
}
