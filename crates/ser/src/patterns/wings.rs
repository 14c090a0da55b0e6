//! XY-wings and XYZ-wings: a pivot {x,y} or {x,y,z} sees the cells {x,z} and {y,z}. Whatever the pivot
//! holds, one of the pattern's z is true, so z goes from the cells that see all of them.

use crate::bits::{Cells, Ones, single};
use crate::geometry::{peers, peers_in_order};
use crate::grid::Grid;
use crate::step::{Step, Tenths};

fn wing(grid: &Grid, pivot_size: usize, name: &'static str, difficulty: Tenths) -> Option<Step> {
    let marks = &grid.marks;
    let bivalue = marks.cells_by_size(|size| size == 2);
    Ones(marks.cells_by_size(|size| size == pivot_size)).find_map(|pivot| {
        let held = marks.digits(pivot);
        let fits = |cell: &usize| match pivot_size {
            2 => single(marks.digits(*cell) & held),
            _ => marks.digits(*cell) & !held == 0,
        };
        let wings: Cells = Ones(bivalue & peers(pivot)).filter(fits).fold(0, |wings, cell| wings | 1 << cell);
        let mut wings = peers_in_order(pivot, wings);
        while let Some(one) = wings.next() {
            for other in wings.clone() {
                let (a, b) = (marks.digits(one), marks.digits(other));
                let z = a & b;
                if single(z) && (a ^ b) == held & !z {
                    let seen = if held & z == 0 { !0 } else { peers(pivot) };
                    let targets = marks.candidates(seen & peers(one) & peers(other), z);
                    if let Some(step) = Step::remove(name, difficulty, targets) {
                        return Some(step);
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
