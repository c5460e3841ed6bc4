use axum::extract::State;
use nivaran_api::{Document, Page, Passage};
use nivaran_auth::Caller;
use nivaran_domain::Role;
use nivaran_domain::document::Classification;
use nivaran_embeddings::{Embedder, similarity};
use nivaran_server::Problem;
use nivaran_server::extract::{Id, Json, Query};
use nivaran_server::page::Paging;
use nivaran_store::documents::{self, Match};
use serde::Deserialize;
use utoipa::IntoParams;

use super::PageQuery;
use crate::App;
use crate::problems::no_such;

/// How many of the text search's best are re-ranked.
const CANDIDATES: i64 = 200;

fn clearance(caller: &Caller) -> Classification {
    if caller.has(Role::Analyst) { Classification::Restricted } else { Classification::Internal }
}

/// List documents
///
/// Newest first, and only those that the caller may read.
#[utoipa::path(get, path = "/v1/documents", tag = "knowledge", params(PageQuery), responses((status = 200, description = "A page", body = Page<Document>)))]
pub async fn list_documents(
    State(app): State<App>,
    caller: Caller,
    Query(query): Query<PageQuery>,
) -> Result<Json<Page<Document>>, Problem> {
    let paging = Paging::<String>::new(query.limit, query.cursor.as_deref())?;
    let mut items: Vec<Document> =
        documents::list(&app.pool, clearance(&caller), None, paging.after.as_deref(), paging.rows_to_fetch())
            .await?;
    let next_cursor = paging.finish_page(&mut items, |last| last.document_id.clone());
    Ok(Json(Page { items, next_cursor }))
}

/// Read a document
///
/// One above the caller's role is 404.
#[utoipa::path(get, path = "/v1/documents/{doc_code}", tag = "knowledge", params(("doc_code" = String, Path, example = "POL-UPI-01")),
    responses((status = 200, description = "The document, with its text", body = Document)))]
pub async fn get_document(
    State(app): State<App>,
    caller: Caller,
    Id(doc_code): Id,
) -> Result<Json<Document>, Problem> {
    let mut found = documents::list(&app.pool, clearance(&caller), Some(&doc_code), None, 1).await?;
    Ok(Json(found.pop().ok_or_else(|| no_such("document"))?))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SearchQuery {
    /// A question in plain words.
    #[param(min_length = 1, max_length = 2000, example = "How soon must a failed UPI payment be reversed?")]
    q: String,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
}

/// Search the documents
///
/// Best first, in one page.
#[utoipa::path(get, path = "/v1/search", tag = "knowledge", params(SearchQuery), responses((status = 200, description = "The passages", body = Page<Passage>)))]
pub async fn search_documents(
    State(app): State<App>,
    caller: Caller,
    Query(query): Query<SearchQuery>,
) -> Result<Json<Page<Passage>>, Problem> {
    let paging = Paging::<()>::new(query.limit, None)?;
    if query.q.trim().is_empty() {
        return Err(Problem::invalid("q", "it must not be blank"));
    }
    let embedder = app.embedder.as_deref();
    let fetch = if embedder.is_some() { CANDIDATES } else { paging.rows_to_fetch() };
    let mut matches =
        documents::search(&app.pool, clearance(&caller), &query.q, embedder.map(Embedder::model), fetch)
            .await?;
    if let Some(embedder) = embedder.filter(|_| matches.iter().any(|found| found.embedding.is_some())) {
        match embedder.embed_question(&query.q).await {
            Ok(question) => rerank(&mut matches, &question),
            Err(error) => tracing::warn!(%error, "a search is ranked by its words alone"),
        }
    }
    paging.finish_page(&mut matches, |_| ());
    let passage = |Match { doc_code, title, version, heading, text, score, .. }| Passage {
        doc_code,
        title,
        version,
        heading,
        text,
        score,
    };
    Ok(Json(Page { items: matches.into_iter().map(passage).collect(), next_cursor: None }))
}

/// A chunk that this model has not embedded counts as unrelated, and keeps its order among its like.
fn rerank(matches: &mut [Match], question: &[f32]) {
    for found in matches.iter_mut() {
        found.score =
            found.embedding.as_deref().and_then(|embedding| similarity(embedding, question)).unwrap_or(0.0);
    }
    matches.sort_by(|one, other| other.score.total_cmp(&one.score));
}
