//! Made-up payments that both the bank and the merchant have refunded.

use nivaran_api::endpoints::*;
use nivaran_domain::{DisputeId, DisputeStatus, Paise, PaymentUpdate};

use super::casework::payment_of_yesterday;
use super::staff::Staff;

impl Staff {
    /// Leaves two recoveries for a supervisor: a whole refund, and a part of one.
    pub async fn overpay(&self) -> anyhow::Result<()> {
        for (customer_id, rupees, returned) in
            [("cust_2030", 4_200, 4_200), ("cust_2031", 15_900, 6_400)]
        {
            let note = "Nothing was delivered.";
            let upheld =
                self.decide_undelivered_order(customer_id, rupees, DisputeStatus::Upheld, note);
            for dispute_id in upheld.await? {
                self.refund_twice(&dispute_id, Paise(returned * 100))
                    .await?;
            }
        }
        Ok(())
    }

    async fn refund_twice(&self, dispute_id: &DisputeId, returned: Paise) -> anyhow::Result<()> {
        let case = self.agent.get_dispute_in_full(dispute_id).await?;
        for credit in &case.credits {
            self.pay_now(&credit.credit_id).await?;
        }
        let txn_id = &case.dispute.txn_id;
        let payment = self.agent.call(GET_TRANSACTION.at(txn_id)).await?;
        let customer_id = payment.customer_id.as_str();
        let report = PaymentUpdate {
            initiated_at: payment.initiated_at,
            refunded_paise: Some(returned),
            ..payment_of_yesterday(customer_id, payment.amount_paise, payment.rrn)
        };
        self.report(txn_id, &report).await
    }
}
