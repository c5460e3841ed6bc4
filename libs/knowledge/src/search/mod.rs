//! Finds passages by their words, and by their meaning too where they have embeddings.

mod candidates;
mod ranking;

use nivaran_api::Passage;
use nivaran_domain::Classification;
use sqlx::PgPool;

use crate::embeddings::Embedder;

/// With embeddings, this many are taken by words and as many by meaning, and then ranked together.
const CANDIDATES: usize = 200;

/// The best `limit` passages for `question`. If the embedding service fails, words alone rank them.
pub async fn search(
    pool: &PgPool,
    embedder: Option<&Embedder>,
    clearance: Classification,
    question: &str,
    limit: usize,
) -> sqlx::Result<Vec<Passage>> {
    let meaning = match embedder {
        Some(embedder) => embed(embedder, question).await,
        None => None,
    };
    let found = match meaning {
        None => {
            let keys = candidates::by_words(pool, clearance, question, limit).await?;
            candidates::load(pool, clearance, &keys, None).await?
        }
        Some((model, vector)) => {
            let mut keys = candidates::by_words(pool, clearance, question, CANDIDATES).await?;
            keys.extend(candidates::by_meaning(pool, clearance, model, &vector, CANDIDATES).await?);
            let mut found = candidates::load(pool, clearance, &keys, Some(model)).await?;
            ranking::add_meaning(&mut found, &vector);
            found
        }
    };
    Ok(ranking::best(found, limit))
}

/// The model's name, and the question's vector.
async fn embed<'a>(embedder: &'a Embedder, question: &str) -> Option<(&'a str, Vec<f32>)> {
    let embedded = embedder.embed_question(question).await;
    embedded
        .inspect_err(|error| tracing::warn!(%error, "a search is ranked by its words alone"))
        .ok()
        .map(|vector| (embedder.model(), vector))
}
