//! Complaints, and how each of their payments comes to be raised as a dispute.
//!
//! A complaint looks for its payments when it is registered, and a report of payments looks for
//! the complaints that wait for them. If the two commit at the same moment, neither sees the
//! other, so core-api also calls [`raise_arrived`] every few seconds.

#[cfg(feature = "routes")]
pub(crate) mod routes;

use std::collections::BTreeMap;

use nivaran_domain::complaint::RegisteredComplaint;
use nivaran_domain::events::ComplaintReceived;
use nivaran_domain::{Author, ComplaintId, CustomerId, DisputeId, Refusal, Registration, TxnId};
use nivaran_outbox::enqueue_all;
use nivaran_postgres::DbTransaction;
use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, PgConnection, PgExecutor, PgPool};

use crate::cases::locks::{WhenHeld, lock_payments};
use crate::cases::set_aside;
use crate::cases::{self, Applied, ChangeRequest};
use crate::events::outbox_row;
use crate::list::{List, Order};
use crate::policy::Policies;
use crate::rows;

/// The most complaints that one call of [`raise_arrived`] takes.
const BATCH_SIZE: i64 = 100;

/// A complaint, with the payments that fit each of its waiting ones.
#[derive(Debug, Deserialize)]
pub struct Stored {
    pub complaint: RegisteredComplaint,
    /// The matching payments' ids, by the waiting payment's position in the complaint.
    pub fits: BTreeMap<usize, Vec<TxnId>>,
}

impl Stored {
    /// The waiting payments that have exactly one match. With several, a person must choose.
    fn sure_fits(&self) -> impl Iterator<Item = (usize, &TxnId)> {
        self.fits
            .iter()
            .filter_map(|(&position, fits)| match &fits[..] {
                [only] => Some((position, only)),
                _ => None,
            })
    }
}

fn tolerance() -> String {
    format!(
        "interval '{} seconds'",
        Registration::CLOCK_TOLERANCE.num_seconds()
    )
}

/// The start of a query for [`Stored`] complaints, as `c`.
fn select() -> String {
    format!(
        "SELECT json_build_object('complaint', c, 'fits', (
             SELECT coalesce(json_object_agg(position, txn_ids), '{{}}')
             FROM ops.payments_that_fit(c, {})))
         FROM ops.complaints c",
        tolerance()
    )
}

pub async fn find(
    executor: impl PgExecutor<'_>,
    complaint_id: &ComplaintId,
) -> sqlx::Result<Option<Stored>> {
    Ok(load(executor, &[complaint_id.as_str()]).await?.pop())
}

async fn load(executor: impl PgExecutor<'_>, ids: &[&str]) -> sqlx::Result<Vec<Stored>> {
    let sql = format!(
        "{} WHERE complaint_id = ANY($1) ORDER BY complaint_id",
        select()
    );
    let query = sqlx::query_scalar(AssertSqlSafe(sql)).bind(ids);
    let rows: Vec<Json<Stored>> = query.fetch_all(executor).await?;
    Ok(rows.into_iter().map(|row| row.0).collect())
}

pub(crate) async fn lock(
    connection: &mut PgConnection,
    complaint_id: &ComplaintId,
) -> sqlx::Result<Option<RegisteredComplaint>> {
    let query = sqlx::query_scalar!(
        r#"SELECT to_json(c) AS "complaint!: Json<RegisteredComplaint>" FROM ops.complaints c
           WHERE complaint_id = $1 FOR NO KEY UPDATE"#,
        complaint_id.as_str(),
    );
    Ok(query.fetch_optional(connection).await?.map(|row| row.0))
}

pub(crate) async fn lock_all_of(
    connection: &mut PgConnection,
    customer_id: &CustomerId,
) -> sqlx::Result<Vec<RegisteredComplaint>> {
    sqlx::query!(
        r#"SELECT to_json(c) AS "complaint!: Json<RegisteredComplaint>" FROM ops.complaints c
           WHERE customer_id = $1 ORDER BY complaint_id FOR NO KEY UPDATE"#,
        customer_id.as_str(),
    )
    .map(|row| row.complaint.0)
    .fetch_all(connection)
    .await
}

