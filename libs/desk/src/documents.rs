//! The routes that read, search and withdraw the knowledge base's documents.

use nivaran_api::endpoints::*;
use nivaran_api::{Document, Page, PageQuery, Passage, SearchQuery};
use nivaran_auth::Caller;
use nivaran_domain::{Classification, Role};
use nivaran_http::Problem;
use nivaran_http::page::Paging;
use nivaran_http::service::Route;
use nivaran_knowledge::{catalogue, search, uploads};
use serde_json::json;

use crate::app::{Call, Write};
use crate::customer::Shown;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(LIST_DOCUMENTS, list_documents),
        Route::new(GET_DOCUMENT, get_document),
        Route::new(WITHDRAW_DOCUMENT, withdraw_document),
        Route::new(SEARCH_DOCUMENTS, search_documents),
    ]
}

fn clearance(caller: &Caller) -> Classification {
    if caller.customer_id.is_some() {
        Classification::Public
    } else if caller.has(Role::Analyst) {
        Classification::Restricted
    } else {
        Classification::Internal
    }
}

async fn list_documents(call: Call, _: (), query: PageQuery) -> Result<Page<Document>, Problem> {
    let paging = Paging::<String>::new(query.limit, query.cursor.as_deref())?;
    let after = paging.after.as_deref();
    let clearance = clearance(&call.caller);
    let rows = catalogue::list(&call.app.pool, clearance, after, paging.rows_to_fetch()).await?;
    let page = paging.page(rows, |last| last.document_id.clone());
    Ok(page.map(|item| item.shown_to(&call.caller)))
}

async fn get_document(call: Call, doc_code: String, _: ()) -> Result<Document, Problem> {
    let document = catalogue::find(&call.app.pool, clearance(&call.caller), &doc_code).await?;
    Ok(document
        .ok_or_else(|| Problem::no_such("document"))?
        .shown_to(&call.caller))
}

async fn withdraw_document(mut call: Write, doc_code: String, _: ()) -> Result<(), Problem> {
    let version = uploads::withdraw(&mut call.db, &doc_code).await?;
    let detail = json!({ "version": version.ok_or_else(|| Problem::no_such("document"))? });
    call.audit("document.withdraw", &doc_code, detail).await?;
    Ok(())
}

async fn search_documents(call: Call, _: (), query: SearchQuery) -> Result<Page<Passage>, Problem> {
    let limit = Paging::<()>::new(query.limit, None)?.limit();
    if query.q.trim().is_empty() {
        return Err(Problem::invalid("q", "it must not be blank"));
    }
    let embedder = call.app.embedder.as_ref();
    let clearance = clearance(&call.caller);
    let items = search(&call.app.pool, embedder, clearance, &query.q, limit).await?;
    Ok(Page {
        items: Vec::from_iter(items.into_iter().map(|it| it.shown_to(&call.caller))),
        next_cursor: None,
    })
}
