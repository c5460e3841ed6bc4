//! The upload of a transaction file: spool it, stage its rows, check them all, and then write.

use std::time::Duration;

use nivaran_api::endpoints::IMPORT_TRANSACTIONS;
use nivaran_api::{ImportQuery, Imported};
use nivaran_domain::refusal::IMPORT_RUNNING;
use nivaran_files::payments::{Options, check_constants};
use nivaran_http::Problem;
use nivaran_http::extract::{LimitedBody, Uploaded};
use nivaran_http::problem::UNAVAILABLE;
use nivaran_http::service::Route;
use nivaran_postgres::{DbTransaction, ErrorClass, with_timeout};

use super::open_file::OpenFile;
use super::tally::Tally;
use super::{Pass, StagedFile};
use crate::app::Call;
use crate::cases::change::author;
use crate::complaints::raise_arrived;
use crate::evidence::upload::spool;

/// Each import takes up to 256 MiB of disk, and a database connection for as long as it runs.
pub const MAX_AT_ONCE: usize = 2;
/// For the upload and the import together.
pub const TIME_LIMIT: Duration = Duration::from_secs(3600);
const ROLLBACK_TIMEOUT: Duration = Duration::from_secs(5);

pub fn routes() -> Vec<Route> {
    vec![Route::new(IMPORT_TRANSACTIONS, import_transactions)]
}

async fn import_transactions(
    call: Call,
    _: (),
    Uploaded { query, request }: Uploaded<ImportQuery>,
) -> Result<Imported, Problem> {
    let reading = reading_options(&query)?;
    let body = LimitedBody::of(request, nivaran_api::MAX_IMPORT_BYTES)?;
    let _admitted = call.app.imports.try_acquire().map_err(|_| {
        let kind = if query.dry_run {
            UNAVAILABLE
        } else {
            IMPORT_RUNNING
        };
        kind.because(format!(
            "{MAX_AT_ONCE} uploads are under way, which is the limit. Send this \
            one when one has ended."
        ))
    })?;
    // Opened before the transaction begins, since a workbook is converted whole, which takes time.
    let file = OpenFile::new(spool(body).await?.into_std().await, reading).await;
    let limit = call.app.database_timeout;

    // The handler opens its own transaction. Declaring the endpoint as a write would buffer the
    // upload in memory, and hold a transaction open while it arrives.
    let mut transaction = with_timeout(limit, call.app.pool.begin()).await?;
    match import(&mut transaction, &call, file, &query).await {
        Ok(Outcome::Written(imported)) => {
            with_timeout(limit, transaction.commit()).await?;
            call.app.waker.wake();
            Ok(imported)
        }
        Ok(Outcome::OnlyChecked(imported)) => {
            with_timeout(limit, transaction.rollback()).await?;
            Ok(imported)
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

fn reading_options(query: &ImportQuery) -> Result<Options, Problem> {
    let invalid = |field| move |fault| Problem::invalid(field, fault);
    let mut options = Options::default();
    options.sheet.clone_from(&query.sheet);
    for pair in &query.map {
        options.map(pair).map_err(invalid("map"))?;
    }
    for pair in &query.set {
        options.set(pair).map_err(invalid("set"))?;
    }
    if let Some(format) = &query.date_format {
        options
            .set_date_format(format)
            .map_err(invalid("date_format"))?;
    }
    check_constants(&options).map_err(invalid("set"))?;
    Ok(options)
}

enum Outcome {
    Written(Imported),
    /// It was a dry run, or the file had nothing new.
    OnlyChecked(Imported),
}

async fn import(
    transaction: &mut DbTransaction,
    Call { app, caller, .. }: &Call,
    file: OpenFile,
    query: &ImportQuery,
) -> Result<Outcome, Problem> {
    let (dry_run, skip_invalid) = (query.dry_run, query.skip_invalid);
    let limit = app.database_timeout;
    if !dry_run && !with_timeout(limit, super::try_lock(transaction)).await? {
        return Err(
            IMPORT_RUNNING.because("Another import is running. Send this one when it has ended.")
        );
    }
    let mut staged = StagedFile {
        policies: &app.policies,
        policy: with_timeout(limit, app.policies.newest(&mut **transaction)).await?,
        author: author(caller),
        rows: 0,
        step_timeout: limit,
    };
    let unreadable = stage_file(transaction, file, &mut staged, dry_run).await?;

    let mut checked = unreadable.clone();
    if !checked.has_fatal_fault() {
        let count = |result| checked.count(result);
        super::decide_staged_rows(transaction, &staged, Pass::Check, count).await?;
    }
    let needs_writing = checked.needs_writing();
    let checked = checked.into_answer(skip_invalid)?;
    if dry_run || !needs_writing {
        return Ok(Outcome::OnlyChecked(checked));
    }

    // Decided again under the locks, since the feed may have reported something meanwhile.
    let mut written = unreadable;
    let count = |result| written.count(result);
    super::decide_staged_rows(transaction, &staged, Pass::Write, count).await?;
    let written = written.into_answer(skip_invalid)?;

    // Only now that the whole file is in can it be known whether an RRN fits one payment or two.
    loop {
        let trace_id = staged.author.trace_id.clone();
        let raising = raise_arrived(transaction, &app.policies, None, trace_id);
        if with_timeout(limit, raising).await? == 0 {
            return Ok(Outcome::Written(written));
        }
    }
}

/// Stages the file's good rows, and returns the tally of the others.
async fn stage_file(
    transaction: &mut DbTransaction,
    mut file: OpenFile,
    staged: &mut StagedFile<'_>,
    with_preview: bool,
) -> Result<Tally, Problem> {
    let limit = staged.step_timeout;
    let created = with_timeout(limit, super::create_staging_tables(transaction)).await;
    created.map_err(|error| match ErrorClass::of(&error) {
        ErrorClass::Denied => UNAVAILABLE.because(
            "The service's database role lacks a grant: an import needs TEMPORARY on the database.",
        ),
        _ => error.into(),
    })?;
    let mut tally = Tally::default();
    while let Some(batch) = file.next_batch().await {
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
        if with_preview {
            tally.preview(&good_rows);
        }
        with_timeout(limit, super::stage_rows(transaction, staged, &good_rows)).await?;
        staged.rows += good_rows.len() as u32;
    }
    tally.add_warnings(file.finish().await?);
    Ok(tally)
}
