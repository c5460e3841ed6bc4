-- A process beats on a connection that it keeps. So one that has crashed is known at once by its
-- connection being gone, and one that is frozen or cut off by its last beat growing old.
ALTER TABLE ops.heartbeats ADD backend_pid integer;

CREATE FUNCTION ops.is_live(ops.heartbeats) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT NOT $1.has_stopped AND now() - $1.seen_at BETWEEN '-20 seconds' AND '20 seconds'
           AND EXISTS (SELECT FROM pg_stat_activity WHERE pid = $1.backend_pid)
$$;
