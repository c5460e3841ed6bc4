//! How fast to send to a destination, judged by its answers.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

use super::{Advice, Attempt};

const SECOND: Duration = Duration::from_secs(1);
/// After this many failures in a row, a destination gets one claim a second. Otherwise one that
/// refuses connections would have its whole backlog tried at full speed.
const FAILURES_BEFORE_RESTING: usize = 200;
/// A destination asks for less when at least this many of its last second's answers say so, and this
/// part of them. Fewer, as from one bad server among many, say nothing of the load.
const ASKING_FOR_LESS: (usize, f64) = (5, 0.2);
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
/// An event that is turned away this often while others are accepted slows no other.
const TRIES_TO_BLAME_THE_EVENT: u32 = 2;

pub(super) struct Pace {
    slowed: Option<Slowed>,
    accepted: LastSecond,
    turned_away: LastSecond,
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

/// A count of what happened in the last second, kept by the step.
#[derive(Default)]
struct LastSecond(VecDeque<(Instant, usize)>);

impl LastSecond {
    fn add(&mut self, now: Instant) {
        match self.0.back_mut() {
            Some((at, count)) if now - *at < STEP => *count += 1,
            _ => self.0.push_back((now, 1)),
        }
    }

    fn move_on(&mut self, now: Instant) {
        while (self.0.pop_front_if(|(at, _)| now - *at > SECOND)).is_some() {}
    }

    fn count(&self) -> usize {
        self.0.iter().map(|(_, count)| count).sum()
    }
}

impl Pace {
    pub fn new() -> Self {
        Self {
            slowed: None,
            accepted: LastSecond::default(),
            turned_away: LastSecond::default(),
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
        (self.accepted.count() as f64 * time.as_secs_f64()) as usize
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
        self.accepted.move_on(now);
        self.turned_away.move_on(now);
        match attempt.result.as_ref().map_err(|failure| failure.advice) {
            Ok(()) => self.succeed(now),
            // That says something of the event, and nothing of the destination.
            Err(Advice::GiveUp | Advice::NotTried) => {}
            Err(Advice::SlowDown(_) | Advice::Throttle(_)) => self.turn_away(tries, now),
            Err(_) => {
                self.successes_in_a_row = 0;
                self.failures_in_a_row += 1;
            }
        }
    }

    fn turn_away(&mut self, tries: u32, now: Instant) {
        let accepted = self.accepted.count();
        if tries >= TRIES_TO_BLAME_THE_EVENT && accepted > 0 {
            return;
        }
        self.successes_in_a_row = 0;
        self.turned_away.add(now);
        let (count, (least, part)) = (self.turned_away.count(), ASKING_FOR_LESS);
        let asks_for_less = count >= least && count as f64 >= (count + accepted) as f64 * part;
        let may_cut = (self.slowed.as_ref()).is_none_or(|it| now - it.since >= BETWEEN_CUTS);
        if may_cut && (asks_for_less || accepted == 0) {
            self.slowed = Some(Slowed {
                since: now,
                accepted,
            });
        }
    }

    fn succeed(&mut self, now: Instant) {
        self.accepted.add(now);
        if self.is_resting() {
            self.next_claim_at = now;
        }
        self.failures_in_a_row = 0;
        self.successes_in_a_row += 1;
        let has_recovered = self.successes_in_a_row >= SUCCESSES_TO_RECOVER;
        (self.slowed).take_if(|slowed| has_recovered && slowed.accepted == 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit after 1,000 answers in a second, of which every `nth` is a 429 at try `tries`.
    fn rate_after(nth: u32, tries: u32) -> Option<f64> {
        let (mut pace, start) = (Pace::new(), Instant::now());
        for number in 1..=1000 {
            let mut attempt = Attempt::failed("429", Advice::SlowDown(None));
            if number % nth != 0 {
                attempt.result = Ok(());
            }
            pace.observe(&attempt, tries, start + SECOND / 1000 * number);
        }
        pace.rate(start + SECOND)
    }

    #[test]
    fn only_a_real_share_of_first_tries_that_are_turned_away_lowers_the_rate() {
        assert_eq!(rate_after(20, 0), None);
        assert_eq!(rate_after(2, 2), None);
        assert!((300.0..500.0).contains(&rate_after(2, 0).unwrap()));
        assert!(rate_after(1, 2).unwrap() < 1.1);
    }
}
