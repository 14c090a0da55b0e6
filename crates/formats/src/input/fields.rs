//! Finding the Sudoku on a line among its other fields.

use std::ops::Range;

use itertools::Itertools;

use super::cells::{
    MAX_COUNTED, STATE_LENGTH, Sides, candidates_in, is_blank, is_cell, is_number, state_of,
};
use super::codes;

/// Something on a line that was meant as a puzzle.
pub(super) struct Attempt {
    /// Where it stands on the line.
    pub span: Range<usize>,
    /// Its canonical text, or why it has none.
    pub text: Result<String, String>,
}

impl Attempt {
    pub fn is_filled(&self) -> bool {
        self.text.as_ref().is_ok_and(|text| !text.contains('.'))
    }
}

pub(super) fn is_separator(c: char) -> bool {
    match c {
        '!' | '$'..='&' | '*' | '+' | '-'..='9' => false,
        ',' | ';' | ':' | '#' | '|' | '"' | '\'' | '(' | ')' | '[' | ']' | '{' | '}' | '`' => true,
        '‘' | '’' | '“' | '”' | '„' | '«' | '»' => true,
        _ => c.is_whitespace() || c.is_control(),
    }
}

pub(super) fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257F}').contains(&c)
}

/// Where `part`, a slice of `line`, stands in it.
pub(super) fn span_of(part: &str, line: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - line.as_ptr().addr();
    start..start + part.len()
}

/// The puzzle of a line: the first attempt that is not a filled grid, else the first filled grid.
pub(super) fn find(line: &str, sides: Sides) -> Option<Attempt> {
    // The usual line opens with its puzzle, and needs no search.
    if let Some((cells, [] | [b' ' | b'\t' | b',' | b';', ..])) =
        line.as_bytes().split_at_checked(81)
        && sides.usual() == 9
        && cells.iter().fold(true, |all, &cell| {
            all & ((cell == b'.') | cell.is_ascii_digit())
        })
        && cells.iter().any(|&cell| cell <= b'0')
    {
        return Some(Attempt {
            span: 0..81,
            text: Ok(line[..81].replace('0', ".")),
        });
    }
    let written = find_cells(line, sides);
    if written.as_ref().is_some_and(|attempt| attempt.text.is_ok()) {
        return written;
    }
    let coded = codes::find(line, sides).map(|(code, text)| {
        // The link around a code is no id.
        let span = span_of(code, line);
        let link = line[..span.start]
            .rsplit(|c: char| c.is_whitespace() || "\"'([,;|".contains(c))
            .next();
        let start = span.start - link.filter(|link| link.contains('/')).map_or(0, str::len);
        Attempt {
            span: start..span.end,
            text,
        }
    });
    coded.or(written)
}

fn find_cells(line: &str, sides: Sides) -> Option<Attempt> {
    let mut filled = None;
    let mut doubtful = None;
    for field in line.split(is_separator).filter(|field| field.len() >= 5) {
        let Some(attempt) = attempt(field, line, sides) else {
            continue;
        };
        if attempt.is_filled() {
            filled.get_or_insert(attempt);
        } else if attempt.text.is_err() && may_be_identifier(field) {
            doubtful.get_or_insert(attempt);
        } else {
            return Some(attempt);
        }
    }
    // A grid in groups of 27 cells has fields that look like short puzzles.
    match doubtful.or(filled) {
        Some(found) if found.text.is_ok() => Some(found),
        found => spaced(line, sides).or(found),
    }
}

/// Hashes, addresses and long numbers have enough digits to pass for puzzles, so they yield to a better field.
fn may_be_identifier(field: &str) -> bool {
    let foreign = field.chars().filter(|&c| !is_cell(c) && c != '…').count();
    (foreign >= 3 || field.len() <= 40) && !is_rounded(field)
}

fn attempt(field: &str, line: &str, sides: Sides) -> Option<Attempt> {
    let span = span_of(field, line);
    if is_rounded(field) {
        let cause = format!(
            "a spreadsheet made the puzzle the number {field} and its digits are lost: export the column as text"
        );
        return Some(Attempt {
            span,
            text: Err(cause),
        });
    }
    if !field.is_ascii() && field.contains('…') {
        let dotted = field.replace('…', "...");
        let text = attempt(&dotted, &dotted, sides)?.text;
        return Some(Attempt {
            span,
            text: text.map_err(|cause| cause + " (each … read as three dots)"),
        });
    }
    let cells = field
        .bytes()
        .filter(|&byte| is_cell(char::from(byte)))
        .count();
    let lettered = || {
        let least = if sides.usual() > 9 {
            sides.usual().pow(2) * 3 / 4
        } else {
            200
        };
        field.len() >= least
            && field
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || is_blank(c))
    };
    if (cells < sides.least_attempt() && !lettered()) || is_ruled(field) {
        return None;
    }
    let text = sides.read(field);
    if text.is_ok() {
        return Some(Attempt { span, text });
    }
    embedded(field, line, sides)
        .or_else(|| is_damaged_puzzle(field, line, sides).then_some(Attempt { span, text }))
}

