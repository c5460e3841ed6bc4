//! The demo, on services that run elsewhere.

use std::net::SocketAddr;

use anyhow::{Context, ensure};
use nivaran_api::endpoints::*;
use nivaran_api::{Client, DocumentUploadQuery, PaymentQuery};
use nivaran_http::CancellationToken;
use nivaran_http::settings::http_url;
use url::Url;

use crate::data_dir::DataDir;
use crate::demo::{self, Subscriber};
use crate::locate::Services;
use crate::output::say;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    services: Services,
    /// The address on which the demo's webhook listens
    #[arg(long, env = "NIVARAN_LISTEN", default_value = "127.0.0.1:0")]
    listen: SocketAddr,
    /// That webhook as the relay reaches it, which NIVARAN_WEBHOOK_ALLOW must admit [default: the
    /// address that it listens on]
    #[arg(long, value_parser = http_url)]
    webhook_url: Option<Url>,
}

/// Fills the desk, and then serves the webhook until `stop` is cancelled.
pub async fn run(args: Args, dir: &DataDir, stop: &CancellationToken) -> anyhow::Result<()> {
    crate::until_interrupted(stop, start(args, dir)).await?;
    say("\nReady. The demo's webhook serves until this is stopped.");
    stop.cancelled().await;
    Ok(())
}

async fn start(args: Args, dir: &DataDir) -> anyhow::Result<()> {
    let admin = args.services.client(dir, "core-api")?;
    let ingest_worker = args.services.client(dir, "ingest-worker")?;
    require_empty_or_demo(&admin).await?;
    let subscriber = Subscriber::start(&admin, args.listen, args.webhook_url).await?;
    // The documents go last, so a desk that has them all has been filled.
    if count_documents(&admin).await? < demo::POLICIES.len() as i64 {
        demo::fill(&admin).await?;
        for (_, text) in demo::POLICIES {
            let upload = UPLOAD_DOCUMENT.with(&DocumentUploadQuery::default());
            ingest_worker.upload(upload, text, None).await?;
        }
    }
    demo::show(&admin, &subscriber).await
}

/// Refuses a real desk, where core banking would pay the demo's credits and subscribers would be
/// told of them. A demo desk is recognised by its subscription, which the demo creates first.
async fn require_empty_or_demo(admin: &Client) -> anyhow::Result<()> {
    let subscriptions = admin.all(LIST_SUBSCRIPTIONS).await?;
    if subscriptions
        .iter()
        .any(|subscription| subscription.name == demo::SUBSCRIPTION)
    {
        return Ok(());
    }
    let payments = admin
        .call(LIST_TRANSACTIONS.with(&PaymentQuery::default()))
        .await?;
    ensure!(
        payments.items.is_empty() && subscriptions.is_empty() && count_documents(admin).await? == 0,
        "this desk has payments, documents or subscriptions of its own, \
         and the demo fills only an empty one"
    );
    for key in admin.all(LIST_KEYS).await? {
        ensure!(
            key.revoked_at.is_some() || !demo::KEY_NAMES.contains(&key.name.as_str()),
            "the demo needs the name of this desk's key {}; revoke that first",
            key.name
        );
    }
    Ok(())
}

async fn count_documents(admin: &Client) -> anyhow::Result<i64> {
    let documents = admin.call(GET_HEALTH).await?.knowledge_base.documents;
    documents.context("core-api cannot count its documents")
}
