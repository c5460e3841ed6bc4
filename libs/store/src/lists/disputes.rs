use chrono::{DateTime, Utc};
use nivaran_domain::{CustomerId, Dispute, DisputeStatus, TxnId};

use super::{List, Order, TimeKey};

const SELECT_IDS: &str = "(SELECT dispute_id FROM ops.disputes WHERE true";

#[derive(Default, Clone)]
pub struct DisputeFilter {
    pub status: Option<DisputeStatus>,
    pub txn_id: Option<TxnId>,
    pub customer_id: Option<CustomerId>,
    pub overdue: Option<bool>,
    pub due_before: Option<DateTime<Utc>>,
    /// Whether nothing is left to do: the clock has stopped, and no compensation has failed.
    pub settled: Option<bool>,
    pub sort_by_due: bool,
}

impl DisputeFilter {
    /// A filter on the due time always sorts by it, since no index could give a range of one column
    /// in the order of another.
    pub fn sorts_by_due(&self) -> bool {
        self.sort_by_due
            || self.due_before.is_some()
            || self.overdue == Some(true)
            || self.settled == Some(false)
    }
}

/// Newest first, or soonest due first.
pub fn disputes(
    filter: DisputeFilter,
    after: Option<TimeKey>,
    limit: i64,
    now: DateTime<Utc>,
) -> List<Dispute> {
    let list = List::new("SELECT to_json(d) FROM ops.disputes d");
    let is_narrow = filter.txn_id.is_some() || filter.customer_id.is_some();
    let overdue = filter.overdue;
    let query = DisputeQuery {
        filter,
        after,
        limit,
        now,
    };
    let list = match overdue {
        None => query.filtered(list),
        Some(true) => query
            .filtered(list)
            .and("settled_at IS NULL AND tat_due_at <= ", Some(now)),
        Some(false) if is_narrow => query
            .filtered(list)
            .and("(settled_at IS NOT NULL OR tat_due_at > ", Some(now))
            .push(")"),
        Some(false) => query.not_overdue(list),
    };
    query.page(list)
}

struct DisputeQuery {
    filter: DisputeFilter,
    after: Option<TimeKey>,
    limit: i64,
    now: DateTime<Utc>,
}

impl DisputeQuery {
    /// Adds every filter but `overdue`.
    fn filtered(&self, list: List<Dispute>) -> List<Dispute> {
        let filter = &self.filter;
        list.with_status(filter.status.map(DisputeStatus::as_str))
            .and("txn_id = ", filter.txn_id.as_ref().map(TxnId::as_str))
            .and(
                "customer_id = ",
                filter.customer_id.as_ref().map(CustomerId::as_str),
            )
            .and("tat_due_at < ", filter.due_before)
            .push(match filter.settled {
                None => "",
                Some(true) => " AND settled_at IS NOT NULL AND NOT compensation_failed",
                Some(false) => " AND (settled_at IS NULL OR compensation_failed)",
            })
    }

    fn page(&self, list: List<Dispute>) -> List<Dispute> {
        let after = self.after.clone();
        if self.filter.sorts_by_due() {
            list.page_by_time(
                ("tat_due_at", "dispute_id"),
                Order::Ascending,
                after,
                self.limit,
            )
        } else {
            list.page_by_id(
                "dispute_id",
                Order::Descending,
                after.map(|(_, id)| id),
                self.limit,
            )
        }
    }

    /// A dispute that is not overdue is not yet due, or its clock has stopped. No one index holds
    /// both kinds, so this takes a page of each, and never passes over the overdue ones.
    fn not_overdue(&self, list: List<Dispute>) -> List<Dispute> {
        let mut list = list.push(" AND dispute_id = ANY(array(");
        list = if self.filter.sorts_by_due() {
            self.soonest_not_yet_due(list)
        } else {
            self.newest_not_yet_due(list)
        };
        // The clock of an unfinished dispute always runs.
        if !self.filter.status.is_some_and(DisputeStatus::is_unfinished) {
            list = list
                .push(" UNION ALL ")
                .push(SELECT_IDS)
                .push(" AND settled_at IS NOT NULL");
            list = self.page(self.filtered(list)).push(")");
        }
        list.push("))")
    }

    /// Given both the cursor and the present, an index scan may start at the earlier one.
    fn soonest_not_yet_due(&self, list: List<Dispute>) -> List<Dispute> {
        let after = self.after.clone().filter(|(due_at, _)| *due_at > self.now);
        self.filtered(list.push(SELECT_IDS))
            .and("tat_due_at > ", after.is_none().then_some(self.now))
            .page_by_time(
                ("tat_due_at", "dispute_id"),
                Order::Ascending,
                after,
                self.limit,
            )
            .push(")")
    }

    /// An index orders disputes by id only within one deadline. Deadlines are midnights, so few lie
    /// ahead, and each gives a page. Asking for a range, and not for equality, keeps the planner to
    /// that index.
    fn newest_not_yet_due(&self, list: List<Dispute>) -> List<Dispute> {
        let list = list
            .push("(WITH RECURSIVE ahead (due_at) AS (")
            .push("SELECT min(tat_due_at) FROM ops.disputes WHERE true")
            .and("tat_due_at > ", Some(self.now))
            .push(
                " UNION ALL
                 SELECT (SELECT min(tat_due_at) FROM ops.disputes WHERE tat_due_at > due_at)
                 FROM ahead WHERE due_at IS NOT NULL)
                 SELECT dispute_id FROM ahead, LATERAL ",
            );
        let list = self
            .filtered(list.push(SELECT_IDS))
            .push(" AND tat_due_at >= due_at");
        let id = format!("dispute_id{}", list.collation);
        let list = match &self.after {
            None => list.push(" AND tat_due_at <= due_at"),
            Some((_, after)) => list
                .and(
                    &format!("(tat_due_at, {id}) < (due_at, "),
                    Some(after.clone()),
                )
                .push(")"),
        };
        list.page(&format!("tat_due_at DESC, {id} DESC"), self.limit)
            .push(") page")
            .page("dispute_id DESC", self.limit)
            .push(")")
    }
}
