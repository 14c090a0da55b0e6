//! The last cells of a probe, breadth first.
//!
//! Most of a search's nodes lie there, each with a handful of moves, and a loop over those ends in a mispredicted
//! branch that costs more than the moves do. So all chains of one length form a *layer*, and one loop runs over
//! the moves of a whole layer.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{self, Break, Continue};

use super::field::{END, Item, has_bit};
use super::kernel::{Chunks, chunk, each};
use super::packed::ChainBoard;
use super::probe::{Bound, Probe};
use crate::miss::{Miss, Searched};
use crate::vector::{BLOCK_WORDS, Block, Simd, words};

/// The most cells that are searched in layers.
const MOST_CELLS: u8 = 6;
/// A wider layer is searched in parts.
const WIDTH: usize = 16;
const MOST_BLOCKS: usize = 8;
const MOST_WORDS: usize = WIDTH * MOST_BLOCKS * BLOCK_WORDS;

/// For each byte, the positions of its set bits.
static BITS_OF: [[u16; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0usize);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        table[byte][(byte % (1 << bit)).count_ones() as usize] = bit as u16;
        at += 1;
    }
    table
};

/// The most cells that are searched in layers on this board: g-labels make layers wider.
#[inline(always)]
pub(super) fn most_cells(board: &ChainBoard) -> u8 {
    MOST_CELLS - u8::from(board.has_groups())
}

/// An item that extends one chain of a layer.
#[derive(Clone, Copy, Default)]
struct Branch {
    item: Item,
    chain: u16,
    /// See [`Bound::needed`].
    needed: u8,
}

/// A word of one chain's position, with the guards that have a move.
#[derive(Clone, Copy, Default)]
struct RipeWord {
    pending: u64,
    /// The word with every guard set.
    guarded: u64,
    /// The place after its last.
    end: u32,
    chain: u32,
}

type Layer = [Block; WIDTH * MOST_BLOCKS];

/// The memory of the search.
pub(super) struct Layers {
    /// For each number of cells left, the position before each chain's next item.
    positions: [Layer; MOST_CELLS as usize],
    /// For the newest layer: the guards that have a move, which words hold one, and those words.
    pending: Layer,
    occupied: [u16; MOST_WORDS + 8],
    ripe: [RipeWord; MOST_WORDS + 1],
    /// A stack, which never shrinks.
    branches: Vec<Branch>,
    /// For each item, the latest chain that had it as a move, of all that were ever counted.
    listed_by: Vec<u64>,
    chains: u64,
}

impl Default for Layers {
    fn default() -> Self {
        let layer = [Block::default(); WIDTH * MOST_BLOCKS];
        Self {
            positions: [layer; MOST_CELLS as usize],
            pending: layer,
            occupied: [0; MOST_WORDS + 8],
            ripe: [RipeWord::default(); MOST_WORDS + 1],
            branches: vec![Branch::default()],
            listed_by: Vec::new(),
            chains: 0,
        }
    }
}

/// What holds for a whole search.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub(super) is_whip: bool,
    /// Singles need as many rounds as there are cells, so a move that is passed over cannot be taken later.
    pub(super) is_tight: bool,
    pub(super) bound: Bound,
}

/// Runs the block for each move of a layer, without a branch between its words.
macro_rules! for_each_move {
    ($ripe:expr, $count:expr, $yields:expr, |$item:ident, $word:ident, $pending:ident| $body:block) => {
        let (mut at, mut $pending) = (0, $ripe[0].pending);
        for _ in 0..$count {
            let ($word, next) = (&$ripe[at % MOST_WORDS], $ripe[at % MOST_WORDS + 1].pending);
            let below = $word.guarded & !$pending & $pending.wrapping_sub(1);
            let $item = $yields[($word.end - below.leading_zeros()) as usize];
            $body
            let rest = $pending & $pending.wrapping_sub(1);
            at += usize::from(rest == 0);
            $pending = select_unpredictable(rest == 0, next, rest);
        }
    };
}

impl<S: Simd, const N: usize, const MANY: bool> Chunks<S, N, MANY> {
    /// How many blocks a layer has for each chain.
    const STRIDE: usize = N.next_power_of_two();

