//! Finned fish, on a grid of any size.
//!
//! For one digit, k - 1 clean base lines have all their candidates in k crossing lines, the covers. One
//! more base line has its candidates in the covers and in one block; those outside the covers are its
//! fins. Either a fin is true, or the bases fill the covers. Both ways the digit is false where that block
//! meets a cover outside the bases.
//!
//! Clean lines that span fewer than k covers hold a smaller fish, and a finned line that lies in one block
//! is a whip\[1\], so neither is looked for. A digit is searched again only after it has lost a candidate.

use std::ops::ControlFlow;
use std::sync::Arc;

use whiprate_csp::{Offer, Query, Rule, with_vectors};
use whiprate_kinds::sudoku::{Grid, MAX_SIDE, VariableType};
use whiprate_model::record::{SpecialRecord, special};
use whiprate_model::{Label, Model, Pattern, RuleId, Special, State, Step, conclusions, ones};

/// For each line, the crossing lines in which it has the digit.
type Lines = [u64; MAX_SIDE];

struct DigitPlaces {
    /// By row, then by column.
    lines: [Lines; 2],
    /// Bit k is set while there is known to be no fish of size k.
    no_fish: u8,
}

#[derive(Default)]
pub(super) struct FinnedFish {
    /// The candidates that `digits` stands for.
    seen: Vec<u64>,
    digits: Vec<DigitPlaces>,
}

impl FinnedFish {
    /// Brings the places up to date with the candidates that came or went since the last call.
    #[inline(always)]
    fn catch_up(&mut self, state: &State, grid: Grid) {
        let side = grid.side() as u32;
        self.seen.resize(state.candidate_words().len(), 0);
        self.digits.resize_with(grid.side(), || DigitPlaces {
            lines: [[0; MAX_SIDE]; 2],
            no_fish: 0,
        });
        for (at, (seen, &now)) in self
            .seen
            .iter_mut()
            .zip(state.candidate_words())
            .enumerate()
        {
            for label in ones(std::mem::replace(seen, now) ^ now).map(|bit| (at * 64 + bit) as u32)
            {
                let (row, column) = (label / side / side, label / side % side);
                let digit = &mut self.digits[(label % side) as usize];
                digit.lines[0][row as usize] ^= 1 << column;
                digit.lines[1][column as usize] ^= 1 << row;
                digit.no_fish = 0;
            }
        }
    }
}

impl Rule for FinnedFish {
    fn find(&mut self, query: &Query, offer: &mut Offer) -> ControlFlow<()> {
        let Some(&grid) = query.state.model().geometry::<Grid>() else {
            return ControlFlow::Continue(());
        };
        // With a constant grid, nothing is divided.
        match grid {
            Grid::CLASSIC => self.catch_up(query.state, Grid::CLASSIC),
            grid => self.catch_up(query.state, grid),
        }
        with_vectors(
            #[inline(always)]
            || self.search(grid, query.level.into(), offer),
        )
    }
}

impl FinnedFish {
    #[inline(always)]
    fn search(&mut self, grid: Grid, size: usize, offer: &mut Offer) -> ControlFlow<()> {
        for (digit, known) in self
            .digits
            .iter_mut()
            .enumerate()
            .filter(|(_, d)| d.no_fish >> size & 1 == 0)
        {
            for (lines, in_columns) in known.lines.iter().zip([false, true]) {
                let (mut open, mut small) = (0, 0);
                for (line, places) in lines[..grid.side()].iter().enumerate() {
                    open |= u64::from(*places != 0) << line;
                    small |= u64::from(places.count_ones() as usize <= size) << line;
                }
                if open.count_ones() as usize > size {
                    let search = FishSearch {
                        view: DigitView {
                            grid,
                            digit,
                            in_columns,
                        },
                        lines,
                        open,
                        size,
                    };
                    search.each(open & small, offer)?;
                }
            }
            known.no_fish |= 1 << size;
        }
        ControlFlow::Continue(())
    }
}

/// One digit, with rows or with columns as bases.
#[derive(Clone, Copy)]
struct DigitView {
    grid: Grid,
    digit: usize,
    in_columns: bool,
}

impl DigitView {
    fn label(self, line: usize, cover: usize) -> Label {
        let (row, column) = if self.in_columns {
            (cover, line)
        } else {
            (line, cover)
        };
        self.grid.label(row * self.grid.side() + column, self.digit)
    }

    /// How many base lines, and how many covers, pass through a block.
    fn block_shape(self) -> (usize, usize) {
        let Grid {
            block_rows,
            block_columns,
        } = self.grid;
        if self.in_columns {
            (block_columns, block_rows)
        } else {
            (block_rows, block_columns)
        }
    }
}

