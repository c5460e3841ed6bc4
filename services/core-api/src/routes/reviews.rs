use axum::extract::State;
use axum::http::StatusCode;
use nivaran_api::{Flag, NewFlag, Page, Review, ReviewTransition};
use nivaran_auth::Caller;
use nivaran_domain::check_risk_score;
use nivaran_domain::review::ReviewStatus;
use nivaran_server::extract::{Id, Json, Query};
use nivaran_server::page::Paging;
use nivaran_server::{Problem, telemetry};
use nivaran_store::lists::{self, ReviewFilter};
use nivaran_store::reviews;
use serde::Deserialize;
use sqlx::PgExecutor;
use utoipa::IntoParams;

use crate::App;
use crate::problems::{no_such, refused};
use crate::write::Write;

/// Flag a transaction for an analyst
///
/// The answer is the same whatever follows.
#[utoipa::path(post, path = "/v1/flags", tag = "reviews", request_body = NewFlag, responses((status = 201, description = "The flag", body = Flag)))]
pub async fn flag_transaction(
    caller: Caller,
    mut write: Write,
    Json(body): Json<NewFlag>,
) -> Result<(StatusCode, Json<Flag>), Problem> {
    let NewFlag { txn_id, reason, risk_score } = body;
    nivaran_domain::check_txn_id(&txn_id).and(check_risk_score(risk_score)).map_err(refused)?;
    if reason.trim().is_empty() {
        return Err(Problem::invalid("reason", "it must not be blank"));
    }
    let flag = reviews::NewFlag { txn_id: &txn_id, reason: &reason, risk_score, created_by: &caller.name };
    let (flag_id, created_at) = reviews::flag(write.transaction(), &flag).await?.map_err(refused)?;
    write.wake_relay_after_commit();
    let flag = Flag {
        flag_id,
        txn_id,
        reason,
        created_by: caller.name.to_string(),
        created_at,
        trace_id: telemetry::trace_id(),
    };
    Ok((StatusCode::CREATED, Json(flag)))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ReviewQuery {
    status: Option<ReviewStatus>,
    txn_id: Option<String>,
    #[param(minimum = 1, maximum = 200, default = 50)]
    limit: Option<i64>,
    cursor: Option<String>,
}

/// List reviews
///
/// Oldest first.
#[utoipa::path(get, path = "/v1/reviews", tag = "reviews", params(ReviewQuery), responses((status = 200, description = "A page", body = Page<Review>)))]
pub async fn list_reviews(
    State(app): State<App>,
    Query(query): Query<ReviewQuery>,
) -> Result<Json<Page<Review>>, Problem> {
    let paging = Paging::new(query.limit, query.cursor.as_deref())?;
    let filter = ReviewFilter { review_id: None, status: query.status, txn_id: query.txn_id };
    let mut rows =
        lists::reviews(filter, paging.after.clone(), paging.rows_to_fetch()).fetch(&app.pool).await?;
    let next_cursor = paging.finish_page(&mut rows, |(last, _)| last.review_id.to_string());
    Ok(Json(Page {
        items: rows.into_iter().map(|(review, history)| Review { review, history }).collect(),
        next_cursor,
    }))
}

/// Read a review
#[utoipa::path(get, path = "/v1/reviews/{review_id}", tag = "reviews", params(("review_id" = String, Path)),
    responses((status = 200, description = "The review", body = Review)))]
pub async fn get_review(State(app): State<App>, Id(review_id): Id) -> Result<Json<Review>, Problem> {
    show(&app.pool, review_id).await
}

/// Move a review on
#[utoipa::path(post, path = "/v1/reviews/{review_id}/transitions", tag = "reviews", params(("review_id" = String, Path)), request_body = ReviewTransition,
    responses((status = 200, description = "The review", body = Review)))]
pub async fn transition_review(
    caller: Caller,
    mut write: Write,
    Id(review_id): Id,
    Json(body): Json<ReviewTransition>,
) -> Result<Json<Review>, Problem> {
    reviews::transition(
        write.transaction(),
        &review_id.as_str().into(),
        body.status,
        &caller.name,
        body.note,
    )
    .await?
    .map_err(refused)?;
    show(&mut **write.transaction(), review_id).await
}

async fn show(executor: impl PgExecutor<'_>, review_id: String) -> Result<Json<Review>, Problem> {
    let filter = ReviewFilter { review_id: Some(review_id), ..ReviewFilter::default() };
    let (review, history) =
        lists::reviews(filter, None, 1).fetch(executor).await?.pop().ok_or_else(|| no_such("review"))?;
    Ok(Json(Review { review, history }))
}
