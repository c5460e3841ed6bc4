-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_by_reason_and_due ON ops.disputes
    (reason_code, tat_due_at, dispute_id COLLATE "POSIX");