struct FishSearch<'s> {
    view: DigitView,
    lines: &'s Lines,
    /// The lines in which the digit is undecided.
    open: u64,
    size: usize,
}

impl FishSearch<'_> {
    /// Tries each choice of clean lines among the `eligible` ones.
    #[inline(always)]
    fn each(&self, eligible: u64, offer: &mut Offer) -> ControlFlow<()> {
        // The lines after `last` that keep the covers few enough.
        let fitting = |last: usize, covers: u64| {
            let fits = |line: usize| (covers | self.lines[line]).count_ones() as usize <= self.size;
            ones(eligible & !1 << last).fold(0, |all, line| all | u64::from(fits(line)) << line)
        };
        // For each number of clean lines: those that may come next, the clean ones, and their covers.
        let (mut stack, mut count) = ([(eligible, 0, 0); 3], 0);
        loop {
            let (next, clean, covers) = stack[count];
            let Some(line) = ones(next).next() else {
                if count == 0 {
                    return ControlFlow::Continue(());
                }
                count -= 1;
                continue;
            };
            stack[count].0 &= next - 1;
            let (clean, covers) = (clean | 1 << line, covers | self.lines[line]);
            if count + 2 < self.size {
                count += 1;
                stack[count] = (fitting(line, covers), clean, covers);
            } else if covers.count_ones() as usize == self.size {
                self.add_finned_line(clean, covers, offer)?;
            }
        }
    }

    fn add_finned_line(&self, clean: u64, covers: u64, offer: &mut Offer) -> ControlFlow<()> {
        let (height, width) = self.view.block_shape();
        // The lines that pass through the same blocks as `line`.
        let chute = |line: u32, size: usize| ((1u64 << size) - 1) << (line - line % size as u32);
        for finned in ones(self.open & !clean) {
            let (places, fins) = (self.lines[finned], self.lines[finned] & !covers);
            if fins == 0 || fins == places {
                continue;
            }
            let stack = chute(fins.trailing_zeros(), width);
            if fins & !stack != 0 || places & !stack == 0 {
                continue;
            }
            let others = ones(chute(finned as u32, height) & !clean & !(1 << finned));
            let targets = others.flat_map(|line| {
                ones(self.lines[line] & covers & stack)
                    .map(move |cover| self.view.label(line, cover))
            });
            if targets.clone().next().is_some() {
                let fish = Fish {
                    view: self.view,
                    clean,
                    finned,
                    covers,
                    stack,
                    fins,
                };
                offer(fish.step(self.size).eliminating(targets))?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct Fish {
    view: DigitView,
    clean: u64,
    finned: usize,
    covers: u64,
    /// The crossing lines that pass through the block of the fins.
    stack: u64,
    fins: u64,
}

impl Fish {
    fn step(self, size: usize) -> Step {
        let rule = RuleId::FinnedFish(size, self.view.in_columns);
        Step::new(rule, size as u8, Pattern::Special(Arc::new(self)))
    }

    /// The bases and the covers, with their type. The notation puts those with the fins last.
    fn sides(&self) -> [(VariableType, Vec<usize>); 2] {
        let types = [VariableType::Rn, VariableType::Cn];
        let base = usize::from(self.view.in_columns);
        let covers = ones(self.covers & !self.stack).chain(ones(self.covers & self.stack));
        [
            (types[base], ones(self.clean).chain([self.finned]).collect()),
            (types[1 - base], covers.collect()),
        ]
    }
}

impl Special for Fish {
    fn text(&self, step: &Step, model: &Model) -> String {
        let [bases, covers] = self.sides().map(|(of_type, lines)| {
            let names = lines
                .iter()
                .map(|line| format!("{}{}", &of_type.name()[..1], line + 1));
            names.collect::<Vec<_>>().join(" ")
        });
        let digit = self.view.digit + 1;
        format!(
            "{}: n{digit}{{{bases}}}{{{covers}}} ==> {}",
            step.rule,
            conclusions(step, model)
        )
    }

    fn record(&self, model: &Model) -> SpecialRecord {
        let (DigitView { grid, digit, .. }, names) = (self.view, model.names());
        let [bases, covers] = self.sides().map(|(of_type, lines)| {
            lines
                .iter()
                .map(|&line| names.variable(grid.variable(of_type, line, digit)))
                .collect::<Vec<_>>()
        });
        let fins = ones(self.fins).map(|cover| names.label(self.view.label(self.finned, cover)));
        let fins = fins.collect();
        SpecialRecord::FinnedFish(special::FinnedFish {
            bases,
            covers,
            fins,
        })
    }
}
