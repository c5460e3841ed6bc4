//! How much a task takes on at its next turn.

use std::ops::Range;
use std::time::Duration;

use tokio::time::Instant;

use super::Task;
use crate::delivery::Target;

/// The large payloads that one read fetches.
const READ_BYTES: usize = 1024 * 1024;

/// A quick webhook has this much of its work claimed ahead of its calls, within these numbers of
/// deliveries. Otherwise each few calls would pay for a claim and a record of their own.
const AHEAD: (Duration, Range<usize>) = (Duration::from_millis(50), 16..512);

impl Task {
    /// How many deliveries may be held beyond those that can be sent at once.
    fn ahead(&self) -> usize {
        let Some(Target { limits, .. }) = self.target.as_deref() else {
            return 0;
        };
        let expected = self.pace.expected_in(AHEAD.0);
        let has_all_its_calls = self.engine.shares.room(0, true) >= limits.in_flight;
        if limits.sends_singly && has_all_its_calls && expected >= AHEAD.1.start {
            return expected.min(AHEAD.1.end);
        }
        0
    }

    /// In a backlog, a few attempts wait for the turn of the next claim.
    pub(super) fn must_record(&self) -> bool {
        let can_wait = self.may_have_work && !self.sends.is_empty();
        self.unrecorded.len() > if can_wait { self.ahead() / 2 } else { 0 }
    }

    /// How many deliveries may be claimed now.
    pub(super) fn room(&self, now: Instant) -> usize {
        let is_given_up = self.wakes.is_closed() && self.pace.is_resting();
        if !self.may_have_work || self.stop.is_cancelled() || is_given_up {
            return 0;
        }
        let Some(Target { limits, .. }) = self.target.as_deref() else {
            return 1;
        };
        let (ahead, is_accepting) = (self.ahead(), self.pace.is_accepting());
        // While attempts cannot be recorded, or events read, no more pile up.
        if self.unrecorded.len() > limits.in_flight + ahead || self.unread.len() > limits.claim_size
        {
            return 0;
        }
        let most = if is_accepting {
            limits.in_flight
        } else {
            limits.claim_size
        };
        let under_way = self.unread.len() + self.in_flight;
        let free = (most + ahead).saturating_sub(under_way);
        let room = match ahead {
            0 if limits.sends_singly => free.min(self.engine.shares.room(under_way, is_accepting)),
            0 => free.min(limits.claim_size),
            _ if free >= ahead / 2 => free,
            _ => 0,
        };
        room.min(self.pace.allowance(now))
    }

    /// The budget for reading events now. Zero if there are none to read.
    pub(super) fn byte_room(&self) -> usize {
        match &self.target {
            Some(target) if !self.unread.is_empty() && !self.stop.is_cancelled() => {
                let most = target.limits.bytes.min(self.engine.shares.bytes());
                most.saturating_sub(self.bytes_in_flight).min(READ_BYTES)
            }
            _ => 0,
        }
    }

    pub(super) fn count_calls(&mut self, being_claimed: usize) {
        if let Some(target) = self.target.as_ref().filter(|it| it.limits.sends_singly) {
            let held = being_claimed + self.unread.len() + self.in_flight;
            let calls = held.min(target.limits.in_flight);
            self.engine.shares.update(&mut self.counted_calls, calls);
        }
    }
}
