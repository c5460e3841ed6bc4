//! Lists of disputes.
//!
//! Each index by due time is split in two partial indexes, for unsettled and settled disputes. An
//! update to an unsettled dispute then rewrites few index entries, and a list of both kinds merges
//! a page from each.

use chrono::{DateTime, Utc};
use nivaran_domain::time::Period;
use nivaran_domain::{CustomerId, Dispute, DisputeStatus, Reason, TxnId};

use crate::list::{List, Order, TimeKey};

const SELECT: &str = "SELECT to_json(d) FROM ops.disputes d";
const SELECT_ROWS: &str = "(SELECT * FROM ops.disputes WHERE true";
const SELECT_IDS: &str = "(SELECT dispute_id FROM ops.disputes WHERE true";

const BY_DUE_TIME: (&str, &str) = ("tat_due_at", "dispute_id");
const BY_COMPLAINT_TIME: (&str, &str) = ("complained_at", "dispute_id");

/// Whether a query wants unsettled disputes (`Running`), settled ones (`Stopped`) or both.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Clock {
    Running,
    Stopped,
    Either,
}

#[derive(Clone)]
pub enum Assignee {
    Nobody,
    Named(String),
}

#[derive(Default, Clone)]
pub struct DisputeFilter {
    pub status: Option<DisputeStatus>,
    pub txn_id: Option<TxnId>,
    pub customer_id: Option<CustomerId>,
    pub overdue: Option<bool>,
    pub due_before: Option<DateTime<Utc>>,
    /// Whether nothing is left to do: the clock has stopped, and no compensation has failed.
    pub settled: Option<bool>,
    pub assignee: Option<Assignee>,
    pub reason: Option<Reason>,
    pub pending_approval: Option<bool>,
    pub provisional_overdue: Option<bool>,
    pub sort_by_due: bool,
}

impl DisputeFilter {
    /// A filter on the due time always sorts by it, since no index could give a range of one column
    /// in the order of another. So does one on the assignee, which gives a list of work.
    pub fn sorts_by_due(&self) -> bool {
        self.sort_by_due
            || self.due_before.is_some()
            || self.assignee.is_some()
            || self.is_of_work_left()
    }

    fn is_of_work_left(&self) -> bool {
        self.overdue == Some(true) || self.settled == Some(false)
    }

    fn clock(&self) -> Clock {
        if self.overdue == Some(true) || self.status.is_some_and(DisputeStatus::is_unfinished) {
            Clock::Running
        } else if self.settled == Some(true) {
            Clock::Stopped
        } else {
            Clock::Either
        }
    }

    /// Unassigned is `""`, to match the indexed expression `coalesce(assignee, '')`.
    fn assignee_name(&self) -> Option<&str> {
        self.assignee.as_ref().map(|assignee| match assignee {
            Assignee::Nobody => "",
            Assignee::Named(name) => name,
        })
    }

    fn approval_condition(&self) -> &'static str {
        match self.pending_approval {
            None => "",
            Some(true) => " AND pending_approval IS NOT NULL",
            Some(false) => " AND pending_approval IS NULL",
        }
    }

    fn settled_condition(&self) -> &'static str {
        match self.settled {
            None => "",
            Some(true) => " AND settled_at IS NOT NULL AND NOT compensation_failed",
            Some(false) => " AND (settled_at IS NULL OR compensation_failed)",
        }
    }

    /// Whether the filter leaves so few disputes that sorting them without an index is cheap.
    fn is_narrow(&self) -> bool {
        self.txn_id.is_some()
            || self.customer_id.is_some()
            || self.pending_approval == Some(true)
            || self.provisional_overdue == Some(true)
    }
}

/// Newest first, or soonest due first.
pub fn list(
    filter: DisputeFilter,
    after: Option<TimeKey>,
    limit: i64,
    now: DateTime<Utc>,
) -> List<Dispute> {
    let query = DisputeQuery {
        filter,
        after,
        limit,
        now,
    };
    let list = if query.has_one_index() {
        query.filtered(List::new(SELECT), query.filter.clock())
    } else {
        query.merged()
    };
    query.page(list)
}

/// The disputes whose customers complained in a period, in that order of time.
pub fn list_of_period(
    period: Period,
    filter: &DisputeFilter,
    after: Option<TimeKey>,
    limit: i64,
    now: DateTime<Utc>,
) -> List<Dispute> {
    let mut list = List::new(SELECT)
        .within("complained_at", period)
        .and("status = ", filter.status.map(DisputeStatus::as_str))
        .and("coalesce(assignee, '') = ", filter.assignee_name())
        .push(filter.approval_condition())
        .push(filter.settled_condition());
    if let Some(overdue) = filter.overdue {
        list = list
            .and("(settled_at IS NULL AND tat_due_at <= ", Some(now))
            .push(if overdue { ")" } else { ") IS FALSE" });
    }
    list.page_by_time(BY_COMPLAINT_TIME, Order::Ascending, after, limit)
}

struct DisputeQuery {
    filter: DisputeFilter,
    after: Option<TimeKey>,
    limit: i64,
    now: DateTime<Utc>,
}

impl DisputeQuery {
    fn has_one_index(&self) -> bool {
        let filter = &self.filter;
        match filter.overdue {
            _ if filter.is_narrow() => true,
            Some(overdue) => overdue,
            None => {
                !filter.sorts_by_due()
                    || filter.is_of_work_left()
                    || filter.clock() != Clock::Either
            }
        }
    }

