//! A transaction file, staged in a temporary table. PostgreSQL sorts it, so the service never holds
//! it whole.

use std::time::Duration;

use nivaran_domain::{Author, Case, Change, Policy, Refusal, Report, TxnId, decide};
use nivaran_import::{Fault, Row};
use nivaran_postgres::{DbTransaction, with_timeout};
use sqlx::types::Json;

use crate::cases::{self, ChangeRequest, ReportEffect};
use crate::now;

/// How much longer than any other step the sort of the staged rows may take.
const SORT_TIME_PER_ROW: Duration = Duration::from_micros(200);

/// Takes the one lock for writing imports, or returns false if another import has it. Two at once
/// could lock the same payments in different orders.
pub async fn try_lock(transaction: &mut DbTransaction) -> sqlx::Result<bool> {
    let query = sqlx::query_scalar!(
        r#"SELECT pg_try_advisory_xact_lock(hashtext('nivaran import')) AS "free!""#
    );
    query.fetch_one(&mut **transaction).await
}

pub async fn create_staging_table(transaction: &mut DbTransaction) -> sqlx::Result<()> {
    // The sort of a large file may outlast the usual limit on a statement. And a plan that was
    // saved while the table was small would scan it whole for each page, however much this
    // transaction adds to it.
    let sql = r#"
        SET LOCAL statement_timeout = '10min';
        SET LOCAL plan_cache_mode = force_custom_plan;
        CREATE TEMPORARY TABLE import_lines (
            number bigint, txn_id text COLLATE "C", report json, day_only bool
        ) ON COMMIT DROP"#;
    sqlx::raw_sql(sql)
        .execute(&mut **transaction)
        .await
        .map(drop)
}

pub async fn stage_rows(transaction: &mut DbTransaction, rows: &[Row]) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO import_lines
         SELECT * FROM unnest($1::bigint[], $2::text[], $3::jsonb[], $4::bool[])",
    )
    .bind(
        rows.iter()
            .map(|row| row.line.cast_signed())
            .collect::<Vec<_>>(),
    )
    .bind(
        rows.iter()
            .map(|row| row.txn_id.as_str())
            .collect::<Vec<_>>(),
    )
    .bind(rows.iter().map(|row| Json(&row.report)).collect::<Vec<_>>())
    .bind(rows.iter().map(|row| row.day_only).collect::<Vec<_>>())
    .execute(&mut **transaction)
    .await
    .map(drop)
}

/// What [`decide_staged_rows`] does with a row that changes something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pass {
    /// Only says what it would do, and locks nothing.
    Check,
    /// Applies it, and so locks only the payments that change.
    Write,
}

/// What [`decide_staged_rows`] works with.
pub struct StagedFile<'a> {
    pub policy: &'a Policy,
    pub author: Author,
    pub rows: u32,
    /// How long to wait for the database's answer to one step.
    pub step_timeout: Duration,
}

