-- fill.sql in format 1, with a credit for each dispute. The newest third of them are still to be paid.
ALTER TABLE ops.transactions ALTER principal_paise SET DEFAULT 1000;

{fill}

INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id, payload, created_at,
                        published_at, discarded_at, next_attempt_at, parked_at)
SELECT 'evt_' || id, 'DisputeRaised', 1, 'dispute', 'dsp_' || id, '{}', sent_at,
       CASE WHEN kind NOT IN (8, 9, 10) THEN sent_at END, CASE kind WHEN 10 THEN sent_at END,
       CASE kind WHEN 8 THEN now() END, CASE kind WHEN 9 THEN sent_at END
FROM n;

ALTER TABLE ops.transactions ALTER principal_paise SET DEFAULT 0;

INSERT INTO ops.credits (credit_id, txn_id, dispute_id, kind, amount_paise, status, created_at, failures, contested)
SELECT 'crd_' || id, 'T' || id, 'dsp_' || id, 'principal', 1000, credit_status, at, 0, false FROM n;
