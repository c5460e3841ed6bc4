//! Starts each service as a task, with its share of the flags.

use std::collections::BTreeMap;

use nivaran_http::CancellationToken;
use nivaran_http::service::ServiceSettings;
use nivaran_queue::address::QueueAddress;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

use super::args::Args;
use crate::data_dir::{DataDir, Running};

pub fn spawn(
    args: Args,
    service: ServiceSettings,
    dir: &DataDir,
    running: &Running,
    mut listeners: BTreeMap<&'static str, TcpListener>,
    stop: &CancellationToken,
) -> anyhow::Result<JoinSet<anyhow::Result<()>>> {
    let queue = |variable, text: &str| {
        text.parse::<QueueAddress>()
            .map_err(|cause| anyhow::anyhow!("{variable}: {cause}"))
    };
    let events_queue = queue("NIVARAN_EVENTS_QUEUE", &args.events_queue)?;
    let ingest_queue = queue("NIVARAN_INGEST_QUEUE", &args.ingest_queue)?;
    let url = |name: &str| running.urls[name].parse();
    let core_api = core_api::Settings {
        service: service.clone(),
        own: args.core_api,
        guard: args.guard.clone(),
        secrets: args.secrets.clone(),
        embeddings: args.embeddings.clone(),
    };
    let relay = outbox_relay::Settings {
        events_queue: events_queue.clone(),
        service: service.clone(),
        mode: args.mode.clone(),
        aws: args.aws.clone(),
        guard: args.guard,
        secrets: args.secrets,
        own: args.relay,
    };
    let events = events_worker::Settings {
        events_queue,
        service: service.clone(),
        mode: args.mode.clone(),
        aws: args.aws.clone(),
        worker: args.worker.clone(),
        own: args.events_worker,
    };
    let ingest = ingest_worker::Settings {
        ingest_queue,
        bucket: args.bucket,
        inbox: Some(dir.inbox()),
        service,
        mode: args.mode,
        aws: args.aws,
        worker: args.worker,
        embeddings: args.embeddings,
    };
    let gateway = mcp_gateway::Settings {
        url: url("core-api")?,
        stdio: false,
        api_key: None,
        server: args.server.clone(),
    };
    let console = ops_console::Settings {
        url: url("core-api")?,
        events_worker_url: Some(url("events-worker")?),
        ingest_worker_url: Some(url("ingest-worker")?),
        own: args.console,
        server: args.server,
    };
    let mut listener = |name| {
        listeners
            .remove(name)
            .expect("every service has a listener")
    };
    Ok(JoinSet::from_iter([
        core_api::run(core_api, listener("core-api"), stop.clone()),
        outbox_relay::run(relay, listener("outbox-relay"), stop.clone()),
        events_worker::run(events, listener("events-worker"), stop.clone()),
        ingest_worker::run(ingest, listener("ingest-worker"), stop.clone()),
        mcp_gateway::run(gateway, listener("mcp-gateway"), stop.clone()),
        ops_console::run(console, listener("ops-console"), stop.clone()),
    ]))
}
