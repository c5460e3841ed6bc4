//! Parsers for flags and variables, so that a wrong setting stops a service at start.

use std::time::Duration;

/// A duration such as `500ms` or `6h`, of at most ten years.
pub fn duration(text: &str) -> Result<Duration, String> {
    if text == "0" {
        return Ok(Duration::ZERO);
    }
    let duration = humantime::parse_duration(text)
        .map_err(|error| format!("{error}; write a duration such as 500ms, 30s or 6h"))?;
    if duration > Duration::from_secs(10 * 366 * 24 * 3600) {
        Err("it must be at most ten years".into())
    } else {
        Ok(duration)
    }
}

pub fn positive_duration(text: &str) -> Result<Duration, String> {
    match duration(text)? {
        Duration::ZERO => Err("it must be above zero".into()),
        positive => Ok(positive),
    }
}

/// A setting that can be turned off, with the word `off`.
#[derive(Debug, Clone, Copy)]
pub struct OrOff<T>(pub Option<T>);

impl<T> OrOff<T> {
    pub fn parse<E: std::fmt::Display>(
        text: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("off") {
            return Ok(Self(None));
        }
        let value = parse(text).map_err(|error| format!("{error}; or write off"))?;
        Ok(Self(Some(value)))
    }
}

pub fn http_url(text: &str) -> Result<url::Url, String> {
    let url = url::Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| "it must be an http:// or https:// URL".into())
}

/// A setting that `Debug` does not print.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("(hidden)")
    }
}
