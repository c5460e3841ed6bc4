//! Receives messages, keeps them hidden while they are applied, and deletes those that succeed.

use std::time::Duration;

use chrono::{DateTime, Utc};
use futures_util::future::join_all;
use nivaran_postgres::retry_delays;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::batch::{Batch, Patience};
use super::locked::RetrySender;
use super::{Consumer, Outcome, Poll, Processor, Tally};
use crate::failure::Retry;
use crate::{Message, QueueError};

impl<P: Processor> Consumer<P> {
    /// Consumes until `stop` is cancelled, then finishes the polls and batches under way.
    pub async fn run(&self, stop: &CancellationToken) {
        let (retries, handed_over) = RetrySender::new();
        let lanes =
            (0..self.settings.concurrency.max(1)).map(|_| self.run_lane(retries.clone(), stop));
        let lanes = join_all(lanes);
        drop(retries);
        tokio::join!(lanes, self.run_lock_retries(handed_over, stop));
    }

    async fn run_lane(&self, retries: RetrySender, stop: &CancellationToken) {
        let mut delays = retry_delays();
        let mut just_used_database = false;
        while !stop.is_cancelled() {
            let must_check = !just_used_database || self.is_paused();
            if must_check && !self.wait_for_database(stop).await {
                break;
            }
            let Some(alone) = stop.run_until_cancelled(self.turn_alone()).await else {
                break;
            };
            match self
                .receive(alone.is_some(), self.settings.poll_wait, stop)
                .await
            {
                Ok(mut batch) => {
                    let patience = Patience::ForOutagesAndLocks(stop);
                    let outcomes = self.handle(&batch, patience, None).await;
                    drop(alone);
                    just_used_database = outcomes.iter().any(Result::is_ok);
                    batch.retain_locked(&outcomes, patience);
                    self.retry_in_background(batch, &retries, stop).await;
                    delays = retry_delays();
                }
                Err(error) => {
                    just_used_database = false;
                    tracing::warn!(%error, queue = self.queue.name(), "receiving failed");
                    stop.run_until_cancelled(sleep(delays.next().unwrap_or_default()))
                        .await;
                }
            }
        }
    }

    /// Processes what is waiting. It starts no batch after `time_limit`, and gives the last one a
    /// handler timeout more. It takes none while the database is down.
    pub async fn drain(&self, time_limit: Duration) -> Result<Tally, QueueError> {
        let deadline = Instant::now() + time_limit;
        let last_batch_deadline = deadline + self.settings.handler_timeout;
        // SQS needs a long poll, because a short one asks only some of its servers. PostgreSQL
        // answers fully at once, and the cancelled token is how a queue is told to end its wait if
        // it safely can.
        let wait = self.settings.poll_wait.min(Duration::from_secs(1));
        let end_wait_early = CancellationToken::new();
        end_wait_early.cancel();

        let mut tally = Tally::default();
        let mut just_used_database = false;
        loop {
            if !just_used_database && !self.is_database_writable().await {
                return Err(QueueError::new(
                    "the database is down, so nothing more was received",
                ));
            }
            let left = std::mem::take(&mut *self.full_disk.left_by_drain.lock().await);
            let (messages, outcomes) = if left.is_empty() {
                let alone = self.turn_alone().await;
                let batch = self.receive(alone.is_some(), wait, &end_wait_early).await?;
                let outcomes = self
                    .handle(&batch, Patience::None, Some(last_batch_deadline))
                    .await;
                (batch.messages, outcomes)
            } else {
                let outcomes = self
                    .apply_and_delete(&left, Patience::None, Some(last_batch_deadline))
                    .await;
                (left, outcomes)
            };
            tally.add(&outcomes);
            self.stop_if_out_of_space(messages, &outcomes).await?;
            just_used_database = outcomes.iter().all(Result::is_ok);
            if outcomes.is_empty() || Instant::now() >= deadline {
                return Ok(tally);
            }
        }
    }

