//! The board itself, and what can be read from it or done to one of its positions.

use std::ops::Range;

use super::field::{END, Field, Item, Owner, clear_from, has_bit};
use super::layout::Layout;
use crate::vector::{BLOCK_BITS, Block, Width, words, words_mut};
use whiprate_model::{Group, Label, Relation, Right, Rights, Variable, ones};

/// Which fields a search may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub(crate) groups: bool,
    /// Relations of at most so many guardians.
    pub(crate) guardians: u8,
    /// Relations that have some right besides these.
    pub(crate) void_rights: Rights,
    /// Variables of this type only.
    pub(crate) only_type: Option<usize>,
}

/// The numbering of items: [`END`], the candidates in ascending order, then the g-candidates.
#[derive(Default)]
pub(super) struct Items {
    pub(super) labels: Vec<Label>,
    pub(super) groups: Vec<Group>,
    /// By label; [`END`] for one that is no candidate.
    pub(super) of_label: Vec<Item>,
}

/// What each item does to a position.
#[derive(Default)]
pub(super) struct Effects {
    /// For each item, the bits of all that is linked to it, and the guards that it closes.
    pub(super) rows: Vec<Block>,
    /// For each item, its own bits and the same guards.
    pub(super) own: Vec<Block>,
    /// For each candidate, the place of one of its bits and that field's guard.
    pub(super) homes: Vec<(u32, u32)>,
    /// The links that no variable makes, each from an item to a candidate.
    pub(super) links: Vec<(Item, Item)>,
}

/// One state, packed. The searches only read it.
#[derive(Default)]
pub(crate) struct ChainBoard {
    pub(crate) width: Width,
    /// How often it was packed.
    pub(super) packings: u64,
    pub(super) items: Items,
    pub(super) layout: Layout,
    pub(super) effects: Effects,
    /// The position of the state itself.
    pub(super) live: Vec<Block>,
    /// The relation that each of the last fields stands for; `None` once it is out of force.
    pub(super) relations: Vec<Option<Relation>>,
}

impl ChainBoard {
    #[inline(always)]
    fn guards(&self) -> &[u64] {
        words(&self.layout.all_guards)
    }

    pub(crate) fn close_relations(&self, position: &mut [Block]) {
        if !self.relations.is_empty() {
            clear_from(
                position,
                &self.layout.all_guards,
                self.layout.first_relation,
            );
        }
    }

    /// Whether a candidate is neither decided nor eliminated in a position whose variables were all open.
    #[inline(always)]
    pub(crate) fn is_open(&self, position: &[Block], candidate: Item) -> bool {
        let (place, guard) = self.effects.homes[candidate as usize];
        has_bit(position, place) & has_bit(position, guard)
    }

    /// For each 64 candidates in turn, those that are not eliminated in such a position, and those whose variables
    /// are open.
    #[inline(always)]
    pub(crate) fn sort_out(&self, position: &[Block]) -> impl Iterator<Item = (u64, u64)> {
        let homes = &self.effects.homes[1..=self.items.labels.len()];
        homes.chunks(64).map(
            #[inline(always)]
            |homes| {
                let add = |set: u64, place| 2 * set + u64::from(has_bit(position, place));
                homes.iter().rfold((0, 0), |(held, open), &(place, guard)| {
                    (add(held, place), add(open, guard))
                })
            },
        )
    }

    /// Takes an item as true.
    pub(crate) fn take(&self, position: &mut [Block], item: Item) {
        words_mut(position)
            .iter_mut()
            .zip(words(self.row(item)))
            .for_each(|(word, row)| *word &= !row);
    }

    /// Closes the fields that could yield the item.
    #[inline]
    pub(crate) fn bar(&self, position: &mut [Block], item: Item) {
        let closed = words(self.own(item)).iter().zip(self.guards());
        words_mut(position)
            .iter_mut()
            .zip(closed)
            .for_each(|(word, (own, guards))| *word &= !(own & guards));
    }

    /// Removes a candidate.
    #[inline]
    pub(crate) fn eliminate(&self, position: &mut [Block], item: Item) {
        let bits = words(self.own(item)).iter().zip(self.guards());
        words_mut(position)
            .iter_mut()
            .zip(bits)
            .for_each(|(word, (own, guards))| *word &= !own | guards);
    }

