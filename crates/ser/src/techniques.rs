//! The thirty techniques, in the order in which they are tried.
//!
//! The first that offers a step gives the next one, even if a later technique has an easier step.

use std::cell::LazyCell;

use whiprate_model::ser::SerRule::*;
use whiprate_model::ser::Tenths;

use crate::chains::forcing::{self, Forcing};
use crate::chains::{Nesting, Numbering, Outlook, TimedOut, simple};
use crate::grid::{Changes, SerGrid};
use crate::hint::Hint;
use crate::patterns::splits::splits;
use crate::patterns::subsets::SubsetShape::{Fish, Hidden, Naked};
use crate::patterns::{aligned, bug, intersections, singles, subsets, unique_loops, wings};
use crate::settled::is_settled;

/// What the explainer may rely on.
#[derive(Clone, Copy, Debug, Default)]
pub struct SerOptions {
    /// Use unique loops and BUG, which assume that there is one solution.
    pub uniqueness: bool,
    /// Write out each step's pattern, which a rating has no need of.
    pub explain: bool,
}

enum Technique {
    Plain(fn(&SerGrid) -> Option<Hint>),
    /// It looks only where the grid has changed.
    Local(fn(&SerGrid, Changes) -> Option<Hint>),
    /// It places what singles and the ordinary rules up to this difficulty would place too.
    Direct(Tenths, fn(&SerGrid, Changes) -> Option<Hint>),
    /// Valid only in a puzzle with one solution.
    Uniqueness(fn(&SerGrid) -> Option<Hint>),
    SimpleChains,
    Chains(&'static Forcing),
}
use Technique::{Chains, Direct, Local, Plain, SimpleChains, Uniqueness};

/// All but the first, hidden singles.
static TECHNIQUES: [Technique; 29] = [
    Direct(28, |grid, _| intersections::direct(grid)),
    Direct(34, |grid, changes| {
        subsets::direct_hidden(grid, changes, 2, DirectHiddenPair)
    }),
    Plain(singles::naked),
    Direct(40, |grid, changes| {
        subsets::direct_hidden(grid, changes, 3, DirectHiddenTriplet)
    }),
    Plain(intersections::ordinary),
    Local(|grid, changes| Naked.step(grid, changes, 2, NakedPair)),
    Local(|grid, changes| Fish.step(grid, changes, 2, XWing)),
    Local(|grid, changes| Hidden.step(grid, changes, 2, HiddenPair)),
    Local(|grid, changes| Naked.step(grid, changes, 3, NakedTriplet)),
    Local(|grid, changes| Fish.step(grid, changes, 3, Swordfish)),
    Local(|grid, changes| Hidden.step(grid, changes, 3, HiddenTriplet)),
    Plain(wings::xy),
    Plain(wings::xyz),
    Uniqueness(unique_loops::best),
    Local(|grid, changes| Naked.step(grid, changes, 4, NakedQuad)),
    Local(|grid, changes| Fish.step(grid, changes, 4, Jellyfish)),
    Local(|grid, changes| Hidden.step(grid, changes, 4, HiddenQuad)),
    Uniqueness(bug::step),
    Plain(aligned::pair),
    SimpleChains,
    Local(aligned::triplet),
    Chains(&forcing::NISHIO),
    Chains(&forcing::STATIC),
    Chains(&forcing::LEVEL_0),
    Chains(&forcing::LEVEL_1),
    Chains(&forcing::LEVEL_2),
    Chains(&forcing::LEVEL_3),
    Chains(&forcing::LEVEL_4),
    Chains(&forcing::LEVEL_5),
];

/// The first technique with helper rules, from which on failure is costly.
const FIRST_HELPED: u8 = 26;

/// What the techniques keep from step to step.
pub struct Searched {
    /// For each technique, what has changed since it last had no step, the `latest` changes apart.
    changes: [Changes; TECHNIQUES.len()],
    pub latest: Changes,
    outlooks: [Outlook; 5],
    /// The digit of each cell, from 0, if it is known.
    pub solution: Option<[u8; 81]>,
}

impl Searched {
    pub fn nothing() -> Self {
        Self {
            changes: [Changes::ALL; _],
            latest: Changes::default(),
            outlooks: Default::default(),
            solution: None,
        }
    }

