//! Whether a target can have a whip or a braid at all, found out faster than the chain itself.
//!
//! Most searches fail, and a failure needs no cells, no left-linking candidates and no fixed order. So the probe
//! asks only whether so many moves can empty a field. For braids that is the whole question. For whips it drops
//! two rules, that left-linking candidates differ and that a g-candidate serves once: its "no" is final, and its
//! "yes" must be confirmed.
//!
//! Its prunings lose nothing:
//! - **Rounds.** In one round, singles take every move on offer. Say that they empty a field in round r, and that
//!   the chain has taken nothing that they derive after round t. Then it needs at least r - t more cells.
//!   Where singles need all the cells, each cell is of the next round: no move that was on offer before will do.
//! - **Landmarks.** The order of a braid's cells does not matter. If singles cannot empty a field without one of
//!   some moves that are on offer, every braid can begin with one of those, and the others need not be tried.
//! - **Memo.** Without those two rules, how a whip can go on depends only on the candidates that are left and on
//!   its last item. A failure holds for any chain that comes there, from any target, in any later state.
//! - **Stepping stones.** A g-candidate that excludes nothing only lets a whip hang on something else, so each
//!   move is tried once, after the fewest of them. A braid has no use for one.

use std::ops::ControlFlow::{Break, Continue};

use super::breadth::{self, Layers, Manner};
use super::field::{END, Item, has_bit};
use super::kernel::{Chunks, chunk, each, kernels};
use super::moves::Marks;
use super::packed::ChainBoard;
use crate::miss::{Miss, Searched};
use crate::rule::MAX_LENGTH;
use crate::ticker::Ticker;

use crate::vector::{Block, Simd, with_simd, words};

/// With fewer cells left, the search is faster than the search for landmarks.
const LANDMARKS_FROM: u8 = 6;
/// A larger memo costs more in cache misses than it saves.
const MEMORY_BITS: u32 = 16;

const UNDERIVED: u8 = u8::MAX;
/// In place of a number of cells: the search failed without meeting its limit.
const ANY_LENGTH: u64 = 63;

