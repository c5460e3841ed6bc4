-- Notices when the database's clock steps back. Each table that holds a time to wait for corrects
-- it from a trigger on this one, so that no wait grows by the length of the step.

CREATE TABLE ops.clock (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    seen_at  timestamptz NOT NULL
);

INSERT INTO ops.clock (seen_at) VALUES (now());

-- Relays and consumers call it about once a second.
CREATE FUNCTION ops.watch_clock() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.clock SET seen_at = clock_timestamp()
    WHERE EXISTS (SELECT FROM ops.clock
                  WHERE clock_timestamp() - seen_at NOT BETWEEN '0' AND '5 seconds'
                  FOR UPDATE SKIP LOCKED);
END $$;

CREATE FUNCTION ops.move_queues_back() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.queue_messages
    SET visible_at = greatest(NEW.seen_at, visible_at - (OLD.seen_at - NEW.seen_at)),
        sent_at = least(sent_at, NEW.seen_at)
    WHERE visible_at > NEW.seen_at;
    UPDATE ops.failed_messages SET changed_at = NEW.seen_at
    WHERE state IN ('retrying', 'dead') AND changed_at > NEW.seen_at;
    RETURN NULL;
END $$;

CREATE TRIGGER move_queues_back AFTER UPDATE ON ops.clock
    FOR EACH ROW WHEN (NEW.seen_at < OLD.seen_at) EXECUTE FUNCTION ops.move_queues_back();
