//! A worker's dead-letter routes.

use std::sync::Arc;

use crate::Problem;
use crate::page::Paging;
use nivaran_auth::audit::{self, Intent};
use nivaran_queue::{Processor, QueueError};
use nivaran_wire::{
    DeadLetters, DiscardRequest, Discarded, FailedMessage, FailedMessageQuery, Page,
    RedriveRequest, Redriven,
};
use serde_json::{Value, json};

use super::{Call, Worker};

pub(super) async fn list_dead_letters<P: Processor>(
    call: Call<P>,
    _: (),
    _: (),
) -> Result<DeadLetters, Problem> {
    Ok(call.app.consumer.dead_letters().await?)
}

pub(super) async fn list_failed_messages<P: Processor>(
    call: Call<P>,
    _: (),
    query: FailedMessageQuery,
) -> Result<Page<FailedMessage>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let rows = (call.app.consumer)
        .failed_messages(
            query.id.as_deref(),
            paging.after.clone(),
            paging.rows_to_fetch(),
        )
        .await?;
    Ok(paging.page(rows, |last| {
        (last.message.first_failed_at, last.message.id.clone())
    }))
}

pub(super) async fn redrive_dead_letters<P: Processor>(
    call: Call<P>,
    _: (),
    request: RedriveRequest,
) -> Result<Redriven, Problem> {
    let intent = begin(&call, "dlq.redrive", json!(request)).await?;
    let consumer = call.app.consumer.clone();
    let time_limit = call.app.time_limit;
    let redrive = async move { consumer.redrive(request.ids.as_ref(), time_limit).await };
    let outcome =
        |done: &Redriven| (done.moved > 0).then(|| json!({ "moved": done.moved, "ids": done.ids }));
    run_and_audit(call.app, intent, redrive, outcome).await
}

pub(super) async fn discard_dead_letters<P: Processor>(
    call: Call<P>,
    _: (),
    request: DiscardRequest,
) -> Result<Discarded, Problem> {
    if request.ids.is_empty() {
        return Err(Problem::invalid("ids", "name at least one dead letter"));
    }
    let intent = begin(&call, "dlq.discard", json!(request)).await?;
    let consumer = call.app.consumer.clone();
    let time_limit = call.app.time_limit;
    let discard = async move { consumer.discard(&request.ids, time_limit).await };
    let outcome =
        |done: &Discarded| (!done.discarded.is_empty()).then(|| json!({ "ids": done.discarded }));
    run_and_audit(call.app, intent, discard, outcome).await
}

async fn begin<P: Processor>(call: &Call<P>, action: &str, request: Value) -> sqlx::Result<Intent> {
    let worker = &call.app;
    // core-api does this every minute, but an installation may run without core-api.
    audit::record_abandoned(&worker.pool).await?;
    let queue_name = worker.consumer.queue().name();
    Intent::begin(&worker.pool, &call.caller.name, action, queue_name, request).await
}

/// Runs `work`, and gives the audit log its `outcome`, if it had one.
///
/// It runs in a task of its own, so that a caller who hangs up does not leave dead letters hidden
/// or half moved.
async fn run_and_audit<P: Processor, T: Send + 'static>(
    worker: Arc<Worker<P>>,
    intent: Intent,
    work: impl Future<Output = Result<T, QueueError>> + Send + 'static,
    outcome: fn(&T) -> Option<Value>,
) -> Result<T, Problem> {
    let task = tokio::spawn(async move {
        let result = work.await;
        let outcome = match &result {
            Ok(done) => outcome(done),
            Err(error) => Some(json!({ "outcome": "unknown", "error": error.to_string() })),
        };
        if let Err(error) = intent.finish(&worker.pool, outcome).await {
            tracing::warn!(%error, "the audit log will have this action without its outcome");
        }
        result
    });
    let result = task.await.map_err(Problem::internal)?;
    Ok(result?)
}
