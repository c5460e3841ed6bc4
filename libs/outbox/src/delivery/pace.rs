//! How fast to send to a destination, judged by its answers.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

use super::{Advice, Attempt};

const SECOND: Duration = Duration::from_secs(1);
/// After this many failures in a row, a destination gets one claim a second. Otherwise one that
/// refuses connections would have its whole backlog tried at full speed.
const FAILURES_BEFORE_RESTING: usize = 200;
/// A destination that asks for less gets this part of what it accepted in the last second.
const CUT: f64 = 0.85;
/// The rate then grows with the cube of the time: slowly near the destination's limit, and
/// quickly once that seems to have gone. It has doubled after this many seconds.
const DOUBLED_AFTER: f64 = 5.0;
/// The calls that were under way at a cut are answered within about this time, and cause no other.
const BETWEEN_CUTS: Duration = Duration::from_millis(250);
/// A limited rate is spent in steps of this length, so that it comes in no bursts.
const STEP: Duration = Duration::from_millis(20);
/// After this many successes in a row, a destination that had taken nothing counts as recovered.
const SUCCESSES_TO_RECOVER: usize = 3;
/// An event that gets a gateway's error this often may be what causes it, and slows no other.
const TRIES_TO_BLAME_THE_EVENT: u32 = 2;

pub(super) struct Pace {
    slowed: Option<Slowed>,
    /// Deliveries accepted in the last second, counted by the step.
    accepted: VecDeque<(Instant, usize)>,
    successes_in_a_row: usize,
    failures_in_a_row: usize,
    /// Nothing is claimed before this time.
    pub next_claim_at: Instant,
}

struct Slowed {
    since: Instant,
    /// What the destination accepted in the second before that.
    accepted: usize,
}

impl Pace {
    pub fn new() -> Self {
        Self {
            slowed: None,
            accepted: VecDeque::new(),
            successes_in_a_row: 0,
            failures_in_a_row: 0,
            next_claim_at: Instant::now(),
        }
    }

    /// Whether the latest attempt succeeded.
    pub fn is_accepting(&self) -> bool {
        self.successes_in_a_row > 0
    }

    pub fn is_resting(&self) -> bool {
        self.failures_in_a_row >= FAILURES_BEFORE_RESTING
    }

    /// How many deliveries the destination can be expected to accept in `time`. None if its latest attempt failed.
    pub fn expected_in(&self, time: Duration) -> usize {
        if !self.is_accepting() {
            return 0;
        }
        (self.accepted() as f64 * time.as_secs_f64()) as usize
    }

    fn accepted(&self) -> usize {
        self.accepted.iter().map(|(_, count)| count).sum()
    }

    /// Deliveries a second, if there is a limit.
    fn rate(&self, now: Instant) -> Option<f64> {
        let slowed = self.slowed.as_ref()?;
        let growth = ((now - slowed.since).as_secs_f64() / DOUBLED_AFTER).powi(3);
        Some((slowed.accepted as f64 * CUT).max(1.0) * (1.0 + growth))
    }

    /// How many deliveries may be claimed now.
    pub fn allowance(&self, now: Instant) -> usize {
        match self.rate(now) {
            _ if now < self.next_claim_at => 0,
            Some(rate) => ((rate * STEP.as_secs_f64()) as usize).max(1),
            None => usize::MAX,
        }
    }

    /// Notes a claim that began at `then`.
    pub fn spend(&mut self, deliveries: usize, then: Instant) {
        if deliveries > 0 && self.is_resting() {
            self.next_claim_at = then + SECOND;
        } else if let Some(rate) = self.rate(then) {
            // A timer is always a little late, which must not lower the rate.
            let start = self.next_claim_at.max(then - STEP);
            self.next_claim_at = start + Duration::from_secs_f64(deliveries as f64 / rate);
        }
    }

    /// `tries` is the number of earlier attempts at the same delivery.
    pub fn observe(&mut self, attempt: &Attempt, tries: u32, now: Instant) {
        let is_its_own_fault =
            tries >= TRIES_TO_BLAME_THE_EVENT && matches!(attempt.status, Some(502 | 504));
        while (self.accepted.pop_front_if(|(at, _)| now - *at > SECOND)).is_some() {}
        match attempt.result.as_ref().map_err(|failure| failure.advice) {
            Ok(()) => self.succeed(now),
            // That says something of the event, and nothing of the destination.
            Err(Advice::GiveUp | Advice::NotTried) => {}
            Err(Advice::SlowDown(_) | Advice::Throttle(_)) if !is_its_own_fault => {
                self.successes_in_a_row = 0;
                if (self.slowed.as_ref()).is_none_or(|slowed| now - slowed.since >= BETWEEN_CUTS) {
                    self.slowed = Some(Slowed {
                        since: now,
                        accepted: self.accepted(),
                    });
                }
            }
            Err(_) => {
                self.successes_in_a_row = 0;
                self.failures_in_a_row += 1;
            }
        }
    }

    fn succeed(&mut self, now: Instant) {
        match self.accepted.back_mut() {
            Some((at, count)) if now - *at < STEP => *count += 1,
            _ => self.accepted.push_back((now, 1)),
        }
        if self.is_resting() {
            self.next_claim_at = now;
        }
        self.failures_in_a_row = 0;
        self.successes_in_a_row += 1;
        let has_recovered = self.successes_in_a_row >= SUCCESSES_TO_RECOVER;
        (self.slowed).take_if(|slowed| has_recovered && slowed.accepted == 0);
    }
}
