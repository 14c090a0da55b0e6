//! Writes a document in each format. Names and ids come from users, so each format escapes all text.

mod html;
mod plain;
mod svg;

pub(crate) use html::html;
pub(crate) use plain::{markdown, text};
