-- What a step back of the database's clock does to deliveries. See ops.watch_clock.

CREATE FUNCTION ops.move_deliveries_back() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    step interval := OLD.seen_at - NEW.seen_at;
BEGIN
    INSERT INTO ops.clock_steps VALUES (
        step, NEW.seen_at,
        (SELECT max(position) FROM (SELECT position, created_at FROM ops.outbox
                                    ORDER BY position DESC LIMIT 100000) latest
         WHERE created_at > NEW.seen_at),
        (SELECT max((SELECT max(send_id) FROM ops.sends WHERE destination = id))
         FROM (SELECT 0 UNION SELECT subscription_id FROM ops.subscriptions) d (id)),
        pg_current_xact_id());
    UPDATE ops.consumers SET window_started_at = NULL, window_oldest = NULL, caught_up_to = DEFAULT;
    -- A delayed event keeps its time, which is one of the calendar.
    UPDATE ops.tracked_deliveries t
    SET ready_at = greatest(ready_at - step, not_before),
        due_at = CASE WHEN due_at > NEW.seen_at THEN greatest(due_at - step, not_before) ELSE due_at END
    FROM ops.outbox o
    WHERE o.position = t.position AND finished_at IS NULL AND greatest(ready_at, due_at) > NEW.seen_at
      AND (not_before > OLD.seen_at) IS NOT TRUE;
    UPDATE ops.subscriptions SET throttled_until = throttled_until - step WHERE throttled_until > NEW.seen_at;
    RETURN NULL;
END $$;

CREATE TRIGGER move_deliveries_back AFTER UPDATE ON ops.clock
    FOR EACH ROW WHEN (NEW.seen_at < OLD.seen_at) EXECUTE FUNCTION ops.move_deliveries_back();

-- A transaction that began before a step dates its deliveries by the old clock, and may commit them
-- after the trigger has run. Once no such transaction is left, this corrects them too.
CREATE FUNCTION ops.finish_clock_steps() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.clock_steps SET open_until = NULL WHERE open_until < pg_snapshot_xmin(pg_current_snapshot());
    IF FOUND THEN
        UPDATE ops.tracked_deliveries t
        SET ready_at = now(), due_at = CASE WHEN due_at > now() THEN now() ELSE due_at END
        FROM ops.outbox o
        WHERE o.position = t.position AND state = 'pending' AND ready_at > now()
          AND (not_before > now()) IS NOT TRUE AND due_at IS NOT NULL;
    END IF;
END $$;
