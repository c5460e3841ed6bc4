//! The routes that read disputes and their timelines.

use nivaran_api::endpoints::*;
use nivaran_api::{Dispute, DisputeOrder, DisputeQuery, Page, PageQuery, TimelineEntry};
use nivaran_domain::{DisputeId, Role};
use nivaran_http::Problem;
use nivaran_http::page::Paging;
use nivaran_http::service::Route;

use super::assignment::NOBODY;
use super::{Assignee, DisputeFilter};
use crate::app::Call;
use crate::cases;
use crate::cases::change::{Viewer, txn_of_dispute};
use crate::cases::timeline::{self, TimelinePart};
use crate::customer::{self, Shown, own_name};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(GET_DISPUTE, get_dispute),
        Route::new(LIST_DISPUTES, list_disputes),
        Route::new(GET_TIMELINE, get_timeline),
    ]
}

async fn get_dispute(
    Call { app, caller, .. }: Call,
    dispute_id: DisputeId,
    _: (),
) -> Result<Dispute, Problem> {
    let txn_id = txn_of_dispute(&app.pool, &caller, &dispute_id).await?;
    let case = cases::load_one(&app.pool, txn_id).await?;
    let case = case.ok_or_else(|| Problem::no_such("dispute"))?;
    Viewer::new(&app, &caller).find(&case, &dispute_id)
}

async fn list_disputes(
    Call { app, caller, .. }: Call,
    _: (),
    query: DisputeQuery,
) -> Result<Page<Dispute>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    // A customer may not see the assignee or pending approvals, and so may not filter by them.
    if query.assignee.is_some() || query.pending_approval.is_some() {
        caller.require(Role::CASE_READERS)?;
    }
    let filter = DisputeFilter {
        status: query.status,
        txn_id: query.txn_id,
        customer_id: customer::narrow(&caller, query.customer_id)?,
        overdue: query.overdue,
        due_before: query.due_before,
        settled: query.settled,
        assignee: query.assignee.map(read_assignee).transpose()?,
        reason: query.reason_code,
        pending_approval: query.pending_approval,
        provisional_overdue: query.provisional_overdue,
        sort_by_due: query.sort == Some(DisputeOrder::Due),
    };
    if query.sort == Some(DisputeOrder::Newest) && filter.sorts_by_due() {
        return Err(Problem::invalid(
            "sort",
            "with these filters the list is sorted by due",
        ));
    }
    let viewer = Viewer::new(&app, &caller);
    let after = paging.after.clone();
    let list = super::list(filter, after, paging.rows_to_fetch(), viewer.now);
    let rows = list.fetch(&app.pool).await?;
    let Page { items, next_cursor } =
        paging.page(rows, |last| (last.tat_due_at, last.dispute_id.to_string()));
    let txn_ids = Vec::from_iter(items.iter().map(|row| row.txn_id.clone()));
    let cases = cases::load(&app.pool, &txn_ids).await?;
    let show = |row: &nivaran_domain::Dispute| Some(viewer.show(cases.get(&row.txn_id)?, row));
    let items = items.iter().filter_map(show).collect();
    Ok(Page { items, next_cursor })
}

pub fn read_assignee(name: String) -> Result<Assignee, Problem> {
    match name.as_str() {
        "" => Err(Problem::invalid(
            "assignee",
            "it must be a key's name, or none",
        )),
        NOBODY => Ok(Assignee::Nobody),
        _ => Ok(Assignee::Named(name)),
    }
}

async fn get_timeline(
    call: Call,
    dispute_id: DisputeId,
    query: PageQuery,
) -> Result<Page<TimelineEntry>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    txn_of_dispute(&call.app.pool, &call.caller, &dispute_id).await?;
    let part = own_name(&call.caller).map(|actor| TimelinePart {
        kinds: customer::ENTRY_KINDS,
        actor,
    });
    let list = timeline::list(&dispute_id, part, paging.after, paging.rows_to_fetch());
    let page = paging.page(list.fetch(&call.app.pool).await?, |last| last.entry_id);
    Ok(page.map(|row| TimelineEntry::new(row.entry_id, row.entry).shown_to(&call.caller)))
}
