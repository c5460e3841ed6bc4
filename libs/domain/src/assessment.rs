//! A supervisor's findings on an unauthorised payment, and what follows from them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::{Paise, string_enum};

string_enum! {
    /// Whose fault an unauthorised payment was.
    Cause { Bank, ThirdParty, Customer }
}

string_enum! {
    /// `basic` is a basic savings account. A `small_credit_card` has a limit of up to ₹5 lakh.
    /// `small_current` is a small business's, or an individual's of up to ₹25 lakh.
    AccountType { Basic, Savings, Ppi, SmallCurrent, SmallCreditCard, CreditCard, Other }
}

/// What a supervisor has found out about an unauthorised payment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Findings {
    pub cause: Cause,
    pub account_type: AccountType,
    /// When the bank told the customer of the payment. Left out, it never did.
    pub alerted_at: Option<DateTime<Utc>>,
    /// When the customer first reported the fraud, if that was before this complaint.
    pub reported_at: Option<DateTime<Utc>>,
    #[serde(default)]
    pub cross_border: bool,
    /// When the customer reported it to the national cybercrime portal or its helpline.
    pub cybercrime_reported_at: Option<DateTime<Utc>>,
    /// The customer has had small-value compensation elsewhere.
    #[serde(default)]
    pub small_value_claimed_before: bool,
}

/// The column `ops.disputes.assessment`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    pub findings: Findings,
    /// What the dispute claimed and nobody else had returned, at the time.
    pub loss_paise: Paise,
    /// The part of that which the bank bears. `None` where its own policy decides.
    pub refund_paise: Option<Paise>,
    /// The part of the refund that is small-value compensation.
    pub small_value_paise: Paise,
    /// The dispute has ended without that compensation since, so another may have claimed it.
    pub has_lapsed: bool,
    /// The regime's id.
    pub rule: String,
    pub reasoning: String,
    pub assessed_by: String,
    pub assessed_at: DateTime<Utc>,
}

impl Assessment {
    pub fn customer_bears(&self) -> Option<Paise> {
        self.refund_paise.map(|refund| self.loss_paise - refund)
    }
}
