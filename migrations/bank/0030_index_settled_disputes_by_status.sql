-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS settled_disputes_by_status ON ops.disputes
    (status, tat_due_at, dispute_id COLLATE "POSIX") WHERE settled_at IS NOT NULL;
