//! Provisional credit of ₹40,000 that turns out not to be owed.

use nivaran_domain::CoreBankingAction::ReportPosted;
use nivaran_domain::DisputeStatus::Rejected;
use nivaran_domain::RecoveryAction::{Debit, Recovered, WriteOff};
use nivaran_domain::{Paise, Refusal};
use serde_json::json;

use super::at;
use crate::bank::Bank;
use crate::core_banking::already_posted;
use crate::steps::Step::{self, CreditProvisionally, Move, PayAll, Recover, Uphold};

const PAID: &str = "credit provisional 4000000 confirmed";

fn credited(day: &str) -> Bank {
    let mut bank = Bank::with_fraud(4_000_000, day, day);
    bank.on(day, [CreditProvisionally(None), PayAll]);
    bank
}

fn overpaid(bank: &Bank) -> i64 {
    bank.case.payment.overpaid_paise.0
}

#[test]
fn what_the_merchant_returns_too_is_a_recovery_under_the_second_approval() {
    for (action, holds) in [(Debit, 0), (WriteOff, 4_000_000), (Recovered, 0)] {
        let mut bank = credited("2026-12-01");
        bank.set_approvals(Some(1), false);
        bank.recover(4_000_000);
        bank.must(Recover(action, None));
        assert_eq!(
            (overpaid(&bank), bank.postings()),
            (4_000_000, vec![PAID.into()])
        );
        bank.on("2026-12-02", [Step::ApproveAll, PayAll]);
        assert_eq!(
            (overpaid(&bank), bank.position().principal.paid.0),
            (0, holds)
        );
        assert_eq!(
            bank.take(&Recover(action, None)),
            Err(Refusal::NothingToRecover)
        );
    }
}

#[test]
fn lateness_is_judged_by_the_first_decision() {
    let mut bank = credited("2026-12-01");
    let mut late = bank.clone();
    bank.on("2026-12-12", [Move(Rejected)]);
    bank.on("2027-03-09", [Step::Reopen(0), Move(Rejected)]);
    assert_eq!(
        bank.postings()[1..],
        [
            "debit provisional 4000000 cancelled",
            "debit provisional 4000000 instructed"
        ]
    );
    late.now = at("2027-03-09");
    assert_eq!(late.take(&Move(Rejected)), Err(Refusal::PaymentDue));
}

#[test]
fn upheld_provisional_credit_stops_the_late_days_whether_a_refund_came_before_the_uphold_or_not() {
    let mut refunded_first = credited("2026-12-01");
    refunded_first.now = at("2026-12-20");
    let mut upheld_first = refunded_first.clone();
    upheld_first.must(Uphold(None));
    for bank in [&mut refunded_first, &mut upheld_first] {
        let refund = json!({ "status": "failed_debited", "status_at": at("2026-12-20"), "refunded_paise": 100 });
        bank.report(refund);
        bank.must(Uphold(None));
        assert_eq!(bank.position().compensation.owed, Paise::ZERO);
    }
}

#[test]
fn a_debit_stays_as_it_is_when_the_ledger_has_more_for_the_one_beside_it() {
    let mut bank = Bank::with_fraud(4_000_000, "2026-12-01", "2026-12-01");
    bank.on(
        "2026-12-01",
        [CreditProvisionally(Some(3)), PayAll, Uphold(None), PayAll],
    );
    bank.recover(4_000_000);
    bank.must(Recover(Debit, None));
    let ledgers = already_posted(bank.now, Some(Paise(2_000_000)));
    bank.act(3, ReportPosted(ledgers)).unwrap();
    let before = bank.postings();
    assert_eq!(before[4..], ["debit provisional 2000000 instructed"]);
    bank.must(Step::FireTimers);
    assert_eq!(bank.postings(), before);
}
