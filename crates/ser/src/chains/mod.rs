//! The techniques that follow chains of implications: 21, and 23 to 30.

mod finding;
mod forcing;
mod graph;
mod helpers;
mod proof;
mod selection;
pub mod simple;
mod trail;

pub use forcing::Forcing;
pub use helpers::{Cache, Context, TimedOut};

use crate::patterns::subsets::Shape;
use crate::step::{Effect, Premise, Step};
use graph::{Fact, Graph};
use helpers::Helper;
use selection::{Conclusion, Offer};
use trail::Mode;

/// A dynamic technique by its name and base difficulty, and the inner chains that follow the four patterns.
macro_rules! helped {
    ($name:literal, $base:literal $(, $inner:expr)*) => {
        Forcing {
            base: $base,
            mode: Mode::Dynamic,
            helpers: &[
                Helper::Intersections,
                Helper::Pairs(Shape::Hidden),
                Helper::Pairs(Shape::Naked),
                Helper::Pairs(Shape::Fish),
                $($inner),*
            ],
            names: names!($name),
        }
    };
}

macro_rules! names {
    ($name:literal) => {
        [
            concat!($name, " contradiction chain"),
            concat!($name, " double chain"),
            concat!($name, " cell chain"),
            concat!($name, " region chain"),
        ]
    };
}

pub static NISHIO: Forcing = Forcing { base: 75, mode: Mode::OneDigit, helpers: &[], names: ["Nishio"; 4] };
pub static STATIC: Forcing = Forcing { base: 80, mode: Mode::Static, helpers: &[], names: names!("static") };
pub static LEVEL_0: Forcing =
    Forcing { base: 85, mode: Mode::Dynamic, helpers: &[], names: names!("level 0") };
pub static LEVEL_1: Forcing = helped!("level 1", 90);
pub static LEVEL_2: Forcing = helped!("level 2", 95, Helper::Simple);
pub static LEVEL_3: Forcing = helped!("level 3", 100, Helper::Simple, Helper::Forcing(&STATIC));
pub static LEVEL_4: Forcing = helped!("level 4", 105, Helper::Forcing(&LEVEL_0));
pub static LEVEL_5: Forcing = helped!("level 5", 110, Helper::Forcing(&LEVEL_0), Helper::Forcing(&LEVEL_2));

fn step<P>(graph: &Graph, offer: &Offer<P>, name: &'static str, premise: Option<Premise>) -> Step {
    let effect = match offer.conclusion {
        Conclusion::Fact(Fact { node, on: true }) => Effect::Place(graph.candidate(node)),
        _ => Effect::Remove(offer.conclusion.removals(graph)),
    };
    let complexity = Some(offer.cost.complexity);
    Step { technique: 0, name, difficulty: offer.cost.difficulty, effect, complexity, premise }
}
