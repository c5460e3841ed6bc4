-- The desk's daily work: complaints, assignment, approvals, corrections, evidence and redaction.

-- All at once, so that a busy table makes this migration give way before it holds another for long.
LOCK TABLE ops.disputes, ops.timeline, ops.reviews, ops.review_history;

CREATE TABLE ops.complaints (
    complaint_id  text COLLATE "C" PRIMARY KEY,
    customer_id   text COLLATE "C" NOT NULL,
    reason_code   text NOT NULL,
    description   text,
    complained_at timestamptz NOT NULL,
    created_by    text NOT NULL,
    created_at    timestamptz NOT NULL,
    trace_id      text,
    -- An array: for each payment its txn_id or rrn, its state, and its dispute or why it has none.
    payments      jsonb NOT NULL,
    is_waiting    boolean NOT NULL GENERATED ALWAYS AS (payments @> '[{"state": "waiting"}]') STORED
);

CREATE INDEX complaints_by_customer ON ops.complaints (customer_id, complaint_id);
CREATE INDEX complaints_by_waiting ON ops.complaints (is_waiting, complaint_id COLLATE "POSIX");
CREATE INDEX waiting_complaints ON ops.complaints (customer_id) WHERE is_waiting;

-- For each waiting payment of a complaint, by its position from 0: up to ten of the customer's payments that have
-- its id or its RRN. One that began more than `tolerance` after the complaint cannot be the one that was meant.
CREATE FUNCTION ops.payments_that_fit(complaint ops.complaints, tolerance interval)
RETURNS TABLE ("position" int, txn_ids text[]) LANGUAGE sql STABLE AS $$
    SELECT number::int - 1, array(
        SELECT txn_id FROM (
            SELECT * FROM ops.transactions t WHERE t.txn_id = named.txn_id
            UNION ALL
            SELECT * FROM ops.transactions t WHERE t.rrn = named.rrn AND named.txn_id IS NULL
            OFFSET 0) t
        WHERE t.customer_id = complaint.customer_id AND t.initiated_at <= complaint.complained_at + tolerance
        ORDER BY txn_id LIMIT 10)
    FROM ROWS FROM (jsonb_to_recordset(complaint.payments) AS (txn_id text, rrn text, state text))
        WITH ORDINALITY named (txn_id, rrn, state, number)
    WHERE named.state = 'waiting'
$$;

ALTER TABLE ops.disputes
    -- The worker has not started its clock yet. Release 1 did not say.
    ADD COLUMN awaits_clock boolean NOT NULL DEFAULT false,
    ADD COLUMN complaint_id text COLLATE "C",
    -- Who named its payment, if the complaint had to wait for a person to do that.
    ADD COLUMN matched_by text,
    ADD COLUMN assignee text COLLATE "C",
    -- A supervisor's decision that has not taken effect yet.
    ADD COLUMN pending_approval jsonb,
    ADD CONSTRAINT only_unfinished_await_approval
        CHECK (pending_approval IS NULL OR status IN ('open', 'investigating')) NOT VALID,
    -- A supervisor's decision keeps the worker from reversing anything on the payment until that has a new status.
    ADD COLUMN holds_reversal boolean NOT NULL DEFAULT false,
    -- A supervisor reopened it when others had already returned the money, so an uphold grants no principal.
    ADD COLUMN reopened_after_return boolean NOT NULL DEFAULT false;

-- The payment's new risk score, until the worker has applied the threshold to it.
ALTER TABLE ops.reviews ADD COLUMN raised_score smallint;

CREATE TABLE ops.evidence (
    evidence_id text COLLATE "C" PRIMARY KEY,
    dispute_id  text COLLATE "C" NOT NULL REFERENCES ops.disputes,
    name        text NOT NULL,
    size_bytes  integer NOT NULL,
    sha256      text NOT NULL,
    added_by    text NOT NULL,
    added_at    timestamptz NOT NULL,
    redacted_at timestamptz,
    content     bytea,
    CONSTRAINT content_is_whole_or_redacted CHECK (
        CASE WHEN redacted_at IS NULL THEN coalesce(length(content), -1) = size_bytes ELSE content IS NULL END)
);

-- Uncompressed, so that a download can read it piece by piece.
ALTER TABLE ops.evidence ALTER COLUMN content SET STORAGE EXTERNAL;
CREATE INDEX evidence_by_dispute ON ops.evidence (dispute_id, evidence_id);

-- Timelines, reviews' histories and evidence are kept as they were written. Only a redaction may change them: it
-- changes nothing but free text or a file's content, and its own entry must be in the same commit.

CREATE FUNCTION ops.is_being_redacted(dispute_id text) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM ops.timeline e
                   WHERE e.dispute_id = $1 AND e.kind = 'redacted' AND e.xmin = pg_current_xact_id()::xid)
$$;

CREATE FUNCTION ops.allow_only_redaction() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    is_allowed boolean;
BEGIN
    CASE TG_TABLE_NAME
    WHEN 'timeline' THEN
        is_allowed := to_jsonb(NEW) - 'detail' = to_jsonb(OLD) - 'detail'
            AND NEW.detail - '{name,note,why}'::text[] = OLD.detail - '{name,note,why}'::text[]
            AND ops.is_being_redacted(OLD.dispute_id);
    WHEN 'evidence' THEN
        is_allowed := (NEW.evidence_id, NEW.dispute_id, NEW.size_bytes, NEW.sha256, NEW.added_by, NEW.added_at)
                    = (OLD.evidence_id, OLD.dispute_id, OLD.size_bytes, OLD.sha256, OLD.added_by, OLD.added_at)
            AND (NEW.content IS NULL OR coalesce(NEW.content = OLD.content, false))
            AND ops.is_being_redacted(OLD.dispute_id);
    ELSE
        is_allowed := to_jsonb(NEW) - 'note' = to_jsonb(OLD) - 'note'
            AND EXISTS (SELECT FROM ops.reviews r JOIN ops.disputes d USING (txn_id)
                        WHERE r.review_id = OLD.review_id AND ops.is_being_redacted(d.dispute_id));
    END CASE;
    IF NOT is_allowed THEN
        RAISE EXCEPTION '%.% does not allow UPDATE, but for a redaction', TG_TABLE_SCHEMA, TG_TABLE_NAME
            USING ERRCODE = 'restrict_violation';
    END IF;
    RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER timeline_is_append_only BEFORE DELETE OR TRUNCATE ON ops.timeline
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();
CREATE OR REPLACE TRIGGER review_history_is_append_only BEFORE DELETE OR TRUNCATE ON ops.review_history
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();
CREATE TRIGGER evidence_is_kept BEFORE DELETE OR TRUNCATE ON ops.evidence
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();
CREATE TRIGGER only_redaction BEFORE UPDATE ON ops.timeline
    FOR EACH ROW EXECUTE FUNCTION ops.allow_only_redaction();
CREATE TRIGGER only_redaction BEFORE UPDATE ON ops.review_history
    FOR EACH ROW EXECUTE FUNCTION ops.allow_only_redaction();
CREATE TRIGGER only_redaction BEFORE UPDATE ON ops.evidence
    FOR EACH ROW EXECUTE FUNCTION ops.allow_only_redaction();

INSERT INTO ops.event_types (event_type, subscribable) VALUES ('ComplaintReceived', true)
ON CONFLICT (event_type) DO UPDATE SET subscribable = excluded.subscribable;
