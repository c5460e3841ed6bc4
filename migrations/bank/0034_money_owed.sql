-- Completes release 1's rows, replaces the guards on money, and closes the tables to release 1. It instructs
-- nothing, and changes no figure. It is the last migration of the upgrade, so that one release or the other can
-- always write.

-- First, so that a busy table makes this migration give way before it has done any work. Reads go on.
LOCK TABLE ops.transactions, ops.disputes, ops.credits IN EXCLUSIVE MODE;

-- Release 1's rows.

UPDATE ops.credits c SET claimed_account_ref = t.account_ref
FROM ops.transactions t
WHERE t.txn_id = c.txn_id AND t.account_ref IS NOT NULL AND c.status IN ('claimed', 'confirmed')
  AND c.claimed_account_ref IS NULL;

-- A success that came after the uphold would have cancelled or contested the principal. A reversed payment may
-- have had a success before it, which release 1 did not keep.
UPDATE ops.disputes d SET upheld_over_success_at = t.status_at
FROM ops.transactions t, ops.credits c
WHERE t.txn_id = d.txn_id AND t.status IN ('succeeded', 'reversed')
  AND d.status = 'upheld' AND d.reason_code IN ('failed_but_debited', 'credit_not_received')
  AND c.txn_id = d.txn_id AND c.dispute_id = d.dispute_id
  AND c.kind = 'principal' AND c.status <> 'cancelled' AND NOT c.contested;

UPDATE ops.disputes SET compensation_failed = true
WHERE dispute_id IN (SELECT dispute_id FROM ops.credits
                     WHERE kind = 'compensation' AND status IN ('failed', 'claimed') AND failures > 0);

UPDATE ops.disputes SET bank_pays_when_late = true
WHERE reason_code = 'unauthorised' AND tat_rule = 'unauthorised-90' AND status IN ('open', 'investigating');

-- Release 1 kept no status from before a reversal, so only payments that have not come back are known to be
-- unattended. One whose dispute a supervisor rejected or cut after the failure is not.
INSERT INTO ops.unattended (initiated_at, txn_id, channel, paise, may_open)
SELECT initiated_at, txn_id, channel, amount_paise - principal_paise, true FROM ops.transactions t
WHERE status = 'failed_debited' AND principal_paise < amount_paise
  AND NOT EXISTS (
      SELECT FROM ops.disputes d
      WHERE d.txn_id = t.txn_id AND CASE d.status
          WHEN 'rejected' THEN d.settled_at >= t.status_at
          WHEN 'upheld' THEN EXISTS (
              SELECT FROM ops.credits c
              WHERE c.txn_id = d.txn_id AND c.dispute_id = d.dispute_id AND c.kind = 'principal'
                AND c.status <> 'cancelled' AND c.amount_paise < d.amount_paise AND c.created_at >= t.status_at)
          ELSE d.status IN ('open', 'investigating')
      END);

-- The guards against overpayment. They judge a credit when it is inserted, since facts that come later may show
-- that less was owed than has been paid.

-- The most compensation that a payment can have earned, worked out from the stored facts and not from any figure
-- that a service has computed. Where reversals name our own credits it may be above what is owed, never below.
CREATE FUNCTION ops.compensation_limit(payment ops.transactions) RETURNS bigint LANGUAGE plpgsql STABLE
SET enable_seqscan = off AS $$
DECLARE
    record jsonb := coalesce(payment.feed_record, jsonb_build_object(
        'refunds', jsonb_build_array(jsonb_build_object('value', payment.refunded_paise, 'at', payment.status_at)),
        'reversals', jsonb_build_array(jsonb_build_object('credit_id', payment.credit_id, 'at', payment.status_at))));
    has_failed boolean := payment.status = 'failed_debited';
    whole_at timestamptz;
    latest_part_at timestamptz;
    ends_at timestamptz;
