//! What surrounds every page.

use nivaran_api::domain::Role;

use crate::show;

/// A part of the console, with its link in the header.
pub struct Section {
    pub path: &'static str,
    pub label: &'static str,
    pub roles: &'static [Role],
}

pub static SECTIONS: [Section; 4] = [
    Section {
        path: "/desk",
        label: "Desk",
        roles: Role::CASE_READERS,
    },
    Section {
        path: "/reviews",
        label: "Reviews",
        roles: &[Role::Analyst],
    },
    Section {
        path: "/pipeline",
        label: "Pipeline",
        roles: &[Role::Operator],
    },
    Section {
        path: "/documents",
        label: "Documents",
        roles: Role::STAFF_AND_OPERATOR,
    },
];

/// What a form did. It travels as `?done=` and is one of a fixed list, so that a link cannot make
/// the console say something else.
#[derive(Clone, Copy, strum::EnumString, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Done {
    Raised,
    Saved,
    Proposed,
    Flagged,
    Replay,
    Redrive,
    Discard,
    Partly,
}

impl Done {
    pub fn message(&self) -> &'static str {
        match self {
            Self::Raised => "The dispute has been raised.",
            Self::Saved => "Saved.",
            Self::Proposed => {
                "The decision waits for approval. Nothing is paid or rejected until then."
            }
            Self::Flagged => "The transaction has been flagged.",
            Self::Replay => "The event will be published again.",
            Self::Redrive => "The dead letters are back in their queue.",
            Self::Discard => "Discarded.",
            Self::Partly => "Not all of them were reached. What is left is listed here.",
        }
    }
}

/// The default is that of a page which nobody is signed in to.
#[derive(Default)]
pub struct Frame {
    pub sections: Vec<&'static Section>,
    /// The caller's name and roles.
    pub who: String,
    pub path: String,
    pub query_string: String,
    pub csrf_token: String,
    /// Goes into the page's form, so that sending it twice acts once.
    pub idempotency_key: String,
    pub done: Option<Done>,
    pub error: Option<String>,
    pub trace_url: Option<String>,
}

impl Frame {
    pub fn trace_link(&self, trace_id: &str) -> Option<String> {
        let url = self.trace_url.as_ref()?;
        Some(url.replace("{trace_id}", &show::url_encode(trace_id)))
    }

    /// This page's query, at another cursor.
    pub fn next_page_link(&self, cursor: &str) -> String {
        let pairs = url::form_urlencoded::parse(self.query_string.as_bytes());
        let query = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs(pairs.filter(|(name, _)| name != "cursor" && name != "done"))
            .append_pair("cursor", cursor)
            .finish();
        format!("?{query}")
    }
}
