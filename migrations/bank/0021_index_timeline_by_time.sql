-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS timeline_by_time ON ops.timeline USING brin (at) WITH (autosummarize = on);
