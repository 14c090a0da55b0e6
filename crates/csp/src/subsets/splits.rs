//! Which families can have a subset, found for all families and sizes at once from the solution.
//!
//! The solution gives each base a cover. Say that a base *leads to* the bases whose covers it has a candidate in.
//! The bases of a subset lead only to each other, and a base that loses a candidate to it leads into them. So a
//! family has no subset where every way has a way back. The solution only says where to look.

use crate::vector::with_vectors;
use whiprate_model::{BitSet, SmallFamilies, State, ones};

const LANES: usize = SmallFamilies::LANES;

/// Some covers of one base, with a lane for each family.
pub type Covers = [u16; LANES];

/// For each of some families, a number that is 0 unless it may have a subset. Each base has candidates in some
/// covers, which `reach` holds, and its true one in `own`.
#[inline(always)]
pub fn splits(reach: &mut [Covers], own: &[Covers]) -> Covers {
    for (via, own) in own.iter().enumerate() {
        let onward = reach[via];
        for covers in reach.iter_mut() {
            for lane in 0..LANES {
                let leads = u16::from(covers[lane] & own[lane] != 0).wrapping_neg();
                covers[lane] |= onward[lane] & leads;
            }
        }
    }
    // With a way back from everywhere, two bases reach the same covers or none in common.
    let mut is_split = [0; LANES];
    for (at, one) in reach.iter().enumerate() {
        for other in &reach[..at] {
            for lane in 0..LANES {
                let (a, b) = (one[lane], other[lane]);
                is_split[lane] |= (a ^ b) & u16::from(a & b != 0).wrapping_neg();
            }
        }
    }
    is_split
}

/// The families that may have a subset, from state to state.
#[derive(Default)]
pub(crate) struct Splits {
    /// The candidates that the rest stands for.
    seen: Vec<u64>,
    /// As [`SmallFamilies`] lays them out: the covers of the candidates, and of the true ones.
    covers: [Vec<Covers>; 2],
    is_split: Vec<Covers>,
}

impl Splits {
    /// For each family, 0 unless it may have a subset. The `suspects` must be all but the labels of a solution.
    pub(crate) fn of(
        &mut self,
        state: &State,
        families: &SmallFamilies,
        suspects: &BitSet,
    ) -> &[u16] {
        let now = state.candidate_words();
        if self.seen != now {
            let [all, own] = self.covers.each_mut().map(|covers| {
                covers.resize(families.rows, [0; LANES]);
                covers
            });
            self.seen.resize(now.len(), 0);
            for (at, (seen, &now)) in self.seen.iter_mut().zip(now).enumerate() {
                let changed = std::mem::replace(seen, now) ^ now;
                for (covers, labels) in [(&mut *all, changed), (own, changed & !suspects.words[at])]
                {
                    for bit in ones(labels) {
                        for &(place, cover) in families.places.get(64 * at + bit) {
                            covers.as_flattened_mut()[place as usize] ^= cover;
                        }
                    }
                }
            }
            self.is_split.clear();
            for (all, own) in all.chunks(families.side).zip(own.chunks(families.side)) {
                let reach = &mut [[0; LANES]; SmallFamilies::MOST_BASES][..all.len()];
                reach.copy_from_slice(all);
                self.is_split.push(with_vectors(
                    #[inline(always)]
                    || splits(reach, own),
                ));
            }
        }
        self.is_split.as_flattened()
    }
}
