use axum::middleware::from_fn_with_state;
use axum::routing::MethodRouter;
use nivaran_auth::allow;
use nivaran_server::ProblemKind;
use nivaran_server::openapi::{add_problems, operations};
use utoipa_axum::router::UtoipaMethodRouter;

use crate::deadline::{self, Pace};
use crate::write::{self, KeyPolicy};

/// A handler, with what is enforced around it. The OpenAPI spec is written from the same values.
pub struct Route<S> {
    roles: Vec<String>,
    pace: Pace,
    handler: UtoipaMethodRouter<S>,
}

impl<S: Clone + Send + Sync + 'static> Route<S> {
    /// A route that only these roles, and an admin, may call.
    pub fn new(roles: &[impl AsRef<str>], handler: UtoipaMethodRouter<S>) -> Self {
        let roles = roles.iter().map(|role| role.as_ref().to_owned()).collect();
        Self {
            roles,
            pace: Pace::Ordinary,
            handler,
        }
    }

    /// Runs the handler in a transaction, which it takes as a [`Write`](write::Write).
    pub fn in_transaction(mut self, key_policy: KeyPolicy) -> Self {
        self.handler = write::in_transaction(key_policy, self.handler);
        self
    }

    /// Puts a layer around what the route has so far. It runs after the API key is checked.
    pub fn wrapped(mut self, wrap: impl FnOnce(MethodRouter<S>) -> MethodRouter<S>) -> Self {
        self.handler.2 = wrap(self.handler.2);
        self
    }

    /// Gives the route the time that its service [allows](crate::Service::allow_long_requests),
    /// on top of the database timeout.
    pub fn long_running(mut self) -> Self {
        self.pace = Pace::LongRunning;
        self
    }

    /// Documents the problems that this route has besides the general ones.
    pub fn may_refuse(mut self, kinds: &[ProblemKind]) -> Self {
        let (_, paths, _) = &mut self.handler;
        operations(paths).for_each(|operation| add_problems(operation, kinds));
        self
    }

    /// The API key is checked before anything else runs.
    pub fn into_router(self) -> UtoipaMethodRouter<S> {
        let (schemas, paths, router) = allow(&self.roles, self.handler);
        (
            schemas,
            paths,
            router.route_layer(from_fn_with_state(self.pace, deadline::enforce)),
        )
    }
}
