//! The consequences of one assumption, in the order in which Sudoku Explainer draws them.
//!
//! True facts wait in one queue and false facts in another, and a true one always goes first. A fact keeps
//! the cause that first gave it. The trail ends at the first contradiction.

use std::ops::Range;

use super::graph::{ByNode, Fact, Graph, MEMBER, Node, Tally};
use crate::geometry::{VARIABLES, Variable};

/// How links are read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As in the start grid.
    Static,
    /// A false candidate leaves its variables once its consequences are drawn, which may make new links.
    Dynamic,
    /// Dynamic, without the links inside cells.
    OneDigit,
}

/// What a trail knows of a node.
///
/// ```text
/// 0                        nothing
/// ON  | index              true, as that entry of `ons` says
/// OFF | index              false because of that entry of `ons`
/// OFF | HELPED | index     false by that entry of `helps`
/// OFF | ASSUMED            false by assumption
/// ```
pub type State = u16;
pub const ON: State = 1 << 15;
pub const OFF: State = 1 << 14;
const HELPED: State = 1 << 13;
const ASSUMED: State = 1 << 12;
const INDEX: State = ASSUMED - 1;

/// The tally of a variable with a true member: so high that it never comes down to one member.
const SETTLED: Tally = Tally::MAX;

/// A true fact. All other members of its `origin` are false, and `trigger` was the last of them to go.
#[derive(Clone, Copy, Default)]
pub struct On {
    pub node: Node,
    pub trigger: Node,
    pub origin: Variable,
}

/// A helper rule's finding.
pub struct Help {
    /// The false facts that it depends on, in `parents`.
    pub parents: Range<usize>,
    /// The identity and complexity of an inner chain.
    pub inner: Option<(u64, u32)>,
}

/// Why a fact holds.
#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// The last member of a variable.
    Last(On),
    /// A rival of a true node.
    Rival(Node),
    /// An entry of `helps`.
    Help(usize),
}

pub struct Trail {
    pub states: ByNode<State>,
    /// A cell has one true fact, and the last false fact may give four more before they clash.
    ons: [On; 128],
    offs: ByNode<Node>,
    on_count: usize,
    off_count: u16,
    /// How many false facts have had their consequences drawn.
    expanded: u16,
    assumption: Fact,
    /// The fact whose opposite was already known. It is not recorded.
    pub clash: Option<(Fact, Cause)>,
    pub helps: Vec<Help>,
    pub parents: Vec<Node>,
}

/// The variables as a trail has left them.
pub struct Tallies([Tally; 512]);

impl Tallies {
    pub fn new() -> Self {
        Self([0; 512])
    }

    fn of(&mut self, variable: Variable) -> &mut Tally {
        &mut self.0[variable.index() % 512]
    }
}

impl Trail {
    pub fn new() -> Self {
        Self {
            states: ByNode::filled(0),
            ons: [On::default(); 128],
            offs: ByNode::filled(0),
            on_count: 0,
            off_count: 0,
            expanded: 0,
            assumption: Fact::default(),
            clash: None,
            helps: Vec::new(),
            parents: Vec::new(),
        }
    }

    /// The true facts, in order.
    pub fn ons(&self) -> &[On] {
        &self.ons[..self.on_count]
    }

    /// The false facts, in order.
    pub fn offs(&self) -> &[Node] {
        &self.offs.0[..self.off_count.into()]
    }

    /// The recorded fact about a node that has one.
    pub fn fact(&self, node: Node) -> Fact {
        Fact { node, on: self.states[node] & ON != 0 }
    }

    /// Why the recorded fact about a node holds.
    pub fn cause(&self, node: Node) -> Cause {
        let state = self.states[node];
        let index = usize::from(state & INDEX);
        match state {
            _ if node == self.assumption.node => Cause::Assumed,
            _ if state & ON != 0 => Cause::Last(self.ons[index % 128]),
            _ if state & HELPED != 0 => Cause::Help(index),
            _ => Cause::Rival(self.ons[index % 128].node),
        }
    }

