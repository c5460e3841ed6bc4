//! A customer's complaint about one payment or several, which core banking may not have reported
//! yet. Each of its payments becomes a dispute of its own.

use chrono::{DateTime, Utc};
use nivaran_wire::{has_card, mask_cards};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::checks::{check_amount, check_identifier, check_txn_id, require_not_blank};
pub use crate::complaint_payment::{CLOSED, ComplaintPayment, PaymentState};
use crate::row::row;
use crate::{
    Author, Change, ComplaintId, CustomerId, DisputeId, Paise, Payment, Reason, Redactor, Refusal,
    Registration, TxnId, time,
};

pub const MAX_PAYMENTS: usize = 50;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewComplaint {
    #[schema(value_type = String, min_length = 1, max_length = 128, example = "cust_1042")]
    pub customer_id: CustomerId,
    pub reason_code: Reason,
    #[schema(min_items = 1, max_items = 50)]
    pub payments: Vec<PaymentReference>,
    #[schema(max_length = 2000, example = "Debited, but the shop was not paid")]
    pub description: Option<String>,
    /// Left out, now.
    pub complained_at: Option<DateTime<Utc>>,
}

/// A payment, by one of its two references.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PaymentReference {
    /// The bank's own id.
    #[schema(value_type = Option<String>)]
    pub txn_id: Option<TxnId>,
    /// The reference that the customer sees, such as a UPI reference number.
    #[schema(max_length = 128, example = "631609140322")]
    pub rrn: Option<String>,
    /// To dispute a part of it. Left out, all that remains.
    #[schema(value_type = Option<i64>, minimum = 1)]
    pub amount_paise: Option<Paise>,
}

row! {
    /// A row of `ops.complaints`.
    pub struct RegisteredComplaint {
        pub complaint_id: ComplaintId,
        pub customer_id: CustomerId,
        pub reason_code: Reason,
        pub description: Option<String>,
        pub complained_at: DateTime<Utc>,
        pub created_by: String,
        pub created_by_id: Option<String>,
        pub created_at: DateTime<Utc>,
        pub trace_id: Option<String>,
        pub payments: Vec<ComplaintPayment>,
    }
}

impl RegisteredComplaint {
    /// Every payment starts as `waiting`.
    pub fn new(new: NewComplaint, author: &Author, now: DateTime<Utc>) -> Result<Self, Refusal> {
        check_identifier("customer_id", new.customer_id.as_str())?;
        if !(1..=MAX_PAYMENTS).contains(&new.payments.len()) {
            return Err(Refusal::invalid(
                "payments",
                format!("name from 1 to {MAX_PAYMENTS}"),
            ));
        }
        let mut payments = Vec::new();
        for (position, reference) in new.payments.into_iter().enumerate() {
            let fault = |cause| Refusal::invalid("payments", format!("[{position}]: {cause}"));
            let payment = waiting(reference).map_err(fault)?;
            let is_same = |other: &ComplaintPayment| {
                (&other.txn_id, &other.rrn) == (&payment.txn_id, &payment.rrn)
            };
            if payments.iter().any(is_same) {
                return Err(fault("it is named twice".into()));
            }
            payments.push(payment);
        }
        Ok(Self {
            complaint_id: ComplaintId::generate(),
            customer_id: new.customer_id,
            reason_code: new.reason_code,
            description: new.description,
            complained_at: time::past("complained_at", new.complained_at.unwrap_or(now), now)?,
            created_by: author.name.clone(),
            created_by_id: author.person_id.clone(),
            created_at: now,
            trace_id: author.trace_id.clone(),
            payments,
        })
    }

    /// The positions of the payments that wait.
    pub fn waiting(&self) -> Vec<usize> {
        (0..self.payments.len())
            .filter(|&position| self.payments[position].state == PaymentState::Waiting)
            .collect()
    }

    /// The change that raises this complaint on the case of the payment at `position`.
    pub fn raising(&self, position: usize) -> Change {
        Change::RaiseRegistered(Registration {
            complaint_id: self.complaint_id.clone(),
            customer_id: self.customer_id.clone(),
            reason: self.reason_code,
            amount: self.payments[position].amount_paise,
            description: self.description.clone(),
            complained_at: self.complained_at,
            registered_by: self.created_by.clone(),
            registered_by_id: self.created_by_id.clone(),
        })
    }

