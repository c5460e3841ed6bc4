use nivaran_auth::allow;
use nivaran_server::ProblemKind;
use nivaran_server::openapi::{add_problems, operations};
use utoipa_axum::router::UtoipaMethodRouter;

use crate::write::{self, KeyPolicy};

/// A handler, with what is enforced around it. The OpenAPI spec is written from the same values.
pub struct Route<S> {
    roles: Vec<String>,
    handler: UtoipaMethodRouter<S>,
}

impl<S: Clone + Send + Sync + 'static> Route<S> {
    /// A route that only these roles, and an admin, may call.
    pub fn new(roles: &[impl AsRef<str>], handler: UtoipaMethodRouter<S>) -> Self {
        let roles = roles.iter().map(|role| role.as_ref().to_owned()).collect();
        Self { roles, handler }
    }

    /// Runs the handler in a transaction, which it takes as a [`Write`](write::Write).
    pub fn in_transaction(mut self, key_policy: KeyPolicy) -> Self {
        self.handler = write::in_transaction(key_policy, self.handler);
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
        allow(&self.roles, self.handler)
    }
}