    /// Forgets everything, and follows a new assumption as far as links lead.
    pub fn assume(&mut self, graph: &Graph, mode: Mode, tallies: &mut Tallies, assumption: Fact) {
        self.states.0[..graph.len().next_multiple_of(16)].fill(0);
        (self.on_count, self.off_count, self.expanded, self.clash) = (0, 0, 0, None);
        self.assumption = assumption;
        self.helps.clear();
        self.parents.clear();
        tallies.0[..VARIABLES].copy_from_slice(&graph.tallies);
        if assumption.on {
            self.record_on(graph, tallies, On { node: assumption.node, ..On::default() });
            self.expand_ons(graph, mode, 0);
        } else {
            self.record_off(assumption.node, ASSUMED);
        }
        self.resume(graph, mode, tallies);
    }

    /// Records a helper's removals, unless it depends on nothing. Says whether it was of use.
    pub fn help(
        &mut self,
        parents: impl Iterator<Item = Node>,
        removals: impl Iterator<Item = Node>,
        inner: Option<(u64, u32)>,
    ) -> bool {
        let (start, known) = (self.parents.len(), self.off_count);
        self.parents.extend(parents);
        let usable = self.parents.len() > start;
        for node in removals.filter(|_| usable) {
            if self.states[node] == 0 {
                self.record_off(node, HELPED | self.helps.len() as State);
            }
        }
        if self.off_count == known {
            self.parents.truncate(start);
        } else {
            self.helps.push(Help { parents: start..self.parents.len(), inner });
        }
        self.off_count > known
    }

    fn record_off(&mut self, node: Node, cause: State) {
        self.states[node] = OFF | cause;
        self.offs[self.off_count] = node;
        self.off_count += 1;
    }

    fn record_on(&mut self, graph: &Graph, tallies: &mut Tallies, on: On) {
        self.states[on.node] = ON | self.on_count as State;
        self.ons[self.on_count % 128] = on;
        self.on_count += 1;
        graph.variables(on.node).into_iter().for_each(|variable| *tallies.of(variable) = SETTLED);
    }

    /// Makes the rivals of the true facts from number `first` on false.
    fn expand_ons(&mut self, graph: &Graph, mode: Mode, first: usize) {
        let mut count = self.off_count;
        'ons: for index in first..self.on_count {
            let node = self.ons[index % 128].node;
            for &rival in graph.weak(node, mode != Mode::OneDigit) {
                let state = self.states[rival];
                if state & ON != 0 {
                    self.clash = Some((Fact::off(rival), Cause::Rival(node)));
                    break 'ons;
                }
                // Whether a rival is new is a coin toss, so it is written either way and counted if it is.
                self.states[rival] = std::hint::select_unpredictable(state == 0, OFF | index as State, state);
                self.offs[count] = rival;
                count += u16::from(state == 0);
            }
        }
        self.off_count = count;
    }

    /// Draws the consequences of the false facts that wait.
    pub fn resume(&mut self, graph: &Graph, mode: Mode, tallies: &mut Tallies) {
        match mode {
            Mode::Static => self.expand_offs::<false, 0>(graph, mode, tallies),
            Mode::Dynamic => self.expand_offs::<true, 0>(graph, mode, tallies),
            Mode::OneDigit => self.expand_offs::<true, 1>(graph, mode, tallies),
        }
    }

    fn expand_offs<const DYNAMIC: bool, const FIRST: usize>(
        &mut self,
        graph: &Graph,
        mode: Mode,
        tallies: &mut Tallies,
    ) {
        while self.expanded < self.off_count && self.clash.is_none() {
            let trigger = self.offs[self.expanded];
            self.expanded += 1;
            let first = self.on_count;
            for &origin in &graph.variables(trigger)[FIRST..] {
                let left = tallies.of(origin).wrapping_sub(MEMBER + trigger);
                if DYNAMIC {
                    *tallies.of(origin) = left;
                }
                if left < 2 * MEMBER {
                    let on = On { node: left % MEMBER, trigger, origin };
                    if self.states[on.node] != 0 {
                        self.clash = Some((Fact::on(on.node), Cause::Last(on)));
                        return;
                    }
                    self.record_on(graph, tallies, on);
                }
            }
            if self.on_count > first {
                self.expand_ons(graph, mode, first);
            }
        }
    }
}
