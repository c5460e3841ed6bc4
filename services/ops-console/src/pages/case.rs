use askama::Template;
use nivaran_api::domain::{DisputeStatus, Entry};
use nivaran_api::{Credit, Dispute, Transaction};
use nivaran_server::extract::Id;
use serde_json::{Value, json};

use super::raise::amount;
use crate::frame::{Frame, Rendered, Trouble, render, see};
use crate::session::{DESK, STAFF, SUPERVISOR, Session, Submitted};
use crate::show;

#[derive(Template)]
#[template(path = "case.html")]
struct CasePage {
    frame: Frame,
    dispute: Dispute,
    transaction: Transaction,
    timeline: Vec<Entry>,
    credits: Vec<Credit>,
    may_work: bool,
    may_decide: bool,
}

pub async fn show(session: Session, Id(id): Id) -> Rendered {
    page(&session, Frame::new(&session), &id).await
}

async fn page(session: &Session, frame: Frame, id: &str) -> Rendered {
    session.require(STAFF)?;
    let (dispute, timeline, credits) = session.api.dispute_in_full(id).await?;
    let transaction = session.api.get(&["transactions", dispute.txn_id.as_str()]).await?;
    let may_decide =
        session.has(SUPERVISOR) && (dispute.created_by != session.who.name || session.has(&["admin"]));
    render(&CasePage {
        frame,
        dispute,
        transaction,
        timeline,
        credits,
        may_work: session.has(DESK),
        may_decide,
    })
}

pub async fn act(Id(id): Id, Submitted(session, form): Submitted) -> Rendered {
    let (action, note) = (form.get("action"), form.filled("note"));
    let acted = async {
        let (path, body): (&[&str], _) = match action {
            "note" => (&["disputes", &id, "notes"], json!({ "note": form.get("note") })),
            "flag" => (&["flags"], json!({ "txn_id": form.get("txn_id"), "reason": form.get("note") })),
            // With the status that was on the screen, so that nobody decides on a stale page.
            status => {
                let amount = if status == "upheld" { amount(&form)? } else { None };
                (
                    &["disputes", &id, "transitions"],
                    json!({ "status": status, "note": note, "amount_paise": amount, "expected_status": form.get("seen") }),
                )
            }
        };
        Ok::<Value, Trouble>(session.api.post_once(path, form.get("once"), &body).await?)
    };
    match acted.await {
        Ok(_) => see(&session.path, if action == "flag" { "flagged" } else { "saved" }),
        Err(trouble) => page(&session, Frame::refused(&session, &form, trouble), &id).await,
    }
}
