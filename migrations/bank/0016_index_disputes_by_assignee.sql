-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS disputes_by_assignee ON ops.disputes
    (coalesce(assignee, ''), tat_due_at, dispute_id COLLATE "POSIX");
