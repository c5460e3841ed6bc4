//! The desk as MCP tools. Each call goes to the REST API under the caller's own key; there is no
//! database here.

mod admission;
mod advice;
mod arguments;
mod gateway;
mod schema;
mod tool;
mod tools;

use std::sync::Arc;

use anyhow::Context;
use axum::middleware::from_fn_with_state;
use nivaran_api::Client;
use nivaran_http::extract::MAX_JSON_BYTES;
use nivaran_http::settings::{Secret, http_url};
use nivaran_http::{CancellationToken, Running, Server, ServerSettings};
use rmcp::ServiceExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::net::TcpListener;
use url::Url;

use crate::gateway::Gateway;

#[derive(Debug, Clone, clap::Args)]
#[group(id = "mcp-gateway")]
pub struct Settings {
    /// core-api's address
    #[arg(
        long,
        env = "NIVARAN_URL",
        default_value = "http://127.0.0.1:8080",
        value_parser = http_url,
    )]
    pub url: Url,
    /// Serve one client on standard input and output, instead of many at /mcp
    #[arg(long, env = "NIVARAN_STDIO")]
    pub stdio: bool,
    /// That client's key. Over HTTP each client sends its own, and this is not used
    #[arg(long, env = "NIVARAN_API_KEY", hide_env_values = true)]
    pub api_key: Option<Secret>,
    #[command(flatten)]
    pub server: ServerSettings,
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
    let client = Client::new(settings.url, "")?;
    let gateway = Gateway::new(client.clone(), None);
    // No sessions and no streams, so any replica can answer and nothing holds a shutdown up. The
    // Host header is not checked, since DNS rebinding gains nothing without a key; a browser's
    // request is refused outright.
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(MAX_JSON_BYTES)
        .disable_allowed_hosts()
        .enforce_origin_validation();
    let mcp = StreamableHttpService::new(
        move || Ok(gateway.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    let routes = axum::Router::new()
        .route_service("/mcp", mcp.clone())
        .route_service("/mcp/", mcp)
        .route_layer(from_fn_with_state(client, admission::admit));
    Server::new(settings.server)
        .receiving_bodies_first()
        .serve(routes, listener, &stop, Box::pin(async {}))
        .await
}

/// Serves one client on standard input and output, until it leaves or `stop` is cancelled.
pub fn run_stdio(settings: Settings, stop: CancellationToken) -> Running {
    Box::pin(serve_stdio(settings, stop))
}

async fn serve_stdio(settings: Settings, stop: CancellationToken) -> anyhow::Result<()> {
    let key = settings.api_key.context("--stdio needs NIVARAN_API_KEY")?;
    let gateway = Gateway::new(Client::new(settings.url, "")?, Some(key));
    let session = async {
        let serving = gateway.serve(rmcp::transport::stdio()).await?;
        serving.waiting().await?;
        anyhow::Ok(())
    };
    stop.run_until_cancelled(session).await.unwrap_or(Ok(()))
}
