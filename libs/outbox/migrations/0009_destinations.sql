-- A destination is a subscription, by its id, or the relay's own queue, which is number 0. A delivery
-- is one event on its way to one destination. Most go through three narrow tables:
--
--     ops.new_deliveries  ->  ops.claims  ->  ops.sends
--
-- Only one about which there is more to say gets a row in ops.tracked_deliveries: it is delayed or
-- ordered, has failed, or an operator has touched it. Such a row outranks the other tables.
--
-- No table has a foreign key, since each producer would lock the subscription's row. What a deleted
-- subscription leaves is ignored, and pruned.

DROP VIEW ops.event_states;
DROP TRIGGER schedule_event ON ops.outbox;
DROP TRIGGER count_events ON ops.outbox;
DROP FUNCTION ops.schedule_event, ops.count_events, ops.unhandled_events, ops.handled_by_all_to,
              ops.discard_deliveries, ops.resend_deliveries, ops.release_next_deliveries;

CREATE TABLE ops.new_deliveries (
    position    bigint NOT NULL,
    destination integer NOT NULL,
    PRIMARY KEY (destination, position)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000, vacuum_truncate = off);

-- Deliveries that a relay is sending. It renews the claim for as long as it lives.
CREATE TABLE ops.claims (
    -- The relay picks it at random, so no number comes again after a failover.
    claim_id    bigint PRIMARY KEY,
    expires_at  timestamptz NOT NULL,
    destination integer NOT NULL,
    positions   bigint[] NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000, vacuum_truncate = off,
        toast_tuple_target = 8000);

-- Deliveries that were accepted together. A row holds positions of one block, which finds it again.
CREATE TABLE ops.sends (
    send_id     bigint GENERATED ALWAYS AS IDENTITY,
    sent_at     timestamptz NOT NULL,
    block       bigint NOT NULL,
    destination integer NOT NULL,
    -- A webhook's answer.
    status      integer,
    positions   bigint[] NOT NULL,
    PRIMARY KEY (destination, send_id)
) WITH (toast_tuple_target = 8000);

CREATE INDEX sends_by_block ON ops.sends (destination, block);
ALTER TABLE ops.claims ALTER positions SET STORAGE EXTERNAL;
ALTER TABLE ops.sends ALTER positions SET STORAGE PLAIN;

CREATE FUNCTION ops.block_of(bigint) RETURNS bigint LANGUAGE sql IMMUTABLE AS 'SELECT $1 / 256';

ALTER TABLE ops.deliveries RENAME TO tracked_deliveries;
ALTER TABLE ops.tracked_deliveries RENAME subscription_id TO destination;
DROP INDEX ops.deliveries_due, ops.deliveries_tests, ops.deliveries_delivered, ops.deliveries_finished;
ALTER TABLE ops.tracked_deliveries
    DROP lease,
    -- It is in a claim, and so has no due time.
    ADD is_claimed boolean NOT NULL DEFAULT false,
    -- How often its consumer has found it missing from the queue.
    ADD losses integer NOT NULL DEFAULT 0,
    -- Its next try is brought forward if the destination accepts something else.
    ADD may_hurry boolean NOT NULL DEFAULT false,
    -- That has happened, so the next try uses up no retry.
    ADD is_hurried boolean NOT NULL DEFAULT false,
    -- How often others' successes have hurried it since its last try by the schedule.
    ADD hurries integer NOT NULL DEFAULT 0;

-- A test is due at the epoch, so it goes first, and alone when its subscription is paused.
UPDATE ops.tracked_deliveries SET due_at = 'epoch' WHERE is_test AND due_at IS NOT NULL;
UPDATE ops.tracked_deliveries SET may_hurry = true WHERE failures > 0 AND due_at > now();

-- A delivery has failed, and none has been accepted since.
ALTER TABLE ops.subscriptions ADD is_failing boolean NOT NULL DEFAULT false;
UPDATE ops.subscriptions SET is_failing = true WHERE last_error IS NOT NULL;

-- The state of the relay's own queue moves out of the events' rows.
INSERT INTO ops.tracked_deliveries (position, destination, key_hash, state, ready_at, due_at, failures,
                                    losses, attempts, finished_at)
SELECT position, 0, ops.key_hash(ordering_key, aggregate_id),
       CASE WHEN discarded_at IS NOT NULL THEN 'discarded' WHEN parked_at IS NOT NULL THEN 'failed'
            WHEN published_at IS NOT NULL THEN 'delivered' ELSE 'pending' END,
       greatest(created_at, not_before), next_attempt_at, failed_sends, republished,
       CASE WHEN last_error IS NULL THEN '[]' ELSE jsonb_build_array(jsonb_build_object(
           'at', coalesce(parked_at, created_at), 'cause', last_error)) END
       || CASE WHEN published_at IS NULL THEN '[]'
               ELSE jsonb_build_array(jsonb_build_object('at', published_at)) END,
       coalesce(discarded_at, published_at)
FROM ops.outbox
WHERE NOT subscriptions_only
  AND (failed_sends > 0 OR republished > 0 OR num_nonnulls(last_error, parked_at, discarded_at) > 0
       OR next_attempt_at > now());

