//! Flags and reviews.

use chrono::{DateTime, Utc};
use nivaran_domain::events::TransactionFlagged;
use nivaran_domain::review::{Review, ReviewKind, ReviewStatus, Step};
use nivaran_domain::{FlagId, Refusal, ReviewId, TxnId};
use nivaran_postgres::DbTransaction;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor};

use crate::locks::lock_payments;
use crate::now;

pub struct NewFlag<'a> {
    pub txn_id: &'a TxnId,
    pub reason: &'a str,
    pub risk_score: Option<i16>,
    pub created_by: &'a str,
}

/// Stores a flag with its event, and returns its id and time. It reads no review, so neither its
/// answer nor the time that it takes can reveal that one exists.
pub async fn flag(
    transaction: &mut DbTransaction,
    flag: &NewFlag<'_>,
) -> sqlx::Result<Result<(FlagId, DateTime<Utc>), Refusal>> {
    let flag_id = FlagId::generate();
    let now = now();
    let inserted = sqlx::query!(
        "INSERT INTO ops.flags (flag_id, txn_id, reason, risk_score, created_by, created_at)
         SELECT $1, txn_id, $3, $4, $5, $6 FROM ops.transactions WHERE txn_id = $2",
        flag_id.as_str(),
        flag.txn_id.as_str(),
        flag.reason,
        flag.risk_score,
        flag.created_by,
        now,
    )
    .execute(&mut **transaction)
    .await?;
    if inserted.rows_affected() == 0 {
        return Ok(Err(Refusal::TransactionUnknown));
    }
    nivaran_outbox::enqueue(
        transaction,
        flag_id.as_str(),
        &TransactionFlagged {
            txn_id: flag.txn_id.to_owned(),
        },
    )
    .await?;
    Ok(Ok((flag_id, now)))
}

/// Opens a review for each flag, given as its id and its transaction's, or joins the unfinished
/// one.
pub async fn review_flags(
    transaction: &mut DbTransaction,
    flags: &[(FlagId, TxnId)],
    threshold: i16,
) -> sqlx::Result<Result<(), Refusal>> {
    lock_payments(
        transaction,
        &flags.iter().map(|(_, txn_id)| txn_id).collect::<Vec<_>>(),
    )
    .await?;
    for (flag_id, txn_id) in flags {
        let flag = sqlx::query!(
            "SELECT reason, created_by, greatest(f.risk_score, t.risk_score) AS risk_score
             FROM ops.flags f JOIN ops.transactions t USING (txn_id)
             WHERE flag_id = $1 AND txn_id = $2",
            flag_id.as_str(),
            txn_id.as_str(),
        );
        let Some(flag) = flag.fetch_optional(&mut **transaction).await? else {
            return Ok(Err(Refusal::NotFound("flag")));
        };
        let now = now();
        let mut review = unfinished_or_new(transaction, txn_id, ReviewKind::Flag, now).await?;
        review.add_risk_score(flag.risk_score, threshold, now);
        let step = Step {
            at: now,
            actor: flag.created_by,
            status: review.status,
            note: Some(flag.reason),
            flag_id: Some(flag_id.to_owned()),
        };
        save(transaction, &review, &step).await?;
    }
    Ok(Ok(()))
}

pub(crate) struct Recovery {
    pub txn_id: TxnId,
    pub actor: String,
    pub note: String,
}

pub(crate) async fn open_recovery(
    connection: &mut PgConnection,
    recovery: Recovery,
    now: DateTime<Utc>,
) -> sqlx::Result<()> {
    let review = unfinished_or_new(connection, &recovery.txn_id, ReviewKind::Recovery, now).await?;
    let step = Step {
        at: now,
        actor: recovery.actor,
        status: review.status,
        note: Some(recovery.note),
        flag_id: None,
    };
    save(connection, &review, &step).await
}

/// An analyst's move.
pub async fn transition(
    transaction: &mut DbTransaction,
    review_id: &ReviewId,
    to: ReviewStatus,
    actor: &str,
    note: Option<String>,
) -> sqlx::Result<Result<(), Refusal>> {
    let Some(found) = find(&mut **transaction, review_id).await? else {
        return Ok(Err(Refusal::NotFound("review")));
    };
    lock_payments(transaction, &[&found.txn_id]).await?;
    let mut review = find(&mut **transaction, review_id).await?.unwrap_or(found);
    let now = now();
    if let Err(refusal) = review.transition(to, now) {
        return Ok(Err(refusal));
    }
    save(
        transaction,
        &review,
        &Step {
            at: now,
            actor: actor.to_owned(),
            status: to,
            note,
            flag_id: None,
        },
    )
    .await
    .map(Ok)
}

async fn find(executor: impl PgExecutor<'_>, review_id: &ReviewId) -> sqlx::Result<Option<Review>> {
    let query = sqlx::query_scalar!(
        r#"SELECT to_json(r) AS "review!: Json<Review>" FROM ops.reviews r WHERE review_id = $1"#,
        review_id.as_str()
    );
    Ok(query.fetch_optional(executor).await?.map(|review| review.0))
}

async fn unfinished_or_new(
    connection: &mut PgConnection,
    txn_id: &TxnId,
    kind: ReviewKind,
    now: DateTime<Utc>,
) -> sqlx::Result<Review> {
    let query = sqlx::query_scalar!(
        r#"SELECT to_json(r) AS "review!: Json<Review>" FROM ops.reviews r
           WHERE txn_id = $1 AND kind = $2 AND status NOT IN ('cleared', 'confirmed')"#,
        txn_id.as_str(),
        kind.as_str(),
    );
    Ok(query
        .fetch_optional(connection)
        .await?
        .map_or_else(|| Review::open(txn_id, kind, now), |review| review.0))
}

async fn save(connection: &mut PgConnection, review: &Review, step: &Step) -> sqlx::Result<()> {
    sqlx::query!(
        "WITH review AS (
             INSERT INTO ops.reviews (
                 review_id, txn_id, kind, status, risk_score, escalated_at, created_at)
             SELECT review_id, txn_id, kind, status, risk_score, escalated_at, created_at
             FROM jsonb_populate_record(NULL::ops.reviews, $1)
             ON CONFLICT (review_id) DO UPDATE
             SET (status, risk_score, escalated_at)
                 = (excluded.status, excluded.risk_score, excluded.escalated_at)
             RETURNING review_id
         )
         INSERT INTO ops.review_history (review_id, at, actor, status, note, flag_id)
         SELECT review.review_id, at, actor, status, note, flag_id
         FROM review, jsonb_populate_record(NULL::ops.review_history, $2)",
        Json(review) as _,
        Json(step) as _,
    )
    .execute(connection)
    .await
    .map(drop)
}
