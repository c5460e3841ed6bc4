//! Transaction files: `text` decodes one, `sheet` finds its rows, and `cells` and `dates` read them.

mod cells;
mod columns;
mod dates;
mod sheet;
mod text;

use std::collections::BTreeMap;
use std::fs::File;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use nivaran_api::{Imported, LineError};
use nivaran_auth::Caller;
use nivaran_domain::Refusal;
use nivaran_postgres::DbTransaction;
use nivaran_server::Problem;
use nivaran_server::extract::{Json, LimitedBody, Query};
use nivaran_server::problem::FieldError;
use nivaran_store::cases::ReportEffect;
use nivaran_store::imports::{self, Line};
use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc;

use self::columns::Renames;
use self::sheet::Sheet;
use crate::App;
use crate::problems::{IMPORT_INVALID, IMPORT_RUNNING};

const LISTED_FAULTS: usize = 100;
const BATCH_LINES: usize = 2000;
const ROLLBACK_TIMEOUT: Duration = Duration::from_secs(5);

/// Something wrong with a file.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Fault {
    line: u64,
    field: &'static str,
    message: String,
    /// It casts doubt on the other lines too, so skipping this one is not enough.
    whole_file: bool,
}

impl Fault {
    fn in_line(line: u64, field: &'static str, message: impl Into<String>) -> Self {
        Self { line, field, message: message.into(), whole_file: false }
    }

    fn in_file(line: u64, message: impl Into<String>) -> Self {
        Self { whole_file: true, ..Self::in_line(line, "file", message) }
    }
}

/// Counts lines, and keeps the faults of the earliest.
#[derive(Clone, Default)]
struct Tally {
    counts: Imported,
    faults: BTreeMap<u64, Fault>,
    fatal: Option<Fault>,
    /// Some line has something new to store, even if it counts as unchanged.
    needs_writing: bool,
}

impl Tally {
    fn fault(&mut self, fault: Fault) {
        self.counts.skipped += 1;
        if fault.whole_file {
            self.fatal.get_or_insert(fault.clone());
        }
        self.faults.insert(fault.line, fault);
        if self.faults.len() > LISTED_FAULTS {
            self.faults.pop_last();
        }
    }

    fn count(&mut self, line: i64, result: Result<ReportEffect, Refusal>) {
        let line = line.unsigned_abs();
        self.needs_writing |= result.as_ref().is_ok_and(|&effect| effect != ReportEffect::Unchanged);
        match result {
            Ok(ReportEffect::Created) => self.counts.created += 1,
            Ok(ReportEffect::Updated) => self.counts.updated += 1,
            Ok(ReportEffect::Recorded | ReportEffect::Unchanged) => self.counts.unchanged += 1,
            Err(Refusal::Invalid { field, message }) => self.fault(Fault::in_line(line, field, message)),
            Err(refusal @ Refusal::TransactionConflict { field }) => {
                self.fault(Fault::in_line(line, field, refusal.to_string()))
            }
            Err(refusal) => self.fault(Fault::in_line(line, "status", refusal.to_string())),
        }
    }

    fn accept(mut self, skip_invalid: bool) -> Result<Imported, Problem> {
        let refused = self.fatal.is_some() || (self.counts.skipped > 0 && !skip_invalid);
        let detail = match &self.fatal {
            Some(fault) => format!("Nothing was imported. Line {}: {}.", fault.line, fault.message),
            None => format!("Nothing was imported. Lines with faults: {}.", self.counts.skipped),
        };
        self.faults.extend(self.fatal.map(|fault| (fault.line, fault)));
        let faults =
            self.faults.into_values().map(|fault| (Some(fault.line), fault.field.to_owned(), fault.message));
        if refused {
            return Err(IMPORT_INVALID
                .because(detail)
                .with_errors(faults.map(|(line, field, message)| FieldError { field, message, line })));
        }
        Ok(Imported {
            errors: faults.map(|(line, field, message)| LineError { line, field, message }).collect(),
            ..self.counts
        })
    }
}

#[derive(Default)]
struct Options {
    dry_run: bool,
    skip_invalid: bool,
    renames: Renames,
}

impl Options {
    fn read(pairs: Vec<(String, String)>) -> Result<Self, Problem> {
        let mut options = Self::default();
        for (name, value) in pairs {
            let flag = || value.parse().map_err(|_| Problem::invalid(&name, "it must be true or false"));
            match name.as_str() {
                "dry_run" => options.dry_run = flag()?,
                "skip_invalid" => options.skip_invalid = flag()?,
                "map" => options.renames.add(&value).map_err(|message| Problem::invalid("map", message))?,
                _ => {
                    return Err(Problem::invalid(
                        name,
                        "unknown parameter, expected `dry_run`, `skip_invalid` or `map`",
                    ));
                }
            }
        }
        Ok(options)
    }
}

