use nivaran_api::endpoints::*;
use nivaran_api::*;
use nivaran_domain::{DisputeId, DisputeStatus, EntryKind, Paise, Reason};
use nivaran_tests::desk::payment;
use serde_json::json;

use super::{Api, typed};

pub(super) async fn work_a_case(api: &Api, ombudsman: &Api) {
    let id = complain(api).await;
    let taken = api.call(TAKE_NEXT_DISPUTE).await;
    assert_eq!(taken.unwrap().dispute_id, id);
    assert!(api.call(TAKE_NEXT_DISPUTE).await.is_none());
    let handed_back = Assignment { assignee: None };
    api.call(ASSIGN_DISPUTE.at(&id).with(&handed_back)).await;

    reject(api, ombudsman, &id).await;
    let note = typed(json!({ "note": "Yes." }));
    api.call(REOPEN_DISPUTE.at(&id).with(&note)).await;
    let change = typed(json!({ "reason_code": "unauthorised", "note": "Yes." }));
    let changed = api.call(CHANGE_REASON.at(&id).with(&change)).await;
    assert_eq!(changed.reason_code, Reason::Unauthorised);

    take_provisional_credit_back(api, ombudsman, &id).await;
    keep_evidence(api, &id).await;
    let summary = REPORT_SUMMARY.with(&SummaryQuery::default());
    assert_eq!(api.call(summary).await.total.reopened, 1);
    let credits = REPORT_CREDITS.with(&CreditReportQuery::default());
    assert!(api.download(credits).await.contains("CBS-1"));
}

async fn reject(api: &Api, ombudsman: &Api, id: &DisputeId) {
    let rejection = typed(json!({ "status": "rejected", "note": "No." }));
    api.call(TRANSITION_DISPUTE.at(id).with(&rejection)).await;
    let approval = typed(json!({ "approve": true }));
    let approve = APPROVE_DECISION.at(id).with(&approval);
    let approved = ombudsman.call(approve).await;
    assert_eq!(approved.status, DisputeStatus::Rejected);
}

async fn take_provisional_credit_back(api: &Api, ombudsman: &Api, id: &DisputeId) {
    let findings = typed(json!({ "cause": "customer", "account_type": "savings" }));
    let assessment = api.call(ASSESS_DISPUTE.at(id).with(&findings)).await;
    assert_eq!(assessment.refund_paise, Some(Paise::ZERO));
    let give = CREDIT_PROVISIONALLY.at(id).with(&typed(json!({})));
    let ProvisionalOutcome::Instructed(credit) = api.call(give).await else {
        panic!("it needs no approval");
    };
    let reference = json!({ "reference": "CBS-2" });
    api.call(CLAIM_CREDIT.at(&credit.credit_id)).await;
    let confirm = CONFIRM_CREDIT.at(&credit.credit_id);
    api.call(confirm.with(&typed(reference.clone()))).await;
    reject(api, ombudsman, id).await;

    let debit_id = &api.all(LIST_DEBITS).await[0].debit_id;
    api.call(CLAIM_DEBIT.at(debit_id)).await;
    let failure = typed(json!({ "reason": "Empty." }));
    api.call(FAIL_DEBIT.at(debit_id).with(&failure)).await;
    api.call(CLAIM_DEBIT.at(debit_id)).await;
    api.call(CONFIRM_DEBIT.at(debit_id).with(&typed(reference)))
        .await;
    assert_eq!(api.call(GET_DEBIT.at(debit_id)).await.failures, 1);
}

async fn complain(api: &Api) -> DisputeId {
    let report = typed(payment(json!({})));
    api.call(PUT_TRANSACTION.at(&"T3".into()).with(&report))
        .await;
    let complaint = typed(json!({
        "customer_id": "cust_1", "reason_code": "duplicate", "description": "Twice.",
        "payments": [{ "rrn": "1" }, { "rrn": "2" }],
    }));
    let registered = api.call(REGISTER_COMPLAINT.with(&complaint)).await;
    let id = registered.complaint_id;
    let payment = typed(json!({ "txn_id": "T3", "position": 0 }));
    api.call(MATCH_COMPLAINT.at(&id).with(&payment)).await;
    let closing = typed(json!({ "note": "Not ours." }));
    api.call(CLOSE_COMPLAINT.at(&id).with(&closing)).await;
    let redaction = typed(json!({ "reason": "Pasted." }));
    api.call(REDACT_COMPLAINT.at(&id).with(&redaction)).await;
    assert!(!api.all(LIST_COMPLAINTS).await[0].waiting);
    let mut complaint = api.call(GET_COMPLAINT.at(&id)).await;
    complaint.payments.remove(0).dispute_id.unwrap()
}

async fn keep_evidence(api: &Api, id: &DisputeId) {
    let query = typed(json!({ "name": "a b.txt" }));
    let upload = api.0.upload(ADD_EVIDENCE.at(id).with(&query), "text", None);
    upload.await.unwrap();
    let evidence_id = &api.all(LIST_EVIDENCE.at(id)).await[0].evidence_id;
    let file = DOWNLOAD_EVIDENCE.within(id).at(evidence_id);
    assert_eq!(api.download(file).await, "text");
    assert!(api.download(EXPORT_DISPUTE.at(id)).await.starts_with("PK"));
    let redaction = typed(json!({ "evidence_id": evidence_id, "reason": "Pasted." }));
    let entry = api.call(REDACT_DISPUTE.at(id).with(&redaction)).await;
    assert_eq!(entry.kind, EntryKind::Redacted);
}
