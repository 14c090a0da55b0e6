//! Gives one puzzle all the ratings and measures that were asked for.

use std::cmp::Reverse;

use whiprate_kinds::Puzzle;
use whiprate_model::{Family, Form, Host};

use crate::configuration::NameError;
use crate::rated::{Cell, Rated};
use crate::rating::Rating;
use crate::settings::Settings;
use crate::sheet::Sheet;

/// A list of ratings, ready to be applied to any number of puzzles from any number of threads.
pub struct Rater {
    names: Vec<String>,
    pub(crate) ratings: Vec<Rating>,
    /// Their places, in the order of work.
    pub(crate) order: Vec<usize>,
    /// Whether ratings start from a kind's own opening, and braids from what whips have found.
    pub(crate) takes_shortcuts: bool,
    settings: Settings,
}

impl Rater {
    /// Reads the names of ratings, measures and configurations.
    pub fn new(names: &[impl AsRef<str>], settings: Settings) -> Result<Self, NameError> {
        let names: Vec<String> = names.iter().map(|name| name.as_ref().to_owned()).collect();
        let ratings = names.iter().map(|name| Rating::named(name, &settings));
        let mut rater = Self {
            ratings: ratings.collect::<Result<_, _>>()?,
            order: Vec::new(),
            takes_shortcuts: false,
            names,
            settings,
        };
        rater.plan(true);
        Ok(rater)
    }

    /// Chooses the fastest way through the ratings, which changes no value. But a search for braids may come on a
    /// whip or a braid first, as the board was packed, so it keeps the plain way if the hardest rules are read.
    pub(crate) fn plan(&mut self, reads_rules: bool) {
        let families = |index: usize| match &self.ratings[index] {
            Rating::Configuration(rules) => rules.strategy().caps(),
            _ => &[],
        };
        let mut order = Vec::from_iter(0..self.ratings.len());
        let mut all = order.iter().flat_map(|&index| families(index));
        self.takes_shortcuts = !(reads_rules && all.any(|(family, _)| family.form().is_braid()));
        if self.takes_shortcuts {
            // After plain whips, braids need one sweep. Where the widest stall, other rules need no search.
            order.sort_by_key(|&index| {
                let all = || families(index).iter().map(|&(family, _)| family);
                let is_whips = all().eq([Family::Chains(Form::Whip)]);
                let has_braids = all().any(|family| family.form().is_braid());
                Reverse((is_whips, has_braids, all().len()))
            });
        }
        self.order = order;
    }

    /// The names, as they were given.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The limits and options.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// For each name, a number that is raised whenever its values change. What was stored without one has
    /// meaning 1. Stored rows are kept for as long as these stay the same, whatever the version.
    pub fn meanings(&self) -> impl Iterator<Item = u32> {
        self.ratings.iter().map(Rating::meaning)
    }

    /// Whether the name at this place is that of a measure which is text.
    pub fn is_text(&self, index: usize) -> bool {
        self.ratings[index].is_text()
    }

    /// Whether the name at this place is that of a measure, which no rule sets.
    pub fn is_measure(&self, index: usize) -> bool {
        matches!(
            self.ratings[index],
            Rating::Measure(_) | Rating::HasPattern(..) | Rating::Steps(_)
        )
    }

    /// Whether the rating at this place has a column `NAME_steps`.
    pub fn has_steps(&self, index: usize) -> bool {
        self.ratings[index].has_steps()
    }

    /// One cell for each name. Fails if one of them does not exist for this puzzle.
    pub fn cells(&self, puzzle: &Puzzle, host: &Host) -> Result<Vec<Cell>, NameError> {
        let mut sheet = Sheet::new(self, puzzle, host, None)?;
        sheet.fill(self.names.len())?;
        Ok(sheet.into_cells(self.names.len()))
    }

    /// The same for a caller that takes numbers only.
    pub fn rate(&self, puzzle: &Puzzle, host: &Host) -> Result<Vec<Rated>, NameError> {
        let rated = |(cell, name)| match cell {
            Cell::Rated(rated) => Ok(rated),
            Cell::Text(_) => Err(NameError(format!("{name} is text, not a rating"))),
        };
        let cells = self.cells(puzzle, host)?.into_iter();
        cells.zip(&self.names).map(rated).collect()
    }
}
