//! A service that consumes a queue: its settings, its routes and its loop.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::post;
use futures_util::future::BoxFuture;
use nivaran_queue::internal::{self, Discarded, Redriven};
use nivaran_queue::{Consumer, ConsumerSettings, Message, Outcome, Processor, Queue, QueueError, Tally};
use nivaran_runtime::extract::Json;
use nivaran_runtime::settings::positive_duration;
use nivaran_runtime::{CancellationToken, telemetry};
use serde::Serialize;
use serde_json::{Value, json};
use sqlx::PgPool;
use tokio::net::TcpListener;
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::heartbeat::Heartbeat;
use crate::lambda::{self, LambdaEvent};
use crate::{ApiError, Caller, Mode, ModeSettings, Role, Service, allow, audit, dead_letters};

#[derive(Debug, Clone, clap::Args)]
pub struct WorkerSettings {
    /// Batches received and applied at once
    #[arg(long, env = "NIVARAN_WORKER_CONCURRENCY", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub worker_concurrency: u16,
    /// The long poll, of at most 20 s. On SQS a shutdown waits for it
    #[arg(long, env = "NIVARAN_POLL_WAIT", default_value = "20s", value_parser = positive_duration)]
    pub poll_wait: Duration,
    /// How long a handler may take [default: 30s for an event, 5m for a document]
    #[arg(long, env = "NIVARAN_HANDLER_TIMEOUT", value_parser = positive_duration)]
    pub handler_timeout: Option<Duration>,
}

impl WorkerSettings {
    pub fn consumer(&self) -> ConsumerSettings {
        let mut settings = ConsumerSettings::default();
        settings.concurrency = self.worker_concurrency.into();
        settings.poll_wait = self.poll_wait;
        settings.handler_timeout = self.handler_timeout.unwrap_or(settings.handler_timeout);
        settings
    }
}

/// A [`Consumer`] with its processor's type erased, since routes cannot be generic.
#[async_trait]
pub(crate) trait AnyConsumer: Send + Sync {
    fn queue(&self) -> &dyn Queue;
    async fn process(&self, messages: &[Message], bound: Duration) -> Vec<Outcome>;
    async fn drain(&self, bound: Duration) -> Result<Tally, QueueError>;
    async fn redrive(&self, only: Option<&BTreeSet<String>>, bound: Duration)
    -> Result<Redriven, QueueError>;
    async fn discard(&self, ids: &BTreeSet<String>, bound: Duration) -> Result<Discarded, QueueError>;
}

#[async_trait]
impl<P: Processor> AnyConsumer for Consumer<P> {
    fn queue(&self) -> &dyn Queue {
        self.queue()
    }

    async fn process(&self, messages: &[Message], bound: Duration) -> Vec<Outcome> {
        self.process_within(messages, bound).await
    }

    async fn drain(&self, bound: Duration) -> Result<Tally, QueueError> {
        self.drain(bound).await
    }

    async fn redrive(
        &self,
        only: Option<&BTreeSet<String>>,
        bound: Duration,
    ) -> Result<Redriven, QueueError> {
        internal::redrive(self, only, bound).await
    }

    async fn discard(&self, ids: &BTreeSet<String>, bound: Duration) -> Result<Discarded, QueueError> {
        internal::discard(self, ids, bound).await
    }
}

/// A worker's work besides its queue, such as timers.
pub trait Chores: Send + Sync + 'static {
    /// Does them again and again until `stop`.
    fn run<'a>(&'a self, stop: &'a CancellationToken) -> BoxFuture<'a, ()>;
    /// Does those that can put messages on the queue, before a trigger works it off.
    fn before_trigger(&self) -> BoxFuture<'_, Result<(), ApiError>> {
        Box::pin(async { Ok(()) })
    }
    /// Does the rest, starting nothing after `bound`.
    fn after_trigger(&self, _bound: Duration) -> BoxFuture<'_, Result<(), ApiError>> {
        Box::pin(async { Ok(()) })
    }
}

