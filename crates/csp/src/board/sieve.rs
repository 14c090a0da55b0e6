//! Singles from up to 256 targets at once, one bit for each, round by round.
//!
//! In one round, every field that is down to one candidate derives it, and all that is linked to something
//! derived is excluded. A chain of n cells empties a field within n rounds, so most targets need no search,
//! and those that fall early nearly always have a chain.
//!
//! ```text
//!                target  0 1 2 . . 255
//!   excluded[item]       0 1 1 . . 0       a variable is empty where the AND of its candidates has a 1
//!   derived[item]        1 0 0 . . 0
//! ```

use std::hint::black_box;
use std::ops::{Range, RangeInclusive};

use super::field::{Field, Item, Owner, has_bit};
use super::packed::ChainBoard;
use crate::lanes::{ALL, Lanes, NONE};
use crate::vector::{Block, Register, Simd, with_simd};
use whiprate_model::{Model, ones};

pub(crate) const MOST_TARGETS: usize = 256;
/// A power of two, so that an index is in bounds without a branch.
const MOST_ITEMS: usize = 2048;
/// Earlier rounds nearly always derive something, so looking is wasted.
const WATCH_FROM: usize = 7;

/// Targets that singles refute within so many rounds nearly always have a chain, and are tried together.
const SURE_ROUNDS: u8 = 2;

/// Each lane alone.
static OWN_LANES: [Lanes; MOST_TARGETS] = {
    let (mut all, mut lane) = ([NONE; MOST_TARGETS], 0);
    while lane < MOST_TARGETS {
        all[lane].0[lane / 64] = 1 << (lane % 64);
        lane += 1;
    }
    all
};

struct Table(Box<[Lanes; MOST_ITEMS]>);

impl Default for Table {
    fn default() -> Self {
        Self(Box::new([NONE; MOST_ITEMS]))
    }
}

/// An item as the offset of its lanes in a table, which spares each access a shift.
#[derive(Clone, Copy, Default)]
struct Member(u32);

impl From<Item> for Member {
    #[inline(always)]
    fn from(item: Item) -> Self {
        Self(item * size_of::<Lanes>() as u32)
    }
}

#[inline(always)]
fn slot(item: impl Into<Member>) -> usize {
    item.into().0 as usize / size_of::<Lanes>() % MOST_ITEMS
}

/// Runs the block for each field of a run, with its number and its candidates. Small sizes get unrolled loops.
macro_rules! for_each_field {
    ($run:ident, $all:expr, |$number:pat_param, $members:ident| $body:block) => {
        for_each_field!(@sizes 1 2 3 4 5 6; $run, &$all[$run.members.clone()], $number, $members, $body)
    };
    (@sizes $($size:literal)*; $run:ident, $all:expr, $number:pat_param, $members:ident, $body:block) => {
        match $run.size {
            $($size => for (&own, $number) in $all.as_chunks::<$size>().0.iter().zip($run.first..) {
                let $members = &own;
                $body
            })*
            size => for ($members, $number) in $all.chunks_exact(size).zip($run.first..) $body,
        }
    };
}

/// Returns the lanes in which a field is empty. With `DERIVES`, it also takes its single.
#[inline(always)]
fn count<S: Simd, const DERIVES: bool>(
    simd: S,
    members: &[Member],
    excluded: &[Lanes; MOST_ITEMS],
    derived: &mut [Lanes; MOST_ITEMS],
) -> S::Register {
    let (mut empty, mut single) = (simd.load(ALL), simd.load(ALL));
    for &item in members {
        single = single & (empty | simd.load(excluded[slot(item)]));
        empty = empty & simd.load(excluded[slot(item)]);
    }
    for &item in members.iter().filter(|_| DERIVES) {
        let is_last = single.without(simd.load(excluded[slot(item)]));
        derived[slot(item)] = (simd.load(derived[slot(item)]) | is_last).lanes();
    }
    empty
}

/// Fields of one kind and size.
struct Run {
    /// The number and the owner of the first.
    first: usize,
    owner: Owner,
    size: usize,
    /// Where their candidates are in `Sieve::members`.
    members: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Sieve {
    /// The packing of the board that the next four are for.
    packing: u64,
    runs: Vec<Run>,
    /// The candidates of all fields, end to end.
    members: Vec<Member>,
    /// Where every candidate can have a lane, what each excludes by itself: the first half of the first round.
    linked: Vec<Lanes>,
    /// The target of each lane.
    targets: Vec<Item>,
    /// The lanes whose target the root still has.
    live: Lanes,
    excluded: Table,
    derived: Table,
    root: Vec<Block>,
    /// Whether the root has closed variables that are not decided. A decided one derives nothing new.
    closes_variables: bool,
    /// For each round so far, the targets that are refuted by its end.
    refuted: Vec<Lanes>,
    /// Whether the latest round has drawn its singles. A round that is likely to be the last puts that off.
    has_derived: bool,
    /// What was excluded a round ago, once that is watched.
    before: Vec<Lanes>,
    /// Whether more rounds would change nothing.
    is_at_rest: bool,
}

impl Sieve {
    /// Whether it can work on a state, and be faster than a search: links one by one cost too much.
    /// This depends on nothing but the state, because it decides the order of targets.
    pub(crate) fn suits(model: &Model, items: usize, targets: usize) -> bool {
        let are_links_few = !model.has_extra_links() || model.has_few_links();
        targets <= MOST_TARGETS && items < MOST_ITEMS && are_links_few
    }

