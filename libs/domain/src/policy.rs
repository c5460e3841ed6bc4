use chrono::TimeDelta;

use crate::{Paise, Rules};

/// The bank's settings. core-api is given the first three and the worker the rest, so the changes
/// that each of them makes must not read the other's part.
#[derive(Debug, Clone)]
pub struct Policy {
    pub rules: Rules,
    /// An uphold that takes a payment's credits above this waits for another supervisor.
    pub second_approval_above: Option<Paise>,
    /// A rejection or a partial uphold waits for an ombudsman.
    pub ombudsman_review: bool,
    /// The largest payment that the worker reverses. Zero turns automatic reversal off.
    pub auto_reverse_limit: Paise,
    pub reminder_lead: TimeDelta,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            second_approval_above: None,
            ombudsman_review: false,
            auto_reverse_limit: Paise(10_000_000),
            reminder_lead: TimeDelta::hours(6),
        }
    }
}
