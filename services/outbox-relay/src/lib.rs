//! Runs the relay, serves subscriptions, prunes the outbox, and reports its backlog. It knows no
//! banking.

mod backlog;
mod routes;

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use nivaran_http::operator::{LagGauges, Operations};
use nivaran_http::service::write::{WriteState, prune_all_idempotency_keys};
use nivaran_http::service::{Mode, ModeSettings, Service, ServiceSettings, events_queue};
use nivaran_http::settings::positive_duration;
use nivaran_http::{CancellationToken, Running};
use nivaran_outbox::subscriptions::{
    DispatchSettings, Dispatcher, GuardSettings, SecretsSettings, catalogue, webhooks,
};
use nivaran_outbox::{Relay, RelaySettings, Upkeep, UpkeepSettings, Waker};
use nivaran_postgres::every;
use nivaran_queue::address::{AwsSettings, QueueAddress};
use sqlx::PgPool;
use tokio::net::TcpListener;

use crate::backlog::BacklogGauges;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "outbox-relay")]
pub struct Settings {
    /// The queue to publish to: an SQS URL, or `postgres`
    #[arg(long, env = "NIVARAN_EVENTS_QUEUE")]
    pub events_queue: QueueAddress,
    #[command(flatten)]
    pub service: ServiceSettings,
    #[command(flatten)]
    pub mode: ModeSettings,
    #[command(flatten)]
    pub aws: AwsSettings,
    #[command(flatten)]
    pub guard: GuardSettings,
    #[command(flatten)]
    pub secrets: SecretsSettings,
    #[command(flatten)]
    pub own: OwnSettings,
}

#[derive(Debug, Clone, clap::Args)]
#[group(id = "outbox-relay-own")]
pub struct OwnSettings {
    /// Events that the relay claims and sends at once
    #[arg(
        long,
        env = "NIVARAN_RELAY_CLAIM_SIZE",
        default_value_t = 200,
        value_parser = clap::value_parser!(u16).range(1..=5000),
    )]
    pub relay_claim_size: u16,
    /// Claims under way at once while there is a backlog
    #[arg(
        long,
        env = "NIVARAN_RELAY_LANES",
        default_value_t = 6,
        value_parser = clap::value_parser!(u16).range(1..=64),
    )]
    pub relay_lanes: u16,
    /// How often the relay looks at the outbox when nothing has woken it
    #[arg(
        long,
        env = "NIVARAN_RELAY_POLL_INTERVAL",
        default_value = "1s",
        value_parser = positive_duration,
    )]
    pub relay_poll_interval: Duration,
    /// The longest pause before an unconfirmed event is sent again
    #[arg(
        long,
        env = "NIVARAN_RELAY_MAX_BACKOFF",
        default_value = "30s",
        value_parser = positive_duration,
    )]
    pub relay_max_backoff: Duration,
    /// How long an event that has taken effect stays in the outbox
    #[arg(
        long,
        env = "NIVARAN_OUTBOX_RETENTION",
        default_value = "7d",
        value_parser = positive_duration,
    )]
    pub outbox_retention: Duration,
    #[command(flatten)]
    pub dispatch: DispatchSettings,
}

struct App {
    relay: Relay,
    dispatcher: Dispatcher,
    upkeep: Upkeep,
    pool: PgPool,
    trigger_timeout: Duration,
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
        guard,
        secrets,
        own,
    } = settings;
    let keys = secrets.keys()?;
    let database_timeout = service.pool.database_timeout;
    let lock_timeout = service.pool.lock_timeout;
    let mut service = Service::open("outbox-relay", service, &[nivaran_outbox::SCHEMA]).await?;
    let pool = service.pools.work.clone();
    let queue = aws
        .open(&address, &events_queue(), &service.pools.queue)
        .await?;

    service.report_destination(&address);
    service.report_mode(mode.mode);
    // A trigger waits for the sends that are under way when its time is up.
    service.allow_long_requests(
        mode.trigger_timeout + aws.queue_timeout * 2 + own.dispatch.webhook_timeout,
    );
    service
        .at_start(catalogue::reserve_relay_queue(&pool, queue.name()))
        .await?;
    service.report_secrets_key(keys.id());
    service
        .at_start(webhooks::encrypt_stored(&pool, &keys))
        .await?;

    let mut relay_settings = RelaySettings::default();
    relay_settings.claim_size = own.relay_claim_size.into();
    relay_settings.lanes = own.relay_lanes.into();
    relay_settings.poll_interval = own.relay_poll_interval;
    relay_settings.max_backoff = own.relay_max_backoff;
    relay_settings.database_timeout = database_timeout;
    let relay = Relay::new(pool.clone(), queue, relay_settings);
    relay.register_metrics(service.metrics());

    let mut upkeep_settings = UpkeepSettings::default();
    upkeep_settings.retention = Some(own.outbox_retention);
    let upkeep = Upkeep::without_consumer(pool.clone(), upkeep_settings);
    let gauges = BacklogGauges::register(service.metrics(), own.outbox_retention);
    let lag = LagGauges::register(service.metrics());
    let dispatcher = Dispatcher::new(
        service.pools.subscriptions.clone(),
        database_timeout,
        aws,
        guard.guard(),
        keys.clone(),
        &own.dispatch,
        service.metrics(),
    );

    let waker = Waker::start(pool.clone());
    let write_state = WriteState::new(
        pool.clone(),
        lock_timeout,
        move || waker.wake(),
        service.metrics(),
    );
    let operations = Operations {
        pool: pool.clone(),
        guard: guard.guard(),
        keys,
    };
    let app = Arc::new(App {
        relay,
        dispatcher,
        upkeep,
        pool,
        trigger_timeout: mode.trigger_timeout,
    });

    let publish = async {
        if mode.mode == Mode::Loop {
            let prune_keys = every(
                "prune idempotency keys",
                Duration::from_secs(60),
                &stop,
                || prune_all_idempotency_keys(&app.pool),
            );
            tokio::join!(
                app.relay.run(&stop),
                app.dispatcher.run(&app.relay, &stop),
                app.upkeep.run(&stop),
                prune_keys
            );
        }
    };
    let measure = every("measure the backlog", Duration::from_secs(5), &stop, || {
        gauges.refresh(&app.pool)
    });
    let measure_subscriptions = every(
        "measure the subscriptions",
        Duration::from_secs(10),
        &stop,
        || app.dispatcher.measure_backlogs(),
    );
    let work = async {
        tokio::join!(
            publish,
            measure,
            measure_subscriptions,
            lag.run(&app.pool, &stop)
        );
    };
    let routes = routes::router(mode.mode)
        .layer(Extension(write_state))
        .layer(Extension(Arc::new(operations)))
        .layer(Extension(app.clone()));
    service
        .serve(routes, listener, &stop, None, Box::pin(work))
        .await
}

pub fn openapi() -> serde_json::Value {
    let summary = "Publishes the outbox to a queue and to subscriptions.";
    nivaran_http::service::spec("Nivaran outbox-relay", summary, &routes::all())
}
