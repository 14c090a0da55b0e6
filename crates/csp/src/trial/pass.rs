//! One pass of singles, or of whips[1], over one bank of lanes.
//!
//! A candidate is excluded once another of its variable is derived, and derived once all the others are
//! excluded. Any conflict therefore excludes all of some variable, which is the only test that a lane needs.

use super::network::{LARGEST_UNROLLED, Network, ShortWhips};
use super::nodes::Node;
use crate::lanes::{ALL, Lanes, NONE};
use crate::vector::{Register, Simd};

pub(super) struct Pass<'p, S: Simd> {
    simd: S,
    excluded: &'p mut [Lanes],
    derived: &'p mut [Lanes],
    /// The lanes in which a bit was set. Nothing is known of dead ones.
    pub(super) changed: S::Register,
    pub(super) dead: S::Register,
}

impl<'p, S: Simd> Pass<'p, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, excluded: &'p mut [Lanes], derived: &'p mut [Lanes]) -> Self {
        // Equal lengths let one check of an index serve both.
        let derived = &mut derived[..excluded.len()];
        Self {
            simd,
            excluded,
            derived,
            changed: simd.load(NONE),
            dead: simd.load(NONE),
        }
    }

    #[inline(always)]
    fn excluded(&self, node: Node) -> S::Register {
        self.simd.load(self.excluded[node as usize])
    }

    #[inline(always)]
    fn derived(&self, node: Node) -> S::Register {
        self.simd.load(self.derived[node as usize])
    }

    #[inline(always)]
    fn exclude(&mut self, node: Node, lanes: S::Register) {
        self.changed = self.changed | lanes.without(self.excluded(node));
        self.excluded[node as usize] = (self.excluded(node) | lanes).lanes();
    }

    #[inline(always)]
    fn variables<const SIZE: usize>(&mut self, network: &Network) {
        let (none, all) = (self.simd.load(NONE), self.simd.load(ALL));
        for &members in network.small_variables[SIZE].as_chunks::<SIZE>().0 {
            // For each member: whether one before it is derived, and whether all before it are excluded.
            let (mut own, mut before) = ([(none, none); SIZE], [(none, all); SIZE]);
            let (mut decided, mut empty) = (none, all);
            for at in 0..SIZE {
                own[at] = (self.derived(members[at]), self.excluded(members[at]));
                before[at] = (decided, empty);
                (decided, empty) = (decided | own[at].0, empty & own[at].1);
            }
            let (mut after, mut single, mut empty) = ((none, all), none, all);
            for at in (0..SIZE).rev() {
                let (excluded, is_last) =
                    (own[at].1 | before[at].0 | after.0, before[at].1 & after.1);
                self.excluded[members[at] as usize] = excluded.lanes();
                self.derived[members[at] as usize] = (own[at].0 | is_last).lanes();
                after = (after.0 | own[at].0, after.1 & own[at].1);
                (single, empty) = (single | is_last, empty & excluded);
            }
            // A variable is at rest if it is open, or has been decided with all its consequences.
            self.changed = self.changed | decided ^ single;
            self.dead = self.dead | empty;
        }
    }

    /// The half of a variable's work that also holds for a relation.
    #[inline(always)]
    fn at_least_one(&mut self, members: &[Node]) {
        let (mut empty, mut single) = (self.simd.load(ALL), self.simd.load(ALL));
        for &member in members {
            single = single & (empty | self.excluded(member));
            empty = empty & self.excluded(member);
        }
        self.dead = self.dead | empty;
        for &member in members {
            let is_last = single.without(self.excluded(member));
            self.changed = self.changed | is_last.without(self.derived(member));
            self.derived[member as usize] = (self.derived(member) | is_last).lanes();
        }
    }

    #[inline(always)]
    fn at_most_one(&mut self, members: &[Node]) {
        let (mut once, mut twice) = (self.simd.load(NONE), self.simd.load(NONE));
        for &member in members {
            twice = twice | once & self.derived(member);
            once = once | self.derived(member);
        }
        for &member in members {
            self.exclude(member, twice | once.without(self.derived(member)));
        }
    }

    #[inline(always)]
    pub(super) fn singles(&mut self, network: &Network, alive: Lanes) {
        const { assert!(LARGEST_UNROLLED == 7) };
        for at in 0..network.large_variables.len() {
            self.at_most_one(network.large_variables.get(at));
            self.at_least_one(network.large_variables.get(at));
        }
        self.variables::<7>(network);
        self.variables::<6>(network);
        self.variables::<5>(network);
        self.variables::<4>(network);
        self.variables::<3>(network);
        self.variables::<2>(network);
        for at in 0..network.relations.len() {
            self.at_least_one(network.relations.get(at));
        }
        for node in 0..network.links.len() {
            if self.derived[node] & alive != NONE {
                for &other in network.links.get(node) {
                    self.exclude(other, self.derived(node as Node));
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn whips(&mut self, whips: &ShortWhips) {
        for at in 0..whips.outside.len() {
            let mut gone = self.simd.load(ALL);
            for &node in whips.outside.get(at) {
                gone = gone & self.excluded(node);
            }
            for &target in whips.targets.get(at) {
                self.exclude(target, gone);
            }
        }
    }
}
