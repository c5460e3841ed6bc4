//! One field of a form.

use askama::Template;
use askama::filters::HtmlSafe;
use nivaran_http::extract::MAX_TEXT_CHARS;

use crate::web::error::{PageError, PageResult};
use crate::web::fields::Fields;
use crate::words;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Line,
    /// A text area. Enter starts a new line, and does not send the form.
    Text,
    /// A list, with an item on each line.
    Lines,
    Rupees,
    Date,
    Time,
    /// One of the choices. None is chosen beforehand.
    OneOf,
    AnyOf,
    YesOrNo,
}

#[derive(Clone, Template)]
#[template(path = "parts/field.html")]
pub struct Field {
    /// The same as the API's, so that a refusal finds its field.
    pub name: &'static str,
    pub label: String,
    kind: Kind,
    hint: String,
    is_required: bool,
    /// Each value with its label.
    choices: Vec<(String, String)>,
    values: Vec<String>,
    pub error: Option<String>,
}

impl HtmlSafe for Field {}

impl Field {
    pub fn new(kind: Kind, name: &'static str, label: impl Into<String>) -> Self {
        Self {
            name,
            label: label.into(),
            kind,
            hint: String::new(),
            is_required: kind == Kind::OneOf,
            choices: Vec::new(),
            values: Vec::new(),
            error: None,
        }
    }

    /// Why an operator does something.
    pub fn audit_reason() -> Self {
        Self::new(Kind::Text, "reason", "Reason").hint("For the audit log.")
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = hint.into();
        self
    }

    pub fn required(self) -> Self {
        self.required_if(true)
    }

    pub fn required_if(mut self, is_required: bool) -> Self {
        self.is_required = is_required;
        self
    }

    pub fn choices<V: ToString, L: Into<String>>(
        self,
        choices: impl IntoIterator<Item = (V, L)>,
    ) -> Self {
        let choices = choices
            .into_iter()
            .map(|(value, label)| (value.to_string(), label.into()));
        Self {
            choices: choices.collect(),
            ..self
        }
    }

    /// Offers these values of one of the API's enums as its choices.
    pub fn enum_choices(self, words: impl IntoIterator<Item = impl std::fmt::Display>) -> Self {
        self.choices(
            words
                .into_iter()
                .map(|word| (word.to_string(), words::label(word))),
        )
    }

    /// What it holds when the form is first shown.
    pub fn prefilled(mut self, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.values = values.into_iter().map(|value| value.to_string()).collect();
        self
    }

    pub fn fill(&mut self, typed: &Fields) {
        self.values = typed.all(self.name);
    }

    pub fn check(&self, typed: &Fields) -> PageResult<()> {
        let length = typed.text(self.name).chars().count();
        let fault = match self.kind {
            Kind::OneOf if length == 0 && self.is_required => "Choose one.".into(),
            Kind::AnyOf if length == 0 && self.is_required => "Choose at least one.".into(),
            _ if length == 0 && self.is_required => "Fill this in.".into(),
            Kind::Line | Kind::Text if length > MAX_TEXT_CHARS => {
                format!("It has {length} characters, and may have {MAX_TEXT_CHARS}.")
            }
            _ => return Ok(()),
        };
        Err(PageError::about(self.name, fault))
    }

    /// What was typed or chosen, as the page that confirms it is to show it.
    pub fn answer(&self, typed: &Fields) -> String {
        let text = typed.text(self.name);
        let understood = match self.kind {
            Kind::Line | Kind::Text | Kind::Lines => None,
            Kind::Rupees => typed
                .amount(self.name)
                .ok()
                .flatten()
                .map(|amount| amount.to_string()),
            Kind::Date => typed.date(self.name).ok().flatten().map(words::day),
            Kind::Time => typed.time(self.name).ok().flatten().map(words::time),
            Kind::YesOrNo => typed.has(self.name).then(|| "Yes".into()),
            Kind::OneOf | Kind::AnyOf => {
                let values = typed.all(self.name);
                let chosen = self
                    .choices
                    .iter()
                    .filter(|(value, _)| values.contains(value));
                Some(words::listed(chosen.map(|(_, label)| label)))
            }
        };
        understood.unwrap_or_else(|| text.to_owned())
    }

    fn value(&self) -> &str {
        self.values.first().map_or("", String::as_str)
    }

    fn input_type(&self) -> &'static str {
        match self.kind {
            Kind::Line | Kind::Text | Kind::Lines | Kind::Rupees => "text",
            Kind::Date => "date",
            Kind::Time => "datetime-local",
            Kind::OneOf => "radio",
            Kind::AnyOf | Kind::YesOrNo => "checkbox",
        }
    }
}
