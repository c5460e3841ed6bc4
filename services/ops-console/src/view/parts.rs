//! Links, badges, notices, figures and lists of facts.

use std::fmt::Display;

use askama::Template;
use askama::filters::HtmlSafe;
use nivaran_api::domain::Paise;
use serde::{Deserialize, Serialize};

/// What a colour says. Only what has happened, and is good, is green.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Tone {
    #[default]
    Plain,
    /// Someone is at work on it.
    Active,
    /// It has not happened yet.
    Waiting,
    Good,
    Bad,
    Unknown,
}

#[derive(Clone, Template)]
#[template(
    ext = "html",
    source = r#"<span class="badge {{ tone }}">{{ text }}</span>"#
)]
pub struct Badge {
    pub text: String,
    pub tone: Tone,
}

impl Badge {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
        }
    }
}

#[derive(Clone, Serialize, Deserialize, Template)]
#[template(
    ext = "html",
    source = r#"<p class="banner {{ tone }}" role="{% if tone == Tone::Bad %}alert{% else %}status{% endif %}">{{ text }}</p>"#
)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

impl Notice {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
        }
    }

    pub fn good(text: impl Into<String>) -> Self {
        Self::new(Tone::Good, text)
    }

    pub fn waiting(text: impl Into<String>) -> Self {
        Self::new(Tone::Waiting, text)
    }

    pub fn bad(text: impl Into<String>) -> Self {
        Self::new(Tone::Bad, text)
    }
}

#[derive(Clone, Template)]
#[template(
    ext = "html",
    source = r#"<a href="{{ href }}"{% if !class.is_empty() %} class="{{ class }}"{% endif %}{% if is_current %} aria-current="page"{% endif %}>{{ label }}{% if let Some(count) = count %} <span class="count">{{ count }}</span>{% endif %}</a>"#
)]
pub struct Link {
    pub label: String,
    pub href: String,
    class: &'static str,
    is_current: bool,
    count: Option<String>,
}

impl Link {
    pub fn new(label: impl Into<String>, href: String) -> Self {
        Self {
            label: label.into(),
            href,
            class: "",
            is_current: false,
            count: None,
        }
    }

    pub fn current_if(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    pub fn counting(mut self, count: impl Display) -> Self {
        self.count = Some(count.to_string());
        self
    }

    pub fn button(mut self) -> Self {
        self.class = "button";
        self
    }

    pub fn primary(mut self) -> Self {
        self.class = "button primary";
        self
    }

    pub fn small(mut self) -> Self {
        self.class = "button small";
        self
    }
}

#[derive(Default, Template)]
#[template(
    ext = "html",
    source = r#"{% if !links.is_empty() %}<nav class="tabs" aria-label="{{ label }}">{% for link in links %}{{ link }}{% endfor %}</nav>{% endif %}"#
)]
pub struct Tabs {
    label: &'static str,
    links: Vec<Link>,
}

impl Tabs {
    pub fn new(label: &'static str, links: impl IntoIterator<Item = Link>) -> Self {
        let links = links.into_iter().collect();
        Self { label, links }
    }
}

#[derive(Default, Template)]
#[template(
    ext = "html",
    source = r#"{% if previous.is_some() || next.is_some() %}<p class="pager">{% for link in previous.iter().chain(next.iter()) %}<a class="button" href="{{ link.href }}">{{ link.label }}</a>{% endfor %}</p>{% endif %}"#
)]
pub struct Pager {
    pub previous: Option<Link>,
    pub next: Option<Link>,
}

impl Pager {
    /// For the first page of one of several lists on a page. `next` leads to that list alone.
    pub fn only_next(next: Option<String>) -> Self {
        Self {
            previous: None,
            next: next.map(|href| Link::new("Next", href)),
        }
    }
}

/// A large number with what it counts.
#[derive(Template)]
#[template(path = "parts/figure.html")]
pub struct Figure {
    label: String,
    value: String,
    note: String,
    tone: Tone,
    href: Option<String>,
}

impl Figure {
    pub fn new(label: impl Into<String>, value: impl Display) -> Self {
        Self {
            label: label.into(),
            value: value.to_string(),
            note: String::new(),
            tone: Tone::Plain,
            href: None,
        }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }

