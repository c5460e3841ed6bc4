//! A payment, and the disputes on it.

use nivaran_api::domain::{PaymentStatus, TxnId};
use nivaran_api::{CaseDispute, Payment};

use super::disputes;
use crate::view::parts::{Badge, Cell, Facts, Tone};
use crate::view::table::Table;
use crate::web::visit::Visit;
use crate::words::{self, label, phrase, url_encode};

pub fn path(txn_id: &TxnId) -> String {
    format!("/payments/id/{}", url_encode(txn_id))
}

pub fn status(payment: &Payment) -> Badge {
    let tone = match payment.status.known() {
        Some(PaymentStatus::FailedDebited) => Tone::Bad,
        Some(PaymentStatus::Pending) => Tone::Waiting,
        Some(_) => Tone::Plain,
        None => Tone::Unknown,
    };
    Badge::new(tone, label(&payment.status))
}

/// Whom money goes to, such as `cust_1042 (account acct_1042)`.
pub fn payee(payment: &Payment) -> String {
    match &payment.account_ref {
        Some(account) => format!("{} (account {account})", payment.customer_id),
        None => payment.customer_id.to_string(),
    }
}

/// Adds the payment and its customer, so that staff can check that they have the right one.
pub fn with_payee(facts: Facts, payment: &Payment) -> Facts {
    let (channel, when) = (phrase(&payment.channel), words::time(payment.initiated_at));
    let summary = Cell::new(&payment.txn_id)
        .badge(status(payment))
        .note(format!("{} by {channel}, {when}", payment.amount_paise));
    facts
        .cell("Payment", summary)
        .text("Customer", payee(payment))
}

pub fn facts(visit: &Visit, payment: &Payment) -> Facts {
    let own_page = visit.url_keeping_back(&path(&payment.txn_id));
    let customer = &payment.customer_id;
    let of_customer = visit.url(&format!("/payments?by=customer&q={}", url_encode(customer)));
    Facts::default()
        .cell("Id", Cell::new(&payment.txn_id).link(own_page))
        .text("Amount", payment.amount_paise)
        .cell("Status", status(payment))
        .text("Made", words::time(payment.initiated_at))
        .text("Channel", label(&payment.channel))
        .optional("RRN", payment.rrn.as_ref())
        .cell("Customer", Cell::new(customer).link(of_customer))
        .optional("Account", payment.account_ref.as_ref())
        .amount_if_any("Returned by others", payment.refunded_paise)
        .amount_if_any(
            "Compensation paid by others",
            payment.compensation_paid_paise,
        )
        .optional("Risk score", payment.risk_score)
}

pub fn dispute_table<'a>(
    visit: &Visit,
    on_payment: impl Iterator<Item = &'a CaseDispute>,
) -> Table {
    let row = |CaseDispute { dispute, .. }: &CaseDispute| {
        [
            Cell::new(label(&dispute.reason_code))
                .link(visit.url_keeping_back(&disputes::path(&dispute.dispute_id)))
                .note(words::time(dispute.complained_at)),
            disputes::standing(dispute),
            Cell::new(dispute.amount_paise),
            Cell::new(dispute.paid_paise),
        ]
    };
    Table::new(["Dispute", "Status", "#Claimed", "#Paid"], on_payment, row)
}
