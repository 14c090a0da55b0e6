//! The resolution state: values, candidates and OR relations.

use std::hint::select_unpredictable;
use std::sync::Arc;

use crate::bits::{BitSet, ones};
use crate::model::{Label, Model, Variable};
use crate::rule::OrKind;

/// Which families of chains may use a relation, where a configuration gives its sources different limits. Each
/// set of limits has a bit. A relation has that of its source, and those of the narrower limits.
pub type Rights = u32;

/// Candidates, the guardians, of which at least one is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    /// The pattern that it comes from. Whatever is derived from it inherits the name.
    pub name: Arc<str>,
    /// In ascending order.
    pub guardians: Vec<Label>,
    /// Whether it holds only because the puzzle has one solution.
    pub assumes_uniqueness: bool,
    /// What its source allows; everything, unless a strategy says otherwise.
    pub rights: Rights,
}

impl Relation {
    /// A relation on these guardians, in any order, that assumes nothing.
    pub fn new(name: impl Into<Arc<str>>, mut guardians: Vec<Label>) -> Self {
        guardians.sort_unstable();
        guardians.dedup();
        Self {
            name: name.into(),
            guardians,
            assumes_uniqueness: false,
            rights: Rights::MAX,
        }
    }

    /// What the names of the rules on it begin with.
    pub fn kind(&self) -> OrKind {
        OrKind(self.name.clone(), self.guardians.len())
    }

    /// Whether it is up to date, with at most so many guardians.
    pub fn is_usable(&self, state: &State, most: u8) -> bool {
        (1..=most.into()).contains(&self.guardians.len())
            && self.guardians.iter().all(|&g| state.is_candidate(g))
    }

    /// The same relation on those guardians that `keep` accepts.
    pub fn keeping(&self, keep: impl Fn(Label) -> bool) -> Self {
        let guardians = self
            .guardians
            .iter()
            .copied()
            .filter(|&guardian| keep(guardian))
            .collect();
        Self {
            name: self.name.clone(),
            guardians,
            assumes_uniqueness: self.assumes_uniqueness,
            rights: self.rights,
        }
    }
}

/// How many candidates a variable has and, above that, the sum of their numbers, which names the last one.
#[derive(Clone, Copy, Default)]
struct Tally(u64);

impl Tally {
    /// Added to the size of a decided variable, so that it is never taken for a single or for empty.
    const DECIDED: u32 = 1 << 30;

    #[inline(always)]
    fn of(label: Label) -> u64 {
        (label.index() as u64) << 32 | 1
    }

    #[inline(always)]
    fn size(self) -> u32 {
        self.0 as u32
    }

    /// The number of candidates; 0 once the variable is decided.
    #[inline(always)]
    fn open(self) -> usize {
        select_unpredictable(self.size() < Self::DECIDED, self.size() as usize, 0)
    }

    #[inline(always)]
    fn sum(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    fn single(self) -> Option<Label> {
        (self.size() == 1).then(|| Label::new(self.sum()))
    }
}

/// The most words in a [`Batch`].
const BATCH: usize = 16;

/// The labels in some words of a set. One loop for the bits of them all has one mispredicted end, not one for
/// each word.
#[derive(Default)]
struct Batch {
    /// The words that are not zero, each after its first label. A zero ends them.
    occupied: [(usize, u64); BATCH + 1],
    count: usize,
}

impl Batch {
    #[inline(always)]
    fn of(first: usize, words: &[u64]) -> Self {
        let mut batch = Self::default();
        (first..)
            .zip(words)
            .for_each(|(at, &word)| batch.add(at, word));
        batch
    }

    #[inline(always)]
    fn add(&mut self, at: usize, word: u64) {
        self.occupied[self.count % BATCH] = (at * 64, word);
        self.count += usize::from(word != 0);
    }

