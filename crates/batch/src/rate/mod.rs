//! Rating a list: one row for each entry, in the order of the input.

mod layout;

pub use self::layout::{Format, Layout};
