-- no-transaction
-- The condition means "pending". It is not written as that of outbox_pending, or a claim could pick this index and
-- sort the whole backlog, as it would when the statistics say that nothing is pending.
CREATE INDEX CONCURRENTLY IF NOT EXISTS outbox_pending_by_age ON ops.outbox (greatest(created_at, not_before))
    WHERE num_nonnulls(next_attempt_at) = 1;