    /// Records the result of raising the complaint's payment at `position` as `txn_id`.
    pub fn record(&mut self, position: usize, txn_id: TxnId, raised: Result<DisputeId, Refusal>) {
        let payment = &mut self.payments[position];
        payment.txn_id = Some(txn_id);
        match raised {
            Ok(dispute_id) => {
                payment.state = PaymentState::Raised;
                payment.dispute_id = Some(dispute_id);
            }
            Err(Refusal::PaymentUnknown) => {}
            Err(refusal) => {
                payment.state = PaymentState::Refused;
                payment.dispute_id = refusal.dispute_id().cloned();
                payment.code = Some(refusal.kind().code.into());
                payment.cause = Some(refusal.to_string());
            }
        }
    }

    /// Which waiting entry to match to `payment`: the one at `position`, or else the one with its
    /// id or RRN, or else the only one.
    pub fn position_to_match(
        &self,
        position: Option<usize>,
        payment: &Payment,
    ) -> Result<usize, Refusal> {
        let waiting = self.waiting_at(position)?;
        let names_it = |&&position: &&usize| {
            let named = &self.payments[position];
            named.txn_id.as_ref() == Some(&payment.txn_id)
                || (named.rrn.is_some() && named.rrn == payment.rrn)
        };
        match (waiting.iter().find(names_it), &waiting[..]) {
            (Some(&position), _) | (None, &[position]) => Ok(position),
            (None, _) => Err(Refusal::invalid(
                "position",
                "several payments wait, and none names this one; say which is meant",
            )),
        }
    }

    /// Closes the waiting payment at `position`, or all that wait. Raised disputes are unaffected.
    pub fn close(
        &mut self,
        position: Option<usize>,
        note: &str,
        author: &Author,
    ) -> Result<(), Refusal> {
        require_not_blank("note", note)?;
        for position in self.waiting_at(position)? {
            let payment = &mut self.payments[position];
            payment.state = PaymentState::Refused;
            payment.code = Some(CLOSED.into());
            payment.cause = Some(format!("It was closed by {} while it waited.", author.name));
            payment.note = Some(note.to_owned());
        }
        Ok(())
    }

    fn waiting_at(&self, position: Option<usize>) -> Result<Vec<usize>, Refusal> {
        let waiting = self.waiting();
        match position {
            _ if waiting.is_empty() => Err(Refusal::NothingWaiting),
            None => Ok(waiting),
            Some(position) if waiting.contains(&position) => Ok(vec![position]),
            Some(_) => Err(Refusal::invalid(
                "position",
                format!("it must be that of a waiting payment: {waiting:?}"),
            )),
        }
    }

    /// Its description and notes, and each reference that is a card number.
    pub fn free_text(&self) -> impl Iterator<Item = &str> {
        let of_payments = self.payments.iter().flat_map(|payment| {
            let references = [payment.rrn.as_deref(), payment.unknown_id()];
            let cards = references.into_iter().flatten().filter(|it| has_card(it));
            cards.chain(payment.note.as_deref())
        });
        self.description.as_deref().into_iter().chain(of_payments)
    }

    pub fn redact(&mut self, redactor: &Redactor) {
        redactor.clean_optional(&mut self.description);
        for payment in &mut self.payments {
            redactor.clean_optional(&mut payment.note);
            payment.rrn = payment.rrn.as_deref().map(|rrn| mask_cards(rrn).into());
            if let Some(txn_id) = payment.unknown_id() {
                payment.txn_id = Some(mask_cards(txn_id).into_owned().into());
            }
        }
    }
}

fn waiting(reference: PaymentReference) -> Result<ComplaintPayment, String> {
    // Customers copy the RRN from a message, often with a stray space.
    let rrn = reference.rrn.map(|rrn| rrn.trim().to_owned());
    let checked = match (&reference.txn_id, &rrn) {
        (Some(txn_id), None) => check_txn_id(txn_id),
        (None, Some(rrn)) if has_card(rrn) => Err(Refusal::card_number("rrn")),
        (None, Some(rrn)) => check_identifier("rrn", rrn),
        _ => return Err("give either a txn_id or an rrn".into()),
    };
    checked.map_err(|refusal| refusal.to_string())?;
    let amount = reference.amount_paise.map(check_amount).transpose();
    Ok(ComplaintPayment {
        txn_id: reference.txn_id,
        rrn,
        amount_paise: amount.map_err(|refusal| refusal.to_string())?,
        state: PaymentState::Waiting,
        dispute_id: None,
        code: None,
        cause: None,
        note: None,
    })
}