    #[inline(always)]
    fn of_chain(layer: &mut Layer, chain: usize) -> &mut [Block; N] {
        &mut layer[chain % WIDTH * Self::STRIDE..].as_chunks_mut().0[0]
    }

    /// Takes `item`, and tries all ways to end within `cells`, of which there are at least two.
    #[inline(always)]
    pub(super) fn search_layers(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        before: &[Block; N],
        item: Item,
        cells: u8,
        manner: Manner,
    ) -> Searched {
        let layers = &mut *probe.layers;
        if layers.listed_by.len() < board.item_count() {
            layers.listed_by.resize(board.item_count(), 0);
        }
        *Self::of_chain(&mut layers.positions[usize::from(cells) - 1], 0) = *before;
        layers.branches[0] = Branch {
            item,
            chain: 0,
            needed: manner.bound.needed,
        };
        self.enter_layer(board, probe, (0, 1, 1), cells, manner)
            .map_break(drop)
    }

    #[inline(always)]
    fn enter_layer(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        part: (usize, usize, usize),
        cells: u8,
        manner: Manner,
    ) -> ControlFlow<usize, Miss> {
        self.0.enter(
            #[inline(always)]
            move |probe: &mut Probe, board, (part, cells, manner)| {
                let searched = self.search_layer(board, probe, part, cells, manner);
                searched.map_break(|chain| {
                    let branch = probe.layers.branches[part.0 + chain];
                    probe.trail.push(branch.item);
                    branch.chain.into()
                })
            },
            probe,
            board,
            (part, cells, manner),
        )
    }

    /// Makes a layer of the branches from `first` to `last`, and goes on from it, with the stack from `top` on.
    /// Breaks with the chain that leads to an end.
    #[inline(always)]
    fn search_layer(
        self,
        board: &ChainBoard,
        probe: &mut Probe,
        (first, last, top): (usize, usize, usize),
        cells: u8,
        manner: Manner,
    ) -> ControlFlow<usize, Miss> {
        let (s, layers) = (self.0, &mut *probe.layers);
        let count = if manner.is_whip {
            self.fill_layer::<true>(board, layers, first, last, cells)
        } else {
            self.fill_layer::<false>(board, layers, first, last, cells)
        };
        let (yields, level) = (&board.layout.yields[..], usize::from(cells) - 2);
        let positions = &mut layers.positions[level];
        if cells == 2 {
            let masks = *Self::masks(board, 0);
            let rows = board.effects.rows.as_chunks::<N>().0;
            for_each_move!(layers.ripe, count, yields, |item, word, pending| {
                let before = Self::of_chain(positions, word.chain as usize);
                if s.occupied(self.emptied(before, &rows[item as usize], &masks)) != 0 {
                    probe.trail.extend((item != END).then_some(item));
                    return Break(word.chain as usize);
                }
            });
            return Continue(Miss::new(count > 0));
        }
        if probe.ticker.count(last - first) {
            return Continue(Miss::WithinLimit);
        }
        if layers.branches.len() <= top + count {
            layers.branches.resize(top + count + 1, Branch::default());
        }
        let (stack, listed_by) = (&mut layers.branches[..], &mut layers.listed_by[..]);
        let (mut end, mut is_cut, has_groups) = (top, false, board.has_groups());
        let chains = layers.chains + 1;
        layers.chains += WIDTH as u64;
        // Most layers have no bound and no g-labels, and get a loop without them.
        macro_rules! list_branches {
            ($is_bound:expr, $has_groups:expr) => {
                for_each_move!(layers.ripe, count, yields, |item, word, pending| {
                    let chain = word.chain as usize;
                    if item == END {
                        return Break(chain);
                    }
                    let mut needed = 0;
                    if $is_bound {
                        let bound = Bound {
                            needed: stack[first + chain].needed,
                            ..manner.bound
                        };
                        needed = bound.after(item, &probe.rounds).needed;
                        is_cut |= needed >= cells;
                    }
                    // With one survivor, a g-candidate is the ordinary move that is on offer too.
                    let is_proper = !$has_groups || {
                        let guard = board.owner_guard(word.end - 64 + pending.trailing_zeros());
                        let ripe = Self::of_chain(&mut layers.pending, chain);
                        !(board.is_group(item) & has_bit(ripe, guard))
                    };
                    let (stamp, latest) = (chains + chain as u64, &mut listed_by[item as usize]);
                    stack[end] = Branch {
                        item,
                        chain: chain as u16,
                        needed,
                    };
                    end += usize::from(
                        (*latest != stamp) & is_proper & (!$is_bound || needed < cells),
                    );
                    *latest = select_unpredictable(is_proper, stamp, *latest);
                })
            };
        }
        let is_bound = manner.bound.needed > 0;
        if is_bound || has_groups {
            list_branches!(is_bound, has_groups);
        } else {
            list_branches!(false, false);
        }
        if has_groups && !manner.is_whip {
            for at in top..std::mem::replace(&mut end, top) {
                let branch = stack[at];
                let position = Self::of_chain(positions, branch.chain.into());
                if self.is_stone(board, position, branch.item) {
                    *position = self.barred(board, position, branch.item);
                } else {
                    stack[end] = branch;
                    end += 1;
                }
            }
        }
        if manner.is_tight {
            for branch in &stack[top..end] {
                let position = Self::of_chain(positions, branch.chain.into());
                *position = self.barred(board, position, branch.item);
            }
        }
        let mut miss = Miss::new(is_cut | manner.is_tight);
        let mut next = top;
        while next < end {
            let part = (next, end.min(next + WIDTH), end);
            miss |= self.enter_layer(board, probe, part, cells - 1, manner)?;
            next += WIDTH;
        }
        Continue(miss)
    }

