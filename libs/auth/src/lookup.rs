//! Looks keys up in the database: one query at a time, for all the keys that are waiting.

use std::collections::HashMap;
use std::time::Duration;

use nivaran_postgres::with_timeout;
use nivaran_server::Problem;
use sqlx::PgPool;
use tokio::sync::{mpsc, oneshot};

use crate::caller::Caller;
use crate::keys::KeyHash;

const MAX_KEYS_IN_A_QUERY: usize = 1000;
const QUERY_TIMEOUT: Duration = Duration::from_secs(5);
/// So that a flood of wrong keys costs the database at most 20 queries a second.
const PAUSE_AFTER_A_WRONG_KEY: Duration = Duration::from_millis(50);

struct Question {
    hash: KeyHash,
    answer: oneshot::Sender<Result<Option<Caller>, Problem>>,
}

pub(crate) struct Lookup(mpsc::Sender<Question>);

impl Lookup {
    /// Starts a task that ends when this is dropped.
    pub fn start(pool: PgPool) -> Self {
        let (sender, questions) = mpsc::channel(MAX_KEYS_IN_A_QUERY);
        tokio::spawn(answer_all(pool, questions));
        Self(sender)
    }

    /// `None` if the key is unknown or revoked, as of a query that began after this call.
    pub async fn find(&self, hash: KeyHash) -> Result<Option<Caller>, Problem> {
        let (answer, answered) = oneshot::channel();
        self.0
            .send(Question { hash, answer })
            .await
            .map_err(Problem::internal)?;
        answered.await.map_err(Problem::internal)?
    }
}

async fn answer_all(pool: PgPool, mut questions: mpsc::Receiver<Question>) {
    let mut batch = Vec::new();
    while questions.recv_many(&mut batch, MAX_KEYS_IN_A_QUERY).await > 0 {
        let found = with_timeout(QUERY_TIMEOUT, select(&pool, &batch))
            .await
            .map_err(Problem::from);
        let mut has_wrong_key = false;
        for Question { hash, answer } in batch.drain(..) {
            let caller = found
                .as_ref()
                .map(|callers| callers.get(&hash[..]).cloned());
            has_wrong_key |= matches!(caller, Ok(None));
            // The request may have gone.
            let _ = answer.send(caller.map_err(Problem::clone));
        }
        if has_wrong_key {
            tokio::time::sleep(PAUSE_AFTER_A_WRONG_KEY).await;
        }
    }
}

async fn select(pool: &PgPool, batch: &[Question]) -> sqlx::Result<HashMap<Vec<u8>, Caller>> {
    let hashes: Vec<_> = batch
        .iter()
        .map(|question| question.hash.to_vec())
        .collect();
    let callers = sqlx::query!(
        "SELECT key_hash, name, roles FROM ops.api_keys
         WHERE key_hash = ANY($1) AND revoked_at IS NULL",
        &hashes,
    )
    .map(|row| {
        (
            row.key_hash,
            Caller {
                name: row.name.into(),
                roles: row.roles.into(),
            },
        )
    })
    .fetch_all(pool)
    .await?;
    Ok(callers.into_iter().collect())
}
