use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::post;
use nivaran_ops::lambda::LambdaEvent;
use nivaran_ops::{ApiError, Caller, Mode, Role, allow, audit};
use nivaran_runtime::extract::Json;
use nivaran_runtime::openapi::spec;
use nivaran_runtime::problem::MALFORMED;
use nivaran_runtime::telemetry;
use serde::Serialize;
use serde_json::json;
use tokio::time::Instant;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::App;

pub fn documented() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::with_openapi(spec("Nivaran outbox-relay", "Publishes the outbox to a queue.", &[]))
        .routes(allow(&[Role::Operator], routes!(trigger)))
}

pub fn router(mode: Mode) -> Router<Arc<App>> {
    let router = Router::from(documented());
    if mode == Mode::Lambda { router.route("/events", post(lambda_event)) } else { router }
}

#[derive(Serialize, ToSchema)]
struct Drained {
    /// Confirmed by the queue.
    published: u64,
    /// Not confirmed; they are sent again after a pause.
    failed: u64,
    /// Refused for their content; they wait for a replay or a discard.
    parked: u64,
}

/// Publish what is waiting
///
/// Drains the outbox, within `NIVARAN_TRIGGER_TIMEOUT`. An event that is backing off waits for its turn.
#[utoipa::path(post, path = "/v1/trigger", tag = "work", responses((status = 200, description = "What was done", body = Drained)))]
async fn trigger(State(app): State<Arc<App>>, caller: Caller) -> Result<Json<Drained>, ApiError> {
    audit::record(&app.pool, &caller.name, "relay.trigger", "outbox", json!({})).await?;
    drain(&app).await
}

async fn lambda_event(
    State(app): State<Arc<App>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Drained>, ApiError> {
    if let LambdaEvent::Messages(_) = LambdaEvent::read(&headers, body).await? {
        return Err(MALFORMED.because("The relay takes scheduled events, not messages.").into());
    }
    let drained = drain(&app).await;
    telemetry::flush().await;
    drained
}

async fn drain(app: &App) -> Result<Json<Drained>, ApiError> {
    let deadline = Instant::now() + app.trigger_timeout;
    let nivaran_outbox::Drained { published, failed, parked, .. } =
        app.relay.drain(app.trigger_timeout).await?;
    // Outside loop mode nothing else would prune.
    while Instant::now() < deadline && app.prune().await? {}
    Ok(Json(Drained { published, failed, parked }))
}
