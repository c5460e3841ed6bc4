//! Applies each event's effect once, fires timers, opens cases unasked, and reconciles the queue
//! with the outbox.

mod handlers;
mod maintenance;
mod unasked;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chrono::{NaiveDate, TimeDelta};
use nivaran_domain::time::parse_date;
use nivaran_domain::{Channel, Paise, Policy};
use nivaran_outbox::{Handlers, Upkeep, UpkeepSettings};
use nivaran_queue::Consumer;
use nivaran_server::settings::{duration, positive_duration};
use nivaran_server::{CancellationToken, Running};
use nivaran_service::queues::{AwsSettings, QueueAddress};
use nivaran_service::worker::{self, WorkerSettings};
use nivaran_service::{Mode, ModeSettings, Service, ServiceSettings};
use nivaran_store::rules_file;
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
    /// core-api's rules file, which is read only with --unasked-from
    #[arg(long, env = "NIVARAN_RULES_FILE")]
    pub rules_file: Option<PathBuf>,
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
        default_value_t = 80,
        value_parser = clap::value_parser!(i16).range(0..=100),
    )]
    pub aml_threshold: i16,
    #[command(flatten)]
    pub reversal: ReversalSettings,
    /// Refund and compensate the failed payments begun on this IST date or later, without a
    /// complaint
    #[arg(long, env = "NIVARAN_UNASKED_FROM", value_name = "DATE", value_parser = parse_date)]
    pub unasked_from: Option<NaiveDate>,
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

// What is reversed without a supervisor. A doc comment here would become the program's help.
#[derive(Debug, Clone, clap::Args)]
#[group(id = "reversal")]
pub struct ReversalSettings {
    /// The largest payment that is reversed automatically; 0 turns that off
    #[arg(
        long,
        env = "NIVARAN_AUTO_REVERSE_LIMIT_PAISE",
        default_value_t = 10_000_000,
        value_parser = clap::value_parser!(i64).range(0..),
    )]
    pub auto_reverse_limit_paise: i64,
    /// The channels on which a confirmed failure is reversed automatically, separated by commas
    #[arg(
        long,
        env = "NIVARAN_AUTO_REVERSE_CHANNELS",
        default_value = "upi_p2p,upi_p2m",
        value_delimiter = ',',
        value_parser = channel,
    )]
    pub auto_reverse_channels: Vec<Channel>,
}

impl ReversalSettings {
    /// The default policy, with these settings.
    pub fn policy(&self) -> Policy {
        Policy {
            auto_reverse_limit: Paise(self.auto_reverse_limit_paise),
            auto_reverse_channels: self.auto_reverse_channels.clone(),
            ..Policy::default()
        }
    }
}

fn channel(text: &str) -> Result<Channel, String> {
    let found = Channel::ALL
        .iter()
        .find(|channel| channel.as_str() == text.trim());
    found.copied().ok_or_else(|| {
        let names: Vec<_> = Channel::ALL
            .iter()
            .map(|channel| channel.as_str())
            .collect();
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
        rules_file,
        service,
        mode,
        aws,
        worker,
        own,
    } = settings;
    // Without automatic cases the worker needs no rules, and may have been given a path that only
    // core-api can read.
    let rules = rules_file::read(rules_file.as_deref().filter(|_| own.unasked_from.is_some()))?;
    let mut service = Service::open(
        NAME,
        service,
        &[nivaran_outbox::SCHEMA, nivaran_store::SCHEMA],
    )
    .await?;
    if own.unasked_from.is_some() {
        service.report_fingerprint(rules_file::fingerprint(&rules));
    }
    let pool = service.pools.work.clone();
    let queue = aws
        .open(
            &address,
            &outbox_relay::events_queue(),
            &service.pools.queue,
        )
        .await?;

    let reminder_lead = TimeDelta::from_std(own.reminder_lead)?;
    let policy = Arc::new(Policy {
        rules,
        reminder_lead,
        unasked_from: own.unasked_from,
        ..own.reversal.policy()
    });
    let mut handlers = register(
        service
            .at_start(Handlers::register(pool.clone(), NAME, &*queue))
            .await?,
        &policy,
        own.aml_threshold,
    );
    // Only a loop can hold an event until its payment is free.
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
        policy,
        aml_threshold: own.aml_threshold,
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

pub fn openapi() -> utoipa::openapi::OpenApi {
    worker::openapi(
        "Nivaran events-worker",
        "Applies domain events, and holds their dead letters.",
    )
}
