-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_by_complaint_time ON ops.disputes (complained_at, dispute_id);
