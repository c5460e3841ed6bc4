//! The outbox's events, and one event with all that has happened to it.

pub mod repair;

use nivaran_api::{AuditQuery, EventQuery, EventRecord, EventState, Page};
use serde_json::{Value, json};
use strum::VariantArray;

use super::tabs;
use crate::describe::events::{self, delivery_state, path};
use crate::describe::{audit, subscriptions};
use crate::pages::prelude::*;

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_EVENTS)?;
    let page = find(&visit).await?;
    let row = |event: &EventRecord| {
        [
            Cell::new(&event.event_type)
                .link(visit.url_from_list(&path(&event.event_id)))
                .note(&event.event_id),
            Cell::new(capitalised(events::subject(event))),
            events::state(&event.state).into(),
            Cell::new(words::time(event.occurred_at)),
        ]
    };
    let table = visit
        .paged_table(["Event", "About", "State", "Written"], &page, row)
        .if_empty("No event matches. One that is finished is pruned in time.");
    let states = EventState::VARIANTS
        .iter()
        .map(|state| (state.to_string(), label(state)));
    let fields = vec![
        Filter::search("q", "Event, payment, dispute or trace"),
        Filter::search("state", "State").choices(states),
    ];
    render(&ListPage {
        frame: visit.frame("Pipeline"),
        tabs: tabs::of_pipeline(&visit),
        filters: Filters::new("Search", visit.query.pairs(), fields),
        tables: vec![table],
        ..ListPage::default()
    })
}

async fn find(visit: &Visit) -> PageResult<Page<EventRecord>> {
    let api = &visit.api;
    let state: Option<EventState> = parse_enum(visit.query.text("state"));
    let mut query = EventQuery {
        state,
        cursor: visit.cursor(),
        ..EventQuery::default()
    };
    let Some(text) = visit.query.optional("q") else {
        return Ok(api.call(LIST_EVENTS.with(&query)).await?);
    };
    if let Some(event) = visit.find(GET_EVENT.at(&text)).await? {
        return Ok(Page {
            items: vec![event],
            next_cursor: None,
        });
    }
    for txn_id in [text.clone(), text.to_uppercase()] {
        // This also finds the events about anything else that has the id.
        let of_payment = LIST_PAYMENT_EVENTS.at(&txn_id.into());
        let found = visit.find(of_payment.with(&visit.page_query())).await?;
        if let Some(mut page) = found.filter(|page| !page.items.is_empty()) {
            page.items
                .retain(|event| state.is_none_or(|state| event.state == state));
            return Ok(page);
        }
    }
    query.trace_id = Some(text);
    Ok(api.call(LIST_EVENTS.with(&query)).await?)
}

#[derive(Template)]
#[template(path = "event.html")]
struct EventPage {
    frame: Frame,
    state: Badge,
    buttons: Vec<Link>,
    facts: Facts,
    history: Timeline,
    envelope: String,
    is_oversized: bool,
}

pub async fn show(visit: Visit, Path(event_id): Path<String>) -> PageResult {
    visit.require(GET_EVENT)?;
    let event = visit.api.call(GET_EVENT.at(&event_id)).await?;
    let form = |label, action| {
        let path = format!("{}/{action}", path(&event_id));
        let seen = event.state.to_string();
        visit.link_to_form(label, &path, &seen).button()
    };
    let mut buttons = vec![form("Publish again", "replay")];
    if event.state != EventState::Processed && event.state != EventState::Discarded {
        buttons.push(form("Discard", "discard"));
    }
    let mut facts = Facts::default()
        .text("Id", &event.event_id)
        .text("About", capitalised(events::subject(&event)))
        .optional("Held until", event.not_before.map(words::time))
        .optional("Next send", event.next_attempt_at.map(words::time))
        .optional("Last send failed", event.last_send_error.as_ref())
        .cell(
            "Trace",
            Cell::new(&event.trace_id).link(visit.trace_link(&event.trace_id)),
        );
    for delivery in &event.deliveries {
        let subscription = visit.url(&subscriptions::path(&delivery.subscription));
        let cell = Cell::new(&delivery.subscription).link(subscription);
        facts = facts.cell("Sent to", cell.badge(delivery_state(&delivery.state)));
    }
    let is_oversized = event.payload.get() == "null";
    render(&EventPage {
        frame: visit.frame(&event.event_type),
        state: events::state(&event.state),
        buttons,
        facts,
        history: history(&visit, &event).await?,
        envelope: envelope(&event, is_oversized),
        is_oversized,
    })
}

async fn history(visit: &Visit, event: &EventRecord) -> PageResult<Timeline> {
    let query = AuditQuery {
        target: Some(event.event_id.clone()),
        ..AuditQuery::default()
    };
    let mut moments = vec![Moment::new(event.occurred_at, "Written")];
    moments.extend(event.sends.iter().map(|send| match &send.cause {
        None => Moment::new(send.at, "Published"),
        Some(cause) => Moment {
            remark: cause.clone(),
            tone: Tone::Bad,
            ..Moment::new(send.at, "Not published")
        },
    }));
    moments.extend(event.failed_attempts.iter().map(|attempt| Moment {
        at: attempt.failed_at,
        headline: format!("Delivery {} failed", attempt.receive_count),
        actor: attempt.queue.clone(),
        remark: attempt.cause.clone(),
        tone: Tone::Bad,
    }));
    let audited = visit.api.call(LIST_AUDIT_LOG.with(&query)).await?;
    moments.extend(audited.items.iter().rev().map(|entry| {
        let mut moment = Moment::new(entry.at, audit::action(entry));
        if entry.action.starts_with("subscription.") {
            moment.headline += &format!(" to {}", entry.target);
        }
        if entry.detail["outcome"] == "unknown" {
            moment.headline += ", with an unknown outcome";
        }
        Moment {
            actor: entry.actor.clone(),
            remark: entry.detail["reason"].as_str().unwrap_or_default().into(),
            ..moment
        }
    }));
    moments.extend(event.processed_at.map(|at| Moment {
        tone: Tone::Good,
        ..Moment::new(at, "Took effect")
    }));
    moments.sort_by_key(|moment| moment.at);
    Ok(Timeline { moments })
}

fn envelope(event: &EventRecord, is_oversized: bool) -> String {
    let mut envelope = json!({
        "event_id": event.event_id,
        "event_type": event.event_type,
        "event_version": event.event_version,
        "aggregate_type": event.aggregate_type,
        "aggregate_id": event.aggregate_id,
        "occurred_at": event.occurred_at,
        "trace_id": event.trace_id,
        "traceparent": event.traceparent,
    });
    if !is_oversized {
        // A payload that is nested too deeply to parse is shown as its text.
        let payload = event.payload.get();
        envelope["payload"] =
            serde_json::from_str::<Value>(payload).unwrap_or_else(|_| payload.into());
    }
    format!("{envelope:#}")
}
