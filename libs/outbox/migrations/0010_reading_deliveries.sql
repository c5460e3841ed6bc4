-- What has become of deliveries and events, put together from the tables that hold them.
--
-- OFFSET 0 keeps a subquery a lookup of one event, where the planner might read a whole table.

CREATE VIEW ops.destinations (id) AS SELECT 0 UNION ALL SELECT subscription_id FROM ops.subscriptions;

CREATE FUNCTION ops.last_send() RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT max((SELECT max(send_id) FROM ops.sends WHERE destination = id)) FROM ops.destinations
$$;

-- The last event and the last send from before the clock stepped back.
ALTER TABLE ops.clock_steps ADD position bigint, ADD send_id bigint;

-- Since when an event has waited, by the clock as it now is.
CREATE FUNCTION ops.waiting_since("position" bigint) RETURNS timestamptz LANGUAGE sql STABLE AS $$
    SELECT greatest(not_before, least(now(), created_at - coalesce(
        (SELECT sum(step) FROM ops.clock_steps c WHERE c.position >= $1), '0')))
    FROM ops.outbox o WHERE o.position = $1
$$;

CREATE VIEW ops.sent_events AS
SELECT destination, send_id, sent_at, block, position FROM ops.sends, unnest(positions) AS sent (position);

-- The deliveries that are pending or have failed. Only a tracked one has a `ready_at`.
CREATE VIEW ops.unfinished_deliveries AS
SELECT destination, position, state, ready_at FROM ops.tracked_deliveries
WHERE state IN ('pending', 'failed')
UNION ALL
SELECT destination, position, 'pending', NULL FROM ops.new_deliveries
UNION ALL
SELECT destination, position, 'pending', NULL FROM ops.claims c, unnest(positions) AS claimed (position)
WHERE NOT EXISTS (SELECT FROM ops.tracked_deliveries t
                  WHERE (t.position, t.destination) = (claimed.position, c.destination) OFFSET 0);

-- One delivery, or no row if the destination does not get the event.
CREATE FUNCTION ops.delivery(destination integer, "position" bigint)
RETURNS TABLE (state text, due_at timestamptz, is_claimed boolean, finished_at timestamptz, attempts jsonb)
LANGUAGE sql STABLE AS $$
    SELECT state, due_at, is_claimed, finished_at, attempts FROM ops.tracked_deliveries t
    WHERE t.position = $2 AND t.destination = $1
    UNION ALL
    SELECT 'pending', now(), false, NULL, '[]' FROM ops.new_deliveries n
    WHERE n.destination = $1 AND n.position = $2
    UNION ALL
    SELECT 'delivered', NULL, false, sent_at,
           jsonb_build_array(jsonb_strip_nulls(jsonb_build_object('at', sent_at, 'status', status)))
    FROM ops.sends s WHERE s.destination = $1 AND block = ops.block_of($2) AND $2 = ANY(positions)
    UNION ALL
    SELECT 'pending', NULL, true, NULL, '[]' FROM ops.claims c
    WHERE c.destination = $1 AND $2 = ANY(positions)
    LIMIT 1
$$;

-- The subscriptions' deliveries. It is quick for a given position, and slow to read whole.
CREATE VIEW ops.deliveries AS
SELECT position, subscription_id, delivery.*
FROM ops.outbox, ops.subscriptions, ops.delivery(subscription_id, position) delivery;

CREATE FUNCTION ops.backlog(destination integer)
RETURNS TABLE (pending bigint, delayed bigint, failed bigint, pending_since timestamptz, failed_since timestamptz)
LANGUAGE sql STABLE AS $$
    SELECT count(*) FILTER (WHERE state = 'pending' AND (ready_at > now()) IS NOT TRUE),
           count(*) FILTER (WHERE state = 'pending' AND ready_at > now()),
           count(*) FILTER (WHERE state = 'failed'),
           least(min(ready_at) FILTER (WHERE state = 'pending' AND ready_at <= now()),
                 ops.waiting_since(min(position) FILTER (WHERE ready_at IS NULL))),
           min(ready_at) FILTER (WHERE state = 'failed')
    FROM ops.unfinished_deliveries d WHERE d.destination = $1
$$;

CREATE VIEW ops.event_states AS
SELECT o.*,
       CASE WHEN o.discarded_at IS NOT NULL THEN 'discarded'
            WHEN o.subscriptions_only THEN (
                SELECT CASE WHEN bool_or(d.state = 'failed') THEN 'failing'
                            WHEN bool_or(d.state = 'pending') THEN 'published'
                            WHEN bool_or(d.state = 'delivered') THEN 'processed'
                            ELSE 'discarded' END
                FROM ops.subscriptions, ops.delivery(subscription_id, o.position) d)
            WHEN o.published_at IS NULL THEN coalesce((
                SELECT 'parked' FROM ops.tracked_deliveries t
                WHERE t.position = o.position AND destination = 0 AND state = 'failed'), 'pending')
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
       END AS state
FROM ops.outbox o;

-- The events that a destination has accepted, and that its consumer has yet to process. An event
-- that is being sent again, or has been given up, is not among them.
CREATE FUNCTION ops.unprocessed_events(consumer text, destination integer)
RETURNS TABLE (send_id bigint, block bigint, "position" bigint, event_id text) LANGUAGE sql STABLE AS $$
    SELECT send_id, block, s.position, event_id
    FROM ops.sent_events s, LATERAL (
        SELECT event_id FROM ops.outbox o
        WHERE o.position = s.position AND event_type <> 'SubscriptionTested'
          AND NOT EXISTS (SELECT FROM ops.processed_events p
                          WHERE p.event_id = o.event_id AND p.consumer = $1 OFFSET 0)
          AND NOT EXISTS (SELECT FROM ops.tracked_deliveries t
                          WHERE t.position = o.position AND t.destination = $2
                            AND state <> 'delivered' OFFSET 0)
        OFFSET 0) event
    WHERE s.destination = $2
$$;

-- Those of them, on the relay's own queue, that lie after the consumer's checkpoint and have no
-- failure on record.
CREATE FUNCTION ops.unhandled_events(consumer text, queue text, handled_send bigint)
RETURNS TABLE (send_id bigint, "position" bigint) LANGUAGE sql STABLE AS $$
    SELECT send_id, position FROM ops.unprocessed_events($1, 0) e
    WHERE send_id > $3
      AND NOT EXISTS (SELECT FROM ops.failed_messages f
                      WHERE f.message_key = e.event_id AND f.queue = $2
                        AND f.state IN ('retrying', 'dead') OFFSET 0)
$$;

-- How far a checkpoint may go in one step from the send `after`: over at most 1,000 events of each
-- destination, and only over sends before the time `sent_before`. Null if nothing stops it.
CREATE FUNCTION ops.next_checkpoint(destinations integer[], after bigint, sent_before timestamptz)
RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT min(send_id) - 1
    FROM unnest($1) AS wanted, LATERAL (
        SELECT send_id
        FROM (SELECT send_id, sent_at,
                     sum(cardinality(positions)) OVER (ORDER BY send_id ROWS UNBOUNDED PRECEDING) AS events
              FROM ops.sends WHERE destination = wanted AND send_id > $2) next
        WHERE events > 1000
           OR least(sent_at, (SELECT min(corrected_at) FROM ops.clock_steps c
                              WHERE c.send_id >= next.send_id)) >= $3
        LIMIT 1) first_left_out
$$;
