use askama::Template;
use chrono::NaiveDateTime;
use nivaran_api::domain::Paise;
use nivaran_api::domain::Reason;
use nivaran_api::domain::money::parse_rupees;
use nivaran_api::domain::time::IST;
use nivaran_api::{Dispute, Transaction};
use serde_json::json;

use crate::frame::{Frame, Rendered, Trouble, render, see};
use crate::session::{DESK, Fields, Session, Submitted};
use crate::show;

#[derive(Template)]
#[template(path = "raise.html")]
struct RaisePage {
    frame: Frame,
    transaction: Option<Transaction>,
}

pub async fn form(session: Session) -> Rendered {
    session.require(DESK)?;
    let mut frame = Frame::new(&session);
    frame.typed = session.query.clone();
    page(&session, frame).await
}

async fn page(session: &Session, frame: Frame) -> Rendered {
    let transaction = session.api.get(&["transactions", frame.typed.get("txn_id")]).await.ok();
    render(&RaisePage { frame, transaction })
}

pub async fn raise(Submitted(session, form): Submitted) -> Rendered {
    let raised = async {
        let complained_at = form.filled("complained_at").map(|text| {
            let local = NaiveDateTime::parse_from_str(text, "%Y-%m-%dT%H:%M");
            local
                .map(|local| (local - IST).and_utc())
                .map_err(|_| Trouble::invalid("The time of the complaint cannot be read."))
        });
        let complaint = json!({
            "txn_id": form.get("txn_id"), "reason_code": form.get("reason_code"), "amount_paise": amount(&form)?,
            "description": form.filled("description"), "complained_at": complained_at.transpose()?,
        });
        Ok(session.api.post_once::<Dispute>(&["disputes"], form.get("once"), &complaint).await?)
    };
    match raised.await {
        Ok(dispute) => see(&format!("/desk/disputes/{}", show::segment(dispute.dispute_id)), "raised"),
        Err(trouble) => page(&session, Frame::refused(&session, &form, trouble)).await,
    }
}

/// The form's `amount`, which is in rupees, as paise.
pub fn amount(form: &Fields) -> Result<Option<Paise>, Trouble> {
    form.filled("amount")
        .map(parse_rupees)
        .transpose()
        .map_err(|cause| Trouble::invalid(format!("The amount cannot be used: {cause}.")))
}
