//! The routes for single sign-on.

use nivaran_api::endpoints::*;
use nivaran_api::{NewSignIn, Session, SignIn, SignInResult, SingleSignOn};
use nivaran_auth::sessions::{self, Limits};
use nivaran_auth::sso::{Provider, SignInError};
use nivaran_domain::refusal::{NO_ROLE, SIGN_IN_REFUSED};
use nivaran_http::Problem;
use nivaran_http::problem::{NOT_FOUND, UNAVAILABLE};
use nivaran_http::service::{Anonymous, Route};
use nivaran_http::settings::http_url;
use url::Url;

use super::sessions::{created, read_limit};
use crate::app::App;

/// The console calls these for someone who has no key.
pub fn routes() -> Vec<Route> {
    vec![
        Route::new(GET_SINGLE_SIGN_ON, get_single_sign_on),
        Route::new(START_SIGN_IN, start_sign_in),
        Route::new(FINISH_SIGN_IN, finish_sign_in),
    ]
}

async fn get_single_sign_on(call: Anonymous<App>, _: (), _: ()) -> Result<SingleSignOn, Problem> {
    Ok(SingleSignOn {
        enabled: call.app.sso.is_some(),
    })
}

async fn start_sign_in(call: Anonymous<App>, _: (), new: NewSignIn) -> Result<SignIn, Problem> {
    let redirect_uri = read_redirect_uri(&new.redirect_uri)?;
    let start = provider(&call.app)?
        .start(redirect_uri)
        .await
        .map_err(sign_in_problem)?;
    Ok(SignIn {
        url: start.url.into(),
        secret: start.secret,
    })
}

async fn finish_sign_in(
    call: Anonymous<App>,
    _: (),
    result: SignInResult,
) -> Result<Session, Problem> {
    let redirect_uri = read_redirect_uri(&result.redirect_uri)?;
    let limits = Limits {
        lifetime: None,
        idle: read_limit("idle_seconds", result.idle_seconds)?,
    };
    let person = provider(&call.app)?
        .finish(redirect_uri, result.secret, &result.state, result.code)
        .await
        .map_err(sign_in_problem)?;
    if person.roles.is_empty() {
        let cause = match &person.groups {
            Some(groups) => format!("NIVARAN_OIDC_ROLES maps none of the groups {groups:?}"),
            None => "the provider gave no groups; if the person has some, check its mapping of \
                     claims, NIVARAN_OIDC_GROUPS_CLAIM and NIVARAN_OIDC_SCOPES"
                .to_owned(),
        };
        tracing::warn!(
            cause,
            subject = person.subject,
            "a single sign-on was refused"
        );
        nivaran_auth::people::forget_roles(&call.app.pool, &person).await?;
        return Err(NO_ROLE.because(
            "You are in no group that has a role here. Ask an administrator to add you to one.",
        ));
    }
    let started = sessions::start_for(&call.app.pool, &person, limits).await?;
    Ok(created(started))
}

fn provider(app: &App) -> Result<&Provider, Problem> {
    let provider = app.sso.as_ref();
    provider.ok_or_else(|| NOT_FOUND.because("Single sign-on is not set up."))
}

fn read_redirect_uri(text: &str) -> Result<Url, Problem> {
    http_url(text).map_err(|cause| Problem::invalid("redirect_uri", cause))
}

fn sign_in_problem(error: SignInError) -> Problem {
    match error {
        SignInError::Refused(cause) => {
            tracing::warn!(cause, "a single sign-on was refused");
            SIGN_IN_REFUSED.because(cause)
        }
        SignInError::Unavailable(cause) => {
            tracing::warn!(cause, "a single sign-on failed");
            UNAVAILABLE.because(cause)
        }
    }
}