    /// Takes each branch, and lists the words that have moves. Returns the number of moves.
    #[inline(always)]
    fn fill_layer<const WHIP: bool>(
        self,
        board: &ChainBoard,
        layers: &mut Layers,
        first: usize,
        last: usize,
        cells: u8,
    ) -> usize {
        let (s, masks, live) = (
            self.0,
            *Self::masks(board, 0),
            *chunk::<_, N>(&board.live, 0),
        );
        let [.., positions, parents] = &mut layers.positions[..cells.into()] else {
            unreachable!("a layer has two cells left")
        };
        let (rows, mut count) = (board.effects.rows.as_chunks::<N>().0, 0);
        for (chain, branch) in layers.branches[first..last].iter().enumerate() {
            let (before, row) = (
                Self::of_chain(parents, branch.chain.into()),
                &rows[branch.item as usize],
            );
            let after = each!(j => s.without(before[j], row[j]));
            let mut ripe = each!(j => self.ripe(after[j], &masks[j]));
            if WHIP {
                ripe = each!(j => s.and(ripe[j], self.filled(s.and(row[j], live[j]), &masks[j])));
            } else {
                *before = each!(j => s.without(before[j], s.and(row[j], masks[j].guards)));
            }
            *Self::of_chain(positions, chain) = after;
            *Self::of_chain(&mut layers.pending, chain) = ripe;
            for (j, &block) in ripe.iter().enumerate() {
                let (bits, word) = (s.occupied(block), (chain * Self::STRIDE + j) * BLOCK_WORDS);
                let (own, listed) = (
                    BITS_OF[usize::from(bits)],
                    &mut layers.occupied[count % MOST_WORDS..][..8],
                );
                (0..8).for_each(|at| listed[at] = own[at] + word as u16);
                count += bits.count_ones() as usize;
            }
        }
        let (guards, mut moves) = (words(chunk::<_, N>(&board.layout.all_guards, 0)), 0);
        for (ripe, &at) in layers.ripe.iter_mut().zip(&layers.occupied[..count]) {
            let (at, stride) = (usize::from(at) % MOST_WORDS, Self::STRIDE * BLOCK_WORDS);
            *ripe = RipeWord {
                pending: words(&layers.pending)[at],
                guarded: words(positions)[at] | guards[at % stride],
                end: (at % stride + 1) as u32 * 64,
                chain: (at / stride) as u32,
            };
            moves += ripe.pending.count_ones() as usize;
        }
        moves
    }
}
