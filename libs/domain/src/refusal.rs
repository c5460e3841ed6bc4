//! Every refusal, with its HTTP status, code and message.
//!
//! Each problem kind lists the `Refusal` variants that map to it. A kind with none is returned
//! directly by a handler. The messages are shown to staff as they are.

use nivaran_wire::problem::{FORBIDDEN, INVALID, NOT_FOUND};
use nivaran_wire::{Problem, ProblemKind};

use crate::{CreditStatus, Direction, DisputeId, DisputeStatus, Paise, Reason, Role};

macro_rules! refusals {
    ($($kind:ident $(= $status:literal $code:literal $title:literal)? {
        $($name:ident $(($($item:ty),*))? $({ $($field:ident: $type:ty),* })? =>
            $words:literal $(, $argument:expr)*;)*
    })*) => {
        $($(pub const $kind: ProblemKind =
            ProblemKind { status: $status, code: $code, title: $title };)?)*

        /// Why a change is not allowed. Nothing is written.
        #[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
        pub enum Refusal {
            $($(#[error($words $(, $argument)*)]
            $name $(($($item),*))? $({ $($field: $type),* })?,)*)*
        }

        impl Refusal {
            pub fn kind(&self) -> ProblemKind {
                match self {
                    $($(Self::$name { .. } => $kind,)*)*
                }
            }
        }
    };
}