    #[inline(always)]
    fn labels(&self) -> impl Iterator<Item = Label> {
        let (mut at, mut word) = (0, self.occupied[0].1);
        std::iter::from_fn(move || {
            (word != 0).then(|| {
                let (first, next) = (self.occupied[at % BATCH].0, self.occupied[at % BATCH + 1].1);
                let (label, rest) = (first + word.trailing_zeros() as usize, word & (word - 1));
                at += usize::from(rest == 0);
                word = select_unpredictable(rest == 0, next, rest);
                Label::new(label)
            })
        })
    }
}

/// Visits the labels of a set, in ascending order.
#[inline(always)]
pub fn each_label(set: &[u64], mut visit: impl FnMut(Label)) {
    for (first, words) in (0..).step_by(BATCH).zip(set.chunks(BATCH)) {
        for label in Batch::of(first, words).labels() {
            visit(label);
        }
    }
}

/// What is known at one moment of solving.
#[derive(Clone)]
pub struct State<'m> {
    model: &'m Model,
    pub candidates: BitSet,
    values: BitSet,
    tallies: Vec<Tally>,
    undecided: usize,
    /// Up to `pending_count`, the variables that have come down to one candidate since singles were last taken.
    /// There is room for all and one more, so that adding one needs no branch.
    pending: Vec<Variable>,
    pending_count: usize,
    /// The candidates before a round of singles.
    before: Vec<u64>,
    contradictory: bool,
    pub relations: Vec<Relation>,
}

impl<'m> State<'m> {
    pub fn new(model: &'m Model, givens: &[Label], excluded: &[Label]) -> Self {
        let mut candidates = BitSet::full(model.label_count());
        let mut values = BitSet::empty(model.label_count());
        let mut contradictory = false;
        excluded
            .iter()
            .for_each(|label| candidates.remove(label.index()));
        for &given in givens {
            contradictory |= !candidates.contains(given.index()) && !values.contains(given.index());
            candidates.remove(given.index());
            values.insert(given.index());
            model
                .link_words(given)
                .iter()
                .for_each(|&(at, word)| candidates.words[at as usize] &= !word);
        }
        let mut state = Self::of(model, candidates, values);
        state.contradictory |= contradictory;
        state
    }

    /// The state that has these candidates and values. No candidate may be linked to a value.
    pub fn of(model: &'m Model, candidates: BitSet, values: BitSet) -> Self {
        let mut tallies = vec![Tally::default(); model.variable_count()];
        each_label(
            &values.words,
            #[inline(always)]
            |value| {
                model.each_variable_of(value, |variable| {
                    tallies[variable.index()].0 = Tally::DECIDED.into()
                })
            },
        );
        each_label(
            &candidates.words,
            #[inline(always)]
            |label| {
                model.each_variable_of(label, |variable| {
                    let tally = &mut tallies[variable.index()].0;
                    *tally = tally.wrapping_add(Tally::of(label));
                })
            },
        );
        let count = |below: u32| {
            let is_below = |tally: &Tally| u32::from(tally.size() < below);
            tallies.iter().map(is_below).sum::<u32>() as usize
        };
        let mut pending = vec![Variable::default(); tallies.len() + 1];
        let (mut pending_count, undecided, mut contradictory) = (0, count(Tally::DECIDED), false);
        if count(2) > 0 {
            for (variable, tally) in model.variables().zip(&tallies) {
                pending[pending_count] = variable;
                pending_count += usize::from(tally.size() == 1);
                contradictory |= tally.size() == 0;
            }
        }
        let relations = Vec::new();
        Self {
            model,
            candidates,
            values,
            tallies,
            undecided,
            pending,
            pending_count,
            before: Vec::new(),
            contradictory,
            relations,
        }
    }

