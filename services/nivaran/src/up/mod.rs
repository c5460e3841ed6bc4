//! Every service in one process.

pub mod postgres;
mod postgres_programs;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Context;
use backon::{ConstantBuilder, Retryable};
use nivaran_api::Client;
use nivaran_auth::keys;
use nivaran_domain::Role;
use nivaran_server::settings::Secret;
use nivaran_server::{CancellationToken, ServerSettings, bind};
use nivaran_service::Mode;
use nivaran_service::ModeSettings;
use nivaran_service::PoolFlags;
use nivaran_service::ServiceSettings;
use nivaran_service::queues::{AwsSettings, QueueAddress};
use nivaran_service::worker::WorkerSettings;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use self::postgres::PrivatePostgres;
use crate::commands::keys::local_actor;
use crate::data_dir::{DataDir, Running};
use crate::output::say;
use crate::{demo, migrate};

/// In the order of their ports.
const SERVICES: [&str; 6] =
    ["core-api", "outbox-relay", "events-worker", "ingest-worker", "mcp-gateway", "ops-console"];

#[derive(clap::Args)]
#[group(id = "up")]
pub struct Args {
    /// core-api's port; the other services take the next five. With 0, each takes any free port
    #[arg(long, env = "NIVARAN_PORT", default_value_t = 8080, value_parser = clap::value_parser!(u16).range(0..=65530))]
    port: u16,
    /// Show made-up cases, in a data folder of its own. It ignores DATABASE_URL and the queue settings
    #[arg(long)]
    demo: bool,
    /// A database to use in place of the private one
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    database_url: Option<Secret>,
    /// A key of 32 characters or more that has the admin role without being stored
    #[arg(long, env = "NIVARAN_ADMIN_KEY", hide_env_values = true)]
    admin_key: Option<Secret>,
    /// An SQS URL, or `postgres`
    #[arg(long, env = "NIVARAN_EVENTS_QUEUE", default_value = "postgres")]
    events_queue: String,
    /// An SQS URL, or `postgres`
    #[arg(long, env = "NIVARAN_INGEST_QUEUE", default_value = "postgres")]
    ingest_queue: String,
    /// The documents bucket, whose notifications go to the ingest queue
    #[arg(long, env = "NIVARAN_BUCKET")]
    bucket: Option<String>,
    #[command(flatten, next_help_heading = "Desk")]
    core_api: core_api::OwnSettings,
    #[command(flatten)]
    events_worker: events_worker::OwnSettings,
    #[command(flatten)]
    embeddings: nivaran_embeddings::EmbeddingSettings,
    #[command(flatten)]
    console: ops_console::OwnSettings,
    #[command(flatten, next_help_heading = "Tuning")]
    mode: ModeSettings,
    #[command(flatten)]
    relay: outbox_relay::OwnSettings,
    #[command(flatten)]
    worker: WorkerSettings,
    #[command(flatten)]
    pool: PoolFlags,
    #[command(flatten)]
    aws: AwsSettings,
    #[command(flatten)]
    server: ServerSettings,
}

pub async fn run(mut args: Args, mut dir: DataDir, stop: CancellationToken) -> anyhow::Result<()> {
    if args.demo {
        dir = dir.demo();
        args.database_url = None;
        args.events_queue = "postgres".into();
        args.ingest_queue = "postgres".into();
        args.bucket = None;
        args.mode.mode = Mode::Loop;
    }
    let _lock = dir.lock().await?;
    let mut listeners = BTreeMap::new();
    for (name, offset) in SERVICES.into_iter().zip(0..) {
        let address = SocketAddr::from(([127, 0, 0, 1], if args.port == 0 { 0 } else { args.port + offset }));
        listeners.insert(
            name,
            bind(address)
                .await
                .with_context(|| format!("{name} needs a free port; choose others with --port"))?,
        );
    }

    if let Some(url) = args.database_url.take().filter(|url| !url.expose().is_empty()) {
        let served = serve(args, &dir, url, listeners, &stop).await;
        dir.remove_running();
        return served;
    }
    let mut postgres = PrivatePostgres::start(dir.path()).await?;
    let served = tokio::select! {
        served = serve(args, &dir, postgres.url().to_owned().into(), listeners, &stop) => served,
        cause = postgres.ended() => Err(cause),
    };
    dir.remove_running();
    served.and(postgres.stop().await)
}

