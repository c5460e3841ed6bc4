//! What must hold between `decide` and the model: after every step, and once everything is paid.

use nivaran_domain::CreditKind::{Compensation, Principal, Provisional};
use nivaran_domain::CreditStatus::{Cancelled, Claimed, Confirmed, Failed, Instructed};
use nivaran_domain::DisputeStatus::ReversedElsewhere;
use nivaran_domain::{Credit, CreditKind, CreditStatus, Dispute};

use crate::desk::Desk;

impl Desk {
    pub fn check_invariants(&self) {
        self.check_payment();
        self.check_principal();
        self.check_compensation();
        let unattended = self.case.unattended(&self.policy.rules);
        assert_eq!(
            unattended.map_or(0, |it| it.owed().0),
            self.unattended(),
            "what is unattended"
        );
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
            payable + self.sum(Provisional, &[Instructed, Failed]) == 0 || self.uncovered() >= 0,
            "the customer could get more than the amount"
        );
        assert!(
            self.principal_gone() + payable + self.all_advanced() >= self.model.principal_owed(),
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
            if self.credits_on(dispute, Principal, CreditStatus::is_unclaimed) > 0 {
                assert!(
                    instructed + self.advanced(dispute) <= modelled.granted,
                    "a principal pays provisional credit again"
                );
            }
            if self.credits_on(dispute, Provisional, CreditStatus::is_unclaimed) > 0 {
                let most = if modelled.is_running {
                    dispute.amount_paise.0
                } else {
                    modelled.granted
                };
                assert!(
                    self.advanced(dispute) <= most && !self.model.is_void(modelled),
                    "provisional credit is payable, and not owed"
                );
            }
            if self.model.is_void(modelled) {
                assert!(
                    self.undebited(dispute) == 0 || self.has_review(Provisional),
                    "void provisional credit has no review"
                );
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
        let undebited: i64 = self.case.disputes.iter().map(|it| self.undebited(it)).sum();
        let is_above_amount =
            self.principal_gone() + undebited + self.model.refunded_by_others() > self.model.amount;
        assert!(
            !is_above_amount || self.has_review(Principal) || self.has_review(Provisional),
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
            .map(|dispute| self.case.compensation(dispute, self.now).owed.0)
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
        assert!(self.principal_gone() + self.all_advanced() >= self.model.principal_owed());
        self.check_nobody_keeps_what_was_refused();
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
            - self.all_advanced()
    }

    /// The same, where provisional credit counts only as far as it is granted.
    pub fn unreturned(&self) -> i64 {
        let disputes = self.case.disputes.iter().zip(&self.model.disputes);
        let beyond_grant = disputes.map(|(dispute, modelled)| {
            (self.advanced(dispute) - (modelled.granted - modelled.principal_sent).max(0)).max(0)
        });
        self.uncovered() + beyond_grant.sum::<i64>()
    }

    pub fn unattended(&self) -> i64 {
        let compensated = self.sum(Compensation, &[Instructed, Failed, Claimed, Confirmed]);
        self.model.unattended(self.uncovered(), compensated)
    }

    fn all_advanced(&self) -> i64 {
        self.case.disputes.iter().map(|it| self.advanced(it)).sum()
    }

    /// The provisional credit that has left the bank, and that no debit is to take back.
    fn undebited(&self, dispute: &Dispute) -> i64 {
        self.credits_on(dispute, Provisional, CreditStatus::is_claimed_or_paid)
            - self.debits_on(dispute, |status| status != Cancelled)
    }

    fn has_review(&self, kind: CreditKind) -> bool {
        self.case
            .credits
            .iter()
            .any(|credit| credit.kind == kind && self.under_review.contains(&credit.credit_id))
    }
}
