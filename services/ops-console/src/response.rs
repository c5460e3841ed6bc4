//! The three answers of a handler: a page, a redirect, or the page that says what went wrong.

use askama::Template;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Redirect, Response};
use nivaran_api::ClientError;

use crate::frame::{Done, Frame};

pub type PageResult = Result<Response, PageError>;

pub fn render(page: &impl Template) -> PageResult {
    match page.render() {
        Ok(html) => Ok(Html(html).into_response()),
        Err(error) => Err(PageError::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            error.to_string(),
        )),
    }
}

/// The answer to a form that has acted, so that a reload only reads.
pub fn redirect_after(done: Done, path: &str) -> PageResult {
    Ok(Redirect::to(&format!("{path}?done={done}")).into_response())
}

pub struct PageError {
    pub status: StatusCode,
    pub message: String,
}

impl PageError {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self {
            status,
            message: message.into(),
        }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }
}

impl From<ClientError> for PageError {
    fn from(error: ClientError) -> Self {
        match error {
            ClientError::Problem(problem) if problem.code == "idempotency_key_reused" => {
                Self::invalid(
                    "This form has been sent once already. Check what it did before you send it \
                     again.",
                )
            }
            ClientError::Problem(problem) => {
                let status =
                    StatusCode::from_u16(problem.status).unwrap_or(StatusCode::BAD_GATEWAY);
                Self::new(status, problem.detail)
            }
            ClientError::BadId(_) => Self::new(StatusCode::NOT_FOUND, "There is no such thing."),
            ClientError::NoAnswer(_) => Self::new(
                StatusCode::BAD_GATEWAY,
                "The service does not answer. Try again in a moment.",
            ),
        }
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage {
    frame: Frame,
    message: String,
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        if self.status == StatusCode::UNAUTHORIZED {
            return Redirect::to("/sign-in").into_response();
        }
        let page = ErrorPage {
            frame: Frame::default(),
            message: self.message,
        };
        (self.status, Html(page.render().unwrap_or_default())).into_response()
    }
}

pub async fn not_found() -> PageError {
    PageError::new(StatusCode::NOT_FOUND, "There is no such page.")
}
