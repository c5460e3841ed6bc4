//! The upload of a transaction file: spool it, stage its rows, check them all, and then write.

mod tally;

use std::fs::File;
use std::time::Duration;

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use nivaran_api::Imported;
use nivaran_auth::Caller;
use nivaran_domain::Role;
use nivaran_import::{Renames, read_rows};
use nivaran_postgres::{DbTransaction, ErrorClass, with_timeout};
use nivaran_server::Problem;
use nivaran_server::extract::{Json, LimitedBody, Query};
use nivaran_server::problem::UNAVAILABLE;
use nivaran_store::complaints::raise_arrived;
use nivaran_store::imports::{self, Pass, StagedFile};
use tokio::sync::mpsc;
use utoipa_axum::routes;

use self::tally::Tally;
use crate::App;
use crate::change::author;
use crate::problems::{IMPORT_INVALID, IMPORT_RUNNING};
use crate::upload::{FileBytes, spool};
use nivaran_service::Route;

/// Each takes up to 256 MiB of disk, and then a connection for as long as it runs.
pub const MAX_AT_ONCE: usize = 2;
/// For the upload and the import together.
pub const TIME_LIMIT: Duration = Duration::from_secs(3600);
const BATCH_ROWS: usize = 2000;
const ROLLBACK_TIMEOUT: Duration = Duration::from_secs(5);

pub fn routes() -> Vec<Route<App>> {
    vec![
        Route::new(&[Role::Feed], routes!(import_transactions))
            .long_running()
            .may_refuse(&[IMPORT_INVALID, IMPORT_RUNNING]),
    ]
}

#[derive(Default)]
struct Options {
    dry_run: bool,
    skip_invalid: bool,
    renames: Renames,
}

impl Options {
    /// Reads the query pair by pair, since `map` may be given many times.
    fn read(pairs: Vec<(String, String)>) -> Result<Self, Problem> {
        let mut options = Self::default();
        for (name, value) in pairs {
            let flag = || {
                value
                    .parse()
                    .map_err(|_| Problem::invalid(&name, "it must be true or false"))
            };
            match name.as_str() {
                "dry_run" => options.dry_run = flag()?,
                "skip_invalid" => options.skip_invalid = flag()?,
                "map" => options
                    .renames
                    .add(&value)
                    .map_err(|message| Problem::invalid("map", message))?,
                _ => {
                    let message = "unknown parameter, expected `dry_run`, `skip_invalid` or `map`";
                    return Err(Problem::invalid(name, message));
                }
            }
        }
        Ok(options)
    }
}

