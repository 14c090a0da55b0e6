//! XY-wings and XYZ-wings: a pivot {x,y} or {x,y,z} sees the cells {x,z} and {y,z}. Whatever the pivot
//! holds, one of the pattern's z is true, so z goes from the cells that see all of them.

use crate::bits::{ALL, Cells, Ones, single};
use crate::geometry::{peers, peers_in_order};
use crate::grid::Grid;
use crate::step::{Step, Tenths};

fn wing(grid: &Grid, pivot_size: usize, name: &'static str, difficulty: Tenths) -> Option<Step> {
    let marks = &grid.marks;
    let bivalue = grid.cells_with(2..=2);
    Ones(grid.cells_with(pivot_size..=pivot_size)).find_map(|pivot| {
        let held = marks.digits(pivot);
        // A wing has one of an XY pivot's digits, and two of an XYZ pivot's.
        let (once, twice) = Ones(held)
            .map(|digit| grid.planes[digit])
            .fold((0, 0), |(once, twice), plane| (once | plane, twice | once & plane));
        let wings: Cells = bivalue & peers(pivot) & if pivot_size == 2 { once & !twice } else { twice };
        if wings & wings.wrapping_sub(1) == 0 {
            return None;
        }
        let mut wings = peers_in_order(pivot, wings);
        while let Some(one) = wings.next() {
            for other in wings.clone() {
                let (a, b) = (marks.digits(one), marks.digits(other));
                let z = a & b;
                if single(z) && (a ^ b) == held & !z {
                    let seen = if held & z == 0 { !0 } else { peers(pivot) };
                    let targets = marks.candidates(seen & peers(one) & peers(other), z);
                    if let Some(step) = Step::remove(name, difficulty, targets) {
                        return Some(step.because(marks.candidates(1 << pivot | 1 << one | 1 << other, ALL)));
                    }
                }
            }
        }
        None
    })
}

pub fn xy(grid: &Grid) -> Option<Step> {
    wing(grid, 2, "XY-wing", 42)
}

pub fn xyz(grid: &Grid) -> Option<Step> {
    wing(grid, 3, "XYZ-wing", 44)
}
