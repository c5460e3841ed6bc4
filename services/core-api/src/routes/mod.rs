//! Every route, with who may call it and how it writes.

mod credits;
mod disputes;
mod documents;
mod events;
mod health;
mod reports;
mod reviews;
mod transactions;

use nivaran_auth::Caller;
use nivaran_auth::allow;
use nivaran_domain::Role;
use nivaran_domain::Role::{Admin, Agent, Analyst, Feed, Operator, Supervisor};
use nivaran_domain::{Author, Change, TxnId};
use nivaran_server::openapi::{add_problems, operations, spec};
use nivaran_server::{Problem, ProblemKind, telemetry};
use nivaran_store::cases::{self, Applied, Request};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_axum::router::{OpenApiRouter, UtoipaMethodRouter};
use utoipa_axum::routes;

use crate::problems::{self, *};
use crate::write::KeyPolicy::{Honoured, Ignored, Required};
use crate::write::{Write, write};
use crate::{App, import};

const ANYONE: &[Role] = &[Agent, Supervisor, Analyst, Feed, Operator];
const STAFF_AND_FEED: &[Role] = &[Agent, Supervisor, Analyst, Feed];

pub fn all() -> OpenApiRouter<App> {
    let summary = "Raise and follow payment disputes, feed transactions, and pay credits.";
    let raising = &[
        TRANSACTION_UNKNOWN,
        DISPUTE_ALREADY_OPEN,
        NOTHING_DEBITED,
        ALREADY_REFUNDED,
        AMOUNT_EXCEEDS_REMAINING,
    ];
    let deciding = &[
        OWN_DISPUTE,
        INVALID_TRANSITION,
        UNEXPECTED_STATUS,
        NOTHING_DEBITED,
        ALREADY_REFUNDED,
        AMOUNT_EXCEEDS_REMAINING,
    ];
    let claiming = &[CREDIT_ALREADY_CLAIMED, CREDIT_ALREADY_CONFIRMED, CREDIT_CANCELLED];
    let confirming = &[CREDIT_NOT_CLAIMED, CREDIT_CANCELLED, REFERENCE_CONFLICT];
    let failing = &[CREDIT_ALREADY_CLAIMED, CREDIT_NOT_CLAIMED, CREDIT_CANCELLED, CREDIT_ALREADY_CONFIRMED];
    [
        (
            &[Feed][..],
            refuses(
                &[TRANSACTION_CONFLICT, STATUS_CONFLICT],
                write(Ignored, routes!(transactions::put_transaction)),
            ),
        ),
        (&[Feed], refuses(&[IMPORT_INVALID, IMPORT_RUNNING], routes!(import::import_transactions))),
        (STAFF_AND_FEED, routes!(transactions::get_transaction)),
        (STAFF_AND_FEED, routes!(transactions::list_transactions)),
        (Role::DESK, refuses(raising, write(Required, routes!(disputes::raise_dispute)))),
        (Role::DESK, refuses(deciding, write(Honoured, routes!(disputes::transition_dispute)))),
        (Role::DESK, write(Honoured, routes!(disputes::add_note))),
        (Role::STAFF, routes!(disputes::get_dispute)),
        (Role::STAFF, routes!(disputes::list_disputes)),
        (Role::STAFF, routes!(disputes::get_timeline)),
        (STAFF_AND_FEED, routes!(credits::list_credits)),
        (&[Feed], refuses(claiming, write(Honoured, routes!(credits::claim_credit)))),
        (&[Feed], refuses(confirming, write(Honoured, routes!(credits::confirm_credit)))),
        (&[Feed], refuses(failing, write(Honoured, routes!(credits::fail_credit)))),
        (Role::STAFF, refuses(&[TRANSACTION_UNKNOWN], write(Required, routes!(reviews::flag_transaction)))),
        (&[Analyst], routes!(reviews::list_reviews)),
        (&[Analyst], routes!(reviews::get_review)),
        (&[Analyst], refuses(&[INVALID_TRANSITION], write(Honoured, routes!(reviews::transition_review)))),
        (Role::STAFF, routes!(documents::list_documents)),
        (Role::STAFF, routes!(documents::get_document)),
        (Role::STAFF, routes!(documents::search_documents)),
        (&[Supervisor], routes!(reports::report_disputes)),
        (&[Agent, Supervisor, Analyst, Operator], routes!(reports::get_stats)),
        (&[Operator], routes!(events::list_events)),
        (&[Operator], routes!(events::get_event)),
        (&[Operator], write(Honoured, routes!(events::replay_event))),
        (&[Operator], refuses(&[EVENT_PROCESSED], write(Honoured, routes!(events::discard_event)))),
        (&[Operator], routes!(events::list_audit_log)),
        (ANYONE, routes!(health::get_health)),
        (ANYONE, routes!(health::get_identity)),
    ]
    .into_iter()
    .fold(
        OpenApiRouter::with_openapi(spec("Nivaran core-api", summary, &[problems::ALL])),
        |router, (roles, route)| router.routes(allow(roles, route)),
    )
}

/// Documents the refusals that are a route's own.
fn refuses(kinds: &[ProblemKind], mut route: UtoipaMethodRouter<App>) -> UtoipaMethodRouter<App> {
    operations(&mut route.1).for_each(|operation| add_problems(operation, kinds));
    route
}

/// The query of a list with no filter.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    cursor: Option<String>,
}

pub fn author(caller: &Caller) -> Author {
    Author { name: caller.name.to_string(), trace_id: telemetry::trace_id(), is_admin: caller.has(Admin) }
}

/// Makes one change to a case in the request's transaction.
async fn change(
    app: &App,
    write: &mut Write,
    caller: &Caller,
    txn_id: TxnId,
    change: Change,
) -> Result<Applied, Problem> {
    let request = Request { txn_id, change, author: author(caller) };
    let answer = cases::apply(write.transaction(), &app.policy, &[request]).await?.pop();
    let applied = answer.ok_or_else(|| no_such("transaction"))?.map_err(refused)?;
    if applied.decision.events().next().is_some() {
        write.wake_relay_after_commit();
    }
    Ok(applied)
}
