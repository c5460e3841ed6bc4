-- Failed payments that nobody complained of, and unauthorised ones: assessments, provisional credit and debits.

-- All at once, so that a busy table makes this migration give way before it holds another for long.
LOCK TABLE ops.transactions, ops.disputes, ops.credits;

-- A row for each payment that is unattended now, written in the commit that makes it so. A table of its own keeps
-- the search for them small, and lets a dispute be raised without rewriting its payment's indexes.
CREATE TABLE ops.unattended (
    initiated_at timestamptz NOT NULL,
    txn_id       text COLLATE "C" NOT NULL,
    channel      text COLLATE "C" NOT NULL,
    -- What has not come back, or else the compensation for coming back late.
    paise        bigint NOT NULL CHECK (paise > 0),
    -- It has had no automatic case yet.
    may_open     boolean NOT NULL,
    PRIMARY KEY (initiated_at, txn_id)
);

CREATE INDEX unattended_to_open ON ops.unattended (channel, initiated_at) WHERE may_open;

-- The uncancelled provisional credits less the claimed and confirmed debits, kept by triggers on those.
ALTER TABLE ops.transactions ADD COLUMN provisional_paise bigint NOT NULL DEFAULT 0;

ALTER TABLE ops.disputes
    ADD COLUMN origin text NOT NULL DEFAULT 'complaint',
    ADD COLUMN assessment jsonb,
    ADD COLUMN provisional_due_at timestamptz,
    -- It has that deadline, its clock runs, and the money has not reached the customer in full.
    ADD COLUMN awaits_provisional boolean NOT NULL DEFAULT false,
    -- From tat_due_at on, the bank bears the loss whatever it finds.
    ADD COLUMN bank_pays_when_late boolean NOT NULL DEFAULT false,
    -- A supervisor has decided it in time, so provisional credit above the grant is taken back.
    ADD COLUMN may_debit boolean NOT NULL DEFAULT false;

ALTER TABLE ops.credits
    ADD COLUMN value_date date,
    ADD COLUMN spendable boolean NOT NULL DEFAULT true,
    DROP CONSTRAINT credits_kind_check,
    ADD CONSTRAINT credits_kind_check CHECK (kind IN ('principal', 'compensation', 'provisional')) NOT VALID;

CREATE TABLE ops.debits (
    debit_id       text COLLATE "C" PRIMARY KEY,
    txn_id         text COLLATE "C" NOT NULL,
    dispute_id     text COLLATE "C" NOT NULL,
    amount_paise   bigint NOT NULL CHECK (amount_paise > 0),
    account_ref    text,
    status         text COLLATE "C" NOT NULL CHECK (status IN ('instructed', 'claimed', 'confirmed', 'failed', 'cancelled')),
    created_at     timestamptz NOT NULL,
    claimed_at     timestamptz,
    claimed_by     text,
    debited_at     timestamptz,
    reference      text,
    failures       integer NOT NULL,
    failure_reason text,
    CONSTRAINT debit_of_its_dispute FOREIGN KEY (txn_id, dispute_id) REFERENCES ops.disputes (txn_id, dispute_id)
);

CREATE INDEX debits_by_transaction ON ops.debits (txn_id, debit_id);
CREATE INDEX debits_by_status ON ops.debits (status, debit_id COLLATE "POSIX");
CREATE INDEX debits_by_day ON ops.debits (debited_at) WHERE debited_at IS NOT NULL;

-- The sum of a dispute's credits of one kind, or of its debits, that have one of these statuses.
CREATE FUNCTION ops.credited(dispute ops.disputes, kind text, VARIADIC statuses text[]) RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT coalesce(sum(c.amount_paise), 0)::bigint FROM ops.credits c
    WHERE c.txn_id = dispute.txn_id AND c.dispute_id = dispute.dispute_id AND c.kind = $2
      AND array_position(statuses, c.status COLLATE "default") IS NOT NULL
$$;

