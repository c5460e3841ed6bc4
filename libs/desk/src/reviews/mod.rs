//! Flags and reviews.

#[cfg(feature = "routes")]
pub(crate) mod routes;

use chrono::{DateTime, Utc};
use nivaran_domain::events::TransactionFlagged;
use nivaran_domain::review::{HistoryEntry, Review, ReviewStatus};
use nivaran_domain::{Author, FlagId, Refusal, ReviewId, TxnId};
use nivaran_postgres::DbTransaction;
use sqlx::types::Json;
use sqlx::{PgConnection, PgExecutor, PgPool};

use crate::cases::locks::{WhenHeld, lock_payments};
use crate::events::outbox_row;
use crate::list::{List, Order};
use crate::now;

pub struct NewFlag<'a> {
    pub txn_id: &'a TxnId,
    pub reason: &'a str,
    pub risk_score: Option<i16>,
    pub created_by: &'a str,
    pub created_by_id: &'a str,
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
        "INSERT INTO ops.flags (
             flag_id, txn_id, reason, risk_score, created_by, created_at, created_by_id)
         SELECT $1, txn_id, $3, $4, $5, $6, $7 FROM ops.transactions WHERE txn_id = $2",
        flag_id.as_str(),
        flag.txn_id.as_str(),
        flag.reason,
        flag.risk_score,
        flag.created_by,
        now,
        flag.created_by_id,
    )
    .execute(&mut **transaction)
    .await?;
    if inserted.rows_affected() == 0 {
        return Ok(Err(Refusal::PaymentUnknown));
    }
    let txn_id = flag.txn_id.clone();
    let event = outbox_row(&TransactionFlagged { txn_id }.about(&flag_id))?;
    nivaran_outbox::enqueue_all(transaction, &[event]).await?;
    Ok(Ok((flag_id, now)))
}

/// One person's flags on a payment, newest first, each as its id and time. It reads no review.
pub async fn flags_of(
    pool: &PgPool,
    author: &Author,
    txn_id: &TxnId,
    before: Option<&str>,
    limit: i64,
) -> sqlx::Result<Vec<(FlagId, DateTime<Utc>)>> {
    sqlx::query!(
        "SELECT flag_id, created_at FROM ops.flags
         WHERE txn_id = $1 AND coalesce(created_by_id = $2, created_by = $3)
           AND coalesce(flag_id < $4, true)
         ORDER BY flag_id DESC LIMIT $5",
        txn_id.as_str(),
        author.person_id,
        author.name,
        before,
        limit,
    )
    .map(|row| (row.flag_id.into(), row.created_at))
    .fetch_all(pool)
    .await
}

/// How many reviews have this status. It stops at `limit`, since its cost grows with the count.
pub async fn count(pool: &PgPool, status: ReviewStatus, limit: i64) -> sqlx::Result<i64> {
    sqlx::query_scalar!(
        r#"SELECT count(*) AS "count!" FROM (
               SELECT FROM ops.reviews WHERE status = $1
               ORDER BY review_id COLLATE "POSIX" LIMIT $2) some_reviews"#,
        status.as_str(),
        limit,
    )
    .fetch_one(pool)
    .await
}

