//! Layers that turn too many requests, or too slow a one, into a prompt problem.

use axum::error_handling::HandleErrorLayer;
use axum::{BoxError, Router};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tower::ServiceBuilder;
use tower::limit::GlobalConcurrencyLimitLayer;
use tower_http::timeout::RequestBodyDeadlineLayer;

use crate::extract::BODY_TIMEOUT;
use crate::problem::UNAVAILABLE;

/// Answers 503 to any request beyond `max` at once.
pub(crate) fn shed_beyond(max: usize, routes: Router) -> Router {
    let refuse = async move |_: BoxError| {
        UNAVAILABLE.because(format!(
            "The service has {max} requests under way, which is its limit. Send this one again."
        ))
    };
    routes.layer(
        ServiceBuilder::new()
            .layer(HandleErrorLayer::new(refuse))
            .load_shed()
            .layer(GlobalConcurrencyLimitLayer::new(max)),
    )
}

/// For a route whose body is read by another crate, and not as a
/// [`LimitedBody`](crate::extract::LimitedBody).
pub fn body_deadline() -> RequestBodyDeadlineLayer {
    RequestBodyDeadlineLayer::new(BODY_TIMEOUT)
}

/// Many systems allow 1,024 open files until a program asks for more.
pub(crate) fn raise_open_file_limit() {
    if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
        // macOS refuses more than this, whatever its hard limit says.
        let _ = setrlimit(Resource::RLIMIT_NOFILE, soft.max(hard.min(10_240)), hard);
    }
}

/// Leaves half of the open files for the database, queues, webhooks and uploads.
pub(crate) fn connections_that_fit(wanted: usize) -> usize {
    let files = getrlimit(Resource::RLIMIT_NOFILE).map_or(u64::MAX, |(soft, _)| soft);
    wanted.min(usize::try_from(files / 2).unwrap_or(usize::MAX))
}
