//! A state as flat lists of numbered candidates, which is all that the matrix reads.

use whiprate_model::{Label, Lists, State, ones};

use super::nodes::Node;

/// Variables up to this size have a loop of their own, unrolled.
pub(super) const LARGEST_UNROLLED: usize = 7;

/// The most candidates that all [`ShortWhips`] may list, for each candidate of the state. Sudoku needs about 10.
const MOST_WHIP_ENTRIES: usize = 200;

pub(super) struct Network {
    /// The candidate of each node, in ascending order.
    pub(super) labels: Vec<Label>,
    /// By size, the candidates of one variable after another.
    pub(super) small_variables: [Vec<Node>; LARGEST_UNROLLED + 1],
    pub(super) large_variables: Lists<Node>,
    pub(super) relations: Lists<Node>,
    /// For each candidate, its links that no variable makes. There are no lists if the model has none.
    pub(super) links: Lists<Node>,
    node_of: Vec<Node>,
}

/// Every whip[1] that can come about: once all of `outside[i]` have gone, what is left of their variable
/// is linked to each of `targets[i]`.
#[derive(Default)]
pub(super) struct ShortWhips {
    pub(super) outside: Lists<Node>,
    pub(super) targets: Lists<Node>,
}

impl Network {
    /// The state must have no single.
    pub(super) fn new(state: &State) -> Self {
        let (model, labels) = (state.model(), state.candidates().collect::<Vec<_>>());
        let mut node_of = vec![0; model.label_count()];
        (labels.iter().zip(0..)).for_each(|(label, node)| node_of[label.index()] = node);
        let node = |label: Label| node_of[label.index()];

        let mut small_variables: [Vec<Node>; LARGEST_UNROLLED + 1] = Default::default();
        let (mut large_variables, mut relations, mut links) = <[Lists<Node>; 3]>::default().into();
        for variable in model
            .variables()
            .filter(|&variable| state.size(variable) > 0)
        {
            let Some(list) = small_variables.get_mut(state.size(variable)) else {
                large_variables.push(state.candidates_of(variable).map(node));
                continue;
            };
            // Which labels are candidates is as good as random, so each is written, and counted if it is one.
            let (mut members, mut count) = ([0; LARGEST_UNROLLED + 1], 0);
            for &label in model.members(variable) {
                members[count] = node(label);
                count += usize::from(state.is_candidate(label));
            }
            list.extend_from_slice(&members[..count]);
        }
        for relation in state
            .relations()
            .iter()
            .filter(|r| r.is_usable(state, u8::MAX))
        {
            relations.push(relation.guardians.iter().copied().map(node));
        }
        for &label in labels.iter().take_while(|_| model.has_extra_links()) {
            let others = model.extra_links(label).iter().copied();
            links.push(others.filter(|&other| state.is_candidate(other)).map(node));
        }
        Self {
            labels,
            small_variables,
            large_variables,
            relations,
            links,
            node_of,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.labels.len()
    }

    pub(super) fn node(&self, candidate: Label) -> Node {
        self.node_of[candidate.index()]
    }

    /// The candidates of each variable.
    pub(super) fn variables(&self) -> impl Iterator<Item = &[Node]> {
        let small = self.small_variables.iter().enumerate().skip(1);
        let large = (0..self.large_variables.len()).map(|at| self.large_variables.get(at));
        small.flat_map(|(size, all)| all.chunks(size)).chain(large)
    }

    /// `None` if there are too many to list, or a variable has over 64 candidates. A target that sees one candidate
    /// of the variable is left to singles.
    pub(super) fn short_whips(&self, state: &State) -> Option<ShortWhips> {
        let mut whips = ShortWhips::default();
        // For each candidate, a bit for each member of the variable that it is linked to.
        let (mut seen, mut found) = (vec![0u64; self.len()], Vec::new());
        for members in self.variables() {
            let all = u64::MAX.checked_shr(64usize.checked_sub(members.len())? as u32)?;
            for (at, &member) in members.iter().enumerate() {
                (state.linked_candidates(self.labels[member as usize]))
                    .for_each(|other| seen[self.node(other) as usize] |= 1 << at);
            }
            for &member in members {
                seen[member as usize] = 0;
            }
            for (linked, target) in seen.iter_mut().zip(0..) {
                if *linked & linked.wrapping_sub(1) != 0 {
                    found.push((all & !*linked, target));
                }
                *linked = 0;
            }
            found.sort_unstable();
            for alike in found.chunk_by(|a, b| a.0 == b.0) {
                whips.outside.push(ones(alike[0].0).map(|at| members[at]));
                whips.targets.push(alike.iter().map(|&(_, target)| target));
            }
            found.clear();
            if whips.outside.all().len() + whips.targets.all().len()
                > MOST_WHIP_ENTRIES * self.len()
            {
                return None;
            }
        }
        Some(whips)
    }
}
