-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_awaiting_approval ON ops.disputes (dispute_id)
    WHERE pending_approval IS NOT NULL;
