//! Puzzles other than Sudoku, which are written in the one-line form of their kind.

use whiprate_rating::Kind;

use super::fields::Attempt;
use super::{Found, Line, Lines, ReadError};

pub(super) fn find(text: &str, kind: Kind) -> Option<Attempt> {
    Some(Attempt { span: 0..text.len(), text: read_field(text, kind)? })
}

pub(super) fn read_field(field: &str, _: Kind) -> Option<Result<String, String>> {
    (field.len() > 8 && field.contains(|c: char| c.is_ascii_digit())).then(|| Ok(field.trim().to_owned()))
}

pub(super) fn read(line: &Line, _: &mut Lines, kind: Kind) -> Result<Option<Found>, ReadError> {
    Ok(read_field(&line.text, kind)
        .filter(|_| !line.text.contains("puzzle"))
        .map(|text| Found::new(line.number, text)))
}
