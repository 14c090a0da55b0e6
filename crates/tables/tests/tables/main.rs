//! Fetching from a server on loopback, and keeping tables fresh in a scratch folder.

mod fetch;
mod update;
