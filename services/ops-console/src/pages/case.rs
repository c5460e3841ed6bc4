//! One dispute, and what staff do with it.

use askama::Template;
use chrono::{DateTime, Utc};
use nivaran_api::domain::{Approval, Approver, DisputeId, DisputeStatus, Role, Transition};
use nivaran_api::{
    Credit, Debit, Dispute, DisputeInFull, NewFlag, NewNote, Open, TimelineEntry, Transaction,
};
use nivaran_server::extract::Id;
use serde::Deserialize;

use crate::frame::{Done, Frame};
use crate::input::{Submitted, Text};
use crate::response::{PageError, PageResult, redirect_after, render};
use crate::session::Session;
use crate::show;

#[derive(Template)]
#[template(path = "case.html")]
struct CasePage {
    frame: Frame,
    typed: Typed,
    dispute: Dispute,
    transaction: Transaction,
    timeline: Vec<TimelineEntry>,
    credits: Vec<Credit>,
    debits: Vec<Debit>,
    may_work: bool,
    may_flag: bool,
    may_decide: bool,
    may_approve: bool,
}

#[derive(Deserialize)]
pub struct CaseForm {
    action: Action,
    txn_id: String,
    /// The status that was on the screen.
    seen: Open<DisputeStatus>,
    /// Of the proposal that was on the screen.
    proposed_at: Option<DateTime<Utc>>,
    #[serde(flatten)]
    typed: Typed,
}

/// The fields that are shown again if the form is refused.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Typed {
    note: Text,
    amount: Text,
}

/// The button that was pressed.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Note,
    Flag,
    Approve,
    Decline,
    #[serde(untagged)]
    MoveTo(DisputeStatus),
}

pub async fn show(session: Session, Id(dispute_id): Id<DisputeId>) -> PageResult {
    page(&session, session.frame(), Typed::default(), &dispute_id).await
}

async fn page(session: &Session, frame: Frame, typed: Typed, dispute_id: &DisputeId) -> PageResult {
    session.require(Role::CASE_READERS)?;
    let DisputeInFull {
        dispute,
        timeline,
        credits,
        debits,
    } = session.api.get_dispute_in_full(dispute_id).await?;
    let transaction = session.api.get_transaction(&dispute.txn_id).await?;
    let is_own = dispute.created_by == session.who.name;
    let may_decide = session.who.has(if is_own {
        Role::Admin
    } else {
        Role::Supervisor
    });
    let may_approve = dispute.pending_approval.as_ref().is_some_and(|proposal| {
        let is_awaited = proposal
            .awaits
            .known()
            .is_some_and(|approver| session.who.has(approver.role()));
        is_awaited && !is_own && proposal.proposed_by != session.who.name
    });
    render(&CasePage {
        frame,
        typed,
        dispute,
        transaction,
        timeline,
        credits,
        debits,
        may_work: session.has_any(Role::DESK),
        may_flag: session.has_any(Role::STAFF),
        may_decide,
        may_approve,
    })
}

pub async fn act(Id(dispute_id): Id<DisputeId>, submitted: Submitted<CaseForm>) -> PageResult {
    match send(&dispute_id, &submitted).await {
        Ok(done) => redirect_after(done, submitted.session.path()),
        Err(error) => {
            let frame = submitted.frame_with_error(error);
            page(&submitted.session, frame, submitted.form.typed, &dispute_id).await
        }
    }
}

async fn send(dispute_id: &DisputeId, submitted: &Submitted<CaseForm>) -> Result<Done, PageError> {
    let Submitted { session, form, key } = submitted;
    let Typed { note, amount } = &form.typed;
    match form.action {
        Action::Note => {
            let note = NewNote {
                note: note.to_string(),
            };
            session.api.add_note(dispute_id, &note, key).await?;
            Ok(Done::Saved)
        }
        Action::Flag => {
            let flag = NewFlag {
                txn_id: form.txn_id.as_str().into(),
                reason: note.to_string(),
                risk_score: None,
            };
            session.api.flag_transaction(&flag, key).await?;
            Ok(Done::Flagged)
        }
        Action::Approve | Action::Decline => {
            let approval = Approval {
                approve: matches!(form.action, Action::Approve),
                note: note.optional(),
                proposed_at: form.proposed_at,
            };
            let dispute = session
                .api
                .approve_decision(dispute_id, &approval, key)
                .await?;
            Ok(saved_or_proposed(&dispute))
        }
        Action::MoveTo(status) => {
            let unknown = || PageError::invalid("This console does not know the dispute's status.");
            let transition = Transition {
                status,
                note: note.optional(),
                // So that nobody decides on a stale page.
                expected_status: Some(form.seen.known().ok_or_else(unknown)?),
                amount_paise: if status == DisputeStatus::Upheld {
                    amount.amount()?
                } else {
                    None
                },
            };
            let dispute = session
                .api
                .transition_dispute(dispute_id, &transition, key)
                .await?;
            Ok(saved_or_proposed(&dispute))
        }
    }
}

fn saved_or_proposed(dispute: &Dispute) -> Done {
    if dispute.pending_approval.is_some() {
        Done::Proposed
    } else {
        Done::Saved
    }
}
