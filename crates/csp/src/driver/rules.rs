//! Asks one entry of a strategy for its steps, whatever kind of rule it is.

use std::ops::ControlFlow;

use super::workspace::Workspace;
use crate::chains::{ChainFinder, ChainQuery, g2_whips};
use crate::miss::{Miss, Searched};
use crate::rule::{Offer, Query, Rule};
use crate::schedule::{Entry, Source};
use crate::splitting::Bivalues;
use crate::strategy::Strategy;
use crate::subsets::Subsets;
use whiprate_model::Family::{OrChains, OrContrad, OrForcing};
use whiprate_model::{BitSet, Deadline, Family, Label, Model, Relation, State};

/// The rules of a strategy, set up for one run.
pub(super) struct Rules<'r> {
    strategy: &'r Strategy,
    workspace: &'r mut Workspace,
    added: Vec<Option<Box<dyn Rule>>>,
    /// With the candidates that they were made for.
    bivalues: Option<(BitSet, Bivalues)>,
    pub(super) subsets: Subsets<'r>,
    unique: bool,
    pub(super) deadline: &'r Deadline,
}

impl<'r> Rules<'r> {
    pub(super) fn new(
        strategy: &'r Strategy,
        workspace: &'r mut Workspace,
        unique: bool,
        deadline: &'r Deadline,
    ) -> Self {
        workspace.obey(deadline);
        let added = strategy.added.iter().map(|_| None).collect();
        Self {
            strategy,
            workspace,
            added,
            bivalues: None,
            subsets: Subsets::default(),
            unique,
            deadline,
        }
    }

    pub(super) fn finder(&mut self, family: Family) -> &mut ChainFinder {
        self.workspace.finder(family.form().has_groups())
    }

    /// The queries that make up an entry whose chains are found by target on the board; `None` for any other entry.
    pub(super) fn queries(
        &self,
        model: &Model,
        entry: Entry,
    ) -> Option<impl Iterator<Item = ChainQuery> + Clone + use<>> {
        let Source::Family(family) = entry.source else {
            return None;
        };
        let plain = if family.uses_relations() {
            self.strategy.cap(Family::Chains(family.form()))
        } else {
            entry.level
        };
        let types = 0..if family.is_typed() {
            model.type_count()
        } else {
            1
        };
        let query = move |at| ChainQuery {
            family,
            level: entry.level,
            plain,
            only_type: family.is_typed().then_some(at),
            rights: entry.rights,
            is_sifted: false,
            is_tight: false,
            all_targets: true,
            is_written: true,
            names_loosely: false,
        };
        (family.has_target() && family != Family::G2Whips).then(|| types.map(query))
    }

    /// Whether the entry has nothing to work on.
    pub(super) fn is_idle(state: &State, entry: Entry) -> bool {
        match entry.source {
            Source::Family(OrContrad { k, .. } | OrChains { k, .. } | OrForcing { k, .. }) => {
                let is_useless =
                    |r: &Relation| r.guardians.len() > k.into() || r.rights & entry.rights == 0;
                state.relations.iter().all(is_useless)
            }
            Source::Family(family) if family.uses_relations() => state.relations().is_empty(),
            Source::Family(Family::Chains(form)) => {
                form.has_groups() && state.model().groups().next().is_none()
            }
            _ => false,
        }
    }

    /// Offers the entry's steps. Chains that have a target are looked for only for `targets`.
    pub(super) fn find(
        &mut self,
        state: &State,
        entry: Entry,
        targets: &[Label],
        offer: &mut Offer,
    ) -> Searched {
        let mut miss = Miss::AtAnyLength;
        if Self::is_idle(state, entry) {
            return ControlFlow::Continue(miss);
        }
        if let Some(queries) = self.queries(state.model(), entry) {
            for query in queries {
                let finder = self.finder(query.family);
                finder.prepare(state, query.scope());
                for &target in targets {
                    miss |= finder.each(state, &query, target, offer)?;
                }
            }
            return ControlFlow::Continue(miss);
        }
        match entry.source {
            Source::Added(number) => {
                let query = Query {
                    state,
                    level: entry.level,
                    unique: self.unique,
                    rights: entry.rights,
                    deadline: self.deadline,
                };
                self.added[number]
                    .get_or_insert_with(|| self.strategy.added[number]())
                    .find(&query, &mut |mut step| {
                        step.relations
                            .iter_mut()
                            .for_each(|made| made.rights = entry.rights);
                        offer(step)
                    })
            }
            Source::Family(Family::Subsets) => self.subsets.find(state, entry.level.into(), offer),
            Source::Family(Family::G2Whips) => {
                let ticker = &mut self.finder(Family::G2Whips).walk.probe.ticker;
                return g2_whips(state, entry.level, targets, ticker, offer);
            }
            Source::Family(Family::Splitting) => {
                self.bivalues
                    .take_if(|(candidates, _)| *candidates != state.candidates);
                let (_, bivalues) = self
                    .bivalues
                    .get_or_insert_with(|| (state.candidates.clone(), Bivalues::new(state)));
                bivalues.find(state, entry.level.into(), entry.rights, offer)
            }
            Source::Family(family) => {
                self.finder(family)
                    .forcing(state, family, entry.level, entry.rights, offer)
            }
        }?;
        ControlFlow::Continue(Miss::WithinLimit)
    }
}