    /// The length of a position.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.layout.blocks
    }

    pub(crate) fn bytes(&self) -> usize {
        (self.effects.rows.capacity() + self.effects.own.capacity()) * BLOCK_BITS / 8
    }

    #[inline(always)]
    pub(crate) fn row(&self, item: Item) -> &[Block] {
        &self.effects.rows[item as usize * self.layout.blocks..][..self.layout.blocks]
    }

    #[inline(always)]
    pub(super) fn own(&self, item: Item) -> &[Block] {
        &self.effects.own[item as usize * self.layout.blocks..][..self.layout.blocks]
    }

    /// One more than the greatest item.
    pub(crate) fn item_count(&self) -> usize {
        1 + self.items.labels.len() + self.items.groups.len()
    }

    /// The items that were candidates when the board was packed.
    pub(crate) fn candidates(&self) -> Range<Item> {
        1..1 + self.items.labels.len() as Item
    }

    #[inline(always)]
    pub(crate) fn item(&self, candidate: Label) -> Item {
        self.items.of_label[candidate.index()]
    }

    #[inline(always)]
    pub(crate) fn label(&self, item: Item) -> Label {
        self.items.labels[item as usize - 1]
    }

    #[inline(always)]
    pub(crate) fn is_group(&self, item: Item) -> bool {
        item as usize > self.items.labels.len()
    }

    pub(crate) fn right(&self, item: Item) -> Right {
        match item {
            END => Right::Nothing,
            _ if self.is_group(item) => {
                Right::Group(self.items.groups[item as usize - 1 - self.items.labels.len()])
            }
            _ => Right::Label(self.label(item)),
        }
    }

    #[inline(always)]
    pub(crate) fn field(&self, guard: u32) -> Field {
        self.layout.fields[self.layout.field_at[guard as usize] as usize]
    }

    /// The guard of the variable that a field is, or is a part of.
    #[inline(always)]
    pub(super) fn owner_guard(&self, guard: u32) -> u32 {
        match self.field(guard).owner {
            Owner::Outside(variable) => self.layout.next_places[variable.index()].1,
            _ => guard,
        }
    }

    #[inline(always)]
    pub(crate) fn has_groups(&self) -> bool {
        !self.items.groups.is_empty()
    }

    /// The position of the state itself.
    #[inline(always)]
    pub(crate) fn live(&self) -> &[Block] {
        &self.live
    }

    /// Whether [`Self::probe`] can work on it.
    #[inline(always)]
    pub(crate) fn can_probe(&self) -> bool {
        !self.layout.is_long() && self.relations.is_empty()
    }

    /// Opens the fields that yield a g-candidate, as far as `root` has them open.
    pub(crate) fn reopen(&self, position: &mut [Block], root: &[Block], group: Item) {
        let closed = words(self.own(group)).iter().zip(words(root));
        words_mut(position)
            .iter_mut()
            .zip(closed)
            .for_each(|(word, (own, root))| *word |= own & root);
    }

    /// The fields that a position leaves open.
    pub(crate) fn open_fields<'b>(
        &'b self,
        position: &'b [Block],
    ) -> impl Iterator<Item = Field> + 'b {
        let open = words(position).iter().zip(self.guards()).enumerate();
        open.flat_map(move |(at, (word, guards))| {
            ones(word & guards).map(move |bit| self.field((at * 64 + bit) as u32))
        })
    }

    /// The candidates that have a bit in `position`, each once for each bit.
    pub(crate) fn candidates_in<'b>(
        &'b self,
        position: &'b [Block],
    ) -> impl Iterator<Item = Item> + 'b {
        let all = words(position).iter().zip(self.guards()).enumerate();
        all.flat_map(move |(at, (word, guards))| {
            ones(word & !guards).map(move |bit| self.layout.yields[at * 64 + bit + 1])
        })
    }

    /// Whether a candidate is linked to an item.
    pub(crate) fn excludes(&self, item: Item, candidate: Item) -> bool {
        let bits = words(self.own(candidate)).iter().zip(self.guards());
        words(self.row(item))
            .iter()
            .zip(bits)
            .any(|(row, (own, guards))| row & own & !guards != 0)
    }

    pub(crate) fn field_of(&self, variable: Variable) -> Field {
        self.field(self.layout.next_places[variable.index()].1)
    }

    #[inline(always)]
    pub(crate) fn is_relation(&self, guard: u32) -> bool {
        guard >= self.layout.first_relation
    }

    /// The relation in force that a field stands for.
    pub(crate) fn relation(&self, number: u32) -> Option<&Relation> {
        self.relations[number as usize].as_ref()
    }

    /// The candidates of a field that a position has, in ascending order.
    pub(crate) fn members<'b>(
        &'b self,
        field: Field,
        position: &'b [Block],
    ) -> impl Iterator<Item = Item> + 'b {
        self.common_members(field, position, position)
    }

    /// The candidates of a field that two positions have.
    pub(crate) fn common_members<'b>(
        &'b self,
        field: Field,
        a: &'b [Block],
        b: &'b [Block],
    ) -> impl Iterator<Item = Item> + 'b {
        field.spans().flat_map(move |(at, bits)| {
            ones(words(a)[at] & words(b)[at] & bits)
                .map(move |bit| self.layout.yields[at * 64 + bit + 1])
        })
    }
}
