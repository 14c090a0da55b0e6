//! The inner loops of all chain searches, compiled for each set of instructions and length of position.
//!
//! All fields of a word are tested at once by subtraction. With every guard set, subtract 1 from each field:
//! the borrow reaches the guard only if the field is empty. `x & (x - 1)` drops a field's lowest bit, so doing
//! that first finds the fields with at most one candidate.
//!
//! A position is handled in chunks of `N` blocks that stay in registers. Most are one chunk long.

use super::field::{END, Field, Item, Owner, clear_bit, has_bit};
use super::layout::Masks;
use super::moves::{Move, Moves};
use super::packed::ChainBoard;
use crate::vector::{BLOCK_BITS, BLOCK_WORDS, Block, Simd, with_simd, words, words_mut};

/// Gives the board methods that run those of [`Chunks`], as compiled for its width and its length.
macro_rules! kernels {
    ($($(#[$doc:meta])* fn $name:ident($first:ident: $type:ty $(, $rest:ident: $types:ty)*) $(-> $result:ty)?;)*) => {
        impl ChainBoard {$(
            $(#[$doc])*
            #[inline]
            pub(crate) fn $name(&self, $first: $type $(, $rest: $types)*) $(-> $result)? {
                macro_rules! run {
                    ($simd:ident, $blocks:expr, $many:expr) => {
                        $simd.enter(
                            #[inline(always)]
                            move |board, $first, ($($rest,)*)| Chunks::<_, $blocks, $many>($simd).$name(board, $first $(, $rest)*),
                            self, $first, ($($rest,)*),
                        )
                    };
                }
                with_simd!(self.width, simd => match self.layout.blocks {
                    1 => run!(simd, 1, false),
                    2 => run!(simd, 2, false),
                    3 => run!(simd, 3, false),
                    _ if self.layout.is_long() => run!(simd, { $crate::board::layout::CHUNK }, true),
                    4 => run!(simd, 4, false),
                    5 => run!(simd, 5, false),
                    6 => run!(simd, 6, false),
                    _ => run!(simd, 8, false),
                })
            }
        )*}
    };
}

pub(super) use kernels;

kernels! {
    /// Takes `item` in the first of two adjacent positions, writes the second, and pushes the moves it offers.
    /// Tells whether one of them is [`END`].
    fn advance(positions: &mut [Block], item: Item, moves: &mut Moves) -> bool;

    /// How many of `moves`, from the first on, surely leave no open field empty.
    fn skip_last(position: &[Block], moves: &[Move]) -> usize;

    /// The same, whichever one move follows them.
    fn skip_last_but_one(position: &[Block], moves: &[Move], continuous: bool) -> usize;

    /// Takes `item`, if there is one, then every move on offer, round after round. Lists what it takes.
    /// If an open field becomes empty, returns the round: no chain from `item` is shorter than that.
    /// If it is still not at rest after `most_rounds`, returns one more.
    fn propagate(position: &mut [Block], item: Option<Item>, most_rounds: u32, taken: &mut Vec<Item>) -> Option<u32>;

    /// Closes the fields that would yield something with nothing supposed, and so have no left link.
    fn close_spent(position: &mut [Block]);

    /// Removes the candidates that are `gone`, and closes the fields of those that are `decided`.
    fn narrow(position: &mut [Block], gone: &[Item], decided: &[Item]);

    /// Closes the fields that have more than two candidates.
    fn keep_pairs(position: &mut [Block]);

    /// Adds the guards to the items' own bits. Fills the rows and the live position from those, and from the links
    /// that no variable makes.
    fn draw_rows(own: &mut [Block], rows: &mut [Block], live: &mut [Block]);
}

/// `MANY`: a position has any number of chunks, and may have fields longer than a word.
#[derive(Clone, Copy)]
pub(super) struct Chunks<S, const N: usize, const MANY: bool>(pub(super) S);

#[inline(always)]
pub(super) fn chunk<T, const N: usize>(list: &[T], at: usize) -> &[T; N] {
    &list.as_chunks().0[at]
}

#[inline(always)]
fn chunk_mut<T, const N: usize>(list: &mut [T], at: usize) -> &mut [T; N] {
    &mut list.as_chunks_mut().0[at]
}

/// `[EXPRESSION; N]` over a block's number. A closure would not be compiled with the wider instructions.
macro_rules! each {
    ($at:ident => $block:expr) => {{
        let mut blocks = [Block::default(); N];
        for $at in 0..N {
            blocks[$at] = $block;
        }
        blocks
    }};
}

pub(super) use each;

/// The moves of the fields whose guards are in `pending`, in one loop, so that only its end is mispredicted.
pub(super) struct Harvest<'b, const N: usize> {
    yields: &'b [Item],
    first_word: usize,
    occupied: u64,
    pending: [Block; N],
    /// The position with every guard set: below an empty field lies the guard of the one before, or nothing.
    guarded: [Block; N],
}

impl<const N: usize> Harvest<'_, N> {
    #[inline(always)]
    pub(super) fn has_moves(&self) -> bool {
        self.occupied != 0
    }
}

impl<const N: usize> Iterator for Harvest<'_, N> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        let at = self.occupied.trailing_zeros() as usize;
        if at >= N * BLOCK_WORDS {
            return None;
        }
        let word = &mut words_mut(&mut self.pending)[at];
        let (guard, below) = (word.trailing_zeros(), word.wrapping_sub(1) & !*word);
        *word &= word.wrapping_sub(1);
        self.occupied &= self.occupied - u64::from(*word == 0);
        let after_last = 64 - (words(&self.guarded)[at] & below).leading_zeros() as usize;
        let base = (self.first_word + at) * 64;
        Some(Move {
            item: self.yields[base + after_last],
            guard: base as u32 + guard,
        })
    }
}

