use chrono::{DateTime, Utc};

use crate::row::row;
use crate::{CreditStatus, DebitId, DisputeId, Paise, TxnId};

row! {
    /// An instruction to core banking to take provisional credit back. It goes through the same
    /// statuses as a credit.
    pub struct Debit {
        pub debit_id: DebitId,
        pub txn_id: TxnId,
        pub dispute_id: DisputeId,
        pub amount_paise: Paise,
        /// The account that the provisional credit went to.
        pub account_ref: Option<String>,
        pub status: CreditStatus,
        pub created_at: DateTime<Utc>,
        pub claimed_at: Option<DateTime<Utc>>,
        pub claimed_by: Option<String>,
        pub debited_at: Option<DateTime<Utc>>,
        pub reference: Option<String>,
        pub failures: i32,
        pub failure_reason: Option<String>,
    }
}
