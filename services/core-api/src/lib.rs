//! The REST API. It writes facts and their events in one commit, and never talks to a queue.

mod case_file;
mod case_version;
mod change;
mod customer;
mod download;
mod gauges;
mod maintenance;
mod problems;
mod routes;
mod spreadsheet;
mod upload;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use nivaran_domain::{Paise, Policy, Role};
use nivaran_knowledge::{Embedder, EmbeddingSettings};
use nivaran_operator_routes::{LagGauges, Operations};
use nivaran_outbox::Waker;
use nivaran_server::published_spec::publish;
use nivaran_server::{CancellationToken, Running};
use nivaran_service::write::{Batches, WriteState};
use nivaran_service::{Service, ServiceSettings};
use nivaran_sso::{Provider, SsoSettings};
use nivaran_store::rules_file;
use nivaran_subscriptions::GuardSettings;
use sqlx::PgPool;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use utoipa_swagger_ui::{Config, SwaggerUi};

use crate::gauges::DeskGauges;
use crate::routes::raising::RaiseTogether;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "core-api")]
pub struct Settings {
    #[command(flatten)]
    pub service: ServiceSettings,
    #[command(flatten)]
    pub own: OwnSettings,
    #[command(flatten)]
    pub embeddings: EmbeddingSettings,
    #[command(flatten)]
    pub guard: GuardSettings,
}

#[derive(Debug, Clone, clap::Args)]
#[group(id = "core-api-own")]
pub struct OwnSettings {
    /// A file of rules, in place of the built-in ones
    #[arg(long, env = "NIVARAN_RULES_FILE")]
    pub rules_file: Option<PathBuf>,
    /// An uphold or a provisional credit that takes a payment's credits above this waits for a second
    /// supervisor
    #[arg(
        long,
        env = "NIVARAN_SECOND_APPROVAL_PAISE",
        value_parser = clap::value_parser!(i64).range(0..),
    )]
    pub second_approval_paise: Option<i64>,
    /// A rejection or a partial uphold waits for an ombudsman
    #[arg(long, env = "NIVARAN_OMBUDSMAN_REVIEW")]
    pub ombudsman_review: bool,
    #[command(flatten)]
    pub sso: SsoSettings,
}

#[derive(Clone)]
struct App {
    pool: PgPool,
    policy: Arc<Policy>,
    waker: Waker,
    embedder: Option<Arc<Embedder>>,
    sso: Option<Arc<Provider>>,
    database_timeout: Duration,
    /// A permit for each import under way.
    imports: Arc<Semaphore>,
    /// A permit for each connection that reports may use.
    reports: Arc<Semaphore>,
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
    let rules = rules_file::read(settings.own.rules_file.as_deref())?;
    let embedder = settings.embeddings.embedder()?.map(Arc::new);
    let roles: Vec<_> = Role::ALL.iter().map(|role| role.as_str()).collect();
    let sso = Provider::new(settings.own.sso, &roles)?.map(Arc::new);
    let limits = settings.service.pool.clone();
    let mut service = Service::open(
        "core-api",
        settings.service,
        &[nivaran_outbox::SCHEMA, nivaran_store::SCHEMA],
    )
    .await?;
    service.report_fingerprint(rules_file::fingerprint(&rules));
    service.allow_long_requests(routes::imports::TIME_LIMIT);
    let pool = service.pools.work.clone();
    let app = App {
        pool: pool.clone(),
        policy: Arc::new(Policy {
            rules,
            second_approval_above: settings.own.second_approval_paise.map(Paise),
            ombudsman_review: settings.own.ombudsman_review,
            ..Policy::default()
        }),
        waker: Waker::start(pool.clone()),
        embedder,
        sso,
        database_timeout: limits.database_timeout,
        imports: Arc::new(Semaphore::new(routes::imports::MAX_AT_ONCE)),
        reports: Arc::new(Semaphore::new((limits.pool_size as usize / 5).max(1))),
    };
    let waker = app.waker.clone();
    let write_state = WriteState::new(
        pool.clone(),
        limits.lock_timeout,
        move || waker.wake(),
        service.metrics(),
    );
    let raising = Batches::start(write_state.clone(), RaiseTogether(app.policy.clone()));
    let operations = Operations {
        pool: pool.clone(),
        guard: settings.guard.guard(),
    };

    let routes = axum::Router::from(routes::all());
    // Swagger UI's validator would send the spec's address to a third party.
    let docs = SwaggerUi::new("/docs")
        .external_url_unchecked("/openapi.json", publish(&openapi()))
        .config(Config::from("/openapi.json").validator_url("none"));
    let routes = routes
        .merge(docs)
        .layer(Extension(write_state))
        .layer(Extension(raising))
        .layer(Extension(operations))
        .with_state(app.clone());
    let lag_gauges = LagGauges::register(service.metrics());
    let desk_gauges = DeskGauges::register(service.metrics());
    let work = async {
        tokio::join!(
            maintenance::run(&app, &stop),
            lag_gauges.run(&pool, &stop),
            desk_gauges.run(&app, &stop),
        );
    };
    service
        .serve(routes, listener, &stop, None, Box::pin(work))
        .await
}

pub fn openapi() -> utoipa::openapi::OpenApi {
    let mut spec = routes::all().into_openapi();
    problems::describe_members(&mut spec);
    spec
}
