-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS unsettled_disputes_by_due ON ops.disputes (tat_due_at, dispute_id)
    WHERE settled_at IS NULL OR compensation_failed;
