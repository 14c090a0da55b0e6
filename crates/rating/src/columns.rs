//! The ratings of their own, as opposed to configurations. Each is one row of [`COLUMNS`], which feeds the
//! rater, `whiprate rules` and the manual.

use std::sync::LazyLock;

use whiprate_csp::{End, Solver, Strategy};
use whiprate_kinds::{Kind, Puzzle};
use whiprate_model::{Deadline, Family, Form, State, StrongSets, Value};

use crate::condition::Window;
use crate::configuration::{Configuration, NameError};
use crate::families::Scope;
use crate::measures::MEASURES;
use crate::rated::{Known, Rated};
use crate::ser::{SerPart, SerWalk};
use crate::settings::Settings;
use crate::strong_sets;
use crate::trials;

/// A rating of its own.
#[derive(Clone, Copy)]
pub struct Column {
    /// As it is typed.
    pub name: &'static str,
    /// One line on it.
    pub summary: &'static str,
    /// The puzzles that it exists for.
    pub scope: Scope,
    /// Raise it with any change that gives some puzzle another value: stored rows of the old meaning are then
    /// no longer resumed, merged with new ones, or taken for fresh.
    pub(crate) meaning: u32,
    pub(crate) compute: Compute,
    /// Works only as far as a comparison needs, or gives `None` to have it computed in full.
    pub(crate) bound: Bound,
    /// Only the order of these numbers matters: a condition tries the lowest first.
    pub(crate) cost: fn(Window) -> u32,
}

type Compute = fn(&mut PuzzleWork, &Deadline) -> Result<Rated, NameError>;
type Bound = fn(&mut PuzzleWork, Window, &Deadline) -> Result<Option<Known>, NameError>;

const IN_FULL: Bound = |_, _, _| Ok(None);

/// The columns that are read off Sudoku Explainer's path open the table.
const OF_SER: usize = 3;

/// Every column, in the order of `whiprate rules`.
pub static COLUMNS: &[Column] = &[
    Column {
        name: "SER",
        summary: "Sudoku Explainer 1.2.1: the difficulty of its hardest step",
        scope: Scope::Classic,
        meaning: 1,
        compute: |work, deadline| work.ser(SerPart::Whole, deadline),
        bound: |work, window, deadline| Ok(work.ser_walk()?.bound(window, deadline)),
        cost: |window| match window.to {
            ..=7.0 => 20,
            ..=9.0 => 40,
            _ => 50,
        },
    },
    Column {
        name: "EP",
        summary: "the same up to the first placement",
        scope: Scope::Classic,
        meaning: 1,
        compute: |work, deadline| work.ser(SerPart::Pearl, deadline),
        bound: IN_FULL,
        cost: |_| 45,
    },
    Column {
        name: "ED",
        summary: "the difficulty of its first step",
        scope: Scope::Classic,
        meaning: 1,
        compute: |work, deadline| work.ser(SerPart::Diamond, deadline),
        bound: IN_FULL,
        cost: |_| 35,
    },
    Column {
        name: "SIS",
        summary: "the strong-set cost of the SFin+AIC path",
        scope: Scope::Only(Kind::Sudoku),
        meaning: 1,
        compute: |work, deadline| work.sis(|path| Value::Hundredths(path.hundredths), deadline),
        bound: IN_FULL,
        cost: |_| 55,
    },
    Column {
        name: "SIS-sets",
        summary: "the number of strong sets in that path",
        scope: Scope::Only(Kind::Sudoku),
        meaning: 1,
        compute: |work, deadline| work.sis(|path| Value::Level(path.sets), deadline),
        bound: IN_FULL,
        cost: |_| 55,
    },
    Column {
        name: "SIS-depth",
        summary: "the most strong sets in one step of that path",
        scope: Scope::Only(Kind::Sudoku),
        meaning: 1,
        compute: |work, deadline| work.sis(|path| Value::Level(path.depth), deadline),
        bound: IN_FULL,
        cost: |_| 55,
    },
    Column {
        name: "TE",
        summary: "the depth of trial and error over singles",
        scope: Scope::Any,
        meaning: 1,
        compute: |work, deadline| Ok(trials::depth(&mut work.solver, work.settings, deadline)),
        bound: |work, window, deadline| Ok(trials::bound(None, work, window, deadline)),
        cost: |window| if window.to <= 2.0 { 15 } else { 30 },
    },
    Column {
        name: "BxB",
        summary: "the longest braid needed within trials of depth 1",
        scope: Scope::Any,
        meaning: 1,
        compute: |work, deadline| Ok(trials::braids(1, &mut work.solver, work.settings, deadline)),
        bound: |work, window, deadline| Ok(trials::bound(Some(1), work, window, deadline)),
        cost: |_| 60,
    },
    Column {
        name: "BxBB",
        summary: "the longest braid needed within trials of depth 2",
        scope: Scope::Any,
        meaning: 1,
        compute: |work, deadline| Ok(trials::braids(2, &mut work.solver, work.settings, deadline)),
        bound: |work, window, deadline| Ok(trials::bound(Some(2), work, window, deadline)),
        cost: |_| 70,
    },
];

