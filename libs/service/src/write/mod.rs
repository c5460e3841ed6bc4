//! The one place where a request's transaction begins and commits.
//!
//! The idempotency key, the saved response, the business rows and the outbox row commit together,
//! so a crash at any point leaves either all of them or no trace of the request.

mod idempotency;

use std::sync::Arc;

use axum::Extension;
use axum::body::{Body, to_bytes};
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use nivaran_auth::Caller;
use nivaran_postgres::DbTransaction;
use nivaran_server::Problem;
use nivaran_server::extract::{LimitedBody, MAX_JSON_BYTES};
use nivaran_server::openapi::operations;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio::sync::{Mutex, OwnedMutexGuard};
use utoipa_axum::router::UtoipaMethodRouter;

use self::idempotency::IdempotentRequest;
pub use self::idempotency::{
    ALL as PROBLEMS, KeyPolicy, prune_all_idempotency_keys, prune_idempotency_keys,
};

/// What the routes that write need. A service adds it to its router as an `Extension`.
#[derive(Clone)]
pub struct WriteState {
    pool: PgPool,
    wake_relay: Arc<dyn Fn() + Send + Sync>,
    replays: Counter,
}

impl WriteState {
    pub fn new(
        pool: PgPool,
        wake_relay: impl Fn() + Send + Sync + 'static,
        registry: &mut Registry,
    ) -> Self {
        let replays = Counter::default();
        registry.register(
            "idempotent_replays",
            "Requests answered with a saved response",
            replays.clone(),
        );
        Self {
            pool,
            wake_relay: Arc::new(wake_relay),
            replays,
        }
    }
}

struct OpenWrite {
    transaction: DbTransaction,
    has_events: bool,
}

/// The request's transaction, on a route marked [`in_transaction`](crate::Route::in_transaction).
/// Its handler must not use the pool: with every connection held by a request, it would wait for
/// ever.
pub struct Write(OwnedMutexGuard<OpenWrite>);

impl Write {
    pub fn transaction(&mut self) -> &mut DbTransaction {
        &mut self.0.transaction
    }

    /// For a handler that has written an event. Without it the event waits for the relay's next
    /// poll.
    pub fn wake_relay_after_commit(&mut self) {
        self.0.has_events = true;
    }
}

impl<S: Sync> FromRequestParts<S> for Write {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let open = parts
            .extensions
            .remove::<Arc<Mutex<OpenWrite>>>()
            .ok_or_else(|| Problem::internal("the route is not behind `in_transaction`"))?;
        Ok(Self(open.lock_owned().await))
    }
}

/// Runs a route in a transaction that commits only if it answers 2xx.
pub(crate) fn in_transaction<S: Clone + Send + Sync + 'static>(
    key_policy: KeyPolicy,
    route: UtoipaMethodRouter<S>,
) -> UtoipaMethodRouter<S> {
    let (schemas, mut paths, router) = route;
    operations(&mut paths).for_each(|operation| key_policy.document(operation));
    (
        schemas,
        paths,
        router.route_layer(from_fn_with_state(key_policy, transact)),
    )
}

async fn transact(
    State(key_policy): State<KeyPolicy>,
    Extension(state): Extension<WriteState>,
    caller: Caller,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let (mut parts, body) = request.into_parts();
    // Read before the transaction begins, so that a slow client holds no connection.
    let body = LimitedBody::new(&parts.headers, body, MAX_JSON_BYTES)?
        .collect()
        .await?;
    let idempotent = IdempotentRequest::read(key_policy, &caller, &parts, &body)?;

    let mut transaction = state.pool.begin().await?;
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
    parts.extensions.insert(open.clone());
    let response = next.run(Request::from_parts(parts, Body::from(body))).await;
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
    // Either statement fails in a transaction that has met an error, whose COMMIT would quietly
    // roll back.
    match &idempotent {
        Some(idempotent) => {
            idempotent
                .save_response(&mut transaction, &head, &body)
                .await?
        }
        None => require_not_aborted(&mut transaction).await?,
    }
    transaction.commit().await?;
    if has_events {
        (state.wake_relay)();
    }
    Ok(Response::from_parts(head, Body::from(body)))
}

async fn require_not_aborted(transaction: &mut DbTransaction) -> sqlx::Result<()> {
    sqlx::raw_sql("SELECT 1")
        .execute(&mut **transaction)
        .await
        .map(drop)
}
