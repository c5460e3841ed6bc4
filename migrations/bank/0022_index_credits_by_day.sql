-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS credits_by_day ON ops.credits (coalesce(credited_at, created_at), credit_id);
