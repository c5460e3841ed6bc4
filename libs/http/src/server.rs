use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;

use crate::connections::{self, ConnectionLimits};
use crate::limits::{connections_that_fit, receive_body, shed_beyond};
use crate::problem::{Detail, INTERNAL, METHOD_NOT_ALLOWED, NOT_FOUND, Problem, UNAVAILABLE};
use crate::request::{RequestMetrics, observe};
use crate::settings::{duration, positive_duration};

#[derive(Debug, Clone, clap::Args)]
pub struct ServerSettings {
    /// How long to keep serving, unready, after SIGTERM, while load balancers catch up
    #[arg(long, env = "NIVARAN_SHUTDOWN_DELAY", default_value = "0s", value_parser = duration)]
    pub shutdown_delay: Duration,
    /// How long to wait after that for the work under way
    #[arg(
        long,
        env = "NIVARAN_SHUTDOWN_TIMEOUT",
        default_value = "30s",
        value_parser = positive_duration,
    )]
    pub shutdown_timeout: Duration,
    /// The most open connections. Half as many requests may be under way
    #[arg(
        long,
        env = "NIVARAN_MAX_CONNECTIONS",
        default_value_t = 1024,
        value_parser = clap::value_parser!(u16).range(4..),
    )]
    pub max_connections: u16,
    /// How long a connection may take to send a request's head, and so how long it may idle
    #[arg(
        long,
        env = "NIVARAN_HEAD_TIMEOUT",
        default_value = "10s",
        value_parser = positive_duration,
    )]
    pub head_timeout: Duration,
}

type Probe = Arc<dyn Fn() -> BoxFuture<'static, Result<(), String>> + Send + Sync>;
type ProblemPage = Arc<dyn Fn(StatusCode, &str) -> Response + Send + Sync>;

/// A service's HTTP side: its routes, with probes, metrics, tracing and a graceful end around them.
pub struct Server {
    pub metrics: Registry,
    settings: ServerSettings,
    ready: Probe,
    receives_bodies_first: bool,
    problem_page: Option<ProblemPage>,
}

impl Server {
    pub fn new(settings: ServerSettings) -> Self {
        Self {
            metrics: Registry::with_prefix("nivaran"),
            settings,
            ready: Arc::new(|| async { Ok(()) }.boxed()),
            receives_bodies_first: false,
            problem_page: None,
        }
    }

    /// For a service that cannot authenticate a request by its headers alone. A request then counts
    /// as under way only once its body has arrived, unless it announces more than 64 KiB.
    #[must_use]
    pub fn receiving_bodies_first(mut self) -> Self {
        self.receives_bodies_first = true;
        self
    }

    /// For a service whose clients are browsers. One that asks for HTML gets `page` for a problem's
    /// status and detail, in place of JSON.
    #[must_use]
    pub fn showing_problems_as(
        mut self,
        page: impl Fn(StatusCode, &str) -> Response + Send + Sync + 'static,
    ) -> Self {
        self.problem_page = Some(Arc::new(page));
        self
    }

    /// Sets what `/readyz` asks. The error is shown to anyone, so it must hold no secret.
    pub fn ready_when<F>(&mut self, probe: impl Fn() -> F + Send + Sync + 'static)
    where
        F: Future<Output = Result<(), String>> + Send + 'static,
    {
        self.ready = Arc::new(move || probe().boxed());
    }

    /// Serves `routes` beside `work`, which must end once `stop` is cancelled.
    ///
    /// After `stop`, `/readyz` fails while requests are still served for `shutdown_delay`. Requests
    /// and `work` then get `shutdown_timeout` to finish. Whatever is cut off at that point rolls
    /// back, and is retried or redelivered.
    pub async fn serve(
        mut self,
        routes: Router,
        listener: TcpListener,
        stop: &CancellationToken,
        work: BoxFuture<'_, ()>,
    ) -> anyhow::Result<()> {
        let requests = RequestMetrics::register(&mut self.metrics);
        let limits = ConnectionLimits {
            max_connections: connections_that_fit(self.settings.max_connections.into()),
            head_timeout: self.settings.head_timeout,
        };
        let routes = routes
            .fallback(async || NOT_FOUND.because("There is no such route."))
            .method_not_allowed_fallback(wrong_method)
            .layer(CatchPanicLayer::custom(|_| {
                INTERNAL
                    .because("The service failed unexpectedly.")
                    .into_response()
            }));
        let mut routes = shed_beyond(limits.max_connections / 2, routes);
        if self.receives_bodies_first {
            routes = routes.layer(from_fn(receive_body));
        }
        if let Some(page) = self.problem_page {
            routes = routes.layer(from_fn_with_state(page, show_problem));
        }
        let router = routes
            .layer(from_fn_with_state(requests, observe))
            .merge(probes(self.metrics, self.ready, stop.clone()));

        let closing = CancellationToken::new();
        let http = connections::serve(listener, router, limits, closing.clone());
        let count_down = async {
            stop.cancelled().await;
            sleep(self.settings.shutdown_delay).await;
            closing.cancel();
            sleep(self.settings.shutdown_timeout).await;
        };
        tokio::select! {
            _ = async { tokio::join!(http, work) } => {}
            () = count_down => tracing::warn!("the shutdown timeout cut some work off"),
        }
        Ok(())
    }
}

async fn wrong_method() -> Problem {
    METHOD_NOT_ALLOWED.because("The route does not take this method.")
}

async fn show_problem(State(page): State<ProblemPage>, request: Request, next: Next) -> Response {
    let accepted = request.headers().get(ACCEPT);
    let wants_html = accepted.is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    let response = next.run(request).await;
    match response.extensions().get::<Detail>() {
        Some(Detail(detail)) if wants_html => page(response.status(), detail),
        _ => response,
    }
}

fn probes(metrics: Registry, ready: Probe, stop: CancellationToken) -> Router {
    let metrics = Arc::new(metrics);
    let readyz = async move || {
        if stop.is_cancelled() {
            return Err(UNAVAILABLE.because("The service is shutting down."));
        }
        match timeout(Duration::from_secs(2), ready()).await {
            Ok(ready) => ready
                .map(|()| "ready\n")
                .map_err(|cause| UNAVAILABLE.because(cause)),
            Err(_) => Err(UNAVAILABLE.because("A dependency did not answer in time.")),
        }
    };
    let scrape = async move || {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &metrics)
            .expect("writing to a string cannot fail");
        let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
        ([(CONTENT_TYPE, format)], text)
    };
    Router::new()
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(readyz))
        .route("/metrics", get(scrape))
        .method_not_allowed_fallback(wrong_method)
}
