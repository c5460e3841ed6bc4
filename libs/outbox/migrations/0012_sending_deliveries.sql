-- What a relay does: it finds work, claims deliveries, sends them, and records the attempts. Each
-- call is a transaction of its own, so a destination that hangs holds no connection and no lock.
--
-- These tables are empty one minute and full the next, so their statistics always mislead. Each
-- function turns off the plans that suit a small table, and is left with the one that uses an index.

-- The latest time at which a delivery may be due, to be sent now. Only tests go to a subscription
-- that is not sending.
CREATE FUNCTION ops.due_by(subscription ops.subscriptions) RETURNS timestamptz LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN $1.state = 'active' AND $1.throttled_until <= now() AND $1.catch_up_after IS NULL
                THEN now() ELSE 'epoch' END
$$;

-- For the relay's own queue, or else for each subscription: its first new delivery from `from_position`,
-- and its first tracked one that is due from `from_time`.
CREATE FUNCTION ops.find_work(own_queue boolean, from_position bigint, from_time timestamptz)
RETURNS TABLE (destination integer, first_new bigint, first_due timestamptz, is_catching_up boolean)
LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
BEGIN
    RETURN QUERY
    SELECT id,
           (SELECT position FROM ops.new_deliveries n
            WHERE due_by > 'epoch' AND n.destination = id AND position >= from_position
            ORDER BY position LIMIT 1),
           (SELECT due_at FROM ops.tracked_deliveries t
            WHERE t.destination = id AND due_at BETWEEN from_time AND due_by ORDER BY due_at LIMIT 1),
           catches_up
    FROM (SELECT 0, now(), false WHERE own_queue
          UNION ALL
          SELECT subscription_id, ops.due_by(s), catch_up_after IS NOT NULL
          FROM ops.subscriptions s WHERE NOT own_queue) destinations (id, due_by, catches_up);
END $$;

-- Keeps operators out until the commit, and returns the subscription, if the destination is one.
--
-- The relays of an ordered subscription also take turns. Otherwise one could make a delivery wait for
-- its predecessor just as another finishes that, and nobody would release it. Producers take neither
-- lock: a new delivery is always due, and a relay decides whether it must wait.
--
-- The commit does not wait for the disk. If it is lost, its deliveries are sent again.
CREATE FUNCTION ops.lock_for_relay(destination integer) RETURNS ops.subscriptions LANGUAGE plpgsql AS $$
DECLARE
    subscription ops.subscriptions;
BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtext('nivaran subscription'), destination),
            set_config('synchronous_commit', 'off', true);
    IF destination > 0 THEN
        SELECT * INTO subscription FROM ops.subscriptions WHERE subscription_id = destination;
    END IF;
    IF subscription.ordered THEN
        PERFORM pg_advisory_xact_lock(hashtext('nivaran order'), destination);
    END IF;
    RETURN subscription;
END $$;

CREATE TYPE ops.tracked_claim AS (
    position   bigint,
    due_at     timestamptz,
    -- It was due, but must wait for an earlier delivery of its key, and is not in the claim.
    is_blocked boolean,
    failures   integer,
    resends    integer,
    tries      integer,
    is_test    boolean,
    is_hurried boolean
);

-- Takes up to `room` tracked deliveries that are due, after the given one.
CREATE FUNCTION ops.claim_tracked(id integer, is_ordered boolean, room integer, due_by timestamptz,
                                  after_time timestamptz, after_position bigint)
