//! Every service in one process.

mod args;
mod cluster_folder;
mod postgres;
mod postgres_programs;
mod services;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Context;
use backon::{ConstantBuilder, Retryable};
use nivaran_api::Client;
use nivaran_auth::keys;
use nivaran_domain::{OmbudsmanReview, Paise, Role};
use nivaran_http::service::{Mode, Pools, ServiceSettings};
use nivaran_http::settings::{OrOff, Secret};
use nivaran_http::{CancellationToken, bind};
use nivaran_outbox::subscriptions::{AddressGuard, SecretsSettings};
use tokio::net::TcpListener;

pub use self::args::Args;
use self::postgres::PrivatePostgres;
use crate::commands::keys::local_actor;
use crate::data_dir::{DataDir, Running};
use crate::output::say;
use crate::{demo, migrate};

/// In the order of their ports.
const SERVICES: [&str; 6] = [
    "core-api",
    "outbox-relay",
    "events-worker",
    "ingest-worker",
    "mcp-gateway",
    "ops-console",
];

pub async fn run(mut args: Args, mut dir: DataDir, stop: CancellationToken) -> anyhow::Result<()> {
    if args.demo {
        dir = dir.demo();
        args.database_url = None;
        args.events_queue = "postgres".into();
        args.ingest_queue = "postgres".into();
        args.bucket = None;
        args.guard.webhook_allow = None;
        args.secrets = SecretsSettings::default();
        args.mode.mode = Mode::Loop;
        args.core_api.second_approval_paise = OrOff(Some(Paise(demo::SECOND_APPROVAL_PAISE)));
        args.core_api.ombudsman_review = OmbudsmanReview::On;
        args.events_worker.unasked_from = Some(OrOff(Some(demo::unasked_from())));
        args.events_worker.auto_reverse_channels = demo::AUTO_REVERSE_CHANNELS.into();
    }
    args.guard
        .webhook_allow
        .get_or_insert_with(AddressGuard::loopback);
    let _lock = dir.lock().await?;
    let mut listeners = BTreeMap::new();
    for (name, offset) in SERVICES.into_iter().zip(0..) {
        let port = if args.port == 0 {
            0
        } else {
            args.port + offset
        };
        let listener = bind(SocketAddr::from(([127, 0, 0, 1], port)))
            .await
            .with_context(|| format!("{name} needs a free port; choose others with --port"))?;
        listeners.insert(name, listener);
    }

    if let Some(url) = args
        .database_url
        .take()
        .filter(|url| !url.expose().is_empty())
    {
        let served = serve(args, &dir, Database::Given(url), listeners, &stop).await;
        dir.remove_running();
        return served;
    }
    let mut postgres = PrivatePostgres::start(dir.path()).await?;
    let database = Database::Private(postgres.url().to_owned().into());
    let served = tokio::select! {
        served = serve(args, &dir, database, listeners, &stop) => served,
        cause = postgres.ended() => Err(cause),
    };
    dir.remove_running();
    served.and(postgres.stop().await)
}

/// Each variant holds the database's URL.
enum Database {
    Given(Secret),
    Private(Secret),
}