pub(crate) const fn scramble(value: u64) -> u64 {
    let value = (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (value ^ value >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// One for each word of the longest position.
static HASH_KEYS: [u64; 64] = {
    let (mut keys, mut at) = ([0; 64], 0);
    while at < 64 {
        keys[at] = scramble(scramble(at as u64 + 1));
        at += 1;
    }
    keys
};

/// The memory of the probe.
#[derive(Default)]
pub(crate) struct Probe {
    /// After a "yes", the items that were taken, last first, without stepping stones.
    pub(crate) trail: Vec<Item>,
    pub(crate) ticker: Ticker,
    /// A stack of items to try.
    moves: Vec<Next>,
    listed: Marks,
    pub(super) layers: Box<Layers>,
    /// For each number of cells left, the round in which singles derive each item from the position there.
    pub(super) rounds: Vec<u8>,
    /// Hashes of whips that failed, with the cells that they had left in the lowest six bits.
    failed: Vec<u64>,
}

/// An item that a chain may take next.
#[derive(Clone, Copy)]
struct Next {
    item: Item,
    /// How many cells may follow it.
    cells: u8,
    /// Whether it is a stepping stone, so that the moves after it are listed beside it.
    is_stone: bool,
}

/// Where the memo would have a whip, and under which key.
type Entry = (usize, u64);

impl Probe {
    /// How the whip failed, if that is known for so many cells.
    #[inline(always)]
    fn recall(&mut self, (slot, key): Entry, cells: u8) -> Option<Miss> {
        if self.failed.is_empty() {
            self.failed = vec![0; 1 << MEMORY_BITS];
        }
        let known = self.failed[slot] ^ key;
        (cells.into()..=ANY_LENGTH)
            .contains(&known)
            .then(|| Miss::new(known < ANY_LENGTH))
    }

    #[inline(always)]
    fn remember(&mut self, (slot, key): Entry, cells: u8, miss: Miss) {
        if !self.ticker.passed {
            self.failed[slot] = match miss {
                Miss::AtAnyLength => key | ANY_LENGTH,
                Miss::WithinLimit => key | u64::from(cells),
            };
        }
    }
}

/// What singles have shown about the rest of a chain.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound {
    /// Where their rounds begin in `Probe::rounds`.
    pub(super) table: u32,
    /// The round in which they emptied a field.
    pub(super) refuted_in: u8,
    /// The fewest cells that can end the chain.
    pub(super) needed: u8,
}

impl Bound {
    #[inline(always)]
    pub(super) fn after(self, item: Item, rounds: &[u8]) -> Self {
        let round = rounds[(self.table + item) as usize];
        let needed = self.needed.min(self.refuted_in.saturating_sub(round));
        Self { needed, ..self }
    }
}

/// What the probe is asked.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) item: Item,
    /// The most cells after it.
    pub(crate) cells: u8,
    pub(crate) is_whip: bool,
    /// Whether singles are known to need as many rounds.
    pub(crate) is_tight: bool,
}

kernels! {
    /// `Break` if the cells after the item may empty a field. The board must not be long.
    fn probe(probe: &mut Probe, position: &[Block], question: Question) -> Searched;

    /// Whether each cell of a trail has a candidate that only the item before it excludes, which makes it a whip.
    /// The board must have no g-labels.
    fn is_plain_whip(trail: &[Item], root: &[Block]) -> bool;
}

impl<S: Simd, const N: usize, const MANY: bool> Chunks<S, N, MANY> {
    #[inline(always)]
    fn probe(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        position: &[Block],
        question: Question,
    ) -> Searched {
        if MANY {
            return Break(());
        }
        let Question {
            item,
            cells,
            is_whip,
            is_tight,
        } = question;
        let (position, bound) = (chunk(position, 0), Bound::default());
        probe.trail.clear();
        if (3..=breadth::most_cells(board)).contains(&cells) {
            let manner = Manner {
                is_whip,
                is_tight,
                bound,
            };
            return self.search_layers(board, probe, position, item, cells, manner);
        }
        let size = board.item_count() * (usize::from(MAX_LENGTH) + 1);
        if probe.rounds.len() < size {
            probe.rounds.resize(size, UNDERIVED);
        }
        probe.moves.clear();
        if is_whip {
            self.try_item::<true>(board, probe, position, item, cells, bound)
        } else {
            self.try_item::<false>(board, probe, position, item, cells, bound)
        }
    }

    #[inline(always)]
    fn is_plain_whip(self, board: &ChainBoard, trail: &[Item], root: &[Block]) -> bool {
        let (s, masks) = (self.0, Self::masks(board, 0));
        let (mut before, mut is_plain): ([Block; N], _) = (*chunk(root, 0), !MANY);
        for (at, &item) in trail.iter().enumerate().rev() {
            let row = Self::row(board, item, 0);
            let after = each!(j => s.without(before[j], row[j]));
            let mut fresh = Block::default();
            for j in 0..N {
                // The fields of the next item, or at last the empty ones.
                let next = match at {
                    0 => s.without(after[j], self.filled(after[j], &masks[j])),
                    _ => Self::row(board, trail[at - 1], 0)[j],
                };
                let touched = self.filled(s.and(row[j], before[j]), &masks[j]);
                fresh = s.or(
                    fresh,
                    s.and(s.and(next, touched), self.ripe(after[j], &masks[j])),
                );
            }
            is_plain &= s.occupied(fresh) != 0;
            before = after;
        }
        is_plain
    }

    /// Takes `item`, and tries all ways to end within `cells`.
    #[inline(always)]
    fn try_item<const WHIP: bool>(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        before: &[Block; N],
        item: Item,
        cells: u8,
        bound: Bound,
    ) -> Searched {
        // Layers have no memo, stepping stones or new bound by singles, which pay soonest in braids.
        let layered = if WHIP { breadth::most_cells(board) } else { 3 };
        let searched = if cells > layered {
            self.0.enter(
                #[inline(always)]
                move |probe, (board, before), (item, cells, bound)| {
                    if WHIP {
                        self.extend_whip(board, probe, before, item, cells, bound)
                    } else {
                        self.extend_braid(board, probe, before, item, cells)
                    }
                },
                &mut *probe,
                (board, before),
                (item, cells, bound),
            )
        } else if cells > 2 {
            let manner = Manner {
                is_whip: WHIP,
                is_tight: false,
                bound,
            };
            return self.search_layers(board, probe, before, item, cells, manner);
        } else if cells == 2 {
            let (after, harvest) = self.take(board, 0, before, item, WHIP);
            let mut searched = Continue(Miss::new(harvest.has_moves()));
            for last in harvest {
                if self.empties(board, 0, &after, last.item) {
                    probe.trail.extend((last.item != END).then_some(last.item));
                    searched = Break(());
                    break;
                }
            }
            searched
        } else if self.empties(board, 0, before, item) {
            Break(())
        } else {
            Continue(Miss::WithinLimit)
        };
        if searched.is_break() {
            probe.trail.push(item);
        }
        searched
    }

    /// Whether a variable that `open` has open is empty.
    #[inline(always)]
    fn has_emptied(self, board: &ChainBoard, position: &[Block; N], open: &[Block; N]) -> bool {
        let (s, masks, mut emptied) = (self.0, Self::masks(board, 0), Block::default());
        for j in 0..N {
            let vital = s.and(open[j], masks[j].vital_guards);
            emptied = s.or(
                emptied,
                s.without(vital, self.filled(position[j], &masks[j])),
            );
        }
        s.occupied(emptied) != 0
    }

    /// Takes singles round by round, and returns the round in which a field that `open` has becomes empty. Still
    /// not at rest after `most` rounds, it returns one more. Notes the rounds of items, as far as `rounds` goes.
    #[inline(always)]
    fn spread(
        self,
        board: &ChainBoard,
        position: &mut [Block; N],
        open: &[Block; N],
        most: u8,
        rounds: &mut [u8],
    ) -> Option<u8> {
        let (s, masks) = (self.0, Self::masks(board, 0));
        for round in 1..=most {
            if self.has_emptied(board, position, open) {
                return Some(round);
            }
            let ripe = each!(j => self.ripe(position[j], &masks[j]));
            let harvest = self.harvest(board, 0, position, ripe);
            if !harvest.has_moves() {
                return None;
            } else if round == most {
                break;
            }
            let mut next = *position;
            for step in harvest {
                let row = Self::row(board, step.item, 0);
                next = each!(j => s.without(next[j], row[j]));
                if let Some(own) = rounds.get_mut(step.item as usize) {
                    *own = round;
                }
            }
            *position = next;
        }
        Some(most + 1)
    }

    /// Fails unless singles empty a field within `cells` rounds.
    #[inline(always)]
    fn bound(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        position: &[Block; N],
        cells: u8,
    ) -> Result<Bound, Miss> {
        let table = usize::from(cells) * board.item_count();
        let rounds = &mut probe.rounds[table..][..board.item_count()];
        rounds.fill(UNDERIVED);
        match self.spread(board, &mut { *position }, position, cells, rounds) {
            Some(needed) if needed <= cells => Ok(Bound {
                table: table as u32,
                refuted_in: needed,
                needed,
            }),
            refuted => Err(Miss::new(refuted.is_some())),
        }
    }

    /// Pushes the moves of the fields in `ripe` that are not listed yet. `Break` if one of the fields is empty.
    #[inline(always)]
    fn list(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        position: &[Block; N],
        ripe: [Block; N],
        cells: u8,
    ) -> Searched {
        let has_groups = board.has_groups();
        for step in self.harvest(board, 0, position, ripe) {
            if step.item == END {
                return Break(());
            }
            // With one survivor, a g-candidate is the ordinary move that is on offer too.
            if has_groups
                && board.is_group(step.item)
                && has_bit(&ripe, board.owner_guard(step.guard))
            {
                continue;
            }
            probe.moves.push(Next {
                item: step.item,
                cells,
                is_stone: false,
            });
            let repeats = !probe.listed.insert(step.item);
            probe
                .moves
                .truncate(probe.moves.len() - usize::from(repeats));
        }
        Continue(Miss::AtAnyLength)
    }

    /// Closes the fields that could yield the item.
    #[inline(always)]
    pub(super) fn barred(
        self,
        board: &ChainBoard,
        position: &[Block; N],
        item: Item,
    ) -> [Block; N] {
        let (row, masks) = (Self::row(board, item, 0), Self::masks(board, 0));
        each!(j => self.0.without(position[j], self.0.and(row[j], masks[j].guards)))
    }

    #[inline(always)]
    fn extend_braid(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        before: &[Block; N],
        item: Item,
        cells: u8,
    ) -> Searched {
        let (s, row, masks) = (self.0, Self::row(board, item, 0), Self::masks(board, 0));
        let mut position = each!(j => s.without(before[j], row[j]));
        if probe.ticker.tick() {
            return Continue(Miss::WithinLimit);
        }
        let bound = match self.bound(board, probe, &position, cells) {
            Ok(bound) => bound,
            Err(miss) => return Continue(miss),
        };
        let first = probe.moves.len();
        probe.listed.reset(board.item_count());
        let ripe = each!(j => self.ripe(position[j], &masks[j]));
        let mut miss = self.list(board, probe, &position, ripe, cells - 1)?;
        if bound.needed == cells || board.has_groups() {
            let mut kept = first;
            for at in first..probe.moves.len() {
                let step = probe.moves[at];
                let is_late = bound.after(step.item, &probe.rounds).needed == cells;
                if is_late || self.is_stone(board, &position, step.item) {
                    position = self.barred(board, &position, step.item);
                    miss |= Miss::new(is_late);
                } else {
                    probe.moves[kept] = step;
                    kept += 1;
                }
            }
            probe.moves.truncate(kept);
        }
        if cells >= LANDMARKS_FROM && cells > bound.needed {
            miss |= self.keep_landmarks(board, probe, &position, first, cells);
        }
        for at in first..probe.moves.len() {
            let next = probe.moves[at].item;
            let bound = bound.after(next, &probe.rounds);
            miss |= self.try_item::<false>(board, probe, &position, next, cells - 1, bound)?;
            position = self.barred(board, &position, next);
        }
        probe.moves.truncate(first);
        Continue(miss)
    }

    /// Of the moves from `first` on, drops as many as cannot empty a field within `cells` without the others.
    #[inline(always)]
    fn keep_landmarks(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        position: &[Block; N],
        first: usize,
        cells: u8,
    ) -> Miss {
        // `dropped` has taken the moves that are dropped and what follows from them, and is barred from the others.
        let (mut open, mut dropped) = (*position, *position);
        // Small variables come first, and are the likeliest to matter: they are dropped last.
        probe.moves[first..].reverse();
        for &Next { item, .. } in &probe.moves[first..] {
            dropped = self.barred(board, &dropped, item);
        }
        let (mut kept, mut miss) = (first, Miss::AtAnyLength);
        for at in first..probe.moves.len() {
            let step = probe.moves[at];
            let row = Self::row(board, step.item, 0);
            let mut trial = each!(j => self.0.without(dropped[j], row[j]));
            match self.spread(board, &mut trial, &open, cells - 1, &mut []) {
                Some(round) if round < cells => {
                    open = self.barred(board, &open, step.item);
                    probe.moves[kept] = step;
                    kept += 1;
                }
                refuted => {
                    miss |= Miss::new(refuted.is_some());
                    dropped = trial;
                }
            }
        }
        probe.moves.truncate(kept);

        miss
    }

    /// The fields of g-labels repeat those of variables, and are left out.
    #[inline(always)]
    fn hash(board: &ChainBoard, position: &[Block; N], item: Item) -> Entry {
        let used = (board.layout.first_outside as usize).div_ceil(128);
        let pairs = words(position)
            .as_chunks::<2>()
            .0
            .iter()
            .zip(HASH_KEYS.as_chunks::<2>().0);
        let mut sum =
            u128::from(scramble(board.packings << 32 | u64::from(item))) * u128::from(HASH_KEYS[0]);
        for (words, keys) in pairs.take(used) {
            let [a, b] = [0, 1].map(|half| u128::from(words[half].wrapping_add(keys[half])));
            sum = sum.wrapping_add(a * b);
        }
        let (low, high) = (sum as u64, (sum >> 64) as u64);
        let slot = scramble(low.wrapping_add(high)) >> (64 - MEMORY_BITS);
        (slot as usize, (scramble(high) ^ low) << 6)
    }

    /// The position after an item of a whip. A g-candidate may serve again.
    #[inline(always)]
    fn take_loosely(self, board: &ChainBoard, before: &[Block; N], item: Item) -> [Block; N] {
        let (s, row, masks) = (self.0, Self::row(board, item, 0), Self::masks(board, 0));
        let position = each!(j => s.without(before[j], row[j]));
        if board.is_group(item) {
            each!(j => s.or(position[j], s.and(before[j], masks[j].guards)))
        } else {
            position
        }
    }

    #[inline(always)]
    fn extend_whip(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        before: &[Block; N],
        item: Item,
        cells: u8,
        mut bound: Bound,
    ) -> Searched {
        let position = self.take_loosely(board, before, item);
        if probe.ticker.tick() {
            return Continue(Miss::WithinLimit);
        }
        let entry = Self::hash(board, &position, item);
        if let Some(miss) = probe.recall(entry, cells) {
            return Continue(miss);
        }
        let (first, mut miss) = (probe.moves.len(), Miss::AtAnyLength);
        // Within a whip, singles never pay.
        if first == 0 {
            bound = match self.bound(board, probe, &position, cells) {
                Ok(bound) => bound,
                Err(miss) => {
                    probe.remember(entry, cells, miss);
                    return Continue(miss);
                }
            };
        }
        let _ = self.list_whips(board, probe, &position, item, cells)?;
        for at in first..probe.moves.len() {
            let Next {
                item,
                cells,
                is_stone,
            } = probe.moves[at];
            let bound = bound.after(item, &probe.rounds);
            if cells < bound.needed {
                miss |= Miss::new(!is_stone);
            } else if !is_stone {
                miss |= self.try_item::<true>(board, probe, &position, item, cells, bound)?;
            }
        }
        probe.moves.truncate(first);
        probe.remember(entry, cells, miss);
        Continue(miss)
    }

    /// Pushes the moves that hang on `item`, which `position` has taken, or on stepping stones after it.
    #[inline(always)]
    fn list_whips(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        position: &[Block; N],
        item: Item,
        cells: u8,
    ) -> Searched {
        let (s, masks) = (self.0, Self::masks(board, 0));
        let live: &[Block; N] = chunk(&board.live, 0);
        let ripe = each!(j => self.ripe(position[j], &masks[j]));
        probe.listed.reset(board.item_count());
        probe.listed.insert(item);
        let (mut hook, mut at) = (
            Next {
                item,
                cells,
                is_stone: false,
            },
            probe.moves.len(),
        );
        'hooks: loop {
            let row = Self::row(board, hook.item, 0);
            let hanging =
                each!(j => s.and(ripe[j], self.filled(s.and(row[j], live[j]), &masks[j])));
            let _ = self.list(board, probe, position, hanging, hook.cells - 1)?;
            while board.has_groups() && at < probe.moves.len() {
                hook = probe.moves[at];
                at += 1;
                if hook.cells > 1 && self.is_stone(board, position, hook.item) {
                    probe.moves[at - 1].is_stone = true;
                    continue 'hooks;
                }
            }
            return Continue(Miss::AtAnyLength);
        }
    }

    #[inline(always)]
    pub(super) fn is_stone(self, board: &ChainBoard, position: &[Block; N], item: Item) -> bool {
        board.is_group(item) && !self.excludes_any(board, position, item)
    }

    #[inline(always)]
    fn excludes_any(self, board: &ChainBoard, position: &[Block; N], item: Item) -> bool {
        let (s, row, masks) = (self.0, Self::row(board, item, 0), Self::masks(board, 0));
        let mut excluded = Block::default();
        for j in 0..N {
            excluded = s.or(
                excluded,
                s.without(s.and(position[j], row[j]), masks[j].guards),
            );
        }
        s.occupied(excluded) != 0
    }
}
