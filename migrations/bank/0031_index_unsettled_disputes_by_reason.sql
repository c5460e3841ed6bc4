-- no-transaction
-- Most disputes are failed_but_debited, so unsettled_disputes_by_due finds those, and they are spared an entry here.
CREATE INDEX CONCURRENTLY IF NOT EXISTS unsettled_disputes_by_reason ON ops.disputes
    (reason_code, tat_due_at, dispute_id COLLATE "POSIX")
    WHERE (settled_at IS NULL OR compensation_failed) AND reason_code <> 'failed_but_debited';