    /// For a grid that has more candidates than the last.
    pub fn forget(&mut self) {
        *self = Self {
            solution: self.solution,
            ..Self::nothing()
        };
    }

    /// The step of the first technique that has one, up to the `last`. The order of steps up to the
    /// difficulty `free` does not matter.
    pub fn next_step(
        &mut self,
        grid: &SerGrid,
        (free, last): (Tenths, u8),
        options: SerOptions,
        nesting: &Nesting,
    ) -> Result<Option<Hint>, TimedOut> {
        nesting.check_time()?;
        // Four steps in five are hidden singles, which need none of what follows.
        if let Some(single) = singles::hidden(grid).filter(|_| last > 0) {
            return Ok(Some(single));
        }
        let latest = std::mem::take(&mut self.latest);
        self.changes
            .iter_mut()
            .for_each(|changes| changes.add(latest));
        let numbering = LazyCell::new(|| Numbering::new(&grid.marks));
        let graph = LazyCell::new(|| numbering.graph());
        let solution = self.solution.as_ref();
        let splits =
            LazyCell::new(|| solution.map_or(Changes::ALL, |own| splits(&grid.marks, own)));
        for ((technique, changes), number) in TECHNIQUES.iter().zip(&mut self.changes).zip(2..=last)
        {
            let step = match technique {
                Plain(find) => find(grid),
                Direct(covered, _) if *covered <= free => continue,
                // Naked singles come after these, and are too common to pay for `splits`.
                Direct(_, find) if number < 4 => find(grid, *changes),
                Local(find) | Direct(_, find) => find(grid, changes.within(*splits)),
                Uniqueness(find) => options.uniqueness.then(|| find(grid)).flatten(),
                SimpleChains => simple::best(&graph, changes, options.explain),
                Chains(_)
                    if number == FIRST_HELPED
                        && !options.uniqueness
                        && is_settled(grid, nesting.deadline) =>
                {
                    break;
                }
                Chains(chains) => {
                    let outlook =
                        &mut self.outlooks[usize::from(number.saturating_sub(FIRST_HELPED))];
                    let position = (&*graph, &grid.filled);
                    chains.best(
                        position,
                        changes.digits(),
                        outlook,
                        options.explain,
                        nesting,
                    )?
                }
            };
            if step.is_some() {
                return Ok(step);
            }
            *changes = Changes::default();
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use whiprate_model::Deadline;
    use whiprate_sudoku::solver::{Solutions, solve};

    use super::*;
    use crate::chains::InnerCache;
    use crate::samples::reaching;

    #[test]
    fn the_solution_and_what_is_kept_from_step_to_step_change_no_step() {
        let (deadline, mut triplets) = (Deadline::default(), 0);
        let options = SerOptions {
            uniqueness: true,
            explain: false,
        };
        for start in reaching(22).step_by(3).chain(reaching(5).step_by(9)) {
            let (mut grid, mut kept) = (start.clone(), Searched::nothing());
            let cells = std::array::from_fn(|cell| grid.marks.digits(cell) | grid.filled[cell]);
            let Solutions::One(digits) = solve(&cells) else {
                panic!("not one solution")
            };
            kept.solution = Some(digits.map(|digit| digit - 1));
            loop {
                let cache = InnerCache::default();
                let nesting = Nesting::new(&grid.room, &deadline, &cache);
                let step = kept.next_step(&grid, (0, 26), options, &nesting).unwrap();
                assert_eq!(
                    step,
                    Searched::nothing()
                        .next_step(&grid, (0, 26), options, &nesting)
                        .unwrap()
                );
                let Some(step) = step else { break };
                triplets += usize::from(step.rule == AlignedTriplet);
                kept.latest.add(grid.apply(&step.effect));
            }
        }
        assert!(triplets > 5);
    }
}
