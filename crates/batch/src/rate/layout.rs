//! The columns of a rated table, and its rows as text.

use serde_json::{Map, Value as Json};
use whiprate_rating::{Puzzle, Rated};

use crate::input::Entry;
use crate::output::push_row;

/// How rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Tab-separated, with a header
    Tsv,
    /// Comma-separated, with a header
    Csv,
    /// One JSON object a line
    Jsonl,
    /// The ratings only, with no header
    Values,
}

/// The columns of a table.
pub struct Layout {
    pub format: Format,
    pub ratings: Vec<String>,
}

impl Layout {
    fn names(&self) -> Vec<&str> {
        ["id", "puzzle"].into_iter().chain(self.ratings.iter().map(String::as_str)).chain(["error"]).collect()
    }

    pub fn header(&self) -> String {
        let mut line = String::new();
        match self.format {
            Format::Tsv => push_row(&mut line, self.names(), '\t'),
            Format::Csv => push_row(&mut line, self.names(), ','),
            _ => {}
        }
        line
    }

    pub fn row(&self, entry: &Entry, result: &Result<(Puzzle, Vec<Rated>), String>) -> String {
        let mut fields = vec![entry.id.clone()];
        match result {
            Ok((puzzle, rated)) => {
                fields.push(puzzle.text().into());
                fields.extend(rated.iter().map(|rated| rated.value.to_string()));
                fields.push(String::new());
            }
            Err(cause) => {
                fields.push(entry.text.as_ref().unwrap_or(&entry.written).clone());
                fields.extend(self.ratings.iter().map(|_| String::new()));
                fields.push(entry.place.in_row(cause));
            }
        }
        let mut line = String::new();
        match self.format {
            Format::Tsv => push_row(&mut line, fields, '\t'),
            Format::Csv => push_row(&mut line, fields, ','),
            Format::Values => push_row(&mut line, &fields[2..fields.len() - 1], '\t'),
            Format::Jsonl => {
                let object: Map<_, _> = self
                    .names()
                    .into_iter()
                    .map(str::to_owned)
                    .zip(fields.into_iter().map(Json::from))
                    .collect();
                line = format!("{}\n", Json::Object(object));
            }
        }
        line
    }
}
