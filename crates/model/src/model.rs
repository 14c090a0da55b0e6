//! What a puzzle is to the core: labels, variables, links, g-labels and families of subsets.

use std::any::Any;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::bits::{BitSet, Lists, ones};
use crate::inference::InferenceChain;
use crate::state::State;
use crate::subset_index::SubsetIndex;

macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The one with this number, counted from 0.
            #[inline(always)]
            pub const fn new(index: usize) -> Self {
                Self(index as u32)
            }

            /// Its number, counted from 0.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index_type! {
    /// An elementary statement about the solution, which is true or false.
    Label
}
index_type! {
    /// A set of labels of which exactly one is true. Numbered in the order of declaration.
    Variable
}
index_type! {
    /// A g-label: some labels of one variable, standing for "one of these is true".
    Group
}

/// A puzzle's own view of its model: what things are called, and how a state is drawn.
///
/// Rules that belong to one kind of puzzle get it back with [`Model::geometry`].
pub trait Geometry: Any + Send + Sync {
    /// The label's name: unique, without blanks.
    fn label(&self, label: Label) -> String;

    /// The variable's name: unique, without blanks.
    fn variable(&self, variable: Variable) -> String;

    /// One label, or those of a g-label, reduced to what the variable leaves open.
    fn values(&self, _variable: Variable, labels: &[Label]) -> String {
        labels
            .iter()
            .map(|&label| self.label(label))
            .collect::<Vec<_>>()
            .join("|")
    }

    /// What stands left and right of `=` or `≠` in a conclusion about the label.
    fn conclusion(&self, label: Label) -> (String, String) {
        (self.label(label), "true".to_owned())
    }

    /// What a single is called in this variable.
    fn single(&self, _variable: Variable) -> &'static str {
        "single"
    }

    /// An inference chain in Eureka notation, for the kinds that have such chains.
    fn inference_chain(&self, _chain: &InferenceChain) -> String {
        String::new()
    }

    /// What an assignment, given by its true labels in ascending order, breaks of the constraints that are
    /// no links: sets of those labels that no solution holds in full.
    fn violations(&self, _assignment: &[Label]) -> Vec<Vec<Label>> {
        Vec::new()
    }

    /// Whether there are such constraints.
    fn has_further_constraints(&self) -> bool {
        false
    }

    /// The values and candidates of a state, as lines of text.
    fn grid(&self, state: &State) -> String {
        let names = |labels: Vec<Label>| {
            labels
                .iter()
                .map(|&l| self.label(l))
                .collect::<Vec<_>>()
                .join(" ")
        };
        format!(
            "values: {}\ncandidates: {}\n",
            names(state.values().collect()),
            names(state.candidates().collect())
        )
    }
}

/// How the subsets of a family are named. Within one size they are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SubsetStyle {
    /// `naked-pairs`, `naked-triplets`, `naked-quads`
    Naked,
    /// `hidden-pairs`, `hidden-triplets`, `hidden-quads`
    Hidden,
    /// `x-wing`, `swordfish`, `jellyfish`
    Fish,
}

/// Disjoint variables whose labels fall into positions that can each be taken once.
///
/// When k of the bases have candidates in k covers only, those covers lose their other candidates.
#[derive(Clone, Debug)]
pub struct SubsetFamily {
    /// The first part of the rule's name.
    pub style: SubsetStyle,
    /// The last part of the rule's name, hyphen included; may be empty.
    pub place: &'static str,
    /// What is written before the braces.
    pub scope: String,
    /// Pairwise disjoint variables, each with its name inside the braces.
    pub bases: Vec<(Variable, String)>,
    /// Disjoint sets of pairwise linked labels, each with its name. Every label of a base is in one of them.
    pub covers: Vec<(Vec<Label>, String)>,
}

/// Collects the parts of a [`Model`].
#[derive(Default)]
pub struct ModelBuilder {
    label_count: usize,
    members: Lists<Label>,
    types: Vec<String>,
    type_of: Vec<u16>,
    links: Vec<(Label, Label)>,
    has_few_links: bool,
    groups: Lists<Label>,
    subsets: Vec<SubsetFamily>,
}

