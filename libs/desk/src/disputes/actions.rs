//! The routes by which people act on a dispute. Each only names its change: the rules say who may
//! make it, and what comes of it.

use nivaran_api::endpoints::*;
use nivaran_api::{
    Assessment, Credit, Dispute, NewNote, NewProvisionalCredit, ProvisionalOutcome, TimelineEntry,
};
use nivaran_domain::CreditKind::Provisional;
use nivaran_domain::DisputeStatus::{Rejected, Upheld};
use nivaran_domain::fact::{DisputeFact, Fact};
use nivaran_domain::{Change, CreditStatus, Direction, DisputeId, EntryKind, Findings, Transition};
use nivaran_http::Problem;
use nivaran_http::service::{Reply, Route};

use crate::app::Write;
use crate::cases::change::{change_dispute, new_entry};

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(ADD_NOTE, add_note),
        Route::new(TRANSITION_DISPUTE, transition_dispute),
        Route::new(ASSESS_DISPUTE, assess_dispute),
        Route::new(CREDIT_PROVISIONALLY, credit_provisionally),
        Route::new(APPROVE_DECISION, |call, dispute_id, approval| {
            let change = Change::Approve {
                dispute_id,
                approval,
            };
            act(call, change)
        }),
        Route::new(REOPEN_DISPUTE, |call, dispute_id, NewNote { note }| {
            act(call, Change::Reopen { dispute_id, note })
        }),
        Route::new(CHANGE_REASON, |call, dispute_id, change| {
            act(call, Change::Reason { dispute_id, change })
        }),
    ]
}

pub(super) async fn act(mut call: Write, change: Change) -> Result<Dispute, Problem> {
    Ok(change_dispute(&mut call, change).await?.0)
}

async fn add_note(
    mut call: Write,
    dispute_id: DisputeId,
    NewNote { note }: NewNote,
) -> Result<TimelineEntry, Problem> {
    let (dispute, _) = change_dispute(&mut call, Change::Note { dispute_id, note }).await?;
    new_entry(&mut call, &dispute.dispute_id, EntryKind::Note).await
}

async fn transition_dispute(
    call: Write,
    dispute_id: DisputeId,
    transition: Transition,
) -> Result<Reply<Dispute>, Problem> {
    let is_decision = matches!(transition.status, Upheld | Rejected);
    let change = Change::Transition {
        dispute_id,
        transition,
    };
    let dispute = act(call, change).await?;
    let waits = is_decision && dispute.pending_approval.is_some();
    Ok(Reply::new(if waits { 202 } else { 200 }, dispute))
}

async fn assess_dispute(
    call: Write,
    dispute_id: DisputeId,
    findings: Findings,
) -> Result<Assessment, Problem> {
    let change = Change::Assess {
        dispute_id,
        findings,
    };
    let assessment = act(call, change).await?.assessment;
    assessment.ok_or_else(|| Problem::internal("an assessment was not kept"))
}

async fn credit_provisionally(
    mut call: Write,
    dispute_id: DisputeId,
    body: NewProvisionalCredit,
) -> Result<Reply<ProvisionalOutcome>, Problem> {
    let amount = body.amount_paise;
    let change = Change::CreditProvisionally { dispute_id, amount };
    let (dispute, decision) = change_dispute(&mut call, change).await?;
    let case = &decision.case;
    let mut moved = decision.facts.iter().filter_map(|fact| match fact {
        Fact::Dispute(_, DisputeFact::Posting(fact)) => case.posting(&fact.posting_id),
        _ => None,
    });
    let new_credit = (Direction::Credit, Provisional, CreditStatus::Instructed);
    Ok(
        match moved.find(|it| (it.direction, it.kind, it.status) == new_credit) {
            Some(credit) => {
                let credit = Credit::new(credit.clone(), &case.payment);
                Reply::new(201, ProvisionalOutcome::Instructed(credit.into()))
            }
            None => Reply::new(202, ProvisionalOutcome::Proposed(dispute.into())),
        },
    )
}
