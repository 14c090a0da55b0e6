//! Writing results: safe fields of tables, and files that are replaced whole or not at all.

mod field;
mod file;

pub use self::field::{push_field, push_row};
pub(crate) use self::file::Target;
pub use self::file::{Output, WriteError};
