//! The two ways to make a worker work outside loop mode: an operator's trigger, and a Lambda event.

use std::sync::Arc;

use crate::{Problem, telemetry};
use axum::body::Body;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use nivaran_auth::audit;
use nivaran_queue::Processor;
use nivaran_wire::WorkerTriggered;
use serde_json::json;

use super::{Call, Worker};
use crate::service::lambda::{self, LambdaEvent};

pub(super) async fn trigger<P: Processor>(
    call: Call<P>,
    _: (),
    _: (),
) -> Result<WorkerTriggered, Problem> {
    let queue_name = call.app.consumer.queue().name();
    let (pool, actor) = (&call.app.pool, &call.caller.name);
    audit::record(pool, actor, "worker.trigger", queue_name, json!({})).await?;
    drain_and_maintain(&call.app).await
}

pub(super) async fn lambda_event<P: Processor>(
    Extension(worker): Extension<Arc<Worker<P>>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Problem> {
    let answer = match LambdaEvent::read(&headers, body).await? {
        LambdaEvent::Scheduled => {
            // A frozen Lambda sends no heartbeats by itself.
            let heartbeat = worker.heartbeat.beat(Some(worker.consumer.queue()));
            let (done, _) = tokio::join!(drain_and_maintain(&worker), heartbeat);
            done.map(Json).into_response()
        }
        LambdaEvent::Messages(messages) => {
            // The last quarter is for recording failures. If even that hangs, every message counts
            // as failed.
            let work = worker
                .consumer
                .process_within(&messages, worker.time_limit * 3 / 4);
            let outcomes = tokio::time::timeout(worker.time_limit, work)
                .await
                .unwrap_or_default();
            Json(lambda::batch_item_failures(&messages, &outcomes)).into_response()
        }
    };
    telemetry::flush().await;
    Ok(answer)
}

/// The queue gets only half of the time, so that a backlog cannot keep the maintenance from
/// running.
async fn drain_and_maintain<P: Processor>(worker: &Worker<P>) -> Result<WorkerTriggered, Problem> {
    worker.maintenance.before_drain().await?;
    let drained = worker.consumer.drain(worker.time_limit / 2).await;
    worker
        .maintenance
        .after_drain(worker.time_limit / 2)
        .await?;
    let tally = drained?;
    Ok(WorkerTriggered {
        processed: tally.processed,
        duplicates: tally.duplicates,
        failed: tally.failed,
    })
}
