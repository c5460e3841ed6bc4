-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS unsettled_disputes_by_assignee ON ops.disputes
    (coalesce(assignee, ''), tat_due_at, dispute_id COLLATE "POSIX") WHERE settled_at IS NULL OR compensation_failed;
