use askama::Template;
use nivaran_api::{Document, Page, Passage};
use nivaran_server::extract::Id;

use super::dead_letters::{Holding, holding};
use crate::frame::{Frame, Rendered, render};
use crate::session::{OPERATOR, STAFF, Session};
use crate::show;

#[derive(Template)]
#[template(path = "documents.html")]
struct DocumentsPage {
    frame: Frame,
    may_read: bool,
    passages: Option<Page<Passage>>,
    documents: Option<Page<Document>>,
    failures: Option<Holding>,
}

pub async fn list(session: Session) -> Rendered {
    session.require(&[STAFF, OPERATOR].concat())?;
    let mut page = DocumentsPage {
        frame: Frame::new(&session),
        may_read: session.has(STAFF),
        passages: None,
        documents: None,
        failures: None,
    };
    match session.query.filled("q") {
        Some(question) if page.may_read => {
            page.passages = Some(session.api.list(&["search"], &[("q", question), ("limit", "10")]).await?)
        }
        None if page.may_read => {
            page.documents = Some(session.api.list(&["documents"], &session.query.pick(&["cursor"])).await?)
        }
        _ => {}
    }
    if session.has(OPERATOR) && page.passages.is_none() {
        page.failures = Some(holding(&session, "ingest-worker").await);
    }
    render(&page)
}

#[derive(Template)]
#[template(path = "document.html")]
struct DocumentPage {
    frame: Frame,
    document: Document,
}

pub async fn show(session: Session, Id(doc_code): Id) -> Rendered {
    render(&DocumentPage {
        document: session.api.get(&["documents", &doc_code]).await?,
        frame: Frame::new(&session),
    })
}
