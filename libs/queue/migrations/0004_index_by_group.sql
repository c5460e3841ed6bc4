-- no-transaction
CREATE INDEX CONCURRENTLY IF NOT EXISTS queue_messages_by_group ON ops.queue_messages
    (queue, message_group, message_id) WHERE message_group IS NOT NULL;
