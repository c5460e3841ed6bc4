use axum::extract::State;
use nivaran_api::{CreditFailure, Debit, DebitConfirmation, DebitQuery, Nothing, Page};
use nivaran_auth::Caller;
use nivaran_domain::{Case, Change, CoreBankingAction, DebitId, Role};
use nivaran_server::Problem;
use nivaran_server::extract::{Id, Json, Query};
use nivaran_server::page::Paging;
use nivaran_service::Route;
use nivaran_service::write::{KeyPolicy, Write};
use nivaran_store::{cases, lists};
use utoipa_axum::routes;

use crate::App;
use crate::change::apply_change;
use crate::problems::{self, no_such};

pub fn routes() -> Vec<Route<App>> {
    let taken = [
        problems::DEBIT_ALREADY_CLAIMED,
        problems::DEBIT_ALREADY_CONFIRMED,
        problems::DEBIT_CANCELLED,
    ];
    vec![
        Route::new(Role::CASE_READERS_AND_FEED, routes!(list_debits)),
        Route::new(Role::CASE_READERS_AND_FEED, routes!(get_debit)),
        Route::new(&[Role::Feed], routes!(claim_debit))
            .in_transaction(KeyPolicy::Honoured)
            .may_refuse(&taken)
            .may_refuse(&[problems::DEBIT_WAITS]),
        Route::new(&[Role::Feed], routes!(confirm_debit))
            .in_transaction(KeyPolicy::Honoured)
            .may_refuse(&[
                problems::DEBIT_NOT_CLAIMED,
                problems::DEBIT_CANCELLED,
                problems::REFERENCE_CONFLICT,
            ]),
        Route::new(&[Role::Feed], routes!(fail_debit))
            .in_transaction(KeyPolicy::Honoured)
            .may_refuse(&taken)
            .may_refuse(&[problems::DEBIT_NOT_CLAIMED]),
    ]
}

/// List debits
///
/// Oldest first. A poller starts each round from the first page, as it does for credits.
#[utoipa::path(
    get,
    path = "/v1/debits",
    tag = "debits",
    params(DebitQuery),
    responses((status = 200, description = "A page", body = Page<Debit>)),
)]
pub async fn list_debits(
    State(app): State<App>,
    Query(query): Query<DebitQuery>,
) -> Result<Json<Page<Debit>>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let list = lists::debits(
        query.status,
        query.txn_id.as_ref(),
        paging.after.clone(),
        paging.rows_to_fetch(),
    );
    let mut rows = list.fetch(&app.pool).await?;
    let next_cursor = paging.finish_page(&mut rows, |(last, _)| last.debit_id.to_string());
    let items = rows
        .into_iter()
        .map(|(debit, transaction)| Debit::new(debit, &transaction));
    Ok(Json(Page {
        items: items.collect(),
        next_cursor,
    }))
}

/// Read a debit
#[utoipa::path(
    get,
    path = "/v1/debits/{debit_id}",
    tag = "debits",
    params(("debit_id" = String, Path)),
    responses((status = 200, description = "The debit", body = Debit)),
)]
pub async fn get_debit(
    State(app): State<App>,
    Id(debit_id): Id<DebitId>,
) -> Result<Json<Debit>, Problem> {
    let txn_id = cases::txn_of_debit(&app.pool, &debit_id).await?;
    let case = cases::load_one(&app.pool, txn_id.ok_or_else(|| no_such("debit"))?).await?;
    debit_body(&case.ok_or_else(|| no_such("debit"))?, &debit_id)
}

/// Claim a debit, before posting it
///
/// Only one claim succeeds, and none until the provisional credit is confirmed. Send an
/// `Idempotency-Key`, as for a credit.
#[utoipa::path(
    post,
    path = "/v1/debits/{debit_id}/claim",
    tag = "debits",
    params(("debit_id" = String, Path)),
    request_body = Option<Nothing>,
    responses((status = 200, description = "The debit is yours to post", body = Debit)),
)]
pub async fn claim_debit(
    State(app): State<App>,
    caller: Caller,
    write: Write,
    Id(debit_id): Id<DebitId>,
    _: Json<Nothing>,
) -> Result<Json<Debit>, Problem> {
    let action = CoreBankingAction::Claim;
    change_debit(&app, write, &caller, debit_id, action).await
}

/// Confirm that a claimed debit was posted
///
/// Confirming again with the same reference is harmless.
#[utoipa::path(
    post,
    path = "/v1/debits/{debit_id}/confirm",
    tag = "debits",
    params(("debit_id" = String, Path)),
    request_body = DebitConfirmation,
    responses((status = 200, description = "The debit", body = Debit)),
)]
pub async fn confirm_debit(
    State(app): State<App>,
    caller: Caller,
    write: Write,
    Id(debit_id): Id<DebitId>,
    Json(body): Json<DebitConfirmation>,
) -> Result<Json<Debit>, Problem> {
    let action = CoreBankingAction::Confirm {
        reference: body.reference,
        at: body.debited_at,
    };
    change_debit(&app, write, &caller, debit_id, action).await
}

/// Report that a claimed debit could not be posted
///
/// It can be claimed again, unless it is no longer to be made.
#[utoipa::path(
    post,
    path = "/v1/debits/{debit_id}/fail",
    tag = "debits",
    params(("debit_id" = String, Path)),
    request_body = CreditFailure,
    responses((status = 200, description = "The debit", body = Debit)),
)]
pub async fn fail_debit(
    State(app): State<App>,
    caller: Caller,
    write: Write,
    Id(debit_id): Id<DebitId>,
    Json(CreditFailure { reason }): Json<CreditFailure>,
) -> Result<Json<Debit>, Problem> {
    let action = CoreBankingAction::Fail { reason };
    change_debit(&app, write, &caller, debit_id, action).await
}

async fn change_debit(
    app: &App,
    mut write: Write,
    caller: &Caller,
    debit_id: DebitId,
    action: CoreBankingAction,
) -> Result<Json<Debit>, Problem> {
    let txn_id = cases::txn_of_debit(&mut **write.transaction(), &debit_id).await?;
    let txn_id = txn_id.ok_or_else(|| no_such("debit"))?;
    let change = Change::Debit {
        debit_id: debit_id.clone(),
        action,
    };
    let applied = apply_change(app, &mut write, caller, txn_id, change).await?;
    debit_body(&applied.decision.case, &debit_id)
}

fn debit_body(case: &Case, debit_id: &DebitId) -> Result<Json<Debit>, Problem> {
    let debit = case.debit(debit_id).ok_or_else(|| no_such("debit"))?;
    Ok(Json(Debit::new(debit.clone(), &case.transaction)))
}
