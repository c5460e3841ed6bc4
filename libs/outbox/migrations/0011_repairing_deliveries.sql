-- What an operator, or reconciliation, does to deliveries. Each function takes the destination's
-- lock, which waits for the relays' statements and keeps them out until the commit.

ALTER FUNCTION ops.lock_subscription RENAME TO lock_destination;

-- Gives each of these deliveries a tracked row, if it has none.
CREATE FUNCTION ops.track_deliveries(destination integer, positions bigint[]) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    WITH moved AS (
        DELETE FROM ops.new_deliveries n WHERE n.destination = $1 AND position = ANY($2)
    )
    INSERT INTO ops.tracked_deliveries (position, destination, key_hash, ready_at, state, due_at,
                                        is_claimed, finished_at, attempts)
    SELECT position, $1, ops.key_hash(ordering_key, aggregate_id), ops.waiting_since(position), delivery.*
    FROM ops.outbox, ops.delivery($1, position) delivery WHERE position = ANY($2)
    ON CONFLICT DO NOTHING;
END $$;

-- The same for deliveries that are known to be in a claim, which need not be searched for.
CREATE FUNCTION ops.track_claimed(destination integer, positions bigint[]) RETURNS void
LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ops.tracked_deliveries (position, destination, key_hash, ready_at, is_claimed)
    SELECT claimed, $1,
           coalesce((SELECT ops.key_hash(ordering_key, aggregate_id) FROM ops.outbox
                     WHERE position = claimed), 0),
           coalesce(ops.waiting_since(claimed), now()), true
    FROM unnest($2) AS claimed
    ON CONFLICT DO NOTHING;
END $$;

-- Makes the first unfinished delivery of each key due, if it was waiting for an earlier one, and
-- tells whether any was. Call it after finishing deliveries of those keys.
CREATE FUNCTION ops.release_next_deliveries(destination integer, key_hashes bigint[])
RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.tracked_deliveries d
    SET due_at = greatest(now(), (SELECT not_before FROM ops.outbox o WHERE o.position = d.position))
    WHERE d.destination = $1 AND d.position = ANY(array(
        SELECT first.position
        FROM unnest($2) AS finished (key_hash),
             LATERAL (SELECT f.position, f.state, f.due_at, f.is_claimed FROM ops.tracked_deliveries f
                      WHERE f.destination = $1 AND f.key_hash = finished.key_hash
                        AND f.finished_at IS NULL
                      ORDER BY f.position LIMIT 1) first
        WHERE first.state = 'pending' AND first.due_at IS NULL AND NOT first.is_claimed));
    RETURN FOUND;
END $$;

-- Works out again until when these keys' deliveries count as delayed. In an ordered subscription that is
-- for as long as an earlier one of the key does.
CREATE FUNCTION ops.redate_keys(destination integer, key_hashes bigint[]) RETURNS void LANGUAGE sql AS $$
    UPDATE ops.tracked_deliveries d SET ready_at = key_ready_at
    FROM (SELECT position, CASE WHEN (SELECT ordered FROM ops.subscriptions WHERE subscription_id = $1)
                                THEN max(since) OVER (PARTITION BY key_hash ORDER BY position) ELSE since END
          FROM ops.tracked_deliveries t, ops.waiting_since(position) since
          WHERE t.destination = $1 AND key_hash = ANY($2) AND finished_at IS NULL) k (position, key_ready_at)
    WHERE d.destination = $1 AND d.position = k.position AND d.ready_at > greatest(clock_timestamp(), key_ready_at)
$$;

-- Gives up those of the deliveries that are unfinished, and returns their positions. The result of
-- one that is being sent will be ignored.
CREATE FUNCTION ops.discard_deliveries(destination integer, positions bigint[]) RETURNS bigint[]
LANGUAGE plpgsql AS $$
DECLARE
    discarded bigint[];
    key_hashes bigint[];
    delayed_keys bigint[];
