//! Applies each event's effect once, fires timers, opens cases for failed payments that nobody has
//! complained of, and reconciles the queue with the outbox.

mod handlers;
mod maintenance;
mod unasked;

use std::sync::Arc;
use std::time::Duration;

use chrono::{NaiveDate, TimeDelta};
use nivaran_desk::policy::{self, Part, Policies};
use nivaran_domain::time::parse_date;
use nivaran_domain::{Channel, Paise, WorkerPolicy};
use nivaran_http::service::worker::{self, WorkerSettings};
use nivaran_http::service::{Mode, ModeSettings, Service, ServiceSettings};
use nivaran_http::settings::{OrOff, duration, positive_duration};
use nivaran_http::{CancellationToken, Running};
use nivaran_outbox::{Handlers, Upkeep, UpkeepSettings};
use nivaran_queue::Consumer;
use nivaran_queue::address::{AwsSettings, QueueAddress};
use tokio::net::TcpListener;

pub use crate::handlers::register;
use crate::maintenance::TimersAndUpkeep;
pub use crate::unasked::{Forecast, forecast};

/// The consumer's name in `ops.processed_events`, and its name as an actor. It must never change.
pub const NAME: &str = "events-worker";

#[derive(Debug, Clone, clap::Args)]
#[group(id = "events-worker")]
pub struct Settings {
    /// The queue to consume: an SQS URL, or `postgres`
    #[arg(long, env = "NIVARAN_EVENTS_QUEUE")]
    pub events_queue: QueueAddress,
    #[command(flatten)]
    pub service: ServiceSettings,
    #[command(flatten)]
    pub mode: ModeSettings,
    #[command(flatten)]
    pub aws: AwsSettings,
    #[command(flatten)]
    pub worker: WorkerSettings,
    #[command(flatten)]
    pub own: OwnSettings,
}

#[derive(Debug, Clone, clap::Args)]
#[group(id = "events-worker-own")]
pub struct OwnSettings {
    /// The risk score from which a flag is escalated to AML
    #[arg(
        long,
        env = "NIVARAN_AML_THRESHOLD",
        default_value_t = WorkerPolicy::default().aml_threshold,
        value_parser = clap::value_parser!(i16).range(0..=100),
    )]
    pub aml_threshold: i16,
    /// The largest payment that is reversed automatically; 0 turns that off
    #[arg(
        long,
        env = "NIVARAN_AUTO_REVERSE_LIMIT_PAISE",
        default_value_t = WorkerPolicy::default().auto_reverse_limit_paise.0,
        value_parser = clap::value_parser!(i64).range(0..),
    )]
    pub auto_reverse_limit_paise: i64,
    /// The channels on which a confirmed failure is reversed automatically, separated by commas
    #[arg(
        long,
        env = "NIVARAN_AUTO_REVERSE_CHANNELS",
        default_value = "upi_p2p,upi_p2m",
        value_delimiter = ',',
        value_parser = parse_channel,
    )]
    pub auto_reverse_channels: Vec<Channel>,
    /// How long after a payment's start it may be reversed automatically. Until then the switch
    /// may still reverse it itself
    #[arg(long, env = "NIVARAN_AUTO_REVERSE_AFTER", default_value = "2h", value_parser = duration)]
    pub auto_reverse_after: Duration,
    /// Refund and compensate the failed payments begun on this IST date or later, without a
    /// complaint; or `off` [default: the day of installation]
    #[arg(
        long,
        env = "NIVARAN_UNASKED_FROM",
        value_name = "DATE",
        value_parser = |text: &str| OrOff::parse(text, parse_date),
    )]
    pub unasked_from: Option<OrOff<NaiveDate>>,
    /// How long before its deadline a dispute gets its reminder
    #[arg(long, env = "NIVARAN_REMINDER_LEAD", default_value = "6h", value_parser = duration)]
    pub reminder_lead: Duration,
    /// The most events that share a transaction, when there is a backlog
    #[arg(
        long,
        env = "NIVARAN_WORKER_BATCH_SIZE",
        default_value_t = 100,
        value_parser = clap::value_parser!(u16).range(1..=1000),
    )]
    pub worker_batch_size: u16,
    /// How long an event must be missing from the queue before it is published again
    #[arg(
        long,
        env = "NIVARAN_RECONCILE_GRACE",
        default_value = "5m",
        value_parser = positive_duration,
    )]
    pub reconcile_grace: Duration,
}

