//! Unique rectangles and BUG+1, in the narrow forms that the published `U+W` ratings use.
//!
//! A rectangle is four cells in two rows, two columns and two blocks that all have the digits a and b. If
//! they held nothing else, a and b could be swapped, and there would be a second solution. A corner with no
//! other candidate is plain. Every type needs two plain corners in a line, the floor, so the search starts
//! from those; the other two corners are the roof.
//!
//! | type | floor | roof | false |
//! |---|---|---|---|
//! | 1 | any | one corner is plain | a and b in the other corner |
//! | 2 | in one block | both `abc` | c in the rest of the roof's line |
//! | 3 | in two blocks | `abc` and `abd`, with a cell `cd` in their line | c and d in the rest of that line |
//! | 4 | in one block | share a third digit, and are their block's only places for b | a in the roof |
//!
//! BUG+1: a state in which every variable is bivalue has an even number of solutions, so a candidate
//! without which every variable would be bivalue is true.

use std::ops::ControlFlow;
use std::sync::Arc;

use whiprate_csp::{Offer, Query, Rule};
use whiprate_kinds::sudoku::classic::{CellSet, select};
use whiprate_kinds::sudoku::{VariableType, digits_text};
use whiprate_model::record::{SpecialRecord, special};
use whiprate_model::{
    Label, Model, Pattern, RuleId, Special, State, Step, Variable, conclusions, ones,
};

use super::masks::{Digits, GRID, all_candidates, cell_names, labels};

/// What the published ratings give a puzzle that needs these rules and no whip.
const LEVEL: u8 = 4;

pub(super) struct UniqueRectangles;

impl Rule for UniqueRectangles {
    fn find(&mut self, query: &Query, offer: &mut Offer) -> ControlFlow<()> {
        if !query.unique {
            return ControlFlow::Continue(());
        }
        let cells = all_candidates(query.state);
        let rectangles = rectangles(&cells);
        for of_type in [
            Rectangle::type_1,
            Rectangle::type_2,
            Rectangle::type_3,
            Rectangle::type_4,
        ] {
            // One rectangle can spoil another. Taking the last first agrees best with CSP-Rules.
            for rectangle in rectangles.iter().rev() {
                of_type(rectangle, query.state, &cells)
                    .into_iter()
                    .try_for_each(&mut *offer)?;
            }
        }
        ControlFlow::Continue(())
    }
}

pub(super) struct BugPlusOne;

impl Rule for BugPlusOne {
    fn find(&mut self, query: &Query, offer: &mut Offer) -> ControlFlow<()> {
        let step = bug(query.state, &all_candidates(query.state));
        step.into_iter()
            .filter(|_| query.unique)
            .try_for_each(offer)
    }
}

#[derive(Clone, Copy)]
struct Rectangle {
    /// From 1 to 4, once it is known.
    of_type: u8,
    digits: Digits,
    floor: [usize; 2],
    roof: [usize; 2],
    /// Type 3: the cell `cd`.
    partner: Option<usize>,
    /// Type 4: the places of b in the roof's block.
    locked: Option<Variable>,
}

fn rectangles(cells: &[Digits; 81]) -> Vec<Rectangle> {
    let mut found = Vec::new();
    let bivalue = cells_where(cells, |digits| {
        (digits & digits.wrapping_sub(1)).is_power_of_two()
    });
    for first in ones(bivalue) {
        let digits = cells[first];
        // How far apart neighbours are, along the floor and across it.
        for (along, across) in [(1, 9), (9, 1)] {
            let (line, start) = (first / across % 9, first / along % 9);
            let twins = select(|end| cells[line * across + end * along] == digits);
            for end in ones(twins & !1 << start) {
                let side = |line: usize| [start, end].map(|at| line * across + at * along);
                let roofs = select(|other| {
                    let is_in_two_blocks = (other / 3 == line / 3) != (start / 3 == end / 3);
                    let [a, b] = side(other).map(|corner| cells[corner]);
                    (other != line) & is_in_two_blocks & (a & b & digits == digits)
                });
                found.extend(ones(roofs).map(|other| Rectangle {
                    of_type: 0,
                    digits,
                    floor: side(line),
                    roof: side(other),
                    partner: None,
                    locked: None,
                }));
            }
        }
    }
    found
}

fn cells_where(cells: &[Digits; 81], test: impl Fn(Digits) -> bool) -> CellSet {
    let rows = cells.as_chunks::<9>().0.iter();
    rows.rfold(0, |set, row| {
        set << 9 | CellSet::from(select(|at| test(row[at])))
    })
}

impl Rectangle {
    fn floor_is_in_one_block(&self) -> bool {
        GRID.block_of(self.floor[0]) == GRID.block_of(self.floor[1])
    }

    fn extras(&self, cells: &[Digits; 81]) -> [Digits; 2] {
        self.roof.map(|corner| cells[corner] & !self.digits)
    }

