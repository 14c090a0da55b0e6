//! The loop of a run: entries out to the threads, rows back in order, a checkpoint now and then.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::checkpoint::{Checkpoint, FORMAT_VERSION, Mark};
use super::journal::{INPUT_CHANGED, Title};
use super::list::Marked;
use super::note::{self, Closing, DROPPED, Opening};
use super::recipe::Recipe;
use super::sink::{Sink, has_content};
use super::{List, RunError, Shard};
use crate::input::{Entry, ReadError};
use crate::output::Target;
use crate::parallel::ordered_map;
use crate::rate::{Table, Tally};

/// A crash costs about a hundredth of the time that the run has had, within these bounds.
const LEAST_PAUSE: Duration = Duration::from_millis(20);
const MOST_PAUSE: Duration = Duration::from_secs(10);

/// How many invalid rows are told, if the table names them all anyway.
const ERRORS_TOLD: u64 = 20;

/// How a list is to be run.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// Standard output if `None`.
    pub output: Option<PathBuf>,
    pub resume: bool,
    pub shard: Option<Shard>,
    /// Stop once this many rows are written. Not for shards, which cannot know each other's rows.
    pub limit: Option<NonZeroU64>,
    /// Open the table with a note of the version, the options and the inputs.
    pub provenance: bool,
    pub threads: usize,
}

/// How many entries of the list, or of the shard, are done.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Those of an earlier run included.
    pub done: u64,
    /// An estimate; unknown for a stream.
    pub total: Option<u64>,
}

/// Whoever started a run.
pub trait Watcher {
    /// A message about one entry.
    fn tell(&mut self, message: &str);

    /// Called at least twenty times a second. False interrupts the run.
    fn goes_on(&mut self, progress: Progress) -> bool;
}

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// Of the whole table, earlier runs included.
    pub tally: Tally,
    pub is_finished: bool,
}

/// A run whose output is open, and whose input stands at the first entry to rate.
pub struct Run {
    table: Arc<Table>,
    plan: Plan,
    entries: Marked,
    sink: Sink,
    reached: Checkpoint,
}

/// What a thread hands back. Many may wait behind a slow puzzle, so it is kept small.
enum Done {
    Row { text: Box<str>, tally: Tally<bool>, after: Mark, remarks: Option<Box<Remarks>> },
    End(Mark),
    Failed(Box<ReadError>),
}

struct Remarks {
    note: Option<String>,
    error: Option<String>,
}

impl Run {
    /// Opens the output, and writes the header or finds the place to go on from.
    ///
    /// # Errors
    /// The output cannot be written, or holds another run than the one to resume.
    pub fn open(table: Table, list: List, mut plan: Plan) -> Result<Run, RunError> {
        let target = Target::new(plan.output.as_deref(), &list.sources)?;
        let needs_digests = plan.provenance || matches!(target, Target::File(_));
        let inputs = list.sources.iter().filter(|_| needs_digests).map(|source| source.sha256());
        let inputs = inputs.collect::<Result<_, _>>()?;
        let title =
            Title { format: FORMAT_VERSION, recipe: Recipe::new(&table, &plan), shard: plan.shard, inputs };
        let mut sink = open_sink(target, &list, &title, plan.resume)?;
        plan.threads = plan.threads.min(list.known_length().unwrap_or(usize::MAX));

        let (mut entries, reached) = (list.into_marked(), sink.reached());
        let may_end_early = plan.limit.is_some_and(|limit| reached.tally.kept() == limit.get());
        entries.by_ref().take(reached.input.entries as usize).try_for_each(|entry| entry.map(drop))?;
        if entries.mark != reached.input || (reached.finished && !may_end_early && entries.next().is_some()) {
            let output = plan.output.unwrap_or_default().display().to_string();
            return Err(RunError::Resume { output, cause: INPUT_CHANGED.into() });
        }
        if !reached.finished {
            sink.rewind()?;
        }
        if !reached.finished && reached.bytes == 0 {
            sink.write(&preamble(&table, &plan, title))?;
            sink.checkpoint(reached)?;
        }
        Ok(Run { table: Arc::new(table), plan, entries, sink, reached })
    }

    /// What an earlier run has done.
    pub fn resumed(&self) -> End {
        End { tally: self.reached.tally, is_finished: self.reached.finished }
    }

    /// The file that holds the rows while the run lasts.
    pub fn path(&self) -> Option<&Path> {
        self.sink.path()
    }

