//! What an operator can do with dead letters.
//!
//! A redrive receives, sends and then deletes. Unlike SQS's own move task it can pick messages,
//! knows what it moved, and works on both transports. A crash in the middle leaves a duplicate,
//! never a gap. A dead letter that its queue has lost or expired is taken from its stored copy.

use std::collections::BTreeSet;
use std::time::Duration;

use chrono::{DateTime, Utc};
use nivaran_wire::{DeadLetters, Discarded, FailedMessage, Redriven};

use super::scan::Scan;
use super::{Consumer, Processor};
use crate::failure_log::{self, State};
use crate::{Message, Outgoing, QueueError, backlog};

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

    /// Lists up to `limit` of the messages whose last delivery failed, dead or not, or just the one
    /// with the id `only`. The newest come first. For the next page, `after` is the
    /// `first_failed_at` and the id of the last on this one.
    pub async fn failed_messages(
        &self,
        only: Option<&str>,
        after: Option<(DateTime<Utc>, String)>,
        limit: i64,
    ) -> sqlx::Result<Vec<FailedMessage>> {
        failure_log::failed_messages(&self.pool, self.queue.name(), only, after, limit).await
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
        let _turn = self.scanning.lock().await;
        let mut scan = Scan::start(self.queue(), &self.pool, only, time_limit).await?;
        let moved = self.move_back(&mut scan).await;
        let mut redriven = Redriven::default();
        redriven.complete = scan.finish().await;
        redriven.ids = moved?;
        redriven.moved = redriven.ids.len();
        Ok(redriven)
    }

    async fn move_back(&self, scan: &mut Scan<'_>) -> Result<Vec<String>, QueueError> {
        let queue_name = self.queue.name();
        let mut moved = Vec::new();
        while let Some(batch) = scan.next().await? {
            // Set the state first: the copy may fail, and be recorded, before `send` returns.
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
                        scan.pass_over(message);
                        unsent_keys.push(message.key());
                        last_error = Some(error);
                    }
                }
            }
            moved.extend(sent.iter().map(|message| message.key()));
            scan.delete(&sent).await?;
            if let Some(error) = last_error {
                failure_log::set_state(&self.pool, queue_name, &unsent_keys, State::Dead).await?;
                return Err(QueueError::new(format!(
                    "moved {} dead letters, then: {error}",
                    moved.len()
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
        let _turn = self.scanning.lock().await;
        let mut scan = Scan::start(self.queue(), &self.pool, Some(ids), time_limit).await?;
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
            scan.delete(&batch.iter().collect::<Vec<_>>()).await?;
            found.extend(batch.iter().map(Message::key));
        }
        Ok(found)
    }
}
