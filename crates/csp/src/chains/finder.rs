//! Sends a query for chains to the search of its family, on a board that follows the state.
//!
//! Every chain but an oddagon is a derivation by singles from its target to a contradiction. So a target
//! that singles do not refute has none, and none is shorter than the number of rounds that singles need.

use std::ops::{ControlFlow, RangeInclusive};

use super::forcing::ForcingSearch;
use super::refutation::Refutation;
use super::reversible::{Reversible, ReversibleSearch};
use super::walk::Walk;
use super::{names, oddagon, t_whip, targets};
use crate::board::{ChainBoard, Follower, Item, Move, Question, Reaches, Scope, Sieve};
use crate::miss::{Miss, Searched};
use crate::rule::Offer;
use crate::vector::Block;
use whiprate_model::{BitSet, Cell, Deadline, Family, Form, Label, Pattern, Rights, State, Step};

/// Shorter whips and braids are searched faster than singles can rule them out.
const TRY_SINGLES_FROM: u8 = 5;
/// A model with more types of variable shares them.
const MOST_SIEVES: usize = 5;
const UNTRIED: u8 = 0;
const SURVIVES: u8 = u8::MAX;

/// Which chains with a target are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChainQuery {
    pub(crate) family: Family,
    /// The greatest length.
    pub(crate) level: u8,
    /// For OR-k families, the greatest length of a chain that turns out to use no relation.
    pub(crate) plain: u8,
    pub(crate) only_type: Option<usize>,
    /// A relation needs one of these to be used.
    pub(crate) rights: Rights,
    /// Whether singles are known to refute the targets.
    pub(crate) is_sifted: bool,
    /// Whether they are known to need as many rounds for that as the level.
    pub(crate) is_tight: bool,
    /// Whether a step has every target of its pattern.
    pub(crate) all_targets: bool,
    /// Whether a step needs its cells, and not only its rule and length.
    pub(crate) is_written: bool,
    /// Whether a braid that needs no cells may also pass for a whip.
    pub(crate) names_loosely: bool,
}

/// A target that has a chain.
pub(crate) struct Hit {
    pub(crate) target: Label,
    /// Left out where it was not asked for.
    pub(crate) step: Option<Step>,
}

/// A board, and the memory of the searches on it.
#[derive(Default)]
pub(crate) struct ChainFinder {
    pub(crate) board: ChainBoard,
    pub(crate) follower: Follower,
    pub(crate) walk: Walk,
    /// The scope in which the walk's root is the board's own position, if it is.
    rooted: Option<Scope>,
    /// For each item, in how many rounds singles refute it from that root.
    rounds: Vec<u8>,
    trial: Vec<Block>,
    /// One for all variables and one for each type, with the scope in which it has started on this state.
    sieves: Vec<(Sieve, Option<Scope>)>,
    reaches: Reaches,
    taken: Vec<Item>,
}

fn step(state: &State, query: &ChainQuery, pattern: Pattern, is_whip: bool, target: Label) -> Step {
    let family = query.family;
    let (cells, length) = match &pattern {
        Pattern::Chain(cells) => (&cells[..], cells.len()),
        Pattern::Oddagon { variables, .. } => (&[][..], variables.len()),
        _ => unreachable!("only chains and oddagons have a target"),
    };
    let form = Form::of(cells.iter(), is_whip);
    let name = names::chain(state.model(), family, form, cells);
    let assumes = |cell: &Cell| matches!(cell, Cell::Relation { relation, .. } if relation.assumes_uniqueness);
    let assumes_uniqueness = cells.iter().any(assumes);
    let found_as = if matches!(family, Family::Chains(_)) {
        Family::Chains(form)
    } else {
        family
    };
    let targets = if query.all_targets {
        targets::all(state, found_as, &pattern, target)
    } else {
        vec![target]
    };
    Step {
        assumes_uniqueness,
        ..Step::new(name, length as u8, pattern).eliminating(targets)
    }
}

impl ChainFinder {
    pub(crate) fn start_run(&mut self, deadline: &Deadline) {
        self.walk.obey(deadline);
        self.stop_sieves();
    }

    fn stop_sieves(&mut self) {
        self.sieves.iter_mut().for_each(|(_, scope)| *scope = None);
    }