refusals! {
    INVALID {
        Invalid { field: &'static str, message: String } => "{field}: {message}";
    }
    NOT_FOUND {
        NotFound(&'static str) => "There is no such {0}.";
    }
    FORBIDDEN {
        WithdrawalOpposed =>
            "A supervisor has ruled on the dispute, or payment is due, so only the customer or a \
             supervisor may withdraw it.";
        NeedsRole(Role) => "This needs the role {0}.";
        NeedsOneOf { roles: &'static [Role] } =>
            "This needs one of the roles {}.", Role::list_with_admin(roles);
        NotForCustomers => "A customer's token cannot do this.";
    }
    SIGN_IN_REFUSED = 401 "sign_in_refused"
        "The state, the code or the identity provider's token is not valid" {}
    NO_ROLE = 403 "no_role" "None of the person's groups is mapped to a role" {}
    OWN_DISPUTE = 403 "own_dispute" "Someone else must decide, reopen or approve it" {
        OwnDispute => "Someone else must decide a dispute that you raised.";
        OwnProposal =>
            "Someone else must approve a decision that you proposed or have approved already.";
    }
    TRANSACTION_CONFLICT = 409 "transaction_conflict"
        "The id belongs to another amount, customer, channel or start time" {
        PaymentConflict { field: &'static str } =>
            "The payment is already stored with another {field}.";
    }
    STATUS_CONFLICT = 409 "status_conflict" "The status contradicts the stored one" {
        StatusConflict(String) => "{0}";
    }
    DISPUTE_ALREADY_OPEN = 409 "dispute_already_open"
        "The payment has an unfinished dispute, named in `dispute_id`" {
        DisputeAlreadyOpen { dispute_id: DisputeId } =>
            "The payment already has the unfinished dispute {dispute_id}.";
    }
    NOTHING_DEBITED = 409 "nothing_debited" "No money left the account" {
        NothingDebited => "No money left the account.";
    }
    ALREADY_REFUNDED = 409 "already_refunded"
        "Nothing remains of the transaction. If its refund is not yet paid, `dispute_id` names the \
         dispute" {
        AlreadyRefunded => "The payment has been refunded in full.";
        RefundNotYetPaid { dispute_id: DisputeId } =>
            "Nothing remains to be claimed: the refund granted on the dispute {dispute_id} is not \
             yet paid.";
        CoveredByProvisional { dispute_id: DisputeId } =>
            "Provisional credit on the dispute {dispute_id} already covers all that remains.";
    }
    INVALID_TRANSITION = 409 "invalid_transition" "The current status does not lead to that one" {
        InvalidTransition { from: &'static str, to: &'static str } =>
            "It is {}, and cannot become {}.", in_words(from), in_words(to);
        DisputeFinished { status: DisputeStatus } =>
            "The dispute is {}; a supervisor must reopen it first.", in_words(status);
        ReasonIsFixed =>
            "The dispute has provisional credit, so it must be decided under its present reason.";
    }
    UNEXPECTED_STATUS = 409 "unexpected_status" "The status is not `expected_status`" {
        UnexpectedStatus { thing: &'static str, status: &'static str } =>
            "The {thing} is {} by now.", in_words(status);
    }
    APPROVAL_PENDING = 409 "approval_pending" "A decision on the dispute waits for approval" {
        ApprovalPending =>
            "A decision on the dispute waits for approval. It must be approved or declined first.";
    }
    NOTHING_TO_APPROVE = 409 "nothing_to_approve"
        "No decision on the dispute waits for approval" {
        NothingToApprove { status: DisputeStatus } =>
            "No decision on the dispute waits for approval; the dispute is {}.", in_words(status);
    }
    PROPOSAL_OUTDATED = 409 "proposal_outdated"
        "The facts have changed since the decision was proposed, or another has replaced it" {
        ProposalOutdated(String) =>
            "The facts have changed since the decision was proposed: {0}. Decline it, so that it \
             can be made again.";
        ProposalReplaced =>
            "Another decision has been proposed in place of the one that you read.";
    }
    REFUND_UNDER_WAY = 409 "refund_under_way"
        "The dispute's principal is claimed or paid, so it cannot be reopened" {
        RefundUnderWay(CreditStatus) => "The dispute's refund is {0}, so it cannot be reopened.";
    }
    ALREADY_ASSIGNED = 409 "already_assigned" "Someone else has the case" {
        AlreadyAssigned { assignee: String } => "The dispute is assigned to {assignee}.";
    }
    NOTHING_WAITING = 409 "nothing_waiting" "None of the complaint's payments is waiting" {
        NothingWaiting => "None of the complaint's payments is waiting.";
    }
    EVIDENCE_FULL = 409 "evidence_full"
        "The dispute has 50 files of evidence, or 20 from the customer who sends this one" {
        EvidenceFull => "A dispute may have at most 50 files of evidence, and 20 from its customer.";
    }
    CREDIT_ALREADY_CLAIMED = 409 "credit_already_claimed"
        "Another claim has the credit; do not pay it" {
        CreditClaimed(Direction) => "The {0} is claimed.";
    }
    CREDIT_ALREADY_CONFIRMED = 409 "credit_already_confirmed"
        "The credit has been paid; do not pay it" {
        CreditConfirmed(Direction) => "The {0} is confirmed.";
    }
    CREDIT_CANCELLED = 409 "credit_cancelled" "The credit is cancelled; do not pay it" {
        CreditCancelled(Direction) => "The {0} is cancelled.";
    }
    CREDIT_NOT_CLAIMED = 409 "credit_not_claimed" "The credit must be claimed first" {
        CreditNotClaimed(Direction, CreditStatus) => "The {0} is {1}.";
    }
    REFERENCE_CONFLICT = 409 "reference_conflict"
        "The posting was confirmed with another reference, time or amount" {
        ConfirmedOtherwise(Direction, &'static str) => "The {0} was confirmed with another {1}.";
    }
    DEBIT_ALREADY_CLAIMED = 409 "debit_already_claimed"
        "Another claim has the debit; do not post it" {
        DebitClaimed => "The debit is claimed.";
    }
    DEBIT_ALREADY_CONFIRMED = 409 "debit_already_confirmed"
        "The debit has been posted; do not post it" {
        DebitConfirmed => "The debit is confirmed.";
    }
    DEBIT_CANCELLED = 409 "debit_cancelled" "The debit is cancelled; do not post it" {
        DebitCancelled => "The debit is cancelled.";
    }
    DEBIT_NOT_CLAIMED = 409 "debit_not_claimed" "The debit must be claimed first" {
        DebitNotClaimed(CreditStatus) => "The debit is {0}.";
    }
    DEBIT_WAITS = 409 "debit_waits"
        "The credit that it takes back must be confirmed first; try again later" {
        DebitWaits => "The credit that the debit takes back is not confirmed yet.";
    }
    NOT_UNAUTHORISED = 409 "not_unauthorised"
        "It is only for a dispute with the reason `unauthorised`" {
        NotUnauthorised { reason: Reason } =>
            "The reason is {}, and this is only for an unauthorised payment.", in_words(reason);
    }
    PAYMENT_DUE = 409 "payment_due"
        "The dispute was not decided in time, so it can only be upheld in full" {
        PaymentDue =>
            "The dispute was not decided in time, so the bank must pay all of it. Uphold it in \
             full.";
    }
    FRAUD_UNASSESSED = 409 "fraud_unassessed"
        "Another payment of the same fraud must be assessed first; `dispute_id` names its dispute" {
        FraudUnassessed { dispute_id: DisputeId } =>
            "Small-value compensation is shared within one fraud, so its dispute {dispute_id} must \
             be assessed first.";
        FraudIncomplete =>
            "Small-value compensation is shared within one fraud, and a complaint about this one \
             still waits for a payment. Match or close that first.";
    }
    NOTHING_TO_RECOVER = 409 "nothing_to_recover" "Nothing of the payment is overpaid" {
        NothingToRecover => "Nothing of the payment is left to recover.";
    }
    CANNOT_WITHDRAW = 409 "cannot_withdraw" "The case is automatic, or has provisional credit" {
        HasProvisionalCredit =>
            "The dispute has provisional credit, so a supervisor must uphold or reject it.";
        AutomaticCase =>
            "The bank opened this case itself, since it owes the money unasked. It cannot be \
             withdrawn.";
    }
    IMPORT_RUNNING = 409 "import_running" "Another import is running; try again" {}
    TWO_KEYS_ALREADY = 409 "two_keys_already" "The name has two usable keys; revoke one first" {}
    CASE_CHANGED = 412 "case_changed"
        "The payment's case no longer has the version in `If-Match`" {}
    TRANSACTION_UNKNOWN = 422 "transaction_unknown" "The payment has not been fed" {
        PaymentUnknown => "Core banking has not reported such a payment.";
    }
    CUSTOMER_MISMATCH = 422 "customer_mismatch" "The payment is another customer's" {
        CustomerMismatch => "The payment is another customer's.";
    }
    AMOUNT_EXCEEDS_REMAINING = 422 "amount_exceeds_remaining"
        "The amount is above `remaining_paise`" {
        AmountExceedsRemaining { remaining_paise: Paise } =>
            "The amount may be at most {remaining_paise}, which is all that remains.";
        AmountExceedsOverpaid { remaining_paise: Paise } =>
            "Only {remaining_paise} of the payment is left to recover.";
    }
    IMPORT_INVALID = 422 "import_invalid" "The file has faults, listed by line in `errors`" {}
}

impl Refusal {
    /// For a posting whose status does not allow what core banking asks.
    pub(crate) fn posting_is(direction: Direction, status: CreditStatus) -> Self {
        match (direction, status) {
            (Direction::Debit, CreditStatus::Claimed) => Self::DebitClaimed,
            (Direction::Debit, CreditStatus::Confirmed) => Self::DebitConfirmed,
            (Direction::Debit, CreditStatus::Cancelled) => Self::DebitCancelled,
            (Direction::Debit, _) => Self::DebitNotClaimed(status),
            (_, CreditStatus::Claimed) => Self::CreditClaimed(direction),
            (_, CreditStatus::Confirmed) => Self::CreditConfirmed(direction),
            (_, CreditStatus::Cancelled) => Self::CreditCancelled(direction),
            _ => Self::CreditNotClaimed(direction, status),
        }
    }

    /// The other dispute that is in the way, if that is the cause.
    pub fn dispute_id(&self) -> Option<&DisputeId> {
        match self {
            Self::DisputeAlreadyOpen { dispute_id }
            | Self::RefundNotYetPaid { dispute_id }
            | Self::FraudUnassessed { dispute_id }
            | Self::CoveredByProvisional { dispute_id } => Some(dispute_id),
            _ => None,
        }
    }

    /// For a card number given where an id or an RRN belongs. The message leaves the number out.
    pub fn card_number(field: &'static str) -> Self {
        Self::invalid(
            field,
            "it is a card number, which must not be stored; give the bank's own id, or for a \
             payment its RRN",
        )
    }

    pub fn invalid(field: &'static str, message: impl Into<String>) -> Self {
        Self::Invalid {
            field,
            message: message.into(),
        }
    }
}

/// An API value as words for a sentence: `auto_reversed` becomes `auto reversed`.
pub(crate) fn in_words(value: impl ToString) -> String {
    value.to_string().replace('_', " ")
}

impl DisputeStatus {
    pub(crate) fn require_unfinished(self) -> Result<(), Refusal> {
        let finished = Refusal::DisputeFinished { status: self };
        self.is_unfinished().then_some(()).ok_or(finished)
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let problem = refusal.kind().because(refusal.to_string());
        if let Some(dispute_id) = refusal.dispute_id() {
            return problem.with("dispute_id", dispute_id.as_str());
        }
        match refusal {
            Refusal::Invalid { field, message } => Self::invalid(field, message),
            Refusal::AmountExceedsRemaining { remaining_paise }
            | Refusal::AmountExceedsOverpaid { remaining_paise } => {
                problem.with("remaining_paise", remaining_paise.0)
            }
            _ => problem,
        }
    }
}
