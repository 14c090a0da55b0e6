//! Subsets: k variables of one family whose candidates lie in exactly k covers.
//!
//! Each of the k variables has a true candidate and no cover has two, so every one of those covers is
//! taken, and loses its candidates outside the variables. Naked subsets, hidden subsets and fish differ
//! only in the family.
//!
//! Only bases with at most k candidates can take part, and a new subset needs one that has shrunk. So a
//! family that had no subset is searched again only after such a base has lost a candidate.

pub(crate) mod splits;

use std::ops::ControlFlow;

use self::splits::Splits;
use crate::rule::Offer;
use whiprate_model::{
    BitSet, Label, Pattern, RuleId, State, Step, SubsetFamily, SubsetIndex, ones,
};

const MAX_SIZE: usize = 4;

fn live_covers(index: &SubsetIndex, state: &State, base: usize) -> impl Iterator<Item = usize> {
    let live = index
        .labels
        .get(base)
        .iter()
        .filter(|(label, _)| state.is_candidate(*label));
    live.map(|&(_, cover)| cover as usize)
}

/// A set of covers, with bit c % 64 for cover c. It may count too few, but never too many.
type Sketch = u64;

fn sketch(index: &SubsetIndex, state: &State, base: usize) -> Sketch {
    let bit = |&(label, cover): &(Label, u32)| u64::from(state.is_candidate(label)) << (cover % 64);
    index
        .labels
        .get(base)
        .iter()
        .fold(0, |sketch, member| sketch | bit(member))
}

/// What the search remembers from state to state.
#[derive(Default)]
struct Memory {
    /// The candidates when it was last asked.
    seen: Vec<u64>,
    /// For each family, bit k is set while it is known to have no subset of size k.
    barren: Vec<u8>,
    /// For each base; 0 until it is needed.
    sketches: Vec<Sketch>,
    small: Vec<(usize, Sketch)>,
}

/// The search for subsets in one run.
#[derive(Default)]
pub(crate) struct Subsets<'r> {
    /// All but the labels of a solution, if one is known. No step of the run may remove one of those labels.
    pub(crate) suspects: Option<&'r BitSet>,
    splits: Splits,
    memory: Memory,
}

impl Subsets<'_> {
    /// Offers the subsets of one size that eliminate something.
    pub(crate) fn find(
        &mut self,
        state: &State,
        size: usize,
        offer: &mut Offer,
    ) -> ControlFlow<()> {
        let count = state.model().subset_families().len();
        match (self.suspects, &state.model().subset_index().small) {
            (Some(suspects), Some(small)) => {
                let is_split = self.splits.of(state, small, suspects);
                let families = (0..count).filter(|&family| is_split[family] != 0);
                self.memory.find(state, families, size, offer)
            }
            _ => self.memory.find(state, 0..count, size, offer),
        }
    }
}

impl Memory {
    fn catch_up(&mut self, state: &State, index: &SubsetIndex) {
        let (model, now) = (state.model(), state.candidate_words());
        if self.seen.is_empty()
            || self
                .seen
                .iter()
                .zip(now)
                .any(|(seen, now)| now & !seen != 0)
        {
            self.seen = now.to_vec();
            self.barren = vec![0; model.subset_families().len()];
            self.sketches = vec![0; index.variables.len()];
        }
        for (at, (seen, &now)) in self.seen.iter_mut().zip(now).enumerate() {
            let gone =
                ones(std::mem::replace(seen, now) ^ now).map(|bit| Label::new(at * 64 + bit));
            for &variable in gone.flat_map(|label| model.variables_of(label)) {
                let size = state.size(variable);
                if (1..=MAX_SIZE).contains(&size) {
                    for &(family, base) in index.roles.get(variable.index()) {
                        self.barren[family as usize] &= (1 << size) - 1;
                        self.sketches[base as usize] = 0;
                    }
                }
            }
        }
    }

    fn find(
        &mut self,
        state: &State,
        families: impl Iterator<Item = usize>,
        size: usize,
        offer: &mut Offer,
    ) -> ControlFlow<()> {
        let (index, mut families) = (state.model().subset_index(), families.peekable());
        if families.peek().is_some() {
            self.catch_up(state, index);
        }
        for family in families {
            let barren = &mut self.barren[family];
            if *barren >> size & 1 != 0 {
                continue;
            }
            self.small.clear();
            for base in index.first_base[family]..index.first_base[family + 1] {
                if (1..=size).contains(&state.size(index.variables[base])) {
                    if self.sketches[base] == 0 {
                        self.sketches[base] = sketch(index, state, base);
                    }
                    self.small.push((base, self.sketches[base]));
                }
            }
            SubsetSearch {
                state,
                index,
                family,
                size,
                chosen: [0; MAX_SIZE],
            }
            .extend(&self.small, 0, 0, offer)?;
            *barren |= 1 << size;
        }
        ControlFlow::Continue(())
    }
}

struct SubsetSearch<'s> {
    state: &'s State<'s>,
    index: &'s SubsetIndex,
    family: usize,
    size: usize,
    chosen: [usize; MAX_SIZE],
}

impl SubsetSearch<'_> {
    /// Goes on from `count` chosen bases with those of `rest`.
    fn extend(
        &mut self,
        rest: &[(usize, Sketch)],
        count: usize,
        covers: Sketch,
        offer: &mut Offer,
    ) -> ControlFlow<()> {
        let still_needed = self.size - count - 1;
        for (at, &(base, own)) in rest[..rest.len().saturating_sub(still_needed)]
            .iter()
            .enumerate()
        {
            if (covers | own).count_ones() as usize <= self.size {
                self.chosen[count] = base;
                if still_needed > 0 {
                    self.extend(&rest[at + 1..], count + 1, covers | own, offer)?;
                } else if let Some(step) = self.step() {
                    offer(step)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The covers of the chosen bases, if there are as many as bases.
    fn covers(&self) -> Option<[usize; MAX_SIZE]> {
        let (mut covers, mut count) = ([usize::MAX; MAX_SIZE], 0);
        for cover in self.chosen[..self.size]
            .iter()
            .flat_map(|&base| live_covers(self.index, self.state, base))
        {
            if !covers.contains(&cover) {
                *covers.get_mut(count)? = cover;
                count += 1;
            }
        }
        (count == self.size).then_some(covers)
    }

    fn step(&self) -> Option<Step> {
        let (state, model, chosen) = (self.state, self.state.model(), &self.chosen[..self.size]);
        let family: &SubsetFamily = &model.subset_families()[self.family];
        let covers = &mut self.covers()?[..self.size];
        covers.sort_unstable();
        let variables = chosen.iter().map(|&base| self.index.variables[base]);
        let covered = covers.iter().flat_map(|&cover| &family.covers[cover].0);
        let candidates = covered.copied().filter(|&label| state.is_candidate(label));
        if candidates.clone().count()
            == variables
                .clone()
                .map(|variable| state.size(variable))
                .sum::<usize>()
        {
            return None;
        }

        let bases = chosen
            .iter()
            .map(|base| base - self.index.first_base[self.family])
            .collect();
        let pattern = Pattern::Subset {
            family: self.family,
            bases,
            covers: covers.to_vec(),
        };
        let rule = RuleId::Subset(family.style, self.size, family.place);
        let step = Step::new(rule, self.size as u8, pattern);
        let is_outside = |&label: &Label| {
            variables
                .clone()
                .all(|v| !model.variables_of(label).contains(&v))
        };
        Some(step.eliminating(candidates.filter(is_outside)))
    }
}