/// Import a file of transactions
///
/// Each line counts as a `PUT` of its transaction, so a file is safe to repeat. The whole file is
/// checked first, and commits at once or not at all. It may have 256 MiB and 16,384 columns.
/// A replica takes two at once, dry runs included.
#[utoipa::path(
    post,
    path = "/v1/transaction-imports",
    tag = "transactions",
    params(
        ("dry_run" = Option<bool>, Query, description = "Check and count, and write nothing"),
        (
            "skip_invalid" = Option<bool>,
            Query,
            description = "Import the good lines of a file that has bad ones",
        ),
        (
            "map" = Option<Vec<String>>,
            Query,
            description = "`THEIRS=OURS`: renames a column, a status or a channel",
            example = json!(["UTR=txn_id"]),
        ),
    ),
    request_body(
        content(
            (
                String = "text/csv",
                example = "txn_id,customer_id,channel,amount,initiated_at,status\n\
                    UPI-1,cust_1042,upi_p2p,2500.00,12/11/2026 14:44,failed_debited\n"
            ),
            (inline(FileBytes) = "application/octet-stream"),
        )
    ),
    responses((status = 200, description = "How many lines did what", body = Imported)),
)]
pub async fn import_transactions(
    State(app): State<App>,
    caller: Caller,
    Query(pairs): Query<Vec<(String, String)>>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Imported>, Problem> {
    let options = Options::read(pairs)?;
    let body = LimitedBody::new(&headers, body, nivaran_api::MAX_IMPORT_BYTES)?;
    let _admitted = app.imports.try_acquire().map_err(|_| {
        let kind = if options.dry_run {
            UNAVAILABLE
        } else {
            IMPORT_RUNNING
        };
        kind.because(format!(
            "{MAX_AT_ONCE} uploads are under way, which is the limit. Send this \
            one when one has ended."
        ))
    })?;
    let file = spool(body).await?.into_std().await;
    let limit = app.database_timeout;

    // Not behind `in_transaction`: an upload is too large to hold in memory, and too slow to hold a
    // transaction for.
    let mut transaction = with_timeout(limit, app.pool.begin()).await?;
    match import(&mut transaction, &app, &caller, file, options).await {
        Ok(Outcome::Written(imported)) => {
            with_timeout(limit, transaction.commit()).await?;
            app.waker.wake();
            Ok(Json(imported))
        }
        Ok(Outcome::OnlyChecked(imported)) => {
            with_timeout(limit, transaction.rollback()).await?;
            Ok(Json(imported))
        }
        Err(error) => {
            // A dropped transaction rolls back only after the answer has gone, so the caller's next
            // import could find this one still running. If the rollback fails, the connection is
            // closed, which ends it too.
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
    let Options {
        dry_run,
        skip_invalid,
        renames,
    } = options;
    if !dry_run && !with_timeout(app.database_timeout, imports::try_lock(transaction)).await? {
        return Err(
            IMPORT_RUNNING.because("Another import is running. Send this one when it has ended.")
        );
    }
    let mut staged = StagedFile {
        policy: &app.policy,
        author: author(caller),
        rows: 0,
        step_timeout: app.database_timeout,
    };
    let unreadable = stage_file(transaction, file, renames, &mut staged).await?;

    let mut checked = unreadable.clone();
    if !checked.has_fatal_fault() {
        let count = |line, result| checked.count(line, result);
        imports::decide_staged_rows(transaction, &staged, Pass::Check, count).await?;
    }
    let needs_writing = checked.needs_writing();
    let checked = checked.into_answer(skip_invalid)?;
    if dry_run || !needs_writing {
        return Ok(Outcome::OnlyChecked(checked));
    }

    // Decided again under the locks, since the feed may have reported something meanwhile.
    let mut written = unreadable;
    let count = |line, result| written.count(line, result);
    imports::decide_staged_rows(transaction, &staged, Pass::Write, count).await?;
    let written = written.into_answer(skip_invalid)?;

    // Only now that the whole file is in can it be known whether an RRN fits one payment or two.
    loop {
        let raising = raise_arrived(
            transaction,
            &app.policy,
            None,
            staged.author.trace_id.clone(),
        );
        if with_timeout(app.database_timeout, raising).await? == 0 {
            return Ok(Outcome::Written(written));
        }
    }
}

/// Reads the file on a thread of its own, stages its good rows, and returns the tally of the
/// others.
async fn stage_file(
    transaction: &mut DbTransaction,
    file: File,
    renames: Renames,
    staged: &mut StagedFile<'_>,
) -> Result<Tally, Problem> {
    let created = with_timeout(
        staged.step_timeout,
        imports::create_staging_table(transaction),
    )
    .await;
    created.map_err(|error| match ErrorClass::of(&error) {
        ErrorClass::Denied => UNAVAILABLE.because(
            "The service's database role lacks a grant: an import needs TEMPORARY on the database.",
        ),
        _ => error.into(),
    })?;
    let (sender, mut batches) = mpsc::channel(2);
    let reader = tokio::task::spawn_blocking(move || {
        let mut rows = read_rows(file, renames);
        loop {
            let batch: Vec<_> = rows.by_ref().take(BATCH_ROWS).collect();
            if batch.is_empty() || sender.blocking_send(batch).is_err() {
                break;
            }
        }
    });

    let mut tally = Tally::default();
    while let Some(batch) = batches.recv().await {
        let mut good_rows = Vec::new();
        for row in batch {
            match row {
                Ok(row) => good_rows.push(row),
                Err(fault) => tally.add_fault(fault),
            }
        }
        if tally.has_fatal_fault() {
            return Ok(tally);
        }
        with_timeout(
            staged.step_timeout,
            imports::stage_rows(transaction, &good_rows),
        )
        .await?;
        staged.rows += good_rows.len() as u32;
    }
    // A reader that panicked also closes the channel, which must not be taken for the end of the
    // file.
    reader.await.map_err(Problem::internal)?;
    Ok(tally)
}
