//! What an operator can do with dead letters.
//!
//! A redrive receives, sends and then deletes. Unlike SQS's own move task it can pick messages,
//! knows what it moved, and works on both transports. A crash in the middle leaves a duplicate,
//! never a gap.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use nivaran_operator::{DeadLetters, Discarded, Redriven};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use super::{Consumer, Processor};
use crate::failure_log::{self, State};
use crate::message::MAX_ENTRIES;
use crate::{Message, Outgoing, Queue, QueueError, backlog};

impl<P: Processor> Consumer<P> {
    /// Lists the dead letters by cause. It needs only the database: if the queue does not answer,
    /// the depth is `None`.
    pub async fn dead_letters(&self) -> sqlx::Result<DeadLetters> {
        let mut listing = DeadLetters::default();
        listing.queue = self.queue.name().to_owned();
        listing.depth = backlog(self.queue())
            .await
            .ok()
            .and_then(|backlog| backlog.dead_letters);
        listing.causes = failure_log::dead_letter_groups(&self.pool, self.queue.name()).await?;
        let explained = listing
            .causes
            .iter()
            .map(|group| group.count.unsigned_abs())
            .sum();
        listing.unexplained = listing.depth.map(|depth| depth.saturating_sub(explained));
        Ok(listing)
    }

    /// Moves dead letters back to the queue: those whose ids are in `only`, or all. Each gets its
    /// full number of deliveries again.
    ///
    /// It starts no batch after `time_limit`. If the call is cancelled, the dead letters that it
    /// has looked at stay hidden for their visibility timeout.
    pub async fn redrive(
        &self,
        only: Option<&BTreeSet<String>>,
        time_limit: Duration,
    ) -> Result<Redriven, QueueError> {
        let mut scan = Scan::start(self.queue(), only, time_limit).await?;
        let moved = self.move_back(&mut scan).await;
        let mut redriven = Redriven::default();
        redriven.complete = scan.finish().await;
        redriven.moved = moved?;
        Ok(redriven)
    }

    async fn move_back(&self, scan: &mut Scan<'_>) -> Result<usize, QueueError> {
        let queue_name = self.queue.name();
        let mut moved = 0;
        while let Some(batch) = scan.next().await? {
            // Marked first: the copy may fail again, and be recorded, before `send` returns.
            let keys: Vec<_> = batch.iter().map(Message::key).collect();
            failure_log::set_state(&self.pool, queue_name, &keys, State::Retrying).await?;
            let copies: Vec<_> = batch
                .iter()
                .map(|dead| Outgoing {
                    event_id: dead.event_id.clone(),
                    ..Outgoing::new(&dead.body)
                })
                .collect();
            let results = self.queue.send(&copies).await;

            let mut sent = Vec::new();
            let mut unsent_keys = Vec::new();
            let mut last_error = None;
            for (message, result) in batch.iter().zip(results) {
                match result {
                    Ok(()) => sent.push(message),
                    Err(error) => {
                        scan.passed_over.push(message.clone());
                        unsent_keys.push(message.key());
                        last_error = Some(error);
                    }
                }
            }
            moved += sent.len();
            scan.dead.delete(&sent).await?;
            if let Some(error) = last_error {
                failure_log::set_state(&self.pool, queue_name, &unsent_keys, State::Dead).await?;
                return Err(QueueError::new(format!(
                    "moved {moved} dead letters, then: {error}"
                )));
            }
        }
        Ok(moved)
    }

    /// Deletes the dead letters with these ids, each only after a copy is committed to
    /// `ops.failed_messages`.
    ///
    /// `time_limit` and cancelling are as for [`Self::redrive`].
    pub async fn discard(
        &self,
        ids: &BTreeSet<String>,
        time_limit: Duration,
    ) -> Result<Discarded, QueueError> {
        let mut scan = Scan::start(self.queue(), Some(ids), time_limit).await?;
        let found = self.copy_and_delete(&mut scan).await;
        let mut outcome = Discarded::default();
        outcome.complete = scan.finish().await;
        let found = found?;
        outcome.not_found = ids.difference(&found).cloned().collect();
        outcome.discarded = found.into_iter().collect();
        Ok(outcome)
    }

    async fn copy_and_delete(&self, scan: &mut Scan<'_>) -> Result<BTreeSet<String>, QueueError> {
        let mut found = BTreeSet::new();
        while let Some(batch) = scan.next().await? {
            let mut transaction = self.pool.begin().await?;
            for message in &batch {
                failure_log::keep_copy(&mut *transaction, self.queue.name(), message).await?;
                self.processor.discarded(&mut transaction, message).await?;
            }
            transaction.commit().await?;
            scan.dead.delete(&batch.iter().collect::<Vec<_>>()).await?;
            found.extend(batch.iter().map(Message::key));
        }
        Ok(found)
    }
}

/// One pass over a dead-letter queue. Messages that are not wanted stay hidden until it ends, so
/// that the pass does not meet them again.
struct Scan<'a> {
    dead: Arc<dyn Queue>,
    only: Option<&'a BTreeSet<String>>,
    deadline: Instant,
    passed_over: Vec<Message>,
    complete: bool,
}

impl<'a> Scan<'a> {
    async fn start(
        source: &dyn Queue,
        only: Option<&'a BTreeSet<String>>,
        time_limit: Duration,
    ) -> Result<Self, QueueError> {
        let missing = || QueueError::new(format!("{} has no dead-letter queue", source.name()));
        let dead = source.dead_letter_queue().await?.ok_or_else(missing)?;
        Ok(Self {
            dead,
            only,
            deadline: Instant::now() + time_limit,
            passed_over: Vec::new(),
            complete: false,
        })
    }

    async fn next(&mut self) -> Result<Option<Vec<Message>>, QueueError> {
        while Instant::now() < self.deadline {
            // A long poll, because a short one asks only some of SQS's servers.
            let batch = self
                .dead
                .receive(
                    MAX_ENTRIES,
                    Duration::from_secs(1),
                    &CancellationToken::new(),
                )
                .await?;
            if batch.is_empty() {
                self.complete = true;
                break;
            }
            let (wanted, others): (Vec<_>, Vec<_>) = batch
                .into_iter()
                .partition(|message| self.only.is_none_or(|ids| ids.contains(&message.key())));
            // Only the receipt is needed to give a message back.
            self.passed_over.extend(
                others
                    .into_iter()
                    .map(|message| Message::new(message.receipt, "")),
            );
            if !wanted.is_empty() {
                return Ok(Some(wanted));
            }
        }
        Ok(None)
    }

    /// Makes the messages that were passed over visible again. Returns whether the pass reached the
    /// queue's end.
    async fn finish(self) -> bool {
        if let Err(error) = self
            .dead
            .hide(&self.passed_over.iter().collect::<Vec<_>>(), Duration::ZERO)
            .await
        {
            tracing::warn!(%error, "some dead letters stay hidden until their visibility timeout");
        }
        self.complete
    }
}
