//! The REST API. It writes facts and their events in one commit, and never talks to a queue.

mod maintenance;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use chrono::TimeDelta;
use nivaran_auth::sso::{Provider, SsoSettings};
use nivaran_desk::disputes::raising::RaiseTogether;
use nivaran_desk::policy::{self, Part, Policies};
use nivaran_desk::reports::gauges::DeskGauges;
use nivaran_desk::{App, imports};
use nivaran_domain::{DeskPolicy, OmbudsmanReview, Paise, Role};
use nivaran_http::operator::{LagGauges, Operations};
use nivaran_http::service::write::{Batches, WriteState};
use nivaran_http::service::{Route, Service, ServiceSettings, router, spec};
use nivaran_http::settings::{OrOff, positive_duration};
use nivaran_http::{CancellationToken, Running};
use nivaran_knowledge::EmbeddingSettings;
use nivaran_outbox::Waker;
use nivaran_outbox::subscriptions::{GuardSettings, SecretsSettings, webhooks};
use serde_json::json;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use utoipa_swagger_ui::{Config, SwaggerUi};

/// The service's name, and its name as an actor.
const NAME: &str = "core-api";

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
    #[command(flatten)]
    pub secrets: SecretsSettings,
}

#[derive(Debug, Clone, clap::Args)]
#[group(id = "core-api-own")]
pub struct OwnSettings {
    /// A file of rules, in place of the built-in ones
    #[arg(long, env = "NIVARAN_RULES_FILE")]
    pub rules_file: Option<PathBuf>,
    /// A ruling waits for a second supervisor if it takes a payment's credits above this, or a
    /// customer's of the last 24 hours; or `off`
    #[arg(
        long,
        env = "NIVARAN_SECOND_APPROVAL_PAISE",
        default_value = "10000000",
        value_parser = |text: &str| OrOff::parse(text, paise),
    )]
    pub second_approval_paise: OrOff<Paise>,
    /// Whether a rejection or a partial uphold waits for an ombudsman: `true`, `false`, or `auto`
    /// for once anyone has been given that role
    #[arg(
        long,
        env = "NIVARAN_OMBUDSMAN_REVIEW",
        default_value = "auto",
        num_args = 0..=1,
        default_missing_value = "true",
        value_parser = ombudsman_review,
    )]
    pub ombudsman_review: OmbudsmanReview,
    /// How long a posting that has failed, or has had no result, waits to be offered again
    #[arg(long, env = "NIVARAN_POSTING_RETRY", default_value = "5m", value_parser = positive_duration)]
    pub posting_retry: Duration,
    #[command(flatten)]
    pub sso: SsoSettings,
}

fn paise(text: &str) -> Result<Paise, &'static str> {
    let paise = text.parse().ok().filter(|paise| *paise >= 0);
    paise.map(Paise).ok_or("it must be a whole number of paise")
}

fn ombudsman_review(text: &str) -> Result<OmbudsmanReview, &'static str> {
    match text {
        "auto" => Ok(OmbudsmanReview::Auto),
        "true" => Ok(OmbudsmanReview::On),
        "false" => Ok(OmbudsmanReview::Off),
        _ => Err("it must be auto, true or false"),
    }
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
    let desk_policy = DeskPolicy {
        rules: policy::read_rules(settings.own.rules_file.as_deref())?,
        second_approval_paise: settings.own.second_approval_paise.0,
        ombudsman_review: settings.own.ombudsman_review,
        posting_retry: TimeDelta::from_std(settings.own.posting_retry)?,
    };
    let embedder = settings.embeddings.embedder()?;
    let roles: Vec<_> = Role::ALL.iter().map(|role| role.as_str()).collect();
    let sso = Provider::new(settings.own.sso, &roles)?;
    let keys = settings.secrets.keys()?;
    let limits = settings.service.pool.clone();
    let schemas = [nivaran_outbox::SCHEMA, nivaran_desk::SCHEMA];
    let mut service = Service::open(NAME, settings.service, &schemas).await?;
    service.allow_long_requests(imports::routes::TIME_LIMIT);
    let pool = service.pools.work.clone();
    service
        .at_start(nivaran_desk::events::register(&pool))
        .await?;
    let policies = Policies::default();
    service
        .at_start(policy::store(&pool, NAME, Part::Desk(&desk_policy)))
        .await?;
    service.at_start(policies.newest(&pool)).await?;
    service.report_secrets_key(keys.id());
    service
        .at_start(webhooks::encrypt_stored(&pool, &keys))
        .await?;
    let app = Arc::new(App {
        name: NAME,
        authenticator: service.authenticator(),
        pool: pool.clone(),
        policies,
        waker: Waker::start(pool.clone()),
        embedder,
        sso,
        database_timeout: limits.database_timeout,
        imports: Semaphore::new(imports::routes::MAX_AT_ONCE),
        reports: Semaphore::new((limits.pool_size as usize / 5).max(1)),
    });
    let waker = app.waker.clone();
    let write_state = WriteState::new(
        pool.clone(),
        limits.lock_timeout,
        move || waker.wake(),
        service.metrics(),
    );
    let raising = Batches::start(write_state.clone(), RaiseTogether(app.clone()));
    let operations = Operations {
        pool: pool.clone(),
        guard: settings.guard.guard(),
        keys,
    };

    // Swagger UI's validator would send the spec's address to a third party.
    let docs = SwaggerUi::new("/docs")
        .external_url_unchecked("/openapi.json", openapi())
        .config(Config::from("/openapi.json").validator_url("none"));
    let routes = router(routes())
        .merge(docs)
        .layer(Extension(write_state))
        .layer(Extension(raising))
        .layer(Extension(Arc::new(operations)))
        .layer(Extension(app.clone()));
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

fn routes() -> Vec<Route> {
    let mut routes = nivaran_desk::routes();
    routes.extend(nivaran_http::operator::routes());
    routes
}

pub fn openapi() -> serde_json::Value {
    let summary = "Raise and follow payment disputes, feed transactions, and pay credits.";
    let mut spec = spec("Nivaran core-api", summary, &routes());
    // The extra members that some of the desk's problems have.
    let members = &mut spec["components"]["schemas"]["Problem"]["properties"];
    members["dispute_id"] = json!({ "type": "string" });
    members["remaining_paise"] = json!({ "type": "integer", "format": "int64" });
    spec
}
