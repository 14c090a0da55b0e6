//! Streams the rows of a rated table: TSV, CSV or JSON lines, told apart by the first line.

use std::fmt;
use std::io::{self, BufRead, Cursor, Read};

use csv::{ByteRecord, StringRecord};
use serde_json::{Map, Value as Json};

use crate::value::Value;

/// Why a table cannot be used at all.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bytes cannot be read.
    #[error("{table}: {cause}")]
    Read { table: String, cause: io::Error },
    /// The table lacks what the job needs.
    #[error("{0}")]
    Content(String),
}

/// A row or a cell that was left out.
#[derive(Clone, Debug)]
pub struct Problem {
    table: String,
    line: u64,
    cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, line {}: {}", self.table, self.line, self.cause)
    }
}

/// Columns that describe a row and do not rate it.
const DESCRIPTIVE: [&str; 7] = ["id", "index", "puzzle", "candidates", "solution", "label", "error"];

enum Source<'a> {
    Delimited(csv::Reader<Box<dyn Read + 'a>>, ByteRecord),
    JsonLines(Box<dyn BufRead + 'a>),
}

/// A table that is open for reading. Lines before the header that open with `#` are comments.
pub struct Table<'a> {
    name: String,
    header: Vec<String>,
    source: Source<'a>,
    /// Lines read before `source` starts, or in all for JSON.
    lines: u64,
    row: Row,
}

/// One row, with as many cells as the header has.
#[derive(Default)]
pub struct Row {
    cells: StringRecord,
    line: u64,
    position: u64,
    id: Option<usize>,
    puzzle: Option<usize>,
    candidates: Option<usize>,
    error: Option<usize>,
}

impl Row {
    /// The text in a column.
    pub fn cell(&self, column: usize) -> &str {
        &self.cells[column]
    }

    /// The row's id, or else its position from 1.
    pub fn id(&self) -> String {
        self.id.map_or_else(|| self.position.to_string(), |column| self.cell(column).into())
    }

    /// The candidate state if the row has one, else the puzzle, else nothing.
    pub fn puzzle(&self) -> &str {
        let mut cells = [self.candidates, self.puzzle].into_iter().flatten().map(|column| self.cell(column));
        cells.find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// Whether the row stands for input that was no valid puzzle.
    pub fn is_invalid(&self) -> bool {
        self.error.is_some_and(|column| !self.cell(column).is_empty())
    }
}

impl<'a> Table<'a> {
    /// Reads the header. A table that opens with ratings has none, and its columns are named 1, 2, …
    pub fn open(name: &str, mut input: impl BufRead + 'a) -> Result<Self, Error> {
        let mut first = Vec::new();
        let mut lines = 0;
        let text = loop {
            first.clear();
            let read = input.read_until(b'\n', &mut first);
            if read.map_err(|cause| Error::Read { table: name.into(), cause })? == 0 {
                return Err(Error::Content(format!("{name}: the table is empty")));
            }
            let text = String::from_utf8_lossy(&first).trim_start_matches('\u{feff}').to_owned();
            if !text.trim().is_empty() && !text.starts_with('#') {
                break text;
            }
            lines += 1;
        };
        let input = Cursor::new(text.clone()).chain(input);
        let (header, source) = if text.starts_with('{') {
            let object: Map<String, Json> = serde_json::from_str(&text)
                .map_err(|cause| Error::Content(format!("{name}, line {}: {cause}", lines + 1)))?;
            (object.keys().cloned().collect(), Source::JsonLines(Box::new(input)))
        } else {
            let delimiter =
                [b'\t', b',', b';'].into_iter().find(|byte| first.contains(byte)).unwrap_or(b'\t');
            let mut dialect = csv::ReaderBuilder::new();
            dialect.delimiter(delimiter).quoting(delimiter != b'\t').flexible(true).has_headers(false);
            let record = dialect.from_reader(text.as_bytes()).into_records().flatten().next();
            let mut header: Vec<String> = record.iter().flatten().map(|cell| unquote(cell).into()).collect();
            if header.iter().all(|cell| Value::parse(cell).is_some()) {
                header = (1..=header.len()).map(|number| number.to_string()).collect();
            } else {
                dialect.has_headers(true);
            }
            (header, Source::Delimited(dialect.from_reader(Box::new(input)), ByteRecord::new()))
        };
        let find = |name: &str| header.iter().position(|column: &String| column.eq_ignore_ascii_case(name));
        let row = Row {
            id: find("id").or(find("index")),
            puzzle: find("puzzle"),
            candidates: find("candidates"),
            error: find("error"),
            ..Row::default()
        };
        Ok(Self { name: name.into(), header, source, lines, row })
    }

