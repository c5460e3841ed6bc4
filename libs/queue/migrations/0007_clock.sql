-- Notices when the database's clock steps back. Each table that holds a time to wait for corrects it
-- from a trigger on ops.clock_steps, so that no wait grows by the length of the step.
--
-- A transaction that began before a step may yet commit times of the old clock. So the step's row is
-- updated whenever some of those transactions have ended, and the triggers run again.

CREATE TABLE ops.clock (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    seen_at  timestamptz NOT NULL
);

INSERT INTO ops.clock (seen_at) VALUES (now());

CREATE TABLE ops.clock_steps (
    step_id           integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    step              interval NOT NULL,
    -- Both by the new clock.
    noticed_at        timestamptz NOT NULL,
    corrected_at      timestamptz NOT NULL,
    open_transactions text[] NOT NULL
);

CREATE VIEW ops.other_transactions AS
SELECT virtualxid FROM pg_locks WHERE virtualxid = virtualtransaction AND pid <> pg_backend_pid();

-- Relays and consumers call it about once a second.
CREATE FUNCTION ops.watch_clock() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    last timestamptz;
    present timestamptz;
BEGIN
    SELECT seen_at INTO last FROM ops.clock
    WHERE clock_timestamp() - seen_at NOT BETWEEN '0' AND '5 seconds'
       OR EXISTS (SELECT FROM ops.clock_steps WHERE open_transactions <> '{}')
    FOR UPDATE SKIP LOCKED;
    IF NOT FOUND THEN
        RETURN;
    END IF;
    UPDATE ops.clock SET seen_at = clock_timestamp() RETURNING seen_at INTO present;
    UPDATE ops.clock_steps
    SET corrected_at = present,
        open_transactions = array(SELECT unnest(open_transactions) INTERSECT TABLE ops.other_transactions)
    WHERE open_transactions <> '{}' AND NOT open_transactions <@ array(TABLE ops.other_transactions);
    IF present < last THEN
        INSERT INTO ops.clock_steps (step, noticed_at, corrected_at, open_transactions)
        VALUES (last - present, present, present, array(TABLE ops.other_transactions));
    END IF;
END $$;

-- A message that has been received stays hidden for one visibility timeout at most, and any other is shown.
CREATE FUNCTION ops.correct_queues() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.queue_messages m
    SET visible_at = least(visible_at, NEW.corrected_at
                                       + make_interval(secs => sign(receive_count) * visibility_seconds)),
        sent_at = least(sent_at, NEW.corrected_at)
    FROM ops.queues q WHERE q.name = m.queue AND visible_at > NEW.corrected_at;
    UPDATE ops.failed_messages SET changed_at = NEW.corrected_at
    WHERE state IN ('retrying', 'dead') AND changed_at > NEW.corrected_at;
    RETURN NULL;
END $$;

CREATE TRIGGER correct_queues AFTER INSERT OR UPDATE ON ops.clock_steps
    FOR EACH ROW EXECUTE FUNCTION ops.correct_queues();
