//! What a poller and its ledger can count on.

use std::collections::BTreeMap;

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_domain::CreditStatus::{Cancelled, Claimed, Confirmed};
use nivaran_domain::{CoreBankingAction, Direction, Dispute, Money, Paise, Posting, PostingId};
use proptest::prelude::*;

use super::lives::lives;
use super::{holding, is_under_way, sum};
use crate::bank::Bank;
use crate::core_banking::{already_posted, posted};
use crate::properties::check;
use crate::steps::Step;

/// The amount and time of the entry under each key.
type Ledger = BTreeMap<PostingId, (Paise, DateTime<Utc>)>;

impl Bank {
    /// Posts all that is offered, once every pause is over, unless the ledger has its key.
    fn post_to(&mut self, ledger: &mut Ledger) {
        self.now += TimeDelta::hours(1);
        self.on_each_payment(|bank| {
            // A posting that was claimed by its id is never offered again, so its claimant posts it.
            let is_taken = |it: &&Posting| it.status == Claimed && it.offer_at.is_none();
            let mut post = |posting: &Posting, now| match ledger.get(&posting.ledger_key) {
                Some(&(amount, at)) => already_posted(at, Some(amount)),
                None => {
                    ledger.insert(posting.ledger_key.clone(), (posting.amount_paise, now));
                    posted(now)
                }
            };
            while let Some(taken) = bank.case.postings.iter().find(is_taken).cloned() {
                let confirmation = post(&taken, bank.now);
                bank.post(&taken.posting_id, CoreBankingAction::Confirm(confirmation));
            }
            bank.poll(post);
        });
    }

    fn all_postings(&self) -> Vec<&Posting> {
        let cases = self.cases().into_iter();
        cases.flat_map(|case| &case.postings).collect()
    }

    fn ledger(&self) -> Ledger {
        let confirmed = self
            .all_postings()
            .into_iter()
            .filter(|it| it.status == Confirmed);
        let entry = |it: &Posting| {
            (
                it.ledger_key.clone(),
                (it.amount_paise, it.posted_at.unwrap()),
            )
        };
        confirmed.map(entry).collect()
    }

    fn check_all_is_paid(&self) {
        assert!(!self.all_postings().iter().any(|it| is_under_way(it.status)));
        for case in self.cases() {
            let position = case.position(self.policy.rules());
            for &money in Money::ALL {
                let account = &position[money];
                assert_eq!(
                    holding(case, money),
                    account.owed + account.overpaid + account.written_off,
                    "{money}"
                );
            }
            for dispute in case.disputes.iter().filter(|it| !it.status.is_unfinished()) {
                assert!(dispute.settled_at.is_some() && !dispute.compensation_failed);
            }
            let has_ended = case.disputes.iter().all(|it| !it.status.is_unfinished());
            if has_ended && !position.principal.overpaid.is_positive() {
                let on_hold = case.postings(Direction::Credit).filter(|it| it.is_held);
                let on_hold: Paise = on_hold.map(|it| it.amount_paise).sum();
                let by_hand = |it: &Dispute| it.recovered(Money::Principal).by_hand;
                let mut taken_back: Paise = case.disputes.iter().map(by_hand).sum();
                for &money in Money::ALL {
                    taken_back += sum(case, money, Direction::Debit, |it| it == Confirmed);
                }
                assert!(
                    on_hold <= taken_back,
                    "the customer cannot spend what is theirs"
                );
            }
        }
    }
}

#[test]
fn a_poller_that_takes_only_what_it_is_offered_ends_at_what_is_owed() {
    check(600, lives(50), |life| {
        let mut bank = life.live(|_| {});
        bank.post_to(&mut bank.ledger());
        bank.check_all_is_paid();
    });
}

#[test]
fn replaying_a_lost_stretch_of_history_gives_the_same_posting_ids() {
    check(300, lives(40), |life| {
        let ids = |bank: Bank| {
            let postings = bank.all_postings().into_iter();
            Vec::from_iter(postings.map(|it| {
                (
                    it.posting_id.clone(),
                    it.ledger_key.clone(),
                    it.amount_paise,
                )
            }))
        };
        // The disputes have other ids the second time, and nothing may depend on those.
        assert_eq!(ids(life.live(|_| {})), ids(life.live(|_| {})));
    });
}

/// The last steps are lost, and only some of them happen again, a day later.
#[test]
fn after_a_restore_the_position_follows_the_ledger_even_if_history_differs() {
    let repeats = prop::collection::vec(prop::bool::weighted(0.8), 0..30);
    check(400, (lives(40), repeats), |(life, repeats)| {
        let (kept, lost) = (life.steps).split_at(life.steps.len().saturating_sub(repeats.len()));
        let mut restored = life.bank();
        kept.iter().for_each(|step| drop(restored.take(step)));
        let mut first = restored.clone();
        lost.iter().for_each(|step| drop(first.take(step)));
        let mut ledger = first.ledger();
        first.post_to(&mut ledger);

        restored.now = first.now + TimeDelta::days(1);
        // Of core banking's steps only the poller's are repeated, and it asks the ledger.
        let is_core_bankings = |step: &Step| match step {
            Step::Report(said) => said.names.is_some(),
            _ => matches!(
                step,
                Step::Confirm(..)
                    | Step::ConfirmDebit(_)
                    | Step::ReportPosted(_)
                    | Step::AlreadyPosted(..)
                    | Step::PayAll
            ),
        };
        let known = restored.ledger();
        for (step, _) in lost.iter().zip(repeats).filter(|(_, repeats)| *repeats) {
            if is_core_bankings(step) {
                restored.post_to(&mut ledger);
            } else {
                let _ = restored.take(step);
            }
        }
        restored.post_to(&mut ledger);
        restored.check_all_is_paid();
        for posting in restored.all_postings() {
            if posting.status != Cancelled && !known.contains_key(&posting.ledger_key) {
                let entry = (posting.amount_paise, posting.posted_at.unwrap());
                assert_eq!(ledger[&posting.ledger_key], entry);
            }
        }
    });
}