impl Column {
    /// The column of that name, if there is one. Fails if it does not exist for puzzles of this kind.
    pub(crate) fn named(
        name: &str,
        settings: &Settings,
    ) -> Result<Option<&'static Self>, NameError> {
        let column = COLUMNS.iter().find(|column| column.name == name);
        column.map_or(Ok(()), |column| {
            column.scope.check(name, settings).map_err(NameError)
        })?;
        Ok(column)
    }

    /// Refuses a puzzle for which it does not exist.
    pub(crate) fn accepts(&self, puzzle: &Puzzle) -> Result<(), NameError> {
        match self.scope.is_classic() && !puzzle.is_classic() {
            true => Err(NameError(format!("{} is for 9x9 sudoku only", self.name))),
            false => Ok(()),
        }
    }
}

/// Whether `name` asks for Sudoku Explainer's path. Fails if it does, and the puzzles are of another kind.
pub fn is_ser(name: &str, settings: &Settings) -> Result<bool, NameError> {
    let is_listed = COLUMNS[..OF_SER].iter().any(|column| column.name == name);
    Ok(is_listed && Column::named(name, settings)?.is_some())
}

impl Configuration {
    /// Reads families joined by `+`.
    pub fn parse(name: &str, settings: &Settings) -> Result<Self, NameError> {
        let measures = MEASURES.iter().map(|measure| measure.name);
        let columns = Vec::from_iter(COLUMNS.iter().map(|column| column.name).chain(measures));
        Self::parse_beside(name, settings, columns.split_at(OF_SER))
    }
}

/// What the ratings of one puzzle share.
pub(crate) struct PuzzleWork<'p> {
    pub puzzle: &'p Puzzle,
    pub settings: &'p Settings,
    pub solver: Solver<'p>,
    ser: Option<Box<SerWalk>>,
    strong_sets: Option<Result<StrongSets, Value>>,
}

impl<'p> PuzzleWork<'p> {
    pub fn new(puzzle: &'p Puzzle, settings: &'p Settings) -> Self {
        Self {
            puzzle,
            settings,
            solver: Solver::new(puzzle.problem(), puzzle.is_unique() && !settings.proof),
            ser: None,
            strong_sets: None,
        }
    }

    /// The state in which singles and whips[1] leave the puzzle; `None` if the time runs out.
    pub fn after_first_level(&mut self, deadline: &Deadline) -> Option<State<'p>> {
        static FIRST_LEVEL: LazyLock<Strategy> = LazyLock::new(|| {
            let mut strategy = Strategy::new();
            strategy.enable(Family::Chains(Form::Whip), 1);
            strategy
        });
        let mut state = self.puzzle.problem().start();
        (self.solver.close(&FIRST_LEVEL, &mut state, deadline) != End::Timeout).then_some(state)
    }

    fn ser_walk(&mut self) -> Result<&mut SerWalk, NameError> {
        Ok(match &mut self.ser {
            Some(walk) => walk,
            none => none.insert(Box::new(SerWalk::new(self.puzzle, self.settings, false)?)),
        })
    }

    fn ser(&mut self, part: SerPart, deadline: &Deadline) -> Result<Rated, NameError> {
        Ok(self.ser_walk()?.rate(part, deadline))
    }

    fn sis(
        &mut self,
        figure: fn(StrongSets) -> Value,
        deadline: &Deadline,
    ) -> Result<Rated, NameError> {
        if self.strong_sets.is_none() {
            let rules = Configuration::parse(strong_sets::RULES, self.settings)?;
            rules.accepts(self.puzzle)?;
            self.strong_sets = Some(strong_sets::figures(&rules, &mut self.solver, deadline));
        }
        let figures = self.strong_sets.expect("they have just been found");
        Ok(figures.map_or_else(|why| why, figure).into())
    }
}