async fn serve(
    mut args: Args,
    dir: &DataDir,
    database: Database,
    listeners: BTreeMap<&'static str, TcpListener>,
    stop: &CancellationToken,
) -> anyhow::Result<()> {
    let given_key = args.secrets.secrets_key.as_ref();
    let has_own_key = given_key.is_none_or(|key| key.expose().trim().is_empty());
    if has_own_key {
        args.secrets.secrets_key = Some(dir.own_secrets_key()?.into());
    }
    let (Database::Given(database_url) | Database::Private(database_url)) = &database;
    // All services share these, so that `up` and a command beside it fit into the 20 connections
    // that PgBouncer gives by default.
    let mut pools = Pools::connect("nivaran", database_url.expose(), args.pool.settings()).await?;
    pools.subscriptions = pools.queue.clone();
    let pool = pools.work.clone();
    migrate(&pool).await?;
    if let Database::Private(_) = database {
        free_what_was_in_flight(&pool).await?;
        pools.open_in_turn().await?;
    }
    let has_keys = !keys::list(&pool, None, 1).await?.is_empty();
    // If the user gave no admin key, make one for this run, for the other commands to use.
    let admin_key = args
        .admin_key
        .clone()
        .unwrap_or_else(|| keys::generate().into());
    let mut urls = BTreeMap::new();
    for (&name, listener) in &listeners {
        urls.insert(name.into(), format!("http://{}", listener.local_addr()?));
    }
    let running = Running {
        database_url: database_url.expose().into(),
        admin_key: admin_key.expose().into(),
        bucket: args
            .bucket
            .clone()
            .filter(|_| args.ingest_queue != "postgres"),
        urls,
    };

    // A copy of the data folder includes the private database and the secrets key. A dump of any
    // other database lacks the key, so the user is told to back it up.
    let has_key_apart = has_own_key && matches!(database, Database::Given(_));
    let is_demo = args.demo;
    let service = ServiceSettings {
        database_url: database_url.clone(),
        admin_key: Some(admin_key),
        pool: args.pool.clone(),
        server: args.server.clone(),
        shared_pools: Some(pools.clone()),
    };
    // Written before any service is ready, so that a command which waits for readiness finds it.
    dir.write_running(&running)?;
    let mut services = services::spawn(args, service, dir, &running, listeners, stop)?;
    let welcome = async {
        // A listener queues connections, so each of these waits until its service has started.
        let http = reqwest::Client::builder().no_proxy().build()?;
        for url in running.urls.values() {
            let delays = ConstantBuilder::new()
                .with_delay(Duration::from_millis(100))
                .without_max_times();
            (|| http.get(format!("{url}/healthz")).send())
                .retry(delays)
                .await?;
        }
        greet(&pool, dir, &running, has_keys).await?;
        if has_key_apart {
            say(&format!(
                "Webhooks are encrypted with the key in {}. Back it up, and give it as \
                 NIVARAN_SECRETS_KEY to any other core-api or relay on this database.",
                dir.secrets_key_file().display()
            ));
        }
        if is_demo {
            let client = Client::new(running.urls["core-api"].parse()?, &running.admin_key)?;
            run_demo(&client, dir).await.context("the demo failed")?;
        }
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
    pools.close().await;
    result
}

async fn run_demo(admin: &Client, dir: &DataDir) -> anyhow::Result<()> {
    let any_port = SocketAddr::from(([127, 0, 0, 1], 0));
    let subscriber = demo::Subscriber::start(admin, any_port, None).await?;
    let filled = dir.path().join("filled");
    if !filled.exists() {
        for (name, text) in demo::POLICIES {
            std::fs::write(dir.inbox().join(name), text)?;
        }
        demo::fill(admin).await?;
        std::fs::write(filled, "")?;
    }
    demo::show(admin, &subscriber).await
}

/// Nobody else works on a private database, so whatever is in flight there was taken by an `up`
/// that has died. A subscription's queue is left alone, since its consumer is another program.
async fn free_what_was_in_flight(pool: &sqlx::PgPool) -> sqlx::Result<()> {
    let queues = [
        nivaran_http::service::events_queue().name,
        ingest_worker::ingest_queue().name,
    ];
    sqlx::query(
        "WITH claims AS (UPDATE ops.claims SET expires_at = now())
         UPDATE ops.queue_messages SET visible_at = now()
         WHERE queue = ANY($1) AND visible_at > now()",
    )
    .bind(queues)
    .execute(pool)
    .await
    .map(drop)
}

async fn greet(
    pool: &sqlx::PgPool,
    dir: &DataDir,
    running: &Running,
    has_keys: bool,
) -> anyhow::Result<()> {
    say(&format!(
        "Nivaran is running, with its data in {}\n",
        dir.path().display()
    ));
    for name in SERVICES {
        let path = if name == "mcp-gateway" { "/mcp" } else { "" };
        say(&format!("  {name:<14} {}{path}", running.urls[name]));
    }
    say(&format!("  {:<14} {}", "Documents", dir.inbox().display()));
    say(&format!(
        "  {:<14} {}/docs/\n",
        "API reference", running.urls["core-api"]
    ));
    if !has_keys {
        let key = keys::create(pool, &local_actor(), "admin", &[Role::Admin]).await?;
        say(&format!("Admin key, shown only this once: {key}"));
    } else {
        say("For a new key: nivaran keys create NAME --role admin");
    }
    Ok(())
}
