//! Compares what a subscriber heard with the outbox, and the outbox with the timelines.

use std::collections::{HashMap, HashSet};

use sqlx::PgPool;

/// One line of a subscriber's own record, which is in the order of time.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Heard {
    Arrived(String),
    Accepted(String),
}

/// An event that a subscriber should get.
#[derive(Debug, Clone, sqlx::FromRow)]
pub struct Expected {
    pub event_id: String,
    pub key: String,
}

/// The events of these types, oldest first. It does not read `ops.deliveries`, which is under test.
/// A desk's event has its payment as its key, whatever its `ordering_key` says.
pub async fn expected(pool: &PgPool, types: &[&str]) -> Vec<Expected> {
    let query = sqlx::query_as(
        "SELECT event_id, coalesce(payload->>'txn_id', aggregate_id) AS key
         FROM ops.outbox WHERE event_type = ANY($1) ORDER BY position",
    );
    query.bind(types).fetch_all(pool).await.unwrap()
}

/// Each violation is `RULE: COUNT, such as ID`. A repeat is none, since delivery is at least once.
pub fn check(expected: &[Expected], heard: &[Heard], is_ordered: bool) -> Vec<String> {
    let mut latest_of_key = HashMap::new();
    let mut predecessors = HashMap::new();
    for event in expected {
        predecessors.insert(
            &event.event_id,
            latest_of_key.insert(&event.key, &event.event_id),
        );
    }
    let mut accepted = HashSet::new();
    let mut unwanted = Vec::new();
    let mut early = Vec::new();
    for line in heard {
        match line {
            Heard::Accepted(id) => drop(accepted.insert(id)),
            Heard::Arrived(id) => match predecessors.get(id) {
                None => unwanted.push(id),
                Some(Some(before)) if is_ordered && !accepted.contains(before) => early.push(id),
                Some(_) => {}
            },
        }
    }
    let missing = expected
        .iter()
        .map(|event| &event.event_id)
        .filter(|id| !accepted.contains(id))
        .collect();
    let broken = [
        ("never accepted", missing),
        ("not subscribed to", unwanted),
        ("sent before its predecessor was accepted", early),
    ];
    let describe = |(rule, ids): (&str, Vec<&String>)| {
        Some(format!("{rule}: {}, such as {}", ids.len(), ids.first()?))
    };
    broken.into_iter().filter_map(describe).collect()
}

/// The payments whose events do not tell the same story, in the same order, as their timelines.
/// Every outcome type must have had a subscription throughout.
pub async fn payments_with_wrong_events(pool: &PgPool) -> Vec<String> {
    let query = sqlx::query_scalar(
        "WITH announced (kind, event_type) AS (VALUES
             ('raised', 'DisputeRaised'), ('status_changed', 'DisputeStatusChanged'),
             ('auto_reversed', 'DisputeStatusChanged'), ('reminder', 'DisputeDueSoon'),
             ('breached', 'DisputeBreached'), ('credit_instructed', 'CreditInstructed'),
             ('credit_confirmed', 'CreditConfirmed'), ('credit_failed', 'CreditFailed'),
             ('credit_cancelled', 'CreditCancelled'), ('credit_released', 'CreditReleased'),
             ('provisional_reminder', 'ProvisionalCreditDueSoon'),
             ('provisional_breached', 'ProvisionalCreditBreached'),
             ('debit_instructed', 'DebitInstructed'), ('debit_confirmed', 'DebitConfirmed'),
             ('debit_failed', 'DebitFailed'), ('debit_cancelled', 'DebitCancelled')),
         facts AS (
             SELECT txn_id, array_agg(concat(event_type, detail->>'to', detail->>'credit_id')
                                      ORDER BY entry_id) AS story
             FROM ops.timeline JOIN announced USING (kind) JOIN ops.disputes USING (dispute_id)
             GROUP BY txn_id),
         events AS (
             SELECT payload->>'txn_id' AS txn_id,
                    array_agg(concat(event_type, payload->>'to', payload->>'credit_id')
                              ORDER BY position) AS story
             FROM ops.outbox WHERE event_type IN (SELECT event_type FROM announced)
             GROUP BY 1)
         SELECT txn_id FROM facts FULL JOIN events USING (txn_id)
         WHERE facts.story IS DISTINCT FROM events.story",
    );
    query.fetch_all(pool).await.unwrap()
}
