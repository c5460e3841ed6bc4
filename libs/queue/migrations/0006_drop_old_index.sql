-- It holds message_id too. When the statistics say that the queue is empty, every index looks free, and the planner
-- would read all of this one to find a message by its id.
DROP INDEX ops.queue_messages_next;
