//! The classic grid as three bands of bits for each digit, and its cheap deductions.
//!
//! Nothing here branches on a digit or looks up a table, so the compiler gives each digit a lane of a vector.

use whiprate_csp::{has_wide_vectors, with_vectors};

/// A set of cells in one band of three rows.
///
/// ```text
///  bit   0  1  2 |  3  4  5 |  6  7  8
///        9 10 11 | 12 13 14 | 15 16 17
///       18 19 20 | 21 22 23 | 24 25 26
/// ```
pub type Band = u32;

/// All cells of a band.
pub const BAND: Band = (1 << 27) - 1;
pub const ROW: Band = 0o777;
const COLUMN: Band = 0o001_001_001;
/// The first cell of each *segment*, the three cells that a row and a block share.
const SEGMENTS: Band = 0o111_111_111;

/// The nine digits, and enough empty ones to fill a vector.
pub const LANES: usize = 16;

/// Some cells for each digit, by band and then by digit.
pub type Places = [[Band; LANES]; 3];

/// Fills each field of `width` bits that has a bit. `lows` has the lowest bit of every field.
#[inline(always)]
fn fill(bits: Band, lows: Band, width: u32) -> Band {
    let highs = lows << (width - 1);
    let occupied = (((bits & !highs) + (highs - lows)) | bits) & highs;
    occupied | (occupied - (occupied >> (width - 1)))
}

/// The rows that hold one of the cells.
#[inline(always)]
fn rows_with(cells: Band) -> Band {
    fill(cells, COLUMN, 9)
}

/// The cells moved into the first row.
#[inline(always)]
fn flattened(cells: Band) -> Band {
    (cells | cells >> 9 | cells >> 18) & ROW
}

/// The columns of some cells of the first row.
#[inline(always)]
fn down(row: Band) -> Band {
    row | row << 9 | row << 18
}

/// The segments that begin with these cells.
#[inline(always)]
fn across(firsts: Band) -> Band {
    (firsts << 3) - firsts
}

/// For each band, the cells whose row, whose column and whose block holds one of `cells`.
#[inline(always)]
pub fn houses_with(cells: [Band; 3]) -> [[Band; 3]; 3] {
    let columns = cells.map(flattened);
    let any = down(columns[0] | columns[1] | columns[2]);
    let of_band = |at: usize| [rows_with(cells[at]), any, down(fill(columns[at], 0o111, 3))];
    [of_band(0), of_band(1), of_band(2)]
}

/// Of three places in each of three lines, those of the first line that a complete matching uses. `turn` moves the
/// places of a line round by one.
#[inline(always)]
fn matched(turn: impl Fn(Band) -> Band, second: Band, third: Band) -> Band {
    turn(second & turn(third) | third & turn(second))
}

/// A digit matches the rows of a band with its blocks. These are its places that lie in some complete matching,
/// which finds its hidden singles and its interactions of rows with blocks all at once.
#[inline(always)]
fn matching_rows(places: Band) -> Band {
    let segments = (places | places >> 1 | places >> 2) & SEGMENTS;
    let next_block = |own: Band| own >> 3 & 0o011_011_011 | own << 6 & 0o100_100_100;
    let (second, third) = (
        segments >> 9 | segments << 18,
        segments >> 18 | segments << 9,
    );
    places & across(matched(next_block, second, third))
}

/// The same for columns: the cells of a band that the digit's columns in the other two leave to it.
#[inline(always)]
fn matching_columns(second: Band, third: Band) -> Band {
    down(matched(
        |own| own >> 1 & 0o333 | own << 2 & 0o444,
        second,
        third,
    ))
}

/// The places that are alone in their row, where each row has one.
#[inline(always)]
fn alone(places: Band) -> Band {
    places & !rows_with(places & places.wrapping_sub(COLUMN) & BAND)
}

/// The cells that have at least one digit, two, and three.
#[inline(always)]
pub fn counts(digits: &[Band; LANES]) -> [Band; 3] {
    let (mut once, mut twice, mut thrice) = (0, 0, 0);
    for &places in &digits[..9] {
        thrice |= twice & places;
        twice |= once & places;
        once |= places;
    }
    [once, twice, thrice]
}

/// Draws singles and interactions until they stall. Gives the undecided cells, or nothing on a contradiction.
pub fn propagate(places: &mut Places) -> Option<[Band; 3]> {
    if has_wide_vectors() {
        with_vectors(
            #[inline(always)]
            || propagate_in::<LANES>(places),
        )
    } else {
        propagate_in::<12>(places)
    }
}

/// The same in the first `USED` lanes.
#[inline(always)]
fn propagate_in<const USED: usize>(places: &mut Places) -> Option<[Band; 3]> {
    let mut now = *places;
    let mut undecided = [counts(&now[0])[1], counts(&now[1])[1], counts(&now[2])[1]];
    loop {
        let (mut next, mut placed) = (Places::default(), Places::default());
        let (mut decided, mut has_no_place) = ([0; 3], 0);
        for digit in 0..USED {
            let mut own = [0; 3];
            for band in 0..3 {
                let naked = now[band][digit] & !undecided[band];
                own[band] = matching_rows(now[band][digit] & (naked | !rows_with(naked)));
            }
            let columns = own.map(flattened);
            for band in 0..3 {
                next[band][digit] =
                    own[band] & matching_columns(columns[(band + 1) % 3], columns[(band + 2) % 3]);
                placed[band][digit] = alone(own[band]);
                decided[band] |= placed[band][digit];
            }
            has_no_place |=
                u32::from((digit < 9) & ((own[0] == 0) | (own[1] == 0) | (own[2] == 0)));
        }
        let (mut changes, mut filled) = (0, BAND);
        for digit in 0..USED {
            for band in 0..3 {
                next[band][digit] &= !decided[band] | placed[band][digit];
                changes |= next[band][digit] ^ now[band][digit];
            }
        }
        now = next;
        for band in 0..3 {
            let [once, twice, _] = counts(&now[band]);
            (filled, undecided[band]) = (filled & once, twice);
        }
        if has_no_place != 0 || filled != BAND {
            return None;
        }
        if changes == 0 {
            *places = now;
            // Two digits may have taken one cell in the same round, or a digit two cells of a row.
            let agree = (0..3).all(|band| decided[band] == BAND & !undecided[band]);
            return agree.then_some(undecided);
        }
    }
}
