//! A worker's dead-letter routes.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::extract::State;
use chrono::{DateTime, Utc};
use nivaran_queue::internal::dead_letter_groups;
use nivaran_runtime::Problem;
use nivaran_runtime::extract::Json;
use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use crate::heartbeat::Depths;
use crate::worker::Worker;
use crate::{ApiError, Caller, audit};

#[derive(Serialize, ToSchema)]
pub struct DeadLetters {
    #[schema(example = "domain-events")]
    queue: String,
    /// Messages in the dead-letter queue, by its own approximate count. Null if it does not answer.
    depth: Option<u64>,
    /// Dead letters with no failure on record, such as those of a worker that died at every delivery.
    unexplained: Option<u64>,
    /// The 100 commonest causes. A message is listed from its last failed delivery, and reaches the
    /// dead-letter queue one visibility timeout later.
    causes: Vec<Cause>,
}

#[derive(Serialize, ToSchema)]
struct Cause {
    /// `transient` or `permanent`.
    #[schema(example = "permanent")]
    class: String,
    #[schema(example = "unknown event type RefundIssued")]
    cause: String,
    count: i64,
    /// The 50 that failed last.
    messages: Vec<DeadLetter>,
}

#[derive(Serialize, ToSchema)]
struct DeadLetter {
    /// The event id, or `msg_` and a digest of the body.
    #[schema(example = "evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B")]
    id: String,
    /// What it was about, such as the file that could not be ingested.
    subject: Option<String>,
    first_failed_at: DateTime<Utc>,
    last_failed_at: DateTime<Utc>,
}

/// List dead letters by cause
#[utoipa::path(get, path = "/v1/dlq", operation_id = "list_dead_letters", tag = "dead letters",
    responses((status = 200, description = "The depth and the recorded causes", body = DeadLetters)))]
pub async fn list(State(worker): State<Arc<Worker>>) -> Result<Json<DeadLetters>, ApiError> {
    let queue = worker.consumer.queue();
    let depth = Depths::of(queue).await.ok().and_then(|depths| depths.dead_letters);
    let mut causes = Vec::new();
    for group in dead_letter_groups(&worker.pool, queue.name()).await? {
        let messages = group.messages.into_iter();
        let messages = messages.map(|dead| DeadLetter {
            id: dead.id,
            subject: dead.subject,
            first_failed_at: dead.first_failed_at,
            last_failed_at: dead.last_failed_at,
        });
        causes.push(Cause {
            class: group.class,
            cause: group.cause,
            count: group.count,
            messages: messages.collect(),
        });
    }
    let explained = causes.iter().map(|cause| cause.count.unsigned_abs()).sum();
    Ok(Json(DeadLetters {
        queue: queue.name().into(),
        depth,
        unexplained: depth.map(|depth| depth.saturating_sub(explained)),
        causes,
    }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RedriveRequest {
    /// Only these dead letters. Left out, all.
    #[schema(example = json!(["evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B"]))]
    ids: Option<BTreeSet<String>>,
}

#[derive(Serialize, ToSchema)]
pub struct Redriven {
    moved: usize,
    /// False if time ran out first; call again.
    complete: bool,
}

/// Move dead letters back to their queue
///
/// Each gets its full number of deliveries again. An event that has taken effect meanwhile repeats nothing.
#[utoipa::path(post, path = "/v1/dlq/redrive", operation_id = "redrive_dead_letters", tag = "dead letters", request_body = RedriveRequest,
    responses((status = 200, description = "How many were moved", body = Redriven)))]
pub async fn redrive(
    State(worker): State<Arc<Worker>>,
    caller: Caller,
    Json(request): Json<RedriveRequest>,
) -> Result<Json<Redriven>, ApiError> {
    let queue = worker.consumer.queue().name().to_owned();
    // Recorded first: a queue cannot share the transaction, and an action must not go unrecorded.
    audit::record(&worker.pool, &caller.name, "dlq.redrive", &queue, json!({ "ids": request.ids })).await?;
    let done = to_the_end(async move { worker.consumer.redrive(request.ids.as_ref(), worker.bound).await })
        .await??;
    Ok(Json(Redriven { moved: done.moved.len(), complete: done.complete }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DiscardRequest {
    #[schema(min_items = 1, example = json!(["evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B"]))]
    ids: BTreeSet<String>,
    /// For the audit log.
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Discarded {
    discarded: Vec<String>,
    /// Not in the dead-letter queue, or not reached in time.
    not_found: Vec<String>,
    /// False if time ran out first.
    complete: bool,
}

/// Delete dead letters, keeping a copy
///
/// The copy stays in `ops.failed_messages`. A discarded event has no effect unless it is replayed.
#[utoipa::path(post, path = "/v1/dlq/discard", operation_id = "discard_dead_letters", tag = "dead letters", request_body = DiscardRequest,
    responses((status = 200, description = "Which were deleted", body = Discarded)))]
pub async fn discard(
    State(worker): State<Arc<Worker>>,
    caller: Caller,
    Json(request): Json<DiscardRequest>,
) -> Result<Json<Discarded>, ApiError> {
    if request.ids.is_empty() {
        return Err(Problem::invalid("ids", "name at least one dead letter").into());
    }
    let detail = json!({ "ids": request.ids, "reason": request.reason });
    audit::record(&worker.pool, &caller.name, "dlq.discard", worker.consumer.queue().name(), detail).await?;
    let done = to_the_end(async move { worker.consumer.discard(&request.ids, worker.bound).await }).await??;
    Ok(Json(Discarded { discarded: done.discarded, not_found: done.not_found, complete: done.complete }))
}

/// A caller that hangs up must not leave dead letters hidden or half moved.
async fn to_the_end<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Result<T, Problem> {
    tokio::spawn(work).await.map_err(Problem::internal)
}
