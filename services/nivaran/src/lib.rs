//! The command line, and `up`, which runs every service in one process.

mod commands;
mod data_dir;
mod demo;
mod locate;
mod output;
mod up;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use futures_util::FutureExt;
use nivaran_http::telemetry::LogFormat;
use nivaran_http::{CancellationToken, run_process};

pub use crate::commands::migrate::migrate;
use crate::commands::{
    dlq, events, forget_secrets, import, ingest, keys, migrate as migration, openapi, provision,
    status, subscriptions, unasked,
};

/// A payment-dispute desk on a transactional outbox.
#[derive(Parser)]
#[command(name = "nivaran", version)]
struct Cli {
    /// Where `up` keeps its data, and where the other commands look for it [default: nivaran in
    /// your data folder]
    #[arg(long, global = true, env = "NIVARAN_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run every service on 127.0.0.1, with a private PostgreSQL unless DATABASE_URL is set
    Up(Box<up::Args>),
    /// Apply the migrations; safe to run twice at once
    Migrate(migration::Args),
    /// Create or correct the queues, the bucket and its notification at the configured AWS
    /// endpoint, and print them as settings
    Provision(provision::Args),
    /// Fill an empty desk whose services run elsewhere with made-up cases, and serve their webhook
    Demo(commands::demo::Args),
    /// Make, list and revoke API keys
    Keys(keys::Args),
    /// Import a file of transactions
    Import(import::Args),
    /// Add documents to the knowledge base
    Ingest(ingest::Args),
    /// Show whether events are flowing; fails if something needs attention
    Status(locate::Services),
    /// List, redrive and discard dead letters
    Dlq(dlq::Args),
    /// List, replay and discard events
    Events(events::Args),
    /// Tell other systems of events, by webhook or queue
    Subscriptions(subscriptions::Args),
    /// After NIVARAN_SECRETS_KEY is lost: erase webhooks' URLs and secrets for good, and keep their
    /// events, so that they can be saved again under a new key
    ForgetSecrets(forget_secrets::Args),
    /// Show what NIVARAN_UNASKED_FROM would pay; it changes nothing
    Unasked(unasked::Args),
    /// Write the OpenAPI specs and the events' JSON Schemas into a folder
    Openapi { folder: PathBuf },
}

pub fn main() -> ExitCode {
    nivaran_files::payments::parse_workbook_if_asked();
    nivaran_knowledge::parse_document_if_asked();
    let cli = Cli::parse();
    let runtime = tokio::runtime::Builder::new_multi_thread();
    run_process(
        "nivaran",
        runtime,
        LogFormat::Text,
        "warn,sqlx=error,aws_config=error",
        async |stop| run(cli, stop).await,
    )
}

async fn run(cli: Cli, stop: CancellationToken) -> anyhow::Result<()> {
    let dir = data_dir::DataDir::new(cli.data_dir);
    let out = output::Output { json: cli.json };
    let command = match cli.command {
        // `up` stops its services and its PostgreSQL in order, so it must not simply be dropped.
        Command::Up(args) => return up::run(*args, dir, stop).await,
        Command::Demo(args) => return commands::demo::run(args, &dir, &stop).await,
        Command::Openapi { folder } => return openapi::write(&folder),
        Command::Migrate(args) => migration::run(args, &dir, out).boxed_local(),
        Command::Provision(args) => provision::run(args, out).boxed_local(),
        Command::Keys(args) => keys::run(args, &dir, out).boxed_local(),
        Command::Import(args) => import::run(args, &dir, out).boxed_local(),
        Command::Ingest(args) => ingest::run(args, &dir, out).boxed_local(),
        Command::Status(services) => status::run(services, &dir, out).boxed_local(),
        Command::Dlq(args) => dlq::run(args, &dir, out).boxed_local(),
        Command::Events(args) => events::run(args, &dir, out).boxed_local(),
        Command::Subscriptions(args) => subscriptions::run(args, &dir, out).boxed_local(),
        Command::ForgetSecrets(args) => forget_secrets::run(args, &dir, out).boxed_local(),
        Command::Unasked(args) => unasked::run(args, &dir, out).boxed_local(),
    };
    until_interrupted(&stop, command).await
}

async fn until_interrupted(
    stop: &CancellationToken,
    command: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<()> {
    let finished = stop.run_until_cancelled(command).await;
    finished.unwrap_or_else(|| Err(anyhow::anyhow!("interrupted")))
}
