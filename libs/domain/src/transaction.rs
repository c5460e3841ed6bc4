use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use crate::money::check_amount;
use crate::refusal::identifier;
use crate::{Refusal, time, words};

words! {
    /// How the payment was made.
    Channel { UpiP2p, UpiP2m, Imps, CardTransfer, Nach, Apbs, Ppi, Atm, Pos, Ecom, Aeps, Neft, Rtgs }
}

words! {
    /// `pending` includes timed out and deemed. `reversed` is final. A plain `failed` is refused as ambiguous.
    TransactionStatus { Pending, Succeeded, FailedNotDebited, FailedDebited, Reversed }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transaction {
    pub txn_id: String,
    pub customer_id: String,
    pub channel: Channel,
    pub amount_paise: i64,
    pub initiated_at: DateTime<Utc>,
    pub status: TransactionStatus,
    pub status_at: DateTime<Utc>,
    pub rrn: Option<String>,
    pub account_ref: Option<String>,
    pub credit_id: Option<String>,
    pub risk_score: Option<i16>,
}

/// What the feed says of a transaction. An omitted option keeps its stored value.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TransactionReport)]
pub struct Report {
    #[schema(min_length = 1, max_length = 128, example = "cust_1042")]
    pub customer_id: String,
    pub channel: Channel,
    #[schema(minimum = 1, maximum = 1_000_000_000_000_000_i64, example = 250_000)]
    pub amount_paise: i64,
    #[schema(example = "2026-11-12T09:14:03Z")]
    pub initiated_at: DateTime<Utc>,
    pub status: TransactionStatus,
    /// When the status came about; `reversed` requires it. Left out, it counts as `initiated_at`. A later one
    /// wins, and an older one changes nothing.
    pub status_at: Option<DateTime<Utc>>,
    /// The retrieval reference number. It is not unique.
    #[schema(max_length = 128, example = "631609140322")]
    pub rrn: Option<String>,
    /// Where core banking is to pay a credit.
    #[schema(max_length = 128, example = "acct_7781")]
    pub account_ref: Option<String>,
    /// With `reversed`: the reversal is this credit of ours, and no second refund.
    pub credit_id: Option<String>,
    #[schema(minimum = 0, maximum = 100)]
    pub risk_score: Option<i16>,
}

pub fn check_txn_id(txn_id: &str) -> Result<(), Refusal> {
    let plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.:-".contains(&byte);
    if txn_id.len() <= 64
        && txn_id.starts_with(|c: char| c.is_ascii_alphanumeric())
        && txn_id.bytes().all(plain)
    {
        Ok(())
    } else {
        Err(Refusal::invalid(
            "txn_id",
            "it must be 1 to 64 of A-Z a-z 0-9 _ . : -, and start with a letter or a digit",
        ))
    }
}

pub fn check_risk_score(score: Option<i16>) -> Result<(), Refusal> {
    if score.is_none_or(|score| (0..=100).contains(&score)) {
        Ok(())
    } else {
        Err(Refusal::invalid("risk_score", "it must be from 0 to 100"))
    }
}

impl Report {
    /// Places a `status_at` that gave only its day. Taken as midnight, it would lose, unseen, to any status of
    /// that day. A reversal is final, so it is that day's last; between two other statuses the order is unknown,
    /// which makes them a conflict.
    pub fn place_within_day(&mut self, stored: Option<&Transaction>) {
        use TransactionStatus::{Pending, Reversed};
        let Some(day) = self.status_at.map(time::ist_date) else { return };
        let same_day = |at: &DateTime<Utc>| time::ist_date(*at) == day;
        let rival = stored.filter(|stored| ![Pending, Reversed, self.status].contains(&stored.status));
        let after = TimeDelta::microseconds((self.status == Reversed).into());
        let rival_at = rival.map(|rival| rival.status_at).filter(same_day).map(|at| at + after);
        self.status_at = rival_at.or(Some(self.initiated_at).filter(same_day)).or(self.status_at);
    }

    /// The transaction as this report alone describes it.
    pub(crate) fn read(&self, txn_id: &str, now: DateTime<Utc>) -> Result<Transaction, Refusal> {
        check_txn_id(txn_id)?;
        check_risk_score(self.risk_score)?;
        identifier("customer_id", &self.customer_id)?;
        for (field, text) in
            [("rrn", &self.rrn), ("account_ref", &self.account_ref), ("credit_id", &self.credit_id)]
        {
            text.as_deref().map_or(Ok(()), |text| identifier(field, text))?;
        }
        let reversed = self.status == TransactionStatus::Reversed;
        if reversed && self.status_at.is_none() {
            return Err(Refusal::invalid(
                "status_at",
                "a reversed transaction needs the time of its reversal",
            ));
        }
        if !reversed && self.credit_id.is_some() {
            return Err(Refusal::invalid("credit_id", "it goes only with the status reversed"));
        }
        let initiated_at = time::past("initiated_at", self.initiated_at, now)?;
        Ok(Transaction {
            txn_id: txn_id.to_owned(),
            customer_id: self.customer_id.clone(),
            channel: self.channel,
            amount_paise: check_amount(self.amount_paise)?,
            initiated_at,
            status: self.status,
            // Never "now", or an old file could undo a newer status.
            status_at: time::since("status_at", self.status_at.unwrap_or(initiated_at), initiated_at, now)?,
            rrn: self.rrn.clone(),
            account_ref: self.account_ref.clone(),
            credit_id: self.credit_id.clone(),
            risk_score: self.risk_score,
        })
    }
}

impl Transaction {
    /// The transaction after `report`, whatever the order in which reports arrive.
    pub(crate) fn merge(&self, report: &Report, now: DateTime<Utc>) -> Result<Self, Refusal> {
        use TransactionStatus::{Pending, Reversed};
        let new = report.read(&self.txn_id, now)?;
        let identity = [
            ("customer_id", new.customer_id == self.customer_id),
            ("channel", new.channel == self.channel),
            ("amount_paise", new.amount_paise == self.amount_paise),
            ("initiated_at", new.initiated_at == self.initiated_at),
        ];
        if let Some((field, _)) = identity.into_iter().find(|(_, same)| !same) {
            return Err(Refusal::TransactionConflict { field });
        }

        let older = new.status_at < self.status_at;
        let status_at = match (self.status, new.status) {
            // An older report may fill a gap, and never overwrites.
            (old, status) if old == status && older => return Ok(self.clone().or_options_of(new)),
            (Reversed, Reversed) => self.status_at,
            (old, status) if old == status => self.status_at.max(new.status_at),
            (Pending, _) => new.status_at,
            (_, Pending) => return Ok(self.clone()),
            _ if older => return Ok(self.clone()),
            (Reversed, _) => {
                return Err(Refusal::StatusConflict("The transaction is reversed, which is final.".into()));
            }
            (old, status) if new.status_at == self.status_at => {
                return Err(Refusal::StatusConflict(format!(
                    "The transaction is {old} at that very time; {status} needs a later status_at."
                )));
            }
            _ => new.status_at,
        };
        Ok(Self { status_at, ..new }.or_options_of(self.clone()))
    }

    fn or_options_of(self, other: Self) -> Self {
        Self {
            rrn: self.rrn.or(other.rrn),
            account_ref: self.account_ref.or(other.account_ref),
            credit_id: self.credit_id.or(other.credit_id),
            risk_score: self.risk_score.or(other.risk_score),
            ..self
        }
    }
}
