//! The analysts' queue, and one review.

pub mod actions;

use nivaran_api::domain::ReviewId;
use nivaran_api::domain::review::ReviewStatus::{
    self, Cleared, Confirmed, EscalatedToAml, InReview, Queued,
};
use nivaran_api::{Review, ReviewCounts, ReviewQuery, ReviewStep};

use crate::describe::payments;
use crate::describe::reviews::{path, standing, title, version_of};
use crate::pages::prelude::*;

pub async fn list(visit: Visit) -> PageResult {
    visit.require(LIST_REVIEWS)?;
    let counts = visit.api.call(COUNT_REVIEWS).await?;
    let tabs = [
        (EscalatedToAml, Some(counts.escalated_to_aml)),
        (Queued, Some(counts.queued)),
        (InReview, Some(counts.in_review)),
        (Cleared, None),
        (Confirmed, None),
    ];
    let first_with_work = tabs
        .iter()
        .find(|(_, count)| *count > Some(0))
        .map_or(Queued, |(status, _)| *status);
    let status: ReviewStatus = parse_enum(visit.query.text("status")).unwrap_or(first_with_work);
    let text = visit.query.text("q");

    let table = if text.is_empty() {
        let query = ReviewQuery {
            status: Some(status),
            cursor: visit.cursor(),
            ..ReviewQuery::default()
        };
        let page = visit.api.call(LIST_REVIEWS.with(&query)).await?;
        table(&visit, &page.items)
            .if_empty("There are none.")
            .pager(visit.pager(page.next_cursor.as_deref()))
    } else {
        table(&visit, &search(&visit, text).await?).if_empty("That payment has no review.")
    };
    let tab = |(of, count): (ReviewStatus, Option<i64>)| {
        let link = visit
            .link(label(of), &format!("/reviews?status={of}"))
            .current_if(text.is_empty() && of == status);
        match count {
            Some(ReviewCounts::MAX) => link.counting(format!("{}+", ReviewCounts::MAX)),
            Some(count) => link.counting(count),
            None => link,
        }
    };

    render(&ListPage {
        frame: visit.frame("Reviews"),
        filters: visit.search_box("q", "Payment or review"),
        inner_tabs: Tabs::new("Reviews", tabs.map(tab)),
        tables: vec![table],
        ..ListPage::default()
    })
}

async fn search(visit: &Visit, text: &str) -> PageResult<Vec<Review>> {
    if let Some(review) = visit.find(GET_REVIEW.at(&text.into())).await? {
        return Ok(vec![review]);
    }
    for spelling in [text.to_owned(), text.to_uppercase(), text.to_lowercase()] {
        let found = of_payment(visit, spelling.as_str()).await?;
        if !found.is_empty() {
            return Ok(found);
        }
    }
    Ok(Vec::new())
}

async fn of_payment(visit: &Visit, txn_id: &str) -> PageResult<Vec<Review>> {
    let query = ReviewQuery {
        txn_id: Some(txn_id.into()),
        limit: Some(200),
        ..ReviewQuery::default()
    };
    Ok(visit.api.call(LIST_REVIEWS.with(&query)).await?.items)
}

fn table(visit: &Visit, reviews: &[Review]) -> Table {
    let row = |Review { summary, history }: &Review| {
        let cause = history
            .first()
            .and_then(|step| step.note.as_deref())
            .unwrap_or_default();
        [
            Cell::new(&summary.txn_id)
                .link(visit.url_from_list(&path(&summary.review_id)))
                .note(words::time(summary.created_at)),
            Cell::new(title(summary)).note(cause.chars().take(120).collect::<String>()),
            standing(summary),
            Cell::optional(summary.risk_score),
        ]
    };
    Table::new(["Payment", "Why", "Status", "#Risk score"], reviews, row)
}

#[derive(Template)]
#[template(path = "review.html")]
struct ReviewPage {
    frame: Frame,
    standing: Cell,
    facts: Facts,
    steps: Vec<Link>,
    timeline: Timeline,
    note_address: String,
    payment: Facts,
    disputes: Table,
    other_reviews: Table,
}

pub async fn show(visit: Visit, Path(review_id): Path<ReviewId>) -> PageResult {
    let review = visit.api.call(GET_REVIEW.at(&review_id)).await?;
    let state = version_of(&review);
    let Review { summary, history } = review;
    let case = visit.api.call(GET_CASE.at(&summary.txn_id)).await?;
    let mut others = of_payment(&visit, summary.txn_id.as_str()).await?;
    others.retain(|other| other.summary.review_id != review_id);

    let address = |action: &str| format!("{}/{action}", path(&review_id));
    let is_open = summary
        .status
        .known()
        .is_some_and(|status| !status.is_final());
    let steps = (actions::TRANSITIONS.iter())
        .filter(|(to, ..)| is_open && summary.status != *to)
        .map(|(_, action, label)| {
            visit
                .link_to_form(*label, &address(action), &state)
                .button()
        });
    let earlier_statuses = std::iter::once(None).chain(history.iter().map(Some));
    render(&ReviewPage {
        frame: visit.frame(format!("{} on {}", title(&summary), summary.txn_id)),
        standing: standing(&summary),
        facts: Facts::default()
            .optional("Highest risk score", summary.risk_score)
            .text("Opened", words::time(summary.created_at))
            .optional("Escalated", summary.escalated_at.map(words::time)),
        steps: steps.collect(),
        timeline: Timeline {
            moments: history.iter().zip(earlier_statuses).map(moment).collect(),
        },
        note_address: visit.url_keeping_back(&address("note")),
        payment: payments::facts(&visit, &case.payment),
        disputes: payments::dispute_table(&visit, case.disputes.iter())
            .heading("Disputes on this payment"),
        other_reviews: table(&visit, &others).heading("Other reviews of this payment"),
    })
}

fn moment((step, before): (&ReviewStep, Option<&ReviewStep>)) -> Moment {
    let has_moved = before.is_none_or(|before| before.status != step.status);
    let headline = match (step.flag_id.is_some(), has_moved) {
        (true, true) => format!("Flagged, and {}", words::phrase(&step.status)),
        (true, false) => "Flagged again".into(),
        (false, true) => label(&step.status),
        (false, false) => "Note".into(),
    };
    Moment {
        actor: step.actor.clone(),
        remark: step.note.clone().unwrap_or_default(),
        ..Moment::new(step.at, headline)
    }
}
