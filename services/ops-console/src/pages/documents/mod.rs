//! The knowledge base: its documents, a search of them, and the files that are failing.

pub mod upload;

use nivaran_api::domain::{Classification, Standing};
use nivaran_api::{Document, FailedMessage, FailedMessageQuery, Open, Passage, SearchQuery};

use super::workers::{Worker, state_of};
use crate::pages::prelude::*;
use crate::view::prose::{Found, PASSAGE_ANCHOR, Prose, passage_start};

#[derive(Template)]
#[template(path = "documents.html")]
struct DocumentsPage {
    frame: Frame,
    buttons: Vec<Link>,
    filters: Filters,
    passages: Option<Vec<ShownPassage>>,
    documents: Table,
    /// For an operator: the files that are failing, or why that is unknown.
    failures: Option<Result<Table, Notice>>,
}

struct ShownPassage {
    link: Link,
    source: Cell,
    prose: Prose,
}

fn path(doc_code: &str) -> String {
    format!("/documents/{}", url_encode(doc_code))
}

/// `None` for a document that is in force.
fn warning(standing: &Open<Standing>) -> Option<Badge> {
    (*standing != Standing::InForce).then(|| Badge::new(Tone::Waiting, label(standing)))
}

fn classification(class: &Open<Classification>) -> Badge {
    let is_guarded = *class == Classification::Confidential || *class == Classification::Restricted;
    let tone = if is_guarded { Tone::Bad } else { Tone::Plain };
    Badge::new(tone, label(class))
}

pub async fn list(visit: Visit) -> PageResult {
    // An operator sees only the uploads that have failed.
    visit
        .require(LIST_FAILED_MESSAGES)
        .or(visit.require(LIST_DOCUMENTS))?;
    let question = visit.query.text("q");
    let may_read = visit.may(LIST_DOCUMENTS);

    let upload = visit.link("Upload a document", "/document-upload");
    let mut page = DocumentsPage {
        frame: visit.frame("Documents"),
        buttons: visit.if_allowed(UPLOAD_DOCUMENT, upload.primary()),
        filters: visit.search_box("q", "Question").shown_if(may_read),
        passages: None,
        documents: Table::default(),
        failures: None,
    };
    if may_read && !question.is_empty() {
        let query = SearchQuery {
            q: question.into(),
            limit: Some(10),
        };
        let found = visit.api.call(SEARCH_DOCUMENTS.with(&query)).await?;
        let show = |passage| shown(&visit, passage, question);
        page.passages = Some(found.items.iter().map(show).collect());
        return render(&page);
    }
    if may_read {
        let list = LIST_DOCUMENTS.with(&visit.page_query());
        let documents = visit.api.call(list).await?;
        let columns = ["Document", "Version", "Class", "In force from"];
        page.documents = visit
            .paged_table(columns, &documents, |document| row(&visit, document))
            .if_empty("There are no documents that you may read.");
    }
    if visit.may(LIST_FAILED_MESSAGES) {
        let failures = Worker::IngestWorker.failures(&visit, FailedMessageQuery::default());
        let unknown = |PageError { message, .. }| {
            let text = format!("It is unknown whether any file is failing. {message}");
            Notice::new(Tone::Unknown, text)
        };
        let table = failures.await.map(|page| failure_table(&page.items));
        page.failures = Some(table.map_err(unknown));
    }
    render(&page)
}

fn row(visit: &Visit, document: &Document) -> [Cell; 4] {
    let header = &document.header;
    [
        Cell::new(&header.title)
            .link(visit.url_from_list(&path(&header.doc_code)))
            .badge(warning(&document.standing))
            .note(&header.doc_code),
        Cell::new(&header.version),
        classification(&header.classification).into(),
        Cell::optional(header.effective_date.map(words::day)),
    ]
}

fn failure_table(failures: &[FailedMessage]) -> Table {
    let row = |failed: &FailedMessage| {
        let message = &failed.message;
        let name = message.subject.as_ref().unwrap_or(&message.id);
        [
            Cell::new(name),
            state_of(failed),
            Cell::new(words::sentence(&failed.cause)),
        ]
    };
    Table::new(["File", "State", "Cause"], failures, row)
        .heading("Files that are failing")
        .if_empty("No file is failing.")
}

fn shown(visit: &Visit, passage: &Passage, question: &str) -> ShownPassage {
    let place = Fields::default()
        .with("q", question)
        .with("start", &passage_start(&passage.text))
        .with("length", &passage.text.len().to_string());
    let href = format!(
        "{}#{PASSAGE_ANCHOR}",
        place.added_to(&visit.url_from_list(&path(&passage.doc_code)))
    );
    ShownPassage {
        link: Link::new(&passage.heading, href),
        source: Cell::new(format!(
            "{} · {} {}",
            passage.title, passage.doc_code, passage.version
        ))
        .badge(warning(&passage.standing)),
        prose: Prose::of_passage(&passage.text, question),
    }
}

#[derive(Template)]
#[template(path = "document.html")]
struct DocumentPage {
    frame: Frame,
    buttons: Vec<Link>,
    facts: Facts,
    prose: Prose,
}

fn facts(document: &Document) -> Facts {
    let header = &document.header;
    Facts::default()
        .cell(
            "Code",
            Cell::new(&header.doc_code).badge(warning(&document.standing)),
        )
        .text("Version", &header.version)
        .cell("Class", classification(&header.classification))
        .optional("In force from", header.effective_date.map(words::day))
        .optional("Owner", header.owner.as_ref())
}

pub async fn show(visit: Visit, Path(doc_code): Path<String>) -> PageResult {
    let document = visit.api.call(GET_DOCUMENT.at(&doc_code)).await?;
    let found = (visit.query.text("length").parse().ok()).map(|length| Found {
        question: visit.query.text("q"),
        start: visit.query.text("start"),
        length,
    });
    let withdraw = visit.link_to_form(
        "Withdraw",
        &format!("{}/withdraw", path(&doc_code)),
        &document.document_id,
    );
    render(&DocumentPage {
        frame: visit.frame(&document.header.title),
        buttons: visit.if_allowed(WITHDRAW_DOCUMENT, withdraw.button()),
        facts: facts(&document).text("Added", words::time(document.ingested_at)),
        prose: Prose::of_document(document.blocks.as_deref().unwrap_or_default(), found),
    })
}

pub async fn withdraw(visit: Visit, Path(doc_code): Path<String>) -> PageResult {
    visit.require(WITHDRAW_DOCUMENT)?;
    let document = visit.api.call(GET_DOCUMENT.at(&doc_code)).await?;
    form::run(&visit, &Withdraw { document }).await
}

struct Withdraw {
    document: Document,
}

impl FormAction for Withdraw {
    fn form(&self) -> Form {
        Form {
            title: format!("Withdraw {}", self.document.header.title),
            facts: facts(&self.document),
            seen: self.document.document_id.clone(),
            cancel: path(&self.document.header.doc_code),
            ..Form::default()
        }
    }

    async fn confirmation(&self, _: &Visit, _: &Fields) -> PageResult<Confirmation> {
        let effect = "Neither staff nor AI agents will find it, until it is uploaded again.";
        Ok(Confirmation::new("Withdraw the document", [effect]).dangerous())
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        if sent.typed.text("seen") != self.document.document_id {
            return Err(form::stale());
        }
        let doc_code = &self.document.header.doc_code;
        sent.visit.api.call(WITHDRAW_DOCUMENT.at(doc_code)).await?;
        let notice = Notice::good(format!("{doc_code} is withdrawn."));
        sent.done("/documents", notice)
    }
}
