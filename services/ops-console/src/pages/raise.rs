//! The form that raises a dispute.

use askama::Template;
use chrono::{DateTime, NaiveDateTime, Utc};
use nivaran_api::domain::time::IST;
use nivaran_api::domain::{NewDispute, Reason, Role};
use nivaran_api::{Dispute, Transaction};
use serde::Deserialize;

use crate::frame::{Done, Frame};
use crate::input::{Query, Submitted, Text};
use crate::response::{PageError, PageResult, redirect_after, render};
use crate::session::Session;
use crate::show;

#[derive(Template)]
#[template(path = "raise.html")]
struct RaisePage {
    frame: Frame,
    typed: ComplaintForm,
    transaction: Option<Transaction>,
}

/// A link may fill it in through the query string.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ComplaintForm {
    txn_id: Text,
    reason_code: Option<Reason>,
    description: Text,
    /// In rupees.
    amount: Text,
    /// In IST.
    complained_at: Text,
}

impl ComplaintForm {
    fn has_reason(&self, reason: &Reason) -> bool {
        self.reason_code == Some(*reason)
    }

    fn complaint(&self) -> Result<NewDispute, PageError> {
        Ok(NewDispute {
            txn_id: self.txn_id.as_str().into(),
            reason_code: self
                .reason_code
                .ok_or_else(|| PageError::invalid("Choose a reason."))?,
            amount_paise: self.amount.amount()?,
            description: self.description.optional(),
            complained_at: self.complained_at()?,
        })
    }

    fn complained_at(&self) -> Result<Option<DateTime<Utc>>, PageError> {
        let Some(text) = self.complained_at.optional() else {
            return Ok(None);
        };
        match NaiveDateTime::parse_from_str(&text, "%Y-%m-%dT%H:%M") {
            Ok(in_ist) => Ok(Some((in_ist - IST).and_utc())),
            Err(_) => Err(PageError::invalid(
                "The time of the complaint cannot be read.",
            )),
        }
    }
}

pub async fn form(session: Session, Query(typed): Query<ComplaintForm>) -> PageResult {
    session.require(Role::DESK)?;
    page(&session, session.frame(), typed).await
}

async fn page(session: &Session, frame: Frame, typed: ComplaintForm) -> PageResult {
    let txn_id = typed.txn_id.as_str().into();
    let transaction = session.api.get_transaction(&txn_id).await.ok();
    render(&RaisePage {
        frame,
        typed,
        transaction,
    })
}

pub async fn raise(submitted: Submitted<ComplaintForm>) -> PageResult {
    match send(&submitted).await {
        Ok(dispute) => {
            let path = format!("/desk/disputes/{}", show::url_encode(dispute.dispute_id));
            redirect_after(Done::Raised, &path)
        }
        Err(error) => {
            let frame = submitted.frame_with_error(error);
            page(&submitted.session, frame, submitted.form).await
        }
    }
}

async fn send(submitted: &Submitted<ComplaintForm>) -> Result<Dispute, PageError> {
    let Submitted { session, form, key } = submitted;
    Ok(session.api.raise_dispute(&form.complaint()?, key).await?)
}
