//! The routes by which core banking reports a payment, and staff find one.

use nivaran_api::endpoints::*;
use nivaran_api::{Page, Payment, PaymentQuery};
use nivaran_auth::Caller;
use nivaran_domain::time::Period;
use nivaran_domain::{Change, PaymentUpdate, Role, TxnId};
use nivaran_http::page::Paging;
use nivaran_http::service::{Reply, Route};
use nivaran_http::{Problem, telemetry};

use super::PaymentFilter;
use crate::app::{Call, Write};
use crate::cases::change::apply_change;
use crate::cases::{self, UpdateEffect};
use crate::complaints::raise_arrived;
use crate::customer::{self, Shown, reaches};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(PUT_TRANSACTION, put_transaction),
        Route::new(GET_TRANSACTION, get_transaction),
        Route::new(LIST_TRANSACTIONS, list_transactions),
    ]
}

async fn put_transaction(
    mut call: Write,
    txn_id: TxnId,
    report: PaymentUpdate,
) -> Result<Reply<Payment>, Problem> {
    let applied = apply_change(&mut call, txn_id, Change::UpdatePayment(report)).await?;
    let payment = applied.decision.case.payment;
    let is_new = applied.effect == UpdateEffect::Created;
    if is_new || applied.effect == UpdateEffect::Updated {
        let (customer_id, trace_id) = (Some(&payment.customer_id), telemetry::trace_id());
        if raise_arrived(&mut call.db, &call.app.policies, customer_id, trace_id).await? > 0 {
            call.db.wake_relay_after_commit();
        }
    }
    let status = if is_new { 201 } else { 200 };
    Ok(Reply::new(status, shown(payment, &call.caller)))
}

async fn get_transaction(call: Call, txn_id: TxnId, _: ()) -> Result<Payment, Problem> {
    let case = cases::load_one(&call.app.pool, txn_id)
        .await?
        .filter(|case| reaches(&call.caller, &case.payment.customer_id))
        .ok_or_else(|| Problem::no_such("payment"))?;
    Ok(shown(case.payment, &call.caller))
}

async fn list_transactions(
    call: Call,
    _: (),
    query: PaymentQuery,
) -> Result<Page<Payment>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let filter = PaymentFilter {
        rrn: query.rrn,
        customer_id: customer::narrow(&call.caller, query.customer_id)?,
        status: query.status,
        amount: query.amount_paise,
        account_ref: query.account_ref,
        period: Period::new(query.from, query.to)?,
        unattended: query.unattended,
    };
    let list = super::list(filter, paging.after.clone(), paging.rows_to_fetch());
    let rows = list.fetch(&call.app.pool).await?;
    let page = paging.page(rows, |last| (last.initiated_at, last.txn_id.to_string()));
    Ok(page.map(|row| shown(row, &call.caller)))
}

fn shown(payment: nivaran_domain::Payment, caller: &Caller) -> Payment {
    Payment::new(payment, caller.has(Role::Analyst)).shown_to(caller)
}
