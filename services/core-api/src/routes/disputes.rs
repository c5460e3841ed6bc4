use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use chrono::{DateTime, Utc};
use nivaran_api::{Dispute, NewNote, Page};
use nivaran_auth::Caller;
use nivaran_domain::Role;
use nivaran_domain::{Case, Change, Complaint, DisputeId, DisputeStatus, Entry, Transition};
use nivaran_server::Problem;
use nivaran_server::extract::{Id, Json, Query};
use nivaran_server::page::Paging;
use nivaran_store::cases::{self, Applied};
use nivaran_store::lists::{self, DisputeFilter};
use nivaran_store::now;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::PageQuery;
use crate::App;
use crate::problems::{no_such, refused};
use crate::write::Write;

/// Raise a dispute
///
/// The deadline is in the answer. The clock, the timers and any automatic reversal follow in a moment, and
/// show in the timeline.
#[utoipa::path(post, path = "/v1/disputes", tag = "disputes", request_body = Complaint,
    responses((status = 201, description = "The dispute", body = Dispute, headers(("Location" = String, description = "Its path")))))]
pub async fn raise_dispute(
    State(app): State<App>,
    caller: Caller,
    mut write: Write,
    Json(complaint): Json<Complaint>,
) -> Result<impl IntoResponse, Problem> {
    nivaran_domain::check_txn_id(&complaint.txn_id).map_err(refused)?;
    let txn_id = complaint.txn_id.clone();
    let case =
        super::change(&app, &mut write, &caller, txn_id, Change::Raise(complaint)).await?.decision.case;
    let dispute = Dispute::new(&case, case.disputes.last().ok_or_else(|| no_such("dispute"))?, now());
    Ok((StatusCode::CREATED, [(LOCATION, format!("/v1/disputes/{}", dispute.dispute_id))], Json(dispute)))
}

/// Read a dispute
#[utoipa::path(get, path = "/v1/disputes/{dispute_id}", tag = "disputes", params(("dispute_id" = String, Path)),
    responses((status = 200, description = "The dispute", body = Dispute)))]
pub async fn get_dispute(State(app): State<App>, Id(dispute_id): Id) -> Result<Json<Dispute>, Problem> {
    let dispute_id = DisputeId::from(dispute_id);
    let txn_id = cases::txn_of_dispute(&app.pool, &dispute_id).await?.ok_or_else(|| no_such("dispute"))?;
    let case = cases::load_one(&app.pool, txn_id).await?.ok_or_else(|| no_such("dispute"))?;
    Ok(Json(show(&case, &dispute_id)?))
}

#[derive(Deserialize, ToSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Newest,
    Due,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DisputeQuery {
    status: Option<DisputeStatus>,
    txn_id: Option<String>,
    customer_id: Option<String>,
    overdue: Option<bool>,
    due_before: Option<DateTime<Utc>>,
    /// `false` gives the work still to do: disputes that are undecided or not yet paid, and those whose
    /// compensation core banking has failed to pay.
    settled: Option<bool>,
    #[param(inline)]
    sort: Option<Sort>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    cursor: Option<String>,
}

/// List disputes
///
/// Newest first. With `sort=due`, `overdue=true`, `due_before` or `settled=false`, soonest due first.
#[utoipa::path(get, path = "/v1/disputes", tag = "disputes", params(DisputeQuery),
    responses((status = 200, description = "A page", body = Page<Dispute>)))]
pub async fn list_disputes(
    State(app): State<App>,
    Query(query): Query<DisputeQuery>,
) -> Result<Json<Page<Dispute>>, Problem> {
    let DisputeQuery { status, txn_id, customer_id, overdue, due_before, settled, sort, limit, cursor } =
        query;
    let paging = Paging::new(limit, cursor.as_deref())?;
    let filter = DisputeFilter {
        status,
        txn_id,
        customer_id,
        overdue,
        due_before,
        settled,
        sort_by_due: sort == Some(Sort::Due),
    };
    if sort == Some(Sort::Newest) && filter.sorts_by_due() {
        return Err(Problem::invalid("sort", "with these filters the list is sorted by due"));
    }
    let now = now();
    let mut rows =
        lists::disputes(filter, paging.after.clone(), paging.rows_to_fetch(), now).fetch(&app.pool).await?;
    let next_cursor = paging.finish_page(&mut rows, |last| (last.tat_due_at, last.dispute_id.to_string()));
    let cases =
        cases::load(&app.pool, &rows.iter().map(|row| row.txn_id.clone()).collect::<Vec<_>>()).await?;
    let items = rows.iter().filter_map(|row| Some(Dispute::new(cases.get(&row.txn_id)?, row, now))).collect();
    Ok(Json(Page { items, next_cursor }))
}

