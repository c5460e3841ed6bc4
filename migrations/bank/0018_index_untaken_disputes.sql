-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS untaken_disputes ON ops.disputes (tat_due_at, dispute_id)
    WHERE assignee IS NULL AND status IN ('open', 'investigating');
