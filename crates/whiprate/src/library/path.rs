use std::fmt;

use whiprate_csp::record::StepRecord;
use whiprate_rating::path::{Explainer, SavedPath, TextOptions};

use crate::{Error, Options, Puzzle, Rating};

/// The resolution path of a puzzle under one configuration, simplest step first.
///
/// # Errors
/// The configuration is unknown, or does not exist for this puzzle.
pub fn solve(puzzle: &Puzzle, rules: &str) -> Result<Path, Error> {
    solve_with(puzzle, rules, &Options::new())
}

/// The same within the limits of `options`.
///
/// # Errors
/// As for [`solve`].
pub fn solve_with(puzzle: &Puzzle, rules: &str, options: &Options) -> Result<Path, Error> {
    let explainer =
        Explainer::new(rules, options.clone().kind(puzzle.kind()).settings).map_err(Error::of_rules)?;
    Ok(Path { saved: explainer.solve(&puzzle.0).map_err(Error::of_rules)?, puzzle: puzzle.clone() })
}

/// Checks a path, as [`Path::to_json`] and `whiprate solve --format jsonl` write it, against the definitions of
/// its rules. The checker shares no search with the solver.
///
/// ```
/// let puzzle = "...456..9..6.......891..45.2.........7..9.....35......397...5.......4.72.....5361".parse()?;
/// let json = whiprate::solve(&puzzle, "W")?.to_json();
/// assert!(whiprate::verify(&json).is_ok());
/// assert!(whiprate::verify(&json.replace(r#""rating":0"#, r#""rating":1"#)).is_err());
/// # Ok::<(), whiprate::Error>(())
/// ```
///
/// # Errors
/// The first thing that is wrong with the path.
pub fn verify(json: &str) -> Result<(), Error> {
    whiprate_check::verify_json(json).map(drop).map_err(|fault| Error::InvalidPath(fault.to_string()))
}

/// A resolution path. It is displayed as `whiprate solve` writes it.
#[derive(Clone, Debug)]
pub struct Path {
    puzzle: Puzzle,
    saved: SavedPath,
}

impl Path {
    /// The level of the hardest step, or why the path ends early.
    pub fn rating(&self) -> Rating {
        self.saved.rating
    }

    /// Whether the steps decide the whole puzzle.
    pub fn is_solved(&self) -> bool {
        self.saved.solved
    }

    /// Every step in order, singles included.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_>> {
        self.saved.steps.iter().map(Step)
    }

    /// The path on one line, with all that [`verify`] needs.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.saved).expect("a path has only strings as keys")
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.saved.text(&self.puzzle.0, TextOptions::default()))
    }
}

/// One step of a [`Path`]. It is displayed in the nrc notation.
#[derive(Clone, Copy, Debug)]
pub struct Step<'p>(&'p StepRecord);

impl<'p> Step<'p> {
    /// The rule's name without a length, such as `whip` or `Trid-OR3-whip`.
    pub fn rule(self) -> &'p str {
        &self.0.rule
    }

    /// The level at which the step counts.
    pub fn length(self) -> usize {
        self.0.length.into()
    }

    /// The candidates that it shows to be false.
    pub fn eliminations(self) -> &'p [String] {
        &self.0.eliminations
    }

    /// The candidates that it shows to be true.
    pub fn placements(self) -> &'p [String] {
        &self.0.placements
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}
