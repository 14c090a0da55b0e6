//! Statistics and comparisons, from the text of a table to the figures.

mod compare;
mod stats;

use whiprate_report::Table;

fn table(text: &str) -> Table<'_> {
    Table::open("t", text.as_bytes()).unwrap()
}
