-- What a step back of the database's clock does to deliveries. See ops.watch_clock.

-- Notes the last event and the last send that the old clock may have dated.
CREATE FUNCTION ops.place_clock_step() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    SELECT greatest(NEW.position, max(position)) INTO NEW.position
    FROM (SELECT position, created_at FROM ops.outbox ORDER BY position DESC LIMIT 100000) latest
    WHERE created_at > clock_timestamp();
    NEW.send_id := ops.last_send();
    RETURN NEW;
END $$;

CREATE TRIGGER place_clock_step BEFORE INSERT OR UPDATE ON ops.clock_steps
    FOR EACH ROW EXECUTE FUNCTION ops.place_clock_step();

-- Nobody can tell which clock dated a retry, so each is tried at once, and that uses up none. A
-- delayed event keeps its time, which is one of the calendar.
CREATE FUNCTION ops.correct_deliveries() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    present timestamptz := NEW.corrected_at;
BEGIN
    UPDATE ops.tracked_deliveries t
    SET ready_at = least(ready_at, present, ops.waiting_since(position)),
        due_at = CASE WHEN due_at > present THEN present ELSE due_at END,
        is_hurried = is_hurried OR (due_at > present) IS TRUE
    WHERE finished_at IS NULL AND greatest(ready_at, due_at) > present
      -- One that waits for an earlier delivery of its key is dated when that is finished.
      AND (due_at IS NOT NULL OR is_claimed OR state = 'failed')
      AND NOT EXISTS (SELECT FROM ops.outbox o WHERE o.position = t.position AND not_before > present);
    UPDATE ops.claims SET expires_at = present + interval '10 seconds'
    WHERE expires_at > present + interval '10 seconds';
    UPDATE ops.subscriptions SET throttled_until = present WHERE throttled_until > present;
    UPDATE ops.consumers SET window_started_at = NULL, window_oldest = NULL, caught_up_to = DEFAULT;
    RETURN NULL;
END $$;

CREATE TRIGGER correct_deliveries AFTER INSERT OR UPDATE ON ops.clock_steps
    FOR EACH ROW EXECUTE FUNCTION ops.correct_deliveries();
