//! A desk that has been in use for some weeks. No name, account or payment in it is real.

use chrono::{TimeDelta, Utc};
use nivaran_api::endpoints::*;
use nivaran_api::{
    CreditConfirmation, CreditFailure, CreditQuery, IdempotencyKey, ImportQuery, NewFlag,
    ReviewQuery, ReviewTransition,
};
use nivaran_domain::review::ReviewStatus;
use nivaran_domain::{
    Approval, Approver, CreditKind, CreditStatus, DisputeId, DisputeStatus, NewDispute,
    PaymentStatus, PaymentUpdate, Reason,
};

use super::casework::{move_to, payment_of_yesterday};
use super::payments::{self, Payment};
use super::staff::Staff;
use super::wait_for_worker;

const COMPLAINTS: [(Reason, &str); 4] = [
    (
        Reason::Unauthorised,
        "I did not make this payment, and my phone was with me.",
    ),
    (
        Reason::GoodsNotReceived,
        "The order never came, and the seller does not answer.",
    ),
    (Reason::Duplicate, "I was charged twice for one bill."),
    (
        Reason::AmountMismatch,
        "The bill was for less than I was charged.",
    ),
];
const FAILURES: [&str; 3] = [
    "The money left my account, and the app said that the payment failed.",
    "पैसे कट गए, पर भुगतान नहीं हुआ।",
    "Debited, but the shop was not paid.",
];
const SUSPICIONS: [&str; 3] = [
    "The customer was on a call while paying.",
    "Many small payments to one new payee.",
    "The device changed an hour before.",
];

/// In each step, `turn` counts the payments, and so varies what happens to them.
impl Staff {
    pub async fn work(&self, payments: &[Payment]) -> anyhow::Result<()> {
        let import = IMPORT_TRANSACTIONS.with(&ImportQuery::default());
        let file = payments::as_csv(payments);
        self.feed.upload(import, file, None).await?;
        for (turn, payment) in payments.iter().skip(2).step_by(37).enumerate() {
            self.flag(turn, payment).await?;
        }
        let mut disputed = Vec::new();
        for (turn, payment) in payments.iter().step_by(4).enumerate() {
            disputed.push((payment, self.raise(turn, payment).await?));
        }
        for (turn, (payment, dispute_id)) in disputed.iter().enumerate() {
            wait_for_worker(&self.agent, dispute_id).await?;
            self.decide(turn, payment, dispute_id).await?;
            self.pay(turn, payment).await?;
        }
        self.review_two().await
    }

    async fn flag(&self, turn: usize, payment: &Payment) -> anyhow::Result<()> {
        let flag = NewFlag {
            txn_id: payment.txn_id.clone(),
            reason: SUSPICIONS[turn % 3].into(),
            risk_score: Some(45 + turn as i16 * 6),
        };
        self.agent.call(FLAG_TRANSACTION.with(&flag)).await?;
        Ok(())
    }

    async fn raise(&self, turn: usize, payment: &Payment) -> anyhow::Result<DisputeId> {
        let (reason_code, description) = match payment.status {
            PaymentStatus::Succeeded => COMPLAINTS[turn / 4 % 4],
            _ => (Reason::FailedButDebited, FAILURES[turn % 3]),
        };
        let complaint = NewDispute {
            txn_id: payment.txn_id.clone(),
            reason_code,
            amount_paise: None,
            description: Some(description.into()),
            complained_at: Some(payment.initiated_at + TimeDelta::hours(2)),
        };
        let dispute = self.agent.call(RAISE_DISPUTE.with(&complaint)).await?;
        Ok(dispute.dispute_id)
    }

