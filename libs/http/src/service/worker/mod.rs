//! A service that consumes a queue: its settings, its loop, and the routes for operators and for
//! Lambda.

mod dead_letters;
mod trigger;

use std::sync::Arc;
use std::time::Duration;

use crate::settings::positive_duration;
use crate::{CancellationToken, Problem};
use async_trait::async_trait;
use axum::Extension;
use axum::routing::post;
use nivaran_queue::{Consumer, ConsumerSettings, Processor};
use nivaran_wire::operator::endpoints::*;
use sqlx::PgPool;
use tokio::net::TcpListener;

use self::dead_letters::{
    discard_dead_letters, list_dead_letters, list_failed_messages, redrive_dead_letters,
};
use crate::service::heartbeat::Heartbeat;
use crate::service::{Mode, ModeSettings, Route, Service, router};

#[derive(Debug, Clone, clap::Args)]
pub struct WorkerSettings {
    /// Batches received and applied at once
    #[arg(
        long,
        env = "NIVARAN_WORKER_CONCURRENCY",
        default_value_t = 4,
        value_parser = clap::value_parser!(u16).range(1..=256),
    )]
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

/// A worker's work besides its queue, such as firing timers.
#[async_trait]
pub trait Maintenance: Send + Sync + 'static {
    /// In loop mode: does the work again and again, until `stop` is cancelled.
    async fn run(&self, stop: &CancellationToken);

    /// On a trigger, before the queue is drained: does the work that can put messages on it.
    async fn before_drain(&self) -> Result<(), Problem> {
        Ok(())
    }

    /// On a trigger, after the queue is drained: does the rest, and starts nothing after
    /// `time_limit`.
    async fn after_drain(&self, _time_limit: Duration) -> Result<(), Problem> {
        Ok(())
    }
}

/// What the routes work with.
struct Worker<P: Processor> {
    consumer: Arc<Consumer<P>>,
    maintenance: Arc<dyn Maintenance>,
    heartbeat: Arc<Heartbeat>,
    pool: PgPool,
    /// How long one request keeps taking on work.
    time_limit: Duration,
}

type Call<P> = super::Call<Worker<P>>;

/// The routes that every worker has.
pub fn routes<P: Processor>() -> Vec<Route> {
    vec![
        Route::new(TRIGGER_WORKER, trigger::trigger::<P>),
        Route::new(LIST_DEAD_LETTERS, list_dead_letters::<P>),
        Route::new(LIST_FAILED_MESSAGES, list_failed_messages::<P>),
        Route::new(REDRIVE_DEAD_LETTERS, redrive_dead_letters::<P>),
        Route::new(DISCARD_DEAD_LETTERS, discard_dead_letters::<P>),
    ]
}

/// Runs a worker until `stop` is cancelled.
pub async fn serve<P: Processor>(
    mut service: Service,
    consumer: Arc<Consumer<P>>,
    maintenance: Arc<dyn Maintenance>,
    mode: ModeSettings,
    handler_timeout: Duration,
    listener: TcpListener,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    consumer.register_metrics(service.metrics());
    service.report_mode(mode.mode);
    // A trigger's last batch may run for a handler timeout beyond the trigger's own.
    service.allow_long_requests(mode.trigger_timeout + handler_timeout);
    let worker = Worker {
        consumer: consumer.clone(),
        maintenance: maintenance.clone(),
        heartbeat: service.heartbeat.clone(),
        pool: service.pools.work.clone(),
        time_limit: mode.trigger_timeout,
    };
    let mut routes = router(routes::<P>());
    if mode.mode == Mode::Lambda {
        routes = routes.route("/events", post(trigger::lambda_event::<P>));
    }
    let routes = routes.layer(Extension(Arc::new(worker)));
    let work = async {
        if mode.mode == Mode::Loop {
            tokio::join!(consumer.run(stop), maintenance.run(stop));
        }
    };
    let queue = Some(consumer.queue());
    service
        .serve(routes, listener, stop, queue, Box::pin(work))
        .await
}