INSERT INTO ops.new_deliveries
SELECT position, 0 FROM ops.outbox o
WHERE next_attempt_at IS NOT NULL
  AND NOT EXISTS (SELECT FROM ops.tracked_deliveries t WHERE (t.position, destination) = (o.position, 0));

INSERT INTO ops.sends (sent_at, block, destination, positions)
SELECT max(sent_at), ops.block_of(position), destination, array_agg(position ORDER BY position)
FROM (SELECT published_at, position, 0 FROM ops.outbox WHERE published_at IS NOT NULL
      UNION ALL
      SELECT finished_at, position, destination FROM ops.tracked_deliveries
      WHERE state = 'delivered' AND destination > 0) sent (sent_at, position, destination)
GROUP BY 2, 3 ORDER BY 1;

CREATE INDEX deliveries_due ON ops.tracked_deliveries (destination, due_at, position)
    WHERE due_at IS NOT NULL;
CREATE INDEX deliveries_to_hurry ON ops.tracked_deliveries (destination) WHERE may_hurry;

-- A consumer's checkpoints count sends, which no clock can put out of order.
ALTER TABLE ops.consumers
    -- It has processed each event of the sends up to this one, or has a failure of it on record.
    ADD handled_send bigint NOT NULL DEFAULT 0,
    -- The sends up to this one have been checked for lost events.
    ADD reconciled_send bigint NOT NULL DEFAULT 0;
UPDATE ops.consumers SET
    handled_send = (SELECT coalesce(max(send_id), 0) FROM ops.sends WHERE sent_at <= handled_to),
    reconciled_send = (SELECT coalesce(max(send_id), 0) FROM ops.sends
                       WHERE sent_at < reconciled_to - interval '1 minute');
ALTER TABLE ops.consumers DROP handled_to, DROP reconciled_to;

-- published_at is in no index, and half of each page is left free. So setting it writes to the row's
-- own page alone.
DROP INDEX ops.outbox_published, ops.outbox_subscriptions_only;
ALTER TABLE ops.outbox
    DROP next_attempt_at, DROP failed_sends, DROP last_error, DROP parked_at, DROP republished,
    SET (fillfactor = 48);
ALTER INDEX ops.outbox_pkey RESET (fillfactor);
ALTER INDEX ops.outbox_position_key RESET (fillfactor);
ALTER INDEX ops.outbox_by_aggregate RESET (fillfactor);

DO $$
BEGIN
    ALTER TABLE ops.outbox ALTER payload SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported OR syntax_error THEN
    -- This server has only its own, slower method.
END $$;

-- Pruning passes each event once with `position`, and goes round those that were held with this.
ALTER TABLE ops.prune_cursor ADD held_position bigint NOT NULL DEFAULT 0;

-- It runs with its owner's rights, so a producer needs only INSERT on ops.outbox.
CREATE OR REPLACE FUNCTION ops.add_deliveries() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    WITH counted AS (
        INSERT INTO ops.event_counts
        SELECT date_trunc('minute', created_at), count(*) FROM new_events
        WHERE created_at > now() - interval '1 hour' GROUP BY 1
    )
    INSERT INTO ops.new_deliveries
    SELECT position, 0 FROM new_events
    WHERE NOT subscriptions_only AND published_at IS NULL AND (not_before > now()) IS NOT TRUE;

    IF EXISTS (SELECT FROM ops.subscriptions UNION ALL SELECT FROM new_events WHERE not_before > now()) THEN
        -- One statement, so that both inserts agree on which subscriptions are ordered.
        WITH wanted AS (
            SELECT position, subscription_id AS destination, ordering_key, aggregate_id, not_before,
                   ordered OR (not_before > now()) IS TRUE AS is_tracked
            FROM new_events JOIN ops.subscribed USING (event_type)
            UNION ALL
            SELECT position, 0, ordering_key, aggregate_id, not_before, true
            FROM new_events WHERE NOT subscriptions_only AND not_before > now()
        ),
        untracked AS (
            INSERT INTO ops.new_deliveries SELECT position, destination FROM wanted WHERE NOT is_tracked
        )
        INSERT INTO ops.tracked_deliveries (position, destination, key_hash, ready_at, due_at)
        SELECT position, destination, ops.key_hash(ordering_key, aggregate_id),
               greatest(now(), not_before), greatest(now(), not_before)
        FROM wanted WHERE is_tracked;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE VIEW ops.subscribed AS
SELECT subscription_id, event_type, ordered
FROM ops.subscriptions, unnest(types) AS event_type
WHERE event_type NOT IN (SELECT t.event_type FROM ops.event_types t WHERE NOT subscribable);

CREATE OR REPLACE FUNCTION ops.register_consumer(consumer text, queue text) RETURNS void LANGUAGE sql AS $$
    INSERT INTO ops.processed_events (event_id, consumer, discarded)
    SELECT event_id, $1, true FROM ops.outbox WHERE discarded_at IS NOT NULL
    ON CONFLICT DO NOTHING;

    INSERT INTO ops.consumers (consumer, queue) VALUES ($1, regexp_replace($2, '^https?://.*/', ''))
    ON CONFLICT ON CONSTRAINT consumers_pkey DO UPDATE
    -- Failures are on record under the queue's name, so with another queue the checkpoint no longer holds.
    SET queue = excluded.queue, handled_send = DEFAULT
    WHERE consumers.queue <> excluded.queue;
$$;
