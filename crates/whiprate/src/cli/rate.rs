//! `whiprate rate`: one row of ratings for each puzzle.

use std::io::Write;

use anyhow::Result;
use whiprate_batch::input::{Entry, Reader};
use whiprate_batch::rate::{Format, Layout};
use whiprate_rating::Rater;

use super::each_puzzle::each_puzzle;
use super::options::{Destination, Inputs, Jobs, Limits};
use super::status::Status;

#[derive(clap::Args)]
pub struct Arguments {
    /// Ratings or configurations; `whiprate rules` lists the names
    #[arg(short, long, value_name = "A,B,…", value_delimiter = ',', default_value = "SER,W")]
    rules: Vec<String>,
    /// How rows are written [default: tsv]
    #[arg(long, value_name = "F")]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    jobs: Jobs,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let reading = arguments.inputs.reading();
    let rater = Rater::new(&arguments.rules, arguments.limits.settings(reading.kind)?)?;
    let sources = arguments.inputs.sources()?;
    let layout = Layout {
        format: arguments.destination.format(arguments.format, Format::Tsv),
        ratings: arguments.rules,
    };
    let mut output = arguments.destination.create(&sources)?;
    output.write_all(layout.header().as_bytes())?;
    let work = move |entry: &Entry| {
        let puzzle = entry.puzzle(&reading)?;
        let rated = rater.rate(&puzzle).map_err(|error| error.to_string())?;
        Ok((puzzle, rated))
    };
    let take = |entry: &Entry, result| Ok(output.write_all(layout.row(entry, &result).as_bytes())?);
    let status = each_puzzle(Reader::new(sources, &reading), arguments.jobs.threads(), work, |_| 2000, take)?;
    if status != Status::Interrupted {
        output.finish()?;
    }
    Ok(status)
}
