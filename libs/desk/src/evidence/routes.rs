//! The routes for a dispute's files of evidence.

use axum::body::Body;
use axum::http::header::CONTENT_LENGTH;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use nivaran_api::endpoints::*;
use nivaran_api::{Evidence, EvidenceQuery, Page, PageQuery};
use nivaran_domain::{self as domain, Change, DisputeId, EvidenceId};
use nivaran_http::Problem;
use nivaran_http::extract::Uploaded;
use nivaran_http::page::Paging;
use nivaran_http::problem::NOT_FOUND;
use nivaran_http::service::{Reply, Route};

use super::download::{attachment, pieces_of};
use super::upload::{Admission, Upload, receive_evidence};
use crate::app::{Call, Write};
use crate::cases::change::{change_dispute, txn_of_dispute};
use crate::customer::{Shown, own_name};
use crate::now;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(ADD_EVIDENCE, add_evidence).outside_transaction(|route| {
            route.route_layer(from_fn_with_state(Admission::new(), receive_evidence))
        }),
        Route::new(LIST_EVIDENCE, list_evidence),
        Route::new(DOWNLOAD_EVIDENCE, download_evidence),
    ]
}

async fn add_evidence(
    mut call: Write,
    dispute_id: DisputeId,
    Uploaded { query, request }: Uploaded<EvidenceQuery>,
) -> Result<Reply<Evidence>, Problem> {
    let name = query.name;
    let upload = request.extensions().get::<Upload>().cloned();
    let upload = upload.ok_or_else(|| Problem::internal("the file was not received"))?;
    domain::Evidence::check_name(&name)?;
    if upload.content.is_empty() {
        return Err(Problem::invalid("body", "the file is empty"));
    }
    let file = domain::Evidence {
        evidence_id: EvidenceId::generate(),
        dispute_id: dispute_id.clone(),
        name,
        size_bytes: upload.content.len().try_into().map_err(Problem::internal)?,
        sha256: upload.sha256,
        added_by: call.caller.name.to_string(),
        added_at: now(),
        redacted_at: None,
    };
    let change = Change::AddEvidence(file.clone());
    change_dispute(&mut call, change).await?;
    let max_of_author = match call.caller.customer_id {
        Some(_) => domain::Evidence::MAX_FILES_OF_CUSTOMER,
        None => domain::Evidence::MAX_FILES,
    };
    super::insert(&mut call.db, &file, &upload.content, max_of_author).await??;
    let location = format!("/v1/disputes/{dispute_id}/evidence/{}", file.evidence_id);
    Ok(Reply::created(location, file.shown_to(&call.caller)))
}

async fn list_evidence(
    call: Call,
    dispute_id: DisputeId,
    query: PageQuery,
) -> Result<Page<Evidence>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    txn_of_dispute(&call.app.pool, &call.caller, &dispute_id).await?;
    let (added_by, after) = (own_name(&call.caller), paging.after.clone());
    let list = super::list(&dispute_id, added_by, after, paging.rows_to_fetch());
    let rows = list.fetch(&call.app.pool).await?;
    let page = paging.page(rows, |last| last.evidence_id.to_string());
    Ok(page.map(|file| file.shown_to(&call.caller)))
}

async fn download_evidence(
    call: Call,
    (dispute_id, evidence_id): (DisputeId, EvidenceId),
    _: (),
) -> Result<Response, Problem> {
    let found = super::find(&call.app.pool, &dispute_id, &evidence_id).await?;
    let found =
        found.filter(|file| own_name(&call.caller).is_none_or(|name| file.added_by == name));
    let file = found.ok_or_else(|| Problem::no_such("evidence"))?;
    if file.redacted_at.is_some() {
        return Err(NOT_FOUND.because("The file has been redacted."));
    }
    Ok((
        attachment(&file.name, "application/octet-stream"),
        [(CONTENT_LENGTH, file.size_bytes.to_string())],
        Body::from_stream(pieces_of(call.app, &file)),
    )
        .into_response())
}