    /// What to call the table in messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the columns that may hold ratings: all but `id`, `puzzle`, `error` and their like.
    pub(crate) fn rating_columns(&self) -> Vec<String> {
        let describes = |name: &str| name.is_empty() || DESCRIPTIVE.contains(&name.to_lowercase().as_str());
        self.header.iter().filter(|name| !describes(name)).cloned().collect()
    }

    /// The columns worth comparing when none are named: the ratings, without the number of clues.
    pub fn comparable_columns(&self) -> Vec<String> {
        self.rating_columns()
            .into_iter()
            .filter(|name| !["clues", "grade", "hardest"].contains(&&**name))
            .collect()
    }

    /// The position of the one column with this name.
    pub fn column(&self, name: &str) -> Result<usize, Error> {
        let mut found = (0..self.header.len()).filter(|&column| self.header[column] == name);
        match (found.next(), found.next()) {
            (Some(column), None) => Ok(column),
            (Some(_), Some(_)) => {
                Err(Error::Content(format!("{}: two columns are named '{name}'", self.name)))
            }
            (None, _) => Err(Error::Content(format!(
                "{}: no column '{name}'; the header has: {}",
                self.name,
                self.header.join(", ")
            ))),
        }
    }

    pub(crate) fn has_puzzles(&self) -> bool {
        self.row.puzzle.is_some()
    }

    pub(crate) fn has_ids(&self) -> bool {
        self.row.id.is_some()
    }

    /// The current row.
    pub fn row(&self) -> &Row {
        &self.row
    }

    pub(crate) fn problem(&self, cause: String) -> Problem {
        Problem { table: self.name.clone(), line: self.row.line, cause }
    }

    /// Moves to the next well-formed row, handing any others to `report`. False at the end.
    pub fn advance(&mut self, report: &mut dyn FnMut(Problem)) -> Result<bool, Error> {
        loop {
            let more = self.read().map_err(|cause| Error::Read { table: self.name.clone(), cause })?;
            self.row.position += 1;
            let (found, needed) = (self.row.cells.len(), self.header.len());
            if !more || found == needed {
                return Ok(more);
            }
            report(self.problem(match self.source {
                Source::Delimited(..) => format!("{found} fields, but the header has {needed}"),
                Source::JsonLines(_) => "not a JSON object".into(),
            }));
        }
    }

    fn read(&mut self) -> io::Result<bool> {
        self.row.cells.clear();
        match &mut self.source {
            Source::Delimited(reader, record) => {
                if !reader.read_byte_record(record)? {
                    return Ok(false);
                }
                self.row.line = self.lines + record.position().map_or(0, csv::Position::line);
                for cell in record.iter() {
                    self.row.cells.push_field(unquote(&String::from_utf8_lossy(cell)));
                }
            }
            Source::JsonLines(input) => {
                let mut line = Vec::new();
                while line.trim_ascii().is_empty() {
                    if input.read_until(b'\n', &mut line)? == 0 {
                        return Ok(false);
                    }
                    self.lines += 1;
                }
                self.row.line = self.lines;
                if let Ok(object) = serde_json::from_slice::<Map<String, Json>>(&line) {
                    self.header.iter().for_each(|key| match object.get(key) {
                        None | Some(Json::Null) => self.row.cells.push_field(""),
                        Some(Json::String(text)) => self.row.cells.push_field(text),
                        Some(other) => self.row.cells.push_field(&other.to_string()),
                    });
                }
            }
        }
        Ok(true)
    }

    /// The current row's cells in `columns`, with any that holds no rating reported and emptied.
    pub(crate) fn ratings(&self, columns: &[usize], report: &mut dyn FnMut(Problem)) -> Vec<&str> {
        let checked = |&column: &usize| {
            let cell = self.row.cell(column);
            if Value::is_blank(cell) || Value::parse(cell).is_some() {
                return cell;
            }
            report(self.not_a_rating(column));
            ""
        };
        columns.iter().map(checked).collect()
    }

    pub(crate) fn not_a_rating(&self, column: usize) -> Problem {
        let cell: String = self.row.cell(column).chars().take(40).collect();
        self.problem(format!("{cell:?} in column {} is not a rating", self.header[column]))
    }
}

/// Tab-separated tables have no quoting, so that a stray quote costs no row, but some programs add it.
fn unquote(cell: &str) -> &str {
    let cell = cell.trim_ascii();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}
