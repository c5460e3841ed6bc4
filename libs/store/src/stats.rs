//! Counts over the whole desk. None of them depends on a review.

use chrono::{DateTime, Utc};
use sqlx::PgPool;

pub async fn disputes_by_status(pool: &PgPool) -> sqlx::Result<Vec<(String, i64)>> {
    let rows =
        sqlx::query!(r#"SELECT status, count(*) AS "count!" FROM ops.disputes GROUP BY status"#)
            .fetch_all(pool)
            .await?;
    Ok(rows
        .into_iter()
        .map(|row| (row.status, row.count))
        .collect())
}

/// Disputes whose clock runs, with one age.
pub struct Age {
    /// IST calendar days since the complaint.
    pub days: i32,
    pub disputes: i64,
    pub overdue: i64,
}

pub async fn running_by_age(pool: &PgPool, now: DateTime<Utc>) -> sqlx::Result<Vec<Age>> {
    sqlx::query_as!(
        Age,
        r#"SELECT ($1::timestamptz AT TIME ZONE INTERVAL '05:30')::date
                      - (complained_at AT TIME ZONE INTERVAL '05:30')::date AS "days!",
                  count(*) AS "disputes!", count(*) FILTER (WHERE tat_due_at <= $1) AS "overdue!"
           FROM ops.disputes WHERE settled_at IS NULL GROUP BY 1"#,
        now,
    )
    .fetch_all(pool)
    .await
}
