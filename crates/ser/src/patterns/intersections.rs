//! Pointing and claiming: the spots of a digit in one house all lie in a crossing house, so the rest of
//! the crossing house loses the digit. The direct form only places the hidden single that this uncovers.

use std::ops::ControlFlow;

use crate::bits::{Nine, Ones, first, several, single, until_some};
use crate::geometry::{BOXES, COLUMNS, Candidate, ROWS, Variable};
use crate::grid::{Grid, Marks};
use crate::step::Step;

/// Three positions of a house: the first of them in a line, or a box's first row; a box's first column.
const ADJACENT: Nine = 0b111;
const SPACED: Nine = 0b001_001_001;

/// A house and one that crosses it, with the positions that their common cells have in each.
#[derive(Clone, Copy)]
struct Crossing {
    base: u8,
    cover: u8,
    in_base: Nine,
    in_cover: Nine,
}

/// Box and column, box and row, column and box, row and box; each by base, then cover.
static CROSSINGS: [Crossing; 108] = {
    const fn crossing(base: (usize, Nine), cover: (usize, Nine)) -> Crossing {
        Crossing { base: base.0 as u8, cover: cover.0 as u8, in_base: base.1, in_cover: cover.1 }
    }
    let mut all = [crossing((0, 0), (0, 0)); 108];
    let mut at = 0;
    while at < 27 {
        let (block, third) = (at / 3, at % 3);
        let (band, stack) = (block / 3, block % 3);
        let (column, row) = (3 * stack + third, 3 * band + third);
        let down = ((block, SPACED << third), (COLUMNS.start + column, ADJACENT << (3 * band)));
        let across = ((block, ADJACENT << (3 * third)), (ROWS.start + row, ADJACENT << (3 * stack)));
        all[at] = crossing(down.0, down.1);
        all[27 + at] = crossing(across.0, across.1);
        all[54 + 3 * column + band] = crossing(down.1, down.0);
        all[81 + 3 * row + stack] = crossing(across.1, across.0);
        at += 1;
    }
    all
};

/// An intersection that removes something.
pub struct Intersection {
    crossing: Crossing,
    digit: usize,
}

impl Intersection {
    pub fn removals(&self, marks: &Marks) -> impl Iterator<Item = Candidate> + Clone + use<> {
        let cover = Variable::of_house(self.crossing.cover.into(), self.digit);
        cover.members(marks[cover] & !self.crossing.in_cover)
    }

    /// The candidates of an `earlier` state that had to go for the pattern to appear.
    pub fn obstacles(&self, earlier: &Marks) -> impl Iterator<Item = Candidate> + use<> {
        let base = Variable::of_house(self.crossing.base.into(), self.digit);
        base.members(earlier[base] & !self.crossing.in_base)
    }

    fn spots(&self, marks: &Marks) -> impl Iterator<Item = Candidate> + use<> {
        marks.members(Variable::of_house(self.crossing.base.into(), self.digit))
    }

    fn is_pointing(&self) -> bool {
        BOXES.contains(&self.crossing.base.into())
    }

    /// The hidden single that it leaves in a house of the base's kind.
    fn uncovered_single(&self, marks: &Marks) -> Option<Candidate> {
        let Crossing { base, cover, .. } = self.crossing;
        let mut parallels =
            CROSSINGS.iter().filter(|other| other.cover == cover && other.base / 9 == base / 9);
        parallels.find_map(|other| {
            let variable = Variable::of_house(other.base.into(), self.digit);
            let outside = marks[variable] & !other.in_base;
            (several(marks[variable]) && single(outside)).then(|| variable.member(first(outside)))
        })
    }
}

/// Visits the intersections that remove something, in the order of the scan. No digit may have a single spot
/// in one house and more in another that crosses it there.
pub fn scan<B>(marks: &Marks, mut visit: impl FnMut(Intersection) -> ControlFlow<B>) -> ControlFlow<B> {
    // The digits in the three common cells of each of the first 54 crossings; the others repeat them.
    let common: [Nine; 54] = std::array::from_fn(|at| {
        let (corner, third) = (at % 27 / 9 * 27 + at / 3 % 3 * 3, at % 3);
        let (start, stride) = if at < 27 { (corner + third, 9) } else { (corner + 9 * third, 1) };
        marks.digits(start) | marks.digits(start + stride) | marks.digits(start + 2 * stride)
    });
    let mut locked = [0; 108];
    for at in 0..54 {
        let (others_in_box, others_in_line, mirror) = NEIGHBOURS[at];
        let [in_box, in_line] =
            [others_in_box, others_in_line].map(|[a, b]| common[usize::from(a)] | common[usize::from(b)]);
        locked[at] = common[at] & in_line & !in_box;
        locked[usize::from(mirror)] = common[at] & in_box & !in_line;
    }
    if locked.iter().fold(0, |any, digits| any | digits) != 0 {
        for (&crossing, &digits) in CROSSINGS.iter().zip(&locked) {
            Ones(digits).try_for_each(|digit| visit(Intersection { crossing, digit }))?;
        }
    }
    ControlFlow::Continue(())
}

/// For each crossing whose base is a box: the two parallel ones in that box, the two others along its line,
/// and the same crossing with the line as base.
static NEIGHBOURS: [([u8; 2], [u8; 2], u8); 54] = {
    let mut all = [([0; 2], [0; 2], 0); 54];
    let mut at = 0;
    while at < 54 {
        let (own, mut in_box, mut in_line, mut other) = (CROSSINGS[at], 0, 0, 0);
        while other < 108 {
            let Crossing { base, cover, .. } = CROSSINGS[other];
            if base == own.cover && cover == own.base {
                all[at].2 = other as u8;
            } else if other != at && other / 27 == at / 27 && base == own.base {
                all[at].0[in_box] = other as u8;
                in_box += 1;
            } else if other != at && cover == own.cover {
                all[at].1[in_line] = other as u8;
                in_line += 1;
            }
            other += 1;
        }
        at += 1;
    }
    all
};

pub fn direct(grid: &Grid) -> Option<Step> {
    let step = |found: Intersection| {
        let (name, difficulty) =
            if found.is_pointing() { ("direct pointing", 17) } else { ("direct claiming", 19) };
        until_some(
            found
                .uncovered_single(&grid.marks)
                .map(|single| Step::place(name, difficulty, single).because(found.spots(&grid.marks))),
        )
    };
    scan(&grid.marks, step).break_value()
}

pub fn ordinary(grid: &Grid) -> Option<Step> {
    let step = |found: Intersection| {
        let (name, difficulty) = if found.is_pointing() { ("pointing", 26) } else { ("claiming", 28) };
        until_some(
            Step::remove(name, difficulty, found.removals(&grid.marks))
                .map(|step| step.because(found.spots(&grid.marks))),
        )
    };
    scan(&grid.marks, step).break_value()
}
