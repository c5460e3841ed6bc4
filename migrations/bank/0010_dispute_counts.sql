-- The number of disputes of each kind is the sum of its rows here, so statistics need not read the disputes. Writers
-- only ever add rows, and so never wait for each other. core-api folds them into one for each kind.
CREATE TABLE ops.dispute_counts (
    status        text NOT NULL,
    -- Both are null once the clock has stopped. A deadline is always a midnight, so there are few kinds.
    complained_on date,
    tat_due_at    timestamptz,
    disputes      bigint NOT NULL
);

CREATE FUNCTION ops.count_of(dispute ops.disputes, disputes bigint) RETURNS SETOF ops.dispute_counts
LANGUAGE sql IMMUTABLE AS $$
    SELECT dispute.status,
           CASE WHEN dispute.settled_at IS NULL THEN (dispute.complained_at AT TIME ZONE INTERVAL '05:30')::date END,
           CASE WHEN dispute.settled_at IS NULL THEN dispute.tat_due_at END,
           disputes
$$;

-- It runs with its owner's rights, so a writer of disputes needs no new grant.
CREATE FUNCTION ops.count_disputes() RETURNS trigger
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    -- Release 1's upsert fires both triggers, and usually has rows for only one.
    IF NOT EXISTS (SELECT FROM new_disputes) THEN
        RETURN NULL;
    ELSIF TG_OP = 'INSERT' THEN
        INSERT INTO ops.dispute_counts
        SELECT c.status, c.complained_on, c.tat_due_at, sum(c.disputes)
        FROM new_disputes d, ops.count_of(d, 1) c GROUP BY 1, 2, 3;
    ELSE
        INSERT INTO ops.dispute_counts
        SELECT status, complained_on, tat_due_at, sum(disputes)
        FROM (SELECT c.* FROM new_disputes d, ops.count_of(d, 1) c
              UNION ALL
              SELECT c.* FROM old_disputes d, ops.count_of(d, -1) c) changes
        GROUP BY 1, 2, 3 HAVING sum(disputes) <> 0;
    END IF;
    RETURN NULL;
END $$;

REVOKE EXECUTE ON FUNCTION ops.count_disputes FROM PUBLIC;

CREATE TRIGGER count_new_disputes AFTER INSERT ON ops.disputes REFERENCING NEW TABLE AS new_disputes
    FOR EACH STATEMENT EXECUTE FUNCTION ops.count_disputes();
CREATE TRIGGER count_changed_disputes AFTER UPDATE ON ops.disputes
    REFERENCING OLD TABLE AS old_disputes NEW TABLE AS new_disputes
    FOR EACH STATEMENT EXECUTE FUNCTION ops.count_disputes();

-- Also for after a load that ran with triggers off.
CREATE FUNCTION ops.recount_disputes() RETURNS void LANGUAGE sql AS $$
    LOCK ops.dispute_counts IN EXCLUSIVE MODE;
    DELETE FROM ops.dispute_counts;
    INSERT INTO ops.dispute_counts
    SELECT c.status, c.complained_on, c.tat_due_at, sum(c.disputes)
    FROM ops.disputes d, ops.count_of(d, 1) c GROUP BY 1, 2, 3;
$$;

SELECT ops.recount_disputes();
