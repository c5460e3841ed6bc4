//! A payment's position, and the recovery of what was paid and is not owed.

use nivaran_domain::{
    self as domain, Action, Case, Context, CustomerId, DisputeId, Paise, RecoveryAction, TxnId,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Open, PendingApproval};

/// Where a payment's money stands. Provisional credit counts as principal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Position {
    pub principal: MoneyPosition,
    pub compensation: MoneyPosition,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct MoneyPosition {
    /// What the customer should hold from the bank, as things stand. Compensation counts once the
    /// money is back, since it grows until then.
    #[schema(value_type = i64)]
    pub owed_paise: Paise,
    /// What they will hold once core banking has posted all that it has been told to.
    #[schema(value_type = i64)]
    pub instructed_paise: Paise,
    /// What they hold now.
    #[schema(value_type = i64)]
    pub paid_paise: Paise,
    /// What has left the bank or is leaving it, is not owed, and has not been dealt with.
    #[schema(value_type = i64)]
    pub overpaid_paise: Paise,
    /// What is not owed, and a supervisor has let the customer keep.
    #[schema(value_type = i64)]
    pub written_off_paise: Paise,
}

impl From<domain::Position> for Position {
    fn from(position: domain::Position) -> Self {
        let of = |account: domain::Account| MoneyPosition {
            owed_paise: account.owed,
            instructed_paise: account.instructed,
            paid_paise: account.paid,
            overpaid_paise: account.overpaid,
            written_off_paise: account.written_off,
        };
        Self {
            principal: of(position.principal),
            compensation: of(position.compensation),
        }
    }
}

/// What is left to recover on a payment.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Recovery {
    #[schema(value_type = String, example = "UPI-631609140322")]
    pub txn_id: TxnId,
    #[schema(value_type = String, example = "cust_1042")]
    pub customer_id: CustomerId,
    /// What is overpaid. An instructed debit counts against it.
    #[schema(value_type = i64, example = 250_000)]
    pub amount_paise: Paise,
    /// Why it is not owed, in words. Null once nothing is overpaid.
    #[schema(example = "money has come back by another way")]
    pub cause: Option<String>,
    /// The dispute that the money was paid on. A ruling that waits is approved there.
    #[schema(value_type = Option<String>)]
    pub dispute_id: Option<DisputeId>,
    pub pending_approval: Option<PendingApproval>,
    pub position: Position,
    /// Those of `debit`, `write_off` and `record_recovery` that the caller could do now.
    #[serde(default)]
    #[schema(value_type = Vec<Action>)]
    pub allowed_actions: Vec<Open<Action>>,
}

impl Recovery {
    pub fn new(case: &Case, context: Context<'_>) -> Self {
        let rules = context.policy.rules();
        let position = case.position(rules);
        let dispute = case.dispute_to_recover_on(rules);
        let recoveries = Vec::from_iter(RecoveryAction::ALL.iter().map(|&it| Action::from(it)));
        let allowed = dispute.map(|it| case.allowed_among(&recoveries, it, context));
        Self {
            allowed_actions: allowed.into_iter().flatten().map(Open::from).collect(),
            txn_id: case.payment.txn_id.clone(),
            customer_id: case.payment.customer_id.clone(),
            amount_paise: position.overpaid(),
            cause: position.cause_of_overpayment().map(|it| it.to_string()),
            dispute_id: dispute.map(|dispute| dispute.dispute_id.clone()),
            pending_approval: dispute
                .and_then(PendingApproval::of)
                .filter(|it| it.recovery.is_some()),
            position: position.into(),
        }
    }
}
