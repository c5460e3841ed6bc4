-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_by_reason ON ops.disputes (reason_code, dispute_id COLLATE "POSIX");
