CREATE TABLE ops.documents (
    doc_code       text COLLATE "C" PRIMARY KEY,
    -- New at each replacement.
    document_id    text COLLATE "C" NOT NULL UNIQUE,
    title          text NOT NULL,
    version        text NOT NULL,
    effective_date date,
    owner          text,
    classification text NOT NULL CHECK (classification IN ('public', 'internal', 'confidential', 'restricted')),
    metadata       jsonb NOT NULL,
    text           text NOT NULL,
    chunks         integer NOT NULL,
    source         text NOT NULL,
    -- Of the file and the embedding model's name.
    digest         bytea NOT NULL,
    uploaded_at    timestamptz NOT NULL,
    ingested_at    timestamptz NOT NULL DEFAULT now()
);

-- PostgreSQL's parser takes a slash for part of a path and, in the C locale, any other script's punctuation for letters.
CREATE FUNCTION ops.plain_words(text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN translate($1, U&'/<>\0964\0965\20B9\2018\2019\201C\201D\2013\2014\2026\203A\00A0', repeat(' ', 15));

CREATE TABLE ops.chunks (
    doc_code        text COLLATE "C" NOT NULL REFERENCES ops.documents ON DELETE CASCADE,
    position        integer NOT NULL,
    heading         text NOT NULL,
    text            text NOT NULL,
    words           tsvector NOT NULL,
    embedding       real[],
    embedding_model text,
    PRIMARY KEY (doc_code, position)
);

CREATE INDEX chunks_by_word ON ops.chunks USING gin (words);

-- The newest upload that has been handled under each key.
CREATE TABLE ops.uploads (
    source      text COLLATE "C" PRIMARY KEY,
    sequencer   text NOT NULL,
    uploaded_at timestamptz NOT NULL,
    digest      bytea NOT NULL
);

-- The files of the watched folder that have been put on the queue, so that a restart does not do it again.
CREATE TABLE ops.announced_files (
    name      text PRIMARY KEY,
    sequencer text NOT NULL
);

CREATE TABLE ops.knowledge_stats (
    only_row         boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    documents        bigint NOT NULL,
    chunks           bigint NOT NULL,
    last_ingested_at timestamptz
);

INSERT INTO ops.knowledge_stats (documents, chunks) VALUES (0, 0);