    fn rest_of_roof_line(&self) -> impl Iterator<Item = usize> + use<> {
        let roof = self.roof;
        let [[row, column, _], [other_row, ..]] = roof.map(|corner| GRID.houses_of(corner));
        let line = if row == other_row { row } else { column };
        (0..9)
            .map(move |at| GRID.house_cell(line, at))
            .filter(move |cell| !roof.contains(cell))
    }

    fn step(self, of_type: u8, targets: impl Iterator<Item = Label>) -> Option<Step> {
        let targets: Vec<Label> = targets.collect();
        (!targets.is_empty()).then(|| {
            let pattern = Pattern::Special(Arc::new(Self { of_type, ..self }));
            Step::new(RuleId::UniqueRectangle(of_type), LEVEL, pattern).eliminating(targets)
        })
    }

    fn type_1(&self, _: &State, cells: &[Digits; 81]) -> Option<Step> {
        let roof = match self.extras(cells) {
            // Three plain corners make two floors, of which one lies in a block.
            _ if !self.floor_is_in_one_block() => return None,
            [0, (1..)] => self.roof,
            [(1..), 0] => [self.roof[1], self.roof[0]],
            _ => return None,
        };
        Self { roof, ..*self }.step(1, labels(roof[1], self.digits))
    }

    fn type_2(&self, _: &State, cells: &[Digits; 81]) -> Option<Step> {
        let [c, d] = self.extras(cells);
        if !self.floor_is_in_one_block() || c != d || !c.is_power_of_two() {
            return None;
        }
        self.step(
            2,
            self.rest_of_roof_line()
                .flat_map(|at| labels(at, cells[at] & c)),
        )
    }

    fn type_3(&self, _: &State, cells: &[Digits; 81]) -> Option<Step> {
        let [c, d] = self.extras(cells);
        if self.floor_is_in_one_block() || c == d || !c.is_power_of_two() || !d.is_power_of_two() {
            return None;
        }
        let partner = self
            .rest_of_roof_line()
            .find(|&cell| cells[cell] == c | d)?;
        let rest = self.rest_of_roof_line().filter(|&cell| cell != partner);
        Self {
            partner: Some(partner),
            ..*self
        }
        .step(3, rest.flat_map(|at| labels(at, cells[at] & (c | d))))
    }

    fn type_4(&self, state: &State, cells: &[Digits; 81]) -> Option<Step> {
        let [c, d] = self.extras(cells);
        if !self.floor_is_in_one_block() || c & d == 0 {
            return None;
        }
        let places = |digit| GRID.variable(VariableType::Bn, GRID.block_of(self.roof[0]), digit);
        let b = ones(self.digits).find(|&digit| state.size(places(digit)) == 2)?;
        let targets = self
            .roof
            .into_iter()
            .flat_map(|corner| labels(corner, self.digits & !(1 << b)));
        Self {
            locked: Some(places(b)),
            ..*self
        }
        .step(4, targets)
    }

    fn corners(&self) -> Vec<String> {
        cell_names(self.floor.into_iter().chain(self.roof))
    }
}

impl Special for Rectangle {
    fn text(&self, step: &Step, model: &Model) -> String {
        let band = |cell: usize| cell / 27;
        let is_flat = band(self.floor[0]) == band(self.roof[1]);
        let corners = self.corners();
        format!(
            "{} unique rectangle type {} in cells {} and {} ==> {}",
            if is_flat { "horizontal" } else { "vertical" },
            self.of_type,
            corners[..3].join(", "),
            corners[3],
            conclusions(step, model)
        )
    }

    fn record(&self, model: &Model) -> SpecialRecord {
        SpecialRecord::UniqueRectangle(special::UniqueRectangle {
            cells: self.corners(),
            digits: digits_text(self.digits),
            partner: self.partner.map(|cell| GRID.cell_name(cell)),
            locked: self.locked.map(|locked| model.names().variable(locked)),
        })
    }
}

/// The candidate that keeps the state from being a bivalue universal grave.
struct Bug(Label);

fn bug(state: &State, cells: &[Digits; 81]) -> Option<Step> {
    let mut wide = (0..81).filter(|&cell| cells[cell].count_ones() > 2);
    let (Some(cell), None) = (wide.next(), wide.next()) else {
        return None;
    };
    let model = state.model();
    let label = labels(cell, cells[cell]).find(|&label| {
        let needed = |variable| 2 + usize::from(model.variables_of(label).contains(&variable));
        model
            .variables()
            .all(|v| state.is_decided(v) || state.size(v) == needed(v))
    })?;
    Some(Step::new(RuleId::Bug, LEVEL, Pattern::Special(Arc::new(Bug(label)))).placing([label]))
}

impl Special for Bug {
    fn text(&self, step: &Step, model: &Model) -> String {
        let (cell, digit) = model.names().conclusion(self.0);
        format!(
            "bug+1 for number n{digit} in cell {cell} ==> {}",
            conclusions(step, model)
        )
    }

    fn record(&self, _: &Model) -> SpecialRecord {
        let cells = cell_names([GRID.cell_and_digit(self.0).0]);
        SpecialRecord::Bug(special::Bug { cells })
    }
}
