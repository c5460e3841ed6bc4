//! Uploading a document: a check of how it is read, and then the upload itself.

use axum::extract::Request;
use nivaran_api::{DocumentUploadQuery, MAX_DOCUMENT_BYTES};

use crate::form::file_form::{self, FileForm, Outcome};
use crate::pages::prelude::*;
use crate::pages::workers::Worker;

pub async fn page(visit: Visit, request: Request) -> PageResult {
    visit.require(UPLOAD_DOCUMENT)?;
    let form = FileForm {
        title: "Upload a document",
        intro: "DOCX, PDF, HTML, Markdown or plain text, of at most 20 MiB. It is \
         checked first, and nothing is kept until you say so.",
        max_bytes: MAX_DOCUMENT_BYTES as usize,
        options_heading: "Its code, title and class, if the file has no header block",
        options: vec![
            Field::new(Kind::Line, "doc_code", "Code")
                .hint("Such as POL-UPI-01. It replaces the document that has the same one."),
            Field::new(Kind::Line, "title", "Title"),
            Field::new(Kind::Line, "version", "Version"),
            Field::new(Kind::OneOf, "classification", "Who may read it")
                .required_if(false)
                .hint("Without a choice it keeps the class of its earlier version, or is internal.")
                .choices([
                    ("public", "Public: customers too"),
                    ("internal", "Internal: all staff"),
                    ("confidential", "Confidential: analysts"),
                    ("restricted", "Restricted: analysts"),
                ]),
            Field::new(
                Kind::YesOrNo,
                "ignore_markings",
                "Ignore a marking such as RESTRICTED in the file",
            ),
            Field::new(Kind::Date, "effective_date", "In force from"),
            Field::new(Kind::Line, "owner", "Owner"),
        ],
    };
    file_form::run(&visit, request, form, |file, typed, is_check| {
        upload(&visit, file, typed, is_check)
    })
    .await
}

async fn upload(
    visit: &Visit,
    file: reqwest::Body,
    typed: Fields,
    is_check: bool,
) -> PageResult<Outcome> {
    let query = DocumentUploadQuery {
        dry_run: Some(is_check),
        doc_code: typed.optional("doc_code"),
        title: typed.optional("title"),
        version: typed.optional("version"),
        classification: typed.optional("classification"),
        ignore_markings: typed.has("ignore_markings").then_some(true),
        effective_date: typed.optional("effective_date"),
        owner: typed.optional("owner"),
    };
    let document = Worker::IngestWorker
        .client(visit)?
        .upload(UPLOAD_DOCUMENT.with(&query), file, None)
        .await?;
    let header = &document.header;
    let code = &header.doc_code;
    let notice = if is_check {
        Notice::waiting("Checked, and nothing is kept yet.")
    } else if document.stored {
        Notice::good(format!("{code} is in the knowledge base."))
    } else {
        Notice::new(Tone::Plain, format!("{code} was there already, just so."))
    };
    let verb = if document.replaces.is_some() {
        "Replace"
    } else {
        "Add"
    };
    let earlier_class = document.replaces_classification.as_ref();
    let change = earlier_class
        .filter(|&earlier| *earlier != header.classification)
        .map(|earlier| {
            Notice::waiting(format!(
                "This version changes who may read it, from {earlier} to {}.",
                header.classification
            ))
        });
    Ok(Outcome {
        notices: [notice].into_iter().chain(change).collect(),
        facts: Facts::default()
            .text("Code", code)
            .text("Title", &header.title)
            .text("Version", &header.version)
            .text("Class", label(&header.classification))
            .optional("In force from", header.effective_date.map(words::day))
            .text("Passages", document.chunks)
            .optional("Replaces version", document.replaces.as_ref()),
        tables: Vec::new(),
        button: is_check.then(|| format!("{verb} {code}")),
    })
}
