-- An index that starts with a status collates its id as "POSIX", which sorts as "C" does. A list by status asks
-- for that order, so no other index can serve it.

CREATE TABLE ops.transactions (
    txn_id          text COLLATE "C" PRIMARY KEY,
    customer_id     text COLLATE "C" NOT NULL,
    channel         text NOT NULL,
    amount_paise    bigint NOT NULL CHECK (amount_paise > 0),
    initiated_at    timestamptz NOT NULL,
    status          text COLLATE "C" NOT NULL,
    status_at       timestamptz NOT NULL,
    rrn             text COLLATE "C",
    account_ref     text,
    credit_id       text,
    risk_score      smallint CHECK (risk_score BETWEEN 0 AND 100),
    -- The sum of the uncancelled principal credits, kept by triggers on ops.credits.
    principal_paise bigint NOT NULL DEFAULT 0,
    CONSTRAINT principal_within_amount CHECK (principal_paise BETWEEN 0 AND amount_paise)
) WITH (fillfactor = 90);

CREATE INDEX transactions_newest ON ops.transactions (initiated_at, txn_id);
CREATE INDEX transactions_by_status ON ops.transactions (status, initiated_at, txn_id COLLATE "POSIX");
CREATE INDEX transactions_by_customer ON ops.transactions (customer_id, initiated_at, txn_id);
CREATE INDEX transactions_by_rrn ON ops.transactions (rrn, initiated_at, txn_id) WHERE rrn IS NOT NULL;

CREATE TABLE ops.disputes (
    dispute_id                 text COLLATE "C" PRIMARY KEY,
    txn_id                     text COLLATE "C" NOT NULL REFERENCES ops.transactions,
    customer_id                text COLLATE "C" NOT NULL,
    reason_code                text NOT NULL,
    amount_paise               bigint NOT NULL CHECK (amount_paise > 0),
    description                text,
    status                     text COLLATE "C" NOT NULL,
    -- The rule as it stood when the dispute was raised; a new rules file does not move a deadline.
    tat_due_at                 timestamptz NOT NULL,
    tat_rule                   text NOT NULL,
    compensation_per_day_paise bigint NOT NULL,
    complained_at              timestamptz NOT NULL,
    created_by                 text NOT NULL,
    created_at                 timestamptz NOT NULL,
    trace_id                   text,
    -- Null while the clock runs: the dispute is undecided, or its principal has not reached the customer.
    settled_at                 timestamptz,
    -- The timers. Each is null before it is set and after it has fired.
    remind_at                  timestamptz,
    breach_at                  timestamptz,
    declined_because           text
);

CREATE UNIQUE INDEX one_unfinished_dispute ON ops.disputes (txn_id) WHERE status IN ('open', 'investigating');
CREATE UNIQUE INDEX disputes_by_transaction ON ops.disputes (txn_id, dispute_id);
CREATE INDEX disputes_by_customer ON ops.disputes (customer_id, dispute_id);
CREATE INDEX disputes_by_status ON ops.disputes (status, dispute_id COLLATE "POSIX");
CREATE INDEX disputes_by_due ON ops.disputes (tat_due_at, dispute_id);
CREATE INDEX disputes_by_status_and_due ON ops.disputes (status, tat_due_at, dispute_id COLLATE "POSIX");
CREATE INDEX running_disputes_by_due ON ops.disputes (tat_due_at, dispute_id) WHERE settled_at IS NULL;
CREATE INDEX running_disputes_by_status ON ops.disputes (status, tat_due_at, dispute_id COLLATE "POSIX") WHERE settled_at IS NULL;
CREATE INDEX settled_disputes ON ops.disputes (dispute_id) WHERE settled_at IS NOT NULL;
CREATE INDEX settled_disputes_by_due ON ops.disputes (tat_due_at, dispute_id) WHERE settled_at IS NOT NULL;
CREATE INDEX dispute_timers ON ops.disputes (least(remind_at, breach_at))
    WHERE settled_at IS NULL AND breach_at IS NOT NULL;