async fn serve(
    args: Args,
    dir: &DataDir,
    database_url: Secret,
    listeners: BTreeMap<&'static str, TcpListener>,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    let pool = nivaran_postgres::connect("nivaran", database_url.expose(), args.pool.settings()).await?;
    migrate(&pool).await?;
    // Without a key of the user's, one for this run lets the other commands in.
    let admin_key = args.admin_key.clone().unwrap_or_else(|| keys::generate().into());
    let urls = listeners
        .iter()
        .map(|(name, listener)| Ok((name.to_string(), format!("http://{}", listener.local_addr()?))));
    let running = Running {
        database_url: database_url.expose().into(),
        admin_key: admin_key.expose().into(),
        bucket: args.bucket.clone().filter(|_| args.ingest_queue != "postgres"),
        urls: urls.collect::<anyhow::Result<_>>()?,
    };

    let is_demo = args.demo;
    let service = ServiceSettings {
        database_url,
        admin_key: Some(admin_key),
        pool: args.pool.clone(),
        server: args.server.clone(),
    };
    let mut services = spawn(args, service, dir, &running, listeners, stop)?;
    let welcome = async {
        // A listener queues connections, so each of these waits until its service has started.
        let http = reqwest::Client::builder().no_proxy().build()?;
        for url in running.urls.values() {
            let delays = ConstantBuilder::new().with_delay(Duration::from_millis(100)).without_max_times();
            (|| http.get(format!("{url}/healthz")).send()).retry(delays).await?;
        }
        dir.write_running(&running)?;
        greet(&pool, dir, &running).await?;
        if is_demo {
            let client = Client::new(running.urls["core-api"].parse()?, &running.admin_key)?;
            demo::run(&client, &pool, dir).await.context("the demo failed")?;
        }
        pool.close().await;
        say(&format!(
            "\nReady. The console is at {}, and Ctrl-C stops everything.",
            running.urls["ops-console"]
        ));
        std::future::pending().await
    };

    // A service ends only when it is stopped or has failed, and either way the others follow.
    let mut result = tokio::select! {
        biased;
        () = stop.cancelled() => Ok(()),
        Some(ended) = services.join_next() => ended?,
        failed = welcome => failed,
    };
    stop.cancel();
    while let Some(ended) = services.join_next().await {
        result = result.and(ended?);
    }
    result
}

fn spawn(
    args: Args,
    service: ServiceSettings,
    dir: &DataDir,
    running: &Running,
    mut listeners: BTreeMap<&'static str, TcpListener>,
    stop: &CancellationToken,
) -> anyhow::Result<JoinSet<anyhow::Result<()>>> {
    let queue = |variable, text: &str| {
        text.parse::<QueueAddress>().map_err(|cause| anyhow::anyhow!("{variable}: {cause}"))
    };
    let events_queue = queue("NIVARAN_EVENTS_QUEUE", &args.events_queue)?;
    let ingest_queue = queue("NIVARAN_INGEST_QUEUE", &args.ingest_queue)?;
    let Args { mode, aws, worker, embeddings, bucket, server, .. } = args;
    let mut listener = |name| listeners.remove(name).expect("every service has a listener");

    let mut services = JoinSet::new();
    let settings =
        core_api::Settings { service: service.clone(), own: args.core_api, embeddings: embeddings.clone() };
    services.spawn(core_api::run(settings, listener("core-api"), stop.clone()));
    let settings = outbox_relay::Settings {
        events_queue: events_queue.clone(),
        service: service.clone(),
        mode: mode.clone(),
        aws: aws.clone(),
        own: args.relay,
    };
    services.spawn(outbox_relay::run(settings, listener("outbox-relay"), stop.clone()));
    let settings = events_worker::Settings {
        events_queue,
        service: service.clone(),
        mode: mode.clone(),
        aws: aws.clone(),
        worker: worker.clone(),
        own: args.events_worker,
    };
    services.spawn(events_worker::run(settings, listener("events-worker"), stop.clone()));
    let settings = ingest_worker::Settings {
        ingest_queue,
        bucket,
        inbox: Some(dir.inbox()),
        service,
        mode,
        aws,
        worker,
        embeddings,
    };
    services.spawn(ingest_worker::run(settings, listener("ingest-worker"), stop.clone()));
    let settings = mcp_gateway::Settings {
        url: running.urls["core-api"].parse()?,
        stdio: false,
        api_key: None,
        server: server.clone(),
    };
    services.spawn(mcp_gateway::run(settings, listener("mcp-gateway"), stop.clone()));
    let url = |name: &str| running.urls[name].parse();
    let settings = ops_console::Settings {
        url: url("core-api")?,
        events_worker_url: Some(url("events-worker")?),
        ingest_worker_url: Some(url("ingest-worker")?),
        own: args.console,
        server,
    };
    services.spawn(ops_console::run(settings, listener("ops-console"), stop.clone()));
    Ok(services)
}

async fn greet(pool: &sqlx::PgPool, dir: &DataDir, running: &Running) -> anyhow::Result<()> {
    say(&format!("Nivaran is running, with its data in {}\n", dir.path().display()));
    for name in SERVICES {
        say(&format!(
            "  {name:<14} {}{}",
            running.urls[name],
            if name == "mcp-gateway" { "/mcp" } else { "" }
        ));
    }
    say(&format!("  {:<14} {}", "Documents", dir.inbox().display()));
    say(&format!("  {:<14} {}/docs/\n", "API reference", running.urls["core-api"]));
    if keys::list(pool).await?.is_empty() {
        say(&format!(
            "Admin key, shown only this once: {}",
            keys::create(pool, &local_actor(), "admin", &[Role::Admin]).await?
        ));
    } else {
        say("For a new key: nivaran keys create NAME --role admin");
    }
    Ok(())
}
