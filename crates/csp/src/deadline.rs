//! The moment at which a search gives up.

use std::time::{Duration, Instant};

/// When to stop; by default never.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// The deadline that is `timeout` from now, if there is one.
    pub fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    /// Whether it has passed. This reads the clock, so a hot loop should ask only now and then.
    pub fn passed(self) -> bool {
        self.0.is_some_and(|moment| Instant::now() >= moment)
    }
}