/// Import a file of transactions
///
/// Each line counts as a `PUT` of its transaction, so a file is safe to repeat. The whole file is checked
/// first, and commits at once or not at all. It may have 256 MiB.
#[utoipa::path(post, path = "/v1/transaction-imports", tag = "transactions",
    params(
        ("dry_run" = Option<bool>, Query, description = "Check and count, and write nothing"),
        ("skip_invalid" = Option<bool>, Query, description = "Import the good lines of a file that has bad ones"),
        ("map" = Option<Vec<String>>, Query, description = "`THEIRS=OURS`: renames a column, a status or a channel", example = json!(["UTR=txn_id"])),
    ),
    request_body(content = String, content_type = "text/csv",
        example = "txn_id,customer_id,channel,amount,initiated_at,status\nUPI-1,cust_1042,upi_p2p,2500.00,12/11/2026 14:44,failed_debited\n"),
    responses((status = 200, description = "How many lines did what", body = Imported)))]
pub async fn import_transactions(
    State(app): State<App>,
    caller: Caller,
    Query(pairs): Query<Vec<(String, String)>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Imported>, Problem> {
    let options = Options::read(pairs)?;
    let file = spool(LimitedBody::new(&headers, body, nivaran_api::MAX_IMPORT_BYTES)?).await?;

    // Not behind `write`: an upload is too large to hold in memory, and too slow to hold a transaction for.
    let mut transaction = app.pool.begin().await?;
    match import(&mut transaction, &app, &caller, file, options).await {
        Ok(Outcome::Written(imported)) => {
            transaction.commit().await?;
            app.waker.wake();
            Ok(Json(imported))
        }
        Ok(Outcome::OnlyChecked(imported)) => {
            transaction.rollback().await?;
            Ok(Json(imported))
        }
        Err(error) => {
            // A dropped transaction rolls back only after the answer has gone, so the caller's next import could
            // find this one still running. If the rollback fails, the connection is closed, which ends it too.
            let _ = tokio::time::timeout(ROLLBACK_TIMEOUT, transaction.rollback()).await;
            Err(error)
        }
    }
}

enum Outcome {
    Written(Imported),
    /// It was a dry run, or the file had nothing new.
    OnlyChecked(Imported),
}

async fn import(
    transaction: &mut DbTransaction,
    app: &App,
    caller: &Caller,
    file: File,
    options: Options,
) -> Result<Outcome, Problem> {
    let Options { dry_run, skip_invalid, renames } = options;
    if !dry_run && !imports::take_turn(transaction).await? {
        return Err(IMPORT_RUNNING.because("Another import is running. Send this one when it has ended."));
    }
    let read = stage(transaction, file, renames).await?;
    let author = crate::routes::author(caller);

    let mut checked = read.clone();
    if checked.fatal.is_none() {
        imports::pass(transaction, &app.policy, &author, false, |line, result| checked.count(line, result))
            .await?;
    }
    let needs_writing = checked.needs_writing;
    let checked = checked.accept(skip_invalid)?;
    if dry_run || !needs_writing {
        return Ok(Outcome::OnlyChecked(checked));
    }

    // Judged again under the locks, since the feed may have reported something meanwhile.
    let mut written = read;
    imports::pass(transaction, &app.policy, &author, true, |line, result| written.count(line, result))
        .await?;
    Ok(Outcome::Written(written.accept(skip_invalid)?))
}

/// Copies the upload to a file that has no name, and so disappears even if the process is killed.
async fn spool(mut body: LimitedBody) -> Result<File, Problem> {
    let mut file = tokio::fs::File::from_std(tempfile::tempfile().map_err(Problem::internal)?);
    while let Some(piece) = body.next().await? {
        file.write_all(&piece).await.map_err(Problem::internal)?;
    }
    file.flush().await.map_err(Problem::internal)?;
    Ok(file.into_std().await)
}

/// Reads the file on a thread of its own, stages its good lines and tallies the others.
async fn stage(transaction: &mut DbTransaction, file: File, renames: Renames) -> Result<Tally, Problem> {
    imports::open_stage(transaction).await?;
    let (sender, mut batches) = mpsc::channel::<Vec<Result<Line, Fault>>>(2);
    let reader = tokio::task::spawn_blocking(move || {
        let mut lines: Box<dyn Iterator<Item = _>> = match Sheet::open(file, renames) {
            Ok(sheet) => Box::new(sheet),
            Err(fault) => Box::new(std::iter::once(Err(fault))),
        };
        loop {
            let batch: Vec<_> = lines.by_ref().take(BATCH_LINES).collect();
            if batch.is_empty() || sender.blocking_send(batch).is_err() {
                break;
            }
        }
    });

    let mut tally = Tally::default();
    while let Some(batch) = batches.recv().await {
        let good: Vec<_> =
            batch.into_iter().filter_map(|line| line.map_err(|fault| tally.fault(fault)).ok()).collect();
        if tally.fatal.is_some() {
            return Ok(tally);
        }
        imports::stage(transaction, &good).await?;
    }
    // A reader that panicked also closes the channel, and must not pass for the end of the file.
    reader.await.map_err(Problem::internal)?;
    Ok(tally)
}
