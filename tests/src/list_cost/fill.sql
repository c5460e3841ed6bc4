-- The rows that every format takes: a year of disputes, each with a transaction, a timeline entry and, for one in ten,
-- a review. Whatever their number, 60 have each rare value, spread evenly. The newest 2% are open and not yet due, and
-- a run of a tenth is overdue. Each dispute has an event of the last hour.
CREATE TEMPORARY TABLE n AS
SELECT lpad(i::text, 8, '0') AS id, i, i % ({disputes} / 60) AS kind, i > {disputes} * 0.98 AS is_recent,
       i BETWEEN {disputes} * 0.4 AND {disputes} * 0.5 AS is_stuck,
       CASE WHEN i % ({disputes} / 60) = 6 THEN 'failed' WHEN i > {disputes} / 1.5 THEN 'instructed' ELSE 'confirmed' END
           AS credit_status,
       now() - interval '365 days' * (1 - i::float / {disputes}) AS at,
       now() - interval '2 minutes' - interval '50 minutes' * (1 - i::float / {disputes}) AS sent_at
FROM generate_series(1, {disputes}) i;

INSERT INTO ops.transactions (txn_id, customer_id, channel, amount_paise, initiated_at, status, status_at, rrn, account_ref)
SELECT 'T' || id, CASE kind WHEN 1 THEN 'rare' ELSE 'c' || i / 3 END, 'upi_p2p', CASE kind WHEN 12 THEN 1001 ELSE 1000 END, at,
       CASE kind WHEN 2 THEN 'pending' ELSE 'failed_debited' END, at, CASE kind WHEN 3 THEN 'rare' ELSE id END,
       CASE kind WHEN 13 THEN 'rare' ELSE id END
FROM n;

INSERT INTO ops.disputes
SELECT 'dsp_' || id, 'T' || id, CASE kind WHEN 1 THEN 'rare' ELSE 'c' || i / 3 END, 'failed_but_debited', 1000, NULL,
       CASE WHEN kind = 4 THEN 'rejected' WHEN kind = 5 THEN 'investigating' WHEN is_recent OR is_stuck THEN 'open'
            ELSE 'auto_reversed' END,
       date_trunc('day', at + interval '10 days', 'Asia/Kolkata'), 'failed-t1', 10000, at, 'fill', at, NULL,
       CASE WHEN kind = 4 OR NOT (kind IN (5, 6) OR is_recent OR is_stuck) THEN at END
FROM n;

INSERT INTO ops.timeline (dispute_id, kind, at, actor, detail) SELECT 'dsp_' || id, 'note', at, 'fill', '{}' FROM n;

INSERT INTO ops.reviews
SELECT 'rev_' || id, 'T' || id, 'flag', CASE kind WHEN 7 THEN 'queued' ELSE 'cleared' END, NULL, NULL, at
FROM n WHERE i % 10 = 0 OR kind = 7;

INSERT INTO ops.audit_log (actor, action, target, detail) SELECT 'fill', 'event.replay', id, '{}' FROM n WHERE i % 10 = 0;

INSERT INTO ops.documents (doc_code, document_id, title, version, classification, metadata, text, chunks, source, digest,
                           uploaded_at)
SELECT id, 'doc_' || id, 'A policy', '1', 'internal', '{}', 'Text', 1, 'fill', '', at FROM n WHERE i % 50 = 0;

-- Besides the failing ones, the last 20 events are still on their way.
INSERT INTO ops.consumers (consumer, queue) VALUES ('events-worker', 'domain-events');
INSERT INTO ops.processed_events (event_id, consumer)
SELECT 'evt_' || id, 'events-worker' FROM n WHERE kind NOT IN (8, 9, 10, 11) AND i <= {disputes} - 20;
INSERT INTO ops.failed_messages (queue, message_key, state, class, cause, body)
SELECT 'domain-events', 'evt_' || id, 'dead', 'permanent', 'made up', '' FROM n WHERE kind = 11;
