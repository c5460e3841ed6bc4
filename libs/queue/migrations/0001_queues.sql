-- The PostgreSQL transport.

CREATE TABLE ops.queues (
    name               text PRIMARY KEY,
    visibility_seconds integer NOT NULL CHECK (visibility_seconds > 0),
    max_receives       integer CHECK (max_receives > 0),
    dead_letter_queue  text REFERENCES ops.queues,
    CHECK ((max_receives IS NULL) = (dead_letter_queue IS NULL))
);

CREATE TABLE ops.queue_messages (
    message_id    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue         text NOT NULL REFERENCES ops.queues,
    body          text NOT NULL,
    event_id      text,
    sent_at       timestamptz NOT NULL DEFAULT now(),
    visible_at    timestamptz NOT NULL DEFAULT now(),
    receive_count integer NOT NULL DEFAULT 0,
    -- Changes at every receive, so a consumer that lost the message cannot delete or hide it.
    receipt       uuid
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

CREATE INDEX queue_messages_next ON ops.queue_messages (queue, visible_at, message_id);
