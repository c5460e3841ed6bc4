//! A problem as an HTTP response.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};

use super::{Detail, Problem};
use crate::trace;

impl IntoResponse for Problem {
    fn into_response(mut self) -> Response {
        self.0.trace_id = trace::trace_id();
        let status =
            StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        (
            status,
            [(CONTENT_TYPE, "application/problem+json")],
            (status == StatusCode::UNAUTHORIZED).then_some([(WWW_AUTHENTICATE, "Bearer")]),
            (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "1")]),
            self.0.lock_timeout.map(axum::Extension),
            axum::Extension(Detail(self.0.detail.clone())),
            axum::Json(self.0),
        )
            .into_response()
    }
}
