//! Small sets as bit masks.

use std::ops::ControlFlow;

pub use whiprate_csp::with_vectors;
pub use whiprate_kinds::sudoku::classic::{CellSet, select};
pub use whiprate_model::ones;

/// A set of digits, or of positions in a house: bit 0 is the first.
pub type Nine = u16;

/// All nine digits or positions.
pub const ALL: Nine = 0x1ff;

/// The size of a set. A table, because a plain x86-64 build has no instruction for it.
pub fn size(set: Nine) -> usize {
    const SIZES: [u8; 512] = {
        let mut sizes = [0; 512];
        let mut set = 0;
        while set < sizes.len() {
            sizes[set] = set.count_ones() as u8;
            set += 1;
        }
        sizes
    };
    SIZES[usize::from(set & ALL)].into()
}

/// Whether a set has two members or more.
pub fn several(set: Nine) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// Whether a set has exactly one member.
pub fn single(set: Nine) -> bool {
    set ^ set.wrapping_sub(1) > set.wrapping_sub(1)
}

/// The lowest member of a set that has one.
pub fn first(set: Nine) -> usize {
    set.trailing_zeros() as usize
}

/// The members of a set of two or three, each as a set. Of two, the last comes twice.
pub fn three(set: Nine) -> [Nine; 3] {
    let lowest = |set: Nine| set & set.wrapping_neg();
    [lowest(set), lowest(set & (set - 1)), 1 << set.ilog2()]
}

/// Visits, by increasing mask, each choice of `count` positions from `among` whose `sets` hold at most
/// `limit` members together. The visitor gets the choice and the union.
pub fn subsets<B>(
    sets: &[Nine; 9],
    among: Nine,
    (count, limit): (usize, usize),
    visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
) -> ControlFlow<B> {
    fn extend<B>(
        sets: &[Nine; 9],
        among: Nine,
        (count, limit): (usize, usize),
        (chosen, union): (Nine, Nine),
        visit: &mut impl FnMut(Nine, Nine) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for at in ones(among).skip(count - 1) {
            let grown = (chosen | 1 << at, union | sets[at]);
            match count {
                _ if size(grown.1) > limit => {}
                1 => visit(grown.0, grown.1)?,
                _ => extend(
                    sets,
                    among & ((1 << at) - 1),
                    (count - 1, limit),
                    grown,
                    visit,
                )?,
            }
        }
        ControlFlow::Continue(())
    }
    match count {
        0 => visit(0, 0),
        _ if size(among) < count => ControlFlow::Continue(()),
        _ => extend(sets, among, (count, limit), (0, 0), visit),
    }
}

/// Makes a visitor stop at its first result.
pub fn until_some<B>(found: Option<B>) -> ControlFlow<B> {
    found.map_or(ControlFlow::Continue(()), ControlFlow::Break)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subsets_come_by_increasing_mask() {
        let sets = [
            0b11, 0b110, 0b101, 0b11000, 0b1, 0b110, 0b1111, 0b10, 0b1100,
        ];
        let among = 0b1_1110_1111;
        let mut found = Vec::new();
        let _ = subsets::<()>(&sets, among, (3, 3), &mut |chosen, _| {
            found.push(chosen);
            ControlFlow::Continue(())
        });
        let union = |chosen: Nine| ones(chosen).fold(0, |union, at| union | sets[at]);
        let wanted =
            (0..=ALL).filter(|&set| set & !among == 0 && size(set) == 3 && size(union(set)) <= 3);
        assert_eq!(found, wanted.collect::<Vec<_>>());
        assert!(found.len() > 5);
    }
}
