//! The route by which an admin adds a document with no bucket or folder.

use std::sync::Arc;

use chrono::Utc;
use nivaran_api::domain::Classification;
use nivaran_api::endpoints::UPLOAD_DOCUMENT;
use nivaran_api::{DocumentUploadQuery, UploadedDocument};
use nivaran_http::Problem;
use nivaran_http::extract::{LimitedBody, Uploaded};
use nivaran_http::problem::UNAVAILABLE;
use nivaran_http::service::{Call, Route};
use nivaran_knowledge::uploads::Upload;
use nivaran_knowledge::{GivenHeader, MAX_DOCUMENT_BYTES, catalogue, header_keys};
use nivaran_queue::{Effect, Failure, FailureClass};
use tokio::sync::Semaphore;

use crate::UploadedFile;
use crate::library::Library;

/// Each upload is held in memory.
const MAX_AT_ONCE: usize = 2;

pub struct Uploads {
    library: Arc<Library>,
    turns: Semaphore,
}

impl Uploads {
    pub fn new(library: Arc<Library>) -> Arc<Self> {
        let turns = Semaphore::new(MAX_AT_ONCE);
        Arc::new(Self { library, turns })
    }
}

pub fn route() -> Route {
    Route::new(UPLOAD_DOCUMENT, upload_document)
}

async fn upload_document(
    call: Call<Uploads>,
    _: (),
    Uploaded { mut query, request }: Uploaded<DocumentUploadQuery>,
) -> Result<UploadedDocument, Problem> {
    let library = &call.app.library;
    let mut body = LimitedBody::of(request, MAX_DOCUMENT_BYTES as usize)?;
    let _turn = call.app.turns.try_acquire().map_err(|_| {
        UNAVAILABLE.because("Other documents are being uploaded. Send this one again.")
    })?;
    // Every other parameter is a key of the header.
    let is_dry_run = query.dry_run.take().unwrap_or(false);
    let mut file = UploadedFile {
        bytes: Vec::new(),
        metadata: header_keys(&query),
        modified_at: Utc::now(),
    };
    while let Some(piece) = body.next().await? {
        file.bytes.extend_from_slice(&piece);
    }
    let digest = library.digest(&file);
    let given = GivenHeader::Flags(file.metadata);
    let (content, _room) = library.parse(file.bytes, given).await.map_err(problem)?;

    let doc_code = &content.header.doc_code;
    let earlier = catalogue::find(&library.pool, Classification::Restricted, doc_code).await?;
    let upload = Upload {
        source: format!("upload/{doc_code}"),
        sequencer: String::new(),
        uploaded_at: file.modified_at,
        digest,
    };
    let mut header = content.header.clone();
    header.classification = library.class_of(&content).await?.into();
    let store = library.store(&upload, &content, Some(&call.caller.name));
    let stored = !is_dry_run && store.await.map_err(problem)? == Effect::Applied;
    Ok(UploadedDocument {
        header,
        chunks: content.chunks.len(),
        replaces: earlier.as_ref().map(|it| it.header.version.clone()),
        replaces_classification: earlier.map(|it| it.header.classification),
        stored,
    })
}

fn problem(failure: Failure) -> Problem {
    match failure.class() {
        FailureClass::Permanent => Problem::invalid("file", failure.cause()),
        _ => UNAVAILABLE.because(format!("The document was not stored: {}.", failure.cause())),
    }
}
