-- An event is written once. Each subscription that wants it gets a narrow row in ops.deliveries,
-- in the same commit. The relay's own queue is no subscription: its state stays in ops.outbox.

CREATE TABLE ops.subscriptions (
    -- Never used twice, so a subscription that is deleted and made again starts afresh.
    subscription_id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name            text COLLATE "C" NOT NULL UNIQUE,
    kind            text NOT NULL CHECK (kind IN ('webhook', 'sqs', 'postgres')),
    url             text CHECK ((url IS NULL) = (kind = 'postgres')),
    types           text[] NOT NULL,
    ordered         boolean NOT NULL,
    -- The pauses between tries, as they were written. Null means the relay's setting.
    retries         text[],
    state           text NOT NULL DEFAULT 'active' CHECK (state IN ('active', 'paused', 'disabled')),
    -- While not null, events after this position may still lack their deliveries, and none is sent.
    catch_up_after  bigint,
    -- The subscriber has asked for a pause until then.
    throttled_until timestamptz NOT NULL DEFAULT 'epoch',
    last_error      text,
    last_error_at   timestamptz,
    created_at      timestamptz NOT NULL DEFAULT now()
);

-- Signing needs the secret itself, so it cannot be stored as a hash.
CREATE TABLE ops.subscription_secrets (
    subscription_id integer NOT NULL REFERENCES ops.subscriptions ON DELETE CASCADE,
    secret          bytea NOT NULL,
    -- Null for the current one.
    expires_at      timestamptz,
    PRIMARY KEY (subscription_id, secret)
);

-- There is no foreign key, since each producer would lock the subscription's row. The deliveries of
-- a deleted subscription are ignored, and are pruned with their events.
CREATE TABLE ops.deliveries (
    position        bigint NOT NULL,
    subscription_id integer NOT NULL,
    -- Of the ordering key. If two keys collide, they only wait for each other.
    key_hash        bigint NOT NULL,
    state           text NOT NULL DEFAULT 'pending'
                        CHECK (state IN ('pending', 'failed', 'delivered', 'discarded')),
    -- When it could first have been sent. Its lateness counts from here.
    ready_at        timestamptz NOT NULL,
    -- When a relay is to take it. Null if it is not pending, or waits for an earlier one of its key.
    due_at          timestamptz,
    -- Names the attempt under way, whose result counts only while this is unchanged.
    lease           bigint,
    -- Failed attempts since it was written, or last sent again.
    failures        integer NOT NULL DEFAULT 0,
    -- How often it has been sent again after it was finished or had failed.
    resends         integer NOT NULL DEFAULT 0,
    -- The latest attempts, oldest first.
    attempts        jsonb NOT NULL DEFAULT '[]',
    is_test         boolean NOT NULL DEFAULT false,
    finished_at     timestamptz,
    PRIMARY KEY (position, subscription_id),
    CHECK ((finished_at IS NULL) = (state IN ('pending', 'failed'))),
    CHECK (due_at IS NULL OR state = 'pending')
) WITH (autovacuum_vacuum_scale_factor = 0.02);

-- Each index has a condition of its own, which a query repeats in order to use it. So a query has
-- one index to choose from, even for a new subscription that the statistics do not know.
CREATE INDEX deliveries_due ON ops.deliveries (subscription_id, due_at, position)
    WHERE NOT is_test AND due_at IS NOT NULL;
CREATE INDEX deliveries_tests ON ops.deliveries (subscription_id)
    WHERE is_test AND due_at IS NOT NULL;
CREATE INDEX deliveries_by_key ON ops.deliveries (subscription_id, key_hash, position)
    WHERE finished_at IS NULL;
CREATE INDEX deliveries_undelivered ON ops.deliveries (subscription_id, state, position)
    INCLUDE (ready_at) WHERE state <> 'delivered';
CREATE INDEX deliveries_delivered ON ops.deliveries (subscription_id, position)
    WHERE state = 'delivered';
CREATE INDEX deliveries_finished ON ops.deliveries (subscription_id, finished_at)
    WHERE finished_at IS NOT NULL;

-- The types that an installation knows. Any other may be subscribed to as well.
CREATE TABLE ops.event_types (
    event_type   text PRIMARY KEY,
    subscribable boolean NOT NULL
);

INSERT INTO ops.event_types VALUES ('SubscriptionTested', false);

-- Each subscription, with each type that it gets.
CREATE VIEW ops.subscribed AS
SELECT subscription_id, event_type
FROM ops.subscriptions, unnest(types) AS event_type
WHERE event_type NOT IN (SELECT t.event_type FROM ops.event_types t WHERE NOT subscribable);

