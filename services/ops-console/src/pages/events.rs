use askama::Template;
use nivaran_api::{EventRecord, EventState, Page};
use nivaran_server::extract::Id;
use serde_json::{Value, json};
use strum::VariantArray;

use crate::frame::{Frame, Rendered, render, see};
use crate::session::{OPERATOR, Session, Submitted};
use crate::show;

#[derive(Template)]
#[template(path = "events.html")]
struct EventsPage {
    frame: Frame,
    events: Page<EventRecord>,
    states: &'static [EventState],
}

pub async fn list(session: Session) -> Rendered {
    session.require(OPERATOR)?;
    let mut query = session.query.pick(&["state", "cursor"]);
    let is_trace = |text: &str| text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    query.extend(
        session
            .query
            .filled("q")
            .map(|text| (if is_trace(text) { "trace_id" } else { "aggregate_id" }, text)),
    );
    render(&EventsPage {
        events: session.api.list(&["events"], &query).await?,
        frame: Frame::new(&session),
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

pub async fn show(session: Session, Id(id): Id) -> Rendered {
    page(&session, Frame::new(&session), &id).await
}

async fn page(session: &Session, frame: Frame, id: &str) -> Rendered {
    session.require(OPERATOR)?;
    let event: EventRecord = session.api.get(&["events", id]).await?;
    let envelope = json!({
        "event_id": event.event_id, "event_type": event.event_type, "event_version": event.event_version,
        "aggregate_type": event.aggregate_type, "aggregate_id": event.aggregate_id, "occurred_at": event.occurred_at,
        "trace_id": event.trace_id, "traceparent": event.traceparent,
        "payload": serde_json::from_str::<Value>(event.payload.get()).unwrap_or_else(|_| event.payload.get().into()),
    });
    render(&EventPage { frame, event, envelope: format!("{envelope:#}") })
}

pub async fn act(Id(id): Id, Submitted(session, form): Submitted) -> Rendered {
    let action = if form.get("action") == "discard" { "discard" } else { "replay" };
    match session
        .api
        .post_once::<EventRecord>(
            &["events", &id, action],
            form.get("once"),
            &json!({ "reason": form.filled("note") }),
        )
        .await
    {
        Ok(_) => see(&session.path, action),
        Err(error) => page(&session, Frame::refused(&session, &form, error.into()), &id).await,
    }
}
