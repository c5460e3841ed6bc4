-- Order within a group, and the PostgreSQL queue for programs in other languages.

-- Of the messages of one group, only the oldest can be received.
ALTER TABLE ops.queue_messages ADD message_group text COLLATE "C";

-- A queue is empty one minute and full the next, so its statistics always mislead. Each function here
-- therefore turns off the plans that suit a small table, and is left with the one that uses an index.

-- When a message leaves its group, the next one becomes visible, ahead of newer messages.
CREATE FUNCTION ops.show_next_of_group() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
    UPDATE ops.queue_messages SET visible_at = sent_at
    WHERE receive_count = 0 AND message_id = (
        SELECT min(message_id) FROM ops.queue_messages
        WHERE queue = OLD.queue AND message_group = OLD.message_group);
    RETURN NULL;
END $$;

CREATE TRIGGER show_next_after_delete AFTER DELETE ON ops.queue_messages
    FOR EACH ROW WHEN (OLD.message_group IS NOT NULL) EXECUTE FUNCTION ops.show_next_of_group();
CREATE TRIGGER show_next_after_dead_letter AFTER UPDATE OF message_group ON ops.queue_messages
    FOR EACH ROW WHEN (OLD.message_group IS NOT NULL AND NEW.message_group IS NULL)
    EXECUTE FUNCTION ops.show_next_of_group();

-- Takes visible messages and hides them for the queue's visibility timeout. It takes no more once
-- their bodies reach 4 MiB. On its way it may meet:
--
-- * a message that has used up its deliveries. As on SQS, that moves to the dead-letter queue.
-- * a message behind another of its group. That is hidden too, so that no receive reads it again and
--   again. The trigger above shows it in its turn; should the two race, the timeout does.
CREATE FUNCTION ops.receive_messages(queue text, max_messages bigint)
RETURNS TABLE (receipt text, body text, event_id text, receive_count integer, sent_at timestamptz)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off AS $$
DECLARE
    settings ops.queues;
    ids bigint[];
BEGIN
    SELECT * INTO settings FROM ops.queues q WHERE q.name = receive_messages.queue;
    -- A bound, so that a call ends soon however many messages it has to put aside.
    FOR round IN 1..1000 LOOP
        ids := array(
            SELECT sized.message_id
            FROM (SELECT oldest.message_id, sum(bytes) OVER (
                         ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS bytes_before
                  FROM (SELECT m.message_id, octet_length(m.body) AS bytes
                        FROM ops.queue_messages m
                        WHERE m.queue = settings.name AND m.visible_at <= now()
                        ORDER BY m.visible_at
                        LIMIT max_messages FOR UPDATE SKIP LOCKED) oldest) sized
            WHERE coalesce(bytes_before, 0) < 4 * 1024 * 1024);
        EXIT WHEN cardinality(ids) = 0;
        RETURN QUERY
            WITH next AS MATERIALIZED (
                SELECT m.message_id,
                       CASE WHEN m.receive_count >= settings.max_receives THEN 'dead'
                            WHEN m.message_group IS NOT NULL AND m.message_id > (
                                SELECT min(oldest.message_id) FROM ops.queue_messages oldest
                                WHERE oldest.queue = m.queue
                                  AND oldest.message_group = m.message_group) THEN 'behind'
                            ELSE 'received' END AS fate
                FROM ops.queue_messages m WHERE m.message_id = ANY(ids)
            ),
            taken AS (
                UPDATE ops.queue_messages m
                SET queue = CASE fate WHEN 'dead' THEN settings.dead_letter_queue ELSE m.queue END,
                    visible_at = now() + interval '1 second'
                        * CASE fate WHEN 'dead' THEN 0 ELSE settings.visibility_seconds END,
                    receive_count = m.receive_count + CASE fate WHEN 'received' THEN 1 ELSE 0 END,
                    -- An operator must be able to pick any dead letter.
                    message_group = CASE WHEN fate <> 'dead' THEN m.message_group END,
                    receipt = gen_random_uuid()
                FROM next WHERE m.message_id = next.message_id AND m.message_id = ANY(ids)
                RETURNING fate, m.*
            )
            SELECT t.message_id || ':' || t.receipt, t.body, t.event_id, t.receive_count, t.sent_at
            FROM taken t WHERE t.fate = 'received';
        EXIT WHEN FOUND;
    END LOOP;
END $$;

-- Returns how many it deleted. A message that has been received again since has another receipt.
CREATE FUNCTION ops.delete_messages(ids bigint[], receipts text[]) RETURNS bigint
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
    deleted bigint;
BEGIN
    DELETE FROM ops.queue_messages WHERE message_id = ANY(ids) AND receipt::text = ANY(receipts);
    GET DIAGNOSTICS deleted = ROW_COUNT;
    RETURN deleted;
END $$;

CREATE FUNCTION ops.hide_messages(ids bigint[], receipts text[], seconds float8) RETURNS void
LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
    UPDATE ops.queue_messages SET visible_at = now() + make_interval(secs => seconds)
    WHERE message_id = ANY(ids) AND receipt::text = ANY(receipts);
END $$;

-- False if the message has been received again since, or is gone.
CREATE FUNCTION ops.delete_message(receipt text) RETURNS boolean LANGUAGE sql AS $$
    SELECT ops.delete_messages(ARRAY[split_part($1, ':', 1)::bigint], ARRAY[split_part($1, ':', 2)]) = 1
$$;
