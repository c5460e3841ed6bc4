-- What release 1 did not have, on top of fill.sql. 25 agents share the older half of the disputes, so the cases that
-- nobody has come after a long run of taken ones. One dispute in ten has a complaint and a file, and one in twenty
-- a provisional credit and a debit.
SET session_replication_role = replica;

CREATE TEMPORARY TABLE n AS
SELECT lpad(i::text, 8, '0') AS id, i, i % ({disputes} / 60) AS kind FROM generate_series(1, {disputes}) i;

UPDATE ops.disputes SET
    assignee = CASE WHEN kind = 14 THEN 'rare' WHEN i < {disputes} * 0.49 THEN 'agent-' || i % 25 END,
    reason_code = CASE kind WHEN 15 THEN 'duplicate' ELSE reason_code END,
    awaits_provisional = kind = 17,
    provisional_due_at = CASE kind WHEN 17 THEN created_at END,
    pending_approval = CASE kind WHEN 5 THEN jsonb_build_object(
        'status', 'upheld', 'amount_paise', 1000, 'proposed_by', 'fill', 'proposed_at', created_at,
        'payment_status', 'failed_debited', 'awaits', 'supervisor') END
FROM n WHERE dispute_id = 'dsp_' || id;

INSERT INTO ops.complaints (complaint_id, customer_id, reason_code, complained_at, created_by, created_at, payments)
SELECT 'cmp_' || id, customer_id, reason_code, complained_at, 'fill', created_at,
       jsonb_build_array(CASE kind WHEN 16 THEN jsonb_build_object('rrn', id || ' unfed', 'state', 'waiting')
                         ELSE jsonb_build_object('txn_id', txn_id, 'state', 'raised', 'dispute_id', dispute_id) END)
FROM n JOIN ops.disputes ON dispute_id = 'dsp_' || id WHERE i % 10 = 0 OR kind IN (1, 16) ORDER BY i;

INSERT INTO ops.evidence (evidence_id, dispute_id, name, size_bytes, sha256, added_by, added_at, content)
SELECT 'evd_' || id, 'dsp_' || id, 'a.txt', 1, '', 'fill', now(), 'x' FROM n WHERE i % 10 = 0;

INSERT INTO ops.unattended
SELECT initiated_at, txn_id, channel, amount_paise, true FROM n JOIN ops.transactions ON txn_id = 'T' || id WHERE kind = 18;

INSERT INTO ops.credits (credit_id, txn_id, dispute_id, kind, amount_paise, status, created_at, failures)
SELECT 'crd_' || id || 'p', txn_id, dispute_id, 'provisional', 1000,
       CASE kind WHEN 19 THEN 'instructed' ELSE 'confirmed' END, created_at, 0
FROM n JOIN ops.disputes ON dispute_id = 'dsp_' || id WHERE i % 20 = 3 OR kind = 19 ORDER BY i;

INSERT INTO ops.debits (debit_id, txn_id, dispute_id, amount_paise, status, created_at, failures)
SELECT 'dbt_' || id, 'T' || id, 'dsp_' || id, 1000, CASE kind WHEN 19 THEN 'instructed' ELSE 'confirmed' END, now(), 0
FROM n WHERE i % 20 = 3 OR kind = 19;

-- As if they had been written so, and not updated.
CLUSTER ops.disputes USING disputes_pkey;
CLUSTER ops.credits USING credits_pkey;

DROP TABLE n;
RESET session_replication_role;
