//! The assessment of who bears an unauthorised payment.

use chrono::{DateTime, Utc};
use nivaran_api::domain::time::IST;
use nivaran_api::domain::{AccountType, Cause, Findings};

use super::loaded::Case;
use crate::pages::prelude::*;

const CAUSES: [(Cause, &str); 3] = [
    (
        Cause::Bank,
        "The bank, by its own fraud, negligence or fault",
    ),
    (
        Cause::ThirdParty,
        "Neither: a breach elsewhere in the system",
    ),
    (
        Cause::Customer,
        "The customer, such as by sharing a PIN or an OTP",
    ),
];
const ACCOUNT_TYPES: [(AccountType, &str); 7] = [
    (AccountType::Basic, "Basic savings account"),
    (AccountType::Savings, "Other savings account"),
    (AccountType::Ppi, "Prepaid instrument"),
    (
        AccountType::SmallCurrent,
        "Current account of a small business, or an individual's of up to ₹25 lakh",
    ),
    (
        AccountType::SmallCreditCard,
        "Credit card with a limit of up to ₹5 lakh",
    ),
    (AccountType::CreditCard, "Credit card with a higher limit"),
    (AccountType::Other, "Any other account"),
];

/// A refusal that is shown at `alerted_at` names the API's field for the tick under it.
fn in_this_forms_words(error: PageError) -> PageError {
    let message = error
        .message
        .replace("never_alerted", "a tick in the box below");
    PageError { message, ..error }
}

pub struct Assess<'a>(pub &'a Case<'a>);

impl FormAction for Assess<'_> {
    fn form(&self) -> Form {
        let earlier = self.0.dispute().assessment.as_ref();
        let time = |name, label: &str, at: Option<DateTime<Utc>>| {
            Field::new(Kind::Time, name, label)
                .prefilled(at.map(|at| at.with_timezone(&IST).format("%Y-%m-%dT%H:%M")))
        };
        let tick = |name, label: &str, is_ticked: bool| {
            Field::new(Kind::YesOrNo, name, label).prefilled(is_ticked.then_some("yes"))
        };
        let fields = vec![
            Field::new(Kind::OneOf, "cause", "Who was at fault")
                .choices(CAUSES)
                .prefilled(earlier.map(|found| &found.cause)),
            Field::new(Kind::OneOf, "account_type", "Kind of account")
                .choices(ACCOUNT_TYPES)
                .prefilled(earlier.map(|found| &found.account_type)),
            time(
                "alerted_at",
                "When the bank told the customer of the payment",
                earlier.and_then(|found| found.alerted_at),
            )
            .hint("In IST."),
            tick(
                "never_alerted",
                "The bank never told the customer of the payment",
                earlier.is_some_and(|found| found.never_alerted),
            ),
            time(
                "reported_at",
                "When the customer first reported it",
                earlier.and_then(|found| found.reported_at),
            )
            .hint("Only if that was before their complaint of this fraud."),
            time(
                "cybercrime_reported_at",
                "When it was reported to the cybercrime portal or helpline",
                earlier.and_then(|found| found.cybercrime_reported_at),
            ),
            tick(
                "cross_border",
                "The payment crossed a border",
                earlier.is_some_and(|found| found.cross_border),
            ),
            tick(
                "small_value_claimed_before",
                "The customer has had small-value compensation elsewhere",
                earlier.is_some_and(|found| found.small_value_claimed_before),
            ),
        ];
        Form {
            intro: "This moves no money, and can be done again. It works out what an uphold \
             is to grant."
                .into(),
            fields,
            button: Some("Save the assessment"),
            ..self.0.form("Assess who bears the loss")
        }
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let typed = &sent.typed;
        let findings = Findings {
            cause: typed.choice("cause")?,
            account_type: typed.choice("account_type")?,
            alerted_at: typed.time("alerted_at")?,
            never_alerted: typed.has("never_alerted"),
            reported_at: typed.time("reported_at")?,
            cross_border: typed.has("cross_border"),
            cybercrime_reported_at: typed.time("cybercrime_reported_at")?,
            small_value_claimed_before: typed.has("small_value_claimed_before"),
        };
        let assess = ASSESS_DISPUTE.at(self.0.id()).with(&findings);
        let found = form::if_unchanged(&sent.visit, typed).call(assess).await;
        let found = found.map_err(|error| in_this_forms_words(error.into()))?;
        let outcome = match found.refund_paise.zip(found.customer_bears_paise) {
            Some((refund, borne)) => {
                format!("Assessed: the bank refunds {refund}, and the customer bears {borne}.")
            }
            None => "Assessed: the bank's own policy decides what is refunded.".into(),
        };
        self.0.done(Notice::good(outcome))
    }
}
