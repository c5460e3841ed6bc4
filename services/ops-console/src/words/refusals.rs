//! A service's refusal, as a page shows it: in its own words, unless it is about the form itself.

use nivaran_api::ProblemReply;
use nivaran_api::domain::review::ReviewStatus;
use nivaran_api::domain::{DisputeStatus, PaymentStatus, Reason};

use super::{phrase, sentence};

pub const STALE: &str = "This has changed since you opened it, so nothing was done. \
     It is shown here as it is now. If you sent this before, that may be what changed it.";

/// The form's field that the refusal is about.
pub fn field(problem: &ProblemReply) -> Option<String> {
    match problem.code.as_str() {
        "invalid_field" => {
            let path = &problem.errors.first()?.field;
            path.split(['[', '.']).next().map(str::to_owned)
        }
        "amount_exceeds_remaining" => Some("amount_paise".into()),
        _ => None,
    }
}

pub fn message(problem: &ProblemReply) -> String {
    match problem.code.as_str() {
        "unauthenticated" => "Your session has ended.".into(),
        "case_changed" | "unexpected_status" => STALE.into(),
        "idempotency_key_reused" => {
            "This form has been sent once already. Check what it did before you send it again."
                .into()
        }
        "invalid_field" => {
            let first = problem.errors.first();
            sentence(first.map_or(&problem.detail, |error| &error.message))
        }
        _ => problem.detail.clone(),
    }
}

/// Rewrites a stored cause for staff: `failed_debited` and the like become phrases, and
/// "transaction" becomes "payment". Ids are left as they are.
pub fn reworded(text: &str) -> String {
    let values = (Reason::ALL.iter().map(|value| value.as_str()))
        .chain(DisputeStatus::ALL.iter().map(|value| value.as_str()))
        .chain(PaymentStatus::ALL.iter().map(|value| value.as_str()))
        .chain(ReviewStatus::ALL.iter().map(|value| value.as_str()));
    let mut text = text.to_owned();
    for value in values.filter(|value| value.contains('_')) {
        text = text.replace(value, &phrase(value));
    }
    text.replace("the transaction", "the payment")
        .replace("The transaction", "The payment")
}
