//! A transaction file, staged in a temporary table. PostgreSQL sorts it, so the service never holds
//! it whole.

use std::time::Duration;

use nivaran_domain::{Author, Case, Change, Policy, Refusal, Report, TxnId, decide};
use nivaran_import::Row;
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

/// Decides every staged row as a `PUT` of it would be decided, and gives `on_result` its line and
/// its result.
pub async fn decide_staged_rows(
    transaction: &mut DbTransaction,
    file: &StagedFile<'_>,
    pass: Pass,
    mut on_result: impl FnMut(u64, Result<ReportEffect, Refusal>),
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
    loop {
        let rows = with_timeout(fetch_timeout, fetch_page(transaction)).await?;
        fetch_timeout = step_timeout;
        if rows.is_empty() {
            break;
        }
        let txn_ids: Vec<_> = rows.iter().map(|row| row.txn_id.clone()).collect();
        let mut stored =
            with_timeout(step_timeout, cases::load(&mut **transaction, &txn_ids)).await?;
        let mut lines_to_write = Vec::new();
        let mut requests = Vec::new();
        for Row {
            line,
            txn_id,
            mut report,
            day_only,
        } in rows
        {
            if current
                .as_ref()
                .is_none_or(|case| case.transaction.txn_id != txn_id)
            {
                current = stored.remove(&txn_id);
            }
            if day_only {
                report.place_within_day(current.as_ref().map(|case| &case.transaction));
            }
            let change = Change::Report(report);
            let result =
                decide(&txn_id, current.as_ref(), &change, author, policy, now()).map(|decision| {
                    let effect = ReportEffect::between(current.as_ref(), &decision.case);
                    current = Some(decision.case);
                    effect
                });
            let changes_something = result
                .as_ref()
                .is_ok_and(|&effect| effect != ReportEffect::Unchanged);
            if pass == Pass::Write && changes_something {
                lines_to_write.push(line);
                requests.push(ChangeRequest {
                    txn_id,
                    change,
                    author: author.clone(),
                    span: tracing::Span::current(),
                });
            } else {
                on_result(line, result);
            }
        }
        let results =
            with_timeout(step_timeout, cases::apply(transaction, policy, &requests)).await?;
        for (line, applied) in lines_to_write.into_iter().zip(results) {
            on_result(line, applied.map(|applied| applied.effect));
        }
    }
    let close = sqlx::raw_sql("CLOSE import_cursor").execute(&mut **transaction);
    with_timeout(step_timeout, close).await.map(drop)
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
