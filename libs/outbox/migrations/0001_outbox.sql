-- Publishing a row adds a second entry for it to each index. Those that fill from one end are left half empty,
-- so that draining a backlog splits none of their pages.
CREATE TABLE ops.outbox (
    -- What a producer writes. Every other column has a default.
    event_id        text COLLATE "C" PRIMARY KEY WITH (fillfactor = 50) CHECK (octet_length(event_id) BETWEEN 1 AND 255),
    event_type      text NOT NULL,
    event_version   integer NOT NULL,
    aggregate_type  text NOT NULL,
    aggregate_id    text COLLATE "C" NOT NULL,
    payload         jsonb NOT NULL,
    traceparent     text,
    tracestate      text,

    position        bigint GENERATED ALWAYS AS IDENTITY UNIQUE WITH (fillfactor = 50),
    created_at      timestamptz NOT NULL DEFAULT now() CHECK (created_at BETWEEN '1970-01-01Z' AND '9999-01-01Z'),
    -- An event from outside any trace starts one of its own.
    trace_id        text COLLATE "C" NOT NULL GENERATED ALWAYS AS (
                        CASE WHEN traceparent ~ '^[0-9a-f]{2}-[0-9a-f]{32}-' THEN substr(traceparent, 4, 32)
                             ELSE left(encode(sha256(replace(event_id, '\', '\\')::bytea), 'hex'), 32) END
                    ) STORED,

    published_at    timestamptz,
    -- Null unless the relay is to send the row: it is published, parked or discarded.
    next_attempt_at timestamptz DEFAULT now(),
    failed_sends    integer NOT NULL DEFAULT 0,
    last_error      text,
    parked_at       timestamptz,
    discarded_at    timestamptz,
    -- How often reconciliation has found the event missing from the queue.
    republished     integer NOT NULL DEFAULT 0,

    CONSTRAINT outbox_one_state CHECK (num_nonnulls(next_attempt_at, published_at, parked_at, discarded_at) = 1)
) WITH (autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX outbox_pending ON ops.outbox (next_attempt_at, position) WHERE next_attempt_at IS NOT NULL;
CREATE INDEX outbox_published ON ops.outbox (published_at) WHERE published_at IS NOT NULL;
CREATE INDEX outbox_parked ON ops.outbox (position) WHERE parked_at IS NOT NULL;
CREATE INDEX outbox_discarded ON ops.outbox (discarded_at) WHERE discarded_at IS NOT NULL;
CREATE INDEX outbox_by_aggregate ON ops.outbox (aggregate_id) WITH (fillfactor = 50);
CREATE INDEX outbox_by_trace ON ops.outbox (trace_id);

-- An outbox row is kept until every consumer named here has settled it.
CREATE TABLE ops.consumers (
    consumer          text COLLATE "C" PRIMARY KEY,
    queue             text NOT NULL,
    registered_at     timestamptz NOT NULL DEFAULT now(),
    -- The consumer has watched its queue since window_started_at, and seen nothing sent before window_oldest.
    window_started_at timestamptz,
    window_oldest     timestamptz,
    -- Whatever was published before this has been delivered, or is no longer in the queue.
    caught_up_to      timestamptz NOT NULL DEFAULT 'epoch',
    -- Reconciliation has looked at whatever was published before this.
    reconciled_to     timestamptz NOT NULL DEFAULT 'epoch'
);

CREATE TABLE ops.processed_events (
    event_id     text COLLATE "C" NOT NULL,
    consumer     text COLLATE "C" NOT NULL,
    processed_at timestamptz NOT NULL DEFAULT now(),
    -- An operator gave the event up, so it had no effect.
    discarded    boolean NOT NULL DEFAULT false,
    PRIMARY KEY (event_id, consumer)
);

CREATE INDEX processed_events_by_time ON ops.processed_events (processed_at);
CREATE INDEX discarded_events ON ops.processed_events (event_id) WHERE discarded;

CREATE VIEW ops.event_states AS
SELECT o.*,
       CASE WHEN o.discarded_at IS NOT NULL THEN 'discarded'
            WHEN o.parked_at IS NOT NULL THEN 'parked'
            WHEN o.next_attempt_at IS NOT NULL THEN 'pending'
            ELSE (SELECT CASE WHEN bool_or(p.event_id IS NULL AND f.state IN ('retrying', 'dead')) THEN 'failing'
                              WHEN count(*) = 0 OR count(p.event_id) < count(*) THEN 'published'
                              WHEN bool_or(p.discarded) THEN 'discarded'
                              ELSE 'processed' END
                  FROM ops.consumers c
                  LEFT JOIN ops.processed_events p ON p.event_id = o.event_id AND p.consumer = c.consumer
                  LEFT JOIN ops.failed_messages f ON f.message_key = o.event_id AND f.queue = c.queue)
       END AS state
FROM ops.outbox o;
