-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS queue_messages_by_visibility ON ops.queue_messages
    (queue, visible_at);
