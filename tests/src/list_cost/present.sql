-- fill.sql in the present format. 25 agents share the older half of the disputes, so the cases that nobody has come
-- after a long run of taken ones. One dispute in ten has a complaint and a file.
ALTER TABLE ops.disputes ALTER failure_due_at DROP NOT NULL, ALTER failure_per_day_paise DROP NOT NULL;

{fill}

INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id, payload, created_at,
                        published_at, discarded_at)
SELECT 'evt_' || id, 'DisputeRaised', 1, 'dispute', 'dsp_' || id, '{}', sent_at,
       CASE WHEN kind NOT IN (8, 9, 10) THEN sent_at END, CASE kind WHEN 10 THEN sent_at END
FROM n;
INSERT INTO ops.new_deliveries SELECT i, 0 FROM n WHERE kind = 8;
INSERT INTO ops.tracked_deliveries (position, destination, key_hash, state, ready_at)
SELECT i, 0, i, 'failed', sent_at FROM n WHERE kind = 9;
-- A subscription has had every event too.
INSERT INTO ops.sends (sent_at, block, destination, positions)
SELECT max(sent_at), ops.block_of(i), destination, array_agg(i) FROM n, generate_series(0, 1) destination
WHERE destination = 1 OR kind NOT IN (8, 9, 10) GROUP BY 2, 3, i / 8 ORDER BY 1;

UPDATE ops.disputes SET
    failure_due_at = tat_due_at,
    failure_per_day_paise = compensation_per_day_paise,
    assignee = CASE WHEN kind = 14 THEN 'rare' WHEN i < {disputes} * 0.49 THEN 'agent-' || i % 25 END,
    reason_code = CASE kind WHEN 15 THEN 'duplicate' ELSE reason_code END,
    awaits_provisional = kind = 17,
    provisional_due_at = CASE kind WHEN 17 THEN created_at END,
    pending_approval = CASE kind WHEN 5 THEN jsonb_build_object(
        'ruling', jsonb_build_object('kind', 'uphold'), 'amount_paise', 1000, 'proposed_by', 'fill', 'proposed_at', created_at,
        'payment_status', 'failed_debited', 'awaits', 'supervisor') END
FROM n WHERE dispute_id = 'dsp_' || id;

ALTER TABLE ops.disputes ALTER failure_due_at SET NOT NULL, ALTER failure_per_day_paise SET NOT NULL;

-- The assignee "rare" has no key, so their cases are to be handed back.
INSERT INTO ops.api_keys (key_hash, prefix, name, roles)
SELECT int4send(i), 'nvk_' || i, 'agent-' || i, '{agent}' FROM generate_series(0, 24) i;

UPDATE ops.transactions SET overpaid_paise = 1000 FROM n WHERE txn_id = 'T' || id AND kind = 20;

INSERT INTO ops.complaints (complaint_id, customer_id, reason_code, complained_at, created_by, created_at, payments)
SELECT 'cmp_' || id, customer_id, reason_code, complained_at, 'fill', created_at,
       jsonb_build_array(CASE kind WHEN 16 THEN jsonb_build_object('rrn', id || ' unfed', 'state', 'waiting')
                         ELSE jsonb_build_object('txn_id', txn_id, 'state', 'raised', 'dispute_id', dispute_id) END)
FROM n JOIN ops.disputes ON dispute_id = 'dsp_' || id WHERE i % 10 = 0 OR kind IN (1, 16) ORDER BY i;

INSERT INTO ops.evidence (evidence_id, dispute_id, name, size_bytes, sha256, added_by, added_at, content)
SELECT 'evd_' || id, 'dsp_' || id, 'a.txt', 1, '', 'fill', now(), 'x' FROM n WHERE i % 10 = 0;

INSERT INTO ops.unattended
SELECT initiated_at, txn_id, channel, amount_paise, true FROM n JOIN ops.transactions ON txn_id = 'T' || id WHERE kind = 18;

-- Each dispute has a credit, and the newest third of those are still to be paid. One in twenty also has a provisional
-- credit with its debit and its release, and another one in twenty has compensation.
INSERT INTO ops.postings (posting_id, ledger_key, txn_id, dispute_id, direction, kind, amount_paise, status, created_at,
                          offer_at, posted_at)
SELECT prefix || id || suffix, prefix || id || suffix, 'T' || id, 'dsp_' || id, direction, posting.kind, 1000, status, at,
       CASE WHEN status <> 'confirmed' THEN at END, CASE status WHEN 'confirmed' THEN at END
FROM n,
     LATERAL (SELECT i % 20 = 3 OR n.kind = 19, CASE n.kind WHEN 19 THEN 'instructed' ELSE 'confirmed' END
     ) provisional (is_given, usual_status),
     LATERAL (VALUES (true, 'crd_', '', 'credit', 'principal', credit_status),
                     (i % 20 = 7, 'crd_', 'c', 'credit', 'compensation', 'confirmed'),
                     (is_given, 'crd_', 'p', 'credit', 'provisional', usual_status),
                     (is_given, 'dbt_', '', 'debit', 'provisional', usual_status),
                     (is_given, 'rel_', '', 'release', 'provisional', usual_status)
     ) posting (is_wanted, prefix, suffix, direction, kind, status)
WHERE is_wanted ORDER BY i;

-- As if they had been written so, and not updated.
CLUSTER ops.disputes USING disputes_pkey;
