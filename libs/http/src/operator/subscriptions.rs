//! The routes that define and control subscriptions.

use nivaran_outbox::subscriptions::{Definition, catalogue, event_types};
use nivaran_wire::operator::endpoints::*;
use nivaran_wire::operator::*;
use nivaran_wire::{Page, PageQuery};
use serde_json::json;
use url::Url;

use super::saved_answers::without_secrets;
use super::{Call, Write};
use crate::Problem;
use crate::page::Paging;
use crate::service::{Reply, Route};

pub fn routes() -> Vec<Route> {
    vec![
        without_secrets(Route::new(PUT_SUBSCRIPTION, put_subscription)),
        Route::new(PUT_EVENT_TYPE, put_event_type),
        Route::new(LIST_EVENT_TYPES, list_event_types),
        Route::new(DELETE_SUBSCRIPTION, delete_subscription),
        Route::new(LIST_SUBSCRIPTIONS, list_subscriptions),
        Route::new(GET_SUBSCRIPTION, get_subscription),
        without_secrets(Route::new(PAUSE_SUBSCRIPTION, pause_subscription)),
        without_secrets(Route::new(RESUME_SUBSCRIPTION, resume_subscription)),
        without_secrets(Route::new(
            ROTATE_SUBSCRIPTION_SECRET,
            rotate_subscription_secret,
        )),
    ]
}

async fn put_subscription(
    mut call: Write,
    name: String,
    request: SubscriptionRequest,
) -> Result<Reply<SavedSubscription>, Problem> {
    let definition = Definition::check(&name, &request, &call.app.guard)?;
    let saved = catalogue::save(call.db.connection(), &call.app.keys, &definition).await?;
    let (status, action) = if saved.is_new {
        (201, "subscription.create")
    } else {
        (200, "subscription.change")
    };

    // A URL's path or query may hold a token, and the log can never be edited.
    let url = request.url.as_deref().and_then(|url| Url::parse(url).ok());
    let origin = url.map(|url| url.origin().ascii_serialization());
    let detail = json!({ "kind": request.kind, "origin": origin, "types": request.types });
    call.audit(action, &name, detail).await?;
    Ok(Reply::new(status, saved.answer))
}

async fn delete_subscription(mut call: Write, name: String, _: ()) -> Result<(), Problem> {
    let last = catalogue::delete(call.db.connection(), &call.app.keys, &name).await?;
    let detail = json!({ "pending": last.pending, "delayed": last.delayed, "failed": last.failed });
    call.audit("subscription.delete", &name, detail).await?;
    Ok(())
}

async fn list_subscriptions(
    call: Call,
    _: (),
    query: PageQuery,
) -> Result<Page<Subscription>, Problem> {
    let paging = Paging::<String>::new(query.limit, query.cursor.as_deref())?;
    let rows = catalogue::list(
        &call.app.pool,
        &call.app.keys,
        paging.after.as_deref(),
        paging.rows_to_fetch(),
    )
    .await?;
    Ok(paging.page(rows, |last| last.name.clone()))
}

async fn get_subscription(call: Call, name: String, _: ()) -> Result<Subscription, Problem> {
    Ok(catalogue::find(&call.app.pool, &call.app.keys, &name).await?)
}

async fn pause_subscription(
    mut call: Write,
    name: String,
    body: OperatorReason,
) -> Result<Subscription, Problem> {
    let paused = catalogue::set_state(
        call.db.connection(),
        &call.app.keys,
        &name,
        SubscriptionState::Paused,
    )
    .await?;
    call.audit("subscription.pause", &name, body).await?;
    Ok(paused)
}

async fn resume_subscription(
    mut call: Write,
    name: String,
    body: OperatorReason,
) -> Result<Subscription, Problem> {
    let resumed = catalogue::set_state(
        call.db.connection(),
        &call.app.keys,
        &name,
        SubscriptionState::Active,
    )
    .await?;
    call.audit("subscription.resume", &name, body).await?;
    Ok(resumed)
}

async fn rotate_subscription_secret(
    mut call: Write,
    name: String,
    body: OperatorReason,
) -> Result<SavedSubscription, Problem> {
    let rotated = catalogue::rotate_secret(call.db.connection(), &call.app.keys, &name).await?;
    call.audit("subscription.rotate_secret", &name, body)
        .await?;
    Ok(rotated)
}

async fn put_event_type(mut call: Write, name: String, _: ()) -> Result<Reply<EventType>, Problem> {
    let (event_type, is_new) = event_types::register(call.db.connection(), &name).await?;
    if is_new {
        call.audit("event_type.register", &name, json!({})).await?;
    }
    Ok(Reply::new(if is_new { 201 } else { 200 }, event_type))
}

async fn list_event_types(call: Call, _: (), query: PageQuery) -> Result<Page<EventType>, Problem> {
    let paging = Paging::<String>::new(query.limit, query.cursor.as_deref())?;
    let after = paging.after.as_deref();
    let rows = event_types::list(&call.app.pool, after, paging.rows_to_fetch()).await?;
    Ok(paging.page(rows, |last| last.name.clone()))
}
