-- Money as "owed less instructed": the feed's whole record, refunds by others, and compensation in several credits.
-- Release 1 goes on working until money_owed, so all the slow steps come before that one.

-- All at once, so that a busy table makes this migration give way before it holds another for long.
LOCK TABLE ops.transactions, ops.disputes, ops.credits;

ALTER TABLE ops.transactions
    -- All that others, such as a merchant, have returned.
    ADD COLUMN refunded_paise bigint NOT NULL DEFAULT 0,
    -- Every status, reversal, refund and account that was reported, with its date. Null where this row says it all.
    ADD COLUMN feed_record jsonb,
    ADD CONSTRAINT refunded_within_amount CHECK (refunded_paise BETWEEN 0 AND amount_paise) NOT VALID;

ALTER TABLE ops.disputes
    -- What the decision gave, while the dispute is upheld or auto_reversed. Release 1 left it to the credit to say.
    ADD COLUMN granted_paise bigint,
    ADD CONSTRAINT granted_within_claim CHECK (granted_paise BETWEEN 0 AND amount_paise) NOT VALID,
    -- The terms of a failed payment, which apply whatever reason the dispute gives. Null on release 1's disputes
    -- until their payment next changes; while all of a payment's disputes are null and settled, its figures stay.
    ADD COLUMN failure_due_at timestamptz,
    ADD COLUMN failure_per_day_paise bigint,
    -- The payment's status_at, if a supervisor upheld the dispute although the payment had succeeded.
    ADD COLUMN upheld_over_success_at timestamptz,
    -- Keeps a settled dispute in the work list until its compensation is paid.
    ADD COLUMN compensation_failed boolean NOT NULL DEFAULT false,
    -- A timer: the dispute has reopened by itself, and the worker is to judge it again.
    ADD COLUMN judge_at timestamptz,
    -- The timers of the deadline for provisional credit.
    ADD COLUMN provisional_remind_at timestamptz,
    ADD COLUMN provisional_breach_at timestamptz;

ALTER TABLE ops.credits
    -- The payment's account at the time of the claim.
    ADD COLUMN claimed_account_ref text,
    -- Only release 1 reads it.
    ALTER COLUMN contested SET DEFAULT false;
