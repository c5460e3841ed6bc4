//! What must hold between `decide` and the model: after every step, and once everything is paid.

use nivaran_domain::CreditKind::{Compensation, Principal};
use nivaran_domain::CreditStatus::{Cancelled, Claimed, Confirmed, Failed, Instructed};
use nivaran_domain::DisputeStatus::ReversedElsewhere;
use nivaran_domain::{Credit, CreditKind};

use crate::desk::{Desk, now};

impl Desk {
    pub fn check_invariants(&self) {
        self.check_payment();
        self.check_principal();
        self.check_compensation();
        if let Some(dispute) = self.unfinished() {
            let is_eligible =
                self.model.is_auto_reversible(dispute.reason_code.as_str()) && self.uncovered() > 0;
            assert!(
                !is_eligible || self.worker_has_work(),
                "a confirmed failure is left unreversed"
            );
        }
    }

    fn check_payment(&self) {
        let payment = &self.case.transaction;
        assert_eq!(
            (payment.status.as_str(), payment.status_at),
            self.model.status()
        );
        assert_eq!(payment.refunded_paise.0, self.model.refunded_by_others());
        for credit in &self.case.credits {
            let expected = match credit.status {
                Claimed | Confirmed => self.claimed_for[&credit.credit_id].as_deref(),
                Instructed | Failed | Cancelled => self.model.account(),
            };
            assert_eq!(
                credit.account_ref(payment),
                expected,
                "the credit's account"
            );
        }
        assert_eq!(payment.account_ref.as_deref(), self.model.account());
    }

    fn check_principal(&self) {
        let payable = self.sum(Principal, &[Instructed, Failed]);
        assert!(
            payable == 0 || self.uncovered() >= 0,
            "the customer could get more than the amount"
        );
        assert!(
            self.principal_gone() + payable >= self.model.principal_owed(),
            "too little principal"
        );

        for (dispute, modelled) in self.case.disputes.iter().zip(&self.model.disputes) {
            assert_eq!(self.case.granted(dispute).0, modelled.granted);
            let is_its_own = |credit: &&Credit| {
                credit.dispute_id == dispute.dispute_id && credit.is_live(Principal)
            };
            let credits: Vec<_> = self.case.credits.iter().filter(is_its_own).collect();
            let instructed: i64 = credits.iter().map(|credit| credit.amount_paise.0).sum();
            assert!(
                instructed <= modelled.granted,
                "more is instructed than was granted"
            );
            if self.model.is_void(modelled) {
                for credit in credits {
                    assert!(
                        credit.status.is_claimed_or_paid(),
                        "a void principal is payable"
                    );
                    assert!(
                        self.under_review.contains(&credit.credit_id),
                        "a void principal has no review"
                    );
                }
            }
        }
        let is_above_amount =
            self.principal_gone() + self.model.refunded_by_others() > self.model.amount;
        assert!(
            !is_above_amount || self.has_review(Principal),
            "a double refund has no review"
        );
    }

    fn check_compensation(&self) {
        let owed = self.model.compensation_owed();
        let gone = self.sum(Compensation, &[Claimed, Confirmed]);
        assert_eq!(
            self.sum(Compensation, &[Instructed, Failed]),
            (owed - gone).max(0),
            "the compensation payable"
        );
        assert!(
            gone <= owed || self.has_review(Compensation),
            "overpaid compensation has no review"
        );

        let shown: i64 = self
            .case
            .disputes
            .iter()
            .map(|dispute| self.case.compensation(dispute, now()).owed.0)
            .sum();
        let is_running = self
            .case
            .disputes
            .iter()
            .any(|dispute| dispute.settled_at.is_none());
        assert!(
            shown == owed.max(gone) || (is_running && shown > owed),
            "the disputes' shares add up to {shown}"
        );
    }

    /// Call it after [`Desk::pay_everything`].
    pub fn check_nobody_is_short(&self) {
        assert!(self.principal_gone() >= self.model.principal_owed());
        assert!(self.sum(Compensation, &[Confirmed]) >= self.model.compensation_owed());
        if self.under_review.is_empty() {
            assert_eq!(
                self.sum(Compensation, &[Confirmed]),
                self.model.compensation_owed()
            );
        }

        if self.unfinished().is_some() {
            return;
        }
        for dispute in &self.case.disputes {
            assert!(
                dispute.settled_at.is_some() && !dispute.compensation_failed,
                "a dispute still has work"
            );
            assert!(
                dispute.status != ReversedElsewhere || self.model.is_whole(),
                "it ended without the money"
            );
        }
    }

    /// The principal that is paid, or is being paid.
    fn principal_gone(&self) -> i64 {
        self.model
            .refunds
            .iter()
            .map(|refund| refund.paise)
            .sum::<i64>()
            + self.sum(Principal, &[Claimed])
    }

    /// The part of the amount that has neither come back nor been instructed. It is negative after
    /// a double refund.
    pub fn uncovered(&self) -> i64 {
        let others = if self.model.status().0 == "reversed" {
            self.model.amount
        } else {
            self.model.refunded_by_others()
        };
        self.model.amount
            - others
            - self.principal_gone()
            - self.sum(Principal, &[Instructed, Failed])
    }

    fn has_review(&self, kind: CreditKind) -> bool {
        self.case
            .credits
            .iter()
            .any(|credit| credit.kind == kind && self.under_review.contains(&credit.credit_id))
    }
}