pub struct Worker {
    pub(crate) consumer: Arc<dyn AnyConsumer>,
    pub(crate) pool: PgPool,
    pub(crate) bound: Duration,
    chores: Arc<dyn Chores>,
    heartbeat: Arc<Heartbeat>,
}

pub fn openapi(title: &str, summary: &str) -> utoipa::openapi::OpenApi {
    OpenApiRouter::with_openapi(nivaran_runtime::openapi::spec(title, summary, &[]))
        .merge(routes())
        .into_openapi()
}

fn routes() -> OpenApiRouter<Arc<Worker>> {
    const OPERATOR: &[Role] = &[Role::Operator];
    OpenApiRouter::new()
        .routes(allow(OPERATOR, routes!(trigger)))
        .routes(allow(OPERATOR, routes!(dead_letters::list)))
        .routes(allow(OPERATOR, routes!(dead_letters::redrive)))
        .routes(allow(OPERATOR, routes!(dead_letters::discard)))
}

/// Runs a worker until `stop`.
pub async fn serve<P: Processor>(
    mut service: Service,
    consumer: Arc<Consumer<P>>,
    chores: Arc<dyn Chores>,
    mode: ModeSettings,
    listener: TcpListener,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    consumer.register_metrics(service.metrics());
    let (pool, heartbeat) = (service.pool.clone(), service.heartbeat.clone());
    let worker = Worker {
        consumer: consumer.clone(),
        pool,
        bound: mode.trigger_timeout,
        chores: chores.clone(),
        heartbeat,
    };
    let mut routes = axum::Router::from(routes());
    if mode.mode == Mode::Lambda {
        routes = routes.route("/events", post(lambda_event));
    }
    let work = async {
        if mode.mode == Mode::Loop {
            tokio::join!(consumer.run(stop), chores.run(stop));
        }
    };
    service.serve(routes.with_state(Arc::new(worker)), listener, stop, Some(consumer.queue()), work).await
}

#[derive(Serialize, ToSchema)]
struct WorkedOff {
    /// Messages that took effect.
    processed: u64,
    /// Messages that had taken effect before.
    duplicates: u64,
    /// Messages that went back to the queue.
    failed: u64,
}

impl Worker {
    /// Half the time is the queue's, so that a backlog cannot starve the chores.
    async fn work_off(&self) -> Result<WorkedOff, ApiError> {
        self.chores.before_trigger().await?;
        let drained = self.consumer.drain(self.bound / 2).await;
        self.chores.after_trigger(self.bound / 2).await?;
        let Tally { processed, duplicates, failed, .. } = drained?;
        Ok(WorkedOff { processed, duplicates, failed })
    }
}

/// Work off what is waiting
///
/// Handles the waiting messages and the due timers, within `NIVARAN_TRIGGER_TIMEOUT`.
#[utoipa::path(post, path = "/v1/trigger", tag = "work", responses((status = 200, description = "What was done", body = WorkedOff)))]
async fn trigger(State(worker): State<Arc<Worker>>, caller: Caller) -> Result<Json<WorkedOff>, ApiError> {
    audit::record(&worker.pool, &caller.name, "worker.trigger", worker.consumer.queue().name(), json!({}))
        .await?;
    worker.work_off().await.map(Json)
}

async fn lambda_event(
    State(worker): State<Arc<Worker>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, ApiError> {
    let answer = match LambdaEvent::read(&headers, body).await? {
        LambdaEvent::Scheduled => {
            // A frozen Lambda sends no heartbeats by itself.
            let (worked, _) =
                tokio::join!(worker.work_off(), worker.heartbeat.beat(Some(worker.consumer.queue())));
            worked.map(|worked| json!(worked))
        }
        LambdaEvent::Messages(messages) => {
            // The last quarter is for recording failures. If even that hangs, every message counts as failed.
            let work = worker.consumer.process(&messages, worker.bound * 3 / 4);
            let outcomes = tokio::time::timeout(worker.bound, work).await.unwrap_or_default();
            Ok(lambda::batch_item_failures(&messages, &outcomes))
        }
    };
    telemetry::flush().await;
    answer.map(Json)
}
