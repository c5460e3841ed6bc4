-- What went wrong with a message, on either transport. SQS cannot be browsed, so this is the only record.

CREATE TABLE ops.failed_messages (
    queue           text NOT NULL,
    -- The event id, or a digest of the body. Unlike a message id it survives a redrive.
    message_key     text COLLATE "C" NOT NULL,
    state           text NOT NULL CHECK (state IN ('retrying', 'dead', 'resolved', 'discarded')),
    class           text NOT NULL CHECK (class IN ('transient', 'permanent')),
    cause           text NOT NULL,
    -- What the message was about, such as a file's name.
    subject         text,
    body            bytea NOT NULL,
    first_failed_at timestamptz NOT NULL DEFAULT now(),
    last_failed_at  timestamptz NOT NULL DEFAULT now(),
    changed_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (message_key, queue)
);

CREATE INDEX failed_messages_by_state ON ops.failed_messages (state, changed_at);

CREATE TABLE ops.failed_attempts (
    attempt_id    bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue         text NOT NULL,
    message_key   text COLLATE "C" NOT NULL,
    class         text NOT NULL,
    cause         text NOT NULL,
    receive_count integer NOT NULL,
    failed_at     timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (message_key, queue) REFERENCES ops.failed_messages ON DELETE CASCADE
);

CREATE INDEX failed_attempts_by_message ON ops.failed_attempts (message_key, queue);