/// Decides every staged row as a `PUT` of it would be decided, and gives `on_result` its result.
pub async fn decide_staged_rows(
    transaction: &mut DbTransaction,
    file: &StagedFile<'_>,
    pass: Pass,
    mut on_result: impl FnMut(Result<ReportEffect, Fault>),
) -> sqlx::Result<()> {
    let StagedFile {
        policy,
        ref author,
        rows,
        step_timeout,
    } = *file;
    let mut fetch_timeout = step_timeout + SORT_TIME_PER_ROW * rows;
    let declare =
        "DECLARE import_cursor CURSOR FOR SELECT * FROM import_lines ORDER BY txn_id, number";
    with_timeout(
        step_timeout,
        sqlx::raw_sql(declare).execute(&mut **transaction),
    )
    .await?;
    // The rows of one payment are adjacent, and may straddle two pages.
    let mut current: Option<Case> = None;
    // The last line that changed `current`.
    let mut changed_on = None;
    let mut was_stored = false;
    loop {
        let rows = with_timeout(fetch_timeout, fetch_page(transaction)).await?;
        fetch_timeout = step_timeout;
        if rows.is_empty() {
            break;
        }
        let txn_ids: Vec<_> = rows.iter().map(|row| row.txn_id.clone()).collect();
        let mut stored =
            with_timeout(step_timeout, cases::load(&mut **transaction, &txn_ids)).await?;
        let new_rows = rows.iter().filter(|row| !stored.contains_key(&row.txn_id));
        let other_ids: Vec<_> = new_rows.filter_map(Row::id_as_a_number).collect();
        let taken_ids = with_timeout(step_timeout, find_stored(transaction, &other_ids)).await?;
        let mut lines_to_write = Vec::new();
        let mut requests = Vec::new();
        for mut row in rows {
            if current
                .as_ref()
                .is_none_or(|case| case.transaction.txn_id != row.txn_id)
            {
                current = stored.remove(&row.txn_id);
                changed_on = None;
                was_stored = current.is_some();
            }
            let payment = current.as_ref().map(|case| &case.transaction);
            if let Some(taken) = row.id_as_a_number().filter(|id| taken_ids.contains(id)) {
                let message = format!("it is stored as {taken}, and would be a second payment");
                on_result(Err(Fault::in_line(row.line, "txn_id", message)));
                continue;
            }
            if let Err(fault) = row.fit_to(payment.filter(|_| was_stored)) {
                on_result(Err(fault));
                continue;
            }
            let Row {
                line,
                txn_id,
                mut report,
                day_only,
            } = row;
            if day_only {
                report.place_within_day(payment);
            }
            let change = Change::Report(report);
            let result = decide(&txn_id, current.as_ref(), &change, author, policy, now())
                .map_err(|refusal| fault_of(line, refusal, changed_on))
                .map(|decision| {
                    let effect = ReportEffect::between(current.as_ref(), &decision.case);
                    current = Some(decision.case);
                    effect
                });
            let changes_something = result
                .as_ref()
                .is_ok_and(|&effect| effect != ReportEffect::Unchanged);
            if changes_something {
                changed_on = Some(line);
            }
            if pass == Pass::Write && changes_something {
                lines_to_write.push(line);
                requests.push(ChangeRequest {
                    txn_id,
                    change,
                    author: author.clone(),
                    span: tracing::Span::current(),
                });
            } else {
                on_result(result);
            }
        }
        let results =
            with_timeout(step_timeout, cases::apply(transaction, policy, &requests)).await?;
        for (line, applied) in lines_to_write.into_iter().zip(results) {
            let effect = applied.map(|applied| applied.effect);
            on_result(effect.map_err(|refusal| fault_of(line, refusal, None)));
        }
    }
    let close = sqlx::raw_sql("CLOSE import_cursor").execute(&mut **transaction);
    with_timeout(step_timeout, close).await.map(drop)
}

/// `earlier_line` is a line of the same file that the refused one disagrees with.
fn fault_of(line: u64, refusal: Refusal, earlier_line: Option<u64>) -> Fault {
    let (field, message) = match (refusal, earlier_line) {
        (Refusal::Invalid { field, message }, _) => (field, message),
        (Refusal::TransactionConflict { field }, Some(earlier)) => (
            field,
            format!("Lines {earlier} and {line} have the same txn_id, and differ in {field}."),
        ),
        (refusal @ Refusal::TransactionConflict { field }, None) => (field, refusal.to_string()),
        (refusal, Some(earlier)) => ("status", format!("{refusal} See line {earlier}.")),
        (refusal, None) => ("status", refusal.to_string()),
    };
    Fault::in_line(line, field, message)
}

async fn find_stored(
    transaction: &mut DbTransaction,
    txn_ids: &[TxnId],
) -> sqlx::Result<Vec<TxnId>> {
    sqlx::query!(
        "SELECT txn_id FROM ops.transactions WHERE txn_id = ANY($1)",
        Vec::from_iter(txn_ids.iter().map(TxnId::as_str)) as _,
    )
    .map(|row| row.txn_id.into())
    .fetch_all(&mut **transaction)
    .await
}

async fn fetch_page(transaction: &mut DbTransaction) -> sqlx::Result<Vec<Row>> {
    let fetch = sqlx::query_as("FETCH 2000 FROM import_cursor").persistent(false);
    let page: Vec<(i64, String, Json<Report>, bool)> = fetch.fetch_all(&mut **transaction).await?;
    let rows = page
        .into_iter()
        .map(|(line, txn_id, Json(report), day_only)| Row {
            line: line.unsigned_abs(),
            txn_id: TxnId::from(txn_id),
            report,
            day_only,
        });
    Ok(rows.collect())
}
