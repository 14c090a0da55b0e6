//! Sudoku as it is given: clues, or the candidates of every cell.

pub mod classic;
mod eureka;
mod grid;
mod model;
mod notation;

use std::fmt;
use std::hint::select_unpredictable;
use std::sync::Arc;

use whiprate_model::{Model, Problem, ones};

pub use self::eureka::Coordinates;
pub(crate) use self::grid::BLOCKS;
pub use self::grid::{ALPHABET, Grid, MAX_LETTERED_SIDE, MAX_SIDE, VariableType, digits_text};
use self::model::model;
use crate::drawing::{DigitGrid, Picture};
use crate::houses::Houses;
use crate::instance::{Block, Definition, Instance, PuzzleError, checked, require};
use crate::listing::{Form, Listing};
use crate::variant::VariantSudoku;

pub(crate) const SUDOKU: Definition = Definition {
    name: "sudoku",
    read: |text, reading| {
        let sudoku = Sudoku::parse(text, reading.block)?;
        if reading.variants.is_empty() {
            return Ok(Arc::new(sudoku));
        }
        Ok(Arc::new(VariantSudoku::new(sudoku, reading.variants)?))
    },
    listing: Listing::of(Form::Sudoku),
};

/// A starting position. A cell with one candidate counts as given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sudoku {
    grid: Grid,
    /// Bit d is digit d. What the givens rule out is not removed.
    cells: Vec<u64>,
    is_candidate_state: bool,
}

/// For each byte, the bit of its digit: none for a blank, and all for what is no cell.
static DIGITS: [u64; 256] = {
    let (mut digits, mut digit) = ([u64::MAX; 256], 0);
    while digit < ALPHABET.len() {
        digits[ALPHABET[digit] as usize] = 1 << digit;
        digits[ALPHABET[digit].to_ascii_lowercase() as usize] = 1 << digit;
        digit += 1;
    }
    (digits[b'.' as usize], digits[b'0' as usize]) = (0, 0);
    digits
};

/// Whether a cell has one digit, without a branch.
fn is_given(digits: u64) -> bool {
    digits ^ digits.wrapping_sub(1) > digits.wrapping_sub(1)
}

fn grid_for(length: usize, block: Option<Block>) -> Result<Grid, PuzzleError> {
    let (block_rows, block_columns) = block.unwrap_or(match length {
        256 | 4096 => (4, 4),
        625 | 15625 => (5, 5),
        1296 => (6, 6),
        2401 => (7, 7),
        _ => (3, 3),
    });
    require!(
        block_rows.min(block_columns) >= 2 && block_rows.saturating_mul(block_columns) <= MAX_SIDE,
        "blocks of {block_rows}x{block_columns} are not supported: each way needs at least 2 cells, \
         and a grid at most {MAX_SIDE} rows"
    );
    Ok(Grid {
        block_rows,
        block_columns,
    })
}

impl Sudoku {
    /// Reads n² characters of `1-9A-P`, with `.` or `0` for a blank, or n³ for a candidate state.
    /// Above side 25 the cells are numbers, parted by spaces.
    ///
    /// Without `block` (rows, columns) the side is 9, 16, 25, 36 or 49, by the length.
    pub fn parse(text: &str, block: Option<Block>) -> Result<Self, PuzzleError> {
        if text.contains(' ') {
            let entries: Vec<&str> = text.split_whitespace().collect();
            let grid = grid_for(entries.len(), block)?;
            if grid.side() > MAX_LETTERED_SIDE {
                return Self::of_numbers(&entries, grid);
            }
        }
        let grid = grid_for(text.chars().count(), block)?;
        require!(
            grid.side() <= MAX_LETTERED_SIDE,
            "a Sudoku of side {} is written as numbers parted by spaces",
            grid.side()
        );
        Self::on_grid(text, grid)
    }

    fn of_numbers(entries: &[&str], grid: Grid) -> Result<Self, PuzzleError> {
        let (side, found) = (grid.side(), entries.len());
        require!(
            found == side * side,
            "{found} cells found, {} needed",
            side * side
        );
        let cell = |(at, &entry): (usize, &&str)| match (entry, entry.parse::<usize>()) {
            (".", _) | (_, Ok(0)) => Ok((1 << side) - 1),
            (_, Ok(number)) if number <= side => Ok(1 << (number - 1)),
            _ => Err(PuzzleError(format!(
                "{entry:?} at position {} is not a cell",
                at + 1
            ))),
        };
        Ok(Self {
            grid,
            cells: entries
                .iter()
                .enumerate()
                .map(cell)
                .collect::<Result<_, _>>()?,
            is_candidate_state: false,
        })
    }

    /// Reads a character for each cell, or for each label, of `grid`.
    pub(crate) fn on_grid(text: &str, grid: Grid) -> Result<Self, PuzzleError> {
        let (side, found) = (grid.side(), text.chars().count());
        let is_candidate_state = found == side * side * side;
        let needed = side * side;
        require!(
            found == needed || is_candidate_state,
            "{found} cells found, {needed} needed"
        );
        let digit = |byte: u8| DIGITS[usize::from(byte)];
        // All that comes before a wrong byte is one byte to a character.
        if let Some(at) = text.bytes().position(|byte| digit(byte) >> side != 0) {
            let character = text[at..].chars().next().unwrap_or_default();
            return Err(PuzzleError(format!(
                "{character:?} at position {} is not a cell",
                at + 1
            )));
        }
        let cells = if is_candidate_state {
            let union = |bytes: &[u8]| bytes.iter().fold(0, |all, &byte| all | digit(byte));
            text.as_bytes().chunks(side).map(union).collect()
        } else {
            let or_any = |given| select_unpredictable(given == 0, (1 << side) - 1, given);
            text.bytes().map(digit).map(or_any).collect()
        };
        Ok(Self {
            grid,
            cells,
            is_candidate_state,
        })
    }

