CREATE TABLE ops.flags (
    flag_id    text COLLATE "C" PRIMARY KEY,
    txn_id     text COLLATE "C" NOT NULL REFERENCES ops.transactions,
    reason     text NOT NULL,
    risk_score smallint CHECK (risk_score BETWEEN 0 AND 100),
    created_by text NOT NULL,
    created_at timestamptz NOT NULL
);

CREATE TABLE ops.reviews (
    review_id    text COLLATE "C" PRIMARY KEY,
    txn_id       text COLLATE "C" NOT NULL REFERENCES ops.transactions,
    kind         text NOT NULL,
    status       text COLLATE "C" NOT NULL,
    risk_score   smallint,
    escalated_at timestamptz,
    created_at   timestamptz NOT NULL
);

CREATE UNIQUE INDEX one_unfinished_review ON ops.reviews (txn_id, kind) WHERE status NOT IN ('cleared', 'confirmed');
CREATE INDEX reviews_by_transaction ON ops.reviews (txn_id, review_id);
CREATE INDEX reviews_by_status ON ops.reviews (status, review_id COLLATE "POSIX");

CREATE TABLE ops.review_history (
    review_id text COLLATE "C" NOT NULL REFERENCES ops.reviews,
    entry_id  bigint GENERATED ALWAYS AS IDENTITY,
    at        timestamptz NOT NULL,
    actor     text NOT NULL,
    status    text NOT NULL,
    note      text,
    flag_id   text REFERENCES ops.flags,
    PRIMARY KEY (review_id, entry_id)
);

CREATE TRIGGER review_history_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ops.review_history
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();
