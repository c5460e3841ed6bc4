//! The task that sends one destination its deliveries.
//!
//! A delivery is claimed, read, sent and recorded. Each turn of the task does the claim, the read
//! and the record side by side, for whichever deliveries are ready for them, while sends go on in
//! the background.

mod room;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use nivaran_postgres::{retry_delays, with_timeout};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::{JoinError, JoinSet};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use super::claim::{self, Bookmark, Claim, Claimed, LEASE};
use super::pace::Pace;
use super::read::{Read, read_events};
use super::record::{Ended, record};
use super::{Advice, Attempt, Drained, Engine, OWN_QUEUE, Outbound, Target, Work};

const RENEW_AFTER: Duration = Duration::from_secs(2);
/// A delivery that was claimed ahead is given back if no call has become free for this long.
const LONGEST_WAIT_FOR_A_CALL: Duration = Duration::from_millis(500);

/// The attempts of one send, and the size of its payloads.
type Sent = (Vec<Ended>, usize);

pub(super) struct Task {
    engine: Arc<Engine>,
    id: i32,
    /// Once this is closed, the task ends when it runs out of work or meets trouble.
    wakes: UnboundedReceiver<Work>,
    stop: CancellationToken,
    target: Option<Arc<Target>>,
    must_open: bool,
    may_have_work: bool,
    bookmark: Bookmark,
    pace: Pace,
    /// The claim of each delivery that is unread, being sent or unrecorded, by its position.
    held: HashMap<i64, i64>,
    renew_at: Instant,
    unread: Vec<Claimed>,
    sends: JoinSet<Sent>,
    /// Bounds the sends that are past waiting. A send that is told to stop closes it, which gives
    /// back those that wait.
    calls: Option<Arc<Semaphore>>,
    in_flight: usize,
    bytes_in_flight: usize,
    unrecorded: Vec<Ended>,
    /// This task's part of the count in `Shares`.
    counted_calls: usize,
    tally: Drained,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.engine.shares.update(&mut self.counted_calls, 0);
    }
}

impl Task {
    pub fn new(
        engine: Arc<Engine>,
        id: i32,
        wakes: UnboundedReceiver<Work>,
        stop: CancellationToken,
    ) -> Self {
        Self {
            engine,
            id,
            wakes,
            stop,
            target: None,
            must_open: true,
            may_have_work: false,
            bookmark: Bookmark::default(),
            pace: Pace::new(),
            held: HashMap::new(),
            renew_at: Instant::now(),
            unread: Vec::new(),
            sends: JoinSet::new(),
            calls: None,
            in_flight: 0,
            bytes_in_flight: 0,
            unrecorded: Vec::new(),
            counted_calls: 0,
            tally: Drained::default(),
        }
    }

    /// After `stop` it starts no send, and ends when those under way are recorded.
    pub async fn run(mut self) -> sqlx::Result<Drained> {
        let mut delays = retry_delays();
        self.wait().await;
        while !self.is_finished() {
            match self.turn().await {
                Ok(()) => delays = retry_delays(),
                // What is claimed and not recorded is sent again when its claim runs out.
                Err(error) if self.stop.is_cancelled() || self.wakes.is_closed() => {
                    return Err(error);
                }
                Err(error) => {
                    tracing::warn!(%error, "deliveries cannot be claimed or recorded");
                    let pause = sleep(delays.next().unwrap_or_default());
                    self.stop.run_until_cancelled(pause).await;
                }
            }
            self.wait().await;
        }
        self.renew(Duration::ZERO).await?;
        Ok(self.tally)
    }

    fn is_finished(&self) -> bool {
        let is_out_of_work = !self.may_have_work || self.pace.is_resting();
        let is_drained = self.wakes.is_closed() && self.unread.is_empty() && is_out_of_work;
        self.sends.is_empty()
            && self.unrecorded.is_empty()
            && (is_drained || self.stop.is_cancelled())
    }

