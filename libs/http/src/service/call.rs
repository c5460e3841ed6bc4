//! A handler's first argument: its service's app, who is calling, and for a write, its transaction.

use std::sync::Arc;

use axum::http::header::IF_MATCH;
use axum::http::request::Parts;
use nivaran_auth::{Caller, audit};
use nivaran_wire::endpoint::Declaration;
use serde::Serialize;
use serde_json::json;

use super::write::OpenTransaction;
use crate::Problem;

pub trait Context: Sized + Send + 'static {
    fn of(request: &mut Parts) -> Result<Self, Problem>;
}

/// A call of a public endpoint.
pub struct Anonymous<App> {
    pub app: Arc<App>,
}

pub struct Call<App> {
    pub app: Arc<App>,
    pub caller: Caller,
    /// The version in the header `If-Match`, if the endpoint is conditional.
    pub if_match: Option<String>,
}

/// A call of an endpoint that writes. Its handler may be run again after a rollback, so it must
/// change nothing but the database. It must not use the pool: with every connection held by a
/// request, it would wait for ever.
pub struct Write<App> {
    pub app: Arc<App>,
    pub caller: Caller,
    pub if_match: Option<String>,
    pub db: OpenTransaction,
}

impl<App> Write<App> {
    /// Adds an entry to the audit log, which commits with the request.
    pub async fn audit(
        &mut self,
        action: &str,
        target: &str,
        detail: impl Serialize,
    ) -> sqlx::Result<()> {
        let actor = &self.caller.name;
        audit::record(self.db.connection(), actor, action, target, json!(detail)).await
    }
}

impl<App: Send + Sync + 'static> Context for Anonymous<App> {
    fn of(request: &mut Parts) -> Result<Self, Problem> {
        extension(request).map(|app| Self { app })
    }
}

impl<App: Send + Sync + 'static> Context for Call<App> {
    fn of(request: &mut Parts) -> Result<Self, Problem> {
        let is_conditional = extension::<Arc<Declaration>>(request)?.if_stale.is_some();
        let header = request.headers.get(IF_MATCH);
        let version = header.filter(|&value| is_conditional && value != "*");
        Ok(Self {
            if_match: version.map(|it| it.to_str().unwrap_or_default().trim_matches('"').into()),
            app: extension(request)?,
            caller: extension(request)?,
        })
    }
}

impl<App: Send + Sync + 'static> Context for Write<App> {
    fn of(request: &mut Parts) -> Result<Self, Problem> {
        let call = Call::of(request)?;
        Ok(Self {
            app: call.app,
            caller: call.caller,
            if_match: call.if_match,
            db: OpenTransaction::of(request)?,
        })
    }
}

fn extension<T: Clone + Send + Sync + 'static>(request: &Parts) -> Result<T, Problem> {
    let missing = || Problem::internal(format!("the route has no {}", std::any::type_name::<T>()));
    request.extensions.get().cloned().ok_or_else(missing)
}
