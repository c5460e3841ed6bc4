//! The routes for flags, and for the reviews that analysts work on.

use nivaran_api::endpoints::*;
use nivaran_api::{
    Flag, FlagQuery, NewFlag, NewNote, OwnFlag, Page, Review, ReviewCounts, ReviewQuery,
    ReviewTransition,
};
use nivaran_domain::review::ReviewStatus;
use nivaran_domain::{ReviewId, check_risk_score, check_txn_id, require_not_blank};
use nivaran_http::page::Paging;
use nivaran_http::service::Route;
use nivaran_http::{Problem, telemetry};
use sqlx::PgExecutor;

use super::ReviewFilter;
use crate::app::{Call, Write};
use crate::cases::change::author;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(FLAG_TRANSACTION, flag_transaction),
        Route::new(LIST_OWN_FLAGS, list_own_flags),
        Route::new(COUNT_REVIEWS, count_reviews),
        Route::new(LIST_REVIEWS, list_reviews),
        Route::new(GET_REVIEW, get_review),
        Route::new(TRANSITION_REVIEW, transition_review),
        Route::new(ADD_REVIEW_NOTE, add_review_note),
    ]
}

async fn flag_transaction(mut call: Write, _: (), body: NewFlag) -> Result<Flag, Problem> {
    let NewFlag {
        txn_id,
        reason,
        risk_score,
    } = body;
    check_txn_id(&txn_id)?;
    check_risk_score(risk_score)?;
    require_not_blank("reason", &reason)?;
    let flag = super::NewFlag {
        txn_id: &txn_id,
        reason: &reason,
        risk_score,
        created_by: &call.caller.name,
        created_by_id: &call.caller.person_id,
    };
    let (flag_id, created_at) = super::flag(&mut call.db, &flag).await??;
    call.db.wake_relay_after_commit();
    Ok(Flag {
        flag_id,
        txn_id,
        reason,
        created_by: call.caller.name.to_string(),
        created_at,
        trace_id: telemetry::trace_id(),
    })
}

async fn list_own_flags(call: Call, _: (), query: FlagQuery) -> Result<Page<OwnFlag>, Problem> {
    let paging = Paging::<String>::new(query.limit, query.cursor.as_deref())?;
    let before = paging.after.as_deref();
    let rows = super::flags_of(
        &call.app.pool,
        &author(&call.caller),
        &query.txn_id,
        before,
        paging.rows_to_fetch(),
    )
    .await?;
    let page = paging.page(rows, |(flag_id, _)| flag_id.to_string());
    Ok(page.map(|(flag_id, created_at)| OwnFlag {
        flag_id,
        created_at,
    }))
}

async fn count_reviews(call: Call, _: (), _: ()) -> Result<ReviewCounts, Problem> {
    let count = |status| super::count(&call.app.pool, status, ReviewCounts::MAX);
    Ok(ReviewCounts {
        queued: count(ReviewStatus::Queued).await?,
        in_review: count(ReviewStatus::InReview).await?,
        escalated_to_aml: count(ReviewStatus::EscalatedToAml).await?,
    })
}

async fn list_reviews(call: Call, _: (), query: ReviewQuery) -> Result<Page<Review>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let filter = ReviewFilter {
        review_id: None,
        status: query.status,
        txn_id: query.txn_id,
    };
    let rows = super::list(filter, paging.after.clone(), paging.rows_to_fetch())
        .fetch(&call.app.pool)
        .await?;
    let page = paging.page(rows, |(last, _)| last.review_id.to_string());
    Ok(page.map(|(review, history)| Review::new(review, history)))
}

async fn get_review(call: Call, review_id: ReviewId, _: ()) -> Result<Review, Problem> {
    read_review(&call.app.pool, review_id).await
}

async fn transition_review(
    mut call: Write,
    review_id: ReviewId,
    body: ReviewTransition,
) -> Result<Review, Problem> {
    let actor = &call.caller.name;
    super::add_step(&mut call.db, &review_id, actor, body.note, |review, now| {
        review.transition(body.status, body.expected_status, now)
    })
    .await??;
    read_review(call.db.connection(), review_id).await
}

async fn add_review_note(
    mut call: Write,
    review_id: ReviewId,
    NewNote { note }: NewNote,
) -> Result<Review, Problem> {
    require_not_blank("note", &note)?;
    let actor = &call.caller.name;
    super::add_step(&mut call.db, &review_id, actor, Some(note), |_, _| Ok(())).await??;
    read_review(call.db.connection(), review_id).await
}

async fn read_review(
    executor: impl PgExecutor<'_>,
    review_id: ReviewId,
) -> Result<Review, Problem> {
    let filter = ReviewFilter {
        review_id: Some(review_id),
        ..ReviewFilter::default()
    };
    let (review, history) = super::list(filter, None, 1)
        .fetch(executor)
        .await?
        .pop()
        .ok_or_else(|| Problem::no_such("review"))?;
    Ok(Review::new(review, history))
}