RETURNS SETOF ops.tracked_claim LANGUAGE plpgsql AS $$
BEGIN
    RETURN QUERY
    WITH due AS MATERIALIZED (
        SELECT d.position, d.due_at, d.key_hash, d.ctid AS place,
               CASE WHEN is_ordered THEN (
                   SELECT ready_at FROM ops.tracked_deliveries earlier
                   WHERE earlier.destination = id AND earlier.key_hash = d.key_hash
                     AND earlier.position < d.position AND earlier.finished_at IS NULL
                   ORDER BY earlier.position DESC LIMIT 1)
               END AS predecessor_ready_at
        FROM ops.tracked_deliveries d
        WHERE d.destination = id AND (d.due_at, d.position) > (after_time, after_position)
          AND d.due_at <= due_by
        ORDER BY d.due_at, d.position LIMIT room FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE ops.tracked_deliveries d
    SET due_at = NULL, may_hurry = false, is_claimed = predecessor_ready_at IS NULL,
        -- A delivery behind a delayed event is not late either.
        ready_at = greatest(d.ready_at, key_ready_at)
    FROM (SELECT *, max(predecessor_ready_at) OVER (PARTITION BY key_hash ORDER BY position) AS key_ready_at
          FROM due) due
    WHERE d.ctid = place
    RETURNING d.position, due.due_at, NOT d.is_claimed, d.failures, d.resends,
              jsonb_array_length(d.attempts), d.is_test, d.is_hurried;
END $$;

-- Claims up to `room` deliveries for `lease` seconds: tracked ones that are due, and new ones. While both
-- kinds wait, each gets half, so that no number of retries holds up new events. Each search starts after
-- the place that is given for it.
CREATE FUNCTION ops.claim_deliveries(
    id integer, claim_id bigint, lease float8, room integer, only_tests boolean,
    after_new bigint, after_time timestamptz, after_tracked bigint,
    OUT new_positions bigint[], OUT tracked jsonb, OUT is_more_left boolean)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
SET enable_hashjoin = off SET enable_mergejoin = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    subscription ops.subscriptions := ops.lock_for_relay(id);
    is_ordered boolean := subscription.ordered IS TRUE;
    due_by timestamptz := CASE WHEN only_tests THEN 'epoch' WHEN id = 0 THEN now()
                               ELSE ops.due_by(subscription) END;
    claimed bigint[];
    tracked_room integer := room;
    looked_at integer := 0;
BEGIN
    new_positions := '{}';
    tracked := '[]';
    -- Deliveries from before the subscription was ordered must be tracked before any can be sent.
    IF is_ordered THEN
        claimed := array(SELECT position FROM ops.new_deliveries WHERE destination = id
                         ORDER BY position LIMIT 1000);
        is_more_left := claimed <> '{}';
        IF is_more_left THEN
            PERFORM ops.track_deliveries(id, claimed);
            RETURN;
        END IF;
    END IF;

    IF EXISTS (SELECT FROM ops.tracked_deliveries
               WHERE destination = id AND due_at BETWEEN after_time AND due_by) THEN
        IF due_by > 'epoch' AND EXISTS (SELECT FROM ops.new_deliveries
                                        WHERE destination = id AND position > after_new) THEN
            -- Chance decides which kind gets the odd one.
            tracked_room := (room + (claim_id & 1)) / 2;
        END IF;
        SELECT coalesce(jsonb_agg(taken), '[]'), count(*), array_agg(position) FILTER (WHERE NOT is_blocked)
        INTO tracked, looked_at, claimed
        FROM ops.claim_tracked(id, is_ordered, tracked_room, due_by, after_time, after_tracked) taken;
    END IF;
    IF due_by > 'epoch' AND NOT is_ordered THEN
        WITH taken AS (
            DELETE FROM ops.new_deliveries WHERE ctid = ANY(array(
                SELECT ctid FROM ops.new_deliveries WHERE destination = id AND position > after_new
                ORDER BY position LIMIT room - looked_at FOR UPDATE SKIP LOCKED))
            RETURNING position
        )
        SELECT coalesce(array_agg(position), '{}') INTO new_positions FROM taken;
    END IF;
    is_more_left := looked_at = tracked_room OR looked_at + cardinality(new_positions) = room;
    claimed := claimed || new_positions;
    IF claimed <> '{}' THEN
        INSERT INTO ops.claims VALUES (claim_id, clock_timestamp() + make_interval(secs => lease), id, claimed);
    END IF;
END $$;

-- Adds an attempt, if there was one, and keeps the latest 20.
CREATE FUNCTION ops.with_attempt(attempts jsonb, attempt jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
    SELECT coalesce(CASE WHEN jsonb_array_length($1) < 20 THEN $1 ELSE $1 - 0 END
                    || jsonb_strip_nulls(jsonb_build_object('at', now()) || $2), $1)
$$;

-- Records deliveries that were not accepted. `failed` is an array of objects with the fields below.
CREATE FUNCTION ops.record_failures(id integer, failed jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.tracked_deliveries d
    SET state = f.state, is_claimed = false, is_hurried = is_hurried AND f.attempt IS NULL,
        -- An event that always fails is not tried again at every other event's success.
        may_hurry = f.may_hurry AND NOT (is_hurried AND hurries >= 3),
        hurries = CASE WHEN is_hurried THEN hurries ELSE 0 END,
        failures = failures + f.uses_retry::int,
        -- One that was not even tried stays due, behind where this relay has come to.
        due_at = CASE WHEN f.attempt IS NULL THEN to_timestamp(CASE WHEN is_test THEN 0 ELSE 1 END)
                      ELSE now() + make_interval(secs => f.pause) END,
        finished_at = CASE f.state WHEN 'discarded' THEN now() END,
        attempts = ops.with_attempt(attempts, f.attempt)
    FROM jsonb_to_recordset(failed)
        AS f (position bigint, state text, pause float8, uses_retry boolean, may_hurry boolean, attempt jsonb)
    WHERE d.position = f.position AND d.destination = id;

    UPDATE ops.subscriptions
    SET (last_error, state, throttled_until) = (
            SELECT (array_agg(attempt ->> 'cause' ORDER BY disables DESC))[1],
                   CASE WHEN bool_or(disables) THEN 'disabled' ELSE state END,
                   greatest(throttled_until, now() + make_interval(secs => max(throttle)))
            FROM jsonb_to_recordset(failed) AS f (attempt jsonb, disables boolean, throttle float8)
            WHERE attempt IS NOT NULL),
        last_error_at = now(), is_failing = true
    WHERE subscription_id = id AND failed @? '$[*].attempt.cause';
END $$;

-- Takes the attempted deliveries out of their claims, and records what became of them. One that is in
-- none of these claims any more is ignored: its claim ran out, or an operator gave it up.
-- `ends_outage` says that one was accepted after the subscription had begun to fail. Returns whether
-- other deliveries have become due.
CREATE FUNCTION ops.record_attempts(id integer, claim_ids bigint[], accepted bigint[], statuses integer[],
                                    failed jsonb, ends_outage boolean)
RETURNS boolean LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off
SET enable_hashjoin = off SET enable_mergejoin = off SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    subscription ops.subscriptions := ops.lock_for_relay(id);
    failed_positions bigint[];
    claim ops.claims;
    held bigint[];
    key_hashes bigint[];
    has_more boolean := false;
BEGIN
    IF failed <> '[]' THEN
        held := array(SELECT unnest(positions)
                      FROM (SELECT positions FROM ops.claims WHERE claim_id = ANY(claim_ids) FOR UPDATE) c);
        SELECT coalesce(jsonb_agg(failure), '[]'), array_agg(position) INTO failed, failed_positions
        FROM jsonb_array_elements(failed) failure, cast(failure ->> 'position' AS bigint) AS p (position)
        WHERE position = ANY(held);
        PERFORM ops.track_claimed(id, failed_positions);
        held := NULL;
    END IF;
    FOR claim IN DELETE FROM ops.claims WHERE claim_id = ANY(claim_ids) RETURNING * LOOP
        held := held || claim.positions;
        claim.positions := array(SELECT unnest(claim.positions)
                                 EXCEPT SELECT unnest(accepted || failed_positions));
        IF claim.positions <> '{}' THEN
            INSERT INTO ops.claims VALUES (claim.*);
        END IF;
    END LOOP;

    -- IS TRUE makes the test a lookup in a hash table.
    WITH logged AS (
        INSERT INTO ops.sends (sent_at, block, destination, status, positions)
        SELECT now(), ops.block_of(position), id, status, array_agg(position)
        FROM unnest(accepted, statuses) AS a (position, status)
        WHERE (position IN (SELECT unnest(held))) IS TRUE
        GROUP BY 2, 4 ORDER BY 2
        RETURNING positions
    )
    SELECT array(SELECT unnest(positions) FROM logged) INTO held;
    IF id = 0 THEN
        UPDATE ops.outbox SET published_at = now() WHERE position = ANY(held);
    END IF;
    IF EXISTS (SELECT FROM ops.tracked_deliveries WHERE position = ANY(held) AND destination = id) THEN
        -- The send says all there is to say of a delivery that was accepted at its first try.
        WITH forgotten AS (
            DELETE FROM ops.tracked_deliveries
            WHERE position = ANY(held) AND destination = id AND attempts = '[]' AND resends + losses = 0
            RETURNING key_hash
        ),
        kept AS (
            UPDATE ops.tracked_deliveries
            SET state = 'delivered', is_claimed = false, finished_at = now(),
                attempts = ops.with_attempt(attempts, jsonb_build_object(
                    'status', statuses[array_position(accepted, position)]))
            WHERE position = ANY(held) AND destination = id AND (attempts <> '[]' OR resends + losses > 0)
            RETURNING key_hash
        )
        SELECT array(TABLE forgotten UNION ALL TABLE kept) INTO key_hashes;
        IF subscription.ordered THEN
            has_more := ops.release_next_deliveries(id, key_hashes);
        END IF;
    END IF;
    IF ends_outage AND subscription.is_failing THEN
        has_more := ops.hurry_deliveries(id, false) <> '{}' OR has_more;
    END IF;
    IF failed <> '[]' THEN
        PERFORM ops.record_failures(id, failed);
    END IF;
    RETURN has_more;
END $$;

-- Makes the deliveries of each claim that has run out due again.
CREATE FUNCTION ops.release_expired_claims() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    claim ops.claims;
BEGIN
    FOR claim IN SELECT * FROM ops.claims WHERE expires_at <= now() FOR UPDATE SKIP LOCKED LOOP
        -- An operator who holds the lock may be waiting for this row.
        CONTINUE WHEN NOT pg_try_advisory_xact_lock_shared(hashtext('nivaran subscription'), claim.destination);
        PERFORM ops.track_claimed(claim.destination, claim.positions);
        UPDATE ops.tracked_deliveries
        SET is_claimed = false, due_at = CASE WHEN is_test THEN 'epoch' ELSE now() END
        WHERE position = ANY(claim.positions) AND destination = claim.destination AND is_claimed;
        DELETE FROM ops.claims WHERE claim_id = claim.claim_id;
    END LOOP;
END $$;
