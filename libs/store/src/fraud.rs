//! What the assessment of one unauthorised payment needs to know of the customer's others.

use nivaran_domain::{Dispute, DisputeStatus, Reason, Surroundings, TxnId};
use nivaran_postgres::DbTransaction;

use crate::{cases, complaints};

/// Small-value compensation is given once in a lifetime, so a customer's assessments take turns
/// from here until they commit.
pub async fn surroundings(
    transaction: &mut DbTransaction,
    dispute: &Dispute,
) -> sqlx::Result<Surroundings> {
    sqlx::query("SELECT pg_advisory_xact_lock(hashtext('nivaran assessments'), hashtext($1))")
        .bind(dispute.customer_id.as_str())
        .execute(&mut **transaction)
        .await?;
    let complaint_id = dispute.complaint_id.as_ref();
    let has_earlier_claim = sqlx::query_scalar!(
        r#"SELECT EXISTS (
               SELECT FROM ops.disputes
               WHERE customer_id = $1 AND dispute_id <> $2 AND (complaint_id = $3) IS NOT TRUE
                 AND status IN ('open', 'investigating', 'upheld')
                 AND (assessment ->> 'small_value_paise')::bigint > 0) AS "exists!""#,
        dispute.customer_id.as_str(),
        dispute.dispute_id.as_str(),
        complaint_id.map(|id| id.as_str()),
    )
    .fetch_one(&mut **transaction)
    .await?;
    let mut surroundings = Surroundings {
        has_earlier_claim,
        ..Surroundings::default()
    };

    let complaint = match complaint_id {
        Some(complaint_id) => complaints::find(&mut **transaction, complaint_id).await?,
        None => None,
    };
    let Some(complaints::Stored { complaint, .. }) = complaint else {
        return Ok(surroundings);
    };
    surroundings.is_incomplete = !complaint.waiting().is_empty();
    let named = complaint
        .payments
        .iter()
        .filter_map(|payment| payment.txn_id.clone());
    let others: Vec<TxnId> = named.filter(|txn_id| *txn_id != dispute.txn_id).collect();
    for case in cases::load(&mut **transaction, &others).await?.values() {
        let counts = |other: &&Dispute| {
            other.complaint_id == dispute.complaint_id
                && other.reason_code == Reason::Unauthorised
                && other.status != DisputeStatus::Withdrawn
        };
        let losses = case
            .disputes
            .iter()
            .filter(counts)
            .map(|other| case.loss(other));
        surroundings.other_losses.extend(losses);
    }
    Ok(surroundings)
}
