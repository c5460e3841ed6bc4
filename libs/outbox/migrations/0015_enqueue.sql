-- Enqueuing from any language.

-- The hundredth of a second in which a producer last notified. A sequence, since setting one locks nothing.
CREATE SEQUENCE ops.last_wake;

-- A transaction that notifies holds a lock of the whole server while it commits, so at most 100 a second
-- do. A relay that has found an event soon looks again, which finds those of the others.
CREATE FUNCTION ops.wake_relays() RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    tick bigint := extract(epoch FROM clock_timestamp()) * 100;
BEGIN
    IF tick <> (SELECT last_value FROM ops.last_wake) THEN
        PERFORM setval('ops.last_wake', tick), pg_notify('nivaran_outbox', '');
    END IF;
END $$;

-- Writes an event in the caller's transaction, and returns its id. It needs INSERT on ops.outbox.
CREATE FUNCTION ops.enqueue(
    event_type text, aggregate_id text, payload jsonb,
    event_id text DEFAULT NULL, event_version integer DEFAULT 1, aggregate_type text DEFAULT NULL,
    ordering_key text DEFAULT NULL, not_before timestamptz DEFAULT NULL,
    subscriptions_only boolean DEFAULT false, traceparent text DEFAULT NULL, tracestate text DEFAULT NULL)
RETURNS text LANGUAGE plpgsql AS $$
BEGIN
    -- It begins with the time, so that new ids lie together in the indexes.
    event_id := coalesce(event_id, 'evt_' || lpad(to_hex((extract(epoch FROM now()) * 1000)::bigint), 12, '0')
                                          || right(replace(gen_random_uuid()::text, '-', ''), 20));
    IF subscriptions_only AND event_type <> ALL(ops.subscribed_types()) THEN
        RETURN event_id;
    END IF;
    INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id, payload,
                            ordering_key, not_before, subscriptions_only, traceparent, tracestate)
    VALUES (event_id, event_type, event_version, coalesce(aggregate_type, split_part(event_type, '.', 1)),
            aggregate_id, payload, ordering_key, not_before, subscriptions_only, traceparent, tracestate);
    PERFORM ops.wake_relays();
    RETURN event_id;
END $$;
