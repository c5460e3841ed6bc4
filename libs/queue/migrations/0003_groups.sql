-- Order within a group, and the PostgreSQL queue for programs in other languages.

-- Of the messages of one group, only the oldest can be received.
ALTER TABLE ops.queue_messages ADD message_group text COLLATE "C";

CREATE INDEX queue_messages_by_group ON ops.queue_messages (queue, message_group, message_id)
    WHERE message_group IS NOT NULL;

-- Takes visible messages and hides them for the queue's visibility timeout. As on SQS, a message
-- that has used up its deliveries moves to the dead-letter queue when a receive meets it.
CREATE FUNCTION ops.receive_messages(queue text, max_messages bigint)
RETURNS TABLE (receipt text, body text, event_id text, receive_count integer, sent_at timestamptz)
LANGUAGE plpgsql AS $$
DECLARE
    taken record;
    received_any boolean := false;
BEGIN
    LOOP
        FOR taken IN
            WITH next AS MATERIALIZED (
                SELECT m.message_id, q.visibility_seconds, q.dead_letter_queue,
                       coalesce(m.receive_count >= q.max_receives, false) AS is_dead
                FROM ops.queue_messages m JOIN ops.queues q ON q.name = m.queue
                WHERE m.queue = receive_messages.queue AND m.visible_at <= now()
                  AND (m.message_group IS NULL OR m.message_id = (
                      SELECT min(oldest.message_id) FROM ops.queue_messages oldest
                      WHERE oldest.queue = m.queue AND oldest.message_group = m.message_group))
                ORDER BY m.visible_at, m.message_id
                LIMIT max_messages FOR UPDATE OF m SKIP LOCKED
            )
            UPDATE ops.queue_messages m
            SET queue = CASE WHEN is_dead THEN dead_letter_queue ELSE m.queue END,
                visible_at = now() + CASE WHEN is_dead THEN 0 ELSE visibility_seconds END
                                     * interval '1 second',
                receive_count = m.receive_count + CASE WHEN is_dead THEN 0 ELSE 1 END,
                -- An operator must be able to pick any dead letter.
                message_group = CASE WHEN NOT is_dead THEN m.message_group END,
                receipt = gen_random_uuid()
            FROM next WHERE m.message_id = next.message_id
            RETURNING is_dead, m.*
        LOOP
            CONTINUE WHEN taken.is_dead;
            receipt := taken.message_id || ':' || taken.receipt;
            body := taken.body;
            event_id := taken.event_id;
            receive_count := taken.receive_count;
            sent_at := taken.sent_at;
            received_any := true;
            RETURN NEXT;
        END LOOP;
        -- If it met only dead letters, more messages may be waiting behind them.
        EXIT WHEN received_any OR NOT FOUND;
    END LOOP;
END $$;

-- False if the message has been received again since, or is gone.
CREATE FUNCTION ops.delete_message(receipt text) RETURNS boolean LANGUAGE sql AS $$
    WITH deleted AS (
        DELETE FROM ops.queue_messages m
        WHERE m.message_id = split_part($1, ':', 1)::bigint
          AND m.receipt::text = split_part($1, ':', 2)
        RETURNING 1
    )
    SELECT EXISTS (SELECT FROM deleted)
$$;