/// What a field that is longer than a word yields, if anything.
fn long_move(board: &ChainBoard, field: Field, position: &[Block]) -> Option<Move> {
    let mut members = board.members(field, position);
    let item = match members.next() {
        None => board.layout.yields[field.start as usize],
        Some(last) if members.next().is_none() && !matches!(field.owner, Owner::Outside(_)) => last,
        Some(_) => return None,
    };
    Some(Move {
        item,
        guard: field.guard,
    })
}

impl<S: Simd, const N: usize, const MANY: bool> Chunks<S, N, MANY> {
    #[inline(always)]
    fn chunks(board: &ChainBoard) -> usize {
        if MANY { board.layout.blocks / N } else { 1 }
    }

    #[inline(always)]
    pub(super) fn row(board: &ChainBoard, item: Item, at: usize) -> &[Block; N] {
        chunk(
            &board.effects.rows,
            item as usize * Self::chunks(board) + at,
        )
    }

    #[inline(always)]
    pub(super) fn masks(board: &ChainBoard, at: usize) -> &[Masks; N] {
        chunk(&board.layout.masks, at)
    }

    #[inline(always)]
    fn open_long_fields(board: &ChainBoard, position: &[Block]) -> impl Iterator<Item = Field> {
        let fields = board.layout.long_fields.iter().copied();
        fields.filter(|field| MANY && has_bit(position, field.guard))
    }

    /// Has the guard of each field that is not empty. Its other bits mean nothing.
    #[inline(always)]
    pub(super) fn filled(self, block: Block, masks: &Masks) -> Block {
        self.0.sub(self.0.or(block, masks.guards), masks.lows)
    }

    /// The guards of the open fields that yield a move.
    #[inline(always)]
    pub(super) fn ripe(self, block: Block, masks: &Masks) -> Block {
        let s = self.0;
        let less_one = s.and(block, s.sub(s.or(block, masks.guards), masks.vital_lows));
        s.without(s.and(block, masks.guards), self.filled(less_one, masks))
    }

