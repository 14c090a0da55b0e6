//! Packs a state into a board: numbers the items, places the fields and computes the rows.
//!
//! Which labels are candidates is as good as random, so the loops here write every one, and move on only after
//! those that are to stay.

use std::hint::select_unpredictable;

use super::field::{END, Item, Owner, set_bit};
use super::layout::refill;
use super::packed::{ChainBoard, Items, Scope};
use crate::vector::{BLOCK_WORDS, Block, words_mut};
use whiprate_model::{Group, Label, Lists, State, Variable, each_label};

/// Larger variables stay in the order of the model.
const SORTED_SIZES: usize = 8;

/// The field of a variable's candidates outside a g-label.
#[derive(Clone, Copy, Default)]
struct Outside {
    owner: Variable,
    group: Group,
    item: Item,
    size: u32,
}

impl ChainBoard {
    pub(super) fn pack(&mut self, state: &State, scope: Scope) {
        self.packings += 1;
        self.layout.clear();
        self.width.enter(
            #[inline(always)]
            || {
                self.number_candidates(state);
                self.place_variables(state);
                self.items.groups.clear();
                self.layout.first_outside = self.layout.places as u32;
                let outsides = scope.groups.then(|| self.place_groups(state));
                let outsides = outsides.as_ref().map_or(&[][..], Lists::all);
                self.place_relations(state, scope);

                self.layout.finish();
                self.fill_variables(state);
                self.fill_outsides(state, outsides);
                self.fill_relations();
                self.fill_rows(state);
            },
        );
    }

    #[inline(always)]
    fn number_candidates(&mut self, state: &State) {
        let Items {
            labels, of_label, ..
        } = &mut self.items;
        refill(of_label, state.model().label_count(), END);
        labels.resize(state.candidates.len(), Label::default());
        let (labels, of_label, mut count) = (&mut labels[..], &mut of_label[..], 0);
        each_label(
            state.candidate_words(),
            #[inline(always)]
            |label| {
                labels[count] = label;
                count += 1;
                of_label[label.index()] = count as Item;
            },
        );
    }

    #[inline(always)]
    fn place_variables(&mut self, state: &State) {
        let (count, layout) = (state.model().variable_count(), &mut self.layout);
        let mut by_size = std::mem::take(&mut layout.by_size);
        // One list for each size from 1 on, each with room to write one more.
        let room = count + 1;
        by_size.resize(SORTED_SIZES * room, Variable::default());
        let mut ends: [usize; SORTED_SIZES] = std::array::from_fn(|list| list * room);
        let mut sizes = state.sizes().enumerate();
        for _ in (0..count).step_by(u8::MAX.into()) {
            // A byte for each list. Counters in memory would wait for each other.
            let mut added = 0u64;
            for (variable, size) in sizes.by_ref().take(u8::MAX.into()) {
                let list = size.min(SORTED_SIZES).wrapping_sub(1) % SORTED_SIZES;
                by_size[ends[list] + usize::from((added >> (8 * list)) as u8)] =
                    Variable::new(variable);
                added += u64::from(size > 0) << (8 * list);
            }
            for (end, added) in ends.iter_mut().zip(added.to_le_bytes()) {
                *end += usize::from(added);
            }
        }
        let of_size = |size: usize| &by_size[(size - 1) * room..ends[size - 1]];
        layout.next_places.resize(count, (0, 0));
        for size in 1..SORTED_SIZES {
            layout.place_variables(of_size(size), size);
        }
        for &variable in of_size(SORTED_SIZES) {
            let field = layout.place(Owner::Variable(variable), state.size(variable));
            layout.next_places[variable.index()] = (field.start, field.guard);
        }
        layout.by_size = by_size;
    }

    /// Numbers the g-labels that have several candidates. Returns their fields, by size.
    fn place_groups(&mut self, state: &State) -> Lists<Outside> {
        let model = state.model();
        let mut live = vec![(Group::default(), 0); model.groups().len() + 1];
        let mut count = 0;
        for group in model.groups() {
            let is_live = |label: &Label| usize::from(self.item(*label) != END);
            let inside = match model.group_members(group) {
                [a, b, c] => is_live(a) + is_live(b) + is_live(c),
                labels => labels.iter().map(is_live).sum(),
            };
            live[count] = (group, inside);
            count += usize::from(inside > 1);
        }
        let mut fields = Vec::with_capacity(2 * count);
        for &(group, inside) in &live[..count] {
            let (item, before) = (self.item_count() as Item, fields.len());
            for &owner in model.group_owners(group) {
                let size = state.size(owner).saturating_sub(inside) as u32;
                fields.push(Outside {
                    owner,
                    group,
                    item,
                    size,
                });
                fields.truncate(fields.len() - usize::from(size == 0));
            }
            let groups = &mut self.items.groups;
            groups.push(group);
            groups.truncate(groups.len() - usize::from(fields.len() == before));
        }
        let by_size = |field: &Outside| (SORTED_SIZES.min(field.size as usize), *field);
        let fields = Lists::grouped(SORTED_SIZES + 1, fields.iter().map(by_size));
        for field in fields.all() {
            self.layout
                .place(Owner::Outside(field.owner), field.size as usize);
        }
        fields
    }

