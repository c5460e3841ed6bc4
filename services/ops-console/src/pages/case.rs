//! One dispute, and what staff do with it.

use askama::Template;
use nivaran_api::domain::{DisputeId, DisputeStatus, Role, Transition};
use nivaran_api::{
    Credit, Dispute, DisputeInFull, NewFlag, NewNote, Open, TimelineEntry, Transaction,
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
    may_work: bool,
    may_decide: bool,
}

#[derive(Deserialize)]
pub struct CaseForm {
    action: Action,
    txn_id: String,
    /// The status that was on the screen.
    seen: Open<DisputeStatus>,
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
    #[serde(untagged)]
    MoveTo(DisputeStatus),
}

pub async fn show(session: Session, Id(dispute_id): Id<DisputeId>) -> PageResult {
    page(&session, session.frame(), Typed::default(), &dispute_id).await
}

async fn page(session: &Session, frame: Frame, typed: Typed, dispute_id: &DisputeId) -> PageResult {
    session.require(Role::STAFF)?;
    let DisputeInFull {
        dispute,
        timeline,
        credits,
    } = session.api.get_dispute_in_full(dispute_id).await?;
    let transaction = session.api.get_transaction(&dispute.txn_id).await?;
    let is_own = dispute.created_by == session.who.name;
    let may_decide = session.who.has(if is_own {
        Role::Admin
    } else {
        Role::Supervisor
    });
    render(&CasePage {
        frame,
        typed,
        dispute,
        transaction,
        timeline,
        credits,
        may_work: session.has_any(Role::DESK),
        may_decide,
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
            session
                .api
                .transition_dispute(dispute_id, &transition, key)
                .await?;
            Ok(Done::Saved)
        }
    }
}
