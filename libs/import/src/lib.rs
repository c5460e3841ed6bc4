//! Reads a file of transactions, as a switch or a spreadsheet wrote it, into checked rows.
//!
//! `sheet` finds the header and the rows, `columns` says which column is which, and `cells` and
//! `dates` read each row. Whether a row agrees with what is stored is for `decide` to say: this
//! crate knows no database and no HTTP.

mod cells;
mod columns;
mod dates;
mod row;
mod sheet;

pub use columns::Renames;
pub use row::{Fault, Row};
pub use sheet::read_rows;