    /// Takes in the wakes and the sends that have ended, until there is something for a turn to do.
    async fn wait(&mut self) {
        loop {
            while let Ok(work) = self.wakes.try_recv() {
                self.wake(&work);
            }
            while let Some(sent) = self.sends.try_join_next() {
                self.end(sent);
            }
            self.count_calls(0);
            let now = Instant::now();
            let must_renew = !self.held.is_empty() && now >= self.renew_at;
            let can_work = self.room(now) > 0 || self.byte_room() > 0 || self.must_record();
            if can_work || must_renew || self.is_finished() {
                return;
            }
            tokio::select! {
                Some(work) = self.wakes.recv() => self.wake(&work),
                Some(sent) = self.sends.join_next() => self.end(sent),
                () = sleep_until(self.renew_at), if !self.held.is_empty() => {}
                () = sleep_until(self.pace.next_claim_at), if now < self.pace.next_claim_at => {}
                () = self.stop.cancelled(), if !self.stop.is_cancelled() && self.sends.is_empty() => {}
                else => {}
            }
        }
    }

    fn wake(&mut self, work: &Work) {
        self.bookmark.go_back_to(work);
        self.may_have_work = true;
        let only_tests = (self.target.as_ref()).is_some_and(|target| target.only_tests);
        self.must_open |= work.is_catching_up || only_tests;
    }

    fn end(&mut self, sent: Result<Sent, JoinError>) {
        // A send that panicked ends this task too. The engine starts another.
        let (ended, bytes) = sent.expect("a send is never cancelled, and does not panic");
        self.in_flight -= ended.len();
        self.bytes_in_flight -= bytes;
        let now = Instant::now();
        for one in ended {
            self.pace.observe(&one.attempt, one.delivery.tries, now);
            self.unrecorded.push(one);
        }
    }

    async fn turn(&mut self) -> sqlx::Result<()> {
        if self.must_open {
            let opening = self.engine.destinations.open(self.id);
            match self.stop.run_until_cancelled(opening).await.transpose()? {
                Some(Some(target)) => self.target = Some(target),
                _ => self.may_have_work = false,
            }
            self.must_open = self.target.is_none();
        }
        let Some(target) = self.target.clone() else {
            return Ok(());
        };
        let now = Instant::now();
        if now >= self.renew_at {
            self.renew(LEASE).await?;
            self.renew_at = now + RENEW_AFTER;
        }
        // A delivery whose claim ran out may have been claimed again. Only the later attempt counts.
        let held = &self.held;
        (self.unrecorded)
            .retain(|one| held.get(&one.delivery.position) == Some(&one.delivery.claim_id));
        // Once the answer that said stop is on record, the destination's own state says it.
        if !self.unrecorded.iter().any(|one| one.attempt.says_stop()) {
            self.calls.take_if(|calls| calls.is_closed());
        }
        let room = self.room(now);
        self.count_calls(room);

        let (pool, limit) = (&self.engine.pool, self.engine.database_timeout);
        let recording = record(pool, self.id, &target, &self.unrecorded);
        let claiming = claim::claim(pool, self.id, self.bookmark, room, target.only_tests);
        let (read, claimed, recorded) = tokio::join!(
            when(self.byte_room() > 0, limit, self.read()),
            when(room > 0, limit, claiming),
            when(!self.unrecorded.is_empty(), limit, recording),
        );
        let mut has_more = false;
        if let Ok(Some((counts, has_released))) = recorded {
            for one in self.unrecorded.drain(..) {
                self.held.remove(&one.delivery.position);
            }
            has_more = has_released;
            self.tally = self.tally.plus(counts);
            self.engine.destinations.count(&target, counts);
        }
        let read = read.map(|read| read.map(|read| self.send(read)));
        let claimed = claimed.map(|claim| claim.map(|claim| self.hold(claim, now)));
        self.may_have_work |= has_more;
        recorded.and(read).and(claimed).map(drop)
    }

    async fn renew(&self, lease: Duration) -> sqlx::Result<()> {
        let mut claim_ids: Vec<_> = self.held.values().copied().collect();
        claim_ids.sort_unstable();
        claim_ids.dedup();
        let renewal = claim::renew(&self.engine.pool, &claim_ids, lease);
        (when(!claim_ids.is_empty(), self.engine.database_timeout, renewal).await).map(drop)
    }

