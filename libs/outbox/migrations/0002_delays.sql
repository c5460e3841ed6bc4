-- Three more things that a producer may say about an event.
ALTER TABLE ops.outbox
    -- An ordered subscription gets the events of one key in order. Null means the aggregate's id.
    ADD ordering_key text COLLATE "C",
    -- Nobody gets the event before this time.
    ADD not_before timestamptz,
    -- The event goes to subscriptions, and not to the relay's own queue.
    ADD subscriptions_only boolean NOT NULL DEFAULT false,
    DROP CONSTRAINT outbox_one_state,
    -- The rows that exist meet both checks, so they are not read.
    ADD CONSTRAINT outbox_one_state CHECK (
        CASE WHEN subscriptions_only
             THEN num_nonnulls(next_attempt_at, published_at, parked_at) = 0
             ELSE num_nonnulls(next_attempt_at, published_at, parked_at, discarded_at) = 1
        END) NOT VALID,
    ADD CONSTRAINT outbox_not_before_in_range
        CHECK (not_before BETWEEN '1970-01-01Z' AND '9999-01-01Z') NOT VALID;

CREATE FUNCTION ops.schedule_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.subscriptions_only THEN
        NEW.next_attempt_at := NULL;
    ELSIF NEW.next_attempt_at < NEW.not_before THEN
        NEW.next_attempt_at := NEW.not_before;
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER schedule_event BEFORE INSERT ON ops.outbox
    FOR EACH ROW WHEN (NEW.subscriptions_only OR NEW.not_before IS NOT NULL)
    EXECUTE FUNCTION ops.schedule_event();
