//! The routes that send spreadsheets, and a case as an archive.

use std::sync::Arc;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use nivaran_api::endpoints::*;
use nivaran_api::{CreditReportQuery, ReportQuery};
use nivaran_auth::audit;
use nivaran_domain::time::Period;
use nivaran_domain::{CreditStatus, Direction, DisputeId, Policy};
use nivaran_http::Problem;
use nivaran_http::service::Route;
use nivaran_postgres::with_timeout;
use serde_json::{Value, json};
use sqlx::PgPool;

use super::case_file::{self, CaseFile};
use super::spreadsheet::{
    self, CREDIT_COLUMNS, DISPUTE_COLUMNS, POSTING_COLUMNS, dispute_cells, posting_cells,
};
use crate::app::{App, Call};
use crate::disputes::DisputeFilter;
use crate::disputes::reading::read_assignee;
use crate::evidence::download::attachment;
use crate::list::TimeKey;
use crate::{cases, now};

const PAGE_ROWS: i64 = 500;

/// Each export is written to the audit log before its first byte is sent.
pub fn routes() -> Vec<Route> {
    vec![
        Route::new(REPORT_DISPUTES, report_disputes),
        Route::new(REPORT_CREDITS, report_credits),
        Route::new(REPORT_POSTINGS, report_postings),
        Route::new(EXPORT_DISPUTE, export_dispute),
    ]
}

async fn audit(call: &Call, action: &str, target: &str, detail: Value) -> sqlx::Result<()> {
    audit::record(&call.app.pool, &call.caller.name, action, target, detail).await
}

async fn report_disputes(call: Call, _: (), query: ReportQuery) -> Result<Response, Problem> {
    let period = Period::new(query.from, query.to)?;
    let filter = DisputeFilter {
        status: query.status,
        overdue: query.overdue,
        settled: query.settled,
        assignee: query.assignee.clone().map(read_assignee).transpose()?,
        pending_approval: query.pending_approval,
        ..DisputeFilter::default()
    };
    audit(&call, "report.export", "disputes.csv", json!(query)).await?;
    let now = now();
    let policy = call.app.policies.last_seen();
    let read =
        move |pool, after| dispute_lines(pool, policy.clone(), filter.clone(), period, after, now);
    stream_csv(call.app, "disputes.csv", &DISPUTE_COLUMNS, read).await
}

async fn report_credits(call: Call, _: (), query: CreditReportQuery) -> Result<Response, Problem> {
    let direction = Some(Direction::Credit);
    stream_postings(call, query, "credits.csv", direction, &CREDIT_COLUMNS).await
}

async fn report_postings(call: Call, _: (), query: CreditReportQuery) -> Result<Response, Problem> {
    stream_postings(call, query, "postings.csv", None, &POSTING_COLUMNS).await
}

async fn stream_postings(
    call: Call,
    query: CreditReportQuery,
    name: &str,
    direction: Option<Direction>,
    columns: &[&str],
) -> Result<Response, Problem> {
    let period = Period::new(query.from, query.to)?;
    audit(&call, "report.export", name, json!(query)).await?;
    let width = columns.len();
    let read =
        move |pool, after| posting_lines(pool, direction, query.status, period, width, after);
    stream_csv(call.app, name, columns, read).await
}

async fn export_dispute(call: Call, dispute_id: DisputeId, _: ()) -> Result<Response, Problem> {
    let file = CaseFile::read(&call.app, &dispute_id, &call.caller.name).await?;
    audit(&call, "dispute.export", dispute_id.as_str(), json!({})).await?;
    let headers = attachment(&format!("{dispute_id}.zip"), "application/zip");
    Ok((headers, case_file::stream(call.app, file)).into_response())
}

/// A page of CSV lines, and the cursor for the next page unless this one is empty.
type Lines = (Vec<u8>, Option<TimeKey>);

async fn stream_csv<F>(
    app: Arc<App>,
    name: &str,
    columns: &[&str],
    read: impl Fn(PgPool, Option<TimeKey>) -> F + Send + Sync + 'static,
) -> Result<Response, Problem>
where
    F: Future<Output = sqlx::Result<Lines>> + Send + 'static,
{
    let read_in_turn = move |after| {
        let app = app.clone();
        let reading = read(app.pool.clone(), after);
        async move {
            let _turn = app.reports.acquire().await;
            with_timeout(app.database_timeout, reading).await
        }
    };
    // Read before answering, so that an outage is a 503. A later one breaks the stream, which a
    // client sees.
    let (first_lines, after) = read_in_turn(None).await?;
    let later_lines = stream::try_unfold(after, move |after| {
        let reading = after.is_some().then(|| read_in_turn(after));
        async move {
            match reading {
                Some(reading) => reading.await.map(Some),
                None => Ok(None),
            }
        }
    });
    let file = stream::iter([Ok(spreadsheet::header(columns)), Ok(first_lines)]).chain(later_lines);
    let headers = attachment(name, "text/csv; charset=utf-8");
    Ok((headers, Body::from_stream(file)).into_response())
}

async fn dispute_lines(
    pool: PgPool,
    policy: Arc<Policy>,
    filter: DisputeFilter,
    period: Period,
    after: Option<TimeKey>,
    now: DateTime<Utc>,
) -> sqlx::Result<Lines> {
    let list = if period.is_bounded() {
        crate::disputes::list_of_period(period, &filter, after, PAGE_ROWS, now)
    } else {
        crate::disputes::list(filter, after, PAGE_ROWS, now)
    };
    let disputes = list.fetch(&pool).await?;
    let txn_ids = Vec::from_iter(disputes.iter().map(|it| it.txn_id.clone()));
    let cases = cases::load(&pool, &txn_ids).await?;
    let rows = disputes.iter().filter_map(|dispute| {
        let case = cases.get(&dispute.txn_id)?;
        Some(dispute_cells(case, dispute, policy.rules(), now))
    });
    let last_key = disputes.last().map(|last| {
        let time = if period.is_bounded() {
            last.complained_at
        } else {
            last.tat_due_at
        };
        (time, last.dispute_id.to_string())
    });
    Ok((spreadsheet::lines(rows)?, last_key))
}

/// Each line has the first `width` of a posting's cells.
async fn posting_lines(
    pool: PgPool,
    direction: Option<Direction>,
    status: Option<CreditStatus>,
    period: Period,
    width: usize,
    after: Option<TimeKey>,
) -> sqlx::Result<Lines> {
    let list = crate::postings::list_of_period(period, direction, status, after, PAGE_ROWS);
    let listed = list.fetch(&pool).await?;
    let rows = listed.iter().map(|row| {
        posting_cells(&row.posting, &row.payment)
            .into_iter()
            .take(width)
    });
    let last_key = listed.last().map(|row| &row.posting).map(|last| {
        (
            last.posted_at.unwrap_or(last.created_at),
            last.posting_id.to_string(),
        )
    });
    Ok((spreadsheet::lines(rows)?, last_key))
}
