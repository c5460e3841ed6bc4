//! How far a consumer has caught up with its queue.
//!
//! A queue gives messages in no fixed order, so one poll proves little. But if for a whole window
//! no poll has returned anything sent before some time, then nothing sent before that time is still
//! in the queue.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::PgConnection;

/// A consumer's row of `ops.consumers`, which all its workers share.
pub(super) struct Progress {
    /// The database's clock, which also dates the sends.
    now: DateTime<Utc>,
    /// `None` before the first poll.
    window_started_at: Option<DateTime<Utc>>,
    /// The earliest send time that a poll has seen in the window.
    window_oldest: Option<DateTime<Utc>>,
    /// Whatever was sent before this has been delivered, or is no longer in the queue.
    pub caught_up_to: DateTime<Utc>,
    /// The sends up to this one have been checked for loss.
    pub reconciled_send: i64,
}

impl Progress {
    /// Locks and reads the consumer's row, so that its workers reconcile one at a time. `None` if
    /// the consumer has been retired.
    pub async fn lock(connection: &mut PgConnection, consumer: &str) -> sqlx::Result<Option<Self>> {
        sqlx::query_as!(
            Self,
            r#"SELECT now() AS "now!", window_started_at, window_oldest, caught_up_to,
                      reconciled_send
               FROM ops.consumers
               WHERE consumer = $1
               FOR NO KEY UPDATE"#,
            consumer,
        )
        .fetch_optional(connection)
        .await
    }

    pub async fn save(&self, connection: &mut PgConnection, consumer: &str) -> sqlx::Result<()> {
        sqlx::query!(
            "UPDATE ops.consumers
             SET window_started_at = $2, window_oldest = $3, caught_up_to = $4, reconciled_send = $5
             WHERE consumer = $1",
            consumer,
            self.window_started_at,
            self.window_oldest,
            self.caught_up_to,
            self.reconciled_send,
        )
        .execute(connection)
        .await
        .map(drop)
    }

    /// Adds what the latest polls saw. A window that has lasted `window_length` closes, and the
    /// next one begins.
    pub fn observe(&mut self, oldest_sent_at: DateTime<Utc>, window_length: Duration) {
        // The start lies in the future if the clock has stepped back.
        let started_at = (self.window_started_at.unwrap_or(self.now)).min(self.now);
        let oldest = self
            .window_oldest
            .map_or(oldest_sent_at, |oldest| oldest.min(oldest_sent_at));
        let elapsed = (self.now - started_at).to_std().unwrap_or_default();
        if self.window_started_at.is_some() && elapsed >= window_length {
            // An event published during the window has not had a whole window in which to arrive.
            self.caught_up_to = oldest.min(started_at);
            self.window_started_at = Some(self.now);
            self.window_oldest = None;
        } else {
            self.window_started_at = Some(started_at);
            self.window_oldest = Some(oldest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Duration = Duration::from_secs(60);

    fn at(second: i64) -> DateTime<Utc> {
        DateTime::from_timestamp(second, 0).unwrap()
    }

    /// Each poll is given as its own time and that of the oldest message that it saw.
    fn after(polls: &[(i64, i64)]) -> Progress {
        let mut progress = Progress {
            now: at(0),
            window_started_at: None,
            window_oldest: None,
            caught_up_to: at(0),
            reconciled_send: 0,
        };
        for &(now, oldest_sent_at) in polls {
            progress.now = at(now);
            progress.observe(at(oldest_sent_at), WINDOW);
        }
        progress
    }

    #[test]
    fn nothing_is_checked_before_a_whole_window_has_passed() {
        assert_eq!(after(&[(1000, 1000), (1059, 1059)]).caught_up_to, at(0));
    }

    #[test]
    fn an_idle_consumer_has_caught_up_to_the_start_of_its_window() {
        let progress = after(&[(1000, 1000), (1060, 1060)]);
        assert_eq!(progress.caught_up_to, at(1000));
    }

    #[test]
    fn an_old_message_anywhere_in_a_window_holds_that_window_back_and_not_the_next() {
        let polls = [(1000, 1000), (1030, 400), (1060, 1055), (1120, 1119)];
        assert_eq!(after(&polls[..3]).caught_up_to, at(400));
        assert_eq!(after(&polls).caught_up_to, at(1060));
    }
}
