-- What a consumer in any language does with a message that it has received.
--
-- The functions that take a receipt run with their owner's rights, since only the receiver has it.

-- Records one failed attempt, on either transport, which leaves the message in `state`.
CREATE FUNCTION ops.record_failure(queue text, message_key text, state text, class text, cause text,
                                   body bytea, receive_count integer, subject text)
RETURNS void LANGUAGE sql AS $$
    INSERT INTO ops.failed_messages AS m (queue, message_key, state, class, cause, body, subject)
    VALUES ($1, $2, $3, $4, $5, $6, $8)
    ON CONFLICT (message_key, queue) DO UPDATE
    -- A second copy that fails does not take the first out of the dead-letter queue.
    SET state = CASE WHEN m.state = 'dead' THEN m.state ELSE excluded.state END,
        class = excluded.class, cause = excluded.cause, subject = excluded.subject,
        last_failed_at = now(), changed_at = now();

    INSERT INTO ops.failed_attempts (queue, message_key, class, cause, receive_count)
    VALUES ($1, $2, $4, $5, $7);
$$;

-- What a message's failures are on record under, as `Message::key` has it.
CREATE FUNCTION ops.message_key(event_id text, body text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF event_id IS NULL THEN
        BEGIN
            event_id := CASE json_typeof(body::json -> 'event_id') WHEN 'string' THEN body::json ->> 'event_id' END;
        EXCEPTION WHEN data_exception THEN
            -- The body is not JSON.
        END;
    END IF;
    RETURN CASE WHEN octet_length(event_id) BETWEEN 1 AND 255 AND event_id !~ '[\u0001-\u001f\u007f-\u009f]'
                THEN event_id ELSE 'msg_' || left(encode(sha256(convert_to(body, 'UTF8')), 'hex'), 32) END;
END $$;

-- Locks the message, or gives nulls if it has been received again since, or is gone.
CREATE FUNCTION ops.received_message(receipt text) RETURNS ops.queue_messages
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    message ops.queue_messages;
BEGIN
    IF (receipt ~ '^[0-9]{1,18}:') IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'that is not a receipt from ops.receive_messages';
    END IF;
    SELECT * INTO message FROM ops.queue_messages m
    WHERE message_id = split_part($1, ':', 1)::bigint AND m.receipt::text = split_part($1, ':', 2) FOR UPDATE;
    RETURN message;
END $$;

CREATE OR REPLACE FUNCTION ops.delete_message(receipt text) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
DECLARE
    message ops.queue_messages := ops.received_message(receipt);
BEGIN
    UPDATE ops.failed_messages SET state = 'resolved', changed_at = now()
    WHERE message_key = ops.message_key(message.event_id, message.body) AND queue = message.queue
      AND state IN ('retrying', 'dead');
    RETURN ops.delete_messages(ARRAY[message.message_id], ARRAY[message.receipt::text]) = 1;
END $$;

-- Keeps the message hidden for `duration` from now.
CREATE FUNCTION ops.extend_message(receipt text, duration interval) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    message ops.queue_messages := ops.received_message(receipt);
BEGIN
    IF (duration BETWEEN '0' AND '12 hours') IS NOT TRUE THEN
        RAISE invalid_parameter_value USING MESSAGE = 'a message can be hidden for 0 seconds to 12 hours';
    END IF;
    PERFORM ops.hide_messages(ARRAY[message.message_id], ARRAY[message.receipt::text], extract(epoch FROM duration));
    RETURN message.message_id IS NOT NULL;
END $$;

-- Records why the message failed, and gives it back. After its last delivery it is a dead letter at once.
CREATE FUNCTION ops.fail_message(receipt text, error text, retry_in interval DEFAULT NULL) RETURNS boolean
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET enable_seqscan = off AS $$
DECLARE
    message ops.queue_messages := ops.received_message(receipt);
    dead_letter_queue text := (SELECT q.dead_letter_queue FROM ops.queues q
                               WHERE name = message.queue AND message.receive_count >= max_receives);
    backoff interval := make_interval(secs => 5 * 3 ^ least(message.receive_count - 1, 5));
BEGIN
    IF NOT ops.extend_message(receipt, coalesce(retry_in, backoff, '0')) THEN
        RETURN false;
    END IF;
    PERFORM ops.record_failure(
        message.queue, ops.message_key(message.event_id, message.body),
        CASE WHEN dead_letter_queue IS NULL THEN 'retrying' ELSE 'dead' END, 'transient',
        regexp_replace(left(coalesce(error, 'no cause was given'), 500), '[\u0001-\u001f\u007f-\u009f]', ' ', 'g'),
        convert_to(message.body, 'UTF8'), message.receive_count, NULL);
    UPDATE ops.queue_messages SET receipt = NULL WHERE message_id = message.message_id;
    IF dead_letter_queue IS NOT NULL THEN
        UPDATE ops.queue_messages SET queue = dead_letter_queue, message_group = NULL, visible_at = now()
        WHERE message_id = message.message_id;
    END IF;
    RETURN true;
END $$;
