//! One made-up case for each kind of casework: complaints, evidence, approvals and corrections.

use chrono::{TimeDelta, Utc};
use nivaran_api::endpoints::*;
use nivaran_api::{
    Assignment, Client, CreditConfirmation, Dispute, EvidenceQuery, NewNote, NewRedaction,
};
use nivaran_domain::DisputeStatus::{Rejected, Upheld};
use nivaran_domain::complaint::{NewComplaint, PaymentReference};
use nivaran_domain::{
    Channel, DisputeId, DisputeStatus, Paise, PaymentStatus, PaymentUpdate, PostingId, Reason,
    ReasonChange, Transition, TxnId,
};

use super::staff::{AGENT, Staff};

/// A new RRN. It is based on the time, so it also differs from those of an interrupted fill.
pub(super) fn new_rrn() -> String {
    (700_000_000_000 + Utc::now().timestamp_micros() % 100_000_000_000).to_string()
}

pub(super) fn payment_of_yesterday(
    customer_id: &str,
    amount: Paise,
    rrn: Option<String>,
) -> PaymentUpdate {
    PaymentUpdate {
        customer_id: customer_id.into(),
        channel: Channel::Ecom,
        amount_paise: amount,
        initiated_at: Utc::now() - TimeDelta::days(1),
        status: PaymentStatus::Succeeded,
        status_at: None,
        rrn,
        account_ref: Some(customer_id.replace("cust", "acct")),
        credit_id: None,
        risk_score: None,
        refunded_paise: None,
        compensation_paid_paise: None,
    }
}

impl Staff {
    pub async fn work_one_case_of_each_kind(&self) -> anyhow::Result<()> {
        self.stolen_card().await?;
        self.waiting_complaints().await?;
        self.decisions_that_wait().await?;
        self.corrections().await?;
        self.refund_under_way().await?;
        self.agent.call(TAKE_NEXT_DISPUTE).await?;
        Ok(())
    }

    /// One complaint about three payments, which one agent has, with evidence and a redaction.
    async fn stolen_card(&self) -> anyhow::Result<()> {
        let mut rrns = Vec::new();
        for rupees in [4_999, 12_500, 8_200] {
            rrns.push(self.feed_payment("cust_2001", rupees, new_rrn()).await?);
        }
        let description = "My card was stolen yesterday, and there are three debits.";
        let disputes = self
            .complain("cust_2001", Reason::Unauthorised, &rrns, description)
            .await?;
        for dispute_id in &disputes {
            let assignment = Assignment {
                assignee: Some(AGENT.into()),
            };
            self.supervisor
                .call(ASSIGN_DISPUTE.at(dispute_id).with(&assignment))
                .await?;
        }
        for dispute_id in disputes.iter().take(1) {
            let query = EvidenceQuery {
                name: "police-report.txt".into(),
            };
            let content = b"A made-up report of a stolen debit card.\n";
            let evidence = ADD_EVIDENCE.at(dispute_id).with(&query);
            self.agent.upload(evidence, content.to_vec(), None).await?;
            // The card networks keep this number for tests.
            let note = NewNote {
                note: "The card is 4111 1111 1111 1111, and its PIN is 0000.".into(),
            };
            let entry = self.agent.call(ADD_NOTE.at(dispute_id).with(&note)).await?;
            let redaction = NewRedaction {
                entry_id: Some(entry.entry_id),
                reason: "A PIN was pasted.".into(),
                ..NewRedaction::default()
            };
            self.admin
                .call(REDACT_DISPUTE.at(dispute_id).with(&redaction))
                .await?;
        }
        Ok(())
    }

    /// One complaint waits for its payment to be reported, and one for a person to say which of two
    /// payments is meant.
    async fn waiting_complaints(&self) -> anyhow::Result<()> {
        let description = "I paid a minute ago, and the app says that it failed.";
        self.complain(
            "cust_2002",
            Reason::FailedButDebited,
            &[new_rrn()],
            description,
        )
        .await?;
        let rrn = self.feed_payment("cust_2003", 640, new_rrn()).await?;
        let rrn = self.feed_payment("cust_2003", 640, rrn).await?;
        self.complain(
            "cust_2003",
            Reason::Duplicate,
            &[rrn],
            "I was charged twice.",
        )
        .await?;
        Ok(())
    }

    async fn decisions_that_wait(&self) -> anyhow::Result<()> {
        self.decide_undelivered_order("cust_2004", 184_000, Upheld, "The seller has closed down.")
            .await?;
        self.decide_undelivered_order("cust_2005", 2_300, Rejected, "The parcel was signed for.")
            .await?;
        Ok(())
    }

