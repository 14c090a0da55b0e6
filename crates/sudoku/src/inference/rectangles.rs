//! Strong sets derived from almost-unique rectangles.
//!
//! Four undecided cells in two rows, two columns and two blocks all hold the digits a and b. If a solution had
//! only a and b there, swapping them would give another. A side of the rectangle takes exactly a and b unless
//! one of its *escapes* is true, and these can be listed in two ways: the other candidates of its two cells, or
//! the other places of a and b in a house that holds both cells. So in a puzzle with one solution, an escape
//! of one of two opposite sides is true. That rests on four variables, and is a strong set when the escapes
//! fall into two nodes. A node is one digit in one house, or some digits of one cell.

use whiprate_csp::inference::StrongSets;
use whiprate_csp::{Deadline, Label, Variable};

use super::houses::{Houses, bits, houses_of};
use super::{cell_of, cell_variable, digit_of};
use crate::grid::Grid;

/// The escapes of one side, with the variables that they come from.
struct Escapes {
    labels: Vec<Label>,
    variables: [Variable; 2],
}

/// The ways of listing the escapes of one side.
fn escapes(houses: &Houses, side: [usize; 2], pair: [usize; 2]) -> Vec<Escapes> {
    let grid = houses.grid;
    let others = |cell: usize| {
        bits(houses.digits[cell] & !(1 << pair[0] | 1 << pair[1])).map(move |digit| grid.label(cell, digit))
    };
    let inside = Escapes {
        labels: side.into_iter().flat_map(others).collect(),
        variables: side.map(|cell| cell_variable(grid, cell)),
    };
    let [first, second] = side.map(|cell| houses_of(grid, cell));
    let outside = first.into_iter().filter(|house| second.contains(house)).map(|house| {
        let positions = houses.cells[house].iter().enumerate().filter(|(_, cell)| !side.contains(cell));
        let elsewhere = positions.map(|(at, _)| 1 << at).sum();
        Escapes {
            labels: pair.into_iter().flat_map(|digit| houses.labels(house, digit, elsewhere)).collect(),
            variables: pair.map(|digit| houses.variable(house, digit)),
        }
    });
    std::iter::once(inside).chain(outside).collect()
}

/// A number for each of the four variables that hold a label. Labels form a node if they agree in one.
fn variables_of(grid: Grid, label: Label) -> [usize; 4] {
    let (cell, digit) = (cell_of(grid, label), digit_of(grid, label));
    let [row, column, block] = houses_of(grid, cell).map(|house| house * grid.side() + digit);
    [cell, row, column, block]
}

/// The ways of cutting escapes into two nodes, as masks of the first node. A lone escape is both nodes.
fn cuts(grid: Grid, labels: &[Label]) -> Vec<u32> {
    if labels.len() <= 2 {
        return vec![1];
    }
    let variables: Vec<[usize; 4]> = labels.iter().map(|&label| variables_of(grid, label)).collect();
    let fellows = |of: usize, kind: usize| -> u32 {
        (0..labels.len()).filter(|&at| variables[at][kind] == variables[of][kind]).map(|at| 1 << at).sum()
    };
    let all = u32::MAX >> (32 - labels.len());
    let mut cuts = Vec::new();
    for first in (0..4).map(|kind| fellows(0, kind)) {
        let first = if first == all { 1 } else { first };
        let rest = all & !first;
        if !cuts.contains(&first)
            && (0..4).any(|kind| rest & !fellows(rest.trailing_zeros() as usize, kind) == 0)
        {
            cuts.push(first);
        }
    }
    cuts
}

fn add_rectangle(
    houses: &Houses,
    [a, b, c, d]: [usize; 4],
    pair: [usize; 2],
    tag: u32,
    sets: &mut StrongSets,
) {
    let mut labels = Vec::new();
    for sides in [[[a, b], [c, d]], [[a, c], [b, d]]] {
        let [near, far] = sides.map(|side| escapes(houses, side, pair));
        for (near, far) in near.iter().flat_map(|near| far.iter().map(move |far| (near, far))) {
            labels.clear();
            labels.extend(near.labels.iter().chain(&far.labels));
            if !(1..=32).contains(&labels.len()) {
                continue;
            }
            labels.sort_unstable();
            for cut in cuts(houses.grid, &labels) {
                let rest = if labels.len() == 1 { cut } else { !cut & u32::MAX >> (32 - labels.len()) };
                if let [Some(x), Some(y)] = [cut, rest].map(|part| sets.node(bits(part).map(|at| labels[at])))
                {
                    sets.add(tag, &[x, y], [near.variables, far.variables].as_flattened(), true);
                }
            }
        }
    }
}

/// Adds the strong sets of every rectangle, tagged with its position in `rectangles`.
pub(super) fn supply(
    houses: &Houses,
    deadline: Deadline,
    rectangles: &mut Vec<[Label; 8]>,
    sets: &mut StrongSets,
) {
    let (grid, side) = (houses.grid, houses.grid.side());
    for (row, cells) in houses.cells[..side].iter().enumerate().take_while(|_| !deadline.passed()) {
        for (a, b) in
            cells.iter().enumerate().flat_map(|(at, &a)| cells[at + 1..].iter().map(move |&b| (a, b)))
        {
            let upper = houses.digits[a] & houses.digits[b];
            if upper.count_ones() < 2 {
                continue;
            }
            for (c, d) in (1..side - row).map(|down| (a + down * side, b + down * side)) {
                let common = upper & houses.digits[c] & houses.digits[d];
                let shares_block = |other| grid.block_of(a) == grid.block_of(other);
                if common.count_ones() < 2 || shares_block(b) == shares_block(c) {
                    continue;
                }
                for pair in bits(common).flat_map(|x| bits(common & !1 << x).map(move |y| [x, y])) {
                    add_rectangle(houses, [a, b, c, d], pair, rectangles.len() as u32, sets);
                    rectangles.push(std::array::from_fn(|at| grid.label([a, b, c, d][at / 2], pair[at % 2])));
                }
            }
        }
    }
}
