use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use nivaran_api::{AgeBand, Stats};
use nivaran_domain::time::{IST, ist_date};
use nivaran_domain::{Case, Dispute, DisputeStatus, Paise};
use nivaran_server::Problem;
use nivaran_server::extract::{Json, Query};
use nivaran_store::lists::{self, DisputeFilter, TimeKey};
use nivaran_store::{cases, now, stats};
use serde::Deserialize;
use sqlx::PgPool;
use utoipa::IntoParams;

use crate::App;

const AGE_BANDS: [(i32, Option<i32>); 6] =
    [(0, Some(1)), (2, Some(5)), (6, Some(15)), (16, Some(30)), (31, Some(90)), (91, None)];

/// Count disputes and events
#[utoipa::path(get, path = "/v1/stats", tag = "reports", responses((status = 200, description = "The counts", body = Stats)))]
pub async fn get_stats(State(app): State<App>) -> Result<Json<Stats>, Problem> {
    let none = DisputeStatus::ALL.iter().map(|status| (status.to_string(), 0));
    let disputes_by_status = none.chain(stats::disputes_by_status(&app.pool).await?).collect();
    let ages = stats::running_by_age(&app.pool, now()).await?;
    let band = |(from_days, to_days): (i32, Option<i32>)| {
        let within =
            || ages.iter().filter(|age| (from_days..=to_days.unwrap_or(i32::MAX)).contains(&age.days.max(0)));
        AgeBand {
            from_days,
            to_days,
            disputes: within().map(|age| age.disputes).sum(),
            overdue: within().map(|age| age.overdue).sum(),
        }
    };
    Ok(Json(Stats {
        disputes_by_status,
        disputes_by_age: AGE_BANDS.map(band).into(),
        overdue: ages.iter().map(|age| age.overdue).sum(),
        events_per_minute: nivaran_outbox::events_per_minute(&app.pool).await?,
    }))
}

const HEADER: &str = "\u{feff}dispute_id,txn_id,rrn,customer_id,channel,reason_code,status,amount,complained_at_ist,tat_due_at_ist,tat_rule,\
                      resolved_at_ist,age_days,overdue,breached,refunded,compensation_owed,compensation_paid,created_by,description\r\n";

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReportQuery {
    status: Option<DisputeStatus>,
    overdue: Option<bool>,
}

/// Download the disputes as a spreadsheet
///
/// Amounts are rupees and times are IST. Text that does not start with a letter gets an apostrophe before it,
/// so that a spreadsheet runs no formula and rounds no id. The file is streamed, so each row is as of its reading.
#[utoipa::path(get, path = "/v1/reports/disputes.csv", tag = "reports", params(ReportQuery),
    responses((status = 200, description = "One row for each dispute", body = String, content_type = "text/csv")))]
pub async fn report_disputes(
    State(app): State<App>,
    Query(query): Query<ReportQuery>,
) -> Result<impl IntoResponse, Problem> {
    let filter = DisputeFilter { status: query.status, overdue: query.overdue, ..DisputeFilter::default() };
    let now = now();
    // Read before answering, so that an outage is a 503. A later one breaks the stream, which a client sees.
    let (first, after) = page(&app.pool, filter.clone(), None, now).await?;
    let rest = stream::try_unfold(after, move |after| {
        let (pool, filter) = (app.pool.clone(), filter.clone());
        async move { if after.is_some() { page(&pool, filter, after, now).await.map(Some) } else { Ok(None) } }
    });
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"disputes.csv\""),
    ];
    Ok((headers, Body::from_stream(stream::iter([Ok(HEADER.into()), Ok(first)]).chain(rest))))
}

async fn page(
    pool: &PgPool,
    filter: DisputeFilter,
    after: Option<TimeKey>,
    now: DateTime<Utc>,
) -> sqlx::Result<(Vec<u8>, Option<TimeKey>)> {
    let disputes = lists::disputes(filter, after, 500, now).fetch(pool).await?;
    let cases =
        cases::load(pool, &disputes.iter().map(|dispute| dispute.txn_id.clone()).collect::<Vec<_>>()).await?;
    let mut bytes = Vec::new();
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(&mut bytes);
    for dispute in &disputes {
        if let Some(case) = cases.get(&dispute.txn_id) {
            csv.write_record(row(case, dispute, now)).map_err(std::io::Error::from)?;
        }
    }
    drop(csv);
    Ok((bytes, disputes.last().map(|last| (last.tat_due_at, last.dispute_id.to_string()))))
}

fn row(case: &Case, dispute: &Dispute, now: DateTime<Utc>) -> [String; 20] {
    let ist = |at: DateTime<Utc>| at.with_timezone(&IST).format("%Y-%m-%d %H:%M:%S").to_string();
    let money = |Paise(paise)| format!("{}.{:02}", paise / 100, paise % 100);
    let yes = |yes: bool| if yes { "yes" } else { "no" }.to_owned();
    let (compensation, resolved_at) = (case.compensation(dispute, now), case.resolved_at(dispute));
    [
        text(dispute.dispute_id.as_str()),
        text(dispute.txn_id.as_str()),
        text(case.transaction.rrn.as_deref().unwrap_or_default()),
        text(dispute.customer_id.as_str()),
        case.transaction.channel.to_string(),
        dispute.reason_code.to_string(),
        dispute.status.to_string(),
        money(dispute.amount_paise),
        ist(dispute.complained_at),
        ist(dispute.tat_due_at),
        text(&dispute.tat_rule),
        resolved_at.map(ist).unwrap_or_default(),
        (ist_date(resolved_at.unwrap_or(now)) - ist_date(dispute.complained_at))
            .num_days()
            .max(0)
            .to_string(),
        yes(dispute.is_overdue(now)),
        yes(resolved_at.unwrap_or(now) >= dispute.tat_due_at),
        money(case.paid(dispute)),
        money(compensation.owed),
        money(compensation.paid),
        text(&dispute.created_by),
        text(dispute.description.as_deref().unwrap_or_default()),
    ]
}

fn text(cell: &str) -> String {
    if cell.is_empty() || cell.starts_with(char::is_alphabetic) {
        cell.to_owned()
    } else {
        format!("'{cell}")
    }
}