/// Tells a field that was meant as a puzzle from the links, hashes and long numbers of prose.
fn is_damaged_puzzle(field: &str, line: &str, sides: Sides) -> bool {
    let least = sides.usual().pow(2).min(81) * 3 / 4;
    let strays = field.chars().filter(|&c| !is_cell(c)).unique().count();
    let longest = field.split(|c| !is_cell(c)).map(str::len).max();
    let is_large_board = field.len() >= 200
        && field
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'Z'));
    let is_alone = line.trim_matches(is_separator).len() == field.len();
    longest >= Some(least)
        || is_large_board
        || strays < 3 && (field.len() >= least || is_alone && strays == 0)
        || looks_like_cells(field)
            && (strays < 3 || field.len() >= least && !field.contains(['/', '=']))
}

/// Whether the text has the many blanks and the several values of a puzzle.
pub(super) fn looks_like_cells(text: &str) -> bool {
    let blanks = text.chars().filter(|&c| is_blank(c)).counts();
    let values = text
        .chars()
        .filter(|&c| c.is_ascii_alphanumeric() && !is_blank(c));
    let signs = text.chars().filter(|&c| !is_separator(c)).count();
    4 * blanks.into_values().max().unwrap_or(0) >= signs && values.unique().nth(2).is_some()
}

/// The whole puzzle in `name=PUZZLE`, in a link to a solver, or between two tags.
fn embedded(field: &str, line: &str, sides: Sides) -> Option<Attempt> {
    let starts = field.match_indices(['=', '>']).map(|(index, _)| index + 1);
    starts
        .take(16)
        .filter(|&start| field[..start].contains(|c: char| c.is_ascii_alphabetic()))
        .filter_map(|start| {
            let part = field[start..].split(['&', '<']).next()?;
            Some(Attempt {
                span: span_of(part, line),
                text: Ok(sides.read(part).ok()?),
            })
        })
        .min_by_key(Attempt::is_filled)
}

/// Whether this is what a spreadsheet leaves of 81 digits, such as `1.20E+79`.
fn is_rounded(field: &str) -> bool {
    field.len() < 30
        && field
            .split_once(['E', 'e'])
            .is_some_and(|(mantissa, exponent)| {
                is_number(&mantissa.replacen('.', "", 1)) && matches!(exponent.parse(), Ok(50..=81))
            })
}

fn is_ruled(field: &str) -> bool {
    let is_rule = |c| matches!(c, '-' | '=' | '+' | '*' | '_' | '~' | '!') || is_box_drawing(c);
    let is_empty_grid = field.len() == 81 && field.bytes().all(|byte| byte == b'_');
    field.chars().all(|c| is_rule(c) || c == '.') && field.chars().any(is_rule) && !is_empty_grid
}

/// A whole puzzle with separators between its cells, triples or rows.
fn spaced(line: &str, sides: Sides) -> Option<Attempt> {
    if let Some(state) = marks(line).filter(|_| sides.usual() == 9) {
        return Some(state);
    }
    let commas = line.trim();
    let least = sides.usual().pow(2).min(81) * 3 / 4;
    if (least..MAX_COUNTED).contains(&commas.matches(',').count()) {
        let entries: Vec<_> = commas
            .split(',')
            .map(|entry| entry.trim_matches([' ', '"']))
            .collect();
        // A comma after the last cell leaves an empty field that is no blank.
        let is_ended = entries.last() == Some(&"") && !entries[..entries.len() - 1].contains(&"");
        let entries = &entries
            [..entries.len() - usize::from(is_ended && sides.side_for(entries.len()).is_none())];
        if entries
            .iter()
            .all(|entry| entry.is_empty() || is_entry(entry))
        {
            let any_value = entries.iter().any(|entry| !entry.is_empty());
            return any_value.then(|| Attempt {
                span: span_of(commas, line),
                text: sides.read_entries(entries),
            });
        }
    }
    let parts = line
        .split(|c| is_separator(c) || c == '/')
        .filter(|part| !part.is_empty());
    let parts: Vec<_> = parts.take(MAX_COUNTED + 1).collect();
    let span = |run: &[&str]| span_of(run[0], line).start..span_of(run[run.len() - 1], line).end;
    if let Some(run) = parts
        .split(|part| !is_entry(part))
        .find(|run| run.len() >= least)
    {
        let is_layout = run.iter().all(|part| matches!(*part, "-" | "*" | "_"));
        let is_prose =
            run.iter().all(|part| part.starts_with(char::is_alphabetic)) && run.len() < 256;
        return (!is_layout && !is_prose).then(|| Attempt {
            span: span(run),
            text: sides.read_entries(run),
        });
    }
    let mut runs =
        parts.chunk_by(|a, b| a.len() == b.len() && a.chars().chain(b.chars()).all(is_cell));
    let run = runs.find(|run| {
        let cells = run.len() * run[0].len();
        run.len() > 2
            && (sides.side_for(cells).is_some() || cells == STATE_LENGTH)
            && !is_candidate_row(run)
    })?;
    let written = run.concat();
    (!is_ruled(&written)).then(|| Attempt {
        span: span(run),
        text: sides.read(&written),
    })
}