    /// Adds the filter, for the disputes with this clock.
    fn filtered(&self, list: List<Dispute>, clock: Clock) -> List<Dispute> {
        let filter = &self.filter;
        let list = list.push(match clock {
            Clock::Running => " AND settled_at IS NULL",
            Clock::Stopped => " AND settled_at IS NOT NULL",
            Clock::Either => "",
        });
        let list = match (filter.overdue, clock) {
            (Some(true), _) => list.and("tat_due_at <= ", Some(self.now)),
            (Some(false), _) if filter.is_narrow() => list
                .and("(settled_at IS NOT NULL OR tat_due_at > ", Some(self.now))
                .push(")"),
            // For `overdue=false`, `running` adds the condition to its part of the merged list.
            _ => list,
        };
        let assignee = filter.assignee_name();
        let reason = filter.reason.map(Reason::as_str);
        let is_unsettled = clock == Clock::Running || filter.is_of_work_left();
        // The index of unsettled disputes by reason omits `failed_but_debited`, the commonest.
        let list = if is_unsettled && filter.reason == Some(Reason::FailedButDebited) {
            list.and("reason_code = ", reason)
        } else {
            list.and_by_index("reason_code = ", reason)
        };
        let status = filter.status.map(DisputeStatus::as_str);
        let list = if assignee.is_some() && filter.status.is_some_and(DisputeStatus::is_unfinished)
        {
            // The CASE hides the status index, which would scan every other assignee's disputes.
            list.and("CASE WHEN status = ", status)
                .push(" THEN true ELSE false END")
        } else {
            list.with_status(status)
        };
        let list = match filter.provisional_overdue {
            None => list,
            // The subquery keeps the planner from walking all disputes in order for these few.
            Some(true) => list
                .push(" AND dispute_id = ANY(array")
                .push(SELECT_IDS)
                .and(
                    "awaits_provisional AND provisional_due_at <= ",
                    Some(self.now),
                )
                .push("))"),
            Some(false) => list
                .and(
                    "(NOT awaits_provisional OR provisional_due_at > ",
                    Some(self.now),
                )
                .push(")"),
        };
        list.and_by_index("coalesce(assignee, '') = ", assignee)
            .push(filter.approval_condition())
            .with_id("txn_id", &filter.txn_id)
            .with_id("customer_id", &filter.customer_id)
            .and("tat_due_at < ", filter.due_before)
            .push(filter.settled_condition())
    }

    fn page(&self, list: List<Dispute>) -> List<Dispute> {
        let after = self.after.clone();
        if self.filter.sorts_by_due() {
            list.page_by_time(BY_DUE_TIME, Order::Ascending, after, self.limit)
        } else {
            let after = after.map(|(_, id)| id);
            list.page_by_id("dispute_id", Order::Descending, after, self.limit)
        }
    }

    /// Merges a page of unsettled disputes with a page of settled ones. Each comes from its own
    /// index, so the query never scans rows that it does not want, such as overdue ones.
    fn merged(&self) -> List<Dispute> {
        let list = List::starting("SELECT to_json(d) FROM (");
        let list = match self.filter.clock() {
            Clock::Running => self.running(list),
            Clock::Stopped => self.page_of_rows(list, Clock::Stopped),
            Clock::Either => {
                let list = self.running(list).push(" UNION ALL ");
                self.page_of_rows(list, Clock::Stopped)
            }
        };
        list.push(") d WHERE true")
    }

    fn running(&self, list: List<Dispute>) -> List<Dispute> {
        match (self.filter.overdue, self.filter.sorts_by_due()) {
            (Some(false), true) => self.soonest_not_yet_due(list),
            (Some(false), false) => self.newest_not_yet_due(list),
            _ => self.page_of_rows(list, Clock::Running),
        }
    }

    fn page_of_rows(&self, list: List<Dispute>, clock: Clock) -> List<Dispute> {
        self.page(self.filtered(list.push(SELECT_ROWS), clock))
            .push(")")
    }

    /// Uses only the later of the cursor and now. Given both, the scan may start at the earlier.
    fn soonest_not_yet_due(&self, list: List<Dispute>) -> List<Dispute> {
        let after = self.after.clone().filter(|(due_at, _)| *due_at > self.now);
        self.filtered(list.push(SELECT_ROWS), Clock::Running)
            .and("tat_due_at > ", after.is_none().then_some(self.now))
            .page_by_time(BY_DUE_TIME, Order::Ascending, after, self.limit)
            .push(")")
    }

    /// The index orders by id only within one deadline, so this takes a page from each future
    /// deadline. Those are midnights, and so are few. A range condition in place of equality keeps
    /// the planner on that index.
    fn newest_not_yet_due(&self, list: List<Dispute>) -> List<Dispute> {
        let list = list
            .push(SELECT_ROWS)
            .push(" AND dispute_id = ANY(array(WITH RECURSIVE ahead (due_at) AS (")
            .push("SELECT min(tat_due_at) FROM ops.disputes WHERE settled_at IS NULL")
            .and("tat_due_at > ", Some(self.now))
            .push(
                " UNION ALL
                 SELECT (SELECT min(tat_due_at) FROM ops.disputes
                         WHERE settled_at IS NULL AND tat_due_at > due_at)
                 FROM ahead WHERE due_at IS NOT NULL)
                 SELECT dispute_id FROM ahead, LATERAL ",
            );
        let list = self
            .filtered(list.push(SELECT_IDS), Clock::Running)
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
            .push(")))")
    }
}
