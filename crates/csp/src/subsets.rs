//! Subsets: k variables of one family whose candidates lie in exactly k covers.
//!
//! Each of the k variables has a true candidate and no cover has two, so every one of those covers is
//! taken, and loses its candidates outside the variables. Naked subsets, hidden subsets and fish differ
//! only in the family.
//!
//! Only bases with at most k candidates can take part, so the others are never looked at.

use std::ops::ControlFlow;

use crate::bits::Lists;
use crate::model::{Model, SubsetStyle};
use crate::state::State;
use crate::step::{Pattern, Step};
use crate::strategy::Offer;

const MAX_SIZE: usize = 4;

/// For each base of each family in turn, the cover of each of its labels.
pub(crate) struct SubsetIndex {
    first_base: Vec<usize>,
    covers: Lists<u32>,
}

impl SubsetIndex {
    fn new(model: &Model) -> Self {
        let mut index = Self { first_base: Vec::new(), covers: Lists::default() };
        let mut cover_of = vec![0; model.label_count()];
        for family in model.subset_families() {
            for (cover, (labels, _)) in family.covers.iter().enumerate() {
                labels.iter().for_each(|label| cover_of[label.index()] = cover as u32);
            }
            index.first_base.push(index.covers.len());
            for &(base, _) in &family.bases {
                index.covers.push(model.members(base).iter().map(|label| cover_of[label.index()]));
            }
        }
        index
    }
}

/// A few covers, with a hash of one bit each that rules most unions out at a glance.
#[derive(Clone, Copy, Default)]
struct Covers {
    sketch: u64,
    len: usize,
    list: [u32; MAX_SIZE],
}

impl Covers {
    fn as_slice(&self) -> &[u32] {
        &self.list[..self.len]
    }

    fn with(mut self, covers: impl Iterator<Item = u32>, limit: usize) -> Option<Self> {
        for cover in covers {
            if !self.as_slice().contains(&cover) {
                if self.len == limit {
                    return None;
                }
                self.list[self.len] = cover;
                self.len += 1;
                self.sketch |= 1 << (cover % 64);
            }
        }
        Some(self)
    }
}

struct Search<'s> {
    state: &'s State<'s>,
    size: usize,
    family: usize,
    /// The bases that are small enough, with their covers.
    small: Vec<(usize, Covers)>,
    chosen: Vec<usize>,
}

impl Search<'_> {
    fn extend(&mut self, from: usize, covers: Covers, offer: &mut Offer) -> ControlFlow<()> {
        if self.chosen.len() == self.size {
            return self.step(covers).map_or(ControlFlow::Continue(()), offer);
        }
        for at in from..=self.small.len() - (self.size - self.chosen.len()) {
            let (base, own) = self.small[at];
            if (covers.sketch | own.sketch).count_ones() as usize <= self.size
                && let Some(union) = covers.with(own.as_slice().iter().copied(), self.size)
            {
                self.chosen.push(base);
                self.extend(at + 1, union, offer)?;
                self.chosen.pop();
            }
        }
        ControlFlow::Continue(())
    }

    fn step(&self, covers: Covers) -> Option<Step> {
        let (state, model) = (self.state, self.state.model());
        let family = &model.subset_families()[self.family];
        let covered = covers.as_slice().iter().flat_map(|&cover| &family.covers[cover as usize].0);
        let candidates = covered.copied().filter(|&label| state.is_candidate(label));
        let inside: usize = self.chosen.iter().map(|&base| state.size(family.bases[base].0)).sum();
        if covers.len != self.size || candidates.clone().count() == inside {
            return None;
        }
        let outside = |label| {
            self.chosen.iter().all(|&base| !model.variables_of(label).contains(&family.bases[base].0))
        };
        let names = match family.style {
            SubsetStyle::Naked => ["naked-pairs", "naked-triplets", "naked-quads"],
            SubsetStyle::Hidden => ["hidden-pairs", "hidden-triplets", "hidden-quads"],
            SubsetStyle::Fish => ["x-wing", "swordfish", "jellyfish"],
        };
        let mut covers: Vec<usize> = covers.as_slice().iter().map(|&cover| cover as usize).collect();
        covers.sort_unstable();
        let pattern = Pattern::Subset { family: self.family, bases: self.chosen.clone(), covers };
        let step = Step::new([names[self.size - 2], family.place].concat(), self.size as u8, pattern);
        Some(step.eliminating(candidates.filter(|&label| outside(label))))
    }
}

/// Offers the subsets of one size that eliminate something.
pub(crate) fn find(state: &State, size: usize, offer: &mut Offer) -> ControlFlow<()> {
    let model = state.model();
    let index = model.subset_index.get_or_init(|| SubsetIndex::new(model));
    let mut search = Search { state, size, family: 0, small: Vec::new(), chosen: Vec::new() };
    for (number, family) in model.subset_families().iter().enumerate() {
        let is_small = |base| (1..=size).contains(&state.size(base));
        if family.bases.iter().filter(|(base, _)| is_small(*base)).count() < size {
            continue;
        }
        search.family = number;
        search.small.clear();
        for (at, &(base, _)) in family.bases.iter().enumerate().filter(|(_, (base, _))| is_small(*base)) {
            let labels = model.members(base).iter().zip(index.covers.get(index.first_base[number] + at));
            let covers = labels.filter(|(label, _)| state.is_candidate(**label)).map(|(_, &cover)| cover);
            search.small.extend(Covers::default().with(covers, size).map(|covers| (at, covers)));
        }
        search.extend(0, Covers::default(), offer)?;
    }
    ControlFlow::Continue(())
}
