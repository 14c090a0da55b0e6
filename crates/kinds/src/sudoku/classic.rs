//! The 9x9 grid as tables, for code that is too hot to work its geometry out.
//!
//! Cells and houses are numbered as in [`Grid`]: houses 0 to 8 are rows, 9 to 17 columns, 18 to 26 blocks.

use super::grid::Grid;

/// A set of cells: bit 0 is r1c1, bit 80 is r9c9.
pub type CellSet = u128;

/// All 81 cells.
pub const ALL_CELLS: CellSet = (1 << 81) - 1;

/// The cells of each house.
pub static HOUSES: [CellSet; 27] = {
    let mut houses = [0; 27];
    let mut at = 0;
    while at < 27 * 9 {
        houses[at / 9] |= 1 << Grid::CLASSIC.house_cell(at / 9, at % 9);
        at += 1;
    }
    houses
};

/// The cells of each cell's row, column and block.
pub static HOUSES_OF: [[CellSet; 3]; 81] = {
    let mut sets = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = Grid::CLASSIC.houses_of(cell);
        sets[cell] = [HOUSES[row], HOUSES[column], HOUSES[block]];
        cell += 1;
    }
    sets
};

/// The twenty other cells that each cell shares a house with.
pub static PEERS: [CellSet; 81] = {
    let mut peers = [0; 81];
    let mut cell = 0;
    while cell < 81 {
        let [row, column, block] = HOUSES_OF[cell];
        peers[cell] = (row | column | block) & !(1 << cell);
        cell += 1;
    }
    peers
};

/// The positions, among the nine, that pass a test.
pub fn select(test: impl Fn(usize) -> bool) -> u16 {
    (0..9).fold(0, |set, at| set | u16::from(test(at)) << at)
}
