//! Lists of postings, and of the payments that are overpaid.

use nivaran_domain::time::Period;
use nivaran_domain::{
    Case, CreditKind, CreditStatus, CustomerId, Direction, Payment, Posting, PostingId, TxnId,
};
use serde::Deserialize;

use crate::list::{List, Order, TimeKey};

const SELECT: &str = "
    SELECT json_build_array(number, p, (SELECT t FROM ops.transactions t WHERE t.txn_id = p.txn_id))
    FROM ops.postings p";

#[derive(Deserialize)]
pub struct ListedPosting {
    /// Its place in the order in which postings were instructed.
    pub number: i64,
    pub posting: Posting,
    pub payment: Payment,
}

#[derive(Default)]
pub struct PostingFilter {
    pub direction: Option<Direction>,
    pub posting_id: Option<PostingId>,
    pub status: Option<CreditStatus>,
    pub txn_id: Option<TxnId>,
    /// Only with a direction.
    pub kind: Option<CreditKind>,
    pub customer_id: Option<CustomerId>,
}

impl PostingFilter {
    /// The offset in the `number + offset` of this filter's index. See `List::page_by_number`.
    fn index_offset(&self) -> i64 {
        let is_rare_kind = self.kind.is_some_and(|kind| kind != CreditKind::Principal);
        match (self.direction, is_rare_kind, self.status) {
            (Some(Direction::Debit), _, Some(_)) => 5,
            (Some(Direction::Debit), _, None) => 4,
            (_, true, Some(_)) => 3,
            (_, true, None) => 2,
            (_, false, Some(_)) => 1,
            (_, false, None) => 0,
        }
    }
}

/// Oldest first.
pub fn list(filter: PostingFilter, after: Option<i64>, limit: i64) -> List<ListedPosting> {
    let list = List::new(SELECT)
        .and("direction = ", filter.direction.map(Direction::as_str))
        .and("kind = ", filter.kind.map(CreditKind::as_str));
    let list = match &filter.customer_id {
        Some(customer_id) => list
            .and(
                "txn_id = ANY(array(SELECT txn_id FROM ops.disputes WHERE customer_id = ",
                Some(customer_id.as_str()),
            )
            .push("))"),
        None => list,
    };
    list.with_id("posting_id", &filter.posting_id)
        .and("status = ", filter.status.map(CreditStatus::as_str))
        .with_id("txn_id", &filter.txn_id)
        .page_by_number(filter.index_offset(), after, limit)
}

/// The postings of a period, in order of when they were posted, or if they were not, instructed.
pub fn list_of_period(
    period: Period,
    direction: Option<Direction>,
    status: Option<CreditStatus>,
    after: Option<TimeKey>,
    limit: i64,
) -> List<ListedPosting> {
    const TIME: &str = "coalesce(posted_at, created_at)";
    List::new(SELECT)
        .within(TIME, period)
        .and("direction = ", direction.map(Direction::as_str))
        .and("status = ", status.map(CreditStatus::as_str))
        .page_by_time((TIME, "posting_id"), Order::Ascending, after, limit)
}

/// The cases of the payments that are overpaid, by their ids.
pub fn overpaid(after: Option<String>, limit: i64) -> List<Case> {
    List::new("SELECT ops.load_cases(ARRAY[txn_id]) FROM ops.transactions")
        .and_by_index("overpaid_paise > ", Some(0))
        .page_by_id("txn_id", Order::Ascending, after, limit)
}