CREATE FUNCTION ops.key_hash(ordering_key text, aggregate_id text) RETURNS bigint
LANGUAGE sql IMMUTABLE AS $$ SELECT hashtextextended(coalesce($1, $2) COLLATE "C", 0) $$;

-- These two run with their owner's rights, so a producer needs only INSERT on ops.outbox.
CREATE FUNCTION ops.subscribed_types() RETURNS text[]
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN array(SELECT event_type FROM ops.subscribed);
END $$;

CREATE FUNCTION ops.add_deliveries() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF EXISTS (SELECT FROM ops.subscriptions) THEN
        INSERT INTO ops.deliveries (position, subscription_id, key_hash, ready_at, due_at)
        SELECT position, subscription_id, ops.key_hash(ordering_key, aggregate_id),
               greatest(now(), not_before), greatest(now(), not_before)
        FROM new_events JOIN ops.subscribed USING (event_type);
    END IF;
    RETURN NULL;
END $$;

REVOKE EXECUTE ON FUNCTION ops.add_deliveries FROM PUBLIC;

CREATE TRIGGER add_deliveries AFTER INSERT ON ops.outbox REFERENCING NEW TABLE AS new_events
    FOR EACH STATEMENT EXECUTE FUNCTION ops.add_deliveries();

-- Whoever changes an unfinished delivery holds this lock until the commit. Otherwise one relay could
-- make a delivery wait for its predecessor just as another finishes that, and nobody would wake it.
-- Producers never take it: a new delivery is always due, and a relay decides whether it must wait.
CREATE FUNCTION ops.lock_subscription(subscription_id integer) RETURNS void
LANGUAGE sql AS $$ SELECT pg_advisory_xact_lock(hashtext('nivaran subscription'), $1) $$;

-- Makes the first unfinished delivery of each key due, if it was waiting. Call it under that lock,
-- after finishing deliveries of those keys.
CREATE FUNCTION ops.release_next_deliveries(subscription_id integer, key_hashes bigint[])
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.deliveries d
    SET due_at = greatest(now(), (SELECT not_before FROM ops.outbox o WHERE o.position = d.position)),
        -- It may have been waiting for a delayed event that has been discarded.
        ready_at = least(ready_at, greatest(
            now(), (SELECT not_before FROM ops.outbox o WHERE o.position = d.position)))
    WHERE d.subscription_id = $1 AND d.position = ANY(array(
        SELECT first.position
        FROM unnest($2) AS finished (key_hash),
             LATERAL (SELECT f.position, f.state, f.due_at FROM ops.deliveries f
                      WHERE f.subscription_id = $1 AND f.key_hash = finished.key_hash
                        AND f.finished_at IS NULL
                      ORDER BY f.position LIMIT 1) first
        WHERE first.state = 'pending' AND first.due_at IS NULL));
END $$;

-- Gives up those of the deliveries that are unfinished, and returns how many.
CREATE FUNCTION ops.discard_deliveries(subscription_id integer, positions bigint[]) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    key_hashes bigint[];
BEGIN
    PERFORM ops.lock_subscription($1);
    WITH discarded AS (
        UPDATE ops.deliveries d
        SET state = 'discarded', finished_at = now(), due_at = NULL, lease = NULL
        WHERE d.subscription_id = $1 AND d.position = ANY($2)
          AND d.state IN ('pending', 'failed')
        RETURNING d.key_hash
    )
    SELECT array(SELECT key_hash FROM discarded) INTO key_hashes;
    PERFORM ops.release_next_deliveries($1, key_hashes);
    RETURN cardinality(key_hashes);
END $$;

-- Has the deliveries sent again, each with all its retries, and returns how many. One that is being
-- sent right now is left alone. A delayed event keeps its delay.
CREATE FUNCTION ops.resend_deliveries(subscription_id integer, positions bigint[]) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    resent bigint;
BEGIN
    PERFORM ops.lock_subscription($1);
    UPDATE ops.deliveries d
    SET state = 'pending', finished_at = NULL, failures = 0, resends = resends + 1,
        ready_at = CASE WHEN state = 'pending' THEN ready_at ELSE greatest(now(), not_before) END,
        due_at = greatest(now(), not_before)
    FROM ops.outbox o
    WHERE d.subscription_id = $1 AND d.position = ANY($2) AND o.position = d.position
      AND lease IS NULL;
    GET DIAGNOSTICS resent = ROW_COUNT;
    RETURN resent;
END $$;
