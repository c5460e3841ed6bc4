//! A table, which on a phone becomes a card for each row, and the page that is mostly tables.

use askama::Template;
use askama::filters::HtmlSafe;

use super::filters::Filters;
use super::frame::Frame;
use super::parts::{Cell, Link, Notice, Pager, Tabs};

#[derive(Default, Template)]
#[template(path = "parts/table.html")]
pub struct Table {
    heading: String,
    columns: Vec<Column>,
    rows: Vec<Vec<Cell>>,
    /// What to say in place of a table with no rows.
    if_empty: String,
    footnote: &'static str,
    pager: Pager,
}

struct Column {
    label: &'static str,
    is_number: bool,
}

impl Table {
    /// Has a row for each item. A column whose label starts with `#` holds numbers.
    pub fn new<T, const N: usize>(
        labels: [&'static str; N],
        items: impl IntoIterator<Item = T>,
        row: impl Fn(T) -> [Cell; N],
    ) -> Self {
        let column = |label: &'static str| Column {
            label: label.trim_start_matches('#'),
            is_number: label.starts_with('#'),
        };
        Self {
            columns: labels.map(column).into(),
            rows: items.into_iter().map(row).map(Vec::from).collect(),
            ..Self::default()
        }
    }

    pub fn heading(mut self, heading: impl Into<String>) -> Self {
        self.heading = heading.into();
        self
    }

    pub fn if_empty(mut self, if_empty: impl Into<String>) -> Self {
        self.if_empty = if_empty.into();
        self
    }

    pub fn footnote(self, footnote: &'static str) -> Self {
        Self { footnote, ..self }
    }

    pub fn pager(self, pager: Pager) -> Self {
        Self { pager, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

impl HtmlSafe for Table {}

#[derive(Default, Template)]
#[template(path = "list.html")]
pub struct ListPage {
    pub frame: Frame,
    pub buttons: Vec<Link>,
    pub tabs: Tabs,
    pub intro: String,
    pub filters: Filters,
    /// For the views within a tab.
    pub inner_tabs: Tabs,
    pub notices: Vec<Notice>,
    pub tables: Vec<Table>,
}