    /// The grid.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The digits that each cell may hold as given, with bit d for digit d.
    pub fn cells(&self) -> &[u64] {
        &self.cells
    }

    /// Whether this is a 9x9 Sudoku with no constraint but its rows, columns and 3x3 blocks. Code that is
    /// right only for those asks this, and never looks at the shape of the blocks.
    pub fn is_classic(&self) -> bool {
        self.grid == Grid::CLASSIC
    }

    /// The digits that each cell may hold as given, if the puzzle is classic.
    pub fn classic_cells(&self) -> Option<[u16; 81]> {
        self.is_classic()
            .then(|| std::array::from_fn(|cell| self.cells[cell] as u16))
    }

    /// The given cells with their digits.
    pub fn givens(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let given = |(part, cells): (usize, &[u64])| {
            let flags = cells.iter().rev().fold(0u128, |flags, &digits| {
                flags << 1 | u128::from(is_given(digits))
            });
            ones(flags).map(move |at| part * 128 + at)
        };
        let cells = self.cells.chunks(128).enumerate().flat_map(given);
        cells.map(|cell| (cell, self.cells[cell].trailing_zeros() as usize))
    }

    /// This position in a model that numbers its labels as the grid does.
    pub(crate) fn problem_on(&self, model: Arc<Model>) -> Problem {
        let grid = self.grid;
        let givens = self.givens().map(|(cell, digit)| grid.label(cell, digit));
        let mut problem = Problem::new(model, Vec::with_capacity(self.cells.len()));
        givens.for_each(|given| problem.givens.push(given));
        if self.is_candidate_state {
            for (cell, digits) in self.cells.iter().enumerate() {
                let absent = ones(!digits & ((1 << grid.side()) - 1));
                problem
                    .excluded
                    .extend(absent.map(|digit| grid.label(cell, digit)));
            }
        }
        problem
    }

    /// Looks for the faults that need no search: a digit given twice, and a cell left with no candidate.
    fn check(&self) -> Result<(), PuzzleError> {
        // With a constant grid, nothing is divided.
        match self.grid {
            Grid::CLASSIC => self.check_on(Grid::CLASSIC),
            grid => self.check_on(grid),
        }
    }

    #[inline(always)]
    fn check_on(&self, grid: Grid) -> Result<(), PuzzleError> {
        let side = grid.side();
        let mut taken = [0u64; 3 * MAX_SIDE];
        for (cell, digit) in self.givens() {
            for house in grid.houses_of(cell) {
                if taken[house] >> digit & 1 != 0 {
                    let mut cells = (0..side).map(|position| grid.house_cell(house, position));
                    let first = cells.find(|&other| self.cells[other] == 1 << digit);
                    let cells = [first.unwrap_or(cell), cell];
                    return Err(PuzzleError(grid.clash(
                        grid.written(1 << digit),
                        house,
                        cells,
                    )));
                }
                taken[house] |= 1 << digit;
            }
        }
        for (row, cells) in self.cells[..side * side].chunks_exact(side).enumerate() {
            let blocks = &taken[grid.houses_of(row * side)[2]..];
            let mut column = 0;
            for (cells, block) in cells.chunks_exact(grid.block_columns).zip(blocks) {
                for &digits in cells {
                    let free = !(taken[row] | taken[side + column] | block);
                    require!(
                        digits & select_unpredictable(is_given(digits), digits, free) != 0,
                        "no solution: {} has no candidate",
                        grid.cell_name(row * side + column)
                    );
                    column += 1;
                }
            }
        }
        Ok(())
    }
}

impl Instance for Sudoku {
    fn problem(&self) -> Result<Problem, PuzzleError> {
        self.check()?;
        let problem = self.problem_on(model(self.grid));
        // Only a grid this large can leave more candidates than the chains can hold.
        if self.grid.side() > MAX_LETTERED_SIDE {
            return checked(problem);
        }
        Ok(problem)
    }

    fn block(&self) -> Option<Block> {
        (self.grid != Grid::CLASSIC).then_some((self.grid.block_rows, self.grid.block_columns))
    }

    fn candidates(&self) -> Option<String> {
        let side = self.grid.side();
        let write = |&digits: &u64| {
            (0..side).map(move |d| {
                if digits >> d & 1 != 0 {
                    ALPHABET[d]
                } else {
                    b'.'
                }
            })
        };
        self.is_candidate_state
            .then(|| self.cells.iter().flat_map(write).map(char::from).collect())
    }

    fn picture(&self) -> Picture {
        Picture::Digits(DigitGrid {
            block: (self.grid.block_rows, self.grid.block_columns),
            ..DigitGrid::plain(self.grid.side())
        })
    }
}

/// A character or a number for each cell, `.` if it is not given.
impl fmt::Display for Sudoku {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.grid.side() > MAX_LETTERED_SIDE {
            let entry = |&digits: &u64| match digits.is_power_of_two() {
                true => self.grid.written(digits),
                false => ".".to_owned(),
            };
            return f.write_str(&Vec::from_iter(self.cells.iter().map(entry)).join(" "));
        }
        let mut text = vec![b'.'; self.cells.len()];
        self.givens()
            .for_each(|(cell, digit)| text[cell] = ALPHABET[digit]);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}
