//! From the outbox to the queue, and on to the effect. No rate is reported unless every event got
//! there once.

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, TryFutureExt, stream};
use nivaran_queue::{Outgoing, Queue, SqsQueue};
use nivaran_tests::database::mark_published;
use nivaran_tests::{aws, background, loopback};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::rig::{Rig, wait};
use crate::side::Side;
use crate::table::Sample;
use crate::usage::usage;
use crate::webhooks::{ALLOW_LOOPBACK, add_hung_subscriber};

#[derive(Clone, Copy, PartialEq)]
pub enum Burden {
    None,
    /// Milliseconds added to each call to SQS.
    Delay(u64),
    /// Published rows that have not been pruned.
    Kept(i64),
    /// Another connection holds a snapshot, so nothing that dies can be cleaned up.
    Snapshot,
    /// A subscriber never answers, and a million deliveries wait for it.
    HungSubscriber,
}

/// With 100 `items` a payload has 10 kB.
pub async fn relay(side: Side, events: i64, items: i64, burden: Burden) -> Sample {
    let rig = Rig::new(side).await;
    if let Burden::Kept(rows) = burden {
        let (first, last) = (events + 1, events + rows);
        rig.db.run(&rig.enqueue(first, last)).await;
        rig.db.run(&mark_published("true", "now()")).await;
    }
    let _hung = match burden {
        Burden::HungSubscriber => Some(add_hung_subscriber(&rig).await),
        _ => None,
    };
    side.fill(&rig, events, items).await;
    rig.prepare("").await;
    let snapshot = match burden {
        Burden::Snapshot => Some(rig.snapshot().await),
        _ => None,
    };
    let proxy = if let Burden::Delay(milliseconds) = burden {
        Some(delaying_proxy(milliseconds).await)
    } else {
        None
    };
    let endpoint = proxy
        .as_ref()
        .map_or_else(aws::localstack, |(url, _)| url.clone());

    let gate = rig.gate().await;
    let settings = [("AWS_ENDPOINT_URL", endpoint.as_str()), ALLOW_LOOPBACK];
    let relay = match side {
        Side::Ours => rig.start("outbox-relay", &settings).await,
        _ => side.start(&rig, "relay").await,
    };
    let started = Instant::now();
    drop(gate);
    wait(async || aws::depth(&rig.queue).await >= events.unsigned_abs()).await;
    // The peers are spared the wait for their last records.
    wait(async || rig.db.count("ops.claims WHERE destination = 0").await == 0).await;
    let sample = usage(events as f64 / started.elapsed().as_secs_f64(), &[&relay]);

    drop((relay, snapshot));
    assert_each_arrived_once(&rig.queue, events).await;
    rig.close().await;
    sample
}

pub async fn assert_each_arrived_once(queue: &SqsQueue, events: i64) {
    let seen = RefCell::new(HashSet::new());
    let reader = async || {
        // Now and then rustack closes a connection just as it is used again.
        let never = CancellationToken::new();
        let receive = || queue.receive(10, Duration::ZERO, &never);
        while let batch @ [_, ..] =
            &(receive().or_else(|_| receive()).await).expect("rustack answers")[..]
        {
            assert!(
                batch
                    .iter()
                    .all(|message| seen.borrow_mut().insert(message.key())),
                "an event arrived twice"
            );
            queue
                .delete(&batch.iter().collect::<Vec<_>>())
                .await
                .expect("rustack deletes");
        }
    };
    join_all((0..8).map(|_| reader())).await;
    assert_eq!(seen.borrow().len() as i64, events, "events are missing");
}

/// The ceiling for any relay: the same sends, with no database.
pub async fn sends_alone(events: i64) -> Sample {
    let rig = Rig::new(Side::Ours).await;
    let bodies = rig
        .db
        .texts(&format!("SELECT e::text FROM envelopes(1, {events}) e"))
        .await;
    let messages: Vec<_> = bodies
        .into_iter()
        .zip(1..)
        .map(|(body, number)| Outgoing::new(body).with_event_id(format!("evt_{number:026}")))
        .collect();
    let started = Instant::now();
    let sends = stream::iter(messages.chunks(200))
        .map(|claim| rig.queue.send(claim))
        .buffer_unordered(6);
    assert!(sends.concat().await.iter().all(Result::is_ok));
    let sample = Sample::of(events as f64 / started.elapsed().as_secs_f64());
    assert_each_arrived_once(&rig.queue, events).await;
    rig.close().await;
    sample
}

/// Delays every request, and no answer.
async fn delaying_proxy(milliseconds: u64) -> (String, impl Sized) {
    let (listener, url) = loopback().await;
    let task = background(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(carry(client, milliseconds));
        }
    });
    (url, task)
}

async fn carry(mut client: TcpStream, milliseconds: u64) -> std::io::Result<()> {
    let mut server = TcpStream::connect(aws::localstack().trim_start_matches("http://")).await?;
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let (mut requests, mut back) = client.split();
    let (mut answers, mut onward) = server.split();
    let forward = async {
        let mut buffer = vec![0; 64 * 1024];
        while let read @ 1.. = requests.read(&mut buffer).await? {
            if milliseconds > 0 && buffer.starts_with(b"POST ") {
                sleep(Duration::from_millis(milliseconds)).await;
            }
            onward.write_all(&buffer[..read]).await?;
        }
        onward.shutdown().await
    };
    tokio::try_join!(forward, tokio::io::copy(&mut answers, &mut back)).map(drop)
}

pub async fn assert_each_took_effect_once(rig: &Rig, at_least: i64) {
    // One statement, so that a worker that is still going cannot make the counts differ.
    let sql = "SELECT ARRAY[(SELECT count(*) FROM ops.processed_events), (SELECT count(*)
            FROM ops.postings), count(*), count(DISTINCT dispute_id)]
               FROM ops.timeline WHERE kind = 'tat_started'";
    let counts: Vec<i64> = sqlx::query_scalar(sql)
        .fetch_one(&rig.db.pool)
        .await
        .expect("PostgreSQL answers");
    assert!(
        counts
            .iter()
            .all(|&count| count == counts[0] && count >= at_least),
        "{counts:?}"
    );
}

/// Runs until `effects` of a backlog of `events` have taken effect.
pub async fn whole_path(events: i64, effects: i64) -> Sample {
    let rig = Rig::new(Side::Ours).await;
    rig.prepare(&format!(
        "SELECT feed(1, {events}), raise(1, {events}); {}",
        rig.enqueue(1, events)
    ))
    .await;
    let worker = rig.start("events-worker", &[]).await;
    let gate = rig.gate().await;
    let relay = rig.start("outbox-relay", &[]).await;
    let started = Instant::now();
    drop(gate);
    rig.await_effects(events, effects).await;
    let sample = usage(
        effects as f64 / started.elapsed().as_secs_f64(),
        &[&relay, &worker],
    );
    drop((relay, worker));
    assert_each_took_effect_once(&rig, effects).await;
    rig.close().await;
    sample
}
