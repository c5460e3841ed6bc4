//! Raising a dispute on a payment, which is chosen first and is not a field of the form.

use axum::response::{IntoResponse, Redirect};
use nivaran_api::domain::{Action, NewDispute, PaymentStatus, Reason};
use nivaran_api::{PaymentCase, PreviewRequest};

use crate::describe::{disputes, payments, previews};
use crate::pages::prelude::*;

/// The form's path, if the person may raise a dispute on the payment now.
pub fn path_if_allowed(case: &PaymentCase) -> Option<String> {
    let is_allowed = case.allowed_actions.contains(&Action::Raise.into());
    is_allowed.then(|| format!("/desk/raise?txn_id={}", url_encode(&case.payment.txn_id)))
}

pub async fn form(visit: Visit) -> PageResult {
    visit.require(RAISE_DISPUTE)?;
    let Some(txn_id) = visit.query.optional("txn_id") else {
        return Ok(Redirect::to(&visit.url("/payments")).into_response());
    };
    let case = visit.api.call(GET_CASE.at(&txn_id.into())).await?;
    form::run(&visit, &Raise { case }).await
}

pub fn reason_field() -> Field {
    Field::new(Kind::OneOf, "reason_code", "Reason").enum_choices(Reason::ALL)
}

/// The fields about the complaint itself, whichever payments it is about.
pub fn complaint_fields() -> [Field; 2] {
    [
        Field::new(Kind::Text, "description", "What the customer says")
            .hint("Never a PIN, a CVV or an OTP. A card number is cut to its last four digits."),
        Field::new(Kind::Time, "complained_at", "When they first complained")
            .hint("In IST, if that was not just now."),
    ]
}

struct Raise {
    case: PaymentCase,
}

impl Raise {
    fn complaint(&self, typed: &Fields) -> PageResult<NewDispute> {
        Ok(NewDispute {
            txn_id: self.case.payment.txn_id.clone(),
            reason_code: typed.choice("reason_code")?,
            amount_paise: typed.amount("amount_paise")?,
            description: typed.optional("description"),
            complained_at: typed.time("complained_at")?,
        })
    }
}

impl FormAction for Raise {
    fn form(&self) -> Form {
        let payment = &self.case.payment;
        let mut facts = payments::with_payee(Facts::default(), payment);
        for earlier in self.case.disputes.iter().map(|earlier| &earlier.dispute) {
            let paid = format!(
                "{}: {} claimed, {} paid",
                words::label(&earlier.reason_code),
                earlier.amount_paise,
                earlier.paid_paise
            );
            facts = facts.cell("Earlier dispute", disputes::standing(earlier).note(paid));
        }
        let remaining = self.case.remaining_paise;
        let amount = Field::new(Kind::Rupees, "amount_paise", "Amount in rupees")
            .hint(format!("Only if less than {remaining} is claimed."));
        Form {
            title: "Raise a dispute".into(),
            facts: facts.optional(
                "Left to dispute",
                (remaining != payment.amount_paise).then_some(remaining),
            ),
            fields: [reason_field(), amount]
                .into_iter()
                .chain(complaint_fields())
                .collect(),
            seen: self.case.version.clone(),
            cancel: payments::path(&payment.txn_id),
            ..Form::default()
        }
    }

    async fn confirmation(&self, visit: &Visit, typed: &Fields) -> PageResult<Confirmation> {
        let complaint = self.complaint(typed)?;
        let may_be_reversed =
            complaint.reason_code.is_failure() && self.case.remaining_paise.is_positive();
        let request = PreviewRequest {
            raise: Some(complaint),
            ..PreviewRequest::default()
        };
        let api = form::if_unchanged(visit, typed);
        let preview = api.call(PREVIEW_CHANGE.with(&request)).await?;
        let dispute = &preview.dispute;
        let payment = &self.case.payment;
        let payee = payments::payee(payment);
        let late = if dispute.overdue {
            ", so it starts out late"
        } else {
            ""
        };
        let mut effects = vec![format!(
            "A dispute for {} will be raised. Its last day is {}{late}.",
            dispute.amount_paise,
            disputes::last_day_of(dispute)
        )];
        effects.extend(previews::effects(&preview.entries, &payee));
        if may_be_reversed && payment.status == PaymentStatus::Succeeded {
            effects.push("Core banking says that this payment succeeded. Check the reason.".into());
        } else if may_be_reversed {
            effects.push(format!(
                "If it is eligible for automatic reversal, {} will be paid to {payee} \
                 with no further step.",
                dispute.amount_paise
            ));
        }
        let button = format!("Raise for {}", dispute.amount_paise);
        Ok(Confirmation::new(button, effects))
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let raise = RAISE_DISPUTE.with(&self.complaint(&sent.typed)?);
        let dispute = sent.send_if_unchanged(raise).await?;
        let text = format!("The dispute is raised for {}.", dispute.amount_paise);
        sent.done(&disputes::path(&dispute.dispute_id), Notice::good(text))
    }
}
