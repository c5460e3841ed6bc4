//! The outbox's events, and replaying or discarding one.

use askama::Template;
use nivaran_api::domain::Role;
use nivaran_api::{EventQuery, EventRecord, EventState, OperatorReason, Page};
use nivaran_server::extract::Id;
use serde::Deserialize;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::frame::{Done, Frame};
use crate::input::{Query, Submitted, Text};
use crate::response::{PageResult, redirect_after, render};
use crate::session::Session;
use crate::show;

#[derive(Template)]
#[template(path = "events.html")]
struct EventsPage {
    frame: Frame,
    filter: Filter,
    events: Page<EventRecord>,
    states: &'static [EventState],
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Filter {
    /// A trace's id, or an aggregate's.
    q: Text,
    state: Option<EventState>,
    cursor: Option<String>,
}

impl Filter {
    fn has_state(&self, state: &EventState) -> bool {
        self.state == Some(*state)
    }
}

pub async fn list(session: Session, Query(filter): Query<Filter>) -> PageResult {
    session.require(&[Role::Operator])?;
    let mut query = EventQuery {
        state: filter.state,
        cursor: filter.cursor.clone(),
        ..EventQuery::default()
    };
    let text = filter.q.as_str();
    if text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        query.trace_id = filter.q.optional();
    } else {
        query.aggregate_id = filter.q.optional();
    }
    let events = session.api.list_events(&query).await?;
    render(&EventsPage {
        frame: session.frame(),
        filter,
        events,
        states: EventState::VARIANTS,
    })
}

#[derive(Template)]
#[template(path = "event.html")]
struct EventPage {
    frame: Frame,
    event: EventRecord,
    envelope: String,
}

pub async fn show(session: Session, Id(event_id): Id) -> PageResult {
    page(&session, session.frame(), &event_id).await
}

async fn page(session: &Session, frame: Frame, event_id: &str) -> PageResult {
    session.require(&[Role::Operator])?;
    let event = session.api.get_event(event_id).await?;
    // A payload that is nested too deeply to parse is shown as its text.
    let payload = event.payload.get();
    let payload = serde_json::from_str::<Value>(payload).unwrap_or_else(|_| payload.into());
    let envelope = json!({
        "event_id": event.event_id,
        "event_type": event.event_type,
        "event_version": event.event_version,
        "aggregate_type": event.aggregate_type,
        "aggregate_id": event.aggregate_id,
        "occurred_at": event.occurred_at,
        "trace_id": event.trace_id,
        "traceparent": event.traceparent,
        "payload": payload,
    });
    render(&EventPage {
        frame,
        event,
        envelope: format!("{envelope:#}"),
    })
}

#[derive(Deserialize)]
pub struct EventForm {
    action: Action,
    #[serde(default)]
    note: Text,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Replay,
    Discard,
}

pub async fn act(Id(event_id): Id, submitted: Submitted<EventForm>) -> PageResult {
    let Submitted { session, form, key } = &submitted;
    let reason = OperatorReason {
        reason: form.note.optional(),
    };
    let (result, done) = match form.action {
        Action::Replay => (
            session.api.replay_event(&event_id, &reason, key).await,
            Done::Replay,
        ),
        Action::Discard => (
            session.api.discard_event(&event_id, &reason, key).await,
            Done::Discard,
        ),
    };
    match result {
        Ok(_) => redirect_after(done, session.path()),
        Err(error) => page(session, submitted.frame_with_error(error.into()), &event_id).await,
    }
}
