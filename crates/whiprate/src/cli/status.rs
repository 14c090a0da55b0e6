//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use whiprate_batch::output::WriteError;

/// The end of a command that could do its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every row was read.
    Done = 0,
    /// Some rows were invalid, or a check failed.
    Faults = 1,
    Interrupted = 130,
}

const NOTHING_DONE: u8 = 2;

impl Status {
    pub fn with_faults(any: bool) -> Status {
        if any { Status::Faults } else { Status::Done }
    }
}

pub fn exit_code(end: anyhow::Result<Status>) -> ExitCode {
    ExitCode::from(match end {
        Ok(status) => status as u8,
        Err(error) if error.chain().any(is_closed_pipe) => Status::Done as u8,
        Err(error) => {
            tell(format_args!("{error:#}"));
            NOTHING_DONE
        }
    })
}

fn is_closed_pipe(error: &(dyn std::error::Error + 'static)) -> bool {
    let in_json = error.downcast_ref().and_then(serde_json::Error::io_error_kind);
    error.downcast_ref().map(io::Error::kind).or(in_json) == Some(io::ErrorKind::BrokenPipe)
        || error.downcast_ref().is_some_and(WriteError::is_closed_pipe)
}

/// Writes a line to standard error. Messages quote users' text, which must not steer the terminal.
pub fn tell(message: impl Display) {
    let line = format!("whiprate: {message}\n").replace(|c: char| c.is_control() && c != '\n', " ");
    // With standard error closed there is nobody to tell, and the work can go on.
    let _ = io::stderr().write_all(line.as_bytes());
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only sets [`is_interrupted`]. A second one ends the process at once.
pub fn catch_interrupts() {
    // If no handler can be set, Ctrl-C keeps its usual effect.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(Status::Interrupted as i32);
        }
    });
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
