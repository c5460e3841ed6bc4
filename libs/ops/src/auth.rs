//! Who is calling, and whether they may.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use nivaran_runtime::Problem;
use nivaran_runtime::extract::bearer;
use nivaran_runtime::openapi::{add_problems, operations};
use nivaran_runtime::problem::{
    FORBIDDEN, INTERNAL, INVALID, MALFORMED, NOT_FOUND, TIMEOUT, TOO_LARGE, UNAUTHENTICATED, UNAVAILABLE,
};
use nivaran_runtime::settings::Secret;
use sqlx::PgPool;
use utoipa::openapi::security::SecurityRequirement;
use utoipa_axum::router::UtoipaMethodRouter;

use crate::{ApiError, keys};

/// How long a key is trusted without asking the database, and so how long a revoked one still works.
const TRUST: Duration = Duration::from_secs(3);

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    Agent,
    Supervisor,
    Analyst,
    Feed,
    Operator,
    Admin,
}

/// The holder of a key, on a route behind [`allow`].
#[derive(Debug, Clone)]
pub struct Caller {
    pub name: Arc<str>,
    pub roles: Arc<[Role]>,
}

impl Caller {
    /// An admin has every role.
    pub fn has(&self, role: Role) -> bool {
        self.roles.contains(&role) || self.roles.contains(&Role::Admin)
    }

    pub fn require(&self, roles: &[Role]) -> Result<(), Problem> {
        if roles.iter().any(|&role| self.has(role)) {
            Ok(())
        } else {
            Err(FORBIDDEN.because(format!("This needs one of the roles {}.", names(roles))))
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        parts.extensions.get().cloned().ok_or_else(|| Problem::internal("the route is not behind `allow`"))
    }
}

pub(crate) struct Authenticator {
    pool: PgPool,
    bootstrap: Option<[u8; 32]>,
    /// Holds only real keys, so callers cannot make it grow.
    trusted: Mutex<HashMap<[u8; 32], (Instant, Caller)>>,
}

impl Authenticator {
    pub fn new(pool: PgPool, bootstrap: Option<&Secret>) -> Self {
        Self { pool, bootstrap: bootstrap.map(|key| keys::hash(key.expose())), trusted: Mutex::default() }
    }

    async fn identify(&self, key: &str) -> sqlx::Result<Option<Caller>> {
        // Only hashes are compared, so the time that a comparison takes says nothing of a key.
        let hash = keys::hash(key);
        if self.bootstrap == Some(hash) {
            return Ok(Some(Caller { name: keys::BOOTSTRAP.into(), roles: [Role::Admin].into() }));
        }
        let trusted = || self.trusted.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, caller)) = trusted().get(&hash).filter(|(asked_at, _)| asked_at.elapsed() < TRUST) {
            return Ok(Some(caller.clone()));
        }
        let asked_at = Instant::now();
        let row = sqlx::query!(
            "SELECT name, roles FROM ops.api_keys WHERE key_hash = $1 AND revoked_at IS NULL",
            &hash
        );
        Ok(row.fetch_optional(&self.pool).await?.map(|row| {
            // A role from a newer release grants nothing here.
            let caller = Caller {
                name: row.name.into(),
                roles: row.roles.iter().filter_map(|role| role.parse().ok()).collect(),
            };
            trusted().insert(hash, (asked_at, caller.clone()));
            caller
        }))
    }
}

/// Opens a route to `roles` and to admins, and says so in its OpenAPI description.
pub fn allow<S: Clone + Send + Sync + 'static>(
    roles: &'static [Role],
    route: UtoipaMethodRouter<S>,
) -> UtoipaMethodRouter<S> {
    let (schemas, mut paths, router) = route;
    let has_id = paths.paths.keys().any(|path| path.contains('{'));
    for operation in operations(&mut paths) {
        let text = operation.description.take().unwrap_or_default();
        operation.description = Some(format!("{text}\n\nRoles: {}.", names(roles)).trim_start().to_owned());
        operation.security = Some(vec![SecurityRequirement::new("api_key", Vec::<String>::new())]);
        add_problems(operation, &[UNAUTHENTICATED, FORBIDDEN, INTERNAL, UNAVAILABLE]);
        if operation.request_body.is_some() {
            add_problems(operation, &[MALFORMED, TIMEOUT, TOO_LARGE]);
        }
        if operation.request_body.is_some() || operation.parameters.is_some() {
            add_problems(operation, &[INVALID]);
        }
        if has_id {
            add_problems(operation, &[NOT_FOUND]);
        }
    }
    (schemas, paths, router.route_layer(from_fn_with_state(roles, guard)))
}

async fn guard(
    State(roles): State<&'static [Role]>,
    Extension(authenticator): Extension<Arc<Authenticator>>,
    mut request: Request,
    next: Next,
) -> Result<Response, ApiError> {
    let caller = authenticator
        .identify(bearer(request.headers())?)
        .await?
        .ok_or_else(|| UNAUTHENTICATED.because("The key is unknown or revoked."))?;
    caller.require(roles)?;
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}

fn names(roles: &[Role]) -> String {
    let others = roles.iter().filter(|&&role| role != Role::Admin);
    others.chain(&[Role::Admin]).map(Role::to_string).collect::<Vec<_>>().join(", ")
}
