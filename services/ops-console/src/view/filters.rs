//! The form above a list that narrows it. It is sent as the page's query string.

use askama::Template;
use askama::filters::HtmlSafe;

/// With no field, it draws nothing.
#[derive(Default, Template)]
#[template(path = "parts/filters.html")]
pub struct Filters {
    button: &'static str,
    fields: Vec<Filter>,
}

pub struct Filter {
    name: &'static str,
    label: &'static str,
    value: String,
    /// The type of its input, unless it has `choices`.
    kind: &'static str,
    /// Each value with its label.
    choices: Vec<(String, String)>,
}

impl Filter {
    pub fn search(name: &'static str, label: &'static str) -> Self {
        Self::new("search", name, label)
    }

    pub fn text(name: &'static str, label: &'static str) -> Self {
        Self::new("text", name, label)
    }

    pub fn date(name: &'static str, label: &'static str) -> Self {
        Self::new("date", name, label)
    }

    fn new(kind: &'static str, name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            value: String::new(),
            kind,
            choices: Vec::new(),
        }
    }

    pub fn choices(mut self, choices: impl Iterator<Item = (String, String)>) -> Self {
        self.choices = choices.collect();
        self
    }
}

impl Filters {
    /// Each field shows the value that the page's `query` has for it.
    pub fn new(button: &'static str, query: &[(String, String)], mut fields: Vec<Filter>) -> Self {
        for field in &mut fields {
            if let Some((_, value)) = query.iter().find(|(name, _)| name == field.name) {
                field.value.clone_from(value);
            }
        }
        Self { button, fields }
    }

    pub fn shown_if(self, is_shown: bool) -> Self {
        if is_shown { self } else { Self::default() }
    }
}

impl HtmlSafe for Filters {}