    pub fn tone(self, tone: Tone) -> Self {
        Self { tone, ..self }
    }

    pub fn tone_if(self, condition: bool, tone: Tone) -> Self {
        if condition { self.tone(tone) } else { self }
    }

    pub fn link(mut self, href: String) -> Self {
        self.href = Some(href);
        self
    }
}

/// A value: some text, which may be a link, then badges, and a note under them.
#[derive(Clone, Default, Template)]
#[template(path = "parts/cell.html")]
pub struct Cell {
    text: String,
    href: Option<String>,
    badges: Vec<Badge>,
    note: String,
    is_note_bad: bool,
    buttons: Vec<Link>,
    /// The value with which a form names this row, if it can be chosen.
    choice: Option<String>,
}

impl Cell {
    pub fn new(text: impl Display) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    /// A cell that has only a badge.
    pub fn status(tone: Tone, text: impl Into<String>) -> Self {
        Badge::new(tone, text).into()
    }

    pub fn optional(text: Option<impl Display>) -> Self {
        text.map(Self::new).unwrap_or_default()
    }

    /// For a figure that could not be measured, which must not look like zero.
    pub fn or_unknown(value: Option<impl Display>) -> Self {
        value.map_or_else(|| Badge::new(Tone::Unknown, "Unknown").into(), Self::new)
    }

    pub fn link(mut self, href: impl Into<Option<String>>) -> Self {
        self.href = href.into();
        self
    }

    pub fn badge(mut self, badge: impl Into<Option<Badge>>) -> Self {
        self.badges.extend(badge.into());
        self
    }

    pub fn badge_if(self, is_shown: bool, tone: Tone, text: impl Into<String>) -> Self {
        self.badge(is_shown.then(|| Badge::new(tone, text)))
    }

    pub fn optional_note(self, note: Option<impl Display>) -> Self {
        self.note(note.map(|note| note.to_string()).unwrap_or_default())
    }

    pub fn note(mut self, note: impl Display) -> Self {
        self.note = note.to_string();
        self
    }

    pub fn note_is_bad(mut self, is_note_bad: bool) -> Self {
        self.is_note_bad = is_note_bad;
        self
    }

    pub fn button(mut self, link: impl Into<Option<Link>>) -> Self {
        self.buttons.extend(link.into().map(Link::small));
        self
    }

    pub fn choice(self, choice: Option<String>) -> Self {
        Self { choice, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
            && self.note.is_empty()
            && self.badges.is_empty()
            && self.buttons.is_empty()
    }
}

impl From<Badge> for Cell {
    fn from(badge: Badge) -> Self {
        Self::default().badge(badge)
    }
}

/// Labelled values. One that is empty is left out.
#[derive(Clone, Default, Template)]
#[template(
    ext = "html",
    source = r#"{% if !rows.is_empty() %}<dl>{% for (label, cell) in rows %}<dt>{{ label }}</dt><dd>{{ cell }}</dd>{% endfor %}</dl>{% endif %}"#
)]
pub struct Facts {
    rows: Vec<(String, Cell)>,
}

impl Facts {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn cell(mut self, label: impl Into<String>, cell: impl Into<Cell>) -> Self {
        let cell = cell.into();
        if !cell.is_empty() {
            self.rows.push((label.into(), cell));
        }
        self
    }

    pub fn text(self, label: impl Into<String>, text: impl Display) -> Self {
        self.cell(label, Cell::new(text))
    }

    /// Leaves out an amount of zero.
    pub fn amount_if_any(self, label: impl Into<String>, amount: Paise) -> Self {
        self.optional(label, amount.is_positive().then_some(amount))
    }

    pub fn optional(self, label: impl Into<String>, text: Option<impl Display>) -> Self {
        self.cell(label, Cell::optional(text))
    }
}

impl HtmlSafe for Badge {}
impl HtmlSafe for Notice {}
impl HtmlSafe for Link {}
impl HtmlSafe for Tabs {}
impl HtmlSafe for Pager {}
impl HtmlSafe for Figure {}
impl HtmlSafe for Cell {}
impl HtmlSafe for Facts {}
