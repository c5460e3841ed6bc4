use chrono::{DateTime, NaiveDate, Utc};

use crate::row::row;
use crate::{CreditId, DisputeId, Paise, Transaction, TxnId, string_enum};

string_enum! {
    /// The disputed money itself, what the bank owes for being late, or the disputed money ahead of
    /// the decision.
    CreditKind { Principal, Compensation, Provisional }
}

string_enum! {
    /// Core banking claims an `instructed` or `failed` credit before it pays, and then confirms or
    /// fails it.
    CreditStatus { Instructed, Claimed, Confirmed, Failed, Cancelled }
}

impl CreditStatus {
    /// Nobody is paying it, so it can be claimed or cancelled.
    pub fn is_unclaimed(self) -> bool {
        matches!(self, Self::Instructed | Self::Failed)
    }

    /// It is paid, or someone is paying it, so it cannot be cancelled.
    pub fn is_claimed_or_paid(self) -> bool {
        matches!(self, Self::Claimed | Self::Confirmed)
    }
}

row! {
    /// An instruction to core banking.
    pub struct Credit {
        pub credit_id: CreditId,
        pub txn_id: TxnId,
        pub dispute_id: DisputeId,
        pub kind: CreditKind,
        pub amount_paise: Paise,
        pub status: CreditStatus,
        pub created_at: DateTime<Utc>,
        pub claimed_at: Option<DateTime<Utc>>,
        pub claimed_by: Option<String>,
        pub credited_at: Option<DateTime<Utc>>,
        pub reference: Option<String>,
        pub failures: i32,
        pub failure_reason: Option<String>,
        /// The payment's account at the time of the claim. It means something only while the credit
        /// is committed.
        pub claimed_account_ref: Option<String>,
        /// The day from which it is to count, if that is not the day on which it is paid.
        pub value_date: Option<NaiveDate>,
        /// Only a provisional credit may not be.
        pub spendable: bool,
    }
}

impl Credit {
    /// It is of that kind, and not cancelled.
    pub fn is_live(&self, kind: CreditKind) -> bool {
        self.kind == kind && self.status != CreditStatus::Cancelled
    }

    /// Where the money goes. A credit follows its payment's account until it is claimed.
    pub fn account_ref<'a>(&'a self, transaction: &'a Transaction) -> Option<&'a str> {
        if self.status.is_claimed_or_paid() {
            self.claimed_account_ref.as_deref()
        } else {
            transaction.account_ref.as_deref()
        }
    }
}

pub(crate) fn total<'a>(credits: impl IntoIterator<Item = &'a Credit>) -> Paise {
    credits.into_iter().map(|credit| credit.amount_paise).sum()
}
