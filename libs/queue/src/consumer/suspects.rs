//! Isolates a message that crashes its worker, which would leave no failure on record and take the
//! rest of its batch down too.
//!
//! A message that keeps coming back is a suspect: it is applied alone, with a failure recorded in
//! advance. If the worker dies, that record remains, and at the next delivery the message is
//! applied after the others, which have been deleted by then. For as long as such a message is still
//! to come, the process receives and applies one message at a time, so that its next death uses up a
//! delivery of no other.

use std::time::Duration;

use nivaran_postgres::with_timeout;
use tokio::sync::{Mutex, MutexGuard};
use tokio::time::Instant;

use super::batch::Patience;
use super::{Consumer, Outcome, Processor};
use crate::Message;
use crate::failure_log::{self, State};

/// A second delivery is too common to mean anything: any crash or lost delete causes one.
const FIRST_SUSPECT_DELIVERY: u32 = 3;
const CHECK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Isolation {
    /// When the failure log was last asked for a killer, and its answer.
    checked: Mutex<Option<(Instant, bool)>>,
    turn: Mutex<()>,
}

impl<P: Processor> Consumer<P> {
    /// If a killer is in the queue, waits for the turn to receive and apply one message alone.
    pub(super) async fn turn_alone(&self) -> Option<MutexGuard<'_, ()>> {
        let mut checked = self.isolation.checked.lock().await;
        if checked.is_none_or(|(at, _)| at.elapsed() >= CHECK_INTERVAL) {
            // It comes back after one visibility timeout, if the worker has started again by then.
            let period = self.cached_status().await.ok()?.visibility * 2 + Duration::from_secs(60);
            let check = failure_log::has_killer(&self.pool, self.queue.name(), period);
            let has_killer = with_timeout(CHECK_INTERVAL * 5, check).await;
            *checked = Some((Instant::now(), has_killer.unwrap_or(false)));
        }
        let (_, has_killer) = (*checked)?;
        drop(checked);
        if !has_killer {
            return None;
        }
        Some(self.isolation.turn.lock().await)
    }

    /// Applies and deletes the messages, and answers for each in order.
    pub(super) async fn apply_suspects_alone(
        &self,
        messages: &[Message],
        patience: Patience<'_>,
        deadline: Option<Instant>,
    ) -> Vec<Outcome> {
        // With few deliveries allowed, suspicion starts in time to leave the others their last.
        let status = self.cached_status().await.unwrap_or_default();
        let last_but_one = status.max_receives.unwrap_or(u32::MAX).saturating_sub(1);
        let first_suspect = last_but_one.clamp(2, FIRST_SUSPECT_DELIVERY);
        let is_suspect = |message: &Message| message.receive_count >= first_suspect;
        if !messages.iter().any(is_suspect) {
            return self.apply_and_delete(messages, patience, deadline).await;
        }
        let (mut suspects, others): (Vec<_>, Vec<_>) = messages
            .iter()
            .enumerate()
            .partition(|(_, message)| is_suspect(message));
        let (positions, others): (Vec<_>, Vec<_>) = others
            .into_iter()
            .map(|(position, message)| (position, message.clone()))
            .unzip();
        let others = self.apply_and_delete(&others, patience, deadline).await;
        let mut outcomes: Vec<_> = positions.into_iter().zip(others).collect();

        // The failure log only aids diagnosis and order, so its errors do not stop the messages.
        let queue = self.queue.name();
        let time_limit = self.settings.handler_timeout;
        let keys: Vec<_> = suspects.iter().map(|(_, message)| message.key()).collect();
        let blamed = failure_log::unresolved(&self.pool, queue, &keys);
        let blamed = with_timeout(time_limit, blamed).await.unwrap_or_default();
        suspects.sort_by_cached_key(|(_, message)| blamed.contains(&message.key()));
        for (position, message) in suspects {
            let state = self.state_if_it_fails(message).await;
            let _ = with_timeout(
                time_limit,
                failure_log::record_in_advance(&self.pool, queue, message, state),
            )
            .await;
            let alone = self
                .apply_and_delete(std::slice::from_ref(message), patience, deadline)
                .await;
            if matches!(&alone[..], [Err(failure)] if patience.will_retry(failure)) {
                let key = [message.key()];
                let is_alive = failure_log::set_state(&self.pool, queue, &key, State::Retrying);
                let _ = with_timeout(time_limit, is_alive).await;
            }
            outcomes.extend(alone.into_iter().map(|outcome| (position, outcome)));
        }
        outcomes.sort_by_key(|(position, _)| *position);
        outcomes.into_iter().map(|(_, outcome)| outcome).collect()
    }
}