BEGIN
    WITH parts (at, paise) AS (
        SELECT coalesce(c.credited_at, (SELECT min(r.at)
                                        FROM jsonb_to_recordset(record -> 'reversals') r (credit_id text, at timestamptz)
                                        WHERE r.credit_id = c.credit_id)),
               c.amount_paise
        FROM ops.credits c
        WHERE c.txn_id = payment.txn_id AND (c.kind = 'principal' OR (c.kind = 'provisional' AND c.status = 'cancelled'))
        UNION ALL
        -- The provisional credit that an uphold has let the customer keep.
        SELECT (SELECT max(c.credited_at) FROM ops.credits c
                WHERE c.txn_id = d.txn_id AND c.dispute_id = d.dispute_id AND c.kind = 'provisional'),
               least(ops.credited(d, 'provisional', 'confirmed') - ops.debited(d, 'claimed', 'confirmed'),
                     d.granted_paise - ops.credited(d, 'principal', 'claimed', 'confirmed'))
        FROM ops.disputes d WHERE d.txn_id = payment.txn_id AND payment.provisional_paise > 0 AND d.granted_paise > 0
        UNION ALL
        SELECT r.at, r.value - lag(r.value, 1, 0::bigint) OVER (ORDER BY r.at)
        FROM jsonb_to_recordset(record -> 'refunds') r (value bigint, at timestamptz)
    ),
    totals AS (SELECT at, sum(paise) OVER (ORDER BY at) AS paise FROM parts WHERE at IS NOT NULL AND paise > 0)
    SELECT min(at) FILTER (WHERE paise >= payment.amount_paise), max(at) INTO whole_at, latest_part_at FROM totals;

    ends_at := CASE
        WHEN payment.status <> 'reversed' THEN coalesce(whole_at, latest_part_at)
        WHEN payment.credit_id IS NULL THEN least(whole_at, payment.status_at)
        ELSE coalesce(whole_at, greatest(latest_part_at, payment.status_at))
    END;

    IF payment.status = 'reversed' THEN
        WITH statuses AS (
            SELECT * FROM ROWS FROM (jsonb_to_recordset(record -> 'statuses') AS (value text, at timestamptz))
                WITH ORDINALITY
            WHERE value <> 'pending'
        )
        SELECT coalesce((SELECT value = 'failed_debited' FROM statuses WHERE at <= payment.status_at
                         ORDER BY ordinality DESC LIMIT 1), true)
               OR (payment.credit_id IS NOT NULL AND EXISTS (SELECT FROM statuses WHERE value = 'failed_debited'))
        INTO has_failed;
    END IF;

    RETURN (
        SELECT coalesce(max(terms.per_day * greatest(0, 1 + (ends_at AT TIME ZONE INTERVAL '05:30')::date
                                                          - (terms.due_at AT TIME ZONE INTERVAL '05:30')::date)), 0)
        FROM ops.disputes d,
             LATERAL (SELECT d.tat_due_at, d.compensation_per_day_paise WHERE d.compensation_per_day_paise > 0
                      UNION ALL
                      SELECT d.failure_due_at, d.failure_per_day_paise WHERE d.compensation_per_day_paise = 0 AND has_failed
             ) terms (due_at, per_day)
        WHERE d.txn_id = payment.txn_id
          AND CASE
              WHEN has_failed THEN d.status NOT IN ('withdrawn', 'rejected')
              WHEN d.status NOT IN ('upheld', 'auto_reversed') OR payment.status = 'failed_not_debited' THEN false
              WHEN d.reopened_after_return THEN true
              WHEN payment.status = 'reversed' AND payment.credit_id IS NULL THEN false
              WHEN payment.status = 'succeeded' AND d.reason_code IN ('failed_but_debited', 'credit_not_received')
                  THEN d.upheld_over_success_at IS NOT NULL
              ELSE true
          END
    );
END $$;

-- Writing or locking the transaction's row makes concurrent credits take turns, so each check sees them all. One
-- call serves a whole batch, and runs after the batch's cancellations have been taken off. Its plans are kept
-- for batches of other sizes, so they always go by the index.
CREATE OR REPLACE FUNCTION ops.count_new_credits() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET enable_hashjoin = off AS $$
DECLARE
    overpaid text;
    has_provisional boolean;
    payment ops.transactions;
