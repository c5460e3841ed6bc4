-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS unsettled_disputes_by_status ON ops.disputes
    (status, tat_due_at, dispute_id COLLATE "POSIX") WHERE settled_at IS NULL OR compensation_failed;
