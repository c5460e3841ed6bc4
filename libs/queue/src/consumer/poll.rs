//! Receives messages, keeps them hidden while they are applied, and deletes those that succeed.

use std::time::Duration;

use chrono::Utc;
use futures_util::future::join_all;
use nivaran_postgres::retry_delays;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::batch::OnOutage;
use super::{Consumer, Outcome, Poll, Processor, Tally};
use crate::{Message, QueueError};

/// The messages of one receive.
struct Batch {
    messages: Vec<Message>,
    visibility: Duration,
}

impl<P: Processor> Consumer<P> {
    /// Consumes until `stop` is cancelled, then finishes the polls and batches under way.
    pub async fn run(&self, stop: &CancellationToken) {
        join_all((0..self.settings.concurrency.max(1)).map(|_| self.run_lane(stop))).await;
    }

    async fn run_lane(&self, stop: &CancellationToken) {
        let mut delays = retry_delays();
        let mut just_used_database = false;
        while !stop.is_cancelled() {
            // Every receive uses up one of a message's deliveries, so none is made without a
            // database.
            let must_check = !just_used_database || self.metrics.paused.get() == 1;
            if must_check && !self.wait_for_database(stop).await {
                break;
            }
            match self.receive(self.settings.poll_wait, stop).await {
                Ok(batch) => {
                    let give_up = stop.child_token();
                    let outcomes = self
                        .handle(&batch, OnOutage::WaitUntil(&give_up), None)
                        .await;
                    just_used_database = outcomes.iter().any(Result::is_ok);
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
            let batch = self.receive(wait, &end_wait_early).await?;
            let outcomes = self
                .handle(&batch, OnOutage::Fail, Some(last_batch_deadline))
                .await;
            tally.add(&outcomes);
            just_used_database = outcomes.iter().all(Result::is_ok);
            if outcomes.is_empty() || Instant::now() >= deadline {
                return Ok(tally);
            }
        }
    }

    async fn receive(&self, wait: Duration, stop: &CancellationToken) -> Result<Batch, QueueError> {
        let count_failure = |_: &QueueError| {
            self.metrics.receive_failures.inc();
        };
        let polled_at = Utc::now();
        let visibility = self
            .cached_status()
            .await
            .inspect_err(count_failure)?
            .visibility;
        let received = self
            .queue
            .receive(self.settings.batch_size, wait, stop)
            .await;
        let messages = received.inspect_err(count_failure)?;

        let oldest_sent_at = messages
            .iter()
            .filter_map(|message| message.sent_at)
            .fold(polled_at, Ord::min);
        self.processor.polled(&Poll {
            oldest_sent_at,
            visibility,
        });
        Ok(Batch {
            messages,
            visibility,
        })
    }

    /// Applies a batch while keeping it hidden, and then deletes the messages that succeeded.
    async fn handle(
        &self,
        batch: &Batch,
        on_outage: OnOutage<'_>,
        deadline: Option<Instant>,
    ) -> Vec<Outcome> {
        if batch.messages.is_empty() {
            return Vec::new();
        }
        let hold = async {
            let _: Result<(), _> = timeout(self.settings.max_hold, self.keep_hidden(batch)).await;
            // The queue is about to deliver these messages again, so waiting longer for the
            // database gains nothing.
            if let OnOutage::WaitUntil(give_up) = on_outage {
                give_up.cancel();
            }
            std::future::pending().await
        };
        let outcomes = tokio::select! {
            outcomes = self.process_batch(&batch.messages, on_outage, deadline) => outcomes,
            never = hold => never,
        };
        self.delete_succeeded(&batch.messages, &outcomes).await;
        outcomes
    }

    /// Extends the batch's visibility again and again. It never returns.
    async fn keep_hidden(&self, batch: &Batch) {
        let messages: Vec<_> = batch.messages.iter().collect();
        let visibility = batch.visibility.max(Duration::from_secs(1));
        loop {
            sleep(visibility / 3).await;
            if let Err(error) = self.queue.hide(&messages, visibility).await {
                tracing::warn!(%error, "a batch's visibility could not be extended");
            }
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
