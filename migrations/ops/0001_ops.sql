CREATE TABLE ops.api_keys (
    -- SHA-256 of the key. A key is 256 random bits, so a slow hash would add nothing.
    key_hash   bytea PRIMARY KEY,
    -- The key's first characters, to tell two keys of one name apart.
    prefix     text NOT NULL,
    name       text NOT NULL,
    roles      text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    revoked_at timestamptz
);

CREATE TABLE ops.idempotency_keys (
    caller          text COLLATE "C" NOT NULL,
    path            text COLLATE "C" NOT NULL,
    idempotency_key text COLLATE "C" NOT NULL,
    fingerprint     bytea NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now(),
    -- Filled in before the transaction that claimed the key commits, so nobody else sees these defaults.
    status          smallint NOT NULL DEFAULT 0,
    location        text,
    body            bytea NOT NULL DEFAULT '',
    PRIMARY KEY (idempotency_key, caller, path)
);

CREATE INDEX idempotency_keys_by_age ON ops.idempotency_keys (created_at);

CREATE TABLE ops.heartbeats (
    service  text NOT NULL,
    instance text NOT NULL,
    seen_at  timestamptz NOT NULL DEFAULT now(),
    -- A worker's queue, and its depths if the queue answered.
    queue    text,
    depths   jsonb,
    PRIMARY KEY (service, instance)
);

CREATE FUNCTION ops.refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '%.% does not allow %', TG_TABLE_SCHEMA, TG_TABLE_NAME, TG_OP USING ERRCODE = 'restrict_violation';
END $$;

CREATE TABLE ops.audit_log (
    entry_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at       timestamptz NOT NULL DEFAULT now(),
    actor    text NOT NULL,
    action   text NOT NULL,
    target   text NOT NULL,
    detail   jsonb NOT NULL,
    trace_id text
);

CREATE TRIGGER audit_log_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ops.audit_log
    FOR EACH STATEMENT EXECUTE FUNCTION ops.refuse_change();
