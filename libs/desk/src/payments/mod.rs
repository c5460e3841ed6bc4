//! The payments that core banking has reported.

#[cfg(feature = "routes")]
pub(crate) mod routes;

use nivaran_domain::time::Period;
use nivaran_domain::{CustomerId, Paise, Payment, PaymentStatus};

use crate::list::{List, Order, TimeKey};

const SELECT_TRANSACTIONS: &str = "SELECT to_json(t) FROM ops.transactions t";
const SELECT_UNATTENDED: &str = "
    SELECT to_json(t) FROM ops.unattended u,
    LATERAL (SELECT * FROM ops.transactions WHERE txn_id = u.txn_id OFFSET 0) t";
const IS_UNATTENDED: &str = "
    EXISTS (SELECT FROM ops.unattended u
            WHERE u.initiated_at = t.initiated_at AND u.txn_id = t.txn_id OFFSET 0)";

#[derive(Default)]
pub struct PaymentFilter {
    pub rrn: Option<String>,
    pub customer_id: Option<CustomerId>,
    pub status: Option<PaymentStatus>,
    pub amount: Option<Paise>,
    pub account_ref: Option<String>,
    /// Applies to `initiated_at`.
    pub period: Period,
    pub unattended: Option<bool>,
}

/// Newest first, by `initiated_at`.
pub fn list(filter: PaymentFilter, after: Option<TimeKey>, limit: i64) -> List<Payment> {
    // Each of these is more selective than a status, so the status index is not forced.
    let is_narrow = filter.rrn.is_some()
        || filter.customer_id.is_some()
        || filter.account_ref.is_some()
        || filter.amount.is_some();
    let status = filter.status.map(PaymentStatus::as_str);
    let all = List::new(SELECT_TRANSACTIONS);
    let list = match filter.unattended {
        // In the order of the smaller table, with one lookup for each row.
        Some(true) if !is_narrow => {
            let key = ("u.initiated_at", "u.txn_id");
            return List::new(SELECT_UNATTENDED)
                .within("u.initiated_at", filter.period)
                .and("status = ", status)
                .page_by_time(key, Order::Descending, after, limit);
        }
        Some(true) => all.push(" AND ").push(IS_UNATTENDED),
        Some(false) => all.push(" AND NOT ").push(IS_UNATTENDED),
        None => all,
    };
    list.and("amount_paise = ", filter.amount.map(|amount| amount.0))
        .and("account_ref = ", filter.account_ref)
        .within("initiated_at", filter.period)
        .and("rrn = ", filter.rrn)
        .with_id("customer_id", &filter.customer_id)
        .and("status = ", status.filter(|_| is_narrow))
        .with_status(status.filter(|_| !is_narrow))
        .page_by_time(("initiated_at", "txn_id"), Order::Descending, after, limit)
}
