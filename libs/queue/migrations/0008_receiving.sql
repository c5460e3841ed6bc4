CREATE FUNCTION ops.queue_blocks_read() RETURNS bigint LANGUAGE sql AS $$
    SELECT pg_stat_get_xact_blocks_fetched('ops.queue_messages'::regclass)
           + pg_stat_get_xact_blocks_fetched('ops.queue_messages_by_visibility'::regclass)
$$;

-- Where this session's next receive from a queue starts to look.
--
-- While any old snapshot is open, PostgreSQL keeps the index entries of deleted messages, and a
-- search from the start reads them all. Once that takes more than a few blocks, a session goes on
-- from where it was, and starts from the start only often enough to spend a twentieth of its time
-- on that. The place is a setting of the session, and losing it does no harm.
CREATE FUNCTION ops.receive_from(queue text) RETURNS timestamptz LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off AS $$
DECLARE
    setting text := 'nivaran.queue_' || md5(queue);
    -- The first visible message's time, and the times between which that need not be looked for.
    saved timestamptz[] := nullif(current_setting(setting, true), '');
    started_at timestamptz := clock_timestamp();
    is_sweep boolean := coalesce(started_at NOT BETWEEN saved[2] AND saved[3], true);
    blocks bigint := ops.queue_blocks_read();
BEGIN
    saved[1] := least(now(), (
        SELECT m.visible_at FROM ops.queue_messages m
        WHERE m.queue = $1 AND m.visible_at >= CASE WHEN is_sweep THEN '-infinity' ELSE saved[1] END
        ORDER BY m.visible_at LIMIT 1));
    IF is_sweep THEN
        saved[2] := started_at;
        saved[3] := CASE WHEN ops.queue_blocks_read() - blocks > 50
                         THEN started_at + least(20 * (clock_timestamp() - started_at), '5 seconds') END;
    END IF;
    PERFORM set_config(setting, saved::text, false);
    RETURN saved[1];
END $$;

-- When a message leaves its group, the next one becomes visible, ahead of newer messages, but not
-- before the place from which this session receives.
CREATE OR REPLACE FUNCTION ops.show_next_of_group() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off AS $$
DECLARE
    saved timestamptz[] := nullif(current_setting('nivaran.queue_' || md5(OLD.queue), true), '');
BEGIN
    UPDATE ops.queue_messages
    SET visible_at = least(now(), greatest(sent_at, saved[1]))
    WHERE receive_count = 0 AND message_id = (
        SELECT min(message_id) FROM ops.queue_messages
        WHERE queue = OLD.queue AND message_group = OLD.message_group);
    RETURN NULL;
END $$;

-- Takes visible messages and hides them for the queue's visibility timeout. It takes no more once
-- their bodies reach 4 MiB. On its way it may meet:
--
-- * a message that has used up its deliveries. As on SQS, that moves to the dead-letter queue.
-- * a message behind another of its group. That is hidden too, so that no receive reads it again and
--   again. A trigger shows it in its turn; should the two race, the timeout does.
-- * a suspect, which has come back so often that it may be killing its consumer. That is given out
--   alone, so that it takes no other message to the dead-letter queue.
CREATE OR REPLACE FUNCTION ops.receive_messages(queue text, max_messages bigint)
RETURNS TABLE (receipt text, body text, event_id text, receive_count integer, sent_at timestamptz)
LANGUAGE plpgsql
SET enable_seqscan = off SET enable_bitmapscan = off SET enable_sort = off SET jit = off
SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    settings ops.queues;
    start timestamptz := ops.receive_from(queue);
    new_receipt uuid := gen_random_uuid();
    places tid[];
BEGIN
    SELECT * INTO settings FROM ops.queues q WHERE q.name = receive_messages.queue;
    -- A bound, so that a call ends soon however many messages it has to put aside.
    FOR round IN 1..1000 LOOP
        places := array(
            SELECT place
            FROM (SELECT place, row_number() OVER so_far AS number,
                         sum(bytes) OVER so_far - bytes AS bytes_before,
                         bool_or(is_suspect) OVER so_far AS has_suspect
                  FROM (SELECT m.ctid AS place, octet_length(m.body) AS bytes,
                               m.receive_count BETWEEN greatest(1, least(2, settings.max_receives - 2))
                                                   AND settings.max_receives - 1 AS is_suspect
                        FROM ops.queue_messages m
                        WHERE m.queue = settings.name AND m.visible_at BETWEEN start AND now()
                        ORDER BY m.visible_at
                        LIMIT max_messages FOR UPDATE SKIP LOCKED) oldest
                  WINDOW so_far AS (ROWS UNBOUNDED PRECEDING)) sized
            WHERE number = 1 OR (bytes_before < 4 * 1024 * 1024 AND has_suspect IS NOT TRUE));
        EXIT WHEN cardinality(places) = 0;
        RETURN QUERY
            WITH taken AS (
                UPDATE ops.queue_messages m
                SET (queue, visible_at, receive_count, message_group, receipt) = (
                    SELECT CASE fate WHEN 'dead' THEN settings.dead_letter_queue ELSE m.queue END,
                           now() + interval '1 second'
                               * CASE fate WHEN 'dead' THEN 0 ELSE settings.visibility_seconds END,
                           m.receive_count + CASE fate WHEN 'received' THEN 1 ELSE 0 END,
                           -- An operator must be able to pick any dead letter.
                           CASE WHEN fate <> 'dead' THEN m.message_group END,
                           CASE fate WHEN 'received' THEN new_receipt END
                    FROM (SELECT CASE WHEN m.receive_count >= settings.max_receives THEN 'dead'
                                      WHEN m.message_group IS NOT NULL AND m.message_id > (
                                          SELECT min(oldest.message_id) FROM ops.queue_messages oldest
                                          WHERE oldest.queue = m.queue
                                            AND oldest.message_group = m.message_group) THEN 'behind'
                                      ELSE 'received' END AS fate
                          OFFSET 0) decided)
                WHERE m.ctid = ANY(places)
                RETURNING m.*
            )
            SELECT t.message_id || ':' || t.receipt, t.body, t.event_id, t.receive_count, t.sent_at
            FROM taken t WHERE t.receipt IS NOT NULL;
        EXIT WHEN FOUND;
    END LOOP;
END $$;
