-- A consumer reads either the relay's own queue, and must process every event that goes there, or a
-- subscription's queue, and must process only what was delivered to it. The queue's name tells which.

-- The queues that relays publish ops.outbox to. No subscription may send to one.
CREATE TABLE ops.relay_queues (queue text PRIMARY KEY);

-- Every queue that a subscription has ever sent to. A row outlives its subscription, or the queue's
-- consumer would then seem to have lost all other events.
CREATE TABLE ops.subscription_queues (
    queue           text NOT NULL,
    subscription_id integer NOT NULL,
    PRIMARY KEY (queue, subscription_id)
);

-- Of the events published up to this time, the consumer has processed each, or has a failure of it
-- on record. So a search for those that it lacks starts here.
ALTER TABLE ops.consumers ADD handled_to timestamptz NOT NULL DEFAULT 'epoch';

CREATE VIEW ops.relay_consumers AS
SELECT consumer, queue FROM ops.consumers
WHERE queue NOT IN (SELECT queue FROM ops.subscription_queues);

CREATE VIEW ops.subscription_consumers AS
SELECT consumer, queue, subscription_id
FROM ops.consumers
JOIN ops.subscription_queues USING (queue)
JOIN ops.subscriptions USING (subscription_id);

CREATE OR REPLACE VIEW ops.event_states AS
SELECT event_id, event_type, event_version, aggregate_type, aggregate_id, payload, traceparent,
       tracestate, position, created_at, trace_id, published_at, next_attempt_at, failed_sends,
       last_error, parked_at, discarded_at, republished,
       CASE WHEN o.discarded_at IS NOT NULL THEN 'discarded'
            WHEN o.parked_at IS NOT NULL THEN 'parked'
            WHEN o.next_attempt_at IS NOT NULL THEN 'pending'
            WHEN o.subscriptions_only THEN (
                SELECT CASE WHEN bool_or(d.state = 'failed') THEN 'failing'
                            WHEN bool_or(d.state = 'pending') THEN 'published'
                            ELSE 'processed' END
                FROM ops.deliveries d JOIN ops.subscriptions USING (subscription_id)
                WHERE d.position = o.position)
            ELSE (
                SELECT CASE WHEN bool_or(p.event_id IS NULL AND f.state IN ('retrying', 'dead'))
                                THEN 'failing'
                            WHEN count(*) = 0 OR count(p.event_id) < count(*) THEN 'published'
                            WHEN bool_or(p.discarded) THEN 'discarded'
                            ELSE 'processed' END
                FROM ops.relay_consumers c
                LEFT JOIN ops.processed_events p
                    ON p.event_id = o.event_id AND p.consumer = c.consumer
                LEFT JOIN ops.failed_messages f ON f.message_key = o.event_id AND f.queue = c.queue)
       END AS state,
       ordering_key, not_before, subscriptions_only
FROM ops.outbox o;

-- From now on no event that goes to the queue is pruned before this consumer has processed it.
-- The queue is given by its name or its SQS URL.
CREATE FUNCTION ops.register_consumer(consumer text, queue text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO ops.processed_events (event_id, consumer, discarded)
    SELECT event_id, $1, true FROM ops.outbox WHERE discarded_at IS NOT NULL
    ON CONFLICT DO NOTHING;

    INSERT INTO ops.consumers (consumer, queue) VALUES ($1, regexp_replace($2, '^https?://.*/', ''))
    ON CONFLICT ON CONSTRAINT consumers_pkey DO UPDATE
    -- Failures are on record under the queue's name, so with another queue the mark no longer holds.
    SET queue = excluded.queue, handled_to = DEFAULT
    WHERE consumers.queue <> excluded.queue;
$$;

-- True once for each consumer and event, if the caller's transaction commits. While another
-- transaction has asked about the same event, it waits to learn whether that one commits.
CREATE FUNCTION ops.first_delivery(consumer text, event_id text) RETURNS boolean LANGUAGE sql AS $$
    WITH inserted AS (
        INSERT INTO ops.processed_events (consumer, event_id) VALUES ($1, $2)
        ON CONFLICT DO NOTHING RETURNING 1
    )
    SELECT EXISTS (SELECT FROM inserted)
$$;