BEGIN
    WITH counted AS (
        UPDATE ops.transactions t
        SET principal_paise = principal_paise + added.principal, provisional_paise = provisional_paise + added.provisional
        FROM (SELECT txn_id, coalesce(sum(amount_paise) FILTER (WHERE kind = 'principal'), 0) AS principal,
                     coalesce(sum(amount_paise) FILTER (WHERE kind = 'provisional'), 0) AS provisional
              FROM new_credits WHERE kind <> 'compensation' AND status <> 'cancelled' GROUP BY txn_id) added
        WHERE t.txn_id = added.txn_id
        RETURNING t.txn_id, t.status, t.provisional_paise,
                  t.principal_paise + t.provisional_paise + t.refunded_paise > t.amount_paise AS is_over
    )
    SELECT min(txn_id) FILTER (WHERE is_over OR status IN ('reversed', 'failed_not_debited')), bool_or(provisional_paise > 0)
    INTO overpaid, has_provisional FROM counted;
    IF overpaid IS NOT NULL THEN
        RAISE EXCEPTION 'principal_within_remainder: the credit is above what remains of transaction %', overpaid
            USING ERRCODE = 'check_violation', CONSTRAINT = 'principal_within_remainder';
    END IF;

    SELECT min(d.dispute_id) INTO overpaid FROM ops.disputes d
    WHERE d.dispute_id = ANY(array(SELECT dispute_id FROM new_credits WHERE kind = 'principal' AND status <> 'cancelled'))
      AND coalesce(d.granted_paise, d.amount_paise) < (
          SELECT sum(c.amount_paise) FROM ops.credits c
          WHERE c.txn_id = d.txn_id AND c.dispute_id = d.dispute_id AND c.kind = 'principal' AND c.status <> 'cancelled');
    -- Provisional credit counts within the grant, and until there is one, within the claim.
    IF overpaid IS NULL AND has_provisional THEN
        SELECT min(d.dispute_id) INTO overpaid FROM ops.disputes d
        WHERE d.dispute_id = ANY(array(SELECT dispute_id FROM new_credits WHERE kind <> 'compensation' AND status <> 'cancelled'))
          AND CASE WHEN d.status IN ('open', 'investigating') THEN d.amount_paise ELSE coalesce(d.granted_paise, 0) END
              < ops.credited(d, 'principal', 'instructed', 'failed', 'claimed', 'confirmed')
                + ops.credited(d, 'provisional', 'instructed', 'failed', 'claimed', 'confirmed')
                - ops.debited(d, 'claimed', 'confirmed');
    END IF;
    IF overpaid IS NOT NULL THEN
        RAISE EXCEPTION 'principal_within_grant: the credit is above what dispute % was granted', overpaid
            USING ERRCODE = 'check_violation', CONSTRAINT = 'principal_within_grant';
    END IF;

    FOR payment IN
        SELECT * FROM ops.transactions
        WHERE txn_id = ANY(array(SELECT txn_id FROM new_credits WHERE kind = 'compensation' AND status <> 'cancelled'))
        ORDER BY txn_id FOR NO KEY UPDATE
    LOOP
        IF (SELECT sum(amount_paise) FROM ops.credits
            WHERE txn_id = payment.txn_id AND kind = 'compensation' AND status <> 'cancelled')
           > ops.compensation_limit(payment)
        THEN
            RAISE EXCEPTION 'compensation_within_owed: the credit is above what transaction % has earned', payment.txn_id
                USING ERRCODE = 'check_violation', CONSTRAINT = 'compensation_within_owed';
        END IF;
    END LOOP;
    RETURN NULL;
END $$;

-- Release 1 knows nothing of the columns above, so it would pay wrongly. Its two services that change money are
-- known by their names, and by not stating a release. To them the error means an outage: core-api answers 503, and
-- the worker leaves the event in its queue.
CREATE FUNCTION ops.refuse_release_1() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the database has been upgraded, and release 1 may only read it; replace this service'
        USING ERRCODE = 'read_only_sql_transaction';
END $$;

DO $$
DECLARE
    money_table text;
BEGIN
    FOREACH money_table IN ARRAY ARRAY['transactions', 'disputes', 'credits'] LOOP
        EXECUTE format(
            $sql$CREATE TRIGGER closed_to_release_1 BEFORE INSERT OR UPDATE ON ops.%I FOR EACH STATEMENT
                 WHEN (current_setting('application_name') IN ('core-api', 'events-worker')
                       AND coalesce(current_setting('nivaran.release', true), '') = '')
                 EXECUTE FUNCTION ops.refuse_release_1()$sql$,
            money_table);
    END LOOP;
END $$;

-- In place of the timeline's foreign key, which locks the dispute once for each entry. A dispute is never deleted and
-- never gets another id, so one look for each statement is enough.
CREATE FUNCTION ops.require_disputes() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET enable_hashjoin = off AS $$
DECLARE
    missing text := (SELECT min(dispute_id) FROM (SELECT DISTINCT dispute_id FROM new_entries) e
                     WHERE NOT EXISTS (SELECT FROM ops.disputes d WHERE d.dispute_id = e.dispute_id));
BEGIN
    IF missing IS NOT NULL THEN
        RAISE EXCEPTION 'entry_of_a_dispute: there is no dispute %', missing
            USING ERRCODE = 'foreign_key_violation', CONSTRAINT = 'entry_of_a_dispute';
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER entry_of_a_dispute AFTER INSERT ON ops.timeline REFERENCING NEW TABLE AS new_entries
    FOR EACH STATEMENT EXECUTE FUNCTION ops.require_disputes();
CREATE TRIGGER disputes_are_kept BEFORE UPDATE OF dispute_id OR DELETE OR TRUNCATE ON ops.disputes
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();

-- Last, since dropping a constraint or an index keeps readers out too.
ALTER TABLE ops.timeline DROP CONSTRAINT timeline_dispute_id_fkey;
DROP INDEX ops.running_disputes_by_due, ops.running_disputes_by_status, ops.dispute_timers,
    ops.disputes_by_due, ops.disputes_by_status_and_due, ops.one_principal, ops.one_compensation;
