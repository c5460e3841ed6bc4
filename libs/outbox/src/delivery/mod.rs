//! The engine that sends events on, to the relay's own queue and to subscriptions alike.
//!
//! - This file looks for destinations that have work, and wakes their tasks.
//! - `task` claims one destination's deliveries, reads their events, sends them and records the
//!   attempts, through the statements in `claim`, `read` and `record`.
//! - `pace` and `share` say how much a task may take on.
//! - `target` is all that differs between destinations, and `queue` sends to a queue.

mod claim;
mod pace;
mod queue;
mod read;
mod record;
mod share;
mod target;
mod task;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_postgres::{Listener, every, retry_delays, with_timeout};
use sqlx::PgPool;
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

pub(crate) use self::queue::QueueSender;
pub(crate) use self::read::{Read, read_events};
use self::share::Shares;
pub use self::target::Drained;
pub(crate) use self::target::*;
use self::task::Task;

/// The destination that is the relay's own queue. Any other is a subscription's id.
pub(crate) const OWN_QUEUE: i32 = 0;

const RECOVERY_INTERVAL: Duration = Duration::from_secs(1);
/// Time enough for a claim, so that a drain that is given no time still sends something.
const SHORTEST_DRAIN: Duration = Duration::from_millis(500);
/// The pause between two sweeps, as a multiple of what the first one took.
const SWEEP_SPACING: u32 = 20;
const LONGEST_SWEEP_PAUSE: Duration = Duration::from_secs(2);
/// After a look that found many new events, the next one waits, so that later events share their
/// statements: for this long at most, which it reaches at this many events a second.
const LINGER: (Duration, f64) = (Duration::from_millis(50), 4000.0);
/// After new events, a relay looks again this soon, and then ever more slowly. So producers need not
/// each notify it.
const SOONEST_POLL: Duration = Duration::from_millis(10);
/// Producers commit a little out of order, so a look starts this far behind the end of the last.
const OVERLAP: (i64, TimeDelta) = (256, TimeDelta::milliseconds(100));

pub(crate) struct Engine {
    pool: PgPool,
    database_timeout: Duration,
    destinations: Box<dyn Destinations>,
    shares: Shares,
}

/// Where a destination's work begins.
struct Work {
    destination: i32,
    first_new: Option<i64>,
    first_due: Option<DateTime<Utc>>,
    is_catching_up: bool,
}

impl Work {
    fn exists(&self) -> bool {
        self.first_new.is_some() || self.first_due.is_some() || self.is_catching_up
    }
}

/// A position among the new deliveries, and a due time among the tracked ones.
type Place = (i64, DateTime<Utc>);
const START: Place = (0, DateTime::UNIX_EPOCH);

impl Engine {
    pub fn new(
        pool: PgPool,
        database_timeout: Duration,
        destinations: impl Destinations,
    ) -> Arc<Self> {
        Arc::new(Self {
            pool,
            database_timeout,
            destinations: Box::new(destinations),
            shares: Shares::default(),
        })
    }

    /// Sends until `stop` is cancelled, then waits for the sends under way and records them.
    pub async fn run(
        self: &Arc<Self>,
        listener: &Listener,
        poll_interval: Duration,
        stop: &CancellationToken,
    ) {
        let mut tasks = JoinSet::new();
        let watch = self.watch(listener, poll_interval, &mut tasks, stop);
        tokio::join!(
            every("release claims", RECOVERY_INTERVAL, stop, || self.recover()),
            stop.run_until_cancelled(watch),
        );
        while tasks.join_next().await.is_some() {}
    }