    /// Whether the board is small enough. One that is packed for a state that suits always is.
    pub(crate) fn fits(board: &ChainBoard) -> bool {
        board.item_count() <= MOST_ITEMS
    }

    /// The rounds whose targets are tried together for chains of at most `length`, likeliest first.
    pub(crate) fn tiers(length: u8) -> impl Iterator<Item = RangeInclusive<u8>> {
        std::iter::once(1..=length.min(SURE_ROUNDS))
            .chain((SURE_ROUNDS + 1..=length).map(|round| round..=round))
    }

    /// Lists the fields of a board that is newly packed.
    fn learn(&mut self, board: &ChainBoard) {
        let layout = &board.layout;
        self.packing = board.packings;
        self.runs.clear();
        self.linked.clear();
        self.members.resize(layout.places, Member::default());
        let ends = layout
            .runs
            .iter()
            .copied()
            .skip(1)
            .chain([layout.fields.len()]);
        let mut start = 0;
        for (&first, end) in layout.runs.iter().zip(ends) {
            let fields = &layout.fields[first..end];
            let (owner, size) = (fields[0].owner, fields[0].size());
            let members = start..start + fields.len() * size;
            start = members.end;
            let all = &mut self.members[members.start..];
            macro_rules! copy {
                ($($size:literal)*) => {
                    match size {
                        $($size => Self::copy_members(all, fields, &layout.yields, $size),)*
                        _ => Self::copy_members(all, fields, &layout.yields, size),
                    }
                };
            }
            copy!(2 3 4 5);
            self.runs.push(Run {
                first,
                owner,
                size,
                members,
            });
        }
    }

    #[inline(always)]
    fn copy_members(all: &mut [Member], fields: &[Field], yields: &[Item], size: usize) {
        for (list, field) in all.chunks_exact_mut(size).zip(fields) {
            let items = &yields[field.start as usize + 1..][..size];
            (0..size).for_each(|at| list[at] = items[at].into());
        }
    }

