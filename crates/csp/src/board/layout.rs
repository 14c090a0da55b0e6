//! Packs a state into a board: numbers the items, places the fields and computes the rows.

use super::{Board, END, Field, Item, Masks, Owner, Scope, kernel, set_bit};
use crate::model::Label;
use crate::state::State;
use crate::vector::{BLOCK_BITS, Block};

fn refill<T: Clone>(list: &mut Vec<T>, length: usize, value: T) {
    list.clear();
    list.resize(length, value);
}

impl Board {
    pub(super) fn pack(&mut self, state: &State, scope: Scope) {
        self.packed_for = Some(scope);
        self.version += 1;
        self.known.clone_from(&state.candidates);
        self.labels.clear();
        self.labels.extend(state.candidates());
        refill(&mut self.item_of, state.model().label_count(), END);
        for (label, item) in self.labels.iter().zip(1..) {
            self.item_of[label.index()] = item;
        }
        self.place_fields(state, scope);

        let bits = self.yields.len();
        let has_long_fields = !self.long_fields.is_empty();
        self.blocks = kernel::padded(bits.div_ceil(BLOCK_BITS), has_long_fields);
        self.kernel = kernel::select(self.width, self.blocks, has_long_fields);
        let shorter = kernel::next_shorter(self.blocks) * BLOCK_BITS;
        // Fields thin out faster than they vanish, so wait a little longer than proportion says.
        self.repack_at = self.labels.len() * shorter * 9 / (10 * bits.max(1));
        self.yields.resize(self.blocks * BLOCK_BITS, END);
        self.draw_fields();
        self.draw_rows(state);
    }

    /// Adds a field for those of `labels` that are candidates, which must be `size`.
    #[inline(always)]
    fn place(
        &mut self,
        owner: Owner,
        when_empty: Item,
        size: usize,
        labels: impl Iterator<Item = Label>,
    ) -> u32 {
        let mut start = self.yields.len();
        if start % 64 + size >= 64 {
            start = start.next_multiple_of(64);
        }
        self.yields.resize(start + size + 2, END);
        self.yields[start] = when_empty;
        let mut next = start + 1;
        for label in labels {
            let item = self.item_of[label.index()];
            self.yields[next] = item;
            next += usize::from(item != END);
        }
        self.yields.pop();
        let field = Field { start: start as u32, guard: (start + size) as u32, owner };
        self.fields.push(field);
        if size >= 64 {
            self.long_fields.push(field);
            self.yields.resize(self.yields.len().next_multiple_of(64), END);
        }
        field.guard
    }

    fn place_fields(&mut self, state: &State, scope: Scope) {
        let model = state.model();
        self.yields.clear();
        self.fields.clear();
        self.long_fields.clear();
        refill(&mut self.guard_of, model.variable_count(), 0);
        for variable in model.variables().filter(|&variable| state.size(variable) > 0) {
            let labels = model.members(variable).iter().copied();
            self.guard_of[variable.index()] =
                self.place(Owner::Variable(variable), END, state.size(variable), labels);
        }

        self.first_outside = self.yields.len() as u32;
        self.groups.clear();
        for group in model.groups().filter(|_| scope.groups) {
            let inside = model.group_members(group);
            let size = inside.iter().filter(|&&label| state.is_candidate(label)).count();
            if size < 2 {
                continue;
            }
            let (item, before) = (self.item_count() as Item, self.fields.len());
            for &variable in model.group_owners(group).iter().filter(|&&owner| state.size(owner) > size) {
                let outside = model.members(variable).iter().copied().filter(|label| !inside.contains(label));
                self.place(Owner::Outside(variable), item, state.size(variable) - size, outside);
            }
            if self.fields.len() > before {
                self.groups.push(group);
            }
        }

        self.first_relation = self.yields.len().max(1) as u32;
        self.relations.clear();
        for relation in state.relations().iter().filter(|r| r.guardians.len() <= scope.guardians.into()) {
            if relation.guardians.iter().all(|&guardian| state.is_candidate(guardian)) {
                let owner = Owner::Relation(self.relations.len() as u32);
                self.place(owner, END, relation.guardians.len(), relation.guardians.iter().copied());
                self.relations.push(Some(relation.clone()));
            }
        }
    }

    fn draw_fields(&mut self) {
        let (blocks, items) = (self.blocks, self.item_count());
        refill(&mut self.masks, blocks, Masks::default());
        refill(&mut self.all_guards, blocks, Block::default());
        refill(&mut self.live, blocks, Block::default());
        refill(&mut self.own, items * blocks, Block::default());
        self.field_at.resize(blocks * BLOCK_BITS, 0);
        refill(&mut self.homes, items, (0, 0));
        for (number, field) in self.fields.iter().enumerate() {
            let Field { start, guard, owner } = *field;
            self.field_at[guard as usize] = number as u32;
            set_bit(&mut self.all_guards, guard);
            if guard - start < 64 {
                let masks = &mut self.masks[start as usize / BLOCK_BITS];
                let mark = |block, place| set_bit(std::slice::from_mut(block), place % BLOCK_BITS as u32);
                mark(&mut masks.guards, guard);
                mark(&mut masks.lows, start);
                if !matches!(owner, Owner::Outside(_)) {
                    mark(&mut masks.vital_guards, guard);
                    mark(&mut masks.vital_lows, start);
                }
            }
            for place in start..guard {
                let item = self.yields[place as usize + 1] as usize;
                if guard < self.first_outside {
                    self.homes[item] = (place, guard);
                }
                let own = &mut self.own[item * blocks..];
                set_bit(own, place);
                set_bit(own, guard);
            }
            if let Owner::Outside(variable) = owner {
                let whole = self.fields[self.field_at[self.guard_of[variable.index()] as usize] as usize];
                let closers = self.yields[whole.start as usize + 1..=whole.guard as usize].iter();
                for &item in closers.chain([&self.yields[start as usize]]) {
                    set_bit(&mut self.own[item as usize * blocks..], guard);
                }
            }
        }
    }

    fn draw_rows(&mut self, state: &State) {
        let model = state.model();
        let mut links = Vec::new();
        if model.has_extra_links() {
            for (item, &label) in self.candidates().zip(&self.labels) {
                links.extend(
                    model.extra_links(label).iter().map(|&l| (item, self.item(l))).filter(|l| l.1 != END),
                );
            }
        }
        for (item, &group) in (self.candidates().end..).zip(&self.groups) {
            links.extend(
                model.group_links(group).iter().map(|&l| (item, self.item(l))).filter(|l| l.1 != END),
            );
        }
        let (mut rows, mut live) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.live));
        refill(&mut rows, self.own.len(), Block::default());
        self.kernel.draw_rows(self, &links, &mut rows, &mut live);
        (self.rows, self.live) = (rows, live);
    }
}
