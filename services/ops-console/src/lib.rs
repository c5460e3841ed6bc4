//! The console. It renders the REST APIs' answers for whoever is signed in, and keeps nothing
//! itself.

mod chart;
mod cookie;
mod frame;
mod guard;
mod input;
mod pages;
mod response;
mod session;
mod show;

use std::sync::Arc;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn;
use axum::routing::{get, post};
use nivaran_api::Client;
use nivaran_server::settings::http_url;
use nivaran_server::{CancellationToken, Running, Server, ServerSettings};
use tokio::net::TcpListener;
use url::Url;

use crate::pages::{
    case, dead_letters, desk, documents, events, pipeline, raise, reviews, sign_in,
};

#[derive(Debug, Clone, clap::Args)]
#[group(id = "ops-console")]
pub struct Settings {
    /// core-api's address
    #[arg(
        long,
        env = "NIVARAN_URL",
        default_value = "http://127.0.0.1:8080",
        value_parser = http_url,
    )]
    pub url: Url,
    /// events-worker's address, for its dead letters
    #[arg(long, env = "NIVARAN_EVENTS_WORKER_URL", value_parser = http_url)]
    pub events_worker_url: Option<Url>,
    /// ingest-worker's address, for its dead letters
    #[arg(long, env = "NIVARAN_INGEST_WORKER_URL", value_parser = http_url)]
    pub ingest_worker_url: Option<Url>,
    #[command(flatten)]
    pub own: OwnSettings,
    #[command(flatten)]
    pub server: ServerSettings,
}

#[derive(Debug, Clone, clap::Args)]
#[group(id = "ops-console-own")]
pub struct OwnSettings {
    /// A trace's page in your trace viewer, with {trace_id} in it
    #[arg(long, env = "NIVARAN_TRACE_URL", value_parser = trace_url)]
    pub trace_url: Option<String>,
}

fn trace_url(text: &str) -> Result<String, String> {
    http_url(text)?;
    if text.contains("{trace_id}") {
        Ok(text.to_owned())
    } else {
        Err("it must contain {trace_id}".into())
    }
}

/// Clients with no key; a session adds its own.
struct Upstreams {
    core_api: Client,
    events_worker: Option<Client>,
    ingest_worker: Option<Client>,
    trace_url: Option<String>,
}

type App = Arc<Upstreams>;

/// Runs the service until `stop` is cancelled.
pub fn run(settings: Settings, listener: TcpListener, stop: CancellationToken) -> Running {
    Box::pin(serve(settings, listener, stop))
}

async fn serve(
    settings: Settings,
    listener: TcpListener,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let client = |url| Client::new(url, "");
    let app = Arc::new(Upstreams {
        core_api: client(settings.url)?,
        events_worker: settings.events_worker_url.map(client).transpose()?,
        ingest_worker: settings.ingest_worker_url.map(client).transpose()?,
        trace_url: settings.own.trace_url,
    });
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(CONTENT_TYPE, kind)], text));
    let routes = Router::new()
        .route("/", get(sign_in::home))
        .route("/sign-in", get(sign_in::form).post(sign_in::sign_in))
        .route("/sign-out", post(sign_in::sign_out))
        .route("/desk", get(desk::list))
        .route("/desk/search", get(desk::search))
        .route("/desk/report.csv", get(desk::report))
        .route("/desk/raise", get(raise::form).post(raise::raise))
        .route("/desk/disputes/{id}", get(case::show).post(case::act))
        .route("/reviews", get(reviews::list))
        .route("/reviews/{id}", get(reviews::show).post(reviews::act))
        .route("/pipeline", get(pipeline::show))
        .route("/pipeline/events", get(events::list))
        .route("/pipeline/events/{id}", get(events::show).post(events::act))
        .route("/pipeline/dead-letters", get(dead_letters::list))
        .route(
            "/pipeline/dead-letters/confirm",
            get(dead_letters::confirm).post(dead_letters::act),
        )
        .route("/documents", get(documents::list))
        .route("/documents/{id}", get(documents::show))
        .route("/{*unknown}", get(response::not_found))
        .route(
            "/assets/console.css",
            asset(
                "text/css; charset=utf-8",
                include_str!("../assets/console.css"),
            ),
        )
        .route(
            "/assets/live.js",
            asset(
                "text/javascript; charset=utf-8",
                include_str!("../assets/live.js"),
            ),
        )
        .route(
            "/assets/icon.svg",
            asset("image/svg+xml", include_str!("../assets/icon.svg")),
        )
        .layer(from_fn(guard::guard));
    Server::new(settings.server)
        .receiving_bodies_first()
        .serve(routes.with_state(app), listener, &stop, Box::pin(async {}))
        .await
}