    #[inline(always)]
    pub(super) fn harvest<'b>(
        self,
        board: &'b ChainBoard,
        at: usize,
        position: &[Block; N],
        pending: [Block; N],
    ) -> Harvest<'b, N> {
        let masks = Self::masks(board, at);
        let mut occupied = 0;
        for (j, &block) in pending.iter().enumerate() {
            occupied |= u64::from(self.0.occupied(block)) << (j * BLOCK_WORDS);
        }
        let guarded = each!(j => self.0.or(position[j], masks[j].guards));
        let all = &board.layout.yields[..];
        let yields = if MANY { all } else { &all[..N * BLOCK_BITS] };
        Harvest {
            yields,
            first_word: at * N * BLOCK_WORDS,
            occupied,
            pending,
            guarded,
        }
    }

    /// One chunk of the position after `item`, and its moves.
    #[inline(always)]
    pub(super) fn take<'b>(
        self,
        board: &'b ChainBoard,
        at: usize,
        before: &[Block; N],
        item: Item,
        continuous: bool,
    ) -> ([Block; N], Harvest<'b, N>) {
        let s = self.0;
        let (row, masks) = (Self::row(board, item, at), Self::masks(board, at));
        let after = each!(j => s.without(before[j], row[j]));
        let mut ripe = each!(j => self.ripe(after[j], &masks[j]));
        if continuous {
            let live: &[Block; N] = chunk(&board.live, at);
            ripe = each!(j => s.and(ripe[j], self.filled(s.and(row[j], live[j]), &masks[j])));
        }
        (after, self.harvest(board, at, &after, ripe))
    }

    /// The guards of the open variables and relations that a row leaves empty, in one block.
    #[inline(always)]
    pub(super) fn emptied(
        self,
        before: &[Block; N],
        row: &[Block; N],
        masks: &[Masks; N],
    ) -> Block {
        let (s, mut emptied) = (self.0, Block::default());
        for j in 0..N {
            let filled = self.filled(s.without(before[j], row[j]), &masks[j]);
            emptied = s.or(
                emptied,
                s.without(s.and(before[j], masks[j].vital_guards), filled),
            );
        }
        emptied
    }

    /// Whether `item` leaves an open variable or relation of one chunk empty.
    #[inline(always)]
    pub(super) fn empties(
        self,
        board: &ChainBoard,
        at: usize,
        before: &[Block; N],
        item: Item,
    ) -> bool {
        let (row, masks) = (Self::row(board, item, at), Self::masks(board, at));
        self.0.occupied(self.emptied(before, row, masks)) != 0
    }

    #[inline(always)]
    fn advance(
        self,
        board: &ChainBoard,
        positions: &mut [Block],
        item: Item,
        moves: &mut Moves,
    ) -> bool {
        let (before, after) = positions.split_at_mut(Self::chunks(board) * N);
        let mut ends = false;
        moves.listed.reset(board.item_count());
        for at in 0..Self::chunks(board) {
            let (blocks, harvest) = self.take(board, at, chunk(before, at), item, moves.continuous);
            *chunk_mut(after, at) = blocks;
            for step in harvest {
                ends |= step.item == END;
                moves.offer(board, step);
            }
        }
        for field in Self::open_long_fields(board, after) {
            if let Some(step) = long_move(board, field, after)
                && (!moves.continuous || field.meets(board.row(item), &board.live))
            {
                ends |= step.item == END;
                moves.offer(board, step);
            }
        }
        ends
    }

    #[inline(always)]
    fn skip_last(self, board: &ChainBoard, position: &[Block], moves: &[Move]) -> usize {
        if MANY && !board.layout.long_fields.is_empty() {
            return 0;
        }
        for (skipped, step) in moves.iter().enumerate() {
            for at in 0..Self::chunks(board) {
                if self.empties(board, at, chunk(position, at), step.item) {
                    return skipped;
                }
            }
        }
        moves.len()
    }

    #[inline(always)]
    fn skip_last_but_one(
        self,
        board: &ChainBoard,
        position: &[Block],
        moves: &[Move],
        continuous: bool,
    ) -> usize {
        if MANY {
            return 0;
        }
        let s = self.0;
        let mut before: [Block; N] = *chunk(position, 0);
        for (skipped, step) in moves.iter().enumerate() {
            let (after, harvest) = self.take(board, 0, &before, step.item, continuous);
            for last in harvest {
                if self.empties(board, 0, &after, last.item) {
                    return skipped;
                }
            }
            if !continuous && !board.is_relation(step.guard) {
                let (row, masks) = (Self::row(board, step.item, 0), Self::masks(board, 0));
                before = each!(j => s.without(before[j], s.and(row[j], masks[j].guards)));
            }
        }
        moves.len()
    }

    #[inline(always)]
    fn propagate(
        self,
        board: &ChainBoard,
        position: &mut [Block],
        item: Option<Item>,
        most_rounds: u32,
        taken: &mut Vec<Item>,
    ) -> Option<u32> {
        let s = self.0;
        taken.clear();
        taken.extend(item);
        // Two linked items may be taken in one round. That empties their fields, but also closes them.
        let (many_open, one_open): (_, [Block; N]) =
            (MANY.then(|| position.to_vec()), *chunk(position, 0));
        let open = many_open.as_deref().unwrap_or(&one_open);
        let mut done = 0;
        for round in 1.. {
            let fresh = taken.len();
            for at in 0..Self::chunks(board) {
                let (masks, open): (&[Masks; N], &[Block; N]) =
                    (chunk(&board.layout.masks, at), chunk(open, at));
                let mut blocks: [Block; N] = *chunk(position, at);
                for &item in &taken[done..fresh] {
                    let row = Self::row(board, item, at);
                    blocks = each!(j => s.without(blocks[j], row[j]));
                }
                let mut emptied = Block::default();
                for j in 0..N {
                    let vital = s.and(open[j], masks[j].vital_guards);
                    emptied = s.or(emptied, s.without(vital, self.filled(blocks[j], &masks[j])));
                }
                if s.occupied(emptied) != 0 {
                    return Some(round);
                }
                *chunk_mut(position, at) = blocks;
                let ripe = each!(j => self.ripe(blocks[j], &masks[j]));
                for step in self.harvest(board, at, &blocks, ripe) {
                    taken.push(step.item);
                }
            }
            for field in Self::open_long_fields(board, open) {
                match long_move(board, field, position) {
                    Some(Move { item: END, .. }) => return Some(round),
                    Some(step) if has_bit(position, field.guard) => taken.push(step.item),
                    _ => {}
                }
            }
            if taken.len() == fresh {
                break;
            }
            if round == most_rounds {
                return Some(round + 1);
            }
            done = fresh;
        }
        None
    }

    #[inline(always)]
    fn narrow(self, board: &ChainBoard, position: &mut [Block], gone: &[Item], decided: &[Item]) {
        let (s, chunks) = (self.0, Self::chunks(board));
        for at in 0..chunks {
            let mut unions = [[Block::default(); N]; 2];
            for (union, items) in unions.iter_mut().zip([gone, decided]) {
                for &item in items {
                    let own: &[Block; N] = chunk(&board.effects.own, item as usize * chunks + at);
                    *union = each!(j => s.or(union[j], own[j]));
                }
            }
            let guards: &[Block; N] = chunk(&board.layout.all_guards, at);
            let bits = each!(j => s.or(s.without(unions[0][j], guards[j]), s.and(unions[1][j], guards[j])));
            let blocks: &mut [Block; N] = chunk_mut(position, at);
            *blocks = each!(j => s.without(blocks[j], bits[j]));
        }
    }

    #[inline(always)]
    fn close_spent(self, board: &ChainBoard, position: &mut [Block]) {
        for (block, masks) in position.iter_mut().zip(&board.layout.masks) {
            *block = self.0.without(*block, self.ripe(*block, masks));
        }
        for &field in &board.layout.long_fields {
            if long_move(board, field, position).is_some() {
                clear_bit(position, field.guard);
            }
        }
    }

    #[inline(always)]
    fn keep_pairs(self, board: &ChainBoard, position: &mut [Block]) {
        let s = self.0;
        for (block, masks) in position.iter_mut().zip(&board.layout.masks) {
            let less_one = s.and(*block, self.filled(*block, masks));
            let less_two = s.and(less_one, self.filled(less_one, masks));
            *block = s.without(*block, s.and(masks.guards, self.filled(less_two, masks)));
        }
        for &field in &board.layout.long_fields {
            if field.count(position) > 2 {
                clear_bit(position, field.guard);
            }
        }
    }

    #[inline(always)]
    fn draw_rows(
        self,
        board: &ChainBoard,
        own: &mut [Block],
        rows: &mut [Block],
        live: &mut [Block],
    ) {
        let (s, chunks, layout) = (self.0, Self::chunks(board), &board.layout);
        let own = own.as_chunks_mut::<N>().0;
        let rows = &mut rows.as_chunks_mut::<N>().0[..own.len()];
        let variables = (layout.fields).partition_point(|field| field.guard < layout.first_outside);
        for at in 0..chunks {
            let index = |item: Item| item as usize * chunks + at;
            let masks = *Self::masks(board, at);
            let guards: [Block; N] = *chunk(&layout.all_guards, at);
            for item in 0..board.item_count() as Item {
                let own = &mut own[index(item)];
                *own = each!(j => s.or(own[j], s.and(self.filled(own[j], &masks[j]), masks[j].guards)));
                rows[index(item)] = each!(j => s.and(own[j], guards[j]));
            }
            let mut all = [Block::default(); N];
            for field in &layout.fields[..variables] {
                let members = field.items(&layout.yields);
                let mut union = [Block::default(); N];
                for &item in members {
                    union = each!(j => s.or(union[j], own[index(item)][j]));
                }
                all = each!(j => s.or(all[j], union[j]));
                union = each!(j => s.without(union[j], guards[j]));
                for &item in members {
                    let (row, own) = (&mut rows[index(item)], &own[index(item)]);
                    *row = each!(j => s.or(row[j], s.without(union[j], own[j])));
                }
            }
            for &(item, other) in &board.effects.links {
                let (row, own) = (&mut rows[index(item)], &own[index(other)]);
                *row = each!(j => s.or(row[j], s.without(own[j], guards[j])));
            }
            rows[index(END)] = each!(j => s.without(all[j], guards[j]));
            *chunk_mut(live, at) = all;
        }
    }
}
