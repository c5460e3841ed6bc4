//! A transaction file, staged in a temporary table. PostgreSQL sorts it, so the service never holds it whole.

use nivaran_domain::{Author, Case, Change, Policy, Refusal, Report, TxnId, decide};
use sqlx::types::Json;

use crate::cases::{self, ReportEffect, Request};
use crate::now;
use nivaran_postgres::DbTransaction;

pub struct Line {
    pub number: i64,
    pub txn_id: TxnId,
    pub report: Report,
    /// Its `status_at` had no time of day.
    pub day_only: bool,
}

/// Returns false if another import is writing. Two at once could lock the same rows in different orders.
pub async fn take_turn(transaction: &mut DbTransaction) -> sqlx::Result<bool> {
    let query =
        sqlx::query_scalar!(r#"SELECT pg_try_advisory_xact_lock(hashtext('nivaran import')) AS "free!""#);
    query.fetch_one(&mut **transaction).await
}

pub async fn open_stage(transaction: &mut DbTransaction) -> sqlx::Result<()> {
    // The sort of a large file may outlast the usual limit on a statement. And a plan that was saved while
    // the table was small would scan it whole for each page, however much this transaction adds to it.
    let sql = r#"SET LOCAL statement_timeout = '10min'; SET LOCAL plan_cache_mode = force_custom_plan;
                 CREATE TEMPORARY TABLE import_lines (number bigint, txn_id text COLLATE "C", report json, day_only bool) ON COMMIT DROP"#;
    sqlx::raw_sql(sql).execute(&mut **transaction).await.map(drop)
}

pub async fn stage(transaction: &mut DbTransaction, lines: &[Line]) -> sqlx::Result<()> {
    sqlx::query(
        "INSERT INTO import_lines SELECT * FROM unnest($1::bigint[], $2::text[], $3::jsonb[], $4::bool[])",
    )
    .bind(lines.iter().map(|line| line.number).collect::<Vec<_>>())
    .bind(lines.iter().map(|line| line.txn_id.as_str()).collect::<Vec<_>>())
    .bind(lines.iter().map(|line| Json(&line.report)).collect::<Vec<_>>())
    .bind(lines.iter().map(|line| line.day_only).collect::<Vec<_>>())
    .execute(&mut **transaction)
    .await
    .map(drop)
}

/// Judges every staged line as a `PUT` of it would be judged, and tells `each` its number and result. With
/// `write` it also applies the lines that change something, and so locks only their rows.
pub async fn pass(
    transaction: &mut DbTransaction,
    policy: &Policy,
    author: &Author,
    write: bool,
    mut each: impl FnMut(i64, Result<ReportEffect, Refusal>),
) -> sqlx::Result<()> {
    let declare = "DECLARE import_cursor CURSOR FOR SELECT * FROM import_lines ORDER BY txn_id, number";
    sqlx::raw_sql(declare).execute(&mut **transaction).await?;
    // The lines of one transaction are adjacent, and may straddle two pages.
    let mut current: Option<Case> = None;
    loop {
        let fetch = sqlx::query_as("FETCH 2000 FROM import_cursor").persistent(false);
        let page: Vec<(i64, String, Json<Report>, bool)> = fetch.fetch_all(&mut **transaction).await?;
        if page.is_empty() {
            break;
        }
        let mut stored = cases::load(
            &mut **transaction,
            &page.iter().map(|(_, txn_id, ..)| txn_id.as_str().into()).collect::<Vec<_>>(),
        )
        .await?;
        let (mut numbers, mut requests) = (Vec::new(), Vec::new());
        for (number, txn_id, Json(mut report), day_only) in page {
            let txn_id = TxnId::from(txn_id);
            if current.as_ref().is_none_or(|case| case.transaction.txn_id != txn_id) {
                current = stored.remove(&txn_id);
            }
            if day_only {
                report.place_within_day(current.as_ref().map(|case| &case.transaction));
            }
            let change = Change::Report(report);
            let result = decide(&txn_id, current.as_ref(), &change, author, policy, now()).map(|decision| {
                let effect = ReportEffect::between(current.as_ref(), &decision.case);
                current = Some(decision.case);
                effect
            });
            if write && result.as_ref().is_ok_and(|&effect| effect != ReportEffect::Unchanged) {
                numbers.push(number);
                requests.push(Request { txn_id, change, author: author.clone() });
            } else {
                each(number, result);
            }
        }
        for (number, applied) in numbers.into_iter().zip(cases::apply(transaction, policy, &requests).await?)
        {
            each(number, applied.map(|applied| applied.effect));
        }
    }
    sqlx::raw_sql("CLOSE import_cursor").execute(&mut **transaction).await.map(drop)
}
