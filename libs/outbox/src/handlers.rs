use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, PoisonError};

use async_trait::async_trait;
use chrono::Utc;
use nivaran_envelope::{Envelope, Event};
use nivaran_queue::{Effect, Failure, Message, Poll, Processor, Queue};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use sqlx::{PgPool, Postgres, Transaction};
use tracing::field::Empty;
use tracing::{Instrument, Span};

use crate::{dedupe, repair, trace};

/// The effect of one type and version of event.
#[async_trait]
pub trait Handler: Send + Sync + 'static {
    /// The payload type that it handles.
    type Event: Event;

    /// Applies events that have not taken effect before, using `transaction` for every write.
    ///
    /// The library commits it together with the record that they were processed; a handler never
    /// commits. After an error it rolls back and calls again with each event alone, so whatever
    /// happens outside the transaction may happen more than once. Lock rows in a sorted order,
    /// since other workers hold other batches.
    async fn handle(
        &self,
        transaction: &mut Transaction<'static, Postgres>,
        events: &[Received<'_, Self::Event>],
    ) -> Result<(), Failure>;
}

/// An event as its handler gets it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Received<'a, E> {
    /// The event's id, aggregate, time and trace.
    pub envelope: &'a Envelope,
    /// The envelope's payload, as its Rust type.
    pub payload: E,
    /// The event's `process` span. Enqueue a follow-up event inside it to keep that in the same
    /// trace.
    pub span: &'a Span,
}

/// One consumer's handlers: the [`Processor`] that turns at-least-once delivery into one effect.
pub struct Handlers {
    pub(crate) pool: PgPool,
    pub(crate) consumer: String,
    queue_name: String,
    queue_system: &'static str,
    by_type: HashMap<&'static str, HashMap<i32, Box<dyn AnyHandler>>>,
    yields_to_locks: bool,
    latency: Histogram,
    /// For reconciliation, which needs to know how far the consumer has caught up.
    oldest_poll: Mutex<Option<Poll>>,
}

impl Handlers {
    /// Registers `consumer` as the reader of `queue`. The name keys its deduplication, so it must
    /// never change. From now on no event that goes to that queue is pruned before this consumer
    /// has processed or discarded it.
    pub async fn register(pool: PgPool, consumer: &str, queue: &dyn Queue) -> sqlx::Result<Self> {
        sqlx::query!(
            "SELECT FROM ops.register_consumer($1, $2)",
            consumer,
            queue.name()
        )
        .execute(&pool)
        .await?;
        Ok(Self {
            pool,
            consumer: consumer.to_owned(),
            queue_name: queue.name().to_owned(),
            queue_system: queue.system(),
            by_type: HashMap::new(),
            yields_to_locks: false,
            latency: Histogram::new(exponential_buckets(0.002, 2.0, 19)),
            oldest_poll: Mutex::default(),
        })
    }

    /// Adds a handler, in place of any earlier one for its type and version. An event with no
    /// handler fails permanently.
    #[must_use]
    pub fn on<H: Handler>(mut self, handler: H) -> Self {
        self.by_type
            .entry(H::Event::TYPE)
            .or_default()
            .insert(H::Event::VERSION, Box::new(handler));
        self
    }

    /// Has a handler give up on a lock within a tenth of a second, whatever the pool's
    /// `lock_timeout`. [`Consumer::run`](nivaran_queue::Consumer::run) then retries the event in
    /// the background, so that locked events delay no others. Do not use it with `drain` or
    /// `process`, where such an event fails.
    #[must_use]
    pub fn yielding_to_locks(mut self) -> Self {
        self.yields_to_locks = true;
        self
    }

    /// Adds the histogram `commit_to_effect_seconds` to `registry`.
    pub fn register_metrics(&self, registry: &mut Registry) {
        registry.register(
            "commit_to_effect_seconds",
            "From an event's occurred_at, or its not_before, to its effect's commit",
            self.latency.clone(),
        );
    }

    /// Of the polls since the last call, the one that saw the oldest message. `None` if there has
    /// been no poll.
    pub(crate) fn take_oldest_poll(&self) -> Option<Poll> {
        self.oldest_poll
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
    }

    fn handler_for(&self, envelope: &Envelope) -> Result<&dyn AnyHandler, Failure> {
        let name = &envelope.event_type;
        let version = envelope.event_version;
        let versions = self
            .by_type
            .get(name.as_str())
            .ok_or_else(|| Failure::permanent(format_args!("unknown event type {name}")))?;
        let handler = versions.get(&version).ok_or_else(|| {
            Failure::permanent(format_args!("unknown version {version} of {name}"))
        })?;
        Ok(&**handler)
    }

    fn span(&self, envelope: &Envelope) -> Span {
        let span = tracing::info_span!(
            parent: None,
            "process",
            otel.name = format!("process {}", self.queue_name),
            otel.kind = "consumer",
            messaging.system = self.queue_system,
            messaging.operation.name = "process",
            messaging.operation.r#type = "process",
            messaging.destination.name = self.queue_name,
            messaging.message.id = envelope.event_id,
            event.r#type = envelope.event_type,
            event.duplicate = Empty,
        );
        trace::continue_trace(&span, envelope);
        span
    }

