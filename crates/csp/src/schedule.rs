//! The order in which a rating tries its rules.
//!
//! A rating needs no simplest step, only one that is no longer than the level already reached. So at each
//! level it keeps one search for the longest chains of a family, in place of one for each length.

use whiprate_model::{Family, Rank, Rights};

/// A longer chain is taken alone, and shorter ones are tried after it. They usually follow, and a deep
/// search would get lost beside them. Braids alone need no such care: their probe goes straight to what matters.
pub(crate) const LONGEST_SWEPT: u8 = 7;

/// A generic family, or an added rule by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Family(Family),
    Added(usize),
}

/// One rule at one level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) level: u8,
    pub(crate) rank: Rank,
    pub(crate) source: Source,
    /// A family uses the relations that have one of these. An added rule gives them to its relations.
    pub(crate) rights: Rights,
}

impl Entry {
    pub(crate) fn is_braids(self) -> bool {
        matches!(self.source, Source::Family(Family::Chains(form)) if form.is_braid())
    }

    /// Whether `other` finds nothing where this finds nothing.
    pub(crate) fn includes(self, other: Self) -> bool {
        match (self.source, other.source) {
            (Source::Family(family), Source::Family(special)) if family != Family::Subsets => {
                self.level >= other.level
                    && other.rights & !self.rights == 0
                    && family.includes(special)
            }
            _ => (self.source, self.level) == (other.source, other.level),
        }
    }

    /// Whether this may be tried in place of `other`. Searches with g-labels cost more, and wait their turn.
    fn replaces(self, other: Self, is_confluent: bool) -> bool {
        let has_groups = |entry: Self| matches!(entry.source, Source::Family(family) if family.form().has_groups());
        self.includes(other)
            && has_groups(self) == has_groups(other)
            && (is_confluent
                || other.level < LONGEST_SWEPT - 1
                || self.level <= LONGEST_SWEPT.max(other.level))
    }
}

/// Whether all the rules are braids or special cases of them, so that their order changes no rating.
fn is_confluent(entries: &[Entry]) -> bool {
    let braids = entries.iter().rev().filter(|entry| entry.is_braids());
    entries
        .iter()
        .all(|&entry| braids.clone().any(|braid| braid.includes(entry)))
}

/// For each level that has a rule, what to try at it.
///
/// An added rule may depend on the state that it meets, so all that precedes it keeps its place.
pub(crate) fn schedule(entries: &[Entry]) -> Vec<Vec<Entry>> {
    let is_confluent = is_confluent(entries);
    let mut levels = Vec::new();
    let (mut kept, mut fixed) = (Vec::<Entry>::new(), 0);
    for level in entries.chunk_by(|a, b| a.level == b.level) {
        for &entry in level {
            if let Source::Added(_) = entry.source {
                fixed = kept.len();
            }
            kept.extract_if(fixed.., |earlier| entry.replaces(*earlier, is_confluent))
                .for_each(drop);
            kept.push(entry);
        }
        let mut order = kept.clone();
        // Oddagons are rare, and singles cannot sift their targets.
        order.sort_by_key(|entry| entry.source == Source::Family(Family::Oddagons));
        levels.push(order);
    }
    levels
}
