use chrono::{DateTime, NaiveDate, TimeDelta, Utc};

use crate::{Channel, DuePayments, Paise, Rules};

/// The bank's settings. core-api is given the first three and the worker the rest, so the changes
/// that each of them makes must not read the other's part. Only a worker with `unasked_from` has
/// the rules too.
#[derive(Debug, Clone)]
pub struct Policy {
    pub rules: Rules,
    /// An uphold that takes a payment's credits above this waits for another supervisor.
    pub second_approval_above: Option<Paise>,
    /// A rejection or a partial uphold waits for an ombudsman.
    pub ombudsman_review: bool,
    /// The largest payment that the worker reverses. Zero turns automatic reversal off.
    pub auto_reverse_limit: Paise,
    pub auto_reverse_channels: Vec<Channel>,
    pub reminder_lead: TimeDelta,
    /// The worker opens a case for each unattended payment that was begun on this IST day or later.
    pub unasked_from: Option<NaiveDate>,
}

impl Policy {
    pub const UPI: [Channel; 2] = [Channel::UpiP2p, Channel::UpiP2m];

    /// The payments that get a case by `now` if they are unattended: those whose reminder would be
    /// due. Until then the switch may still reverse them itself.
    pub fn due_unasked(&self, now: DateTime<Utc>) -> Vec<DuePayments> {
        let due_from = |from| self.rules.failures_due_by(now + self.reminder_lead, from);
        self.unasked_from.map(due_from).unwrap_or_default()
    }
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            second_approval_above: None,
            ombudsman_review: false,
            auto_reverse_limit: Paise(10_000_000),
            auto_reverse_channels: Self::UPI.into(),
            reminder_lead: TimeDelta::hours(6),
            unasked_from: None,
        }
    }
}
