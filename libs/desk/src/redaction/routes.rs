//! The routes that remove a text or a file which should not have been stored.

use nivaran_api::endpoints::*;
use nivaran_api::{ComplaintRedaction, NewRedaction, RegisteredComplaint, TimelineEntry};
use nivaran_domain::{
    ComplaintId, DisputeId, EntryKind, Redaction, RedactionTarget, require_not_blank,
};
use nivaran_http::Problem;
use nivaran_http::service::Route;
use nivaran_http::service::write::change_saved_answers;

use super::Reach;
use crate::app::Write;
use crate::cases::change::{author, new_entry};
use crate::complaints::routes::read_complaint;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(REDACT_DISPUTE, redact_dispute),
        Route::new(REDACT_COMPLAINT, redact_complaint),
    ]
}

async fn redact_dispute(
    mut call: Write,
    dispute_id: DisputeId,
    body: NewRedaction,
) -> Result<TimelineEntry, Problem> {
    let is_description = body.description == Some(true);
    let target = match (body.entry_id, body.evidence_id, is_description) {
        (Some(entry_id), None, false) => RedactionTarget::Entry(entry_id),
        (None, Some(evidence_id), false) => RedactionTarget::Evidence(evidence_id),
        (None, None, true) => RedactionTarget::Description,
        _ => {
            let message = "give just one of entry_id, evidence_id and description: true";
            return Err(Problem::invalid("entry_id", message));
        }
    };
    let reach = Reach::of_dispute(&mut call.db, &dispute_id).await?;
    let reach = reach.ok_or_else(|| Problem::no_such("dispute"))?;
    redact(&mut call, &reach, Some(&dispute_id), target, body.reason).await?;
    new_entry(&mut call, &dispute_id, EntryKind::Redacted).await
}

async fn redact_complaint(
    mut call: Write,
    complaint_id: ComplaintId,
    body: ComplaintRedaction,
) -> Result<RegisteredComplaint, Problem> {
    let reach = Reach::of_complaint(&mut call.db, &complaint_id).await?;
    let reach = reach.ok_or_else(|| Problem::no_such("complaint"))?;
    let target = RedactionTarget::Complaint(complaint_id.clone());
    redact(&mut call, &reach, None, target, body.reason).await?;
    read_complaint(call.db.connection(), &call.caller, &complaint_id).await
}

async fn redact(
    call: &mut Write,
    reach: &Reach,
    dispute_id: Option<&DisputeId>,
    target: RedactionTarget,
    reason: String,
) -> Result<(), Problem> {
    require_not_blank("reason", &reason)?;
    let transaction = &mut *call.db;
    let redactor = reach.redactor(transaction, dispute_id, &target).await??;
    let redaction = Redaction {
        target,
        reason,
        redactor,
    };
    let (policies, author) = (&call.app.policies, author(&call.caller));
    reach
        .redact(transaction, policies, &author, dispute_id, &redaction)
        .await?;
    change_saved_answers(transaction, &reach.ids(), |answer| {
        redaction.redactor.clean_json(answer)
    })
    .await?;

    let (action, of) = match &redaction.target {
        RedactionTarget::Complaint(complaint_id) => ("complaint.redact", complaint_id.as_str()),
        _ => ("dispute.redact", dispute_id.map_or("", DisputeId::as_str)),
    };
    let mut detail = redaction.target.describe();
    detail["reason"] = redaction.reason.as_str().into();
    Ok(call.audit(action, of, detail).await?)
}