    /// The model that this is a state of.
    #[inline(always)]
    pub fn model(&self) -> &'m Model {
        self.model
    }

    /// Whether the label is neither decided nor eliminated.
    #[inline(always)]
    pub fn is_candidate(&self, label: Label) -> bool {
        self.candidates.contains(label.index())
    }

    /// Whether the label is decided.
    #[inline(always)]
    pub fn is_value(&self, label: Label) -> bool {
        self.values.contains(label.index())
    }

    /// All candidates, in ascending order.
    pub fn candidates(&self) -> impl Iterator<Item = Label> + '_ {
        self.candidates.iter().map(Label::new)
    }

    /// The candidates as a bit set: label i is bit i % 64 of word i / 64.
    pub fn candidate_words(&self) -> &[u64] {
        &self.candidates.words
    }

    /// All decided labels, in ascending order.
    pub fn values(&self) -> impl Iterator<Item = Label> + '_ {
        self.values.iter().map(Label::new)
    }

    /// The candidates of a variable; none once it is decided.
    pub fn candidates_of(&self, variable: Variable) -> impl Iterator<Item = Label> + Clone + '_ {
        self.model
            .members(variable)
            .iter()
            .copied()
            .filter(|&label| self.is_candidate(label))
    }

    /// The candidates linked to a label.
    pub fn linked_candidates(&self, label: Label) -> impl Iterator<Item = Label> + '_ {
        self.model.link_words(label).iter().flat_map(|&(at, word)| {
            ones(word & self.candidates.words[at as usize])
                .map(move |bit| Label::new(at as usize * 64 + bit))
        })
    }

    /// The number of candidates of a variable; 0 once it is decided.
    #[inline(always)]
    pub fn size(&self, variable: Variable) -> usize {
        self.tallies[variable.index()].open()
    }

    /// The same of all variables, in order.
    #[inline(always)]
    pub fn sizes(&self) -> impl Iterator<Item = usize> {
        self.tallies.iter().map(|tally| tally.open())
    }

    /// Whether one of the variable's labels is decided.
    #[inline(always)]
    pub fn is_decided(&self, variable: Variable) -> bool {
        self.tallies[variable.index()].size() >= Tally::DECIDED
    }

    /// Whether every variable is decided, and nothing is contradicted.
    pub fn is_solved(&self) -> bool {
        self.undecided == 0 && !self.contradictory
    }

    /// Whether a variable or a relation has lost all its candidates.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    pub fn contradict(&mut self) {
        self.contradictory = true;
    }

    /// The OR relations in force, oldest first.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// The relations in force that may be used wherever one with these rights may.
    fn relations_with(&self, rights: Rights) -> impl Iterator<Item = &Relation> {
        self.relations
            .iter()
            .filter(move |known| rights & !known.rights == 0)
    }

    /// Whether all guardians of some relation in force that has these rights are among `guardians`, given in
    /// ascending order.
    pub fn has_relation_within(&self, guardians: &[Label], rights: Rights) -> bool {
        let is_within = |guardian| guardians.binary_search(guardian).is_ok();
        self.relations_with(rights)
            .any(|known| known.guardians.iter().all(is_within))
    }

    /// Adds a relation, unless one with the same guardians and its rights is in force.
    pub fn add_relation(&mut self, relation: Relation) {
        let is_same = |known: &Relation| known.guardians == relation.guardians;
        if !self.relations_with(relation.rights).any(is_same) {
            self.relations.push(relation);
        }
    }

    #[inline(always)]
    fn count_out(&mut self, labels: impl Iterator<Item = Label>) {
        let (tallies, pending) = (&mut self.tallies[..], &mut self.pending[..]);
        let (mut count, mut emptied) = (self.pending_count, false);
        for label in labels {
            self.model.each_variable_of(
                label,
                #[inline(always)]
                |variable| {
                    let tally = &mut tallies[variable.index()];
                    tally.0 = tally.0.wrapping_sub(Tally::of(label));
                    pending[count] = variable;
                    count += usize::from(tally.size() == 1);
                    emptied |= tally.size() == 0;
                },
            );
        }
        self.pending_count = count;
        self.contradictory |= emptied;
    }

    /// Removes a candidate. Removing a value is a contradiction.
    pub fn eliminate(&mut self, label: Label) {
        self.contradictory |= self.is_value(label);
        if self.is_candidate(label) {
            self.candidates.remove(label.index());
            self.count_out(std::iter::once(label));
        }
    }

    /// Decides a candidate and removes those linked to it. Deciding an eliminated label is a contradiction.
    pub fn place(&mut self, label: Label) {
        if !self.is_candidate(label) {
            self.contradictory |= !self.is_value(label);
            return;
        }
        let model = self.model;
        self.candidates.remove(label.index());
        self.values.insert(label.index());
        for variable in model.variables_of(label) {
            self.tallies[variable.index()].0 += u64::from(Tally::DECIDED);
            self.undecided -= 1;
        }

        for links in model.link_words(label).chunks(BATCH) {
            let mut removed = Batch::default();
            for &(at, word) in links {
                let candidates = &mut self.candidates.words[at as usize];
                removed.add(at as usize, *candidates & word);
                *candidates &= !word;
            }
            self.count_out(removed.labels());
        }
    }

    /// Takes singles until there is none. False on a contradiction. Relations play no part.
    pub fn take_singles(&mut self) -> bool {
        // A round takes all the singles that are known, and only then counts what they removed: long loops have few
        // mispredicted ends.
        let model = self.model;
        while !self.contradictory && self.pending_count > 0 {
            self.before.clone_from(&self.candidates.words);
            let (tallies, candidates) = (&mut self.tallies[..], &mut self.candidates.words[..]);
            let values = &mut self.values.words[..];
            // Keeps one variable for each single.
            let mut count = 0;
            for at in 0..std::mem::take(&mut self.pending_count) {
                let variable = self.pending[at];
                let tally = tallies[variable.index()];
                let last = select_unpredictable(tally.size() == 1, tally.sum(), 0);
                let new = u64::from(tally.size() == 1) << (last % 64) & !values[last / 64];
                values[last / 64] |= new;
                self.pending[count] = variable;
                count += usize::from(new != 0);
            }
            for variable in &self.pending[..count] {
                let last = Label::new(tallies[variable.index()].sum());
                let (at, bit) = (last.index() / 64, 1 << (last.index() % 64));
                if candidates[at] & bit == 0 {
                    values[at] &= !bit;
                    continue;
                }
                candidates[at] &= !bit;
                model.each_variable_of(last, |variable| {
                    tallies[variable.index()].0 += u64::from(Tally::DECIDED)
                });
                self.undecided -= model.variables_of(last).len();
                for &(at, word) in model.link_words(last) {
                    candidates[at as usize] &= !word;
                }
            }
            let mut removed = std::mem::take(&mut self.before);
            for (before, (now, values)) in removed.iter_mut().zip(candidates.iter().zip(values)) {
                *before &= !now & !*values;
            }
            for (first, words) in (0..).step_by(BATCH).zip(removed.chunks(BATCH)) {
                self.count_out(Batch::of(first, words).labels());
            }
            self.before = removed;
        }
        !self.contradictory
    }

    /// Whether a variable has come down to one candidate since singles were last taken.
    #[inline(always)]
    pub fn may_have_singles(&self) -> bool {
        self.pending_count > 0
    }

    /// Solves the state in one go. With its values, `labels` must be a solution.
    pub fn complete(&mut self, labels: impl Iterator<Item = Label>) {
        labels.for_each(|label| self.values.insert(label.index()));
        self.candidates.words.fill(0);
        self.tallies.fill(Tally(Tally::DECIDED.into()));
        (self.undecided, self.pending_count) = (0, 0);
        self.relations.clear();
    }

    /// The single that a path takes next: the one in the lowest variable.
    pub fn next_single(&mut self) -> Option<(Variable, Label)> {
        // Variables that were decided meanwhile are dropped, so that the list stays short.
        let (mut kept, mut lowest) = (0, usize::MAX);
        for at in 0..self.pending_count {
            let variable = self.pending[at];
            let is_single = self.tallies[variable.index()].size() == 1;
            self.pending[kept] = variable;
            kept += usize::from(is_single);
            lowest = lowest.min(variable.index() | usize::from(is_single).wrapping_sub(1));
        }
        self.pending_count = kept;
        Some((Variable::new(lowest), self.tallies.get(lowest)?.single()?))
    }

    /// About how many bytes the searches for chains need for this state, g-labels included.
    pub fn board_bytes(&self) -> u64 {
        let model = self.model();
        let mut items = self.candidates.len() as u64;
        let mut places: u64 = model
            .variables()
            .map(|variable| self.size(variable) as u64 + 1)
            .sum();
        for group in model.groups() {
            let inside = model
                .group_members(group)
                .iter()
                .filter(|&&label| self.is_candidate(label))
                .count();
            if inside > 1 {
                items += 1;
                places += model
                    .group_owners(group)
                    .iter()
                    .map(|&owner| (self.size(owner) + 1).saturating_sub(inside) as u64)
                    .sum::<u64>();
            }
        }
        // Each item has its row and its own bits.
        2 * items * places / 8
    }
}
