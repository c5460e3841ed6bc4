use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use nivaran_server::Problem;
use nivaran_server::extract::api_key;
use nivaran_server::openapi::{add_problems, operations};
use nivaran_server::problem::{
    FORBIDDEN, INTERNAL, INVALID, MALFORMED, NOT_FOUND, TIMEOUT, TOO_LARGE, UNAUTHENTICATED,
    UNAVAILABLE,
};
use utoipa::openapi::security::SecurityRequirement;
use utoipa_axum::router::UtoipaMethodRouter;

use crate::authenticator::Authenticator;
use crate::caller::list_with_admin;

/// Opens a route to `roles` and to admins, and says so in its OpenAPI description.
pub fn allow<S: Clone + Send + Sync + 'static>(
    roles: &[impl AsRef<str>],
    route: UtoipaMethodRouter<S>,
) -> UtoipaMethodRouter<S> {
    let (schemas, mut paths, router) = route;
    let has_id = paths.paths.keys().any(|path| path.contains('{'));
    for operation in operations(&mut paths) {
        let text = operation.description.take().unwrap_or_default();
        operation.description = Some(
            format!("{text}\n\nRoles: {}.", list_with_admin(roles))
                .trim_start()
                .to_owned(),
        );
        operation.security = Some(vec![SecurityRequirement::new(
            "api_key",
            Vec::<String>::new(),
        )]);
        add_problems(
            operation,
            &[UNAUTHENTICATED, FORBIDDEN, INTERNAL, UNAVAILABLE],
        );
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
    let roles: Arc<[String]> = roles.iter().map(|role| role.as_ref().to_owned()).collect();
    (
        schemas,
        paths,
        router.route_layer(from_fn_with_state(roles, guard)),
    )
}

async fn guard(
    State(roles): State<Arc<[String]>>,
    Extension(authenticator): Extension<Arc<Authenticator>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let caller = authenticator
        .identify(api_key(request.headers())?)
        .await?
        .ok_or_else(|| UNAUTHENTICATED.because("The key is unknown or revoked."))?;
    caller.require(&roles)?;
    let _admitted = authenticator.shares.admit(&caller)?;
    request.extensions_mut().insert(caller);
    Ok(next.run(request).await)
}
