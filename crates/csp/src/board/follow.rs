//! Keeps a board in step with a state: by clearing bits while it can, and by packing anew when that pays.

use super::field::{END, Field, Item, Owner, clear_bit, set_bit};
use super::packed::{ChainBoard, Scope};
use crate::vector::{Block, words, words_mut};
use whiprate_model::{Model, State, each_label};

/// What must be remembered about a board to keep it in step.
#[derive(Default)]
pub(crate) struct Follower {
    /// The candidates that the board shows.
    known: Vec<u64>,
    /// Room for the items that it has lost: the false ones and the true ones.
    lost: [Vec<Item>; 2],
    /// What its layout provides for; `None` if it must be packed anew.
    packed_for: Option<Scope>,
    /// With at most so many candidates left, a new layout would be shorter.
    repack_at: usize,
    /// Once it is needed: for each type of variable, a position with their guards.
    guards_of_types: Vec<Block>,
}

impl Follower {
    /// Must be called before the board is used with another model.
    pub(crate) fn forget(&mut self) {
        self.packed_for = None;
    }

    /// Makes the board show `state`, with the fields of `scope`, and tells whether that changed it.
    /// It may get a new layout and new items.
    pub(crate) fn follow(&mut self, board: &mut ChainBoard, state: &State, scope: Scope) -> bool {
        self.update(board, state, scope).unwrap_or_else(|| {
            board.pack(state, scope);
            self.packed_for = Some(scope);
            self.guards_of_types.clear();
            self.known.clone_from(&state.candidates.words);
            // Fields thin out faster than they vanish, so wait a little longer than proportion says.
            let (count, layout) = (board.items.labels.len(), &board.layout);
            self.repack_at = count * layout.next_shorter() * 9 / (10 * layout.places.max(1));
            true
        })
    }

    /// Closes the variables of all types but one.
    pub(crate) fn keep_type(
        &mut self,
        board: &ChainBoard,
        model: &Model,
        only: usize,
        root: &mut [Block],
    ) {
        let (all, blocks) = (&mut self.guards_of_types, board.blocks());
        if all.is_empty() {
            all.resize(model.type_count() * blocks, Block::default());
            for field in &board.layout.fields {
                if let Owner::Variable(variable) = field.owner {
                    set_bit(&mut all[model.type_index(variable) * blocks..], field.guard);
                }
            }
        }
        for (_, guards) in all.chunks(blocks).enumerate().filter(|&(at, _)| at != only) {
            let pairs = words_mut(root).iter_mut().zip(words(guards));
            pairs.for_each(|(word, guards)| *word &= !guards);
        }
    }

    /// The same within the present layout; `None` if that will not do.
    fn update(&mut self, board: &mut ChainBoard, state: &State, scope: Scope) -> Option<bool> {
        let (packed, now) = (self.packed_for?, state.candidate_words());
        (packed.groups == scope.groups && packed.guardians >= scope.guardians).then_some(())?;
        let pairs = now.iter().zip(&self.known);
        let (lost, gained) = pairs.fold((0, 0), |(lost, gained), (now, known)| {
            (lost | known & !now, gained | now & !known)
        });
        let changed = lost | gained != 0;
        if changed {
            (gained == 0 && state.candidates.len() > self.repack_at).then_some(())?;
            self.known
                .iter_mut()
                .zip(now)
                .for_each(|(known, now)| *known &= !now);
            let [gone, decided] = self.lost.each_mut().map(|list| {
                list.resize(board.item_count(), END);
                &mut list[..]
            });
            let (mut lost, mut values) = (0, 0);
            each_label(&self.known, |label| {
                (gone[lost - values], decided[values]) = (board.item(label), board.item(label));
                (lost, values) = (lost + 1, values + usize::from(state.is_value(label)));
            });
            let mut live = std::mem::take(&mut board.live);
            board.narrow(&mut live, &gone[..lost - values], &decided[..values]);
            board.live = live;
            self.known.copy_from_slice(now);
        }
        Some(changed | (scope.guardians > 0 && board.follow_relations(state, scope.guardians)?))
    }
}

impl ChainBoard {
    /// Gives each relation in force the field that holds just its guardians, and tells whether that
    /// changed anything. `None` if one has no such field.
    fn follow_relations(&mut self, state: &State, guardians: u8) -> Option<bool> {
        let usable = || {
            state
                .relations()
                .iter()
                .filter(|relation| relation.is_usable(state, guardians))
        };
        if usable().eq(self.relations.iter().flatten()) {
            return Some(false);
        }
        let fields = &self.layout.fields[self.layout.fields.len() - self.relations.len()..];
        let mut relations = vec![None; fields.len()];
        for relation in usable() {
            let holds = |(field, taken): (&Field, &Option<_>)| {
                let labels = self
                    .members(*field, &self.live)
                    .map(|item| self.label(item));
                taken.is_none() && labels.eq(relation.guardians.iter().copied())
            };
            let at = fields.iter().zip(&relations).position(holds)?;
            relations[at] = Some(relation.clone());
        }
        Some(std::mem::replace(&mut self.relations, relations) != self.relations)
    }

    /// Writes the position that a search starts from, with the variables of all types.
    pub(crate) fn root(&self, scope: Scope, root: &mut [Block]) {
        root.copy_from_slice(&self.live);
        if scope.guardians == 0 {
            self.close_relations(root);
        } else {
            let fields = &self.layout.fields[self.layout.fields.len() - self.relations.len()..];
            let unused = fields.iter().zip(&self.relations).filter(|(_, relation)| {
                relation
                    .as_ref()
                    .is_none_or(|r| r.rights & !scope.void_rights == 0)
            });
            unused.for_each(|(field, _)| clear_bit(root, field.guard));
        }
        self.close_spent(root);
    }
}
