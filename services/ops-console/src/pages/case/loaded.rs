//! A dispute with the rest of its payment's case, as its page and its forms all need it.

use nivaran_api::domain::{CreditStatus, DisputeId, Paise};
use nivaran_api::{
    CaseDispute, Dispute, Evidence, PageQuery, Payment, PaymentCase, Preview, PreviewRequest,
};

use crate::describe::{disputes, payments, recoveries};
use crate::pages::prelude::*;

pub struct Case<'a> {
    pub visit: &'a Visit,
    /// The payment, with all of its disputes, credits and debits.
    pub of_payment: PaymentCase,
    /// The dispute that the address names.
    pub own: CaseDispute,
}

impl<'a> Case<'a> {
    pub async fn load(visit: &'a Visit, dispute_id: &DisputeId) -> PageResult<Self> {
        let txn_id = visit.api.call(GET_DISPUTE.at(dispute_id)).await?.txn_id;
        let of_payment = visit.api.call(GET_CASE.at(&txn_id)).await?;
        let own = of_payment
            .disputes
            .iter()
            .find(|own| own.dispute.dispute_id == *dispute_id);
        let own = own.cloned().ok_or_else(PageError::not_found)?;
        Ok(Self {
            visit,
            of_payment,
            own,
        })
    }

    pub fn dispute(&self) -> &Dispute {
        &self.own.dispute
    }

    pub fn id(&self) -> &DisputeId {
        &self.own.dispute.dispute_id
    }

    pub fn payment(&self) -> &Payment {
        &self.of_payment.payment
    }

    /// Whom its money goes to.
    pub fn payee(&self) -> String {
        payments::payee(self.payment())
    }

    /// The sum of the dispute's failed debits, if it has any.
    pub fn failed_debit(&self) -> Option<Paise> {
        let failed = (self.of_payment.debits.iter())
            .filter(|debit| debit.dispute_id == *self.id() && debit.status == CreditStatus::Failed);
        Some(failed.map(|debit| debit.amount_paise).sum()).filter(|sum: &Paise| sum.is_positive())
    }

    /// A dry run of `request` on this dispute. It is refused if the case has changed since the form
    /// was drawn.
    pub async fn preview(&self, typed: &Fields, request: PreviewRequest) -> PageResult<Preview> {
        let request = PreviewRequest {
            dispute_id: Some(self.id().clone()),
            ..request
        };
        let api = form::if_unchanged(self.visit, typed);
        Ok(api.call(PREVIEW_CHANGE.with(&request)).await?)
    }

    /// One page holds all the files that a dispute may have.
    pub async fn evidence(&self) -> PageResult<Vec<Evidence>> {
        let list = LIST_EVIDENCE.at(self.id()).with(&PageQuery::default());
        Ok(self.visit.api.call(list).await?.items)
    }

    /// The payment's other disputes.
    pub fn other_disputes(&self) -> impl Iterator<Item = &CaseDispute> {
        let all = self.of_payment.disputes.iter();
        all.filter(|other| other.dispute.dispute_id != *self.id())
    }

    pub fn path_of(&self, action: &str) -> String {
        format!("{}/{action}", disputes::path(self.id()))
    }

    /// The `seen` of the forms that assign the case or start work on it. The case's own version
    /// does not change with an assignment.
    pub fn assignment_version(&self) -> String {
        let assignee = self.dispute().assignee.as_deref().unwrap_or("-");
        format!("{} {assignee}", self.dispute().status)
    }

    /// A form about this case, with no field yet.
    pub fn form(&self, title: impl Into<String>) -> Form {
        let dispute = self.dispute();
        let payment = self.payment();
        let paid_on_others = self.other_disputes().map(|other| other.dispute.paid_paise);

        let claim = format!(
            "{}, claiming {}",
            label(&dispute.reason_code),
            dispute.amount_paise
        );
        let facts = Facts::default().cell("Dispute", disputes::standing(dispute).note(claim));
        Form {
            title: title.into(),
            facts: payments::with_payee(facts, payment)
                .optional("With", dispute.assignee.as_ref())
                .amount_if_any("Paid so far", dispute.paid_paise)
                .amount_if_any("Paid on other disputes", paid_on_others.sum())
                .amount_if_any("Returned by others", payment.refunded_paise)
                .optional("Overpaid", recoveries::overpaid(&self.of_payment.position)),
            seen: self.of_payment.version.clone(),
            cancel: disputes::path(self.id()),
            ..Form::default()
        }
    }

    pub fn done(&self, notice: Notice) -> PageResult {
        Ok(self.visit.done(&disputes::path(self.id()), notice))
    }
}
