-- Locking payments and reading their cases, which every change begins with. Each function keeps one plan, which goes
-- by the indexes, so it is right for any number of ids however small the tables were when it was made.

-- Locks the payments that exist, in the order of their ids, and returns those that it has locked.
CREATE FUNCTION ops.lock_payments(txn_ids text[], skip_locked boolean) RETURNS text[] LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
    IF skip_locked THEN
        RETURN array(SELECT txn_id FROM ops.transactions WHERE txn_id = ANY(txn_ids)
                     FOR NO KEY UPDATE SKIP LOCKED);
    END IF;
    RETURN array(SELECT txn_id FROM ops.transactions WHERE txn_id = ANY(txn_ids)
                 ORDER BY txn_id FOR NO KEY UPDATE);
END $$;

-- It is VOLATILE so that it takes a snapshot of its own. In ops.load_cases(ops.lock_payments(...)) it then sees
-- whatever the last holder of each lock has committed, which the calling statement's snapshot may not.
CREATE FUNCTION ops.load_cases(txn_ids text[]) RETURNS SETOF json LANGUAGE plpgsql VOLATILE
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_bitmapscan = off AS $$
BEGIN
    RETURN QUERY
    SELECT json_build_object(
        'transaction', t,
        'disputes', array(SELECT d FROM ops.disputes d WHERE d.txn_id = t.txn_id ORDER BY dispute_id),
        'credits', array(SELECT c FROM ops.credits c WHERE c.txn_id = t.txn_id ORDER BY credit_id),
        'debits', array(SELECT b FROM ops.debits b WHERE b.txn_id = t.txn_id ORDER BY debit_id))
    FROM ops.transactions t WHERE txn_id = ANY(txn_ids);
END $$;

-- VOLATILE for the same reason: the first subscription may be created while a change waits for its lock.
CREATE FUNCTION ops.has_subscriptions() RETURNS boolean LANGUAGE plpgsql VOLATILE AS $$
BEGIN
    RETURN EXISTS (SELECT FROM ops.subscriptions);
END $$;
