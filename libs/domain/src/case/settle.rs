//! Brings postings, statuses and clocks into line with the payment's position. This runs after
//! every change, and is the only place that makes or cancels a posting.

use std::collections::BTreeMap;

use super::Case;
use super::draft::Draft;
use super::outcome::Outcome;
use super::position::{Account, Position, Share};
use crate::CreditKind::{Compensation, Principal, Provisional};
use crate::CreditStatus::{Claimed, Confirmed, Instructed};
use crate::Direction::{Credit, Debit, Release};
use crate::fact::{DisputeFact, NotOwed, PostingStep};
use crate::posting::{PostingIds, total};
use crate::time::ist_date;
use crate::{CreditKind, Direction, DisputeId, Money, Paise, Posting, Reason};

impl Draft<'_> {
    pub(super) fn settle(&mut self, before: &Case) {
        if self.case.disputes.is_empty() {
            return;
        }
        self.drop_kept_figures_if_facts_changed(before);
        self.cancel_where_key_is_spent();
        let outcome = self.settle_principal();
        let rules = self.policy.rules();
        let compensation = self.case.compensation_account(&outcome, rules);
        self.post(Money::Compensation, &compensation);

        let position = self.case.position(rules);
        self.case.assert_postings_match(&position);
        self.case.payment.overpaid_paise = position.overpaid();
        self.offer_debits();
        self.update_failed_compensation();
        if !self.case.keeps_figures() {
            self.release_holds(&position.principal);
            self.update_grants(&position.principal);
            self.update_clocks(&position.principal, &outcome);
        }
    }

    /// If a cancelled posting turns out to have been posted, the ledger would refuse its
    /// replacement, which has the same key. So cancel that; anything still owed gets a new key.
    fn cancel_where_key_is_spent(&mut self) {
        let is_spent = |it: &&Posting| {
            it.status.is_unclaimed() && self.case.entry_for(it).posting_id != it.posting_id
        };
        for posting in Vec::from_iter(self.case.postings.iter().filter(is_spent).cloned()) {
            let cause = match posting.direction {
                Credit => NotOwed::AlreadyHeld,
                _ => NotOwed::NotToBeTaken,
            };
            self.move_posting(&posting.posting_id, PostingStep::Cancelled(cause));
        }
    }

    /// Repeats until no status changes, since ending or reopening a dispute changes what is owed.
    fn settle_principal(&mut self) -> Outcome {
        loop {
            self.update_assessments();
            // An uphold turns provisional credit into a refund, which can complete a reversal.
            if self.case.postings.iter().any(|it| it.kind == Provisional) {
                self.update_payment_status();
            }
            let outcome = self.case.outcome();
            let account = self.case.principal_account(&outcome);
            self.post(Money::Principal, &account);
            if self.case.keeps_figures() || !self.update_statuses(&account, &outcome) {
                return outcome;
            }
        }
    }

    /// Cancels and instructs until the unclaimed postings are those that the account calls for.
    fn post(&mut self, money: Money, account: &Account) {
        let mut to_credit = Vec::new();
        for share in &account.shares {
            let lack = self.cancel_down_to(share.to_credit, share, money, Credit, share.cause);
            to_credit.push((share, lack));
        }
        for (share, amount) in to_credit.into_iter().filter(|(_, it)| it.is_positive()) {
            let kind = match money {
                Money::Compensation => Compensation,
                _ if self.dispute(&share.dispute_id).status.is_unfinished() => Provisional,
                _ => Principal,
            };
            let credit = self.new_posting(&share.dispute_id, Credit, kind, amount);
            self.instruct(credit);
        }
        for share in &account.shares {
            // Shrink the write-off with the surplus, so that it cannot cover a later overpayment.
            if share.posted.recovered.written_off > share.surplus() {
                self.dispute_mut(&share.dispute_id)
                    .recovered_mut(money)
                    .written_off = share.surplus();
            }
            if share.posted.recovered.to_debit.is_positive() {
                self.post_debits(money, share);
            }
        }
    }

    /// A debit goes to an account that was credited, and stays within what that account got.
    fn post_debits(&mut self, money: Money, share: &Share) {
        let dispute_id = &share.dispute_id;
        let cause = if self.dispute(dispute_id).status.is_unfinished() {
            NotOwed::Reopened
        } else {
            NotOwed::NotToBeTaken
        };
        let mut left = self.cancel_down_to(share.to_debit, share, money, Debit, cause);
        if self.has_debit_above_its_credit(dispute_id, money) {
            let _ = self.cancel_down_to(Paise::ZERO, share, money, Debit, cause);
            left = share.to_debit;
        }
        for ((kind, account_ref), held) in self.holdings(dispute_id, money).into_iter().rev() {
            let amount = held.min(left);
            if amount.is_positive() {
                left -= amount;
                let debit = self.new_posting(dispute_id, Debit, kind, amount);
                self.instruct(Posting {
                    account_ref,
                    ..debit
                });
            }
        }
        self.dispute_mut(dispute_id).recovered_mut(money).to_debit =
            share.posted.debits.past_cancelling() + share.to_debit;
    }

    /// An unclaimed debit would take more than its account got, since a credit has failed or the
    /// ledger has another amount.
    fn has_debit_above_its_credit(&self, dispute_id: &DisputeId, money: Money) -> bool {
        let holdings = self.holdings(dispute_id, money);
        let debits = self.unclaimed(dispute_id, money, Debit);
        debits
            .into_iter()
            .any(|it| holdings[&(it.kind, it.account_ref)] < Paise::ZERO)
    }

    /// What each account has been credited, less its debits. There can be several, since a
    /// payment's account may be corrected between two credits.
    fn holdings(
        &self,
        dispute_id: &DisputeId,
        money: Money,
    ) -> BTreeMap<(CreditKind, Option<String>), Paise> {
        let mut holdings = BTreeMap::<_, Paise>::new();
        for posting in self.case.postings_of(self.dispute(dispute_id), money) {
            let held = holdings.entry((posting.kind, posting.account_ref.clone()));
            if posting.direction == Credit && posting.status.is_claimed_or_paid() {
                *held.or_default() += posting.amount_paise;
            } else if posting.is_live(Debit) {
                *held.or_default() -= posting.amount_paise;
            }
        }
        holdings
    }

    /// The dispute's postings that can still be cancelled, oldest first.
    fn unclaimed(
        &self,
        dispute_id: &DisputeId,
        money: Money,
        direction: Direction,
    ) -> Vec<Posting> {
        let postings = self.case.postings_of(self.dispute(dispute_id), money);
        let unclaimed = postings.filter(|it| it.direction == direction && it.status.is_unclaimed());
        unclaimed.cloned().collect()
    }

    /// Cancels the share's unclaimed postings in one direction, newest first, while they add up to
    /// more than `wanted`. Returns by how much they then fall short of it.
    #[must_use]
    fn cancel_down_to(
        &mut self,
        wanted: Paise,
        share: &Share,
        money: Money,
        direction: Direction,
        cause: NotOwed,
    ) -> Paise {
        let mut unclaimed = self.unclaimed(&share.dispute_id, money, direction);
        while total(&unclaimed) > wanted
            && let Some(newest) = unclaimed.pop()
        {
            self.move_posting(&newest.posting_id, PostingStep::Cancelled(cause));
        }
        wanted - total(&unclaimed)
    }

    fn new_posting(
        &self,
        dispute_id: &DisputeId,
        direction: Direction,
        kind: CreditKind,
        amount: Paise,
    ) -> Posting {
        let payment = &self.case.payment;
        let ids = PostingIds::next(payment, &self.case.postings, direction, kind);
        let returns_a_fraud = direction == Credit
            && kind != Compensation
            && self.dispute(dispute_id).reason_code == Reason::Unauthorised;
        Posting {
            posting_id: ids.posting_id,
            ledger_key: ids.ledger_key,
            txn_id: payment.txn_id.clone(),
            dispute_id: dispute_id.clone(),
            direction,
            kind,
            amount_paise: amount,
            status: Instructed,
            created_at: self.now,
            offer_at: Some(self.now),
            claimed_at: None,
            claimed_by: None,
            posted_at: None,
            reference: None,
            already_posted: false,
            failures: 0,
            failure_reason: None,
            account_ref: None,
            value_date: returns_a_fraud.then(|| ist_date(payment.initiated_at)),
            spendable: direction != Credit || !self.is_held_at_first(kind),
            is_held: false,
            releases: None,
        }
    }

    fn instruct(&mut self, posting: Posting) {
        let posting_id = posting.posting_id.clone();
        self.case.postings.push(posting);
        self.move_posting(&posting_id, PostingStep::Instructed);
    }

    /// A debit is not offered until the credit that it takes back is confirmed.
    fn offer_debits(&mut self) {
        for place in 0..self.case.postings.len() {
            let debit = &self.case.postings[place];
            if debit.direction == Debit && debit.status.is_unclaimed() {
                let offer_at = debit.offer_at.unwrap_or(self.now);
                let offer_at = (!self.case.must_wait(debit)).then_some(offer_at);
                self.case.postings[place].offer_at = offer_at;
            }
        }
    }

    /// Once a dispute has ended and nothing more is to be taken back, the customer may spend the
    /// provisional credit that is left to them.
    fn release_holds(&mut self, account: &Account) {
        for share in &account.shares {
            let dispute = self.dispute(&share.dispute_id);
            let may_be_taken = share.posted.debits.under_way() + share.idle().min(account.overpaid);
            if dispute.status.is_unfinished() || may_be_taken.is_positive() {
                self.keep_holds(&share.dispute_id);
                continue;
            }
            let of_kind = |kind| self.case.credits_of(dispute, kind);
            // Money recovered by hand did not come from the held credit, so release that too.
            let mut left = share.posted.covered() + share.posted.recovered.by_hand;
            for credit in Vec::from_iter(
                of_kind(Principal)
                    .chain(of_kind(Provisional).rev())
                    .cloned(),
            ) {
                let amount = credit.amount_paise.min(left);
                left -= amount;
                if amount.is_positive() {
                    self.release(credit, amount);
                }
            }
        }
    }

    /// Cancels the dispute's releases that core banking has not claimed.
    fn keep_holds(&mut self, dispute_id: &DisputeId) {
        for release in self.unclaimed(dispute_id, Money::Principal, Release) {
            self.move_posting(
                &release.posting_id,
                PostingStep::Cancelled(NotOwed::Reopened),
            );
            for credit in &mut self.case.postings {
                if credit.status == Confirmed
                    && release.releases.as_ref() == Some(&credit.ledger_key)
                {
                    credit.is_held = true;
                    credit.spendable = credit.kind != Provisional;
                }
            }
        }
    }

    fn release(&mut self, credit: Posting, amount: Paise) {
        let credit_id = credit.posting_id;
        if !credit.spendable {
            self.posting_mut(&credit_id).spendable = true;
            let credit_id = credit_id.clone();
            self.record(
                &credit.dispute_id,
                DisputeFact::CreditReleased { credit_id, amount },
            );
        }
        if credit.is_held && credit.status == Confirmed {
            self.posting_mut(&credit_id).is_held = false;
            let release = self.new_posting(&credit.dispute_id, Release, credit.kind, amount);
            self.instruct(Posting {
                account_ref: credit.account_ref,
                releases: Some(credit.ledger_key),
                ..release
            });
        }
    }
}

impl Case {
    /// Whether the debit must wait for the result of a claimed credit that it would take back.
    pub(super) fn must_wait(&self, debit: &Posting) -> bool {
        self.postings.iter().any(|credit| {
            (credit.direction, credit.status) == (Credit, Claimed)
                && credit.dispute_id == debit.dispute_id
                && credit.kind.money() == debit.kind.money()
        })
    }

    /// The last check before money moves. If it fails, the code is wrong, and the change must not
    /// be stored.
    fn assert_postings_match(&self, position: &Position) {
        for account in [&position.principal, &position.compensation] {
            for share in &account.shares {
                assert_eq!(
                    (
                        share.posted.credits.unclaimed,
                        share.posted.debits.unclaimed
                    ),
                    (share.to_credit, share.to_debit),
                    "the unclaimed credits and debits of {} are not what its position calls for",
                    share.dispute_id,
                );
            }
        }
    }
}
