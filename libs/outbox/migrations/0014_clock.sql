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
    -- A relay's transactions are short. One that ends later can only have added deliveries.
    is_recent boolean := present < NEW.noticed_at + interval '1 minute';
BEGIN
    -- Claims, deliveries and subscriptions, in the order in which a relay locks them.
    UPDATE ops.claims SET expires_at = present + interval '10 seconds'
    WHERE is_recent AND expires_at > present + interval '10 seconds';
    UPDATE ops.tracked_deliveries t SET due_at = present, is_hurried = true
    WHERE due_at > present AND (is_recent OR ready_at > present)
      AND NOT EXISTS (SELECT FROM ops.outbox o WHERE o.position = t.position AND not_before > present);
    PERFORM ops.redate_keys(destination, array_agg(DISTINCT key_hash)) FROM ops.tracked_deliveries
    WHERE finished_at IS NULL AND ready_at > present GROUP BY destination;
    IF is_recent THEN
        UPDATE ops.subscriptions SET throttled_until = present WHERE throttled_until > present;
        UPDATE ops.consumers SET window_started_at = NULL, window_oldest = NULL, caught_up_to = DEFAULT;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER correct_deliveries AFTER INSERT OR UPDATE ON ops.clock_steps
    FOR EACH ROW EXECUTE FUNCTION ops.correct_deliveries();
