-- What lets health, statistics and pruning cost the same however large the outbox is.

-- The events published after `since` that the consumer has neither processed nor failed. Its mark,
-- ops.consumers.handled_to, stops before the first. OFFSET 0 keeps each test a lookup of one event.
CREATE FUNCTION ops.unhandled_events(consumer text, queue text, since timestamptz)
RETURNS SETOF ops.outbox LANGUAGE sql STABLE AS $$
    SELECT * FROM ops.outbox o
    WHERE published_at > $3
      AND NOT EXISTS (SELECT FROM ops.processed_events p
                      WHERE p.event_id = o.event_id AND p.consumer = $1 OFFSET 0)
      AND NOT EXISTS (SELECT FROM ops.failed_messages f
                      WHERE f.message_key = o.event_id AND f.queue = $2
                        AND f.state IN ('retrying', 'dead') OFFSET 0)
$$;

-- The events that are published after this time may still be on their way to some consumer.
CREATE FUNCTION ops.handled_by_all_to() RETURNS timestamptz LANGUAGE sql STABLE AS $$
    SELECT coalesce(min(handled_to), 'epoch')
    FROM ops.consumers JOIN ops.relay_consumers USING (consumer)
$$;

-- Pruning goes round the outbox, and continues after this position.
CREATE TABLE ops.prune_cursor (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    position bigint NOT NULL
);

INSERT INTO ops.prune_cursor (position) VALUES (0);

-- Producers only ever add rows, so they never wait for each other. Upkeep folds them into one for
-- each minute.
CREATE TABLE ops.event_counts (minute timestamptz NOT NULL, events bigint NOT NULL);

-- It runs with its owner's rights, so a producer needs only INSERT on ops.outbox.
CREATE FUNCTION ops.count_events() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    INSERT INTO ops.event_counts
    SELECT date_trunc('minute', created_at), count(*) FROM new_events
    WHERE created_at > now() - interval '1 hour' GROUP BY 1;
    RETURN NULL;
END $$;

REVOKE EXECUTE ON FUNCTION ops.count_events FROM PUBLIC;

CREATE TRIGGER count_events AFTER INSERT ON ops.outbox REFERENCING NEW TABLE AS new_events
    FOR EACH STATEMENT EXECUTE FUNCTION ops.count_events();

-- An event of the last hour is unpublished, or got its state in the last hour.
INSERT INTO ops.event_counts
SELECT date_trunc('minute', created_at), count(*) FROM ops.outbox
WHERE created_at > now() - interval '1 hour'
  AND (published_at > now() - interval '1 hour' OR discarded_at > now() - interval '1 hour'
       OR next_attempt_at IS NOT NULL OR parked_at IS NOT NULL)
GROUP BY 1;