impl ModelBuilder {
    /// A model of `label_count` labels, numbered from 0. Each should be in a variable.
    ///
    /// The other methods panic if they are given a label beyond that count.
    pub fn new(label_count: usize) -> Self {
        Self {
            label_count,
            ..Self::default()
        }
    }

    fn sorted(&self, labels: impl IntoIterator<Item = Label>) -> Vec<Label> {
        let mut labels: Vec<Label> = labels.into_iter().collect();
        labels.sort_unstable();
        labels.dedup();
        assert!(
            labels
                .last()
                .is_none_or(|last| last.index() < self.label_count),
            "no such label"
        );
        labels
    }

    /// Declares that exactly one of `labels` is true. Typed chains keep to one `type_name`.
    ///
    /// Singles of the first type declared are taken before the others.
    pub fn variable(
        &mut self,
        type_name: &str,
        labels: impl IntoIterator<Item = Label>,
    ) -> Variable {
        let known = self.types.iter().position(|name| name == type_name);
        let type_index = known.unwrap_or_else(|| {
            self.types.push(type_name.to_owned());
            self.types.len() - 1
        });
        self.type_of.push(type_index as u16);
        self.members.push(self.sorted(labels));
        Variable::new(self.members.len() - 1)
    }

    /// Declares that two labels are not both true. Labels that share a variable need no such link.
    pub fn link(&mut self, a: Label, b: Label) {
        assert!(a.max(b).index() < self.label_count, "no such label");
        if a != b {
            self.links.push((a, b));
        }
    }

    /// Declares that each label has only a handful of links, so that it pays to sieve targets through them.
    /// That changes the order of targets, and with it a rating by whips now and then.
    pub fn declare_links_few(&mut self) {
        self.has_few_links = true;
    }

    /// Declares a g-label. It belongs to each variable that holds all its labels and more, and is
    /// linked to the labels that are linked to all of its own.
    pub fn group(&mut self, labels: impl IntoIterator<Item = Label>) -> Group {
        self.groups.push(self.sorted(labels));
        Group::new(self.groups.len() - 1)
    }

    /// Declares a family in which subsets are looked for.
    pub fn subset_family(&mut self, family: SubsetFamily) {
        self.subsets.push(family);
    }

    /// The finished model.
    pub fn build(mut self, geometry: impl Geometry) -> Model {
        let count = self.label_count;
        let memberships = (0..self.members.len()).flat_map(|v| {
            self.members
                .get(v)
                .iter()
                .map(move |label| (label.index(), Variable::new(v)))
        });
        let variables_of = Lists::grouped(count, memberships);
        let both_ways = self
            .links
            .iter()
            .flat_map(|&(a, b)| [(a.index(), b), (b.index(), a)]);
        let extra_links = Lists::grouped(count, both_ways);

        let mut link_words = Lists::default();
        let mut linked = BitSet::empty(count);
        for label in 0..count {
            let fellows = variables_of
                .get(label)
                .iter()
                .flat_map(|v: &Variable| self.members.get(v.index()));
            fellows
                .chain(extra_links.get(label))
                .for_each(|other| linked.insert(other.index()));
            linked.remove(label);
            let words = linked.words.iter_mut().map(std::mem::take).enumerate();
            link_words.push(
                words
                    .filter(|&(_, word)| word != 0)
                    .map(|(at, word)| (at as u32, word)),
            );
        }
        self.subsets.sort_by_key(|family| family.style);
        Model {
            label_count: count,
            members: self.members,
            variables_of,
            types: self.types,
            type_of: self.type_of,
            has_extra_links: !self.links.is_empty(),
            has_few_links: self.has_few_links,
            extra_links,
            link_words,
            groups: self.groups,
            subsets: self.subsets,
            geometry: Box::new(geometry),
            group_index: OnceLock::new(),
            subset_index: OnceLock::new(),
            written: OnceLock::new(),
            named: OnceLock::new(),
        }
    }
}

