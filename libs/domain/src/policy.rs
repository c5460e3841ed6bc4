use chrono::TimeDelta;

use crate::{Paise, Rules};

/// The bank's settings. core-api is given `rules` and the worker the rest, so the changes that each
/// of them makes must not read the other's part.
#[derive(Debug, Clone)]
pub struct Policy {
    pub rules: Rules,
    /// The largest payment that the worker reverses. Zero turns automatic reversal off.
    pub auto_reverse_limit: Paise,
    pub reminder_lead: TimeDelta,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            auto_reverse_limit: Paise(10_000_000),
            reminder_lead: TimeDelta::hours(6),
        }
    }
}