pub async fn save(
    connection: &mut PgConnection,
    complaints: &[&RegisteredComplaint],
) -> sqlx::Result<()> {
    rows::upsert(connection, "ops.complaints", complaints).await
}

/// Stores a new complaint with its event, and raises disputes on its known payments. If the
/// customer sent it, another customer's payment is left waiting, like an unknown one.
pub async fn register(
    transaction: &mut DbTransaction,
    policies: &Policies,
    complaint: RegisteredComplaint,
    is_customers_own: bool,
) -> sqlx::Result<()> {
    let received = ComplaintReceived {
        complaint_id: complaint.complaint_id.clone(),
        customer_id: complaint.customer_id.clone(),
    };
    let event = outbox_row(&received.about(&complaint.complaint_id))?;
    enqueue_all(transaction, &[event]).await?;
    save(transaction, &[&complaint]).await?;

    let mut stored = load(&mut **transaction, &[complaint.complaint_id.as_str()]).await?;
    // For staff, try each `txn_id` even if it does not match, so that they hear why at once.
    for Stored { complaint, fits } in stored.iter_mut().filter(|_| !is_customers_own) {
        for (position, payment) in complaint.payments.iter().enumerate() {
            if let Some(txn_id) = &payment.txn_id {
                fits.insert(position, vec![txn_id.clone()]);
            }
        }
    }
    raise_sure_fits(transaction, policies, stored, complaint.trace_id).await?;
    Ok(())
}

/// Raises the complaint on the payment that a person has named for one of its waiting ones.
pub async fn match_payment(
    transaction: &mut DbTransaction,
    policies: &Policies,
    author: Author,
    complaint_id: &ComplaintId,
    position: Option<usize>,
    txn_id: TxnId,
) -> sqlx::Result<Result<(), Refusal>> {
    let Some(mut complaint) = lock(transaction, complaint_id).await? else {
        return Ok(Err(Refusal::NotFound("complaint")));
    };
    let Some(case) = cases::load_one(&mut **transaction, txn_id.clone()).await? else {
        return Ok(Err(Refusal::PaymentUnknown));
    };
    let position = match complaint.position_to_match(position, &case.payment) {
        Ok(position) => position,
        Err(refusal) => return Ok(Err(refusal)),
    };
    let request = ChangeRequest::new(txn_id.clone(), complaint.raising(position), author);
    for result in cases::apply(transaction, policies, &[request]).await? {
        let raised = raised(result);
        // The person has named a payment that cannot be the one, so the complaint goes on waiting.
        if let Err(
            refusal @ (Refusal::CustomerMismatch
            | Refusal::NothingDebited
            | Refusal::Invalid { .. }),
        ) = raised
        {
            return Ok(Err(refusal));
        }
        complaint.record(position, txn_id.clone(), raised);
    }
    save(transaction, &[&complaint]).await.map(Ok)
}

/// SQL condition on a complaint `c`: one of its waiting payments now has exactly one match.
fn has_arrived() -> String {
    format!(
        "is_waiting AND EXISTS (
             SELECT FROM ops.payments_that_fit(c, {})
             WHERE cardinality(txn_ids) = 1 AND NOT txn_ids && (SELECT ops.set_aside_payments()))",
        tolerance()
    )
}

/// Whether [`raise_arrived`] has anything to do. While no complaint waits, it reads no payment.
pub async fn any_arrived(pool: &PgPool) -> sqlx::Result<bool> {
    let any = async |condition: &str| {
        let sql = format!("SELECT EXISTS (SELECT FROM ops.complaints c WHERE {condition})");
        sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(pool).await
    };
    Ok(any("is_waiting").await? && any(&has_arrived()).await?)
}

