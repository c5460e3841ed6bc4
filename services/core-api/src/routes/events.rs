use axum::extract::State;
use nivaran_api::{Event, EventState, OperatorReason, Page};
use nivaran_ops::audit::{self, AuditEntry};
use nivaran_ops::{ApiError, Caller};
use nivaran_outbox::internal::{self as outbox, EventFilter};
use nivaran_runtime::extract::{Id, Json, Query};
use nivaran_runtime::page::Paging;
use serde::Deserialize;
use serde_json::json;
use sqlx::PgConnection;
use utoipa::IntoParams;

use super::PageQuery;
use crate::App;
use crate::problems::{EVENT_PROCESSED, no_such};
use crate::write::Write;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EventQuery {
    state: Option<EventState>,
    aggregate_id: Option<String>,
    trace_id: Option<String>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    cursor: Option<String>,
}

/// List events
///
/// Newest first. A settled event is listed until it is pruned.
#[utoipa::path(get, path = "/v1/events", tag = "events", params(EventQuery), responses((status = 200, description = "A page", body = Page<Event>)))]
pub async fn list_events(
    State(app): State<App>,
    Query(query): Query<EventQuery>,
) -> Result<Json<Page<Event>>, ApiError> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let filter = EventFilter {
        event_id: None,
        state: query.state.map(Into::into),
        aggregate_id: query.aggregate_id.as_deref(),
        trace_id: query.trace_id.as_deref(),
        before_position: paging.after,
    };
    let mut rows = outbox::find_events(&mut *app.pool.acquire().await?, &filter, paging.fetch()).await?;
    let next_cursor = paging.cut(&mut rows, |(position, _)| *position);
    Ok(Json(Page { items: rows.into_iter().map(|(_, event)| event).collect(), next_cursor }))
}

/// Read an event
#[utoipa::path(get, path = "/v1/events/{event_id}", tag = "events", params(("event_id" = String, Path)),
    responses((status = 200, description = "The event", body = Event)))]
pub async fn get_event(State(app): State<App>, Id(event_id): Id) -> Result<Json<Event>, ApiError> {
    find(&mut *app.pool.acquire().await?, &event_id).await.map(Json)
}

/// Publish an event again
///
/// It works in any state, and undoes a discard. An event that has taken effect repeats nothing.
#[utoipa::path(post, path = "/v1/events/{event_id}/replay", tag = "events", params(("event_id" = String, Path)), request_body = Option<OperatorReason>,
    responses((status = 200, description = "The event", body = Event)))]
pub async fn replay_event(
    caller: Caller,
    mut write: Write,
    Id(event_id): Id,
    Json(body): Json<OperatorReason>,
) -> Result<Json<Event>, ApiError> {
    write.announce();
    let connection = &mut **write.transaction();
    outbox::replay_event(connection, &event_id).await?;
    let event = find(connection, &event_id).await?;
    audit::record(connection, &caller.name, "event.replay", &event_id, json!(body)).await?;
    Ok(Json(event))
}

/// Give an event up
///
/// It is not published again, and a copy that is still in a queue has no effect.
#[utoipa::path(post, path = "/v1/events/{event_id}/discard", tag = "events", params(("event_id" = String, Path)), request_body = Option<OperatorReason>,
    responses((status = 200, description = "The event", body = Event)))]
pub async fn discard_event(
    caller: Caller,
    mut write: Write,
    Id(event_id): Id,
    Json(body): Json<OperatorReason>,
) -> Result<Json<Event>, ApiError> {
    let connection = &mut **write.transaction();
    find(connection, &event_id).await?;
    // Judged afterwards: the discard waits for a worker that is applying the event right now.
    outbox::discard_event(connection, &event_id).await?;
    let event = find(connection, &event_id).await?;
    if event.state != EventState::Discarded {
        return Err(EVENT_PROCESSED.because("The event has taken effect.").into());
    }
    audit::record(connection, &caller.name, "event.discard", &event_id, json!(body)).await?;
    Ok(Json(event))
}

/// List what operators have done
///
/// Newest first: replays, discards, redrives, triggers, and keys made and revoked.
#[utoipa::path(get, path = "/v1/audit-log", tag = "events", params(PageQuery), responses((status = 200, description = "A page", body = Page<AuditEntry>)))]
pub async fn list_audit_log(
    State(app): State<App>,
    Query(query): Query<PageQuery>,
) -> Result<Json<Page<AuditEntry>>, ApiError> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let mut items = audit::list(&app.pool, paging.after, paging.fetch()).await?;
    let next_cursor = paging.cut(&mut items, |last| last.entry_id);
    Ok(Json(Page { items, next_cursor }))
}

async fn find(connection: &mut PgConnection, event_id: &str) -> Result<Event, ApiError> {
    let filter = EventFilter { event_id: Some(event_id), ..EventFilter::default() };
    Ok(outbox::find_events(connection, &filter, 1).await?.pop().ok_or_else(|| no_such("event"))?.1)
}