    /// Supposes each target in `root`, and on a small board every other candidate too. Targets must be in
    /// ascending order.
    pub(crate) fn start(
        &mut self,
        board: &ChainBoard,
        root: &[Block],
        closes_variables: bool,
        targets: impl Iterator<Item = Item>,
    ) {
        if self.packing != board.packings {
            self.learn(board);
        }
        root.clone_into(&mut self.root);
        self.closes_variables = closes_variables;
        self.refuted.clear();
        self.before.clear();
        self.is_at_rest = false;
        if board.candidates().len() > MOST_TARGETS {
            self.targets.clear();
            self.targets.extend(targets);
        }
        with_simd!(board.width, simd => simd.enter(#[inline(always)] |sieve: &mut Self, board, ()| sieve.suppose(simd, board), self, board, ()));
    }

    /// The first half of the first round.
    #[inline(always)]
    fn suppose<S: Simd>(&mut self, simd: S, board: &ChainBoard) {
        let (count, candidates) = (board.item_count(), board.candidates().len());
        // If the compiler sees this table, it branches on the index instead.
        let (homes, gone) = (
            &board.effects.homes[1..=candidates],
            black_box(&[ALL, NONE]),
        );
        if candidates > MOST_TARGETS {
            self.derived.0[..count].fill(NONE);
            for (&target, &own) in self.targets.iter().zip(&OWN_LANES) {
                self.derived.0[slot(target)] = own;
            }
            for (excluded, &(place, _)) in self.excluded.0[1..].iter_mut().zip(homes) {
                *excluded = gone[usize::from(has_bit(&self.root, place))];
            }
            self.exclude(simd, board);
            self.live = ALL;
            return;
        }
        self.derived.0[1 + candidates..count].fill(NONE);
        if self.linked.is_empty() {
            self.derived.0[1..=candidates].copy_from_slice(&OWN_LANES[..candidates]);
            self.targets.clear();
            self.targets.extend(board.candidates());
            self.excluded.0[..count].fill(NONE);
            self.exclude(simd, board);
            self.linked
                .extend_from_slice(&self.excluded.0[1..=candidates]);
        }
        let (root, mut live) = (&self.root[..], simd.load(NONE));
        let rows = self.excluded.0[1..]
            .iter_mut()
            .zip(&mut self.derived.0[1..])
            .zip(&self.linked)
            .zip(&OWN_LANES);
        for ((((excluded, derived), &linked), &own), &(place, _)) in rows.zip(homes) {
            *derived = simd.load(own).lanes();
            let gone = simd.load(gone[usize::from(has_bit(root, place))]);
            *excluded = (simd.load(linked) | gone).lanes();
            live = live | simd.load(own).without(gone);
        }
        self.live = live.lanes();
    }

    /// Excludes what is linked to something derived. Returns the lanes that derive two candidates of a variable.
    #[inline(always)]
    fn exclude<S: Simd>(&mut self, simd: S, board: &ChainBoard) -> S::Register {
        let none = simd.load(NONE);
        let (excluded, derived, mut twice) = (&mut *self.excluded.0, &*self.derived.0, none);
        for run in self
            .runs
            .iter()
            .take_while(|run| matches!(run.owner, Owner::Variable(_)))
        {
            for_each_field!(run, self.members, |_, members| {
                let mut once = none;
                for &item in members {
                    twice = twice | once & simd.load(derived[slot(item)]);
                    once = once | simd.load(derived[slot(item)]);
                }
                for &item in members {
                    let others = once.without(simd.load(derived[slot(item)]));
                    excluded[slot(item)] = (simd.load(excluded[slot(item)]) | others).lanes();
                }
            });
        }
        for &(item, other) in &board.effects.links {
            let linked = simd.load(derived[slot(item)]);
            excluded[slot(other)] = (simd.load(excluded[slot(other)]) | linked).lanes();
        }
        twice
    }

    /// The same as [`count`], for all fields.
    #[inline(always)]
    fn count_all<S: Simd, const DERIVES: bool>(
        &mut self,
        simd: S,
        board: &ChainBoard,
    ) -> S::Register {
        let (fields, mut refuted) = (&board.layout.fields, simd.load(NONE));
        let (excluded, derived) = (&*self.excluded.0, &mut *self.derived.0);
        self.has_derived = DERIVES;
        for run in &self.runs {
            let is_open = |number: usize| has_bit(&self.root, fields[number].guard);
            match run.owner {
                Owner::Variable(_) if !self.closes_variables => {
                    for_each_field!(run, self.members, |_, members| {
                        refuted = refuted | count::<S, DERIVES>(simd, members, excluded, derived);
                    })
                }
                Owner::Outside(_) if !DERIVES => {}
                Owner::Outside(_) => for_each_field!(run, self.members, |number, members| {
                    if is_open(number) {
                        let empty = count::<S, false>(simd, members, excluded, derived);
                        let group = slot(board.layout.yields[fields[number].start as usize]);
                        derived[group] = (simd.load(derived[group]) | empty).lanes();
                    }
                }),
                _ => for_each_field!(run, self.members, |number, members| {
                    if is_open(number) {
                        refuted = refuted | count::<S, DERIVES>(simd, members, excluded, derived);
                    }
                }),
            }
        }
        refuted
    }

    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S, board: &ChainBoard, may_be_last: bool) {
        let mut refuted = simd.load(self.refuted.last().copied().unwrap_or(NONE));
        if !self.refuted.is_empty() {
            if !self.has_derived {
                self.count_all::<S, true>(simd, board);
            }
            refuted = refuted | self.exclude(simd, board);
        }
        let emptied = if may_be_last {
            self.count_all::<S, false>(simd, board)
        } else {
            self.count_all::<S, true>(simd, board)
        };
        self.refuted.push((refuted | emptied).lanes());
    }

    /// Whether no target is known to fall after this round, or may.
    pub(crate) fn is_at_rest_by(&self, round: u8) -> bool {
        self.is_at_rest && self.refuted.len() <= round.into()
    }

    /// Lists the targets that fall in one of `rounds`, counted from 1, each as `name` has it.
    pub(crate) fn refuted_in<T>(
        &mut self,
        board: &ChainBoard,
        rounds: RangeInclusive<u8>,
        list: &mut Vec<T>,
        name: impl Fn(Item) -> T,
    ) {
        while self.refuted.len() < usize::from(*rounds.end()) && !self.is_at_rest {
            let may_be_last = self.refuted.len() + 1 == usize::from(SURE_ROUNDS);
            with_simd!(board.width, simd => simd.enter(#[inline(always)] |sieve: &mut Self, board, last| sieve.round(simd, board, last), &mut *self, board, may_be_last));
            if self.refuted.len() >= WATCH_FROM {
                let now = &self.excluded.0[..board.item_count()];
                self.is_at_rest = self.before == now;
                now.clone_into(&mut self.before);
            }
        }
        let by = |round: u8| {
            self.refuted[..self.refuted.len().min(round.into())]
                .last()
                .copied()
                .unwrap_or(NONE)
        };
        let lanes = by(*rounds.end()) & !by(rounds.start() - 1) & self.live;
        list.clear();
        for (word, targets) in lanes.0.into_iter().zip(self.targets.chunks(64)) {
            for lane in ones(word & u64::MAX >> (64 - targets.len())) {
                list.push(name(targets[lane]));
            }
        }
    }
}
