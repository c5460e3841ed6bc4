-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS credits_by_kind ON ops.credits (kind, credit_id COLLATE "POSIX")
    WHERE kind <> 'principal';
