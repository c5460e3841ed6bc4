//! A case's evidence, and the case itself as a download.

use axum::extract::Request;
use nivaran_api::EvidenceQuery;
use nivaran_api::domain::{DisputeId, Evidence, EvidenceId};

use crate::describe::disputes;
use crate::pages::prelude::*;
use crate::web::upload::Upload;

/// Signing in again leads here with a GET, if the session had ended when a file was sent.
pub async fn not_added(visit: Visit, Path(dispute_id): Path<DisputeId>) -> PageResult {
    let notice = Notice::bad("The file was not added. Choose it again.");
    Ok(visit.done(&disputes::path(&dispute_id), notice))
}

pub async fn add_evidence(
    visit: Visit,
    Path(dispute_id): Path<DisputeId>,
    request: Request,
) -> PageResult {
    visit.require(ADD_EVIDENCE)?;
    let add = async {
        let _turn = (visit.site.uploads.try_acquire()).map_err(|_| {
            PageError::invalid("Other files are on their way. Send this one again.")
        })?;
        let upload = Upload::receive(&visit, request, Evidence::MAX_BYTES).await?;
        let query = EvidenceQuery {
            name: upload.file_name.clone(),
        };
        let key = upload.key.clone();
        let content = upload.into_bytes().await?;
        let add = ADD_EVIDENCE.at(&dispute_id).with(&query).keyed(&key);
        PageResult::Ok(visit.api.upload(add, content, None).await?)
    };
    let notice = match add.await {
        Ok(file) => Notice::good(format!("{} is added to the evidence.", file.name)),
        Err(error) if error.is_retryable() => return Err(error),
        Err(error) => Notice::bad(format!("The file was not added. {}", error.message)),
    };
    Ok(visit.done(&disputes::path(&dispute_id), notice))
}

pub async fn download_evidence(
    visit: Visit,
    Path((dispute_id, file)): Path<(DisputeId, EvidenceId)>,
) -> PageResult {
    let file = DOWNLOAD_EVIDENCE.within(&dispute_id).at(&file);
    visit.download(file).await
}

pub async fn export(visit: Visit, Path(dispute_id): Path<DisputeId>) -> PageResult {
    visit.download(EXPORT_DISPUTE.at(&dispute_id)).await
}