/// Read a dispute's timeline
///
/// Oldest first. Entries are only ever added.
#[utoipa::path(get, path = "/v1/disputes/{dispute_id}/timeline", tag = "disputes", params(("dispute_id" = String, Path), PageQuery),
    responses((status = 200, description = "A page", body = Page<Entry>)))]
pub async fn get_timeline(
    State(app): State<App>,
    Id(dispute_id): Id,
    Query(query): Query<PageQuery>,
) -> Result<Json<Page<Entry>>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let dispute_id = DisputeId::from(dispute_id);
    cases::txn_of_dispute(&app.pool, &dispute_id).await?.ok_or_else(|| no_such("dispute"))?;
    let mut rows =
        lists::timeline(&dispute_id, paging.after, paging.rows_to_fetch()).fetch(&app.pool).await?;
    let next_cursor = paging.finish_page(&mut rows, |last| last.entry_id);
    Ok(Json(Page { items: rows.into_iter().map(|row| row.entry).collect(), next_cursor }))
}

/// Move a dispute on
///
/// An agent may investigate or withdraw it. A supervisor may also uphold or reject one that someone else
/// raised. Upholding instructs the credit.
#[utoipa::path(post, path = "/v1/disputes/{dispute_id}/transitions", tag = "disputes", params(("dispute_id" = String, Path)), request_body = Transition,
    responses((status = 200, description = "The dispute", body = Dispute)))]
pub async fn transition_dispute(
    State(app): State<App>,
    caller: Caller,
    mut write: Write,
    Id(dispute_id): Id,
    Json(transition): Json<Transition>,
) -> Result<Json<Dispute>, Problem> {
    if matches!(transition.status, DisputeStatus::Upheld | DisputeStatus::Rejected) {
        caller.require(&[Role::Supervisor])?;
    }
    let dispute_id = DisputeId::from(dispute_id);
    let change = Change::Transition { dispute_id: dispute_id.clone(), transition };
    let applied = change_dispute(&app, &mut write, &caller, &dispute_id, change).await?;
    Ok(Json(show(&applied.decision.case, &dispute_id)?))
}

/// Add a note to a dispute
#[utoipa::path(post, path = "/v1/disputes/{dispute_id}/notes", tag = "disputes", params(("dispute_id" = String, Path)), request_body = NewNote,
    responses((status = 201, description = "The timeline entry", body = Entry)))]
pub async fn add_note(
    State(app): State<App>,
    caller: Caller,
    mut write: Write,
    Id(dispute_id): Id,
    Json(NewNote { note }): Json<NewNote>,
) -> Result<(StatusCode, Json<Entry>), Problem> {
    let dispute_id = DisputeId::from(dispute_id);
    let change = Change::Note { dispute_id: dispute_id.clone(), note };
    let applied = change_dispute(&app, &mut write, &caller, &dispute_id, change).await?;
    let entry = applied.decision.timeline(&super::author(&caller), applied.decided_at).next();
    Ok((StatusCode::CREATED, Json(entry.ok_or_else(|| no_such("note"))?)))
}

async fn change_dispute(
    app: &App,
    write: &mut Write,
    caller: &Caller,
    dispute_id: &DisputeId,
    change: Change,
) -> Result<Applied, Problem> {
    let txn_id = cases::txn_of_dispute(&mut **write.transaction(), dispute_id)
        .await?
        .ok_or_else(|| no_such("dispute"))?;
    super::change(app, write, caller, txn_id, change).await
}

fn show(case: &Case, dispute_id: &DisputeId) -> Result<Dispute, Problem> {
    Ok(Dispute::new(case, case.dispute(dispute_id).ok_or_else(|| no_such("dispute"))?, now()))
}
