//! The kinds of puzzle.

use std::fmt;
use std::str::FromStr;

/// A kind of puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Sudoku, from 4x4 to 25x25.
    #[default]
    Sudoku,
    /// Latin squares.
    Latin,
    /// Pandiagonal Latin squares.
    Pandiagonal,
    /// Futoshiki.
    Futoshiki,
    /// Kakuro.
    Kakuro,
    /// Hidato.
    Hidato,
    /// Numbrix.
    Numbrix,
    /// Slitherlink.
    Slitherlink,
    /// Map colouring.
    Map,
    /// A user's own model, in JSON.
    Csp,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Sudoku,
        Self::Latin,
        Self::Pandiagonal,
        Self::Futoshiki,
        Self::Kakuro,
        Self::Hidato,
        Self::Numbrix,
        Self::Slitherlink,
        Self::Map,
        Self::Csp,
    ];

    /// The name that `--kind` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sudoku => "sudoku",
            Self::Latin => "latin",
            Self::Pandiagonal => "pandiagonal",
            Self::Futoshiki => "futoshiki",
            Self::Kakuro => "kakuro",
            Self::Hidato => "hidato",
            Self::Numbrix => "numbrix",
            Self::Slitherlink => "slitherlink",
            Self::Map => "map",
            Self::Csp => "csp",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
            let known: Vec<_> = Self::ALL.iter().map(|kind| kind.name()).collect();
            format!("unknown kind {name:?}; the kinds are {}", known.join(", "))
        })
    }
}