    /// An uphold that is taken back before it is paid, and then given another reason.
    async fn corrections(&self) -> anyhow::Result<()> {
        let upheld =
            self.decide_undelivered_order("cust_2006", 7_450, Upheld, "Nothing was delivered.");
        for dispute_id in upheld.await? {
            let note = NewNote {
                note: "That was meant for another case.".into(),
            };
            self.supervisor
                .call(REOPEN_DISPUTE.at(&dispute_id).with(&note))
                .await?;
            let change = ReasonChange {
                reason_code: Reason::Unauthorised,
                note: "The customer says that they never placed the order.".into(),
            };
            self.supervisor
                .call(CHANGE_REASON.at(&dispute_id).with(&change))
                .await?;
        }
        Ok(())
    }

    /// A refund that core banking has claimed, and has not yet reported as paid.
    async fn refund_under_way(&self) -> anyhow::Result<()> {
        let upheld =
            self.decide_undelivered_order("cust_2007", 1_150, Upheld, "The seller agrees.");
        for dispute_id in upheld.await? {
            for credit in self.agent.get_dispute_in_full(&dispute_id).await?.credits {
                self.feed.call(CLAIM_CREDIT.at(&credit.credit_id)).await?;
            }
        }
        Ok(())
    }

    /// Reports a card payment of yesterday, and returns its RRN.
    pub(super) async fn feed_payment(
        &self,
        customer_id: &str,
        rupees: i64,
        rrn: String,
    ) -> anyhow::Result<String> {
        let report = payment_of_yesterday(customer_id, Paise(rupees * 100), Some(rrn.clone()));
        let txn_id = TxnId::from(format!("ECOM-{}", new_rrn()));
        self.report(&txn_id, &report).await?;
        Ok(rrn)
    }

    pub(super) async fn report(&self, id: &TxnId, report: &PaymentUpdate) -> anyhow::Result<()> {
        self.feed.call(PUT_TRANSACTION.at(id).with(report)).await?;
        Ok(())
    }

    /// Core banking claims the credit, and says that it has paid it.
    pub(super) async fn pay_now(&self, credit_id: &PostingId) -> anyhow::Result<()> {
        let confirmation = CreditConfirmation {
            reference: format!("CBS-{}", new_rrn()),
            ..CreditConfirmation::default()
        };
        self.feed.call(CLAIM_CREDIT.at(credit_id)).await?;
        self.feed
            .call(CONFIRM_CREDIT.at(credit_id).with(&confirmation))
            .await?;
        Ok(())
    }

    /// Returns the disputes that the complaint raised.
    pub(super) async fn complain(
        &self,
        customer_id: &str,
        reason_code: Reason,
        rrns: &[String],
        description: &str,
    ) -> anyhow::Result<Vec<DisputeId>> {
        let by_rrn = |rrn: &String| PaymentReference {
            txn_id: None,
            rrn: Some(rrn.clone()),
            amount_paise: None,
        };
        let complaint = NewComplaint {
            customer_id: customer_id.into(),
            reason_code,
            payments: rrns.iter().map(by_rrn).collect(),
            description: Some(description.into()),
            complained_at: None,
        };
        let registered = self.agent.call(REGISTER_COMPLAINT.with(&complaint)).await?;
        let payments = registered.payments.into_iter();
        Ok(payments.filter_map(|it| it.dispute_id).collect())
    }

    /// Returns the disputes about an order that never came, which a supervisor moves to `status`.
    pub(super) async fn decide_undelivered_order(
        &self,
        customer_id: &str,
        rupees: i64,
        status: DisputeStatus,
        note: &str,
    ) -> anyhow::Result<Vec<DisputeId>> {
        let rrn = self.feed_payment(customer_id, rupees, new_rrn()).await?;
        let description = "The order never came.";
        let disputes = self
            .complain(customer_id, Reason::GoodsNotReceived, &[rrn], description)
            .await?;
        for dispute_id in &disputes {
            move_to(&self.supervisor, dispute_id, status, note).await?;
        }
        Ok(disputes)
    }
}

pub(super) async fn move_to(
    client: &Client,
    dispute_id: &DisputeId,
    status: DisputeStatus,
    note: &str,
) -> anyhow::Result<Dispute> {
    let transition = Transition {
        status,
        note: Some(note.into()),
        expected_status: None,
        amount_paise: None,
    };
    let request = TRANSITION_DISPUTE.at(dispute_id).with(&transition);
    Ok(client.call(request).await?)
}
