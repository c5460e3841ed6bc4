//! What surrounds every page, and the page that says what went wrong.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use nivaran_api::{Client, ClientError};

use crate::session::{ANALYST, Fields, OPERATOR, STAFF, Session};

pub type Rendered = Result<Response, Trouble>;

pub const SECTIONS: [(&str, &str, &[&str]); 4] = [
    ("/desk", "Desk", STAFF),
    ("/reviews", "Reviews", ANALYST),
    ("/pipeline", "Pipeline", OPERATOR),
    ("/documents", "Documents", &["agent", "supervisor", "analyst", "operator"]),
];

#[derive(Default)]
pub struct Frame {
    /// Each link's path and label, and whether this page is under it.
    pub sections: Vec<(&'static str, &'static str, bool)>,
    pub who: String,
    pub csrf: String,
    /// The page's idempotency key, so that a form sent twice acts once.
    pub once: String,
    pub notice: &'static str,
    pub error: String,
    pub query: Fields,
    /// What was typed into a form that has been refused.
    pub typed: Fields,
    trace_url: Option<String>,
}

impl Frame {
    pub fn new(session: &Session) -> Self {
        let visible = SECTIONS.iter().filter(|(.., roles)| session.has(roles));
        Self {
            sections: visible
                .map(|&(path, label, _)| (path, label, session.path.starts_with(path)))
                .collect(),
            who: format!("{} · {}", session.who.name, session.who.roles.join(", ")),
            csrf: session.csrf_token(),
            once: Client::new_idempotency_key(),
            // From a fixed list, so that a link cannot put words in the console's mouth.
            notice: match session.query.get("done") {
                "raised" => "The dispute has been raised.",
                "saved" => "Saved.",
                "flagged" => "The transaction has been flagged.",
                "replay" => "The event will be published again.",
                "redrive" => "The dead letters are back in their queue.",
                "discard" => "Discarded.",
                "partly" => "Not all of them were reached. What is left is listed here.",
                _ => "",
            },
            query: session.query.clone(),
            trace_url: session.app.trace_url.clone(),
            ..Self::default()
        }
    }

    /// The frame for showing a form again with why it was refused.
    pub fn refused(session: &Session, form: &Fields, trouble: Trouble) -> Self {
        let mut frame = Self { error: trouble.text, typed: form.clone(), notice: "", ..Self::new(session) };
        // After an outage the first try may have gone through, so the second must keep its key.
        if trouble.status.is_server_error() {
            frame.once = form.get("once").to_owned();
        }
        frame
    }

    pub fn trace_link(&self, trace_id: &str) -> Option<String> {
        self.trace_url.as_ref().map(|url| url.replace("{trace_id}", &crate::show::segment(trace_id)))
    }
}

pub fn render(page: &impl Template) -> Rendered {
    let html =
        page.render().map_err(|error| Trouble::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
    Ok(Html(html).into_response())
}

/// After a form has acted, so that a reload only reads.
pub fn see(path: &str, done: &str) -> Rendered {
    Ok(Redirect::to(&format!("{path}?done={done}")).into_response())
}

pub struct Trouble {
    status: StatusCode,
    pub text: String,
}

impl Trouble {
    pub fn new(status: StatusCode, text: impl Into<String>) -> Self {
        Self { status, text: text.into() }
    }

    pub fn invalid(text: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, text)
    }
}

impl From<ClientError> for Trouble {
    fn from(error: ClientError) -> Self {
        match error {
            ClientError::Problem(problem) if problem.code == "idempotency_key_reused" => Self::invalid(
                "This form has been sent once already. Check what it did before you send it again.",
            ),
            ClientError::Problem(problem) => Self::new(
                StatusCode::from_u16(problem.status).unwrap_or(StatusCode::BAD_GATEWAY),
                problem.detail,
            ),
            ClientError::BadId(_) => Self::new(StatusCode::NOT_FOUND, "There is no such thing."),
            ClientError::NoAnswer(_) => {
                Self::new(StatusCode::BAD_GATEWAY, "The service does not answer. Try again in a moment.")
            }
        }
    }
}

#[derive(Template)]
#[template(path = "trouble.html")]
struct TroublePage {
    frame: Frame,
    text: String,
}

impl IntoResponse for Trouble {
    fn into_response(self) -> Response {
        if self.status == StatusCode::UNAUTHORIZED {
            return Redirect::to("/sign-in").into_response();
        }
        (
            self.status,
            Html(TroublePage { frame: Frame::default(), text: self.text }.render().unwrap_or_default()),
        )
            .into_response()
    }
}

pub async fn not_found() -> Trouble {
    Trouble::new(StatusCode::NOT_FOUND, "There is no such page.")
}