    async fn decide(
        &self,
        turn: usize,
        payment: &Payment,
        dispute_id: &DisputeId,
    ) -> anyhow::Result<()> {
        use DisputeStatus::{Investigating, Open, Rejected, Upheld, Withdrawn};
        if self.agent.call(GET_DISPUTE.at(dispute_id)).await?.status != Open {
            return Ok(());
        }
        let has_succeeded = payment.status == PaymentStatus::Succeeded;
        let (agent, supervisor) = (&self.agent, &self.supervisor);
        let (client, status, note) = match (turn % 7, has_succeeded) {
            (0 | 1, _) => (
                agent,
                Investigating,
                "Asked the other bank for its records.",
            ),
            (2, _) => (supervisor, Upheld, "The other bank confirms it."),
            (3, true) => (supervisor, Rejected, "The merchant has proof of delivery."),
            (3, false) => return self.report_reversal(payment).await,
            (4, true) => (agent, Withdrawn, "The merchant refunded the customer."),
            _ => return Ok(()),
        };
        let mut dispute = move_to(client, dispute_id, status, note).await?;
        while let Some(proposal) = dispute.pending_approval {
            let approver = if proposal.awaits == Approver::Ombudsman {
                &self.ombudsman
            } else {
                &self.second_supervisor
            };
            let approval = Approval {
                approve: true,
                note: None,
                proposed_at: Some(proposal.proposed_at),
            };
            dispute = approver
                .call(APPROVE_DECISION.at(dispute_id).with(&approval))
                .await?;
        }
        Ok(())
    }

    async fn report_reversal(&self, payment: &Payment) -> anyhow::Result<()> {
        let customer_id = format!("cust_{}", payment.customer_number);
        let report = PaymentUpdate {
            channel: payment.channel,
            initiated_at: payment.initiated_at,
            status: PaymentStatus::Reversed,
            status_at: Some(Utc::now()),
            account_ref: None,
            ..payment_of_yesterday(&customer_id, payment.amount, None)
        };
        self.report(&payment.txn_id, &report).await
    }

    /// Core banking pays most credits, some of them late, and has not yet come to the rest.
    async fn pay(&self, turn: usize, payment: &Payment) -> anyhow::Result<()> {
        if turn % 9 == 5 {
            return Ok(());
        }
        let instructed = CreditQuery {
            txn_id: Some(payment.txn_id.clone()),
            status: Some(CreditStatus::Instructed),
            ..CreditQuery::default()
        };
        let delay = TimeDelta::hours(3 + turn as i64 % 5 * 20);
        // Paying the principal late instructs compensation, so the list is read again for each
        // kind.
        for kind in [CreditKind::Principal, CreditKind::Compensation] {
            let credits = self.feed.call(LIST_CREDITS.with(&instructed)).await?.items;
            let Some(credit) = credits.iter().find(|credit| credit.kind == kind) else {
                continue;
            };
            let credit_id = &credit.credit_id;
            self.feed.call(CLAIM_CREDIT.at(credit_id)).await?;
            let key = IdempotencyKey::generate();
            if turn % 17 == 16 {
                let failure = CreditFailure {
                    reason: "The account is frozen.".into(),
                };
                self.feed
                    .call(FAIL_CREDIT.at(credit_id).with(&failure).keyed(&key))
                    .await?;
            } else {
                let confirmation = CreditConfirmation {
                    reference: format!("CBS-{}", &credit_id.as_str()[20..]),
                    credited_at: Some((payment.initiated_at + delay).min(Utc::now())),
                    // `credited_at` is backdated to before the credit was instructed.
                    already_posted: true,
                    amount_paise: None,
                };
                self.feed
                    .call(CONFIRM_CREDIT.at(credit_id).with(&confirmation).keyed(&key))
                    .await?;
            }
        }
        Ok(())
    }

    async fn review_two(&self) -> anyhow::Result<()> {
        let list = LIST_REVIEWS.with(&ReviewQuery::default());
        let reviews = self.analyst.call(list).await?.items;
        let untouched = reviews.iter().filter(|review| review.history.len() == 1);
        for (review, status) in untouched.zip([ReviewStatus::Cleared, ReviewStatus::InReview]) {
            let transition = ReviewTransition {
                status,
                note: Some("Spoke to the customer.".into()),
                expected_status: None,
            };
            let review_id = &review.summary.review_id;
            self.analyst
                .call(TRANSITION_REVIEW.at(review_id).with(&transition))
                .await?;
        }
        Ok(())
    }
}
