//! The knowledge base: its documents, a search of them, and the files that failed.

use askama::Template;
use nivaran_api::domain::Role;
use nivaran_api::{Document, Page, PageQuery, Passage, SearchQuery};
use nivaran_server::extract::Id;

use super::dead_letters::{Worker, WorkerDeadLetters};
use super::desk::Search;
use crate::frame::Frame;
use crate::input::{Query, Text};
use crate::response::{PageResult, render};
use crate::session::Session;
use crate::show;

#[derive(Template)]
#[template(path = "documents.html")]
struct DocumentsPage {
    frame: Frame,
    question: Text,
    may_read: bool,
    passages: Option<Page<Passage>>,
    documents: Option<Page<Document>>,
    failures: Option<WorkerDeadLetters>,
}

pub async fn list(
    session: Session,
    Query(Search {
        q: question,
        cursor,
    }): Query<Search>,
) -> PageResult {
    session.require(Role::STAFF_AND_OPERATOR)?;
    let mut page = DocumentsPage {
        frame: session.frame(),
        question,
        may_read: session.has_any(Role::STAFF),
        passages: None,
        documents: None,
        failures: None,
    };
    if page.may_read {
        if let Some(q) = page.question.optional() {
            let query = SearchQuery { q, limit: Some(10) };
            page.passages = Some(session.api.search_documents(&query).await?);
        } else {
            let query = PageQuery {
                limit: None,
                cursor,
            };
            page.documents = Some(session.api.list_documents(&query).await?);
        }
    }
    if session.who.has(Role::Operator) && page.passages.is_none() {
        page.failures = Some(Worker::IngestWorker.dead_letters(&session).await);
    }
    render(&page)
}

#[derive(Template)]
#[template(path = "document.html")]
struct DocumentPage {
    frame: Frame,
    document: Document,
}

pub async fn show(session: Session, Id(doc_code): Id) -> PageResult {
    let document = session.api.get_document(&doc_code).await?;
    render(&DocumentPage {
        frame: session.frame(),
        document,
    })
}