impl OwnSettings {
    fn policy(&self, installed_on: NaiveDate) -> anyhow::Result<WorkerPolicy> {
        Ok(WorkerPolicy {
            auto_reverse_limit_paise: Paise(self.auto_reverse_limit_paise),
            auto_reverse_channels: self.auto_reverse_channels.clone(),
            auto_reverse_after: TimeDelta::from_std(self.auto_reverse_after)?,
            reminder_lead: TimeDelta::from_std(self.reminder_lead)?,
            unasked_from: self
                .unasked_from
                .map_or(Some(installed_on), |given| given.0),
            aml_threshold: self.aml_threshold,
        })
    }
}

pub fn parse_channel(text: &str) -> Result<Channel, String> {
    let found = Channel::ALL.iter().find(|it| it.as_str() == text.trim());
    found.copied().ok_or_else(|| {
        let names = Vec::from_iter(Channel::ALL.iter().map(|it| it.as_str()));
        format!("the channels are {}", names.join(", "))
    })
}

/// Runs the service until `stop` is cancelled.
pub fn run(settings: Settings, listener: TcpListener, stop: CancellationToken) -> Running {
    Box::pin(serve(settings, listener, stop))
}

async fn serve(
    settings: Settings,
    listener: TcpListener,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let Settings {
        events_queue: address,
        service,
        mode,
        aws,
        worker,
        own,
    } = settings;
    let mut service = Service::open(
        NAME,
        service,
        &[nivaran_outbox::SCHEMA, nivaran_desk::SCHEMA],
    )
    .await?;
    let pool = service.pools.work.clone();
    service
        .at_start(nivaran_desk::events::register(&pool))
        .await?;
    let queue = aws
        .open(
            &address,
            &nivaran_http::service::events_queue(),
            &service.pools.queue,
        )
        .await?;

    let installed_on = service.at_start(policy::installation_day(&pool)).await?;
    let own_policy = own.policy(installed_on)?;
    service
        .at_start(policy::store(&pool, NAME, Part::Worker(&own_policy)))
        .await?;
    let policies = Policies::default();
    let mut handlers = register(
        service
            .at_start(Handlers::register(pool.clone(), NAME, &*queue))
            .await?,
        &policies,
    );
    // Only loop mode can retry an event in the background until its payment is unlocked.
    if mode.mode == Mode::Loop {
        handlers = handlers.yielding_to_locks();
    }
    handlers.register_metrics(service.metrics());
    let mut consumer_settings = worker.consumer();
    consumer_settings.batch_size = own.worker_batch_size.into();
    let handler_timeout = consumer_settings.handler_timeout;
    let consumer = Arc::new(Consumer::new(
        queue,
        pool.clone(),
        handlers,
        consumer_settings,
    ));

    let mut upkeep_settings = UpkeepSettings::default();
    upkeep_settings.reconcile_grace = own.reconcile_grace;
    // The relay prunes, since the retention is its setting.
    upkeep_settings.retention = None;
    let upkeep = Upkeep::new(consumer.clone(), upkeep_settings);
    upkeep.register_metrics(service.metrics());

    let maintenance = Arc::new(TimersAndUpkeep {
        pool,
        policies,
        upkeep,
    });
    worker::serve(
        service,
        consumer,
        maintenance,
        mode,
        handler_timeout,
        listener,
        &stop,
    )
    .await
}

pub fn openapi() -> serde_json::Value {
    nivaran_http::service::spec(
        "Nivaran events-worker",
        "Applies domain events, and holds their dead letters.",
        &worker::routes::<Handlers>(),
    )
}
