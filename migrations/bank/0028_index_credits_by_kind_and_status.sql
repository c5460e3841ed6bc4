-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS credits_by_kind_and_status
    ON ops.credits (kind, status, credit_id COLLATE "POSIX") WHERE kind <> 'principal';
