use askama::Template;
use nivaran_api::domain::review::ReviewStatus;
use nivaran_api::{Page, Review, Transaction};
use nivaran_server::extract::Id;
use serde_json::json;

use crate::frame::{Frame, Rendered, render, see};
use crate::session::{ANALYST, Session, Submitted};
use crate::show;

#[derive(Template)]
#[template(path = "reviews.html")]
struct ReviewsPage<'a> {
    frame: Frame,
    status: &'a str,
    reviews: Page<Review>,
}

pub async fn list(session: Session) -> Rendered {
    session.require(ANALYST)?;
    let status = session.query.filled("status").unwrap_or("escalated_to_aml");
    let reviews = session
        .api
        .list(&["reviews"], &[vec![("status", status)], session.query.pick(&["cursor"])].concat())
        .await?;
    render(&ReviewsPage { frame: Frame::new(&session), status, reviews })
}

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage {
    frame: Frame,
    it: Review,
    transaction: Transaction,
    moves: Vec<(ReviewStatus, &'static str)>,
}

pub async fn show(session: Session, Id(id): Id) -> Rendered {
    page(&session, Frame::new(&session), &id).await
}

async fn page(session: &Session, frame: Frame, id: &str) -> Rendered {
    use ReviewStatus::{Cleared, Confirmed, EscalatedToAml, InReview};
    session.require(ANALYST)?;
    let it: Review = session.api.get(&["reviews", id]).await?;
    let transaction = session.api.get(&["transactions", it.review.txn_id.as_str()]).await?;
    let mut moves = vec![
        (InReview, "Start reviewing"),
        (EscalatedToAml, "Escalate to AML"),
        (Cleared, "Clear"),
        (Confirmed, "Confirm"),
    ];
    moves.retain(|(to, _)| it.review.clone().transition(*to, it.review.created_at).is_ok());
    render(&ReviewPage { frame, it, transaction, moves })
}

pub async fn act(Id(id): Id, Submitted(session, form): Submitted) -> Rendered {
    let step = json!({ "status": form.get("action"), "note": form.filled("note") });
    match session.api.post_once::<Review>(&["reviews", &id, "transitions"], form.get("once"), &step).await {
        Ok(_) => see(&session.path, "saved"),
        Err(error) => page(&session, Frame::refused(&session, &form, error.into()), &id).await,
    }
}
