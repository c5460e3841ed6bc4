//! Redrive and discard.
//!
//! A redrive receives, sends and then deletes. Unlike SQS's own move task it can pick messages, knows what
//! it moved, and works on both transports. A crash in the middle leaves a duplicate, never a gap.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use crate::message::MAX_ENTRIES;
use crate::{Consumer, Message, Outgoing, Processor, Queue, QueueError, failure_log};

pub struct Redriven {
    pub moved: Vec<String>,
    /// False if time ran out before the dead-letter queue did.
    pub complete: bool,
}

pub struct Discarded {
    pub discarded: Vec<String>,
    pub not_found: Vec<String>,
    pub complete: bool,
}

/// Moves dead letters back to the consumer's queue: those named in `only`, or all.
pub async fn redrive<P: Processor>(
    consumer: &Consumer<P>,
    only: Option<&BTreeSet<String>>,
    bound: Duration,
) -> Result<Redriven, QueueError> {
    let mut scan = Scan::start(consumer.queue(), only, bound).await?;
    let mut moved = Vec::new();
    let result = async {
        while let Some(batch) = scan.next().await? {
            let keys: Vec<_> = batch.iter().map(Message::key).collect();
            let copies: Vec<_> = batch
                .iter()
                .map(|dead| Outgoing { body: dead.body.clone(), event_id: dead.event_id.clone() })
                .collect();
            // Marked first: the copy may fail again, and be recorded, before `send` returns.
            failure_log::mark(&consumer.pool, consumer.queue().name(), &keys, "retrying").await?;
            let results = consumer.queue().send(&copies).await;
            let (mut sent, mut unsent, mut cause) = (Vec::new(), Vec::new(), None);
            for ((message, key), result) in batch.iter().zip(keys).zip(results) {
                match result {
                    Ok(()) => {
                        sent.push(message);
                        moved.push(key);
                    }
                    Err(error) => {
                        scan.passed_over.push(message.clone());
                        unsent.push(key);
                        cause = Some(error);
                    }
                }
            }
            scan.dead.delete(&sent).await?;
            if let Some(cause) = cause {
                failure_log::mark(&consumer.pool, consumer.queue().name(), &unsent, "dead").await?;
                return Err(QueueError::new(format!("moved {} dead letters, then: {cause}", moved.len())));
            }
        }
        Ok(())
    }
    .await;
    let complete = scan.finish().await;
    result.map(|()| Redriven { moved, complete })
}

/// Deletes the named dead letters, each only after its copy is committed.
pub async fn discard<P: Processor>(
    consumer: &Consumer<P>,
    ids: &BTreeSet<String>,
    bound: Duration,
) -> Result<Discarded, QueueError> {
    let mut scan = Scan::start(consumer.queue(), Some(ids), bound).await?;
    let mut found = BTreeSet::new();
    let result = async {
        while let Some(batch) = scan.next().await? {
            let mut transaction = consumer.pool.begin().await?;
            for message in &batch {
                failure_log::keep_copy(&mut *transaction, consumer.queue().name(), message).await?;
                consumer.processor().discarded(&mut transaction, message).await?;
            }
            transaction.commit().await?;
            scan.dead.delete(&batch.iter().collect::<Vec<_>>()).await?;
            found.extend(batch.iter().map(Message::key));
        }
        Ok(())
    }
    .await;
    let complete = scan.finish().await;
    let not_found = ids.difference(&found).cloned().collect();
    result.map(|()| Discarded { discarded: found.into_iter().collect(), not_found, complete })
}

/// One pass over a dead-letter queue. Messages that are not wanted stay hidden until it ends, so that the
/// pass does not meet them again.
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
        bound: Duration,
    ) -> Result<Self, QueueError> {
        let missing = || QueueError::new(format!("{} has no dead-letter queue", source.name()));
        let dead = source.dead_letter_queue().await?.ok_or_else(missing)?;
        Ok(Self { dead, only, deadline: Instant::now() + bound, passed_over: Vec::new(), complete: false })
    }

    async fn next(&mut self) -> Result<Option<Vec<Message>>, QueueError> {
        while Instant::now() < self.deadline {
            // A long poll, because a short one asks only some of SQS's servers.
            let batch =
                self.dead.receive(MAX_ENTRIES, Duration::from_secs(1), &CancellationToken::new()).await?;
            if batch.is_empty() {
                self.complete = true;
                break;
            }
            let (wanted, others): (Vec<_>, Vec<_>) = batch
                .into_iter()
                .partition(|message| self.only.is_none_or(|ids| ids.contains(&message.key())));
            // Only the receipt is needed to give a message back.
            self.passed_over.extend(others.into_iter().map(|message| Message::new(message.receipt, "")));
            if !wanted.is_empty() {
                return Ok(Some(wanted));
            }
        }
        Ok(None)
    }

    async fn finish(self) -> bool {
        if let Err(error) = self.dead.hide(&self.passed_over.iter().collect::<Vec<_>>(), Duration::ZERO).await
        {
            tracing::warn!(%error, "some dead letters stay hidden until their visibility timeout");
        }
        self.complete
    }
}
