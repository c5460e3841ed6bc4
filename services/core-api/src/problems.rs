//! The desk's problem codes, and which refusal has which.

use nivaran_domain::{CreditStatus, Refusal};
use nivaran_server::problem::NOT_FOUND;
use nivaran_server::{Problem, problem_kinds};

problem_kinds! {
    OWN_DISPUTE = 403 "own_dispute"
        "A supervisor cannot decide a dispute that they raised";
    TRANSACTION_CONFLICT = 409 "transaction_conflict"
        "The id belongs to another amount, customer, channel or start time";
    STATUS_CONFLICT = 409 "status_conflict"
        "The status contradicts the stored one";
    DISPUTE_ALREADY_OPEN = 409 "dispute_already_open"
        "The transaction has an unfinished dispute, named in `dispute_id`";
    NOTHING_DEBITED = 409 "nothing_debited"
        "No money left the account";
    ALREADY_REFUNDED = 409 "already_refunded"
        "Nothing remains of the transaction. If its refund is not yet paid, `dispute_id` names \
         the dispute";
    INVALID_TRANSITION = 409 "invalid_transition"
        "The current status does not lead to that one";
    UNEXPECTED_STATUS = 409 "unexpected_status"
        "The status is not `expected_status`";
    CREDIT_ALREADY_CLAIMED = 409 "credit_already_claimed"
        "Another claim has the credit; do not pay it";
    CREDIT_ALREADY_CONFIRMED = 409 "credit_already_confirmed"
        "The credit has been paid; do not pay it";
    CREDIT_CANCELLED = 409 "credit_cancelled"
        "The credit is cancelled; do not pay it";
    CREDIT_NOT_CLAIMED = 409 "credit_not_claimed"
        "The credit must be claimed first";
    REFERENCE_CONFLICT = 409 "reference_conflict"
        "The credit was confirmed with another reference";
    IMPORT_RUNNING = 409 "import_running"
        "Another import is running; try again";
    TRANSACTION_UNKNOWN = 422 "transaction_unknown"
        "The transaction has not been fed";
    AMOUNT_EXCEEDS_REMAINING = 422 "amount_exceeds_remaining"
        "The amount is above `remaining_paise`";
    IMPORT_INVALID = 422 "import_invalid"
        "The file has faults, listed by line in `errors`";
}

pub fn refused(refusal: Refusal) -> Problem {
    let detail = refusal.to_string();
    match refusal {
        Refusal::Invalid { field, message } => Problem::invalid(field, message),
        Refusal::NotFound(_) => NOT_FOUND.because(detail),
        Refusal::TransactionUnknown => TRANSACTION_UNKNOWN.because(detail),
        Refusal::TransactionConflict { .. } => TRANSACTION_CONFLICT.because(detail),
        Refusal::StatusConflict(_) => STATUS_CONFLICT.because(detail),
        Refusal::DisputeAlreadyOpen { dispute_id } => DISPUTE_ALREADY_OPEN
            .because(detail)
            .with("dispute_id", dispute_id.as_str()),
        Refusal::NothingDebited => NOTHING_DEBITED.because(detail),
        Refusal::AlreadyRefunded => ALREADY_REFUNDED.because(detail),
        Refusal::RefundNotYetPaid { dispute_id } => ALREADY_REFUNDED
            .because(detail)
            .with("dispute_id", dispute_id.as_str()),
        Refusal::AmountExceedsRemaining { remaining_paise } => AMOUNT_EXCEEDS_REMAINING
            .because(detail)
            .with("remaining_paise", remaining_paise.0),
        Refusal::InvalidTransition { .. } => INVALID_TRANSITION.because(detail),
        Refusal::UnexpectedStatus(_) => UNEXPECTED_STATUS.because(detail),
        Refusal::OwnDispute => OWN_DISPUTE.because(detail),
        Refusal::CreditIs(CreditStatus::Claimed) => CREDIT_ALREADY_CLAIMED.because(detail),
        Refusal::CreditIs(CreditStatus::Confirmed) => CREDIT_ALREADY_CONFIRMED.because(detail),
        Refusal::CreditIs(CreditStatus::Cancelled) => CREDIT_CANCELLED.because(detail),
        Refusal::CreditIs(CreditStatus::Instructed | CreditStatus::Failed) => {
            CREDIT_NOT_CLAIMED.because(detail)
        }
        Refusal::ReferenceConflict => REFERENCE_CONFLICT.because(detail),
    }
}

pub fn no_such(thing: &'static str) -> Problem {
    refused(Refusal::NotFound(thing))
}
