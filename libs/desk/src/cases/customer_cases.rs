//! What a decision needs to know beyond its own payment.

use nivaran_domain::{Case, CustomerCases, CustomerId, SECOND_APPROVAL_WINDOW};
use sqlx::PgExecutor;
use sqlx::types::Json;

use crate::now;

/// Reads the customer's cases without locking them.
pub async fn load(
    executor: impl PgExecutor<'_>,
    customer_id: &CustomerId,
) -> sqlx::Result<CustomerCases> {
    // Revoked and expired keys count, so that ombudsman review never switches itself off.
    let row = sqlx::query!(
        r#"SELECT (SELECT coalesce(json_agg(whole), '[]') FROM ops.load_cases(array(
                       SELECT txn_id FROM ops.disputes d
                       WHERE customer_id = $1 AND (reason_code = 'unauthorised' OR (
                           status <> 'auto_reversed' AND (decided_at > $2 OR EXISTS (
                               SELECT FROM ops.postings p
                               WHERE p.txn_id = d.txn_id AND p.created_at > $2 OFFSET 0)))))) whole
                  ) AS "cases!: Json<Vec<Case>>",
                  array(SELECT complained_at FROM ops.complaints
                        WHERE customer_id = $1 AND is_waiting AND reason_code = 'unauthorised'
                  ) AS "waiting_frauds!",
                  EXISTS (SELECT FROM ops.api_keys WHERE 'ombudsman' = ANY(roles))
                      OR EXISTS (SELECT FROM ops.people WHERE 'ombudsman' = ANY(roles))
                      AS "has_ombudsman!""#,
        customer_id.as_str(),
        now() - SECOND_APPROVAL_WINDOW,
    )
    .fetch_one(executor)
    .await?;
    Ok(CustomerCases {
        cases: row.cases.0,
        waiting_frauds: row.waiting_frauds,
        has_ombudsman: row.has_ombudsman,
    })
}
