//! What the ratings of one puzzle have in common.
//!
//! A *sweep* applies one rule at one level until it finds no more. What it does depends on nothing but that
//! rule and the state, so taking its result from here changes no rating.
//!
//! Braids are confluent: an elimination never spoils one. So a candidate that has none where they stall has none
//! in any state on the way there, and no whip either.

use rustc_hash::FxHashMap;

use crate::schedule::{Entry, Source};
use crate::strategy::Strategy;
use whiprate_model::{BitSet, Family, Hardest, State};

/// Enough for a dozen ratings of an ordinary puzzle.
const MOST_STATES: usize = 128;

struct Sweep<'m> {
    entry: Entry,
    /// Steps up to this length went unnamed.
    from_level: u8,
    to: (State<'m>, Hardest),
}

/// How chains have solved the puzzle.
pub(super) struct Solved<'m> {
    /// The braids that include them.
    pub(super) braids: Family,
    pub(super) hardest: Hardest,
    /// Where they stalled one level lower.
    pub(super) stall: State<'m>,
}

/// What is known of one state.
#[derive(Default)]
struct Known<'m> {
    sweeps: Vec<Sweep<'m>>,
    /// Entries that find nothing.
    stalls: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct SharedSweeps<'m> {
    /// By the candidates.
    states: FxHashMap<BitSet, Known<'m>>,
    /// Where braids or g-braids stalled.
    closures: Vec<(Entry, BitSet)>,
    /// The ratings by chains alone that have solved the puzzle.
    pub(super) solved: Vec<Solved<'m>>,
}

impl<'m> SharedSweeps<'m> {
    pub(super) fn stalls(&self, entry: Entry, state: &State) -> bool {
        let known = self.states.get(&state.candidates);
        known.is_some_and(|known| known.stalls.iter().any(|stall| stall.includes(entry)))
    }

    /// The state after a sweep, and the hardest step up to there.
    pub(super) fn sweep(
        &self,
        entry: Entry,
        state: &State,
        hardest: &Hardest,
    ) -> Option<&(State<'m>, Hardest)> {
        let is_same = |sweep: &&Sweep| {
            (sweep.entry.source, sweep.entry.level) == (entry.source, entry.level)
                && sweep.from_level <= hardest.counted_level()
        };
        let sweeps = &self.states.get(&state.candidates)?.sweeps;
        sweeps.iter().find(is_same).map(|sweep| &sweep.to)
    }

    /// Candidates for which the entry is known to have no chain, here and in every state that it leads to.
    pub(super) fn survivors(&self, entry: Entry, state: &State) -> Option<&BitSet> {
        let holds = |(braids, left): &&(Entry, BitSet)| {
            braids.includes(entry) && left.is_subset(&state.candidates)
        };
        self.closures.iter().find(holds).map(|(_, left)| left)
    }

    /// The lowest rating by chains that the strategy's braids include. The strategy's own is no higher.
    pub(super) fn solved_by_narrower(&self, strategy: &Strategy) -> Option<&Solved<'m>> {
        let is_narrower = |solved: &&Solved| {
            let own = strategy.braids_at(solved.hardest.level());
            own.is_some_and(
                |own| matches!(own.source, Source::Family(own) if own.includes(solved.braids)),
            )
        };
        let narrower = self.solved.iter().filter(is_narrower);
        narrower.min_by_key(|solved| solved.hardest.level())
    }

    /// Whether these braids are known to stall before the puzzle is solved.
    pub(super) fn fall_short(&self, braids: Entry) -> bool {
        self.closures
            .iter()
            .any(|(wider, _)| wider.includes(braids))
    }

    fn known(&mut self, candidates: BitSet) -> Option<&mut Known<'m>> {
        (self.states.len() < MOST_STATES).then(|| self.states.entry(candidates).or_default())
    }

    pub(super) fn note_stall(&mut self, entry: Entry, state: &State) {
        if let Some(known) = self.known(state.candidates.clone()) {
            known.stalls.push(entry);
            if entry.is_braids() {
                self.closures.push((entry, state.candidates.clone()));
            }
        }
    }

    pub(super) fn note_sweep(
        &mut self,
        entry: Entry,
        (from, from_level): (BitSet, u8),
        state: &State<'m>,
        hardest: &Hardest,
    ) {
        if let Some(known) = self.known(from) {
            known.sweeps.push(Sweep {
                entry,
                from_level,
                to: (state.clone(), hardest.clone()),
            });
        }
    }
}