/// The candidates of all 81 cells, as groups of digits.
fn marks(line: &str) -> Option<Attempt> {
    let parts = line
        .split(|c| is_separator(c) || c == '/')
        .filter(|part| !part.is_empty());
    let parts = parts.take(2 * 81).collect_vec();
    let is_open = |part: &str| matches!(part, "." | "0");
    let is_cell = |part: &&str| {
        is_open(part) || candidates_in(part.as_bytes()).count_ones() as usize == part.len()
    };
    let run = parts
        .split(|part| !is_cell(part))
        .find(|run| run.len().abs_diff(81) <= 9)?;
    let has_marks = run.iter().filter(|part| part.len() > 1).count() > 3;
    if !has_marks || parts.len() == 2 * 81 || run.iter().all(|part| part.len() == 9) {
        return None;
    }
    let set = |part: &&str| {
        if is_open(part) {
            0x1FF
        } else {
            candidates_in(part.as_bytes())
        }
    };
    Some(Attempt {
        span: span_of(run[0], line).start..span_of(run[run.len() - 1], line).end,
        text: match run.len() {
            81 => Ok(state_of(run.iter().map(set))),
            count => Err(format!("{count} groups of candidates, 81 needed")),
        },
    })
}

fn is_entry(part: &str) -> bool {
    match part.as_bytes() {
        [only] => only.is_ascii_alphanumeric() || is_blank(char::from(*only)),
        [tens, units] => tens.is_ascii_digit() && units.is_ascii_digit(),
        _ => false,
    }
}

/// Whether these are nine cells of nine places each, with every digit at its own place.
pub(super) fn is_candidate_row(parts: &[&str]) -> bool {
    let in_place = |(cell, digit): (u8, u8)| cell == digit || is_blank(char::from(cell));
    parts.len() == 9
        && parts.iter().all(|part| {
            part.len() == 9 && part.bytes().zip(b'1'..).all(in_place) && !part.chars().all(is_blank)
        })
}

/// The id and the label that the text before and after a puzzle gives.
pub(super) fn id_and_label(lead: &str, tail: &str) -> (Option<String>, String) {
    // What stays of a call such as `(solve "…")` says nothing about its puzzle.
    let is_call = lead.trim_start().starts_with("(solve");
    let is_padding = |c: char| is_separator(c) && !matches!(c, '(' | ')' | '[' | ']' | '#');
    let lead = if is_call {
        ""
    } else {
        lead.trim_end_matches(['=', '"']).trim_matches(is_separator)
    };
    let tail = if is_call {
        tail.trim_start_matches(is_separator)
    } else {
        tail.trim_matches(is_padding)
    };
    let tail = if tail.chars().all(is_separator) {
        ""
    } else {
        tail
    };
    let first = lead
        .split([',', ';', '\t', '|'])
        .next()
        .unwrap_or_default()
        .trim_matches(is_separator);
    let id = first
        .strip_suffix('.')
        .filter(|number| is_number(number))
        .unwrap_or(first);
    let is_id = id.chars().any(char::is_alphanumeric) && !is_solution(id);
    let label = if lead.is_empty() || tail.is_empty() {
        [lead, tail].concat()
    } else {
        [lead, tail].join(" ")
    };
    (is_id.then(|| id.to_owned()), label)
}

pub(super) fn is_solution(field: &str) -> bool {
    field.len() == 81 && is_number(field)
}
