//! An entry of the audit log, in words.

use nivaran_api::AuditEntry;
use serde_json::Value;

use crate::words::{listed, phrase};

/// A redrive may name thousands of events.
const MOST_LISTED: usize = 30;

/// The audit log's actions, each in words.
pub const ACTIONS: [(&str, &str); 28] = [
    ("session.start", "Signed in"),
    ("session.end", "Ended sessions"),
    ("key.create", "Made a key"),
    ("key.revoke", "Revoked a key"),
    ("event.replay", "Published an event again"),
    ("event.discard", "Discarded an event"),
    ("dlq.redrive", "Redrove dead letters"),
    ("dlq.discard", "Discarded dead letters"),
    ("relay.trigger", "Triggered the relay"),
    ("worker.trigger", "Triggered a worker"),
    ("subscription.create", "Created a subscription"),
    ("subscription.change", "Changed a subscription"),
    ("subscription.delete", "Deleted a subscription"),
    ("subscription.pause", "Paused a subscription"),
    ("subscription.resume", "Resumed a subscription"),
    ("subscription.test", "Tested a subscription"),
    ("subscription.rotate_secret", "Rotated a secret"),
    (
        "subscription.forget_secrets",
        "Erased a URL and its secrets",
    ),
    ("event_type.register", "Registered a type of event"),
    ("subscription.retry", "Retried deliveries"),
    ("subscription.discard", "Discarded deliveries"),
    ("report.export", "Downloaded a report"),
    ("dispute.export", "Downloaded a case"),
    ("dispute.redact", "Redacted a case"),
    ("complaint.redact", "Redacted a complaint"),
    ("document.upload", "Uploaded a document"),
    ("document.reclassify", "Changed who may read a document"),
    ("document.withdraw", "Withdrew a document"),
];

pub fn action(entry: &AuditEntry) -> &str {
    let known = ACTIONS.iter().find(|(name, _)| *name == entry.action);
    known.map_or(&entry.action, |(_, words)| words)
}

/// An entry's `detail`, a member on each line.
pub fn detail(entry: &AuditEntry) -> String {
    fn plain(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) if items.len() > MOST_LISTED => {
                let more = format!("{} more", items.len() - MOST_LISTED);
                listed(items[..MOST_LISTED].iter().map(plain).chain([more]))
            }
            Value::Array(items) => listed(items.iter().map(plain)),
            other => other.to_string(),
        }
    }
    let members = entry.detail.as_object().into_iter().flatten();
    let lines: Vec<_> = members
        .filter(|(_, value)| !value.is_null())
        .map(|(name, value)| format!("{}: {}", phrase(name), plain(value)))
        .collect();
    lines.join("\n")
}
