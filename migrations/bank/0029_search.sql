-- The two indexes that search reads, and the withdrawal of documents. A trigger fills the indexes, so they also
-- cover what a worker of release 1 stores during the upgrade.

-- Reads go on.
LOCK TABLE ops.documents, ops.chunks IN EXCLUSIVE MODE;

-- For a word, the passages of one document that have it, and how much it counts in each. The key includes the arrays,
-- so a search reads a word's entries side by side and never visits the table.
CREATE TABLE ops.word_index (
    word           text COLLATE "C" NOT NULL,
    doc_code       text COLLATE "C" NOT NULL REFERENCES ops.documents ON DELETE CASCADE,
    -- A long document has several rows for a word, since an index entry may take only 2,700 bytes.
    first_position integer NOT NULL,
    positions      integer[] NOT NULL,
    weights        real[] NOT NULL,
    PRIMARY KEY (word, doc_code, first_position) INCLUDE (positions, weights)
) WITH (autovacuum_vacuum_insert_scale_factor = 0.02, autovacuum_vacuum_scale_factor = 0.02);

CREATE INDEX word_index_by_document ON ops.word_index (doc_code);

-- A bit for the sign of each number of a passage's embedding. Near vectors differ in few bits, and these take a
-- thirty-second of the room, so a search can compare them all.
CREATE TABLE ops.embedding_signs (
    doc_code text COLLATE "C" NOT NULL REFERENCES ops.documents ON DELETE CASCADE,
    position integer NOT NULL,
    model    text NOT NULL,
    signs    varbit NOT NULL,
    PRIMARY KEY (doc_code, position)
);

CREATE FUNCTION ops.signs(embedding real[]) RETURNS varbit LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (SELECT string_agg(CASE WHEN number > 0 THEN '1' ELSE '0' END, '' ORDER BY place)::varbit
            FROM unnest(embedding) WITH ORDINALITY AS numbers (number, place));

-- How much each word counts in a passage, as in BM25F with k1 = 1.2 and b = 0.75, where a usual passage has 50 words.
-- Words of a heading (A) and of the title (C) count double, whatever the length of the text (D).
CREATE FUNCTION ops.word_weights(words tsvector) RETURNS TABLE (word text, weight real)
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
    WITH counted AS (
        SELECT lexeme, cardinality(weights) AS in_all, cardinality(array_positions(weights, 'D')) AS in_text
        FROM unnest(words)
    ), scaled AS (
        SELECT lexeme, 2 * (in_all - in_text) + in_text / (0.25 + 0.75 * sum(in_text) OVER ()::real / 50) AS frequency
        FROM counted
    )
    SELECT lexeme, frequency * 2.2 / (frequency + 1.2) FROM scaled WHERE octet_length(lexeme) <= 500;
END;

CREATE FUNCTION ops.index_chunks(chunks ops.chunks[]) RETURNS void LANGUAGE sql
BEGIN ATOMIC
    INSERT INTO ops.word_index
    SELECT word, doc_code, min(position), array_agg(position), array_agg(weight)
    FROM unnest(chunks), ops.word_weights(words)
    GROUP BY doc_code, word, position / 200 ORDER BY doc_code, word;

    INSERT INTO ops.embedding_signs
    SELECT doc_code, position, embedding_model, ops.signs(embedding)
    FROM unnest(chunks) WHERE embedding IS NOT NULL AND embedding_model IS NOT NULL;
END;

CREATE FUNCTION ops.index_new_chunks() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM ops.index_chunks(array_agg(new_chunks::ops.chunks)) FROM new_chunks;
    RETURN NULL;
END $$;

CREATE TRIGGER index_new_chunks AFTER INSERT ON ops.chunks REFERENCING NEW TABLE AS new_chunks
    FOR EACH STATEMENT EXECUTE FUNCTION ops.index_new_chunks();

SELECT ops.index_chunks(array_agg(c)) FROM ops.chunks c GROUP BY doc_code, position / 200;

-- A header's key, however it was spelt.
CREATE FUNCTION ops.header_value(metadata jsonb, name text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (SELECT lower(btrim(value)) FROM jsonb_each_text(metadata)
            WHERE translate(lower(key), '- ', '__') = name LIMIT 1);

-- Whether a document is in force today, in India.
CREATE FUNCTION ops.standing(metadata jsonb, effective_date date) RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
    RETURN (SELECT CASE
                WHEN status ~ '^(super[sc]eded|replaced|withdrawn|repealed|retired|expired|obsolete|archived|inactive)'
                    THEN 'superseded'
                WHEN status LIKE 'draft%' THEN 'draft'
                WHEN effective_date > (now() AT TIME ZONE 'UTC' + interval '330 minutes')::date THEN 'not_yet_in_force'
                ELSE 'in_force' END
            FROM ops.header_value(metadata, 'status') AS status);

-- An upload from before the withdrawal does not bring the document back.
CREATE TABLE ops.withdrawn_documents (
    doc_code     text COLLATE "C" PRIMARY KEY,
    withdrawn_at timestamptz NOT NULL
);

-- Release 1 took a header with `sensitivity: restricted`, or with a misspelt key, for an internal document.
CREATE FUNCTION ops.hints_at(metadata jsonb, class text) RETURNS boolean LANGUAGE sql
    RETURN jsonb_path_exists(metadata, format('strict $.** ? (@ like_regex "^ *(%s) *$" flag "i")', class)::jsonpath)
        OR EXISTS (SELECT FROM jsonb_each_text(metadata)
                   WHERE key ~* 'clas|sensitiv|secur|confiden|restrict'
                     AND CASE WHEN value ~* '^(true|yes)$' THEN key ELSE value END
                         ~* format('(^|[^a-z])(%s)([^a-z]|$)', class));

UPDATE ops.documents SET classification = 'confidential'
WHERE classification IN ('public', 'internal') AND ops.hints_at(metadata, 'confidential');
UPDATE ops.documents SET classification = 'restricted'
WHERE classification <> 'restricted' AND ops.hints_at(metadata, 'restricted|secret');

DROP FUNCTION ops.hints_at;

DO $$
DECLARE
    dated record;
BEGIN
    FOR dated IN
        SELECT doc_code, day FROM ops.documents, ops.header_value(metadata, 'effective_from') AS day
        WHERE effective_date IS NULL AND day ~ '^\d{4}-\d\d-\d\d$'
    LOOP
        BEGIN
            UPDATE ops.documents SET effective_date = dated.day::date WHERE doc_code = dated.doc_code;
        EXCEPTION WHEN datetime_field_overflow THEN
            -- It is no date, and stays in the metadata alone.
        END;
    END LOOP;
END $$;

-- Last, since it stops reads until the commit.
DROP INDEX ops.chunks_by_word;