    /// The dedupe rows and the handler's writes, in one transaction.
    async fn apply_once(
        &self,
        envelopes: &[&Envelope],
        spans: &[Span],
    ) -> Result<Vec<Effect>, Failure> {
        // A batch waits long enough for another worker to commit, since a timeout splits it into
        // single events. Those may all be locked, so a single event hardly waits at all.
        let begin = match (self.yields_to_locks, envelopes.len()) {
            (false, _) => "BEGIN",
            (true, 1) => "BEGIN; SET LOCAL lock_timeout = '2ms'",
            (true, _) => "BEGIN; SET LOCAL lock_timeout = '100ms'",
        };
        let mut transaction = self.pool.begin_with(begin).await?;
        let dedupe_rows = dedupe::insert(&mut transaction, &self.consumer, envelopes).await?;

        let mut new_ids: HashSet<&str> = dedupe_rows
            .new_event_ids
            .iter()
            .map(String::as_str)
            .collect();
        let mut new_events = Vec::new();
        let mut effects = Vec::with_capacity(envelopes.len());
        for (&envelope, span) in envelopes.iter().zip(spans) {
            // Removing the id makes a second copy in the same batch a duplicate too.
            if new_ids.remove(envelope.event_id.as_str()) {
                new_events.push((envelope, span));
                effects.push(Effect::Applied);
            } else {
                effects.push(Effect::Duplicate);
            }
        }

        if let Some((first, _)) = new_events.first() {
            self.handler_for(first)?
                .handle(&mut transaction, &new_events)
                .await?;
            dedupe_rows.verify_still_held(&mut transaction).await?;
        }
        transaction.commit().await?;

        let now = Utc::now();
        for (envelope, _) in new_events {
            // A delayed event is not late until its time has come.
            let ready_at = envelope
                .not_before
                .unwrap_or_default()
                .max(envelope.occurred_at);
            self.latency
                .observe((now - ready_at).as_seconds_f64().max(0.0));
        }
        Ok(effects)
    }
}

#[async_trait]
impl Processor for Handlers {
    type Item = Envelope;

    fn decode(&self, message: &Message) -> Result<Envelope, Failure> {
        Envelope::parse(&message.body).map_err(Failure::permanent)
    }

    /// Only events of one handler share a transaction, so each handler alone decides the order of
    /// its locks.
    fn combines(&self, first: &Envelope, second: &Envelope) -> bool {
        (&first.event_type, first.event_version) == (&second.event_type, second.event_version)
    }

    async fn apply(&self, envelopes: &[&Envelope]) -> Result<Vec<Effect>, Failure> {
        let spans: Vec<_> = envelopes
            .iter()
            .map(|envelope| self.span(envelope))
            .collect();
        let current = if let [only] = spans.as_slice() {
            only.clone()
        } else {
            Span::none()
        };
        let unfinished = trace::Unfinished(&spans);
        let result = self.apply_once(envelopes, &spans).instrument(current).await;
        unfinished.finish();
        for (position, span) in spans.iter().enumerate() {
            match &result {
                Ok(effects) => {
                    span.record("event.duplicate", effects[position] == Effect::Duplicate);
                }
                Err(failure) => trace::mark_failed(span, failure.class().as_str(), failure.cause()),
            }
        }
        result
    }

    /// A dead letter of the relay's queue is the event itself, so it is discarded as by
    /// [`discard_event`](crate::discard_event). That of a subscription's queue is only its copy.
    async fn discarded(
        &self,
        connection: &mut sqlx::PgConnection,
        message: &Message,
    ) -> sqlx::Result<()> {
        let event_id = message.key();
        dedupe::mark_discarded(connection, Some(&self.consumer), &event_id).await?;
        let is_to_be_discarded = sqlx::query!(
            "SELECT FROM ops.relay_consumers WHERE consumer = $1 AND NOT EXISTS (
                 SELECT FROM ops.processed_events JOIN ops.relay_consumers USING (consumer)
                 WHERE event_id = $2 AND NOT discarded)",
            self.consumer,
            event_id,
        );
        match is_to_be_discarded.fetch_optional(&mut *connection).await? {
            Some(_) => repair::give_up(connection, &event_id).await,
            None => Ok(()),
        }
    }

    fn polled(&self, poll: &Poll) {
        let mut oldest = self
            .oldest_poll
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if oldest.is_none_or(|oldest| poll.oldest_sent_at < oldest.oldest_sent_at) {
            *oldest = Some(*poll);
        }
    }
}

/// A [`Handler`] with its event type erased.
#[async_trait]
trait AnyHandler: Send + Sync {
    async fn handle(
        &self,
        transaction: &mut Transaction<'static, Postgres>,
        events: &[(&Envelope, &Span)],
    ) -> Result<(), Failure>;
}

#[async_trait]
impl<H: Handler> AnyHandler for H {
    async fn handle(
        &self,
        transaction: &mut Transaction<'static, Postgres>,
        events: &[(&Envelope, &Span)],
    ) -> Result<(), Failure> {
        let mut received = Vec::with_capacity(events.len());
        for &(envelope, span) in events {
            received.push(Received {
                envelope,
                span,
                payload: envelope.payload().map_err(Failure::permanent)?,
            });
        }
        Handler::handle(self, transaction, &received).await
    }
}
