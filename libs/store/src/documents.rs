//! The knowledge base.

use chrono::{DateTime, Utc};
use nivaran_domain::document::{Chunk, Classification, Header};
use nivaran_domain::events::DocumentIngested;
use serde::de::DeserializeOwned;
use sqlx::types::Json;
use sqlx::{PgConnection, PgPool};

use nivaran_postgres::DbTransaction;

/// One version of a file.
pub struct Upload {
    pub source: String,
    /// Hexadecimal, of any length. It orders the uploads of one source.
    pub sequencer: String,
    pub uploaded_at: DateTime<Utc>,
    pub digest: [u8; 32],
}

pub struct Content {
    pub header: Header,
    pub text: String,
    pub chunks: Vec<Chunk>,
}

/// A model's name, and its vector for each chunk.
pub type Embeddings<'a> = (&'a str, Vec<Vec<f32>>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It has been handled, or a later upload has.
    Stale,
    /// A new upload of what is stored already.
    Unchanged,
    New,
}

/// Whether a later upload of the source has been handled, so that this one need not even be read.
pub async fn is_overtaken(
    connection: &mut PgConnection,
    source: &str,
    sequencer: &str,
) -> sqlx::Result<bool> {
    let handled = sqlx::query_scalar!("SELECT sequencer FROM ops.uploads WHERE source = $1", source)
        .fetch_optional(connection)
        .await?;
    let value = |hex: &str| {
        let digits = hex.trim_start_matches('0').to_ascii_uppercase();
        (digits.len(), digits)
    };
    Ok(!sequencer.is_empty() && handled.is_some_and(|handled| value(&handled) > value(sequencer)))
}

pub async fn standing(
    connection: &mut PgConnection,
    upload: &Upload,
    doc_code: &str,
) -> sqlx::Result<Standing> {
    if is_overtaken(connection, &upload.source, &upload.sequencer).await? {
        return Ok(Standing::Stale);
    }
    // Sequencers do not compare across keys, so between two files with one code the later upload wins.
    let row = sqlx::query!(
        r#"SELECT EXISTS (SELECT FROM ops.uploads WHERE (source, sequencer, uploaded_at, digest) = ($1, $2, $3, $4))
                  OR EXISTS (SELECT FROM ops.documents WHERE doc_code = $5 AND uploaded_at > $3) AS "stale!",
                  EXISTS (SELECT FROM ops.documents WHERE doc_code = $5 AND digest = $4) AS "unchanged!""#,
        upload.source,
        upload.sequencer,
        upload.uploaded_at,
        &upload.digest,
        doc_code,
    );
    Ok(match row.fetch_one(connection).await? {
        row if row.stale => Standing::Stale,
        row if row.unchanged => Standing::Unchanged,
        _ => Standing::New,
    })
}

/// Locks the source and the code, and judges the upload again. Unless it is stale, it is then on record as handled.
pub async fn admit(
    transaction: &mut DbTransaction,
    upload: &Upload,
    doc_code: &str,
) -> sqlx::Result<Standing> {
    sqlx::query!(
        "SELECT FROM pg_advisory_xact_lock(hashtext('nivaran upload'), hashtext($1))",
        upload.source
    )
    .execute(&mut **transaction)
    .await?;
    sqlx::query!("SELECT FROM pg_advisory_xact_lock(hashtext('nivaran document'), hashtext($1))", doc_code)
        .execute(&mut **transaction)
        .await?;
    let standing = standing(transaction, upload, doc_code).await?;
    if standing != Standing::Stale {
        sqlx::query!(
            "WITH newest AS (UPDATE ops.documents SET source = $1, uploaded_at = $3 WHERE doc_code = $5)
             INSERT INTO ops.uploads (source, sequencer, uploaded_at, digest) VALUES ($1, $2, $3, $4)
             ON CONFLICT (source) DO UPDATE SET (sequencer, uploaded_at, digest) = ($2, $3, $4)",
            upload.source,
            upload.sequencer,
            upload.uploaded_at,
            &upload.digest,
            doc_code,
        )
        .execute(&mut **transaction)
        .await?;
    }
    Ok(standing)
}

