use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use futures_util::TryStreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use nivaran_api::{ClientError, ImportFile, ImportQuery, Imported, LineError};
use serde_json::json;
use tokio_util::io::ReaderStream;

use crate::data_dir::DataDir;
use crate::locate::Services;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A CSV file, of at most 256 MiB
    file: PathBuf,
    /// Check and count, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Import the good lines of a file that has bad ones
    #[arg(long)]
    skip_invalid: bool,
    /// Rename a column, a status or a channel, as in --map UTR=txn_id --map S=succeeded
    #[arg(long, value_name = "THEIRS=OURS")]
    map: Vec<String>,
    #[command(flatten)]
    services: Services,
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let name = args.file.display();
    let file = tokio::fs::File::open(&args.file)
        .await
        .with_context(|| format!("cannot read {name}"))?;
    let metadata = file.metadata().await?;
    anyhow::ensure!(!metadata.is_dir(), "{name} is a folder");
    anyhow::ensure!(
        metadata.len() <= nivaran_api::MAX_IMPORT_BYTES as u64,
        "{name} is larger than 256 MiB; split it"
    );
    let client = args.services.client(dir, "core-api")?;

    let style =
        ProgressStyle::with_template("{spinner} {msg} {wide_bar} {bytes}/{total_bytes} {elapsed}")?;
    let progress = ProgressBar::new(metadata.len())
        .with_style(style)
        .with_message("Sending");
    progress.enable_steady_tick(Duration::from_millis(120));
    let sent = progress.clone();
    let body = ReaderStream::with_capacity(file, 64 * 1024).inspect_ok(move |piece| {
        sent.inc(piece.len() as u64);
        if Some(sent.position()) == sent.length() {
            sent.set_message("Checking and importing");
        }
    });
    let file = ImportFile {
        content: reqwest::Body::wrap_stream(body),
        // A pipe has no length.
        length: metadata.is_file().then_some(metadata.len()),
    };
    let query = ImportQuery {
        dry_run: args.dry_run,
        skip_invalid: args.skip_invalid,
        map: args.map,
    };
    let answer = client.import_transactions(file, &query).await;
    progress.finish_and_clear();

    let fault = |error: &LineError| {
        format!(
            "{name}:{}: {}: {}",
            error.line.unwrap_or(0),
            error.field,
            error.message
        )
    };
    match answer {
        Ok(done) => {
            let Imported {
                created,
                updated,
                unchanged,
                skipped,
                ..
            } = done;
            let caveat = if args.dry_run {
                " That was a dry run: nothing was written."
            } else {
                ""
            };
            let summary = format!(
                "{created} created, {updated} updated, {unchanged} unchanged, {skipped} \
                 skipped.{caveat}"
            );
            out.show(&done, done.errors.iter().map(fault).chain([summary]))
        }
        Err(ClientError::Problem(problem)) if problem.code == "import_invalid" => {
            out.show(
                &json!({ "errors": problem.errors }),
                problem.errors.iter().map(fault),
            )?;
            anyhow::bail!("{}", problem.detail)
        }
        Err(error) => Err(error.into()),
    }
}
