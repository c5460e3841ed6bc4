-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS outbox_subscriptions_only ON ops.outbox (created_at)
    WHERE subscriptions_only;
