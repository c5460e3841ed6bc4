//! What one dispute costs PostgreSQL, from its request to its reversal.

use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::{Instant, sleep_until};

use crate::desk::{DISPUTES, raise, raise_all};
use crate::pipeline::assert_each_took_effect_once;
use crate::rig::{Rig, wait};
use crate::side::Side;
use crate::table::Sample;
use crate::usage::{ServerUsage, usage};
use crate::webhooks::{ALLOW_LOOPBACK, Receiver, subscribe};

/// The disputes that the desk has already, so that PostgreSQL does not plan for empty tables.
const HISTORY: i64 = 20_000;
/// The events of one dispute, from its request to its reversal.
const EVENT_TYPES: [&str; 3] = ["DisputeRaised", "DisputeStatusChanged", "CreditInstructed"];

/// Of one dispute.
pub struct Cost {
    /// PostgreSQL's CPU time in microseconds, beside the use of all the services.
    pub cpu: Sample,
    pub wal_bytes: Sample,
}

impl Cost {
    async fn since(before: ServerUsage, rig: &Rig, disputes: i64, services: Sample) -> Self {
        let after = ServerUsage::so_far(&rig.db).await;
        let microseconds = (after.cpu_seconds - before.cpu_seconds) * 1e6;
        Self {
            cpu: Sample {
                value: microseconds / disputes as f64,
                ..services
            },
            wal_bytes: Sample::of((after.wal_bytes - before.wal_bytes) as f64 / disputes as f64),
        }
    }
}

async fn desk_with_history() -> Rig {
    let rig = Rig::new(Side::Ours).await;
    let last = 2 * HISTORY;
    rig.prepare(&format!(
        "SELECT feed(1, {last}), raise({HISTORY} + 1, {last})"
    ))
    .await;
    rig
}

/// The requests come as fast as they are answered, and then the relay and the worker take on the
/// backlog. So every batch is as large as it gets. Each webhook gets every event.
pub async fn in_a_burst(webhooks: usize) -> Cost {
    let rig = desk_with_history().await;
    let mut receivers = Vec::new();
    for number in 0..webhooks {
        let receiver = Receiver::start().await;
        let name = format!("webhook-{number}");
        subscribe(&rig, &name, &receiver.url, &EVENT_TYPES, false).await;
        receivers.push(receiver);
    }
    let api = rig.start("core-api", &[]).await;

    let before = ServerUsage::so_far(&rig.db).await;
    raise_all(&api.http).await;
    let worker = rig.start("events-worker", &[]).await;
    let relay = rig.start("outbox-relay", &[ALLOW_LOOPBACK]).await;
    rig.await_effects(HISTORY + DISPUTES, DISPUTES).await;
    let events = DISPUTES * EVENT_TYPES.len() as i64;
    for receiver in &receivers {
        wait(async || receiver.count() >= events).await;
    }
    let services = usage(0.0, &[&api, &relay, &worker]);
    let cost = Cost::since(before, &rig, DISPUTES, services).await;

    drop((api, relay, worker));
    for receiver in receivers {
        receiver.assert_each_came_once(events);
    }
    assert_each_took_effect_once(&rig, DISPUTES).await;
    rig.close().await;
    cost
}

/// One request every 5 ms, with all the services running. So hardly anything shares a batch.
pub async fn at_200_a_second() -> Cost {
    const REQUESTS: i64 = 2000;
    let rig = desk_with_history().await;
    let api = rig.start("core-api", &[]).await;
    let worker = rig.start("events-worker", &[]).await;
    let relay = rig.start("outbox-relay", &[]).await;

    let before = ServerUsage::so_far(&rig.db).await;
    every_5_ms(REQUESTS, async |number| raise(&api.http, number).await).await;
    rig.await_effects(HISTORY + REQUESTS, REQUESTS).await;
    let services = usage(0.0, &[&api, &relay, &worker]);
    let cost = Cost::since(before, &rig, REQUESTS, services).await;

    drop((api, relay, worker));
    assert_each_took_effect_once(&rig, REQUESTS).await;
    rig.close().await;
    cost
}

/// Starts `work` for each number from 1 to `last`, whether or not the earlier ones have finished.
pub async fn every_5_ms(last: i64, work: impl AsyncFn(i64)) {
    let started = Instant::now();
    let on_time = async |number: i64| {
        sleep_until(started + Duration::from_millis(5 * number.unsigned_abs())).await;
        number
    };
    stream::iter(1..=last)
        .then(on_time)
        .for_each_concurrent(None, |number| work(number))
        .await;
}
