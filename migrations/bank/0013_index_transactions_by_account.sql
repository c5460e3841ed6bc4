-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS transactions_by_account ON ops.transactions (account_ref, initiated_at, txn_id)
    WHERE account_ref IS NOT NULL;
