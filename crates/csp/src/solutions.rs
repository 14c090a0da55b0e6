//! Counts the solutions of a problem by brute force, as far as two.

use crate::deadline::Deadline;
use crate::model::Label;
use crate::problem::Problem;
use crate::upkeep;

/// How many solutions a problem has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// There is none.
    None,
    /// There is exactly one, with these true labels.
    One(Vec<Label>),
    /// There are at least two.
    Several,
    /// The search was given up.
    Unknown,
}

/// Searches depth first, always in a smallest variable.
pub fn solutions(problem: &Problem, deadline: Deadline) -> Solutions {
    let mut found = Solutions::None;
    let mut stack = vec![problem.start()];
    while let Some(mut state) = stack.pop() {
        if deadline.passed() {
            return Solutions::Unknown;
        }
        upkeep::settle(&mut state, None);
        if state.is_contradictory() {
            continue;
        }
        let open = problem.model.variables().filter(|&variable| !state.is_decided(variable));
        let guess =
            open.min_by_key(|&variable| state.size(variable)).and_then(|v| state.candidates_of(v).next());
        match guess {
            None if found == Solutions::None => found = Solutions::One(state.values().collect()),
            None => return Solutions::Several,
            Some(guess) => {
                let mut without = state.clone();
                without.eliminate(guess);
                state.place(guess);
                stack.extend([without, state]);
            }
        }
    }
    found
}