    /// Rates the rest of the list.
    ///
    /// # Errors
    /// The input cannot be read to its end, or the output cannot be written. The rows so far are kept.
    pub fn go(self, watcher: &mut impl Watcher) -> Result<End, RunError> {
        let Run { table, plan, entries, mut sink, mut reached } = self;
        let is_full =
            |reached: &Checkpoint| plan.limit.is_some_and(|limit| reached.tally.kept() == limit.get());
        if reached.finished || is_full(&reached) {
            sink.finish(reached)?;
            return Ok(End { tally: reached.tally, is_finished: true });
        }
        let format = table.request().format;
        let errors_told =
            if format.has_columns() && table.request().keep.is_none() { ERRORS_TOLD } else { u64::MAX };
        let (extent, done) = (entries.extent.clone(), Arc::new(AtomicU64::new(reached.tally.entries())));
        let counter = done.clone();
        let work = move |item| match item {
            Ok((Some(entry), after)) => {
                let row = rate(&table, &entry, after);
                counter.fetch_add(1, Ordering::Relaxed);
                row
            }
            Ok((None, end)) => Done::End(end),
            Err(error) => Done::Failed(Box::new(error)),
        };
        let results = ordered_map(own_entries(entries, plan.shard), plan.threads, work, Done::heap_size);
        let mut results = results.map_err(|error| RunError::Refused(error.to_string()))?;

        let (started, mut saved) = (Instant::now(), Instant::now());
        let mut rows = String::new();
        let mut failure = None;
        while let Some(batch) = results.next_batch() {
            for result in batch {
                match result {
                    Done::Row { text, tally, after, remarks } => {
                        reached.input = after;
                        reached.tally += tally;
                        remarks.inspect(|remarks| remarks.tell(watcher, reached.tally.errors, errors_told));
                        rows += &text;
                        if tally.dropped && plan.shard.is_some() {
                            rows += &note::write(format, DROPPED);
                        }
                        reached.finished = is_full(&reached);
                    }
                    Done::End(end) => {
                        (reached.input, reached.finished) = (end, true);
                        rows.extend(
                            plan.shard.map(|_| note::write(format, &Closing { end, tally: reached.tally })),
                        );
                    }
                    Done::Failed(error) => failure = Some(*error),
                }
                if reached.finished || failure.is_some() {
                    break;
                }
            }
            sink.write(&rows)?;
            rows.clear();
            if reached.finished {
                sink.finish(reached)?;
                return Ok(End { tally: reached.tally, is_finished: true });
            }
            let total = extent.estimate().map(|all| plan.shard.map_or(all, |shard| shard.share_of(all)));
            if failure.is_some() || !watcher.goes_on(Progress { done: done.load(Ordering::Relaxed), total }) {
                break;
            }
            if saved.elapsed() >= (started.elapsed() / 100).clamp(LEAST_PAUSE, MOST_PAUSE) {
                sink.checkpoint(reached)?;
                saved = Instant::now();
            }
        }
        sink.checkpoint(reached)?;
        failure.map_or(Ok(End { tally: reached.tally, is_finished: false }), |error| Err(error.into()))
    }
}

fn open_sink(target: Target, list: &List, title: &Title, resume: bool) -> Result<Sink, RunError> {
    match target {
        Target::Stream(name, _) if resume => {
            Err(RunError::Refused(format!("--resume needs an ordinary file for -o, not {name}")))
        }
        Target::Stream(name, stream) => Ok(Sink::Stream { name, stream }),
        Target::File(output) => {
            if resume && let Some(sink) = Sink::resume(&output, title)? {
                return Ok(sink);
            }
            // Most likely the wrong file was named, and a good table must not be lost for that.
            if list.known_length().is_some()
                && list.head().iter().all(Entry::is_empty_input)
                && has_content(&output)
            {
                let cause = format!("no puzzle found in the input; {} is left as it was", output.display());
                return Err(RunError::Refused(cause));
            }
            Ok(Sink::start(output, title, &list.sources)?)
        }
    }
}

/// The lines above the first row.
fn preamble(table: &Table, plan: &Plan, title: Title) -> String {
    let format = table.request().format;
    let mut header = table.header();
    if plan.provenance {
        let mut facts = title.recipe.for_reader();
        facts.extend(title.inputs.map(|digests| ("input-sha256".to_owned(), digests.join(" ").into())));
        header.insert_str(0, &note::write(format, &facts));
    }
    let Some(shard) = plan.shard else { return header };
    let header_lines = header.lines().count();
    let opening =
        Opening { format: FORMAT_VERSION, shard, table: format, header_lines, recipe: title.recipe };
    note::write(format, &opening) + &header
}

/// The entries of the shard, each with the place after it, and then the end of the list with no entry.
fn own_entries(
    entries: Marked,
    shard: Option<Shard>,
) -> impl Iterator<Item = Result<(Option<Entry>, Mark), ReadError>> {
    let mut open = Some(entries);
    std::iter::from_fn(move || {
        let mut entries = open.take()?;
        let is_own = |entry: &Entry| shard.is_none_or(|shard| shard.holds(entry.position));
        let item = entries.find(|entry| entry.as_ref().map_or(true, is_own)).transpose();
        let after = entries.mark;
        open = matches!(item, Ok(Some(_))).then_some(entries);
        Some(item.map(|entry| (entry, after)))
    })
}

fn rate(table: &Table, entry: &Entry, after: Mark) -> Done {
    let row = table.row(entry);
    let note = entry.note.map(|note| entry.place.in_message(note));
    let error = row.error.map(|cause| entry.place.in_message(cause));
    let remarks = (note.is_some() || error.is_some()).then(|| Box::new(Remarks { note, error }));
    Done::Row { text: row.text.into(), tally: row.tally, after, remarks }
}

impl Done {
    fn heap_size(&self) -> usize {
        let Done::Row { text, remarks, .. } = self else { return 0 };
        let error = remarks.as_ref().and_then(|remarks| remarks.error.as_ref());
        text.len() + error.map_or(0, |error| size_of::<Remarks>() + error.capacity())
    }
}

impl Remarks {
    fn tell(&self, watcher: &mut impl Watcher, errors_so_far: u64, most: u64) {
        self.note.iter().for_each(|note| watcher.tell(note));
        match &self.error {
            Some(error) if errors_so_far <= most => watcher.tell(error),
            Some(_) if errors_so_far - 1 == most => {
                watcher.tell("more rows are invalid: see the `error` column")
            }
            _ => {}
        }
    }
}
