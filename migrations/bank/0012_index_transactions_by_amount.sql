-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS transactions_by_amount ON ops.transactions (amount_paise, initiated_at, txn_id);