BEGIN
    PERFORM ops.lock_destination($1);
    PERFORM ops.track_deliveries($1, $2);
    UPDATE ops.claims c SET positions = array(SELECT unnest(c.positions) EXCEPT SELECT unnest($2))
    WHERE c.destination = $1 AND c.positions && $2;
    WITH changed AS (
        UPDATE ops.tracked_deliveries d
        SET state = 'discarded', finished_at = now(), due_at = NULL, is_claimed = false, may_hurry = false
        WHERE d.destination = $1 AND d.position = ANY($2) AND d.state IN ('pending', 'failed')
        RETURNING d.position, d.key_hash, d.ready_at
    )
    SELECT array_agg(position), array_agg(key_hash), array_agg(key_hash) FILTER (WHERE ready_at > now())
    INTO discarded, key_hashes, delayed_keys FROM changed;
    PERFORM ops.redate_keys($1, delayed_keys);
    PERFORM ops.release_next_deliveries($1, key_hashes);
    RETURN coalesce(discarded, '{}');
END $$;

-- Has the deliveries sent again, each with all its retries, and returns their positions. One that is
-- being sent right now is left alone, and a delayed event keeps its delay. If they `were_lost`, each
-- waits longer with each loss: not at all, and then for 1, 3, 7 … seconds, up to an hour.
CREATE FUNCTION ops.resend_deliveries(destination integer, positions bigint[], were_lost boolean)
RETURNS bigint[] LANGUAGE plpgsql AS $$
DECLARE
    resent bigint[];
BEGIN
    PERFORM ops.lock_destination($1);
    PERFORM ops.track_deliveries($1, $2);
    WITH changed AS (
        UPDATE ops.tracked_deliveries d
        SET state = 'pending', finished_at = NULL, resends = resends + 1, losses = losses + $3::int,
            may_hurry = false, is_hurried = false,
            -- The relay's own queue has no retries to use up, and shows all of an event's failures.
            failures = CASE $1 WHEN 0 THEN failures ELSE 0 END,
            (ready_at, due_at) = (
                SELECT CASE state WHEN 'pending' THEN ready_at ELSE due END,
                       due + $3::int * make_interval(secs => least(2 ^ least(losses, 20) - 1, 3600))
                FROM greatest(now(), (SELECT not_before FROM ops.outbox o WHERE o.position = d.position)) due)
        WHERE d.destination = $1 AND d.position = ANY($2) AND NOT is_claimed
          AND (NOT $3 OR state = 'delivered')
        RETURNING d.position
    )
    SELECT coalesce(array_agg(position), '{}') INTO resent FROM changed;
    IF $1 = 0 THEN
        UPDATE ops.outbox SET published_at = NULL WHERE position = ANY(resent);
    END IF;
    RETURN resent;
END $$;

-- Makes up to 10,000 deliveries that wait for a retry due now, and returns their positions. Unless it
-- is for `all_of_them`, it passes over those for which the subscriber named a time, and those that
-- have been hurried three times in a row. If more may be left, the next success goes on with them.
CREATE FUNCTION ops.hurry_deliveries(destination integer, all_of_them boolean) RETURNS bigint[]
LANGUAGE plpgsql AS $$
DECLARE
    hurried bigint[];
BEGIN
    WITH changed AS (
        UPDATE ops.tracked_deliveries d
        SET due_at = now(), may_hurry = false, is_hurried = true, hurries = hurries + (NOT $2)::int
        WHERE d.destination = $1 AND d.position = ANY(array(
            (SELECT position FROM ops.tracked_deliveries w
             WHERE NOT $2 AND w.destination = $1 AND may_hurry LIMIT 10000)
            UNION ALL
            (SELECT position FROM ops.tracked_deliveries w
             WHERE $2 AND w.destination = $1 AND due_at > now() AND ready_at <= now() LIMIT 10000)))
          -- A relay may have claimed it meanwhile. IS NOT NULL would tempt the planner to another index.
          AND num_nonnulls(due_at) = 1
        RETURNING d.position
    )
    SELECT coalesce(array_agg(position), '{}') INTO hurried FROM changed;
    UPDATE ops.subscriptions SET is_failing = cardinality(hurried) = 10000 WHERE subscription_id = $1;
    RETURN hurried;
END $$;