    /// Brings the board and the walk's root up to date.
    pub(crate) fn prepare(&mut self, state: &State, scope: Scope) {
        if self.follower.follow(&mut self.board, state, scope) {
            self.rooted = None;
            self.stop_sieves();
        }
        if self.rooted != Some(scope) {
            self.rooted = Some(scope);
            let root = self.walk.root_mut(&self.board);
            self.board.root(scope, root);
            if let Some(only) = scope.only_type {
                self.follower
                    .keep_type(&self.board, state.model(), only, root);
            }
            self.rounds.clear();
        }
    }

    /// Whether [`Self::sift`] can find the targets of a search.
    pub(crate) fn can_sift(state: &State, query: &ChainQuery, suspects: &BitSet) -> bool {
        let (model, targets) = (state.model(), state.candidates.common_len(suspects));
        let suits = |groups| Sieve::suits(model, state.candidates.len() + groups, targets);
        let is_live = |&group: &_| {
            let members = model.group_members(group).iter();
            members.filter(|&&label| state.is_candidate(label)).count() > 1
        };
        query.level > 1
            && query.family != Family::Oddagons
            && match query.family.form().has_groups() {
                false => suits(0),
                // A move makes thousands of g-labels, of which few have two candidates.
                true => {
                    suits(model.groups().count())
                        || model.has_few_links() && suits(model.groups().filter(is_live).count())
                }
            }
    }

    /// Lists the suspects, if not all candidates, that singles refute in one of `rounds`. The suspects must stay
    /// the same for a state.
    pub(crate) fn sift(
        &mut self,
        state: &State,
        query: &ChainQuery,
        suspects: &BitSet,
        rounds: RangeInclusive<u8>,
        targets: &mut Vec<Label>,
    ) -> Miss {
        self.prepare(state, query.scope());
        if !Sieve::fits(&self.board) {
            self.follower.forget();
            self.prepare(state, query.scope());
        }
        let (board, number) = (
            &self.board,
            query.only_type.map_or(0, |only| (1 + only) % MOST_SIEVES),
        );
        self.sieves
            .resize_with(self.sieves.len().max(number + 1), Default::default);
        let (sieve, started) = &mut self.sieves[number];
        if std::mem::replace(started, self.rooted) != self.rooted {
            let items = state
                .candidates
                .common_from(suspects, 0)
                .map(|label| board.item(Label::new(label)));
            sieve.start(
                board,
                self.walk.position(board, 0),
                query.only_type.is_some(),
                items,
            );
        }
        let is_last = *rounds.end() == query.level;
        sieve.refuted_in(board, rounds, targets, |item| board.label(item));
        Miss::new(is_last && !sieve.is_at_rest_by(query.level))
    }

    /// Packs a state anew, for searches that set their own root.
    pub(crate) fn lend(
        &mut self,
        state: &State,
        scope: Scope,
    ) -> (&ChainBoard, &mut Walk, &mut Sieve) {
        self.follower.forget();
        self.follower.follow(&mut self.board, state, scope);
        self.rooted = None;
        self.stop_sieves();
        self.sieves
            .resize_with(self.sieves.len().max(1), Default::default);
        (&self.board, &mut self.walk, &mut self.sieves[0].0)
    }

    /// Solves the state if singles do. The board must show it as it was before `target` was eliminated.
    ///
    /// The last cascade of singles is the longest, and the board takes it several times as fast as the state.
    pub(crate) fn try_to_complete(&mut self, state: &mut State, target: Label) {
        let board = &self.board;
        if board.has_groups() || !state.relations.is_empty() || !board.can_probe() {
            return;
        }
        board.live().clone_into(&mut self.trial);
        board.eliminate(&mut self.trial, board.item(target));
        if board
            .propagate(&mut self.trial, None, u32::MAX, &mut self.taken)
            .is_none()
            && board.open_fields(&self.trial).next().is_none()
        {
            state.complete(self.taken.iter().map(|&item| board.label(item)));
        }
    }

