-- Disputes as core-api writes them, on failed UPI payments that are not yet due, and their events.

CREATE FUNCTION feed(first int, last int) RETURNS void LANGUAGE sql AS $$
    INSERT INTO ops.transactions (txn_id, customer_id, channel, amount_paise, initiated_at, status, status_at)
    SELECT 'T' || n, 'cust_' || n % 50000, 'upi_p2p', 250000, now(), 'failed_debited', now() FROM generate_series(first, last) n
$$;

CREATE FUNCTION raise(first int, last int) RETURNS void LANGUAGE sql AS $$
    INSERT INTO ops.disputes (dispute_id, txn_id, customer_id, reason_code, amount_paise, status, tat_due_at, tat_rule,
                              compensation_per_day_paise, complained_at, created_by, created_at, trace_id)
    SELECT 'dsp_' || lpad(n::text, 26, '0'), 'T' || n, 'cust_' || n % 50000, 'failed_but_debited', 250000, 'open',
           date_trunc('day', now()) + interval '2 days 18:30', 'failed-t1', 10000, now(), 'bench', now(), md5(n::text)
    FROM generate_series(first, last) n;
    INSERT INTO ops.timeline (dispute_id, kind, at, actor, trace_id, detail)
    SELECT 'dsp_' || lpad(n::text, 26, '0'), 'raised', now(), 'bench', md5(n::text), '{"reason_code": "failed_but_debited", "amount_paise": 250000}'
    FROM generate_series(first, last) n
$$;

CREATE FUNCTION events(first int, last int)
RETURNS TABLE (event_id text, event_type text, event_version int, aggregate_type text, aggregate_id text, payload jsonb, traceparent text)
LANGUAGE sql STABLE AS $$
    SELECT 'evt_' || lpad(n::text, 26, '0'), 'DisputeRaised', 1, 'dispute', 'dsp_' || lpad(n::text, 26, '0'),
           jsonb_build_object('txn_id', 'T' || n, 'reason_code', 'failed_but_debited', 'tat_due_at', '2026-11-13T18:30:00Z', 'amount_paise', 250000),
           '00-' || md5(n::text) || '-00f067aa0ba902b7-01'
    FROM generate_series(first, last) n
$$;

CREATE FUNCTION envelopes(first int, last int) RETURNS SETOF jsonb LANGUAGE sql STABLE AS $$
    SELECT to_jsonb(e) || jsonb_build_object('occurred_at', now(), 'trace_id', substr(traceparent, 4, 32)) FROM events(first, last) e
$$;
