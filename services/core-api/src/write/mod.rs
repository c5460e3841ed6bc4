//! The one place where a request's transaction begins and commits.
//!
//! The idempotency key, the saved response, the business rows and the outbox row commit together, so a crash
//! at any point leaves either all of them or no trace of the request.

mod idempotency;

use std::sync::Arc;

use axum::Extension;
use axum::body::{Body, to_bytes};
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use nivaran_ops::{ApiError, Caller};
use nivaran_outbox::Waker;
use nivaran_runtime::Problem;
use nivaran_runtime::extract::{LimitedBody, MAX_JSON_BYTES};
use nivaran_runtime::openapi::operations;
use nivaran_store::Transaction;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio::sync::{Mutex, OwnedMutexGuard};
use utoipa_axum::router::UtoipaMethodRouter;

use self::idempotency::Claim;
pub use self::idempotency::{Key, prune_idempotency_keys};
use crate::App;

#[derive(Clone)]
pub struct Writes {
    pool: PgPool,
    waker: Waker,
    replays: Counter,
}

impl Writes {
    pub fn new(pool: PgPool, waker: Waker, registry: &mut Registry) -> Self {
        let replays = Counter::default();
        registry.register("idempotent_replays", "Requests answered with a saved response", replays.clone());
        Self { pool, waker, replays }
    }
}

struct Unit {
    transaction: Transaction,
    announced: bool,
}

/// The request's transaction, on a route behind [`write`]. Its handler must not use the pool: with every
/// connection lent to a request, it would wait for ever.
pub struct Write(OwnedMutexGuard<Unit>);

impl Write {
    pub fn transaction(&mut self) -> &mut Transaction {
        &mut self.0.transaction
    }

    /// Has the relay woken after the commit.
    pub fn announce(&mut self) {
        self.0.announced = true;
    }
}

impl<S: Sync> FromRequestParts<S> for Write {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let unit = parts
            .extensions
            .remove::<Arc<Mutex<Unit>>>()
            .ok_or_else(|| Problem::internal("the route is not behind `write`"))?;
        Ok(Self(unit.lock_owned().await))
    }
}

/// Runs a route in a transaction that commits only if it answers 2xx.
pub fn write(key: Key, route: UtoipaMethodRouter<App>) -> UtoipaMethodRouter<App> {
    let (schemas, mut paths, router) = route;
    operations(&mut paths).for_each(|operation| key.document(operation));
    (schemas, paths, router.route_layer(from_fn_with_state(key, transact)))
}

async fn transact(
    State(key): State<Key>,
    Extension(writes): Extension<Writes>,
    caller: Caller,
    request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let (mut parts, body) = request.into_parts();
    // Read before the transaction begins, so that a slow client holds no connection.
    let body = LimitedBody::new(&parts.headers, body, MAX_JSON_BYTES)?.collect().await?;
    let claim = Claim::of(key, &caller, &parts, &body)?;

    let mut transaction = writes.pool.begin().await?;
    if let Some(claim) = &claim
        && let Some(saved) = claim.take(&mut transaction).await?
    {
        writes.replays.inc();
        return Ok(saved);
    }

    let unit = Arc::new(Mutex::new(Unit { transaction, announced: false }));
    parts.extensions.insert(unit.clone());
    let response = next.run(Request::from_parts(parts, Body::from(body))).await;
    let unit = Arc::into_inner(unit).ok_or_else(|| Problem::internal("the handler kept its transaction"))?;
    let Unit { mut transaction, announced } = unit.into_inner();
    if !response.status().is_success() {
        return Ok(response);
    }

    let (head, body) = response.into_parts();
    let body = to_bytes(body, usize::MAX).await.map_err(Problem::internal)?;
    // Either statement fails in a transaction that has met an error, whose COMMIT would quietly roll back.
    match &claim {
        Some(claim) => claim.save(&mut transaction, &head, &body).await?,
        None => sqlx::raw_sql("SELECT").execute(&mut *transaction).await.map(drop)?,
    }
    transaction.commit().await?;
    if announced {
        writes.waker.wake();
    }
    Ok(Response::from_parts(head, Body::from(body)))
}