CREATE TABLE ops.timeline (
    dispute_id text COLLATE "C" NOT NULL REFERENCES ops.disputes,
    entry_id   bigint GENERATED ALWAYS AS IDENTITY,
    kind       text NOT NULL,
    at         timestamptz NOT NULL,
    actor      text NOT NULL,
    trace_id   text,
    detail     jsonb NOT NULL,
    PRIMARY KEY (dispute_id, entry_id)
);

CREATE TRIGGER timeline_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ops.timeline
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();

CREATE TABLE ops.credits (
    credit_id      text COLLATE "C" PRIMARY KEY,
    txn_id         text COLLATE "C" NOT NULL,
    dispute_id     text COLLATE "C" NOT NULL,
    kind           text NOT NULL CHECK (kind IN ('principal', 'compensation')),
    amount_paise   bigint NOT NULL CHECK (amount_paise > 0),
    status         text COLLATE "C" NOT NULL CHECK (status IN ('instructed', 'claimed', 'confirmed', 'failed', 'cancelled')),
    created_at     timestamptz NOT NULL,
    claimed_at     timestamptz,
    claimed_by     text,
    credited_at    timestamptz,
    reference      text,
    failures       integer NOT NULL,
    failure_reason text,
    -- The transaction's status would have cancelled this credit, had it not been claimed already.
    contested      boolean NOT NULL,
    CONSTRAINT credit_of_its_dispute FOREIGN KEY (txn_id, dispute_id) REFERENCES ops.disputes (txn_id, dispute_id)
);

CREATE UNIQUE INDEX one_compensation ON ops.credits (txn_id) WHERE kind = 'compensation' AND status <> 'cancelled';
CREATE UNIQUE INDEX one_principal ON ops.credits (dispute_id) WHERE kind = 'principal' AND status <> 'cancelled';
CREATE INDEX credits_by_transaction ON ops.credits (txn_id, credit_id);
CREATE INDEX credits_by_status ON ops.credits (status, credit_id COLLATE "POSIX");

-- Updating the transaction's row makes concurrent credits take turns, so its CHECK sees them all. One update
-- serves a whole batch, and runs after that statement's cancellations have been taken off. Its plan is kept for
-- batches of other sizes, so it always goes by the index.
CREATE FUNCTION ops.count_new_credits() RETURNS trigger LANGUAGE plpgsql
SET enable_seqscan = off SET enable_mergejoin = off SET enable_hashjoin = off AS $$
BEGIN
    UPDATE ops.transactions t SET principal_paise = principal_paise + added.paise
    FROM (SELECT txn_id, sum(amount_paise) AS paise FROM new_credits
          WHERE kind = 'principal' AND status <> 'cancelled' GROUP BY txn_id) added
    WHERE t.txn_id = added.txn_id;
    RETURN NULL;
END $$;

CREATE FUNCTION ops.guard_credit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (NEW.txn_id, NEW.dispute_id, NEW.kind, NEW.amount_paise) <> (OLD.txn_id, OLD.dispute_id, OLD.kind, OLD.amount_paise)
       OR (OLD.status IN ('confirmed', 'cancelled') AND NEW.status <> OLD.status)
       -- A claim ends only in a confirmation or a reported failure.
       OR (OLD.status = 'claimed' AND NEW.status NOT IN ('claimed', 'confirmed') AND NEW.failures <= OLD.failures)
    THEN
        RAISE EXCEPTION 'credit % cannot change in this way', OLD.credit_id USING ERRCODE = 'check_violation';
    END IF;
    IF NEW.kind = 'principal' AND NEW.status = 'cancelled' AND OLD.status <> 'cancelled' THEN
        UPDATE ops.transactions SET principal_paise = principal_paise - OLD.amount_paise WHERE txn_id = OLD.txn_id;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER count_new_credits AFTER INSERT ON ops.credits REFERENCING NEW TABLE AS new_credits
    FOR EACH STATEMENT EXECUTE FUNCTION ops.count_new_credits();
CREATE TRIGGER guard_credit AFTER UPDATE ON ops.credits FOR EACH ROW EXECUTE FUNCTION ops.guard_credit();
CREATE TRIGGER credits_are_kept BEFORE DELETE OR TRUNCATE ON ops.credits
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();
