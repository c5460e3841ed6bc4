-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_awaiting_provisional ON ops.disputes (provisional_due_at)
    WHERE awaits_provisional;