    fn hold(&mut self, claim: Claim, claimed_at: Instant) {
        self.pace.spend(claim.deliveries.len(), claimed_at);
        self.bookmark = claim.bookmark;
        self.may_have_work = claim.is_more_left;
        for delivery in claim.deliveries {
            if self
                .held
                .insert(delivery.position, delivery.claim_id)
                .is_some()
            {
                self.unread
                    .retain(|stale| stale.position != delivery.position);
            }
            self.unread.push(delivery);
        }
    }

    /// Reads the unread events. It reads the destination again too, so that an event never goes to
    /// an address that was replaced before the event was claimed. `None` if that has been deleted.
    async fn read(&self) -> sqlx::Result<Option<(Arc<Target>, Vec<Read>)>> {
        let Some(target) = self.engine.destinations.open(self.id).await? else {
            return Ok(None);
        };
        let positions: Vec<_> = self.unread.iter().map(|one| one.position).collect();
        let mut connection = self.engine.pool.acquire().await?;
        let events = read_events(
            &mut connection,
            &positions,
            self.byte_room(),
            self.id == OWN_QUEUE,
        );
        Ok(Some((target, events.await?)))
    }

    fn send(&mut self, read: Option<(Arc<Target>, Vec<Read>)>) {
        let unread = std::mem::take(&mut self.unread);
        let Some((target, events)) = read else {
            return self.held.clear();
        };
        let mut batch = Vec::new();
        for (delivery, event) in unread.into_iter().zip(events) {
            let event = if target.only_tests && !delivery.is_test {
                Read::Unsendable(Attempt::failed("it is not sending", Advice::NotTried))
            } else {
                event
            };
            match event {
                Read::PastBudget => self.unread.push(delivery),
                Read::Unsendable(attempt) => self.unrecorded.push(Ended {
                    delivery,
                    attempt,
                    was_failing: false,
                }),
                Read::Event(envelope, ordering_key) => {
                    let outbound = Outbound {
                        envelope: *envelope,
                        ordering_key,
                        resends: delivery.resends,
                    };
                    batch.push((delivery, outbound));
                }
            }
            if target.limits.sends_singly {
                self.start_send(&target, std::mem::take(&mut batch));
            }
        }
        self.start_send(&target, batch);
        self.target = Some(target);
    }

    fn start_send(&mut self, target: &Arc<Target>, batch: Vec<(Claimed, Outbound)>) {
        if batch.is_empty() {
            return;
        }
        let (deliveries, batch): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
        let bytes = batch.iter().map(|one| one.envelope.payload.get().len());
        let bytes = bytes.sum();
        self.in_flight += batch.len();
        self.bytes_in_flight += bytes;
        let target = target.clone();
        let most = target.limits.in_flight.min(Semaphore::MAX_PERMITS);
        let calls = (self
            .calls
            .get_or_insert_with(|| Arc::new(Semaphore::new(most))))
        .clone();
        self.sends.spawn(async move {
            let call = timeout(LONGEST_WAIT_FOR_A_CALL, calls.acquire()).await;
            let attempts = match call {
                Ok(Ok(_)) => target.sender.send(batch).await,
                _ => vec![Attempt::failed("no call was free", Advice::NotTried); batch.len()],
            };
            if attempts.iter().any(Attempt::says_stop) {
                calls.close();
            }
            let attempts = deliveries.into_iter().zip(attempts);
            let ended = attempts.map(|(delivery, attempt)| Ended {
                delivery,
                attempt,
                was_failing: target.is_failing,
            });
            (ended.collect(), bytes)
        });
    }
}

/// Runs a statement if it `is_needed`, and gives it `limit` to answer.
async fn when<T>(
    is_needed: bool,
    limit: Duration,
    statement: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<Option<T>> {
    if !is_needed {
        return Ok(None);
    }
    with_timeout(limit, statement).await.map(Some)
}
