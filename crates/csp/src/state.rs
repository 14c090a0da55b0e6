//! The resolution state: values, candidates and OR relations.

use std::sync::Arc;

use crate::bits::{BitSet, ones};
use crate::model::{Label, Model, Variable};

/// Candidates, the guardians, of which at least one is true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relation {
    /// The pattern that it comes from. Whatever is derived from it inherits the name.
    pub name: Arc<str>,
    /// In ascending order.
    pub guardians: Vec<Label>,
    /// Whether it holds only because the puzzle has one solution.
    pub assumes_uniqueness: bool,
}

impl Relation {
    /// A relation on these guardians, in any order, that assumes nothing.
    pub fn new(name: impl Into<Arc<str>>, mut guardians: Vec<Label>) -> Self {
        guardians.sort_unstable();
        guardians.dedup();
        Self { name: name.into(), guardians, assumes_uniqueness: false }
    }

    /// The same relation on those guardians that `keep` accepts.
    pub(crate) fn keeping(&self, keep: impl Fn(Label) -> bool) -> Self {
        let guardians = self.guardians.iter().copied().filter(|&guardian| keep(guardian)).collect();
        Self { name: self.name.clone(), guardians, assumes_uniqueness: self.assumes_uniqueness }
    }
}

/// Added to the size of a decided variable, so that it is never taken for a single or for empty.
const DECIDED: u32 = 1 << 30;

/// What is known at one moment of solving.
#[derive(Clone)]
pub struct State<'m> {
    model: &'m Model,
    pub(crate) candidates: BitSet,
    values: BitSet,
    /// The number of candidates of each variable, or at least `DECIDED`.
    sizes: Vec<u32>,
    undecided: usize,
    /// Variables that have been down to one candidate since singles were last taken.
    pending: Vec<Variable>,
    contradictory: bool,
    pub(crate) relations: Vec<Relation>,
}

impl<'m> State<'m> {
    pub(crate) fn new(model: &'m Model, givens: &[Label], excluded: &[Label]) -> Self {
        let mut candidates = BitSet::full(model.label_count());
        let mut values = BitSet::empty(model.label_count());
        let mut sizes = vec![0; model.variable_count()];
        let mut contradictory = false;
        excluded.iter().for_each(|label| candidates.remove(label.index()));
        for &given in givens {
            contradictory |= !candidates.contains(given.index()) && !values.contains(given.index());
            candidates.remove(given.index());
            values.insert(given.index());
            model.link_words(given).iter().for_each(|&(at, word)| candidates.words[at as usize] &= !word);
            model.variables_of(given).iter().for_each(|variable| sizes[variable.index()] = DECIDED);
        }
        candidates.iter().for_each(|label| {
            model.variables_of(Label::new(label)).iter().for_each(|variable| sizes[variable.index()] += 1);
        });
        let mut pending = Vec::with_capacity(sizes.len());
        pending.extend(model.variables().filter(|variable| sizes[variable.index()] == 1));
        contradictory |= sizes.contains(&0);
        let undecided = sizes.iter().filter(|&&size| size < DECIDED).count();
        Self { model, candidates, values, sizes, undecided, pending, contradictory, relations: Vec::new() }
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
        self.model.members(variable).iter().copied().filter(|&label| self.is_candidate(label))
    }

    /// The candidates linked to a label.
    pub fn linked_candidates(&self, label: Label) -> impl Iterator<Item = Label> + '_ {
        self.model.link_words(label).iter().flat_map(|&(at, word)| {
            ones(word & self.candidates.words[at as usize]).map(move |bit| Label::new(at as usize * 64 + bit))
        })
    }

    /// The number of candidates of a variable; 0 once it is decided.
    #[inline(always)]
    pub fn size(&self, variable: Variable) -> usize {
        let size = self.sizes[variable.index()];
        if size < DECIDED { size as usize } else { 0 }
    }

    /// Whether one of the variable's labels is decided.
    #[inline(always)]
    pub fn is_decided(&self, variable: Variable) -> bool {
        self.sizes[variable.index()] >= DECIDED
    }

    /// Whether every variable is decided, and nothing is contradicted.
    pub fn is_solved(&self) -> bool {
        self.undecided == 0 && !self.contradictory
    }

    /// Whether a variable or a relation has lost all its candidates.
    pub fn is_contradictory(&self) -> bool {
        self.contradictory
    }

    pub(crate) fn contradict(&mut self) {
        self.contradictory = true;
    }

    /// The OR relations in force, oldest first.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// Whether all guardians of some relation in force are among `guardians`, given in ascending order.
    pub fn has_relation_within(&self, guardians: &[Label]) -> bool {
        self.relations.iter().any(|known| known.guardians.iter().all(|g| guardians.binary_search(g).is_ok()))
    }

    /// Adds a relation, unless one on the same guardians is in force.
    pub(crate) fn add_relation(&mut self, relation: Relation) {
        if self.relations.iter().all(|known| known.guardians != relation.guardians) {
            self.relations.push(relation);
        }
    }

    #[inline(always)]
    fn count_out(&mut self, label: Label) {
        for &variable in self.model.variables_of(label) {
            let size = &mut self.sizes[variable.index()];
            *size -= 1;
            match *size {
                0 => self.contradictory = true,
                1 => self.pending.push(variable),
                _ => {}
            }
        }
    }

    /// Removes a candidate. Removing a value is a contradiction.
    pub fn eliminate(&mut self, label: Label) {
        self.contradictory |= self.is_value(label);
        if self.is_candidate(label) {
            self.candidates.remove(label.index());
            self.count_out(label);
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
            self.sizes[variable.index()] += DECIDED;
            self.undecided -= 1;
        }
        for &(at, word) in model.link_words(label) {
            let removed = self.candidates.words[at as usize] & word;
            self.candidates.words[at as usize] ^= removed;
            ones(removed).for_each(|bit| self.count_out(Label::new(at as usize * 64 + bit)));
        }
    }

    /// Takes singles until there is none. False on a contradiction. Relations play no part.
    pub fn take_singles(&mut self) -> bool {
        while !self.contradictory
            && let Some(variable) = self.pending.pop()
        {
            if self.sizes[variable.index()] == 1 {
                let last = self.candidates_of(variable).next();
                last.into_iter().for_each(|label| self.place(label));
            }
        }
        !self.contradictory
    }

    /// The single that a path takes next: the one in the lowest variable.
    pub(crate) fn next_single(&mut self) -> Option<(Variable, Label)> {
        self.pending.retain(|variable| self.sizes[variable.index()] == 1);
        let variable = *self.pending.iter().min()?;
        Some((variable, self.candidates_of(variable).next()?))
    }
}
