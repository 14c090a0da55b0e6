//! Where the fields lie in a position.
//!
//! Fields of one kind are in order of size. A loop over a field then ends where the one before did, which
//! the processor predicts.

use std::hint::select_unpredictable;

use super::field::{END, Field, Item, Owner};
use crate::vector::{BLOCK_BITS, BLOCK_WORDS, Block, words_mut};
use whiprate_model::Variable;

/// The lengths of position, in blocks, that have kernels of their own.
const LENGTHS: [usize; 7] = [1, 2, 3, 4, 5, 6, 8];
/// Longer ones are handled so many blocks at a time.
pub(super) const CHUNK: usize = 4;

/// Constants of one block of the layout. Fields longer than a word are in none but `all_guards`.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    pub(super) guards: Block,
    /// The lowest bit of each field.
    pub(super) lows: Block,
    /// The same two for variables and relations only, which must not become empty.
    pub(super) vital_guards: Block,
    pub(super) vital_lows: Block,
}

#[derive(Default)]
pub(super) struct Layout {
    /// The length of a position.
    pub(super) blocks: usize,
    /// How many of its bits, or *places*, the fields take.
    pub(super) places: usize,
    /// Those of variables, then of g-labels, then of relations.
    pub(super) fields: Vec<Field>,
    /// The first places of the second and the third kind.
    pub(super) first_outside: u32,
    pub(super) first_relation: u32,
    /// Where in `fields` each run of one kind and size begins.
    pub(super) runs: Vec<usize>,
    pub(super) long_fields: Vec<Field>,
    /// At the place of a guard, the number of its field.
    pub(super) field_at: Vec<u32>,
    /// At the place after a candidate's bit, the candidate. At a field's first place, what it yields when empty.
    pub(super) yields: Vec<Item>,
    pub(super) masks: Vec<Masks>,
    pub(super) all_guards: Vec<Block>,
    /// While packing, the variables sorted by size.
    pub(super) by_size: Vec<Variable>,
    /// For each undecided variable, its next free place while packing, and its guard.
    pub(super) next_places: Vec<(u32, u32)>,
}

#[inline(always)]
pub(super) fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.resize(length, value.clone());
    list.fill(value);
}

impl Layout {
    pub(super) fn clear(&mut self) {
        self.places = 0;
        self.fields.clear();
        self.long_fields.clear();
        self.runs.clear();
    }

    /// Adds a field of `size` candidates.
    #[inline(always)]
    pub(super) fn place(&mut self, owner: Owner, size: usize) -> Field {
        let start = if self.places % 64 + size < 64 {
            self.places
        } else {
            self.places.next_multiple_of(64)
        };
        let field = Field {
            start: start as u32,
            guard: (start + size) as u32,
            owner,
        };
        self.places = start + size + 1;
        if size >= 64 {
            self.long_fields.push(field);
            self.places = self.places.next_multiple_of(64);
        }
        let is_alike = |last: &Field| last.size() == size && last.owner.is_like(owner);
        if !self.fields.last().is_some_and(is_alike) {
            self.runs.push(self.fields.len());
        }
        self.fields.push(field);
        field
    }

    /// The same for a run of variables of one size that fits a word. Packing spends its time here.
    #[inline(always)]
    pub(super) fn place_variables(&mut self, variables: &[Variable], size: usize) {
        self.runs
            .extend((!variables.is_empty()).then_some(self.fields.len()));
        let (mut places, size) = (self.places as u32, size as u32);
        let (first, next_places) = (self.fields.len(), &mut self.next_places[..]);
        self.fields
            .resize(first + variables.len(), Field::default());
        for (field, &variable) in self.fields[first..].iter_mut().zip(variables) {
            let start = places.max((places + size) & !63);
            let (guard, owner) = (start + size, Owner::Variable(variable));
            places = guard + 1;
            next_places[variable.index()] = (start, guard);
            *field = Field {
                start,
                guard,
                owner,
            };
        }
        self.places = places as usize;
    }

    /// The places of the next shorter position that is worth packing again for.
    pub(super) fn next_shorter(&self) -> usize {
        BLOCK_BITS
            * match self.blocks {
                ..=CHUNK => self.blocks - 1,
                _ => (self.blocks.div_ceil(CHUNK) * 3 / 4) * CHUNK,
            }
    }

    /// Whether a position is handled a chunk at a time.
    #[inline(always)]
    pub(super) fn is_long(&self) -> bool {
        self.places > LENGTHS[LENGTHS.len() - 1] * BLOCK_BITS || !self.long_fields.is_empty()
    }

    /// Once all fields are placed, fixes the length of a position and draws the masks.
    #[inline(always)]
    pub(super) fn finish(&mut self) {
        let needed = self.places.div_ceil(BLOCK_BITS);
        let short = LENGTHS
            .into_iter()
            .find(|&blocks| blocks >= needed && !self.is_long());
        let blocks = short.unwrap_or(needed.next_multiple_of(CHUNK));
        self.blocks = blocks;
        refill(&mut self.masks, blocks, Masks::default());
        refill(&mut self.all_guards, blocks, Block::default());

        refill(&mut self.yields, blocks * BLOCK_BITS, END);
        self.field_at.resize(blocks * BLOCK_BITS, 0);
        let (field_at, all_guards) = (&mut self.field_at[..], words_mut(&mut self.all_guards));
        let (mut word, mut guards) = (0, 0);
        for (field, number) in self.fields.iter().zip(0..) {
            field_at[field.guard as usize] = number;
            guards = select_unpredictable(field.guard / 64 == word, guards, 0);
            (word, guards) = (field.guard / 64, guards | 1 << (field.guard % 64));
            all_guards[word as usize] = guards;
        }
        for (at, &guards) in all_guards.iter().enumerate() {
            let first = 64 * at as u32;
            let is_long = |field: &Field| field.guard / 64 == at as u32;
            if guards == 0 || self.long_fields.iter().any(is_long) {
                continue;
            }
            // Each field but the first of a word begins above a guard.
            let lows = (guards ^ 1 << guards.ilog2()) << 1 | 1;
            let from = |place: u32| u64::MAX.unbounded_shl(place.saturating_sub(first));
            let vital = !from(self.first_outside) | from(self.first_relation);
            let masks = &mut self.masks[at / BLOCK_WORDS];
            let mark =
                |block, bits| words_mut(std::slice::from_mut(block))[at % BLOCK_WORDS] = bits;
            mark(&mut masks.guards, guards);
            mark(&mut masks.lows, lows);
            mark(&mut masks.vital_guards, guards & vital);
            mark(&mut masks.vital_lows, lows & vital);
        }
    }
}
