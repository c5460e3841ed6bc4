//! Full-text search, ranked again by meaning where the chunks have embeddings.

use nivaran_api::Passage;
use nivaran_domain::Classification;
use sqlx::PgPool;

use crate::catalogue::readable_with;
use crate::embeddings::Embedder;

/// How many of the text search's best matches are ranked again.
const CANDIDATES: usize = 200;

struct Match {
    passage: Passage,
    /// Only if the current model made it.
    embedding: Option<Vec<f32>>,
}

/// The best `limit` passages for `question`. If the embedding service fails, words alone rank them.
pub async fn search(
    pool: &PgPool,
    embedder: Option<&Embedder>,
    clearance: Classification,
    question: &str,
    limit: usize,
) -> sqlx::Result<Vec<Passage>> {
    let wanted = if embedder.is_some() {
        CANDIDATES
    } else {
        limit
    };
    let mut matches = match_words(
        pool,
        clearance,
        question,
        embedder.map(Embedder::model),
        wanted,
    )
    .await?;
    if let Some(embedder) = embedder
        && matches.iter().any(|found| found.embedding.is_some())
    {
        match embedder.embed_question(question).await {
            Ok(question) => rank_by_meaning(&mut matches, &question),
            Err(error) => tracing::warn!(%error, "a search is ranked by its words alone"),
        }
    }
    Ok(matches
        .into_iter()
        .take(limit)
        .map(|found| found.passage)
        .collect())
}

/// The chunks that have any word of `question`, best first. Requiring every word would fail most
/// questions.
async fn match_words(
    pool: &PgPool,
    clearance: Classification,
    question: &str,
    model: Option<&str>,
    limit: usize,
) -> sqlx::Result<Vec<Match>> {
    sqlx::query!(
        r#"SELECT doc_code, title, version, heading, c.text,
                  CASE WHEN embedding_model = $3 THEN embedding END AS embedding,
                  ts_rank('{0.4, 0.3, 0.5, 0.7}', words, any_word, 1) AS "score!"
           FROM ops.chunks c JOIN ops.documents USING (doc_code),
                plainto_tsquery('english', ops.plain_words($2)) AS every_word,
                CAST(replace(every_word::text, ''' & ''', ''' | ''') AS tsquery) AS any_word
           WHERE words @@ any_word AND classification = ANY($1)
           ORDER BY "score!" DESC, doc_code, position LIMIT $4"#,
        readable_with(clearance) as _,
        question,
        model,
        limit as i64,
    )
    .map(|row| Match {
        passage: Passage {
            doc_code: row.doc_code,
            title: row.title,
            version: row.version,
            heading: row.heading,
            text: row.text,
            score: row.score,
        },
        embedding: row.embedding,
    })
    .fetch_all(pool)
    .await
}

/// Chunks that this model has not embedded score 0, and keep their order among themselves.
fn rank_by_meaning(matches: &mut [Match], question: &[f32]) {
    for found in matches.iter_mut() {
        let similarity = found
            .embedding
            .as_deref()
            .and_then(|chunk| cosine_similarity(chunk, question));
        found.passage.score = similarity.unwrap_or(0.0);
    }
    matches.sort_by(|one, other| other.passage.score.total_cmp(&one.passage.score));
}

/// `None` if the two cannot be compared.
fn cosine_similarity(one: &[f32], other: &[f32]) -> Option<f32> {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let cosine = dot(one, other) / (dot(one, one) * dot(other, other)).sqrt();
    (one.len() == other.len() && cosine.is_finite()).then_some(cosine)
}
