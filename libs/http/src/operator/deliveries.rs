//! The routes for a subscription's deliveries.

use nivaran_outbox::subscriptions::deliveries::{self, Filter, Repair};
use nivaran_wire::Page;
use nivaran_wire::operator::endpoints::*;
use nivaran_wire::operator::*;
use serde_json::json;

use super::{Call, Write};
use crate::Problem;
use crate::page::Paging;
use crate::service::Route;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(LIST_DELIVERIES, list_deliveries),
        Route::new(TEST_SUBSCRIPTION, test_subscription),
        Route::new(RETRY_DELIVERIES, |call, name, it| {
            repair(call, Repair::Retry, name, it)
        }),
        Route::new(DISCARD_DELIVERIES, |call, name, it| {
            repair(call, Repair::Discard, name, it)
        }),
    ]
}

async fn list_deliveries(
    call: Call,
    name: String,
    query: DeliveryQuery,
) -> Result<Page<Delivery>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let filter = Filter {
        state: query.state,
        event_id: query.event_id,
        before_position: paging.after,
    };
    let mut connection = call.app.pool.acquire().await?;
    let rows = deliveries::list(&mut connection, &name, &filter, paging.rows_to_fetch()).await?;
    Ok(paging.page(rows, |last| last.position))
}

async fn test_subscription(
    mut call: Write,
    name: String,
    body: OperatorReason,
) -> Result<Delivery, Problem> {
    let delivery = deliveries::add_test(call.db.connection(), &name).await?;
    call.audit("subscription.test", &name, body).await?;
    Ok(delivery)
}

async fn repair(
    mut call: Write,
    repair: Repair,
    name: String,
    selection: DeliverySelection,
) -> Result<DeliveriesChanged, Problem> {
    let event_ids = selection.event_ids.as_deref();
    let repair = match (repair, selection.all_pending, event_ids) {
        (_, false, _) => repair,
        (Repair::Retry, true, None) => Repair::RetryAllPending,
        _ => {
            return Err(Problem::invalid(
                "all_pending",
                "it is only for a retry with no event_ids",
            ));
        }
    };
    call.db.wake_relay_after_commit();
    let (done, ids) = deliveries::repair(&mut call.db, &name, repair, event_ids).await?;
    let action = match repair {
        Repair::Retry | Repair::RetryAllPending => "subscription.retry",
        Repair::Discard => "subscription.discard",
    };
    let detail = json!({
        "ids": ids,
        "reason": selection.reason,
        "changed": done.changed,
    });
    call.audit(action, &name, detail).await?;
    Ok(done)
}
