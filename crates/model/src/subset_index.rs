//! The families of subsets, laid out for the search.

use crate::bits::Lists;
use crate::model::{Label, Model, Variable};

/// The bases of all families, numbered in one run.
pub struct SubsetIndex {
    /// For each family, and one past the last.
    pub first_base: Vec<usize>,
    pub variables: Vec<Variable>,
    /// For each base, its labels with their covers.
    pub labels: Lists<(Label, u32)>,
    /// For each variable, the families in which it is a base, with its number there.
    pub roles: Lists<(u32, u32)>,
    pub small: Option<SmallFamilies>,
}

impl SubsetIndex {
    pub(crate) fn new(model: &Model) -> Self {
        let (mut first_base, mut variables, mut labels) = (vec![0], Vec::new(), Lists::default());
        let mut roles = Vec::new();
        let mut cover_of = vec![0; model.label_count()];
        for (number, family) in model.subset_families().iter().enumerate() {
            for (cover, (labels, _)) in family.covers.iter().enumerate() {
                labels
                    .iter()
                    .for_each(|label| cover_of[label.index()] = cover as u32);
            }
            for &(base, _) in &family.bases {
                roles.push((base.index(), (number as u32, variables.len() as u32)));
                variables.push(base);
                labels.push(
                    model
                        .members(base)
                        .iter()
                        .map(|&label| (label, cover_of[label.index()])),
                );
            }
            first_base.push(variables.len());
        }
        let roles = Lists::grouped(model.variable_count(), roles.iter().copied());
        let small = SmallFamilies::new(model, &first_base, &labels);
        Self {
            first_base,
            variables,
            labels,
            roles,
            small,
        }
    }
}

/// A table with a column for each family and a row for each of its bases, whose entries are sets of covers. It is
/// cut into parts of [`Self::LANES`] columns, which lie one below the other.
///
/// A model has one if each family is a square of side 16 at most: every base shares one label with every cover.
pub struct SmallFamilies {
    /// The rows of one part, and of all.
    pub side: usize,
    pub rows: usize,
    /// For each label, the entries that it is in, with the bit of its cover there.
    pub places: Lists<(u32, u16)>,
}

impl SmallFamilies {
    pub const LANES: usize = 32;
    pub const MOST_BASES: usize = u16::BITS as usize;

    fn new(model: &Model, first_base: &[usize], labels: &Lists<(Label, u32)>) -> Option<Self> {
        let families = model.subset_families();
        let side = families.first()?.bases.len();
        let mut places = Vec::new();
        for (number, (family, first)) in families.iter().zip(first_base).enumerate() {
            let mut sizes = family.covers.iter().map(|(labels, _)| labels.len());
            let is_square = family.bases.len() == side && sizes.len() == side;
            (is_square && side <= Self::MOST_BASES && sizes.all(|size| size == side))
                .then_some(())?;
            for at in 0..side {
                let (own, row) = (labels.get(first + at), number / Self::LANES * side + at);
                let covers = own.iter().fold(0u32, |all, (_, cover)| all | 1 << cover);
                (own.len() == side && covers + 1 == 1 << side).then_some(())?;
                let place = (row * Self::LANES + number % Self::LANES) as u32;
                places.extend(
                    own.iter()
                        .map(|(label, cover)| (label.index(), (place, 1 << cover))),
                );
            }
        }
        Some(Self {
            side,
            rows: families.len().div_ceil(Self::LANES) * side,
            places: Lists::grouped(model.label_count(), places.iter().copied()),
        })
    }
}
