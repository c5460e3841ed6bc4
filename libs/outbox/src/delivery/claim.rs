//! Claims a destination's next deliveries. A claim runs out unless its relay renews it, and then
//! any relay sends those deliveries again.

use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::Deserialize;
use sqlx::PgPool;
use sqlx::types::Json;

use super::Work;

/// How long a claim lasts after it was made or renewed.
pub(super) const LEASE: Duration = Duration::from_secs(10);

/// A delivery that this relay has claimed. A new one has nothing on record but its position.
#[derive(Debug, Clone, Default, Deserialize)]
pub(super) struct Claimed {
    #[serde(skip)]
    pub claim_id: i64,
    pub position: i64,
    /// The retries that it has used up.
    pub failures: usize,
    pub resends: i32,
    /// Its attempts so far, of which at most 20 are counted.
    pub tries: u32,
    pub is_test: bool,
    /// It is being tried ahead of its schedule.
    pub is_hurried: bool,
    due_at: DateTime<Utc>,
    is_blocked: bool,
}

/// The last deliveries that were claimed. The next claim goes on from there, so that it does not
/// read through the index entries that PostgreSQL has yet to remove.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    new: i64,
    tracked: (DateTime<Utc>, i64),
}

impl Default for Bookmark {
    fn default() -> Self {
        Self {
            new: 0,
            tracked: (DateTime::UNIX_EPOCH, 0),
        }
    }
}

impl Bookmark {
    pub fn go_back_to(&mut self, work: &Work) {
        if let Some(position) = work.first_new {
            self.new = self.new.min(position - 1);
        }
        if let Some(due_at) = work.first_due {
            self.tracked = self.tracked.min((due_at, 0));
        }
    }
}

pub(super) struct Claim {
    /// In the order in which to send them.
    pub deliveries: Vec<Claimed>,
    pub bookmark: Bookmark,
    pub is_more_left: bool,
}

pub(super) async fn claim(
    pool: &PgPool,
    destination: i32,
    mut bookmark: Bookmark,
    room: usize,
    only_tests: bool,
) -> sqlx::Result<Claim> {
    let claim_id: i64 = rand::random();
    let mut row = sqlx::query!(
        r#"SELECT new_positions AS "new!", tracked AS "tracked!: Json<Vec<Claimed>>",
                  is_more_left AS "is_more_left!"
           FROM ops.claim_deliveries($1, $2, $3, $4, $5, $6, $7, $8)"#,
        destination,
        claim_id,
        LEASE.as_secs_f64(),
        i32::try_from(room).unwrap_or(i32::MAX),
        only_tests,
        bookmark.new,
        bookmark.tracked.0,
        bookmark.tracked.1,
    )
    .fetch_one(pool)
    .await?;
    row.new.sort_unstable();
    row.tracked.sort_by_key(|one| (one.due_at, one.position));
    bookmark.new = row.new.last().copied().unwrap_or(bookmark.new);
    if let Some(last) = row.tracked.last() {
        bookmark.tracked = (last.due_at, last.position);
    }

    let tracked = row.tracked.0.into_iter().filter(|one| !one.is_blocked);
    let new = row.new.into_iter().map(|position| Claimed {
        position,
        ..Claimed::default()
    });
    let deliveries = tracked.chain(new).map(|one| Claimed { claim_id, ..one });
    Ok(Claim {
        deliveries: deliveries.collect(),
        bookmark,
        is_more_left: row.is_more_left,
    })
}

/// Has the claims last for `lease` from now. Zero gives them up.
pub(super) async fn renew(pool: &PgPool, claim_ids: &[i64], lease: Duration) -> sqlx::Result<()> {
    let update = sqlx::query!(
        "UPDATE ops.claims SET expires_at = now() + make_interval(secs => $2)
         WHERE claim_id = ANY($1)",
        claim_ids,
        lease.as_secs_f64(),
    );
    update.execute(pool).await.map(drop)
}
