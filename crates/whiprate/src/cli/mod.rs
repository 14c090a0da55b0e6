//! The command line: one module for each command, and a few for what they share.
//!
//! A command is an `Arguments` and a `run`. An `Err` from `run` means that nothing could be done.

mod each_puzzle;
mod options;
mod rate;
mod rules;
mod status;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Rates Sudoku and other logic puzzles by whips, braids and the Sudoku Explainer scale.
#[derive(Parser)]
#[command(name = "whiprate", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  whiprate rate puzzles.txt -r SER,W,B -o rated.tsv
  whiprate solve -r SFin+W puzzle.txt
  whiprate compare puzzles.txt -r W,B
  whiprate help rate

Exit status:
  0    every row was read
  1    some rows were invalid, or a check failed
  2    nothing could be done
  130  interrupted";

#[derive(Subcommand)]
enum Command {
    /// Write one row of ratings for each puzzle
    Rate(rate::Arguments),
    /// List every rating name and rule family
    Rules(rules::Arguments),
}

pub fn main() -> ExitCode {
    status::exit_code(match Cli::parse().command {
        Command::Rate(arguments) => rate::run(arguments),
        Command::Rules(arguments) => rules::run(arguments),
    })
}
