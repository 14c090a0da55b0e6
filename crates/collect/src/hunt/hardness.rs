//! A quick guess at how hard a puzzle is, which tells a climb what is worth rating.
//!
//! In the hardest puzzles a false candidate leads nowhere: suppose it, and singles soon stop, with no contradiction.
//! So each false candidate scores by the share of the others that it leaves standing. Those that are refuted score
//! nothing and go, and a second pass shows what their going gave away. Unlike a rating, this moves by small steps.

use whiprate_sudoku::solver::BandSolver;

use crate::digits::{Solved, candidates};
use crate::marks::Marks;

const PASSES: u32 = 2;

/// From 0, if singles solve the puzzle, to about 30,000 for the hardest known. Gives 0 as soon as a sample of the
/// candidates shows that it is unlikely to reach `floor`.
pub(super) fn hardness(solved: &Solved, floor: f64) -> u32 {
    let truth = Marks::of(&solved.solution);
    let mut state = BandSolver::from_candidates(&candidates(&solved.puzzle));
    let mut total = 0.0;
    for passes_left in (1..=PASSES).rev().map(f64::from) {
        state.settle();
        let marks: Vec<_> = (Marks::left_in(&state) - truth).iter().collect();
        let count = marks.len() as f64;
        // Of two puzzles that give as little away, the one with more candidates is the harder.
        let scale = 1400.0 * count.sqrt();
        let (before, mut sum) = (state.clone(), 0.0);
        let spread = (0..7).flat_map(|start| marks.iter().skip(start).step_by(7));
        for (tried, mark) in (1u32..).zip(spread) {
            let mut trial = mark.supposed_in(&before);
            if trial.settle() {
                let share = f64::from(Marks::left_in(&trial).len() - 81) / count;
                sum += share * share * share;
            } else {
                mark.remove_from(&mut state);
            }
            if tried % 16 == 0 {
                let tried = f64::from(tried);
                let hope = sum / tried * (1.0 + 0.5 * (1.0 / tried - 1.0 / count).sqrt());
                if total + passes_left * scale * hope < floor {
                    return 0;
                }
            }
        }
        total += scale * sum / count.max(1.0);
    }
    total as u32
}