    /// Whether trial and error over singles stalls in the state. Then so do whips and braids of any length, since
    /// each is such a trial. With `groups`, the trials also derive g-candidates.
    pub(crate) fn trials_stall(&mut self, state: &State, groups: bool, suspects: &BitSet) -> bool {
        self.prepare(
            state,
            Scope {
                groups,
                ..Scope::default()
            },
        );
        let (board, trial, taken) = (&self.board, &mut self.trial, &mut self.taken);
        let mut position = self.walk.position(board, 0).to_vec();
        let targets: Vec<Item> = state
            .candidates
            .common_from(suspects, 0)
            .map(|label| board.item(Label::new(label)))
            .collect();
        let mut progress = true;
        while std::mem::take(&mut progress) {
            for &target in &targets {
                if !board.is_open(&position, target) {
                    continue;
                }
                trial.clone_from(&position);
                if board
                    .propagate(trial, Some(target), u32::MAX, taken)
                    .is_some()
                {
                    board.eliminate(&mut position, target);
                    progress = true;
                    if board
                        .propagate(&mut position, None, u32::MAX, taken)
                        .is_some()
                        || self.walk.probe.ticker.tick()
                    {
                        return false;
                    }
                }
            }
        }
        targets
            .iter()
            .any(|&target| board.is_open(&position, target))
    }

    fn copy_root(&mut self) {
        self.trial.clear();
        self.trial
            .extend_from_slice(self.walk.position(&self.board, 0));
    }

    /// Makes `trial` the position after the target, with only its pairs open.
    fn suppose_pairs(&mut self, target: Item) {
        self.copy_root();
        self.board.take(&mut self.trial, target);
        self.board.keep_pairs(&mut self.trial);
    }

    /// Fails unless singles refute the target in few enough rounds, on the fields that the family can use.
    #[inline]
    fn singles_allow(&mut self, query: &ChainQuery, target: Item) -> Result<(), Miss> {
        let propagate = |this: &mut Self, item| {
            let rounds = this
                .board
                .propagate(&mut this.trial, item, u32::MAX, &mut this.taken);
            rounds.map_or(SURVIVES, |rounds| rounds.min(u32::from(SURVIVES) - 1) as u8)
        };
        let rounds = match query.family {
            Family::BivalueChains { .. } => {
                self.copy_root();
                self.board.keep_pairs(&mut self.trial);
                propagate(self, Some(target))
            }
            Family::ZChains { .. } => {
                self.suppose_pairs(target);
                propagate(self, None)
            }
            _ => {
                self.rounds.resize(self.board.item_count(), UNTRIED);
                if self.rounds[target as usize] == UNTRIED {
                    self.copy_root();
                    self.rounds[target as usize] = propagate(self, Some(target));
                    if self.rounds[target as usize] == SURVIVES {
                        // What follows from a survivor survives too.
                        self.taken
                            .iter()
                            .for_each(|&item| self.rounds[item as usize] = SURVIVES);
                    }
                }
                self.rounds[target as usize]
            }
        };
        (rounds <= query.level)
            .then_some(())
            .ok_or(Miss::new(rounds != SURVIVES))
    }

    /// The target's first whip or braid. Its step is written if it is longer than `write_above`.
    #[inline(always)]
    fn refute(
        &mut self,
        state: &State,
        query: &ChainQuery,
        target: Label,
        write_above: u8,
    ) -> Result<Hit, Miss> {
        let item = self.board.item(target);
        if query.level >= TRY_SINGLES_FROM && !query.is_sifted {
            self.singles_allow(query, item)?;
        }
        let (board, walk, family) = (&self.board, &mut self.walk, query.family);
        let mut goal = Refutation::new(
            state.model(),
            query.plain.into(),
            matches!(family, Family::OrChains { .. }),
        );
        let (is_braid, limit) = (family.form().is_braid(), query.level.into());
        if board.can_probe() && query.level <= query.plain {
            let question = Question {
                item,
                cells: query.level,
                is_whip: !is_braid,
                is_tight: query.is_tight,
            };
            if let Some(miss) = walk.probe(board, question).continue_value() {
                return Err(miss);
            }
            // No chain is shorter than the level when that is first reached, so a whip needs no cells to be counted.
            let is_named = !query.is_written
                && (family.form() == Form::Whip || is_braid && query.names_loosely)
                && walk.probe.trail.len() == limit
                && query.only_type.is_none();
            if (query.level <= write_above || is_named) && (is_braid || walk.confirms(board)) {
                let step = (query.level > write_above).then(|| {
                    Step::new(
                        names::chain(state.model(), family, Form::Whip, &[]),
                        query.level,
                        Pattern::Chain(Vec::new()),
                    )
                });
                return Ok(Hit { target, step });
            }
        }
        if let Some(miss) = walk
            .search(board, item, is_braid, limit, &mut goal)
            .continue_value()
        {
            return Err(miss);
        }
        let step = (goal.length(walk) > write_above.into()).then(|| {
            let (cells, is_whip) = goal.cells(walk, board);
            step(state, query, Pattern::Chain(cells), is_whip, target)
        });
        Ok(Hit { target, step })
    }

