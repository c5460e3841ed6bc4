-- The queue that a relay publishes to: its URL, or 'postgres'.
ALTER TABLE ops.heartbeats ADD destination text;
