-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS flags_by_transaction ON ops.flags (txn_id);