    fn place_relations(&mut self, state: &State, scope: Scope) {
        self.layout.first_relation = self.layout.places.max(1) as u32;
        self.relations.clear();
        for relation in state
            .relations()
            .iter()
            .filter(|r| r.is_usable(state, scope.guardians))
        {
            self.layout.place(
                Owner::Relation(self.relations.len() as u32),
                relation.guardians.len(),
            );
            self.relations.push(Some(relation.clone()));
        }
    }

    /// Gives each candidate its bits. Their guards come with the rows.
    #[inline(always)]
    fn fill_variables(&mut self, state: &State) {
        let (blocks, items) = (self.layout.blocks, self.item_count());
        refill(&mut self.effects.own, items * blocks, Block::default());
        self.effects.homes.resize(items, (0, 0));
        let (model, own) = (state.model(), words_mut(&mut self.effects.own));
        let (yields, next_places) = (
            &mut self.layout.yields[1..],
            &mut self.layout.next_places[..],
        );
        let owns = own
            .chunks_exact_mut(blocks * BLOCK_WORDS)
            .zip(&mut self.effects.homes);
        for ((&label, item), (own, home)) in self.items.labels.iter().zip(1..).zip(owns.skip(1)) {
            let mut last = (0, 0);
            model.each_variable_of(
                label,
                #[inline(always)]
                |variable| {
                    last = next_places[variable.index()];
                    next_places[variable.index()].0 += 1;
                    let place = last.0 as usize;
                    yields[place] = item;
                    own[place / 64] |= 1 << (place % 64);
                },
            );
            *home = last;
        }
    }

    #[inline(always)]
    fn fill_outsides(&mut self, state: &State, outsides: &[Outside]) {
        let (blocks, layout) = (self.layout.blocks, &mut self.layout);
        let first = layout.fields.len() - outsides.len() - self.relations.len();
        // For each candidate, the latest g-candidate that was seen to hold it.
        let mut holders = vec![END; self.effects.homes.len() * usize::from(!outsides.is_empty())];
        for (field, outside) in layout.fields[first..].iter().zip(outsides) {
            for label in state.model().group_members(outside.group) {
                holders[self.items.of_label[label.index()] as usize] = outside.item;
            }
            let guard = layout.next_places[outside.owner.index()].1 as usize;
            let mut place = field.start;
            for at in guard + 1 - state.size(outside.owner)..=guard {
                let item = layout.yields[at];
                let is_member = holders[item as usize] != outside.item;
                let own = &mut self.effects.own[item as usize * blocks..];
                set_bit(own, field.guard);
                set_bit(own, select_unpredictable(is_member, place, field.guard));
                place += u32::from(is_member);
                layout.yields[select_unpredictable(is_member, place, field.start) as usize] = item;
            }
            layout.yields[field.start as usize] = outside.item;
            set_bit(
                &mut self.effects.own[outside.item as usize * blocks..],
                field.guard,
            );
        }
    }

    fn fill_relations(&mut self) {
        let (blocks, layout) = (self.layout.blocks, &mut self.layout);
        let fields = &layout.fields[layout.fields.len() - self.relations.len()..];
        for (field, relation) in fields.iter().zip(self.relations.iter().flatten()) {
            for (guardian, place) in relation.guardians.iter().zip(field.start..) {
                let item = self.items.of_label[guardian.index()];
                set_bit(&mut self.effects.own[item as usize * blocks..], place);
                layout.yields[place as usize + 1] = item;
            }
        }
    }

    #[inline(always)]
    fn fill_rows(&mut self, state: &State) {
        let (model, blocks) = (state.model(), self.layout.blocks);
        let (mut links, mut count) = (std::mem::take(&mut self.effects.links), 0);
        let mut link = |item, labels: &[Label]| {
            if links.len() < count + labels.len() {
                links.resize(2 * (count + labels.len()), (END, END));
            }
            for &label in labels {
                links[count] = (item, self.item(label));
                count += usize::from(self.item(label) != END);
            }
        };
        if model.has_extra_links() {
            self.candidates()
                .zip(&self.items.labels)
                .for_each(|(item, &label)| link(item, model.extra_links(label)));
        }
        (self.candidates().end..)
            .zip(&self.items.groups)
            .for_each(|(item, &group)| link(item, model.group_links(group)));
        links.truncate(count);
        self.effects.links = links;
        // No subtraction finds the guard of a field that is longer than a word.
        for field in &self.layout.long_fields {
            for &item in field.items(&self.layout.yields) {
                set_bit(&mut self.effects.own[item as usize * blocks..], field.guard);
            }
        }
        let mut own = std::mem::take(&mut self.effects.own);
        let mut rows = std::mem::take(&mut self.effects.rows);
        let mut live = std::mem::take(&mut self.live);
        rows.resize(own.len(), Block::default());
        live.resize(blocks, Block::default());
        self.draw_rows(&mut own, &mut rows, &mut live);
        (self.effects.own, self.effects.rows, self.live) = (own, rows, live);
    }
}
