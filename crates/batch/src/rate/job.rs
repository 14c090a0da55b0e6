//! What a user asks of `rate`, checked before any input is read.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::time::Instant;

use whiprate_rating::{
    GRADED_BY, NameError, RULE_SUFFIX, Rater, Reading, SECONDS_SUFFIX, STEPS_SUFFIX, Selector,
    Settings,
};

use super::Format;
use whiprate_formats::input::Entry;

/// The ratings of the serate format, in its order.
const SERATE: [&str; 3] = ["SER", "EP", "ED"];

/// The columns that are added on request, after `error`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Extras {
    pub label: bool,
    /// The input's other columns.
    pub carry: bool,
    pub clues: bool,
    /// `NAME_rule` for each rating.
    pub hardest_rule: bool,
    pub grade: bool,
    /// `NAME_steps` for each rating that has a path.
    pub steps: bool,
    /// `NAME_seconds` for each rating.
    pub time: bool,
    /// The input is a rated table: its columns stay, and only the values that it lacks are computed.
    pub extend: bool,
}

/// Everything that decides what a row looks like.
#[derive(Clone, Debug, Default)]
pub struct RowRequest {
    /// The names of the ratings, one for each column.
    pub ratings: Vec<String>,
    pub settings: Settings,
    pub reading: Reading,
    pub format: Format,
    pub extras: Extras,
    /// Only rows that meet this condition are kept.
    pub keep: Option<String>,
    /// Invalid rows are dropped, and only counted.
    pub skip_invalid: bool,
}

/// Why a request cannot be met.
#[derive(Debug, thiserror::Error)]
pub enum RowError {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("the serate format holds SER, EP and ED only, not {0}; choose another format")]
    NotSerate(String),
    #[error(
        "the values and serate formats have no room for added columns; choose tsv, csv or jsonl"
    )]
    NoColumns,
}

/// A request that has been checked.
pub struct RowJob {
    pub(super) request: RowRequest,
    /// It shows the ratings of the columns, then those that only added columns need.
    pub(super) selector: Selector,
    /// Where the rating for the grade stands, if a grade is wanted.
    pub(super) graded_by: Option<usize>,
    /// Where the counts of steps stand that `--steps` adds.
    pub(super) step_counts: Vec<usize>,
}

impl RowJob {
    /// `has_input` tells which columns the list has.
    ///
    /// # Errors
    /// A name is unknown, the condition is malformed, or the format has no room for what is asked.
    pub fn new(
        mut request: RowRequest,
        has_input: &dyn Fn(&str) -> bool,
    ) -> Result<RowJob, RowError> {
        request
            .ratings
            .iter_mut()
            .for_each(|name| *name = name.trim().to_owned());
        if request.format == Format::Serate {
            if let Some(other) = request
                .ratings
                .iter()
                .find(|name| !SERATE.contains(&name.as_str()))
            {
                return Err(RowError::NotSerate(other.clone()));
            }
            request.ratings = SERATE.map(str::to_owned).into();
        }
        if request.format == Format::Jsonl {
            // An object can hold a key only once.
            let mut seen = HashSet::new();
            request.ratings.retain(|name| seen.insert(name.clone()));
        }
        if !request.format.has_columns() && request.extras != Extras::default() {
            return Err(RowError::NoColumns);
        }
        let mut names = request.ratings.clone();
        let mut index_of = |name: String| {
            let index = names.iter().take_while(|own| **own != name).count();
            names.extend((index == names.len()).then_some(name));
            index
        };
        let (extras, settings) = (request.extras, &request.settings);
        // The rules, steps and times in an extended table must follow a rating that is computed again.
        let has_added =
            |suffix: &str, name: &String| extras.extend && has_input(&format!("{name}{suffix}"));
        request.extras.time |= request
            .ratings
            .iter()
            .any(|name| has_added(SECONDS_SUFFIX, name));
        let graded_by = extras.grade.then(|| index_of(GRADED_BY.into()));
        let rater = Rater::new(&request.ratings, settings.clone())?;
        let counted = request.ratings.iter().enumerate().filter(|&(index, name)| {
            rater.has_steps(index) && (extras.steps || has_added(STEPS_SUFFIX, name))
        });
        let step_counts =
            Vec::from_iter(counted.map(|(_, name)| index_of(name.clone() + STEPS_SUFFIX)));
        let keep = request.keep.as_deref();
        let mut selector = Selector::new(&names, keep, settings.clone(), has_input)?;
        let has_rule = |name| has_added(RULE_SUFFIX, name);
        if extras.hardest_rule || request.ratings.iter().any(has_rule) {
            selector.showing_rules();
        }
        if extras.extend {
            selector.extending(extras.hardest_rule);
        }
        if request.extras.time {
            static START: LazyLock<Instant> = LazyLock::new(Instant::now);
            selector.timed(|| START.elapsed());
        }
        Ok(RowJob {
            request,
            selector,
            graded_by,
            step_counts,
        })
    }
}

/// The ratings that a rated table has, which `--extend` completes if none are named.
pub fn own_ratings(settings: &Settings, head: &[Entry]) -> Vec<String> {
    let is_rating = |name: &&str| Rater::new(&[name], settings.clone()).is_ok();
    let names = column_names(head).into_iter().filter(is_rating);
    names.map(String::from).collect()
}

/// The columns of the input besides its puzzle and its id, each once.
pub(super) fn column_names(head: &[Entry]) -> Vec<&str> {
    let mut seen = HashSet::new();
    let columns = head.iter().flat_map(Entry::all_columns);
    let names = columns.flat_map(|columns| columns.other_names());
    names.filter(|&name| seen.insert(name)).collect()
}

/// The ratings of a list for which none are named: SER and W, or W alone where `head` shows that SER cannot apply.
pub fn default_ratings(
    format: Format,
    reading: &Reading,
    mut head: impl Iterator<Item = impl AsRef<str>>,
) -> Vec<String> {
    let is_classic =
        reading.is_classic() && head.all(|text| [81, 729].contains(&text.as_ref().len()));
    let names: &[&str] = match format {
        Format::Serate => &SERATE,
        _ if is_classic => &["SER", "W"],
        _ => &["W"],
    };
    names.iter().map(|&name| name.to_owned()).collect()
}