/// Labels, variables and links. It never changes, and many puzzles may share it.
pub struct Model {
    label_count: usize,
    members: Lists<Label>,
    variables_of: Lists<Variable>,
    types: Vec<String>,
    type_of: Vec<u16>,
    has_extra_links: bool,
    has_few_links: bool,
    extra_links: Lists<Label>,
    link_words: Lists<(u32, u64)>,
    groups: Lists<Label>,
    subsets: Vec<SubsetFamily>,
    geometry: Box<dyn Geometry>,
    group_index: OnceLock<GroupIndex>,
    subset_index: OnceLock<SubsetIndex>,
    written: OnceLock<WrittenNames>,
    named: OnceLock<(FxHashMap<String, Label>, FxHashMap<String, Variable>)>,
}

/// The names that paths write, each made once.
struct WrittenNames {
    labels: Vec<String>,
    variables: Vec<String>,
    conclusions: Vec<(String, String)>,
}

struct GroupIndex {
    of_variable: Lists<Group>,
    owners: Lists<Variable>,
    links: Lists<Label>,
}

impl Model {
    /// How many labels there are.
    pub fn label_count(&self) -> usize {
        self.label_count
    }

    /// How many variables there are.
    pub fn variable_count(&self) -> usize {
        self.members.len()
    }

    /// All variables, in the order of declaration.
    pub fn variables(&self) -> impl Iterator<Item = Variable> + Clone + use<> {
        (0..self.variable_count()).map(Variable::new)
    }

    /// The labels of a variable, in ascending order.
    #[inline(always)]
    pub fn members(&self, variable: Variable) -> &[Label] {
        self.members.get(variable.index())
    }

    /// The variables that hold a label, in ascending order.
    #[inline(always)]
    pub fn variables_of(&self, label: Label) -> &[Variable] {
        self.variables_of.get(label.index())
    }

    /// Visits the same in a hot loop. Four, as in a grid with blocks, are unrolled.
    #[inline(always)]
    pub fn each_variable_of(&self, label: Label, mut visit: impl FnMut(Variable)) {
        match *self.variables_of(label) {
            [a, b, c, d] => {
                visit(a);
                visit(b);
                visit(c);
                visit(d);
            }
            ref variables => variables.iter().copied().for_each(visit),
        }
    }

    /// The name of the variable's type.
    pub fn type_name(&self, variable: Variable) -> &str {
        &self.types[self.type_index(variable)]
    }

    /// The number of the variable's type, in the order of declaration.
    #[inline]
    pub fn type_index(&self, variable: Variable) -> usize {
        usize::from(self.type_of[variable.index()])
    }

    pub fn type_count(&self) -> usize {
        self.types.len()
    }

    /// Whether any link was declared one by one, rather than following from a shared variable.
    pub fn has_extra_links(&self) -> bool {
        self.has_extra_links
    }

    /// See [`ModelBuilder::declare_links_few`].
    pub fn has_few_links(&self) -> bool {
        self.has_few_links
    }

    /// The links of a label that were declared one by one.
    pub fn extra_links(&self, label: Label) -> &[Label] {
        self.extra_links.get(label.index())
    }

    /// The labels linked to this one as a sparse bit set: each word that is not 0, after its position.
    #[inline(always)]
    pub fn link_words(&self, label: Label) -> &[(u32, u64)] {
        self.link_words.get(label.index())
    }

