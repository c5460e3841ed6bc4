//! SQL that writes a batch of rows in one statement, whatever its size.
//!
//! The rows travel as a JSON array, and the columns are the fields of their Rust type. So a new
//! field is saved without being listed anywhere, and a field that has no column is an error.

use serde::Serialize;

pub(crate) struct Columns(Vec<String>);

impl Columns {
    /// `None` if there are no rows. Their type must be a struct that serializes every field, even
    /// one that is `None`.
    pub fn of(rows: &[impl Serialize]) -> Option<Self> {
        let first = serde_json::json!(rows.first()?);
        let fields = first.as_object().expect("a row is a struct");
        Some(Self(fields.keys().cloned().collect()))
    }

    /// Inserts the rows in the parameter `rows`, such as `$1`, in their order.
    pub fn insert(&self, table: &str, rows: &str) -> String {
        let names = self.0.join(", ");
        format!(
            "INSERT INTO {table} ({names}) SELECT {names}
             FROM jsonb_populate_recordset(NULL::{table}, {rows})"
        )
    }

    /// As [`Self::insert`], but a row whose `key` is already stored replaces the stored one.
    pub fn upsert(&self, table: &str, key: &str, rows: &str) -> String {
        let assignments = self.assignments("excluded", key);
        format!(
            "{} ON CONFLICT ({key}) DO UPDATE SET {assignments}",
            self.insert(table, rows)
        )
    }

    /// Replaces the stored rows that have the same `key`.
    pub fn update(&self, table: &str, key: &str, rows: &str) -> String {
        let assignments = self.assignments("new", key);
        format!(
            "UPDATE {table} stored SET {assignments}
             FROM jsonb_populate_recordset(NULL::{table}, {rows}) new
             WHERE stored.{key} = new.{key}"
        )
    }

    /// It leaves out `txn_id` too. That never changes, and setting a column that a foreign key
    /// refers to would take a stronger lock.
    fn assignments(&self, source: &str, key: &str) -> String {
        let changing = self
            .0
            .iter()
            .filter(|name| *name != key && *name != "txn_id");
        changing
            .map(|name| format!("{name} = {source}.{name}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
