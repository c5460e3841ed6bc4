//! Where a request's transaction begins and commits: here, or for several at once in `batch`.
//!
//! The idempotency key, the saved response, the business rows and the outbox row commit together,
//! so a crash at any point leaves either all of them or no trace of the request.

mod batch;
mod idempotency;
mod lock_waits;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use crate::Problem;
use crate::extract::json_bytes;
use axum::Extension;
use axum::body::{Body, Bytes, to_bytes};
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use nivaran_auth::Caller;
use nivaran_postgres::DbTransaction;
use nivaran_wire::endpoint::KeyPolicy;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use sqlx::{AssertSqlSafe, PgConnection, PgPool};
use tokio::sync::{Mutex, OwnedMutexGuard};

pub(crate) use self::batch::try_in_batch;
pub use self::batch::{BatchHandler, BatchedRequest, Batches};
use self::idempotency::{Answer, IdempotentRequest};
pub use self::idempotency::{
    BodyToSave, REPLAYED, change_saved_answers, prune_all_idempotency_keys, prune_idempotency_keys,
};
use self::lock_waits::LockWaits;

/// What the routes that write need. A service adds it to its router as an `Extension`.
#[derive(Clone)]
pub struct WriteState {
    pool: PgPool,
    wake_relay: Arc<dyn Fn() + Send + Sync>,
    lock_waits: Arc<LockWaits>,
    replays: Counter,
    batch_rollbacks: Counter,
}

impl WriteState {
    pub fn new(
        pool: PgPool,
        lock_timeout: Duration,
        wake_relay: impl Fn() + Send + Sync + 'static,
        registry: &mut Registry,
    ) -> Self {
        let mut counter = |name: &str, help: &str| {
            let counter = Counter::default();
            registry.register(name, help, counter.clone());
            counter
        };
        let pool_size = pool.options().get_max_connections();
        Self {
            pool,
            wake_relay: Arc::new(wake_relay),
            lock_waits: Arc::new(LockWaits::new(pool_size, lock_timeout)),
            replays: counter(
                "idempotent_replays",
                "Requests answered with a saved response",
            ),
            batch_rollbacks: counter(
                "batch_rollbacks",
                "Shared transactions that rolled back, so that their requests ran alone",
            ),
        }
    }
}

struct OpenWrite {
    transaction: DbTransaction,
    has_events: bool,
}

/// A request's transaction, as its handler holds it.
pub struct OpenTransaction(OwnedMutexGuard<OpenWrite>);

impl OpenTransaction {
    pub(super) fn of(request: &mut Parts) -> Result<Self, Problem> {
        let open = request.extensions.remove::<Arc<Mutex<OpenWrite>>>();
        let open = open.and_then(|open| open.try_lock_owned().ok());
        open.map(Self)
            .ok_or_else(|| Problem::internal("the endpoint does not declare that it writes"))
    }

    pub fn connection(&mut self) -> &mut PgConnection {
        &mut self.0.transaction
    }

    /// For a handler that has written an event. Without it the event waits for the relay's next
    /// poll.
    pub fn wake_relay_after_commit(&mut self) {
        self.0.has_events = true;
    }
}

impl Deref for OpenTransaction {
    type Target = DbTransaction;

    fn deref(&self) -> &DbTransaction {
        &self.0.transaction
    }
}

impl DerefMut for OpenTransaction {
    fn deref_mut(&mut self) -> &mut DbTransaction {
        &mut self.0.transaction
    }
}

/// Runs a route in a transaction that commits only if it answers 2xx.
pub(super) async fn transact(
    State(key_policy): State<KeyPolicy>,
    Extension(state): Extension<WriteState>,
    Extension(caller): Extension<Caller>,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (parts, body) = request.into_parts();
    // Read before the transaction begins, so that a slow client holds no connection.
    let body = json_bytes(&parts, body).await?;
    let idempotent = IdempotentRequest::read(key_policy, &caller, &parts, &body)?;

    let idempotent = idempotent.as_ref();
    let attempt = |lock_timeout| {
        let request = Request::from_parts(parts.clone(), Body::from(Bytes::clone(&body)));
        let attempt = try_once(&state, idempotent, request, next.clone(), lock_timeout);
        async { attempt.await.into_response() }
    };
    Ok(state.lock_waits.run(attempt).await)
}

/// `lock_timeout` overrides the session's.
async fn try_once(
    state: &WriteState,
    idempotent: Option<&IdempotentRequest>,
    mut request: Request,
    next: Next,
    lock_timeout: Option<Duration>,
) -> Result<Response, Problem> {
    let mut transaction = match lock_timeout {
        None => state.pool.begin().await?,
        Some(limit) => {
            let begin = format!(
                "BEGIN; SET LOCAL lock_timeout = {}",
                limit.as_millis().max(1)
            );
            state.pool.begin_with(AssertSqlSafe(begin)).await?
        }
    };
    if let Some(idempotent) = &idempotent
        && let Some(saved) = idempotent.begin(&mut transaction).await?
    {
        state.replays.inc();
        return Ok(saved);
    }

    let open = Arc::new(Mutex::new(OpenWrite {
        transaction,
        has_events: false,
    }));
    request.extensions_mut().insert(open.clone());
    let response = next.run(request).await;
    let open = Arc::into_inner(open)
        .ok_or_else(|| Problem::internal("the handler kept its transaction"))?;
    let OpenWrite {
        mut transaction,
        has_events,
    } = open.into_inner();
    if !response.status().is_success() {
        return Ok(response);
    }

    let (head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX)
        .await
        .map_err(Problem::internal)?;
    // `COMMIT` on an aborted transaction rolls back without an error. Either of these statements
    // fails in that case, so that a lost write is not answered as a success.
    match &idempotent {
        Some(idempotent) => {
            let to_save = head.extensions.get().map_or(&body, |BodyToSave(it)| it);
            let answer = Answer::new(head.status, &head.headers, to_save.clone());
            idempotent.save_answer(&mut transaction, &answer).await?
        }
        None => {
            sqlx::raw_sql("SELECT 1").execute(&mut *transaction).await?;
        }
    }
    transaction.commit().await?;
    if has_events {
        (state.wake_relay)();
    }
    Ok(Response::from_parts(head, Body::from(body)))
}
