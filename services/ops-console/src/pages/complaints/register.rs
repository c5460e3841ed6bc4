//! Registering a complaint about one payment or several, which need not have been reported yet.

use nivaran_api::domain::complaint::{MAX_PAYMENTS, NewComplaint, PaymentReference, PaymentState};
use nivaran_api::domain::{Paise, has_card};
use nivaran_api::{Payment, PaymentQuery};

use super::preview::{MAY_BE_REVERSED, outcome_of_raising};
use crate::describe::complaints;
use crate::pages::prelude::*;
use crate::pages::raise::{complaint_fields, reason_field};

pub async fn form(visit: Visit) -> PageResult {
    visit.require(REGISTER_COMPLAINT)?;
    form::run(&visit, &Register).await
}

struct Register;

/// A line of the form, and the payments that it may mean.
struct PaymentLine {
    text: String,
    reference: PaymentReference,
    found: Vec<Payment>,
}

/// Splits a line such as `UPI-1 for 2,000`. Requiring "for" keeps the end of an RRN with a space in
/// it from being read as an amount.
fn read_line(line: &str) -> PageResult<(String, Option<Paise>)> {
    let (payment, rupees) = line.rsplit_once(" for ").unwrap_or((line, ""));
    let amount = Fields::default()
        .with("payments", rupees)
        .amount("payments")?;
    Ok((payment.trim().to_owned(), amount))
}

async fn look_up(visit: &Visit, typed: &Fields) -> PageResult<Vec<PaymentLine>> {
    let lines = typed.lines("payments");
    // core-api checks this too, but only after each line has cost a look-up here.
    if lines.len() > MAX_PAYMENTS {
        let fault = format!("One complaint may have at most {MAX_PAYMENTS} payments.");
        return Err(PageError::about("payments", fault));
    }
    let mut named: Vec<PaymentLine> = Vec::new();
    for line in lines {
        let (text, amount_paise) = read_line(&line)?;
        if named.iter().any(|earlier| earlier.text == text) {
            let fault = format!("{text} is there twice.");
            return Err(PageError::about("payments", fault));
        }
        let mut one = look_up_one(visit, text, typed.text("customer_id")).await?;
        one.reference.amount_paise = amount_paise;
        named.push(one);
    }
    Ok(named)
}

/// A line is an RRN if one of the customer's payments has it as that, or if it is only digits
/// and is no payment's id.
async fn look_up_one(visit: &Visit, text: String, customer_id: &str) -> PageResult<PaymentLine> {
    let by_id = GET_TRANSACTION.at(&text.as_str().into());
    let mut found = Vec::from_iter(visit.find(by_id).await?);
    let mut is_rrn = false;
    if found.is_empty() {
        if has_card(&text) {
            return Err(PageError::about(
                "payments",
                "That is a card number, which must not be stored. Give the payment's id or \
                     its RRN.",
            ));
        }
        let query = PaymentQuery {
            rrn: Some(text.clone()),
            customer_id: Some(customer_id.into()),
            ..PaymentQuery::default()
        };
        found = visit.api.call(LIST_TRANSACTIONS.with(&query)).await?.items;
        is_rrn = !found.is_empty() || text.bytes().all(|byte| byte.is_ascii_digit());
    }
    let reference = PaymentReference {
        txn_id: (!is_rrn).then(|| text.as_str().into()),
        rrn: is_rrn.then(|| text.clone()),
        amount_paise: None,
    };
    Ok(PaymentLine {
        text,
        reference,
        found,
    })
}

fn new_complaint(typed: &Fields, named: &[PaymentLine]) -> PageResult<NewComplaint> {
    Ok(NewComplaint {
        customer_id: typed.text("customer_id").into(),
        reason_code: typed.choice("reason_code")?,
        payments: named.iter().map(|named| named.reference.clone()).collect(),
        description: typed.optional("description"),
        complained_at: typed.time("complained_at")?,
    })
}

impl FormAction for Register {
    fn form(&self) -> Form {
        let fields = [
            Field::new(Kind::Line, "customer_id", "Customer's id").required(),
            Field::new(Kind::Lines, "payments", "Payments")
                .required()
                .hint(
                    "One on each line: the bank's own id, or the RRN that the customer sees. \
                     For a part of one, add the rupees: UPI-631609140322 for 2,000.",
                ),
            reason_field(),
        ];
        Form {
            title: "Register a complaint".into(),
            fields: fields.into_iter().chain(complaint_fields()).collect(),
            cancel: "/complaints".into(),
            ..Form::default()
        }
    }

    async fn confirmation(&self, visit: &Visit, typed: &Fields) -> PageResult<Confirmation> {
        let named = look_up(visit, typed).await?;
        let complaint = new_complaint(typed, &named)?;
        let mut effects = Vec::new();
        for line in &named {
            let text = &line.text;
            effects.push(match &line.found[..] {
                [] => format!(
                    "{text} has not been reported. \
                     It waits, and is raised when core banking reports it."
                ),
                [payment] if payment.customer_id != complaint.customer_id => {
                    let fault = format!("{text} is another customer's payment.");
                    return Err(PageError::about("payments", fault));
                }
                [payment] => {
                    outcome_of_raising(
                        visit,
                        payment,
                        complaint.reason_code,
                        line.reference.amount_paise,
                        complaint.complained_at,
                    )
                    .await?
                }
                several => format!(
                    "{} have the RRN {text}. It waits until someone says which is meant.",
                    count(several.len(), "payment")
                ),
            });
        }
        if complaint.reason_code.is_failure() {
            effects.push(MAY_BE_REVERSED.into());
        }
        Ok(Confirmation::new("Register the complaint", effects))
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let named = look_up(&sent.visit, &sent.typed).await?;
        let complaint = new_complaint(&sent.typed, &named)?;
        let registered = sent.send(REGISTER_COMPLAINT.with(&complaint)).await?;
        let counts = complaints::count_by_state(&registered);
        let tone = match counts[..] {
            [(PaymentState::Raised, number)] if number == registered.payments.len() => Tone::Good,
            _ => Tone::Waiting,
        };
        let counts = words::listed(
            counts
                .iter()
                .map(|(state, number)| format!("{number} {state}")),
        );
        let outcome = format!("The complaint is registered. Its payments: {counts}.");
        let path = complaints::path(&registered.complaint_id);
        sent.done(&path, Notice::new(tone, outcome))
    }
}