    /// Offers chains of the target: all of a restricted family, one of any other. Needs [`Self::prepare`].
    pub(crate) fn each(
        &mut self,
        state: &State,
        query: &ChainQuery,
        target: Label,
        offer: &mut Offer,
    ) -> Searched {
        let (item, limit) = (self.board.item(target), usize::from(query.level));
        let found = &mut |pattern| offer(step(state, query, pattern, true, target));
        if query.family.is_restricted()
            && query.family != Family::Oddagons
            && let Err(miss) = self.singles_allow(query, item)
        {
            return ControlFlow::Continue(miss);
        }
        let kind = match query.family {
            Family::Oddagons => {
                self.suppose_pairs(item);
                return oddagon::find(&self.board, &self.trial, limit, found);
            }

            Family::TWhips { .. } => {
                return t_whip::find(&mut self.walk, &self.board, item, limit, found);
            }
            Family::BivalueChains { .. } => Reversible::Bivalue,
            Family::GBivalueChains => Reversible::GBivalue,
            Family::ZChains { .. } => Reversible::Z,
            _ => {
                return match self.refute(state, query, target, 0) {
                    Ok(hit) => hit
                        .step
                        .into_iter()
                        .try_for_each(offer)
                        .map_continue(|()| Miss::AtAnyLength),
                    Err(miss) => ControlFlow::Continue(miss),
                };
            }
        };

        let search = ReversibleSearch {
            state,
            kind,
            only_type: query.only_type,
            target,
            limit,
        };
        search.find(&mut self.walk.probe.ticker, found)?;
        ControlFlow::Continue(Miss::WithinLimit)
    }

    /// The first of `targets` that has a chain. The step may be left out unless it is longer than `write_above`.
    pub(crate) fn first(
        &mut self,
        state: &State,
        query: &ChainQuery,
        targets: impl Iterator<Item = Label>,
        write_above: u8,
    ) -> Result<Hit, Miss> {
        self.prepare(state, query.scope());
        let mut miss = Miss::AtAnyLength;
        for target in targets {
            let (board, start) = (&self.board, [Move::supposing(self.board.item(target))]);
            if query.level == 1 && board.skip_last(self.walk.position(board, 0), &start) == 1 {
                miss = Miss::WithinLimit;
            } else if self.walk.probe.ticker.tick() {
                break;
            } else if query.family.is_restricted() {
                let mut step = None;
                let searched = self.each(state, query, target, &mut |first| {
                    step = Some(first);
                    ControlFlow::Break(())
                });
                match searched {
                    ControlFlow::Break(()) => return Ok(Hit { target, step }),
                    ControlFlow::Continue(failure) => miss |= failure,
                }
            } else {
                match self.refute(state, query, target, write_above) {
                    Ok(hit) => return Ok(hit),
                    Err(failure) => miss |= failure,
                }
            }
        }
        Err(miss)
    }

    /// Offers the forcing chains of a family that are no longer than `level`.
    pub(crate) fn forcing(
        &mut self,
        state: &State,
        family: Family,
        level: u8,
        rights: Rights,
        offer: &mut Offer,
    ) -> ControlFlow<()> {
        let groups = family.form().has_groups();
        self.prepare(
            state,
            Scope {
                groups,
                ..Scope::default()
            },
        );
        ForcingSearch::new(state, &self.board, &mut self.walk, family, level).find(
            rights,
            &mut self.reaches,
            offer,
        )
    }
}

impl ChainQuery {
    pub(crate) fn scope(&self) -> Scope {
        let guardians = match self.family {
            Family::OrContrad { k, .. } | Family::OrChains { k, .. } => k,
            _ => 0,
        };
        Scope {
            groups: self.family.form().has_groups(),
            guardians,
            void_rights: !self.rights,
            only_type: self.only_type,
        }
    }
}
