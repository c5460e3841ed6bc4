use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use chrono::{DateTime, Utc};
use futures_util::{StreamExt, stream};
use nivaran_api::{AgeBand, ReportQuery, Stats};
use nivaran_domain::{DisputeStatus, Role};
use nivaran_postgres::with_timeout;
use nivaran_server::Problem;
use nivaran_server::extract::{Json, Query};
use nivaran_store::lists::{self, DisputeFilter, TimeKey};
use nivaran_store::{cases, now, stats};
use utoipa_axum::routes;

use crate::{App, spreadsheet};
use nivaran_service::Route;

const REPORT_PAGE_ROWS: i64 = 500;
/// The first and the last day of each band.
const AGE_BANDS: [(i32, Option<i32>); 6] = [
    (0, Some(1)),
    (2, Some(5)),
    (6, Some(15)),
    (16, Some(30)),
    (31, Some(90)),
    (91, None),
];

pub fn routes() -> Vec<Route<App>> {
    vec![
        Route::new(&[Role::Supervisor], routes!(report_disputes)),
        Route::new(Role::STAFF_AND_OPERATOR, routes!(get_stats)),
    ]
}

/// Count disputes and events
#[utoipa::path(
    get,
    path = "/v1/stats",
    tag = "reports",
    responses((status = 200, description = "The counts", body = Stats)),
)]
pub async fn get_stats(State(app): State<App>) -> Result<Json<Stats>, Problem> {
    let zeroes = DisputeStatus::ALL
        .iter()
        .map(|status| (status.to_string(), 0));
    let disputes_by_status = zeroes
        .chain(stats::disputes_by_status(&app.pool).await?)
        .collect();
    let ages = stats::running_by_age(&app.pool, now()).await?;
    let band = |(from_days, to_days): (i32, Option<i32>)| {
        let within = || {
            ages.iter()
                .filter(|age| (from_days..=to_days.unwrap_or(i32::MAX)).contains(&age.days.max(0)))
        };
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

/// Download the disputes as a spreadsheet
///
/// Amounts are rupees and times are IST. Text that does not start with a letter gets an apostrophe
/// before it, so that a spreadsheet runs no formula and rounds no id. The file is streamed, so each
/// row is as of its reading.
#[utoipa::path(
    get,
    path = "/v1/reports/disputes.csv",
    tag = "reports",
    params(ReportQuery),
    responses(
        (
            status = 200,
            description = "One row for each dispute",
            body = String,
            content_type = "text/csv",
        )
    ),
)]
pub async fn report_disputes(
    State(app): State<App>,
    Query(query): Query<ReportQuery>,
) -> Result<impl IntoResponse, Problem> {
    let filter = DisputeFilter {
        status: query.status,
        overdue: query.overdue,
        ..DisputeFilter::default()
    };
    let now = now();
    // Read before answering, so that an outage is a 503. A later one breaks the stream, which a
    // client sees.
    let (first_rows, after) = read_rows(&app, filter.clone(), None, now).await?;
    let later_rows = stream::try_unfold(after, move |after| {
        let app = app.clone();
        let filter = filter.clone();
        async move {
            match after {
                Some(_) => read_rows(&app, filter, after, now).await.map(Some),
                None => Ok(None),
            }
        }
    });
    let file = stream::iter([Ok(spreadsheet::header()), Ok(first_rows)]).chain(later_rows);
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8"),
        (CONTENT_DISPOSITION, "attachment; filename=\"disputes.csv\""),
    ];
    Ok((headers, Body::from_stream(file)))
}

/// The rows of the disputes after `after`, and the key to go on from, if there were any.
async fn read_rows(
    app: &App,
    filter: DisputeFilter,
    after: Option<TimeKey>,
    now: DateTime<Utc>,
) -> sqlx::Result<(Vec<u8>, Option<TimeKey>)> {
    let _turn = app.reports.acquire().await;
    let page = lists::disputes(filter, after, REPORT_PAGE_ROWS, now).fetch(&app.pool);
    let disputes = with_timeout(app.database_timeout, page).await?;
    let txn_ids: Vec<_> = disputes
        .iter()
        .map(|dispute| dispute.txn_id.clone())
        .collect();
    let cases = with_timeout(app.database_timeout, cases::load(&app.pool, &txn_ids)).await?;
    let with_cases = disputes
        .iter()
        .filter_map(|dispute| Some((cases.get(&dispute.txn_id)?, dispute)));
    let rows = spreadsheet::rows(with_cases, now)?;
    let last_key = disputes
        .last()
        .map(|last| (last.tat_due_at, last.dispute_id.to_string()));
    Ok((rows, last_key))
}
