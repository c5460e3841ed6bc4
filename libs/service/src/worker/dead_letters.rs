//! A worker's dead-letter routes.
//!
//! Each action is written to the audit log first: a queue cannot share the transaction, and an
//! action must not go unrecorded.

use std::sync::Arc;

use axum::extract::State;
use nivaran_auth::{Caller, audit};
use nivaran_operator::{DeadLetters, DiscardRequest, Discarded, RedriveRequest, Redriven};
use nivaran_queue::QueueError;
use nivaran_server::Problem;
use nivaran_server::extract::Json;
use serde_json::json;

use super::Worker;
use crate::queues::queue_unavailable;

/// List dead letters by cause
#[utoipa::path(
    get,
    path = "/v1/dlq",
    tag = "dead letters",
    responses(
        (status = 200, description = "The depth and the recorded causes", body = DeadLetters)
    ),
)]
pub(super) async fn list_dead_letters(
    State(worker): State<Arc<Worker>>,
) -> Result<Json<DeadLetters>, Problem> {
    Ok(Json(worker.consumer.dead_letters().await?))
}

/// Move dead letters back to their queue
///
/// Each gets its full number of deliveries again. An event that has taken effect meanwhile repeats
/// nothing.
#[utoipa::path(
    post,
    path = "/v1/dlq/redrive",
    tag = "dead letters",
    request_body = RedriveRequest,
    responses((status = 200, description = "How many were moved", body = Redriven)),
)]
pub(super) async fn redrive_dead_letters(
    State(worker): State<Arc<Worker>>,
    caller: Caller,
    Json(request): Json<RedriveRequest>,
) -> Result<Json<Redriven>, Problem> {
    let queue_name = worker.consumer.queue().name();
    audit::record(
        &worker.pool,
        &caller.name,
        "dlq.redrive",
        queue_name,
        json!(request),
    )
    .await?;
    run_uncancelled(async move {
        worker
            .consumer
            .redrive(request.ids.as_ref(), worker.time_limit)
            .await
    })
    .await
}

/// Delete dead letters, keeping a copy
///
/// The copy stays in `ops.failed_messages`. A discarded event has no effect unless it is replayed.
#[utoipa::path(
    post,
    path = "/v1/dlq/discard",
    tag = "dead letters",
    request_body = DiscardRequest,
    responses((status = 200, description = "Which were deleted", body = Discarded)),
)]
pub(super) async fn discard_dead_letters(
    State(worker): State<Arc<Worker>>,
    caller: Caller,
    Json(request): Json<DiscardRequest>,
) -> Result<Json<Discarded>, Problem> {
    if request.ids.is_empty() {
        return Err(Problem::invalid("ids", "name at least one dead letter"));
    }
    let queue_name = worker.consumer.queue().name();
    audit::record(
        &worker.pool,
        &caller.name,
        "dlq.discard",
        queue_name,
        json!(request),
    )
    .await?;
    run_uncancelled(async move {
        worker
            .consumer
            .discard(&request.ids, worker.time_limit)
            .await
    })
    .await
}

/// Runs `work` in a task of its own, so that a caller who hangs up does not leave dead letters
/// hidden or half moved.
async fn run_uncancelled<T: Send + 'static>(
    work: impl Future<Output = Result<T, QueueError>> + Send + 'static,
) -> Result<Json<T>, Problem> {
    let result = tokio::spawn(work).await.map_err(Problem::internal)?;
    result.map(Json).map_err(queue_unavailable)
}
