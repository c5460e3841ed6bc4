use std::time::Duration;

use chrono::Utc;
use futures_util::future::join_all;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::{Consumer, Outcome, Processor, Tally};
use crate::queue::retry_delays;
use crate::{Message, QueueError};

impl<P: Processor> Consumer<P> {
    /// Consumes until `stop` is cancelled, then finishes the polls and batches under way.
    pub async fn run(&self, stop: &CancellationToken) {
        join_all((0..self.settings.concurrency.max(1)).map(|_| self.run_lane(stop))).await;
    }

    async fn run_lane(&self, stop: &CancellationToken) {
        let mut delays = retry_delays();
        let mut database_proven = false;
        while !stop.is_cancelled() {
            // Every receive uses up one of a message's deliveries, so none is made without a database.
            if (!database_proven || self.metrics.paused.get() == 1) && !self.await_database(stop).await {
                break;
            }
            match self.step(self.settings.poll_wait, stop, stop.child_token(), None).await {
                Ok(outcomes) => {
                    database_proven = outcomes.iter().any(Result::is_ok);
                    delays = retry_delays();
                }
                Err(error) => {
                    database_proven = false;
                    tracing::warn!(%error, queue = self.queue.name(), "receiving failed");
                    stop.run_until_cancelled(sleep(delays.next().unwrap_or_default())).await;
                }
            }
        }
    }

    /// Works off what is waiting. It starts no batch after `bound`, and gives the last one a handler
    /// timeout more. It takes none while the database is down.
    pub async fn drain(&self, bound: Duration) -> Result<Tally, QueueError> {
        let deadline = Instant::now() + bound;
        let mut tally = Tally::default();
        let mut database_proven = false;
        loop {
            if !database_proven && !self.database_answers().await {
                return Err(QueueError::new("the database is down, so nothing more was received"));
            }
            let give_up = CancellationToken::new();
            give_up.cancel();
            // A long poll, because a short one asks only some of SQS's servers.
            let wait = self.settings.poll_wait.min(Duration::from_secs(1));
            let outcomes = self
                .step(wait, &give_up.clone(), give_up, Some(deadline + self.settings.handler_timeout))
                .await?;
            tally.add(&outcomes);
            database_proven = outcomes.iter().all(Result::is_ok);
            if outcomes.is_empty() || Instant::now() >= deadline {
                return Ok(tally);
            }
        }
    }

    /// One receive, its effects and its deletes.
    async fn step(
        &self,
        wait: Duration,
        stop: &CancellationToken,
        give_up: CancellationToken,
        deadline: Option<Instant>,
    ) -> Result<Vec<Outcome>, QueueError> {
        let polled_at = Utc::now();
        let received = async {
            Ok((self.policy().await?, self.queue.receive(self.settings.batch_size, wait, stop).await?))
        };
        let (policy, messages) = received.await.inspect_err(|_: &QueueError| {
            self.metrics.receive_failures.inc();
        })?;
        self.saw(messages.iter().filter_map(|message| message.sent_at).fold(polled_at, Ord::min));
        if messages.is_empty() {
            return Ok(Vec::new());
        }

        let outcomes = tokio::select! {
            outcomes = self.process_until(&messages, &give_up, deadline) => outcomes,
            never = self.keep_hidden(&messages, policy.visibility, &give_up) => match never {},
        };

        let done: Vec<_> = messages
            .iter()
            .zip(&outcomes)
            .filter(|(_, outcome)| outcome.is_ok())
            .map(|(message, _)| message)
            .collect();
        if !done.is_empty() {
            let deleted = self.queue.delete(&done).await;
            let left = done.len().saturating_sub(*deleted.as_ref().unwrap_or(&0));
            if left > 0 {
                self.metrics.delete_failures.inc_by(left as u64);
                tracing::warn!(
                    left,
                    error = deleted.err().map(tracing::field::display),
                    "some messages were not deleted; they will return as duplicates"
                );
            }
        }
        Ok(outcomes)
    }

    /// Extends the batch's visibility while it is worked on. At the cap it lets go, and cancels `give_up`.
    async fn keep_hidden(
        &self,
        messages: &[Message],
        visibility: Duration,
        give_up: &CancellationToken,
    ) -> std::convert::Infallible {
        let messages: Vec<_> = messages.iter().collect();
        let visibility = visibility.max(Duration::from_secs(1));
        let extend = async {
            loop {
                sleep(visibility / 3).await;
                if let Err(error) = self.queue.hide(&messages, visibility).await {
                    tracing::warn!(%error, "a batch's visibility could not be extended");
                }
            }
        };
        let _: Result<(), _> = tokio::time::timeout(self.settings.max_hold, extend).await;
        give_up.cancel();
        std::future::pending().await
    }
}