CREATE FUNCTION ops.debited(dispute ops.disputes, VARIADIC statuses text[]) RETURNS bigint
LANGUAGE sql STABLE AS $$
    SELECT coalesce(sum(b.amount_paise), 0)::bigint FROM ops.debits b
    WHERE b.txn_id = dispute.txn_id AND b.dispute_id = dispute.dispute_id
      AND array_position(statuses, b.status COLLATE "default") IS NOT NULL
$$;

-- A debit needs a supervisor's decision, and stays within the provisional credit that is claimed or paid. It can
-- itself be claimed only within what is paid. Writing the payment's row makes concurrent debits take turns.
CREATE FUNCTION ops.guard_debit() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    dispute ops.disputes;
    taken int := (NEW.status IN ('claimed', 'confirmed'))::int - coalesce(OLD.status IN ('claimed', 'confirmed'), false)::int;
BEGIN
    IF TG_OP = 'UPDATE' AND (
        (NEW.txn_id, NEW.dispute_id, NEW.amount_paise) <> (OLD.txn_id, OLD.dispute_id, OLD.amount_paise)
        OR (OLD.status IN ('confirmed', 'cancelled') AND NEW.status <> OLD.status)
        OR (taken < 0 AND NEW.failures <= OLD.failures))
    THEN
        RAISE EXCEPTION 'debit % cannot change in this way', OLD.debit_id USING ERRCODE = 'check_violation';
    END IF;

    UPDATE ops.transactions SET provisional_paise = provisional_paise - taken * NEW.amount_paise WHERE txn_id = NEW.txn_id;
    SELECT * INTO dispute FROM ops.disputes WHERE dispute_id = NEW.dispute_id;
    IF TG_OP = 'INSERT' AND NEW.status <> 'cancelled' AND NOT dispute.may_debit THEN
        RAISE EXCEPTION 'debit_follows_decision: no decision on dispute % calls for a debit', NEW.dispute_id
            USING ERRCODE = 'check_violation', CONSTRAINT = 'debit_follows_decision';
    END IF;
    IF (TG_OP = 'INSERT' AND ops.debited(dispute, 'instructed', 'failed', 'claimed', 'confirmed')
                             > ops.credited(dispute, 'provisional', 'claimed', 'confirmed'))
       OR (taken > 0 AND ops.debited(dispute, 'claimed', 'confirmed') > ops.credited(dispute, 'provisional', 'confirmed'))
    THEN
        RAISE EXCEPTION 'debit_within_paid: the debit is above the provisional credit of dispute %', NEW.dispute_id
            USING ERRCODE = 'check_violation', CONSTRAINT = 'debit_within_paid';
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER guard_debit AFTER INSERT OR UPDATE ON ops.debits FOR EACH ROW EXECUTE FUNCTION ops.guard_debit();
CREATE TRIGGER debits_are_kept BEFORE DELETE OR TRUNCATE ON ops.debits
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();

-- ops.count_new_credits adds each new one.
CREATE FUNCTION ops.count_cancelled_provisional() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE ops.transactions SET provisional_paise = provisional_paise - OLD.amount_paise WHERE txn_id = OLD.txn_id;
    RETURN NULL;
END $$;

CREATE TRIGGER count_cancelled_provisional AFTER UPDATE ON ops.credits FOR EACH ROW
    WHEN (NEW.kind = 'provisional' AND NEW.status = 'cancelled' AND OLD.status <> 'cancelled')
    EXECUTE FUNCTION ops.count_cancelled_provisional();

INSERT INTO ops.event_types (event_type, subscribable) VALUES
    ('ProvisionalCreditDueSoon', true),
    ('ProvisionalCreditBreached', true),
    ('CreditReleased', true),
    ('DebitInstructed', true),
    ('DebitConfirmed', true),
    ('DebitFailed', true),
    ('DebitCancelled', true)
ON CONFLICT (event_type) DO UPDATE SET subscribable = excluded.subscribable;
