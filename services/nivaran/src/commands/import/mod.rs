mod profile;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use chrono::{DateTime, Utc};
use futures_util::TryStreamExt;
use indicatif::{ProgressBar, ProgressStyle};
use nivaran_api::endpoints::IMPORT_TRANSACTIONS;
use nivaran_api::{ClientError, LineError, ReadLine};
use nivaran_domain::time::IST;
use serde_json::json;
use tokio_util::io::ReaderStream;

use self::profile::Profile;
use crate::data_dir::DataDir;
use crate::locate::Services;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// A CSV file or an XLSX, XLS or ODS workbook, of at most 256 MiB
    file: PathBuf,
    /// Check and count, show the first lines as they are understood, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    flags: Profile,
    /// A TOML file with a source's options. Flags are added to it, and win
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// If the file is accepted, write its options to this new TOML file
    #[arg(long, value_name = "FILE")]
    save_profile: Option<PathBuf>,
    #[command(flatten)]
    services: Services,
}

pub async fn run(args: Args, dir: &DataDir, out: Output) -> anyhow::Result<()> {
    let profile = match &args.profile {
        Some(path) => Profile::read(path)?.with(args.flags),
        None => args.flags,
    };
    if let Some(path) = &args.save_profile {
        anyhow::ensure!(!path.exists(), "{} exists already", path.display());
    }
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
    let file = reqwest::Body::wrap_stream(body);
    // A pipe has no length.
    let length = metadata.is_file().then_some(metadata.len());
    let query = profile.query(args.dry_run);
    let answer = client
        .upload(IMPORT_TRANSACTIONS.with(&query), file, length)
        .await;
    progress.finish_and_clear();

    let fault = |error: &LineError| {
        let line = error.line.unwrap_or(0);
        format!("{name}:{line}: {}: {}", error.field, error.message)
    };
    match answer {
        Ok(done) => {
            let caveat = if args.dry_run {
                " That was a dry run: nothing was written."
            } else {
                ""
            };
            let summary = format!(
                "{} created, {} updated, {} unchanged, {} skipped.{caveat}",
                done.created, done.updated, done.unchanged, done.skipped
            );
            let warning = |warning| format!("warning: {}", fault(warning));
            let lines = (done.first_lines.iter().map(understood))
                .chain(done.warnings.iter().map(warning))
                .chain(done.errors.iter().map(fault))
                .chain([summary]);
            out.show(&done, lines)?;
            args.save_profile.map_or(Ok(()), |path| profile.save(&path))
        }
        Err(ClientError::Problem(problem)) if problem.code == "import_invalid" => {
            // A fault of the whole file is in `problem.detail` already.
            let of_lines = problem.errors.iter().filter(|error| error.field != "file");
            out.show(&json!({ "errors": problem.errors }), of_lines.map(fault))?;
            anyhow::bail!("{}", problem.detail)
        }
        Err(error) => Err(error.into()),
    }
}

/// A line as it was parsed. The month is named, so that a swapped day and month is noticed.
fn understood(read: &ReadLine) -> String {
    let (line, txn_id, report) = (read.line, &read.txn_id, &read.report);
    let ist = |at: DateTime<Utc>| at.with_timezone(&IST).format("%-d %b %Y %T IST");
    let optional = [
        ("status_at", report.status_at.map(|at| ist(at).to_string())),
        ("rrn", report.rrn.clone()),
        ("account_ref", report.account_ref.clone()),
        (
            "credit_id",
            report.credit_id.as_ref().map(ToString::to_string),
        ),
        ("risk_score", report.risk_score.map(|it| it.to_string())),
        ("refunded", report.refunded_paise.map(|it| it.to_string())),
    ];
    let optional: String = (optional.into_iter())
        .filter_map(|(name, value)| Some(format!(", {name} {}", value?)))
        .collect();
    format!(
        "Line {line}: {txn_id} of {}, {} by {} on {}, {}{optional}",
        report.customer_id,
        report.amount_paise,
        report.channel,
        ist(report.initiated_at),
        report.status
    )
}