/// Raises a batch of waiting complaints on the payments that have arrived for them: those of one
/// customer, or anyone's. Returns how many payments no longer wait.
///
/// It waits for no lock, since its caller may hold payments already. What it passes over is left
/// to the next call.
pub async fn raise_arrived(
    transaction: &mut DbTransaction,
    policies: &Policies,
    of_customer: Option<&CustomerId>,
    trace_id: Option<String>,
) -> sqlx::Result<usize> {
    let sql = format!(
        "SELECT complaint_id FROM ops.complaints c
         WHERE {whose} AND {has_arrived}
         LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED",
        whose = of_customer.map_or("true", |_| "customer_id = $1"),
        has_arrived = has_arrived(),
    );
    let ids: Vec<String> = sqlx::query_scalar(AssertSqlSafe(sql))
        .bind(of_customer.map(CustomerId::as_str))
        .bind(BATCH_SIZE)
        .fetch_all(&mut **transaction)
        .await?;
    if ids.is_empty() {
        return Ok(0);
    }
    let ids: Vec<_> = ids.iter().map(String::as_str).collect();
    let mut stored = load(&mut **transaction, &ids).await?;
    let wanted: Vec<_> = stored
        .iter()
        .flat_map(Stored::sure_fits)
        .map(|(_, txn_id)| txn_id)
        .collect();
    let locked = lock_payments(transaction, &wanted, WhenHeld::PassOver).await?;
    for Stored { fits, .. } in &mut stored {
        fits.retain(|_, txn_ids| txn_ids.iter().all(|txn_id| locked.contains(txn_id)));
    }
    raise_sure_fits(transaction, policies, stored, trace_id).await
}

/// Each dispute is raised in the name of whoever registered its complaint. Returns how many
/// payments were tried.
async fn raise_sure_fits(
    transaction: &mut DbTransaction,
    policies: &Policies,
    mut stored: Vec<Stored>,
    trace_id: Option<String>,
) -> sqlx::Result<usize> {
    let mut places = Vec::new();
    let mut requests = Vec::new();
    for (index, one) in stored.iter().enumerate() {
        for (position, txn_id) in one.sure_fits() {
            let author = Author {
                name: one.complaint.created_by.clone(),
                person_id: one.complaint.created_by_id.clone(),
                trace_id: trace_id.clone(),
                ..Author::default()
            };
            places.push((index, position, txn_id.clone()));
            let change = one.complaint.raising(position);
            requests.push(ChangeRequest::new(txn_id.clone(), change, author));
        }
    }
    let results = set_aside::apply(transaction, policies, &requests).await?;
    for ((index, position, txn_id), result) in places.into_iter().zip(results) {
        if let Some(result) = result {
            stored[index]
                .complaint
                .record(position, txn_id, raised(result));
        }
    }
    let complaints: Vec<_> = stored.iter().map(|one| &one.complaint).collect();
    save(transaction, &complaints).await?;
    Ok(requests.len())
}

fn raised(result: Result<Applied, Refusal>) -> Result<DisputeId, Refusal> {
    let dispute_id = result?.decision.raised().cloned();
    Ok(dispute_id.expect("a complaint that is not refused raises a dispute"))
}

#[derive(Default)]
pub struct ComplaintFilter {
    pub customer_id: Option<CustomerId>,
    pub waiting: Option<bool>,
}

/// Newest first.
pub fn list(filter: ComplaintFilter, after: Option<String>, limit: i64) -> List<Stored> {
    let list = List::new(select());
    let list = match &filter.customer_id {
        Some(customer_id) => list
            .and("customer_id = ", Some(customer_id.as_str()))
            .and("is_waiting = ", filter.waiting),
        None => list.and_by_index("is_waiting = ", filter.waiting),
    };
    list.page_by_id("complaint_id", Order::Descending, after, limit)
}
