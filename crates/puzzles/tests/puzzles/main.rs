//! The models against the definitions of their puzzles, and the readers against good and bad writing.

mod definitions;
mod reading;
