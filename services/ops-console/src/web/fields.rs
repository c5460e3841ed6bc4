//! What a browser sends in a query string or a form.

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use chrono::{DateTime, Datelike, Days, NaiveDate, NaiveDateTime, Utc};
use nivaran_api::domain::Paise;
use nivaran_api::domain::money::parse_rupees;
use nivaran_api::domain::time::{IST, ist_midnight};
use nivaran_http::extract::{LimitedBody, MAX_JSON_BYTES};
use serde::de::DeserializeOwned;
use url::form_urlencoded;

use super::error::{PageError, PageResult};

/// Names and values, in their order. A blank value counts as none.
#[derive(Clone, Default)]
pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Self {
        let mut fields = Self::default();
        for (name, value) in form_urlencoded::parse(encoded) {
            fields.push(&name, &value);
        }
        fields
    }

    pub async fn read(headers: &HeaderMap, body: Body) -> PageResult<Self> {
        match LimitedBody::read(headers, body, MAX_JSON_BYTES).await {
            Ok(bytes) => Ok(Self::parse(&bytes)),
            Err(_) => Err(PageError::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                "That is far more text than a form takes. Go back, and shorten it.",
            )),
        }
    }

    /// Trims the value, and drops it if it is blank. A browser sends a line break as CRLF but
    /// counts it as one character, so it is stored as one.
    pub fn push(&mut self, name: &str, value: &str) {
        let value = value.trim().replace("\r\n", "\n");
        if !value.is_empty() {
            self.0.push((name.to_owned(), value));
        }
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.push(name, value);
        self
    }

    #[must_use]
    pub fn without(&self, names: &[&str]) -> Self {
        let others = self
            .0
            .iter()
            .filter(|(name, _)| !names.contains(&name.as_str()));
        Self(others.cloned().collect())
    }

    pub fn pairs(&self) -> &[(String, String)] {
        &self.0
    }

    /// `path`, with these as its query.
    pub fn added_to(&self, path: &str) -> String {
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(&self.0)
            .finish();
        match (query.is_empty(), path.contains('?')) {
            (true, _) => path.to_owned(),
            (false, true) => format!("{path}&{query}"),
            (false, false) => format!("{path}?{query}"),
        }
    }

    pub fn all(&self, name: &str) -> Vec<String> {
        let named = self.0.iter().filter(|(other, _)| other == name);
        named.map(|(_, value)| value.clone()).collect()
    }

    /// Empty if there is none.
    pub fn text(&self, name: &str) -> &str {
        let found = self.0.iter().find(|(other, _)| other == name);
        found.map_or("", |(_, value)| value)
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    pub fn optional(&self, name: &str) -> Option<String> {
        self.has(name).then(|| self.text(name).to_owned())
    }

    /// The lines that are not blank.
    pub fn lines(&self, name: &str) -> Vec<String> {
        let lines = self.text(name).lines().map(str::trim);
        lines
            .filter(|line| !line.is_empty())
            .map(str::to_owned)
            .collect()
    }

    /// Reads it as a variant of an enum. It is an error if nothing valid is chosen.
    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> PageResult<T> {
        parse_enum(self.text(name)).ok_or_else(|| PageError::about(name, "Choose one."))
    }

    /// Reads it as rupees.
    pub fn amount(&self, name: &str) -> PageResult<Option<Paise>> {
        self.read_with(name, |text| match parse_rupees(text) {
            Ok(amount) if amount > Paise::MAX => Err("That amount is too large.".into()),
            Ok(amount) if amount.is_positive() => Ok(amount),
            Ok(_) => Err("The amount must be above zero.".into()),
            Err(cause) => Err(format!("The amount cannot be used: {cause}.")),
        })
    }

    /// Reads it as a time in India.
    pub fn time(&self, name: &str) -> PageResult<Option<DateTime<Utc>>> {
        self.read_with(name, |text| {
            let in_ist = NaiveDateTime::parse_from_str(text, "%Y-%m-%dT%H:%M").ok();
            let in_ist = in_ist.filter(|time| is_plausible(time.date()));
            Ok((in_ist.ok_or("That is not a date and a time.")? - IST).and_utc())
        })
    }

    pub fn date(&self, name: &str) -> PageResult<Option<NaiveDate>> {
        self.read_with(name, |text| {
            let date = text.parse().ok().filter(|&date| is_plausible(date));
            Ok(date.ok_or("That is not a date.")?)
        })
    }

    /// Reads it as a date, and gives the midnight in India at which that day ends.
    pub fn end_of_day(&self, name: &str) -> PageResult<Option<DateTime<Utc>>> {
        Ok(self.date(name)?.map(|day| ist_midnight(day + Days::new(1))))
    }

    fn read_with<T>(
        &self,
        name: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> PageResult<Option<T>> {
        let value = self.has(name).then(|| read(self.text(name))).transpose();
        value.map_err(|message| PageError::about(name, message))
    }
}

/// `path` with one more value in its query, unless that is blank.
pub fn with_query(path: &str, name: &str, value: &str) -> String {
    Fields::default().with(name, value).added_to(path)
}

/// Whether the year is far enough from chrono's limits that adding days cannot overflow.
pub fn is_plausible(date: NaiveDate) -> bool {
    (1970..=9998).contains(&date.year())
}

/// The variant whose serde name is `name`, such as `Role::Agent` for `agent`.
pub fn parse_enum<T: DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}