    /// Looks for work at each notification and each poll.
    ///
    /// While any old snapshot is open, PostgreSQL keeps the index entries of finished deliveries,
    /// and a *sweep*, which looks from the start, reads them all. So most looks then see only what
    /// is new, and leave the rest to the next sweep. With no old snapshot a sweep is quick, and
    /// nearly every look is one.
    async fn watch(
        self: &Arc<Self>,
        listener: &Listener,
        poll_interval: Duration,
        tasks: &mut JoinSet<sqlx::Result<Drained>>,
        stop: &CancellationToken,
    ) {
        let mut woken = listener.subscribe();
        let mut wakers: HashMap<i32, mpsc::UnboundedSender<Work>> = HashMap::new();
        let mut delays = retry_delays();
        let (mut last_end, mut next_sweep) = (START, Instant::now());
        let mut last_event_at = Instant::now();
        loop {
            woken.mark_unchanged();
            let started = Instant::now();
            let is_sweep = started >= next_sweep;
            let behind_last = (last_end.0 - OVERLAP.0, last_end.1 - OVERLAP.1);
            let (found, end) = match self.look(if is_sweep { START } else { behind_last }).await {
                Ok(looked) => looked,
                Err(error) => {
                    tracing::warn!(%error, "the relay cannot use the database");
                    sleep(delays.next().unwrap_or_default()).await;
                    continue;
                }
            };
            delays = retry_delays();
            if is_sweep {
                let pause = started.elapsed() * SWEEP_SPACING;
                next_sweep = Instant::now() + pause.min(LONGEST_SWEEP_PAUSE);
            }

            // A task ends when its waker is dropped. One that has panicked is started again.
            while tasks.try_join_next().is_some() {}
            let mut earlier = std::mem::take(&mut wakers);
            self.shares.divide_among(found.len());
            for work in found {
                let id = work.destination;
                let running = earlier.remove(&id).filter(|waker| !waker.is_closed());
                wakers.extend(running.map(|waker| (id, waker)));
                if work.exists() {
                    let waker = wakers.entry(id);
                    let _ = (waker.or_insert_with(|| self.start(id, tasks, stop))).send(work);
                }
            }

            let interval = (end.1 - last_end.1).to_std().unwrap_or_default();
            if let Some(pause) = linger(end.0 - last_end.0, interval) {
                sleep(pause).await;
            }
            if end.0 != last_end.0 {
                last_event_at = started;
            }
            last_end = end;
            let poll_interval = last_event_at.elapsed().max(SOONEST_POLL).min(poll_interval);
            let until_sweep = next_sweep.saturating_duration_since(Instant::now());
            let pause = if is_sweep { poll_interval } else { until_sweep };
            tokio::select! {
                Ok(()) = woken.changed() => {}
                () = sleep(pause.min(poll_interval)) => {}
            }
        }
    }

    /// Sends what is due until none is left, or a destination takes nothing. After `time_limit` it
    /// starts no send, and waits for those under way.
    pub async fn drain(self: &Arc<Self>, time_limit: Duration) -> sqlx::Result<Drained> {
        with_timeout(self.database_timeout, self.recover()).await?;
        let (found, _) = self.look(START).await?;
        self.shares.divide_among(found.len());
        let (mut tasks, stop) = (JoinSet::new(), CancellationToken::new());
        for work in found.into_iter().filter(Work::exists) {
            let _ = self.start(work.destination, &mut tasks, &stop).send(work);
        }
        let mut finished = std::pin::pin!(tasks.join_all());
        let tallies = tokio::select! {
            tallies = &mut finished => tallies,
            () = sleep(time_limit.max(SHORTEST_DRAIN)) => {
                stop.cancel();
                finished.await
            }
        };
        (tallies.into_iter()).try_fold(Drained::default(), |total, tally| Ok(total.plus(tally?)))
    }

    fn start(
        self: &Arc<Self>,
        id: i32,
        tasks: &mut JoinSet<sqlx::Result<Drained>>,
        stop: &CancellationToken,
    ) -> mpsc::UnboundedSender<Work> {
        let (waker, wakes) = mpsc::unbounded_channel();
        tasks.spawn(Task::new(self.clone(), id, wakes, stop.clone()).run());
        waker
    }

    /// Returns every destination, with its work from `place` on, and where the outbox now ends.
    async fn look(&self, place: Place) -> sqlx::Result<(Vec<Work>, Place)> {
        let query = sqlx::query!(
            r#"SELECT destination AS "destination!", first_new, first_due,
                      is_catching_up AS "is_catching_up!", now() AS "now!",
                      (SELECT position FROM ops.outbox ORDER BY position DESC LIMIT 1) AS last
               FROM ops.find_work($1, $2, $3)"#,
            self.destinations.is_own_queue(),
            place.0,
            place.1,
        );
        let rows = with_timeout(self.database_timeout, query.fetch_all(&self.pool)).await?;
        let end = (rows.first()).map_or(START, |row| (row.last.unwrap_or(0), row.now));
        let found = rows.into_iter().map(|row| Work {
            destination: row.destination,
            first_new: row.first_new,
            first_due: row.first_due,
            is_catching_up: row.is_catching_up,
        });
        Ok((found.collect(), end))
    }

    /// Frees the deliveries of relays that have died, and notices a clock that has stepped back.
    async fn recover(&self) -> sqlx::Result<()> {
        let query = sqlx::query!("SELECT FROM ops.release_expired_claims(), ops.watch_clock()");
        query.execute(&self.pool).await.map(drop)
    }
}

/// How long to wait after a look that found `new_events`, `interval` after the last.
fn linger(new_events: i64, interval: Duration) -> Option<Duration> {
    // A few events that come together are no high rate.
    let rate = new_events as f64 / interval.max(LINGER.0 / 5).as_secs_f64();
    (new_events > 2).then(|| LINGER.0.mul_f64((rate / LINGER.1).min(1.0)))
}
