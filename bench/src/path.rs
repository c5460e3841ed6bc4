//! From enqueue to effect, on PostgreSQL alone. Each event commits with a row of `orders`, and its
//! effect is a row of `effects`.

use futures_util::{StreamExt, stream};
use nivaran_outbox::Waker;
use nivaran_tests::process::Process;
use tokio::time::Instant;

use crate::cost::every_5_ms;
use crate::rig::{Rig, wait};
use crate::side::Side;
use crate::table::Sample;
use crate::usage::usage;

const PRODUCERS: usize = 8;

struct Shop {
    rig: Rig,
    /// That of event 1.
    envelope: String,
    worker: Process,
    /// The peers notify from within their own functions, or not at all.
    waker: Option<Waker>,
}

impl Shop {
    async fn open(side: Side, items: i64) -> Self {
        let rig = Rig::new(side).await;
        let (kind, enqueue) = match side {
            Side::Ours => ("jsonb", side.enqueue("")),
            // PgQ keeps text, so it is spared the parsing.
            Side::Pgq => (
                "text",
                "PERFORM pgq.insert_event('events', 'event', e)".into(),
            ),
            _ => ("jsonb", side.enqueue("").replace("SELECT", "PERFORM")),
        };
        let sql = format!(
            "CREATE TABLE orders (id int PRIMARY KEY);
             CREATE TABLE effects (event_id text PRIMARY KEY);
             CREATE FUNCTION place(number int, envelope text) RETURNS void LANGUAGE plpgsql AS $$
             DECLARE e {kind} := envelope;
             BEGIN INSERT INTO orders VALUES (number); {enqueue}; END $$"
        );
        rig.prepare(&sql).await;
        let first = format!("SELECT e::text FROM envelopes(1, 1, {items}) e");
        Self {
            envelope: rig.db.texts(&first).await.remove(0),
            worker: side.start(&rig, "worker").await,
            waker: (side == Side::Ours).then(|| Waker::start(rig.db.pool.clone())),
            rig,
        }
    }

    async fn place(&self, number: i64) {
        let envelope = (self.envelope).replace(&format!("{:026}", 1), &format!("{number:026}"));
        let call = sqlx::query("SELECT FROM place($1, $2)")
            .bind(number as i32)
            .bind(envelope);
        let placed = call.execute(&self.rig.db.pool).await;
        placed.expect("PostgreSQL answers");
        self.waker.iter().for_each(Waker::wake);
    }

    async fn await_effects(&self, events: i64) {
        let last = format!("effects WHERE event_id = 'evt_{events:026}'");
        wait(async || self.rig.db.count(&last).await == 1).await;
        wait(async || self.rig.db.count("effects").await == events).await;
    }

    async fn close(self, value: f64) -> Sample {
        let sample = usage(value, &[&self.worker]);
        drop((self.worker, self.waker));
        self.rig.close().await;
        sample
    }
}

/// Events a second, from the first enqueue to the last effect.
pub async fn rate(side: Side, events: i64, items: i64) -> Sample {
    let shop = Shop::open(side, items).await;
    let started = Instant::now();
    let place = |number| shop.place(number);
    (stream::iter(1..=events).for_each_concurrent(PRODUCERS, place)).await;
    shop.await_effects(events).await;
    let rate = events as f64 / started.elapsed().as_secs_f64();
    shop.close(rate).await
}

/// 200 events a second for 11 s, whether or not the earlier ones have finished. The first second
/// warms up.
pub async fn latency(side: Side) -> Sample {
    const EVENTS: i64 = 2200;
    let shop = Shop::open(side, 0).await;
    every_5_ms(EVENTS, async |number| shop.place(number).await).await;
    shop.await_effects(EVENTS).await;
    // Both times are PostgreSQL's own record of a commit.
    let sql = "SELECT percentile_cont(0.99) WITHIN GROUP (ORDER BY 1000 * extract(epoch FROM
                   pg_xact_commit_timestamp(effects.xmin) - pg_xact_commit_timestamp(orders.xmin)))
               FROM orders JOIN effects ON id = right(event_id, 8)::int WHERE id > 200";
    let p99 = sqlx::query_scalar(sql).fetch_one(&shop.rig.db.pool).await;
    shop.close(p99.expect("PostgreSQL answers")).await
}