    async fn stop_if_out_of_space(
        &self,
        messages: Vec<Message>,
        outcomes: &[Outcome],
    ) -> Result<(), QueueError> {
        let mut left = self.full_disk.left_by_drain.lock().await;
        for (message, outcome) in messages.into_iter().zip(outcomes) {
            if outcome
                .as_ref()
                .is_err_and(|failure| failure.retry == Retry::WhenThereIsSpace)
            {
                left.push(message);
            }
        }
        if left.is_empty() {
            return Ok(());
        }
        Err(QueueError::new(
            "the database's disk is full, so nothing more was received",
        ))
    }

    async fn receive(
        &self,
        only_one: bool,
        wait: Duration,
        stop: &CancellationToken,
    ) -> Result<Batch, QueueError> {
        let count_failure = |_: &QueueError| {
            self.metrics.receive_failures.inc();
        };
        let polled_at = Utc::now();
        let visibility = self
            .cached_status()
            .await
            .inspect_err(count_failure)?
            .visibility;
        let most = if only_one {
            1
        } else {
            self.settings.batch_size
        };
        let received = self.queue.receive(most, wait, stop).await;
        let messages = received.inspect_err(count_failure)?;

        let batch = Batch {
            messages,
            visibility,
        };
        self.report_poll(&batch, polled_at);
        Ok(batch)
    }

    pub(super) fn report_poll(&self, batch: &Batch, polled_at: DateTime<Utc>) {
        let sent_at = batch.messages.iter().filter_map(|message| message.sent_at);
        self.processor.polled(&Poll {
            oldest_sent_at: sent_at.fold(polled_at, Ord::min),
            visibility: batch.visibility,
        });
    }

    /// Applies a batch that has just been received, and deletes the messages that succeeded.
    async fn handle(
        &self,
        batch: &Batch,
        patience: Patience<'_>,
        deadline: Option<Instant>,
    ) -> Vec<Outcome> {
        if batch.messages.is_empty() {
            return Vec::new();
        }
        self.while_hidden(
            batch,
            self.apply_suspects_alone(&batch.messages, patience, deadline),
        )
        .await
    }

    pub(super) async fn apply_and_delete(
        &self,
        messages: &[Message],
        patience: Patience<'_>,
        deadline: Option<Instant>,
    ) -> Vec<Outcome> {
        let outcomes = self.process_batch(messages, patience, deadline).await;
        self.delete_succeeded(messages, &outcomes).await;
        outcomes
    }

    /// Extends the batch's visibility while `work` runs, for `max_hold` at most. After that the
    /// queue may deliver the messages to another consumer too.
    pub(super) async fn while_hidden<T>(&self, batch: &Batch, work: impl Future<Output = T>) -> T {
        let extend = async {
            let held_until = Instant::now() + self.settings.max_hold;
            loop {
                sleep(batch.visibility.max(Duration::from_secs(1)) / 3).await;
                if Instant::now() >= held_until {
                    return std::future::pending().await;
                }
                self.hide(batch, batch.visibility.max(Duration::from_secs(1)))
                    .await;
            }
        };
        tokio::select! {
            result = work => result,
            never = extend => never,
        }
    }

    pub(super) async fn hide(&self, batch: &Batch, duration: Duration) {
        let messages: Vec<_> = batch.messages.iter().collect();
        if let Err(error) = self.queue.hide(&messages, duration).await {
            tracing::warn!(%error, "a batch's visibility could not be changed");
        }
    }

    async fn delete_succeeded(&self, messages: &[Message], outcomes: &[Outcome]) {
        let succeeded: Vec<_> = messages
            .iter()
            .zip(outcomes)
            .filter(|(_, outcome)| outcome.is_ok())
            .map(|(message, _)| message)
            .collect();
        if succeeded.is_empty() {
            return;
        }
        let deleted = self.queue.delete(&succeeded).await;
        let left = succeeded
            .len()
            .saturating_sub(*deleted.as_ref().unwrap_or(&0));
        if left > 0 {
            self.metrics.delete_failures.inc_by(left as u64);
            tracing::warn!(
                left,
                error = deleted.err().map(tracing::field::display),
                "some messages were not deleted; they will return as duplicates"
            );
        }
    }
}
