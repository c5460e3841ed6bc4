//! The bank's rules. Every decision about money is made by [`decide`], which does no I/O and takes the time
//! as an argument.

mod case;
mod credit;
mod dispute;
pub mod document;
pub mod events;
pub mod fact;
mod feed_record;
mod ids;
pub mod money;
mod refusal;
mod report;
pub mod review;
mod rules;
pub mod time;
mod timeline;
mod transaction;

pub use case::{
    Author, Case, Change, Compensation, Complaint, CreditAction, Decision, Policy, Transition, decide,
};
pub use credit::{Credit, CreditKind, CreditStatus};
pub use dispute::{Dispute, DisputeStatus, Reason};
pub use feed_record::FeedRecord;
pub use ids::{CreditId, CustomerId, DisputeId, FlagId, ReviewId, TxnId};
pub use money::Paise;
pub use refusal::Refusal;
pub use report::{Report, check_risk_score};
pub use rules::{Rules, RulesError};
pub use timeline::{Entry, EntryKind};
pub use transaction::{Channel, Transaction, TransactionStatus};

/// Declares an enum whose values are the same `snake_case` words in JSON, SQL, OpenAPI and text.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($body:tt)* }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($body)* }

        impl $name {
            pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

            pub fn as_str(self) -> &'static str {
                self.into()
            }
        }
    };
}
pub(crate) use words;
