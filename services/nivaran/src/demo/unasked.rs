//! Made-up failures that nobody complains of.

use chrono::{NaiveDate, TimeDelta, Utc};
use nivaran_domain::PaymentStatus::{FailedDebited, Pending, Reversed};
use nivaran_domain::time::ist_date;
use nivaran_domain::{Channel, Paise, PaymentUpdate, TxnId};

use super::casework::{new_rrn, payment_of_yesterday};
use super::staff::Staff;

pub const AUTO_REVERSE_CHANNELS: [Channel; 3] = [Channel::UpiP2p, Channel::UpiP2m, Channel::Atm];
pub(super) const UNASKED_FOR: TimeDelta = TimeDelta::days(3);

pub fn unasked_from() -> NaiveDate {
    ist_date(Utc::now() - UNASKED_FOR)
}

impl Staff {
    /// Reports three failed payments. The worker refunds the first and compensates the second. The
    /// third is from before [`unasked_from`], so it gets no automatic case.
    pub async fn feed_failures_without_complaints(&self) -> anyhow::Result<()> {
        let now = Utc::now();
        let recently = now - UNASKED_FOR;
        for (rupees, initiated_at, statuses) in [
            (1_800, recently, &[FailedDebited][..]),
            (950, recently, &[Pending, Reversed]),
            (3_200, now - TimeDelta::days(20), &[FailedDebited]),
        ] {
            let rrn = new_rrn();
            let txn_id = TxnId::from(format!("UPI-{rrn}"));
            for &status in statuses {
                let report = PaymentUpdate {
                    channel: Channel::UpiP2p,
                    initiated_at,
                    status,
                    status_at: (status == Reversed).then_some(now),
                    ..payment_of_yesterday("cust_2020", Paise(rupees * 100), Some(rrn.clone()))
                };
                self.report(&txn_id, &report).await?;
            }
        }
        Ok(())
    }
}
