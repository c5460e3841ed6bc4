//! The analysts' queue, and one review.

use askama::Template;
use nivaran_api::domain::review::ReviewStatus::{
    self, Cleared, Confirmed, EscalatedToAml, InReview, Queued,
};
use nivaran_api::domain::{ReviewId, Role};
use nivaran_api::{Page, Review, ReviewQuery, ReviewTransition, Transaction};
use nivaran_server::extract::Id;
use serde::Deserialize;

use crate::frame::{Done, Frame};
use crate::input::{Query, Submitted, Text};
use crate::response::{PageResult, redirect_after, render};
use crate::session::Session;
use crate::show;

const TABS: [ReviewStatus; 5] = [EscalatedToAml, Queued, InReview, Cleared, Confirmed];
const BUTTONS: [(ReviewStatus, &str); 4] = [
    (InReview, "Start reviewing"),
    (EscalatedToAml, "Escalate to AML"),
    (Cleared, "Clear"),
    (Confirmed, "Confirm"),
];

#[derive(Template)]
#[template(path = "reviews.html")]
struct ReviewsPage {
    frame: Frame,
    status: ReviewStatus,
    reviews: Page<Review>,
}

#[derive(Deserialize)]
pub struct Filter {
    status: Option<ReviewStatus>,
    cursor: Option<String>,
}

pub async fn list(session: Session, Query(filter): Query<Filter>) -> PageResult {
    session.require(&[Role::Analyst])?;
    let status = filter.status.unwrap_or(TABS[0]);
    let query = ReviewQuery {
        status: Some(status),
        cursor: filter.cursor,
        ..ReviewQuery::default()
    };
    let reviews = session.api.list_reviews(&query).await?;
    render(&ReviewsPage {
        frame: session.frame(),
        status,
        reviews,
    })
}

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage {
    frame: Frame,
    typed_note: Text,
    review: Review,
    transaction: Transaction,
    buttons: Vec<(ReviewStatus, &'static str)>,
}

pub async fn show(session: Session, Id(review_id): Id<ReviewId>) -> PageResult {
    page(&session, session.frame(), Text::default(), &review_id).await
}

async fn page(
    session: &Session,
    frame: Frame,
    typed_note: Text,
    review_id: &ReviewId,
) -> PageResult {
    session.require(&[Role::Analyst])?;
    let review = session.api.get_review(review_id).await?;
    let transaction = session.api.get_transaction(&review.summary.txn_id).await?;
    let buttons = match review.summary.status.known() {
        Some(status) if !status.is_final() => BUTTONS
            .into_iter()
            .filter(|&(to, _)| to != status)
            .collect(),
        _ => Vec::new(),
    };
    render(&ReviewPage {
        frame,
        typed_note,
        review,
        transaction,
        buttons,
    })
}

#[derive(Deserialize)]
pub struct ReviewForm {
    action: ReviewStatus,
    /// The status that was on the screen.
    seen: Option<ReviewStatus>,
    #[serde(default)]
    note: Text,
}

pub async fn act(Id(review_id): Id<ReviewId>, submitted: Submitted<ReviewForm>) -> PageResult {
    let Submitted { session, form, key } = &submitted;
    let transition = ReviewTransition {
        status: form.action,
        note: form.note.optional(),
        expected_status: form.seen,
    };
    match session
        .api
        .transition_review(&review_id, &transition, key)
        .await
    {
        Ok(_) => redirect_after(Done::Saved, session.path()),
        Err(error) => {
            let frame = submitted.frame_with_error(error.into());
            page(session, frame, form.note.clone(), &review_id).await
        }
    }
}
