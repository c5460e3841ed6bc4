//! An event of the outbox: its state, and what depends on it.

use nivaran_api::{DeliveryState, EventRecord, EventState, Open};
use serde_json::Value;

use crate::view::parts::{Badge, Tone};
use crate::words::{label, url_encode};

pub fn path(event_id: &str) -> String {
    format!("/pipeline/events/{}", url_encode(event_id))
}

pub fn state(state: &Open<EventState>) -> Badge {
    let tone = match state.known() {
        Some(EventState::Pending | EventState::Published) => Tone::Waiting,
        Some(EventState::Parked | EventState::Failing) => Tone::Bad,
        Some(EventState::Processed) => Tone::Good,
        Some(EventState::Discarded) => Tone::Plain,
        _ => Tone::Unknown,
    };
    Badge::new(tone, label(state))
}

pub fn delivery_state(state: &Open<DeliveryState>) -> Badge {
    let tone = match state.known() {
        Some(DeliveryState::Pending) => Tone::Waiting,
        Some(DeliveryState::Failed) => Tone::Bad,
        Some(DeliveryState::Delivered) => Tone::Good,
        Some(DeliveryState::Discarded) => Tone::Plain,
        _ => Tone::Unknown,
    };
    Badge::new(tone, label(state))
}

/// Such as `dispute dsp_…, on payment UPI-1`.
pub fn subject(event: &EventRecord) -> String {
    let payload: Value = serde_json::from_str(event.payload.get()).unwrap_or_default();
    let (kind, id) = (&event.aggregate_type, &event.aggregate_id);
    match payload["txn_id"].as_str() {
        Some(txn_id) if txn_id != id => format!("{kind} {id}, on payment {txn_id}"),
        _ => format!("{kind} {id}"),
    }
}

/// What does not happen if the event is discarded.
pub fn loss(event: &EventRecord) -> String {
    let lost = match event.event_type.as_str() {
        _ if event.subscriptions_only => "Subscribers that lack it will not hear of it",
        "DisputeRaised" => {
            "The dispute's clock will not start, and it will not be reversed automatically"
        }
        "TransactionStatusChanged" => "The payment's dispute will not be judged on its new status",
        "TransactionFlagged" => "No analyst will see the flag",
        "DocumentIngested" => "The count of documents will be out of date",
        _ => "It will have no effect",
    };
    format!("{lost}: {}.", subject(event))
}

/// What may happen if it takes effect.
pub fn effect(event: &EventRecord) -> String {
    let warning = match event.event_type.as_str() {
        "DisputeRaised" | "TransactionStatusChanged" => {
            " If the payment is eligible, its refund is then instructed."
        }
        _ => "",
    };
    format!(
        "{} will be applied, unless it has been: {}.{warning}",
        event.event_type,
        subject(event)
    )
}