/// Opens a review for each flag, or adds the flag to its payment's unfinished review.
pub async fn review_flags(
    transaction: &mut DbTransaction,
    flags: &[(FlagId, TxnId)],
    threshold: i16,
) -> sqlx::Result<Result<(), Refusal>> {
    let txn_ids = Vec::from_iter(flags.iter().map(|(_, txn_id)| txn_id));
    lock_payments(transaction, &txn_ids, WhenHeld::Wait).await?;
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
        let mut review = unfinished_or_new(transaction, txn_id, now).await?;
        review.add_risk_score(flag.risk_score, threshold, now);
        let step = HistoryEntry {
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

/// Applies the threshold to up to `limit` reviews whose payments' scores have risen.
pub async fn apply_raised_scores(
    pool: &PgPool,
    threshold: i16,
    actor: &str,
    limit: i64,
) -> sqlx::Result<()> {
    let marked = sqlx::query!(
        "SELECT review_id, txn_id FROM ops.reviews WHERE raised_score IS NOT NULL LIMIT $1",
        limit
    )
    .map(|row| (ReviewId::from(row.review_id), TxnId::from(row.txn_id)))
    .fetch_all(pool)
    .await?;
    for (review_id, txn_id) in marked {
        let mut transaction = pool.begin().await?;
        let locked = lock_payments(&mut transaction, &[&txn_id], WhenHeld::PassOver).await?;
        if !locked.is_empty() {
            apply_raised_score(&mut transaction, &review_id, threshold, actor).await?;
        }
        transaction.commit().await?;
    }
    Ok(())
}

async fn apply_raised_score(
    connection: &mut PgConnection,
    review_id: &ReviewId,
    threshold: i16,
    actor: &str,
) -> sqlx::Result<()> {
    let score = sqlx::query_scalar!(
        "UPDATE ops.reviews r SET raised_score = NULL FROM ops.reviews before
         WHERE r.review_id = $1 AND before.review_id = $1 RETURNING before.raised_score",
        review_id.as_str(),
    );
    let score = score.fetch_one(&mut *connection).await?;
    let review = find(&mut *connection, review_id).await?;
    // Another worker may have come first, or an analyst may have ended the review.
    let (Some(score), Some(mut review)) =
        (score, review.filter(|review| !review.status.is_final()))
    else {
        return Ok(());
    };
    let now = now();
    review.add_risk_score(Some(score), threshold, now);
    let step = HistoryEntry {
        at: now,
        actor: actor.to_owned(),
        status: review.status,
        note: Some(format!(
            "The transaction's risk score has risen to {score}."
        )),
        flag_id: None,
    };
    save(connection, &review, &step).await
}

/// Applies `change` to a review and, unless it is refused, adds the step to the review's history.
pub async fn add_step(
    transaction: &mut DbTransaction,
    review_id: &ReviewId,
    actor: &str,
    note: Option<String>,
    change: impl FnOnce(&mut Review, DateTime<Utc>) -> Result<(), Refusal>,
) -> sqlx::Result<Result<(), Refusal>> {
    let Some(found) = find(&mut **transaction, review_id).await? else {
        return Ok(Err(Refusal::NotFound("review")));
    };
    lock_payments(transaction, &[&found.txn_id], WhenHeld::Wait).await?;
    let mut review = find(&mut **transaction, review_id).await?.unwrap_or(found);
    let now = now();
    if let Err(refusal) = change(&mut review, now) {
        return Ok(Err(refusal));
    }
    let step = HistoryEntry {
        at: now,
        actor: actor.to_owned(),
        status: review.status,
        note,
        flag_id: None,
    };
    save(transaction, &review, &step).await.map(Ok)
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
    now: DateTime<Utc>,
) -> sqlx::Result<Review> {
    let query = sqlx::query_scalar!(
        r#"SELECT to_json(r) AS "review!: Json<Review>" FROM ops.reviews r
           WHERE txn_id = $1 AND kind = 'flag' AND status NOT IN ('cleared', 'confirmed')"#,
        txn_id.as_str(),
    );
    Ok(query
        .fetch_optional(connection)
        .await?
        .map_or_else(|| Review::open(txn_id, now), |review| review.0))
}

async fn save(
    connection: &mut PgConnection,
    review: &Review,
    step: &HistoryEntry,
) -> sqlx::Result<()> {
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

#[derive(Default)]
pub struct ReviewFilter {
    pub review_id: Option<ReviewId>,
    pub status: Option<ReviewStatus>,
    pub txn_id: Option<TxnId>,
}

/// Oldest first, each with its history.
pub fn list(
    filter: ReviewFilter,
    after: Option<String>,
    limit: i64,
) -> List<(Review, Vec<HistoryEntry>)> {
    let select = "
        SELECT json_build_array(r, array(SELECT h FROM ops.review_history h
                                         WHERE h.review_id = r.review_id ORDER BY entry_id))
        FROM ops.reviews r";
    List::new(select)
        .with_id("review_id", &filter.review_id)
        .with_status(filter.status.map(ReviewStatus::as_str))
        .with_id("txn_id", &filter.txn_id)
        .page_by_id("review_id", Order::Ascending, after, limit)
}