    /// All labels linked to this one, in ascending order.
    pub fn links(&self, label: Label) -> impl Iterator<Item = Label> + '_ {
        let words = self.link_words(label).iter();
        words.flat_map(|&(at, word)| ones(word).map(move |bit| Label::new(at as usize * 64 + bit)))
    }

    /// Whether two different labels cannot both be true.
    pub fn linked(&self, a: Label, b: Label) -> bool {
        let words = self.link_words(a);
        let found = words.binary_search_by_key(&(b.0 / 64), |&(at, _)| at);
        found.is_ok_and(|index| words[index].1 >> (b.0 % 64) & 1 != 0)
    }

    /// All g-labels.
    #[inline]
    pub fn groups(&self) -> impl ExactSizeIterator<Item = Group> + Clone + use<> {
        (0..self.groups.len()).map(Group::new)
    }

    /// The labels of a g-label, in ascending order.
    #[inline]
    pub fn group_members(&self, group: Group) -> &[Label] {
        self.groups.get(group.index())
    }

    /// The g-labels that belong to a variable.
    pub fn groups_of(&self, variable: Variable) -> &[Group] {
        self.group_index().of_variable.get(variable.index())
    }

    /// The variables that a g-label belongs to.
    #[inline]
    pub fn group_owners(&self, group: Group) -> &[Variable] {
        self.group_index().owners.get(group.index())
    }

    /// The labels g-linked to a g-label, in ascending order.
    #[inline]
    pub fn group_links(&self, group: Group) -> &[Label] {
        self.group_index().links.get(group.index())
    }

    fn group_index(&self) -> &GroupIndex {
        self.group_index.get_or_init(|| {
            let mut owners = Vec::new();
            let mut links = Lists::default();
            for group in self.groups() {
                let labels = self.group_members(group);
                let first = labels.iter().take(1);
                for &variable in first.clone().flat_map(|&label| self.variables_of(label)) {
                    let members = self.members(variable);
                    if members.len() > labels.len()
                        && labels.iter().all(|l| members.binary_search(l).is_ok())
                    {
                        owners.push((variable.index(), group));
                    }
                }
                let near = first.flat_map(|&label| self.links(label));
                links.push(
                    near.filter(|&other| labels.iter().all(|&label| self.linked(label, other))),
                );
            }
            let of_variable = Lists::grouped(self.variable_count(), owners.iter().copied());
            let owners = owners
                .iter()
                .map(|&(variable, group)| (group.index(), Variable::new(variable)));
            GroupIndex {
                of_variable,
                owners: Lists::grouped(self.groups.len(), owners),
                links,
            }
        })
    }

    /// The families in which subsets are looked for.
    pub fn subset_families(&self) -> &[SubsetFamily] {
        &self.subsets
    }

    /// The bases of those families, indexed.
    pub fn subset_index(&self) -> &SubsetIndex {
        self.subset_index.get_or_init(|| SubsetIndex::new(self))
    }

    /// The names of labels and variables, and the drawing of states.
    pub fn names(&self) -> &dyn Geometry {
        &*self.geometry
    }

    /// The geometry that the model was built with, if it is a `G`.
    pub fn geometry<G: Geometry>(&self) -> Option<&G> {
        (&*self.geometry as &dyn Any).downcast_ref()
    }

    fn written(&self) -> &WrittenNames {
        let (names, labels) = (self.names(), || (0..self.label_count).map(Label::new));
        self.written.get_or_init(|| WrittenNames {
            labels: labels().map(|l| names.label(l)).collect(),
            variables: self.variables().map(|v| names.variable(v)).collect(),
            conclusions: labels().map(|l| names.conclusion(l)).collect(),
        })
    }

    fn by_name(&self) -> &(FxHashMap<String, Label>, FxHashMap<String, Variable>) {
        self.named.get_or_init(|| {
            let labels = (0..self.label_count).map(Label::new);
            let variables = self.variables().map(|v| (self.geometry.variable(v), v));
            (
                labels.map(|l| (self.geometry.label(l), l)).collect(),
                variables.collect(),
            )
        })
    }

    /// See [`Geometry::label`].
    pub fn label_name(&self, label: Label) -> &str {
        &self.written().labels[label.index()]
    }

    /// See [`Geometry::variable`].
    pub fn variable_name(&self, variable: Variable) -> &str {
        &self.written().variables[variable.index()]
    }

    /// See [`Geometry::conclusion`].
    pub fn conclusion(&self, label: Label) -> &(String, String) {
        &self.written().conclusions[label.index()]
    }

    /// The label of this name.
    pub fn label_named(&self, name: &str) -> Option<Label> {
        self.by_name().0.get(name).copied()
    }

    /// The variable of this name.
    pub fn variable_named(&self, name: &str) -> Option<Variable> {
        self.by_name().1.get(name).copied()
    }
}
