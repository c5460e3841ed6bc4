use std::collections::BTreeSet;

use chrono::{DateTime, Days, NaiveDate, Utc};
use serde::Deserialize;

use crate::time::{ist_date, ist_midnight};
use crate::{Channel, Paise, Reason, Transaction};

/// The deadlines. Every reason and channel has exactly one rule at any date.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub as_of: NaiveDate,
    #[serde(rename = "rule")]
    rules: Vec<Rule>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    id: String,
    reasons: Vec<Reason>,
    /// `None` is every channel.
    channels: Option<Vec<Channel>>,
    /// The rule takes over for transactions from this IST date.
    transactions_from: Option<NaiveDate>,
    counted_from: Start,
    days: u16,
    #[serde(default)]
    compensation_per_day_paise: u32,
    source: String,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start {
    Transaction,
    Complaint,
}

/// What a rule asks of the bank for one complaint.
pub(crate) struct Deadline<'a> {
    pub rule_id: &'a str,
    /// The first instant at which the bank is late.
    pub due_at: DateTime<Utc>,
    pub compensation_per_day: Paise,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(String);

impl Rules {
    pub const BUILT_IN: &str = include_str!("../rules.toml");

    pub fn parse(text: &str) -> Result<Self, RulesError> {
        let rules: Self = toml::from_str(text).map_err(|error| {
            let line = error.span().map_or(0, |span| {
                text.bytes()
                    .take(span.start)
                    .filter(|&byte| byte == b'\n')
                    .count()
            }) + 1;
            RulesError(format!("line {line}: {}", error.message()))
        })?;
        let mut ids = BTreeSet::new();
        for rule in &rules.rules {
            if rule.id.trim().is_empty() || rule.source.trim().is_empty() || !ids.insert(&rule.id) {
                return Err(RulesError(format!(
                    "the rule {:?} needs an id of its own and a source",
                    rule.id
                )));
            }
        }
        for (&reason, &channel) in Reason::ALL
            .iter()
            .flat_map(|reason| Channel::ALL.iter().map(move |channel| (reason, channel)))
        {
            let mut starts = BTreeSet::new();
            if let Some(other) = rules
                .covering(reason, channel)
                .find(|rule| !starts.insert(rule.transactions_from))
            {
                return Err(RulesError(format!(
                    "{} and an earlier rule both cover {reason} on {channel}",
                    other.id
                )));
            }
            if !starts.contains(&None) {
                return Err(RulesError(format!(
                    "no undated rule covers {reason} on {channel}"
                )));
            }
        }
        Ok(rules)
    }

    fn covering(&self, reason: Reason, channel: Channel) -> impl Iterator<Item = &Rule> {
        let covers = move |rule: &&Rule| {
            rule.reasons.contains(&reason)
                && rule
                    .channels
                    .as_ref()
                    .is_none_or(|all| all.contains(&channel))
        };
        self.rules.iter().filter(covers)
    }

    pub(crate) fn deadline(
        &self,
        reason: Reason,
        transaction: &Transaction,
        complained_at: DateTime<Utc>,
    ) -> Deadline<'_> {
        let day = ist_date(transaction.initiated_at);
        let in_force = self
            .covering(reason, transaction.channel)
            .filter(|rule| rule.transactions_from <= Some(day));
        let rule = in_force
            .max_by_key(|rule| rule.transactions_from)
            .expect("`parse` saw an undated rule for every pair");
        let start = match rule.counted_from {
            Start::Transaction => day,
            Start::Complaint => ist_date(complained_at),
        };
        Deadline {
            rule_id: &rule.id,
            due_at: ist_midnight(start + Days::new(u64::from(rule.days) + 1)),
            compensation_per_day: Paise(rule.compensation_per_day_paise.into()),
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::parse(Self::BUILT_IN).expect("a test parses the built-in rules")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TransactionStatus;

    fn due(reason: Reason, channel: Channel, initiated_at: &str, complained_at: &str) -> String {
        let initiated_at = initiated_at.parse().unwrap();
        let transaction = Transaction {
            txn_id: "t".into(),
            customer_id: "c".into(),
            channel,
            amount_paise: Paise(1),
            initiated_at,
            status: TransactionStatus::Pending,
            status_at: initiated_at,
            rrn: None,
            account_ref: None,
            credit_id: None,
            risk_score: None,
            refunded_paise: Paise::ZERO,
            feed_record: None,
        };
        let rules = Rules::default();
        let deadline = rules.deadline(reason, &transaction, complained_at.parse().unwrap());
        format!(
            "{} {:?} {}",
            deadline.rule_id, deadline.due_at, deadline.compensation_per_day.0
        )
    }

    #[test]
    fn every_reason_and_channel_has_its_deadline() {
        use Channel::*;
        for (&reason, &channel) in Reason::ALL
            .iter()
            .flat_map(|reason| Channel::ALL.iter().map(move |channel| (reason, channel)))
        {
            let expected = match channel {
                _ if reason == Reason::Unauthorised => "unauthorised-90 2027-02-18T18:30:00Z 0",
                _ if !reason.is_failure() => "complaint-30 2026-12-20T18:30:00Z 0",
                UpiP2p | Imps | CardTransfer | Nach | Apbs | Ppi => {
                    "failed-t1 2026-11-13T18:30:00Z 10000"
                }
                UpiP2m | Atm | Pos | Ecom | Aeps => "failed-t5 2026-11-17T18:30:00Z 10000",
                Neft | Rtgs => "failed-neft-rtgs 2026-12-20T18:30:00Z 0",
            };
            assert_eq!(
                due(
                    reason,
                    channel,
                    "2026-11-12T09:14:03Z",
                    "2026-11-20T05:00:00Z"
                ),
                expected,
                "{reason} {channel}"
            );
        }
    }

    #[test]
    fn the_day_and_the_dated_rule_turn_at_midnight_in_india() {
        let complaint = "2027-01-02T05:00:00Z";
        let unauthorised = |at| due(Reason::Unauthorised, Channel::Atm, at, complaint);
        assert_eq!(
            unauthorised("2026-12-31T18:29:59Z"),
            "unauthorised-90 2027-04-02T18:30:00Z 0"
        );
        assert_eq!(
            unauthorised("2026-12-31T18:30:00Z"),
            "unauthorised-45 2027-02-16T18:30:00Z 0"
        );
        assert_eq!(
            due(
                Reason::FailedButDebited,
                Channel::Imps,
                "2026-11-12T18:30:00Z",
                complaint
            ),
            "failed-t1 2026-11-14T18:30:00Z 10000"
        );
    }

    #[test]
    fn a_file_with_a_gap_an_overlap_or_a_typo_is_refused() {
        let cause = |from, to| {
            Rules::parse(&Rules::BUILT_IN.replace(from, to))
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            cause(r#""neft", "#, ""),
            "no undated rule covers failed_but_debited on neft"
        );
        assert_eq!(
            cause(r#""neft", "#, r#""neft", "atm", "#),
            "failed-neft-rtgs and an earlier rule both cover failed_but_debited on atm"
        );
        assert!(cause("days = 1\n", "dayz = 1\n").starts_with("line 11: unknown field `dayz`"));
    }
}
