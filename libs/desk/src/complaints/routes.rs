//! The routes for complaints.

use nivaran_api::endpoints::*;
use nivaran_api::{ComplaintClosing, ComplaintMatch, ComplaintQuery, Page, RegisteredComplaint};
use nivaran_auth::Caller;
use nivaran_domain::complaint::{self, NewComplaint};
use nivaran_domain::{ComplaintId, Refusal, check_txn_id, has_card};
use nivaran_http::Problem;
use nivaran_http::page::Paging;
use nivaran_http::service::{Reply, Route};
use sqlx::{PgConnection, PgExecutor};

use super::ComplaintFilter;
use crate::app::{Call, Write};
use crate::cases::change::author;
use crate::customer::{self, Shown, reaches};
use crate::{cases, now};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(REGISTER_COMPLAINT, register_complaint),
        Route::new(MATCH_COMPLAINT, match_complaint),
        Route::new(CLOSE_COMPLAINT, close_complaint),
        Route::new(GET_COMPLAINT, get_complaint),
        Route::new(LIST_COMPLAINTS, list_complaints),
    ]
}

async fn register_complaint(
    mut call: Write,
    _: (),
    new: NewComplaint,
) -> Result<Reply<RegisteredComplaint>, Problem> {
    customer::narrow(&call.caller, Some(new.customer_id.clone()))?;
    customer::forbid_dating(&call.caller, new.complained_at)?;
    let complaint = complaint::RegisteredComplaint::new(new, &author(&call.caller), now())?;
    refuse_cards_as_ids(&mut call.db, &complaint).await?;
    let complaint_id = complaint.complaint_id.clone();
    let is_customers_own = call.caller.customer_id.is_some();
    let policies = &call.app.policies;
    super::register(&mut call.db, policies, complaint, is_customers_own).await?;
    call.db.wake_relay_after_commit();
    let body = read_complaint(call.db.connection(), &call.caller, &complaint_id).await?;
    let location = format!("/v1/complaints/{complaint_id}");
    Ok(Reply::created(location, body))
}

/// Refuses a card number given as an id. A real id can look like one by chance, so an id that core
/// banking has reported for this customer is accepted.
async fn refuse_cards_as_ids(
    connection: &mut PgConnection,
    complaint: &complaint::RegisteredComplaint,
) -> Result<(), Problem> {
    let customer_id = &complaint.customer_id;
    if has_card(customer_id.as_str()) {
        let is_known = sqlx::query_scalar(
            "SELECT EXISTS (SELECT FROM ops.transactions WHERE customer_id = $1)",
        );
        let is_known: bool = is_known
            .bind(customer_id.as_str())
            .fetch_one(&mut *connection)
            .await?;
        if !is_known {
            return Err(Refusal::card_number("customer_id").into());
        }
    }
    for (position, payment) in complaint.payments.iter().enumerate() {
        let Some(txn_id) = payment.txn_id.as_ref().filter(|it| has_card(it.as_str())) else {
            continue;
        };
        let case = cases::load_one(&mut *connection, txn_id.clone()).await?;
        if case.is_none_or(|case| case.payment.customer_id != *customer_id) {
            let cause = Refusal::card_number("txn_id");
            return Err(Problem::invalid(
                "payments",
                format!("[{position}]: {cause}"),
            ));
        }
    }
    Ok(())
}

async fn match_complaint(
    mut call: Write,
    complaint_id: ComplaintId,
    ComplaintMatch { txn_id, position }: ComplaintMatch,
) -> Result<RegisteredComplaint, Problem> {
    check_txn_id(&txn_id)?;
    super::match_payment(
        &mut call.db,
        &call.app.policies,
        author(&call.caller),
        &complaint_id,
        position,
        txn_id,
    )
    .await??;
    call.db.wake_relay_after_commit();
    read_complaint(call.db.connection(), &call.caller, &complaint_id).await
}

async fn close_complaint(
    mut call: Write,
    complaint_id: ComplaintId,
    ComplaintClosing { note, position }: ComplaintClosing,
) -> Result<RegisteredComplaint, Problem> {
    let locked = super::lock(&mut call.db, &complaint_id).await?;
    let mut complaint = locked
        .filter(|complaint| reaches(&call.caller, &complaint.customer_id))
        .ok_or_else(|| Problem::no_such("complaint"))?;
    complaint.close(position, &note, &author(&call.caller))?;
    super::save(&mut call.db, &[&complaint]).await?;
    read_complaint(call.db.connection(), &call.caller, &complaint_id).await
}

async fn get_complaint(
    call: Call,
    complaint_id: ComplaintId,
    _: (),
) -> Result<RegisteredComplaint, Problem> {
    read_complaint(&call.app.pool, &call.caller, &complaint_id).await
}

async fn list_complaints(
    call: Call,
    _: (),
    query: ComplaintQuery,
) -> Result<Page<RegisteredComplaint>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let filter = ComplaintFilter {
        customer_id: customer::narrow(&call.caller, query.customer_id)?,
        waiting: query.waiting,
    };
    let rows = super::list(filter, paging.after.clone(), paging.rows_to_fetch())
        .fetch(&call.app.pool)
        .await?;
    let page = paging.page(rows, |last| last.complaint.complaint_id.to_string());
    Ok(page.map(|row| RegisteredComplaint::new(row.complaint, row.fits).shown_to(&call.caller)))
}

pub async fn read_complaint(
    executor: impl PgExecutor<'_>,
    caller: &Caller,
    complaint_id: &ComplaintId,
) -> Result<RegisteredComplaint, Problem> {
    let found = super::find(executor, complaint_id).await?;
    let stored = found
        .filter(|stored| reaches(caller, &stored.complaint.customer_id))
        .ok_or_else(|| Problem::no_such("complaint"))?;
    Ok(RegisteredComplaint::new(stored.complaint, stored.fits).shown_to(caller))
}
