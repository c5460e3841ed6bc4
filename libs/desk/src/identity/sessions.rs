//! The routes for sessions.

use std::time::Duration;

use nivaran_api::endpoints::*;
use nivaran_api::{Identity, NewSession, Session};
use nivaran_auth::sessions::{self, Limits, Started};
use nivaran_domain::{Role, check_identifier};
use nivaran_http::Problem;
use nivaran_http::service::Route;

use super::keys::roles_named;
use crate::app::Call;
use crate::customer::customer_of;

const MAX_SECONDS: u32 = 12 * 3600;

/// None of these saves its answer under an idempotency key, since a token must not be stored.
pub fn routes() -> Vec<Route> {
    vec![
        Route::new(GET_IDENTITY, get_identity),
        Route::new(START_SESSION, start_session),
        Route::new(RENEW_SESSION, renew_session),
        Route::new(END_SESSION, end_session),
    ]
}

async fn get_identity(call: Call, _: (), _: ()) -> Result<Identity, Problem> {
    Ok(Identity {
        name: call.caller.name.to_string(),
        roles: roles_named(&call.caller.roles),
        customer_id: customer_of(&call.caller),
    })
}

async fn start_session(call: Call, _: (), new: NewSession) -> Result<Session, Problem> {
    let customer_id = new.customer_id.as_ref().map(|id| id.as_str());
    if let Some(customer_id) = customer_id {
        call.caller.require(Role::DESK)?;
        check_identifier("customer_id", customer_id)?;
    }
    let limits = Limits {
        lifetime: read_limit("lifetime_seconds", new.lifetime_seconds)?,
        idle: read_limit("idle_seconds", new.idle_seconds)?,
    };
    let started =
        sessions::start_with_key(&call.app.pool, &call.caller, customer_id, limits).await?;
    Ok(created(started))
}

pub fn read_limit(field: &str, seconds: Option<u32>) -> Result<Option<Duration>, Problem> {
    match seconds {
        None => Ok(None),
        Some(seconds @ 1..=MAX_SECONDS) => Ok(Some(Duration::from_secs(seconds.into()))),
        Some(_) => Err(Problem::invalid(
            field,
            format!("it must be from 1 to {MAX_SECONDS}"),
        )),
    }
}

pub fn created(Started { token, expires_at }: Started) -> Session {
    Session { token, expires_at }
}

async fn renew_session(call: Call, _: (), _: ()) -> Result<Identity, Problem> {
    sessions::renew(&call.app.pool, &call.caller).await?;
    get_identity(call, (), ()).await
}

async fn end_session(call: Call, _: (), _: ()) -> Result<(), Problem> {
    sessions::end(&call.app.pool, &call.caller).await?;
    call.app.authenticator.forget(&call.caller);
    Ok(())
}