/// Replaces the document whole, and writes its event.
pub async fn replace(
    transaction: &mut DbTransaction,
    upload: &Upload,
    content: &Content,
    embeddings: Option<Embeddings<'_>>,
) -> sqlx::Result<()> {
    let (header, document_id) = (&content.header, nivaran_envelope::new_id("doc"));
    let chunks = i32::try_from(content.chunks.len()).unwrap_or(i32::MAX);
    sqlx::query!("DELETE FROM ops.documents WHERE doc_code = $1", header.doc_code)
        .execute(&mut **transaction)
        .await?;
    sqlx::query!(
        "INSERT INTO ops.documents (doc_code, title, version, effective_date, owner, classification, metadata,
                                    document_id, text, chunks, source, digest, uploaded_at)
         SELECT doc_code, title, version, effective_date, owner, classification, metadata, $2, $3, $4, $5, $6, $7
         FROM jsonb_populate_record(NULL::ops.documents, $1)",
        Json(header) as _,
        document_id,
        content.text,
        chunks,
        upload.source,
        &upload.digest,
        upload.uploaded_at,
    )
    .execute(&mut **transaction)
    .await?;

    let (model, vectors) = embeddings.unzip();
    let row = |(position, chunk): (usize, &Chunk)| {
        let embedding = vectors.as_ref().and_then(|vectors| vectors.get(position));
        serde_json::json!({ "position": position, "heading": chunk.heading, "text": chunk.text, "embedding": embedding })
    };
    for batch in content.chunks.iter().enumerate().collect::<Vec<_>>().chunks(200) {
        sqlx::query!(
            "INSERT INTO ops.chunks (doc_code, position, heading, text, embedding, embedding_model, words)
             SELECT $1, position, heading, text, embedding, $4,
                    setweight(to_tsvector('english', ops.plain_words(heading)), 'A')
                    || setweight(to_tsvector('english', ops.plain_words($3)), 'C') || to_tsvector('english', ops.plain_words(text))
             FROM jsonb_populate_recordset(NULL::ops.chunks, $2)",
            header.doc_code,
            batch.iter().copied().map(row).collect::<serde_json::Value>(),
            format!("{} {}", header.doc_code, header.title),
            model,
        )
        .execute(&mut **transaction)
        .await?;
    }
    let event =
        DocumentIngested { doc_code: header.doc_code.clone(), version: header.version.clone(), chunks };
    nivaran_outbox::enqueue(transaction, &document_id, &event).await.map(drop)
}

fn up_to(clearance: Classification) -> Vec<&'static str> {
    Classification::ALL.iter().filter(|&&level| level <= clearance).map(|level| level.as_str()).collect()
}

/// Newest first. Only a document that is asked for by its code comes with its text.
pub async fn list<T>(
    pool: &PgPool,
    clearance: Classification,
    doc_code: Option<&str>,
    after: Option<&str>,
    limit: i64,
) -> sqlx::Result<Vec<T>>
where
    T: DeserializeOwned + Send + Unpin + 'static,
{
    let rows = sqlx::query_scalar!(
        r#"SELECT to_json(d)::text AS "document!" FROM (
               SELECT document_id, doc_code, title, version, effective_date, owner, classification, metadata, chunks, source,
                      ingested_at, CASE WHEN doc_code = $2 THEN text END AS text
               FROM ops.documents
               WHERE classification = ANY($1) AND ($2 IS NULL OR doc_code = $2) AND ($3::text IS NULL OR document_id < $3)
               ORDER BY document_id DESC LIMIT $4) d"#,
        up_to(clearance) as _,
        doc_code,
        after,
        limit,
    );
    rows.fetch_all(pool)
        .await?
        .iter()
        .map(|row| serde_json::from_str(row).map_err(|error| sqlx::Error::Decode(error.into())))
        .collect()
}

pub struct Match {
    pub doc_code: String,
    pub title: String,
    pub version: String,
    pub heading: String,
    pub text: String,
    pub score: f32,
    /// Only if `model` made it.
    pub embedding: Option<Vec<f32>>,
}

/// The chunks that have any word of `question`, best first. Requiring every word would fail most questions.
pub async fn search(
    pool: &PgPool,
    clearance: Classification,
    question: &str,
    model: Option<&str>,
    limit: i64,
) -> sqlx::Result<Vec<Match>> {
    sqlx::query_as!(
        Match,
        r#"SELECT doc_code, title, version, heading, c.text, CASE WHEN embedding_model = $3 THEN embedding END AS embedding,
                  ts_rank('{0.4, 0.3, 0.5, 0.7}', words, query, 1) AS "score!"
           FROM ops.chunks c JOIN ops.documents USING (doc_code),
                CAST(replace(plainto_tsquery('english', ops.plain_words($2))::text, ''' & ''', ''' | ''') AS tsquery) AS query
           WHERE words @@ query AND classification = ANY($1)
           ORDER BY 7 DESC, doc_code, position LIMIT $4"#,
        up_to(clearance) as _,
        question,
        model,
        limit,
    )
    .fetch_all(pool)
    .await
}

pub struct Totals {
    pub documents: i64,
    pub chunks: i64,
    pub last_ingested_at: Option<DateTime<Utc>>,
}

pub async fn totals(pool: &PgPool) -> sqlx::Result<Option<Totals>> {
    sqlx::query_as!(Totals, "SELECT documents, chunks, last_ingested_at FROM ops.knowledge_stats")
        .fetch_optional(pool)
        .await
}

/// Counts afresh, so the order of events does not matter.
pub async fn refresh_totals(connection: &mut PgConnection) -> sqlx::Result<()> {
    // Locked first, or a worker that waited here would overwrite a newer count with its older one.
    sqlx::query!("SELECT FROM ops.knowledge_stats FOR UPDATE").execute(&mut *connection).await?;
    sqlx::query!(
        "UPDATE ops.knowledge_stats SET (documents, chunks, last_ingested_at)
             = (SELECT count(*), coalesce(sum(chunks), 0), max(ingested_at) FROM ops.documents)"
    )
    .execute(connection)
    .await
    .map(drop)
}
