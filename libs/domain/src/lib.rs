//! The bank's rules. Every decision about money is made by [`decide`], which does no I/O and takes
//! the time as an argument.

mod assessment;
mod author;
mod case;
mod checks;
pub mod complaint;
mod complaint_payment;
mod dispute;
mod dispute_states;
mod document;
pub mod events;
mod evidence;
pub mod fact;
mod ids;
mod liability;
pub mod money;
mod payment;
mod payment_update;
mod policy;
mod posting;
mod proposal;
mod recovery;
mod redactor;
pub mod refusal;
pub mod review;
mod role;
mod row;
mod rules;
pub mod time;
mod timeline;

pub use assessment::{AccountType, Assessment, Cause, Findings, Liability, SmallValueTerms};
pub use author::Author;
pub use case::{
    Account, Action, Approval, Case, Change, Compensation, Confirmation, Context,
    CoreBankingAction, CustomerCases, Decision, NewDispute, Position, ReasonChange,
    RecoveryRequest, Registration, SECOND_APPROVAL_WINDOW, Scope, Transition, Unasked, Unattended,
    decide,
};
pub use checks::{check_identifier, check_txn_id, require_not_blank};
pub use dispute::Dispute;
pub use dispute_states::{DisputeStatus, Origin, Reason};
pub use document::{Classification, Standing};
pub use evidence::Evidence;
pub use ids::{ComplaintId, CustomerId, DisputeId, EvidenceId, FlagId, PostingId, ReviewId, TxnId};
pub use money::{Money, Paise, PerMoney};
pub use nivaran_wire::{has_card, mask_cards};
pub use payment::{Channel, FeedRecord, Payment, PaymentStatus};
pub use payment_update::{PaymentUpdate, check_risk_score};
pub use policy::{DeskPolicy, OmbudsmanReview, Policy, WorkerPolicy};
pub use posting::{CreditKind, CreditStatus, Direction, Posting};
pub use proposal::{Approver, Proposal, Ruling};
pub use recovery::{Recovered, RecoveryAction};
pub use redactor::{Redaction, RedactionTarget, Redactor};
pub use refusal::Refusal;
pub use role::Role;
pub use row::Row;
pub use rules::{DuePayments, Rules, RulesError};
pub use timeline::{Entry, EntryKind};

/// Declares an enum whose values are the same `snake_case` words in JSON, SQL, OpenAPI and text.
macro_rules! string_enum {
    ($(#[$meta:meta])* $name:ident { $($body:tt)* }) => {
        #[derive(
            Debug,
            Clone,
            Copy,
            PartialEq,
            Eq,
            PartialOrd,
            Ord,
            Hash,
            serde::Serialize,
            serde::Deserialize,
            utoipa::ToSchema,
        )]
        #[derive(strum::Display, strum::IntoStaticStr, strum::VariantArray)]
        $(#[$meta])*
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
pub(crate) use string_enum;
