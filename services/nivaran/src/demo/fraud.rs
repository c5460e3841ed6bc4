//! Made-up unauthorised payments, each with provisional credit.

use anyhow::bail;
use chrono::Utc;
use nivaran_api::endpoints::*;
use nivaran_api::{CreditFailure, NewProvisionalCredit, ProvisionalOutcome};
use nivaran_domain::{AccountType, Approval, Cause, DisputeId, DisputeStatus, Findings, Reason};

use super::casework::{move_to, new_rrn};
use super::staff::Staff;

impl Staff {
    /// One is still being looked into. Two are rejected, and core banking is taking the money back.
    pub async fn work_frauds(&self) -> anyhow::Result<()> {
        self.credited_fraud("cust_2010", 18_400, Cause::ThirdParty)
            .await?;
        for (customer_id, rupees, is_empty) in
            [("cust_2011", 6_000, false), ("cust_2012", 9_750, true)]
        {
            let dispute_id = self
                .credited_fraud(customer_id, rupees, Cause::Customer)
                .await?;
            let note = "The customer gave the code to a caller.";
            move_to(&self.supervisor, &dispute_id, DisputeStatus::Rejected, note).await?;
            let approval = Approval {
                approve: true,
                note: None,
                proposed_at: None,
            };
            self.ombudsman
                .call(APPROVE_DECISION.at(&dispute_id).with(&approval))
                .await?;
            for debit in self.agent.get_dispute_in_full(&dispute_id).await?.debits {
                self.feed.call(CLAIM_DEBIT.at(&debit.debit_id)).await?;
                if is_empty {
                    let failure = CreditFailure {
                        reason: "The account is empty.".into(),
                    };
                    self.feed
                        .call(FAIL_DEBIT.at(&debit.debit_id).with(&failure))
                        .await?;
                }
            }
        }
        Ok(())
    }

    async fn credited_fraud(
        &self,
        customer_id: &str,
        rupees: i64,
        cause: Cause,
    ) -> anyhow::Result<DisputeId> {
        let rrn = self.feed_payment(customer_id, rupees, new_rrn()).await?;
        let description = "I did not make this payment.";
        let raised = self
            .complain(customer_id, Reason::Unauthorised, &[rrn], description)
            .await?;
        let [dispute_id] = &raised[..] else {
            bail!("the complaint of {customer_id} raised no dispute");
        };
        let in_full = NewProvisionalCredit::default();
        let outcome = self
            .supervisor
            .call(CREDIT_PROVISIONALLY.at(dispute_id).with(&in_full))
            .await?;
        if let ProvisionalOutcome::Instructed(credit) = outcome {
            self.pay_now(&credit.credit_id).await?;
        }
        let findings = Findings {
            cause,
            account_type: AccountType::Savings,
            alerted_at: Some(Utc::now()),
            never_alerted: false,
            reported_at: None,
            cross_border: false,
            cybercrime_reported_at: None,
            small_value_claimed_before: false,
        };
        self.supervisor
            .call(ASSESS_DISPUTE.at(dispute_id).with(&findings))
            .await?;
        Ok(dispute_id.clone())
    }
}
