//! The poller's two calls, and the list of all postings.

use nivaran_api::endpoints::*;
use nivaran_api::{
    ClaimedPostings, MAX_POSTINGS, Page, Posting, PostingClaim, PostingOutcome, PostingQuery,
    PostingResult, PostingResults, RecordedResult, RecordedResults,
};
use nivaran_domain::{
    self as domain, Case, Change, Confirmation, CoreBankingAction, CreditStatus, PostingId,
};
use nivaran_http::Problem;
use nivaran_http::page::Paging;
use nivaran_http::service::Route;

use super::{ListedPosting, PostingFilter};
use crate::app::{Call, Write};
use crate::cases::change::{author, wake_relay_for};
use crate::cases::{ChangeRequest, set_aside};

const USUAL_CLAIM: usize = 100;

pub fn routes() -> Vec<Route> {
    vec![
        Route::new(CLAIM_POSTINGS, claim_postings),
        Route::new(RECORD_RESULTS, record_results),
        Route::new(LIST_POSTINGS, list_postings),
    ]
}

async fn claim_postings(
    mut call: Write,
    _: (),
    claim: PostingClaim,
) -> Result<ClaimedPostings, Problem> {
    let limit = claim.limit.unwrap_or(USUAL_CLAIM);
    if !(1..=MAX_POSTINGS).contains(&limit) {
        return Err(Problem::invalid(
            "limit",
            format!("it must be from 1 to {MAX_POSTINGS}"),
        ));
    }
    let offers = super::lock_offers(&mut call.db, limit as i64).await?;
    let requests = Vec::from_iter(offers.iter().cloned().map(|(txn_id, posting_id)| {
        let action = CoreBankingAction::TakeOffer;
        let change = Change::Post { posting_id, action };
        ChangeRequest::new(txn_id, change, author(&call.caller))
    }));
    let results = set_aside::apply(&mut call.db, &call.app.policies, &requests).await?;
    let policy = call.app.policies.last_seen();
    let mut items = Vec::new();
    // An offer is refused if it was taken or cancelled just before its payment was locked.
    for ((_, posting_id), result) in offers.iter().zip(results) {
        if let Some(Ok(applied)) = result {
            wake_relay_for(&mut call, &applied);
            let case = &applied.decision.case;
            items.extend(body(case, posting_id).map(|posting| {
                let is_offered_again = posting.claimed_at < Some(applied.decided_at);
                let rules = policy.rules();
                Posting {
                    look_up_only: is_offered_again && !case.calls_for(posting_id, rules),
                    ..posting
                }
            }));
        }
    }
    Ok(ClaimedPostings { items })
}

async fn record_results(
    mut call: Write,
    _: (),
    PostingResults { items }: PostingResults,
) -> Result<RecordedResults, Problem> {
    if items.len() > MAX_POSTINGS {
        return Err(Problem::invalid(
            "items",
            format!("there may be at most {MAX_POSTINGS}"),
        ));
    }
    let ids = Vec::from_iter(items.iter().map(|item| &item.posting_id));
    let payments = super::payments_of(call.db.connection(), &ids, None).await?;
    let mut requests = Vec::new();
    let checked = Vec::from_iter(items.iter().map(|item| {
        let action = action_of(item.clone())?;
        let txn_id = payments
            .get(&item.posting_id)
            .ok_or_else(|| Problem::no_such("posting"))?;
        let posting_id = item.posting_id.clone();
        let change = Change::Post { posting_id, action };
        let request = ChangeRequest::new(txn_id.clone(), change, author(&call.caller));
        requests.push(request);
        Ok::<_, Problem>(())
    }));
    let mut results = set_aside::apply(&mut call.db, &call.app.policies, &requests)
        .await?
        .into_iter();

    let mut recorded = Vec::new();
    for (PostingResult { posting_id, .. }, checked) in items.into_iter().zip(checked) {
        let result = checked.and_then(|()| {
            let result = results.next().flatten();
            let applied = result.ok_or_else(|| Problem::internal("its case is set aside"))?;
            let applied = applied?;
            wake_relay_for(&mut call, &applied);
            Ok(body(&applied.decision.case, &posting_id))
        });
        let problem = result.as_ref().err();
        recorded.push(RecordedResult {
            posting_id,
            status: problem.map_or(200, Problem::status),
            code: problem.map(|problem| problem.code().to_owned()),
            detail: problem.map(|problem| problem.detail().to_owned()),
            posting: result.ok().flatten(),
        });
    }
    Ok(RecordedResults { items: recorded })
}

fn action_of(result: PostingResult) -> Result<CoreBankingAction, Problem> {
    let required = |field| Problem::invalid(field, "this outcome requires it");
    if result.outcome == PostingOutcome::Posted {
        return Ok(CoreBankingAction::ReportPosted(Confirmation {
            reference: result.reference.ok_or_else(|| required("reference"))?,
            at: result.posted_at,
            already_posted: result.already_posted,
            amount: result.amount_paise,
        }));
    }
    // If this were recorded as a failure, the posting would be offered and posted again.
    if result.already_posted {
        return Err(Problem::invalid(
            "already_posted",
            "it goes with the outcome posted",
        ));
    }
    let reason = result.reason.ok_or_else(|| required("reason"))?;
    Ok(CoreBankingAction::Fail { reason })
}

fn body(case: &Case, posting_id: &PostingId) -> Option<Posting> {
    let posting = posting_or_replacement(case, posting_id)?;
    Some(Posting::new(posting.clone(), &case.payment))
}

/// The posting with this id, or if that is cancelled, the confirmed one that has its ledger key.
pub(super) fn posting_or_replacement<'a>(
    case: &'a Case,
    posting_id: &PostingId,
) -> Option<&'a domain::Posting> {
    let named = case.posting(posting_id)?;
    let replacement = case.postings.iter().find(|it| {
        named.status == CreditStatus::Cancelled
            && it.ledger_key == named.ledger_key
            && it.status == CreditStatus::Confirmed
    });
    Some(replacement.unwrap_or(named))
}

async fn list_postings(call: Call, _: (), query: PostingQuery) -> Result<Page<Posting>, Problem> {
    let filter = PostingFilter {
        status: query.status,
        txn_id: query.txn_id,
        ..PostingFilter::default()
    };
    let page = page(&call, filter, query.limit, query.cursor).await?;
    Ok(page.map(|it| Posting::new(it.posting, &it.payment)))
}

pub(super) async fn page(
    call: &Call,
    filter: PostingFilter,
    limit: Option<i64>,
    cursor: Option<String>,
) -> Result<Page<ListedPosting>, Problem> {
    let paging = Paging::new(limit, cursor.as_deref())?;
    let list = super::list(filter, paging.after, paging.rows_to_fetch());
    Ok(paging.page(list.fetch(&call.app.pool).await?, |last| last.number))
}
