//! One payment, flagging it, and the failed payments on which money is owed with no dispute.

use nivaran_api::domain::{Paise, TxnId};
use nivaran_api::{FlagQuery, NewFlag, Payment, PaymentQuery};

use super::{raise, search, tabs};
use crate::describe::{money, payments};
use crate::pages::prelude::*;

#[derive(Template)]
#[template(path = "payment.html")]
struct PaymentPage {
    frame: Frame,
    buttons: Vec<Link>,
    facts: Facts,
    disputes: Table,
    position: Table,
    money: Table,
}

pub async fn show(visit: Visit, Path(txn_id): Path<TxnId>) -> PageResult {
    let case = visit.api.call(GET_CASE.at(&txn_id)).await?;
    let flag = visit.link_to_form("Flag for review", &flag_path(&txn_id), "");
    let mut buttons = visit.if_allowed(FLAG_TRANSACTION, flag.button());
    if let Some(path) = raise::path_if_allowed(&case) {
        let link = visit.link_to_form("Raise a dispute", &path, &case.version);
        buttons.push(link.primary());
    }
    render(&PaymentPage {
        frame: visit.frame(format!("Payment {txn_id}")),
        buttons,
        facts: payments::facts(&visit, &case.payment)
            .text("Left to dispute", case.remaining_paise)
            .optional("You flagged it", own_flag(&visit, &txn_id).await?),
        disputes: payments::dispute_table(&visit, case.disputes.iter())
            .heading("Disputes")
            .if_empty("It has no dispute."),
        position: money::position(&case),
        money: money::table(&case, None),
    })
}

pub fn flag_path(txn_id: &TxnId) -> String {
    format!("{}/flag", payments::path(txn_id))
}

/// When the person last flagged the payment. Only analysts may know what came of a flag, so that is
/// not shown.
pub async fn own_flag(visit: &Visit, txn_id: &TxnId) -> PageResult<Option<String>> {
    if !visit.may(LIST_OWN_FLAGS) {
        return Ok(None);
    }
    let query = FlagQuery {
        txn_id: txn_id.clone(),
        limit: Some(1),
        cursor: None,
    };
    let mut flags = visit.api.call(LIST_OWN_FLAGS.with(&query)).await?;
    Ok(flags.items.pop().map(|flag| words::time(flag.created_at)))
}

pub async fn flag(visit: Visit, Path(txn_id): Path<TxnId>) -> PageResult {
    visit.require(FLAG_TRANSACTION)?;
    let payment = visit.api.call(GET_TRANSACTION.at(&txn_id)).await?;
    form::run(&visit, &Flag { payment }).await
}

struct Flag {
    payment: Payment,
}

impl FormAction for Flag {
    fn form(&self) -> Form {
        Form {
            title: "Flag for review".into(),
            facts: payments::with_payee(Facts::default(), &self.payment),
            intro: "An analyst will look at it. You will not be told what they find. Do not \
             tell the customer."
                .into(),
            fields: vec![Field::new(Kind::Text, "reason", "What looks suspicious").required()],
            button: Some("Flag the payment"),
            cancel: payments::path(&self.payment.txn_id),
            ..Form::default()
        }
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let txn_id = &self.payment.txn_id;
        let flag = NewFlag {
            txn_id: txn_id.clone(),
            reason: sent.typed.text("reason").to_owned(),
            risk_score: None,
        };
        sent.send(FLAG_TRANSACTION.with(&flag)).await?;
        let notice = Notice::good("You have flagged this payment.");
        sent.done(&payments::path(txn_id), notice)
    }
}

pub async fn unattended(visit: Visit) -> PageResult {
    visit.require(GET_CASE)?;
    let query = PaymentQuery {
        unattended: Some(true),
        limit: Some(20),
        cursor: visit.cursor(),
        ..PaymentQuery::default()
    };
    let (page, stats) = tokio::try_join!(
        visit.api.call(LIST_TRANSACTIONS.with(&query)),
        visit.api.call(GET_STATS)
    )?;
    let all = stats.unattended;
    let table = search::table(&visit, &page.items).await?;
    let owed = Paise(all.paise);
    let summary = format!(
        "The bank owes {owed} on {}. Past the deadline, or with none until someone complains: {}.",
        count(all.count, "payment"),
        all.late
    );
    render(&ListPage {
        frame: visit.frame("Payments"),
        tabs: tabs::of_payments(&visit),
        intro: "These failed, the bank owes money on them, and no dispute is seeing to it.".into(),
        notices: Vec::from_iter((all.count > 0).then(|| Notice::waiting(summary))),
        tables: vec![
            table
                .if_empty("No payment is unattended.")
                .pager(visit.pager(page.next_cursor.as_deref())),
        ],
        ..ListPage::default()
    })
}
