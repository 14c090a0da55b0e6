//! One trial under braids: supposes a candidate, and applies singles and braids until they stall.
//!
//! A braid is a derivation by singles, so only the targets that the sieve refutes in time are searched.

use whiprate_model::{Model, State, ones};

use super::nodes::{Node, Nodes};
use crate::board::{ChainBoard, Item, Scope, Sieve};
use crate::chains::{ChainFinder, Walk};
use crate::lanes::LANES;
use crate::vector::Block;

/// The board numbers the same candidates in the same order, but from 1.
const FIRST_ITEM: Item = 1;

pub(super) struct BraidTrials<'b> {
    model: &'b Model,
    board: &'b ChainBoard,
    walk: &'b mut Walk,
    sieve: &'b mut Sieve,
    /// The position of the whole network, and its nodes.
    root: Vec<Block>,
    all: Nodes,
    position: Vec<Block>,
    scratch: Vec<Block>,
    open: Vec<Item>,
    likely: Vec<Item>,
    taken: Vec<Item>,
}

impl<'b> BraidTrials<'b> {
    pub(super) fn new(finder: &'b mut ChainFinder, state: &State<'b>, all: &Nodes) -> Self {
        let scope = Scope {
            guardians: u8::MAX,
            ..Scope::default()
        };
        let (board, walk, sieve) = finder.lend(state, scope);
        let mut root = vec![Block::default(); board.blocks()];
        board.root(scope, &mut root);
        Self {
            model: state.model(),
            all: all.clone(),
            position: root.clone(),
            scratch: root.clone(),
            root,
            board,
            walk,
            sieve,
            open: Vec::new(),
            likely: Vec::new(),
            taken: Vec::new(),
        }
    }

    /// Supposes `node` among the candidates `left`, and narrows them to those at which the trial stalls.
    /// Lists the candidates that it decides. False on a contradiction.
    pub(super) fn survives(
        &mut self,
        node: Node,
        length: u8,
        left: &mut Nodes,
        decided: &mut Vec<Node>,
    ) -> bool {
        let board = self.board;
        self.position.copy_from_slice(&self.root);
        self.taken.clear();
        (self.all.without(left)).for_each(|gone| self.taken.push(gone + FIRST_ITEM));
        board.narrow(&mut self.position, &self.taken, &[]);
        self.open.clear();
        self.open.extend(board.candidates());
        if !self.take_singles(Some(node + FIRST_ITEM)) {
            return false;
        }
        loop {
            // On a small board, the sieve finds the open candidates itself.
            if board.candidates().len() > LANES {
                let (open, position, mut kept) = (&mut self.open[..], &self.position[..], 0);
                for at in 0..open.len() {
                    let item = open[at];
                    open[kept] = item;
                    kept += usize::from(board.is_open(position, item));
                }
                self.open.truncate(kept);
            }
            match self.take_braids(length) {
                Some(true) => {}
                Some(false) => break,
                None => return false,
            }
        }
        let words = left.0.iter_mut().flat_map(|lanes| &mut lanes.0);
        board.width.enter(
            #[inline(always)]
            || {
                for (at, (word, (held, open))) in
                    words.zip(board.sort_out(&self.position)).enumerate()
                {
                    *word = held;
                    decided.extend(ones(held & !open).map(|bit| (64 * at + bit) as Node));
                }
            },
        );
        true
    }

    /// False on a contradiction.
    fn take_singles(&mut self, supposed: Option<Item>) -> bool {
        let (board, position) = (self.board, &mut self.position);
        let is_consistent = board
            .propagate(position, supposed, u32::MAX, &mut self.taken)
            .is_none();
        let root = self.walk.root_mut(board);
        root.copy_from_slice(position);
        board.close_relations(root);
        is_consistent
    }

    /// Tells whether a braid was taken; `None` on a contradiction.
    fn take_braids(&mut self, length: u8) -> Option<bool> {
        let (board, mut progress) = (self.board, false);
        for first in (0..self.open.len()).step_by(LANES) {
            let targets = first..self.open.len().min(first + LANES);
            if !Sieve::suits(self.model, board.item_count(), targets.len()) {
                for at in targets {
                    progress |= self.falls_in_time(self.open[at], length)
                        && self.take_braid(self.open[at], length, false)?;
                }
                continue;
            }
            self.sieve.start(
                board,
                &self.position,
                false,
                self.open[targets].iter().copied(),
            );
            for rounds in Sieve::tiers(length) {
                let round = *rounds.end();
                let is_tight = *rounds.start() == length;
                self.sieve
                    .refuted_in(board, rounds, &mut self.likely, |item| item);
                for at in 0..self.likely.len() {
                    progress |= self.take_braid(self.likely[at], length, is_tight && !progress)?;
                }
                if progress {
                    return Some(true);
                }
                if self.sieve.is_at_rest_by(round) {
                    break;
                }
            }
        }
        Some(progress)
    }

    /// What the sieve would say, for one target.
    fn falls_in_time(&mut self, target: Item, length: u8) -> bool {
        self.scratch.copy_from_slice(&self.position);
        self.board.is_open(&self.position, target)
            && (self.board.propagate(
                &mut self.scratch,
                Some(target),
                length.into(),
                &mut self.taken,
            ))
            .is_some_and(|rounds| rounds <= length.into())
    }

    /// Eliminates the target if it has a braid, and tells whether it had; `None` on a contradiction.
    fn take_braid(&mut self, target: Item, length: u8, is_tight: bool) -> Option<bool> {
        if !self.board.is_open(&self.position, target)
            || !self
                .walk
                .has_braid(self.board, self.model, target, length, is_tight)
        {
            return Some(false);
        }
        self.board.eliminate(&mut self.position, target);
        self.take_singles(None).then_some(true)
    }
}
