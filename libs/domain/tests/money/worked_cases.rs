//! The worked cases of the manual that turn on dates and on what core banking says. Times are in
//! India.

use nivaran_domain::CoreBankingAction::{ReportPosted, TakeOffer};
use nivaran_domain::DisputeStatus::{AutoReversed, Open, Rejected, Upheld, Withdrawn};
use nivaran_domain::Reason::{AmountMismatch, FailedButDebited};
use nivaran_domain::{Change, CoreBankingAction, Paise, RecoveryAction, Refusal};
use serde_json::json;

use crate::bank::Bank;
use crate::core_banking::{already_posted, posted};
use crate::fraud_cases::{at, typed};
use crate::steps::Step::{self, Move, OpenUnasked, PayAll, Raise, RunWorker, Uphold};

/// It is reported when it begins.
fn payment(channel: &str, rupees: i64, begun: &str, status: &str) -> Bank {
    let report = json!({
        "customer_id": "C1", "channel": channel, "amount_paise": rupees * 100,
        "initiated_at": at(begun), "status": status,
    });
    Bank::new(typed(report, json!({})), at(begun))
}

impl Bank {
    #[track_caller]
    pub fn on(&mut self, time: &str, steps: impl IntoIterator<Item = Step>) {
        self.now = self.now.max(at(time));
        steps.into_iter().for_each(|step| self.must(step));
    }

    fn reported(&mut self, time: &str, status: &str) {
        self.now = self.now.max(at(time));
        self.report(json!({ "status": status, "status_at": at(time) }));
    }

    fn compensation(&self) -> i64 {
        self.position().compensation.instructed.0
    }

    pub fn act(&mut self, place: usize, action: CoreBankingAction) -> Result<(), Refusal> {
        let posting_id = self.case.postings[place].posting_id.clone();
        self.apply(Change::Post { posting_id, action })
    }
}

#[test]
fn the_worker_leaves_the_switch_two_hours_to_reverse_a_payment() {
    let mut bank = payment("upi_p2p", 2500, "2026-11-12T10:00:00", "failed_debited");
    bank.on(
        "2026-11-12T10:02:00",
        [Raise(FailedButDebited, None), RunWorker],
    );
    let why = bank.dispute().declined_because.clone().unwrap();
    assert!(why.ends_with("until 12 Nov 2026, 12:00 IST"), "{why}");

    let mut reversed = bank.clone();
    reversed.reported("2026-11-12T10:30:00", "reversed");
    reversed.on("2026-11-12T12:00:00", [RunWorker]);
    assert_eq!(reversed.case.postings, []);

    bank.on("2026-11-12T11:59:59", [Step::FireTimers]);
    assert_eq!(bank.dispute().status, Open);
    bank.on("2026-11-12T12:00:00", [Step::FireTimers]);
    assert_eq!(bank.dispute().status, AutoReversed);
}

#[test]
fn an_undated_status_cannot_contradict_a_dated_one_but_may_repeat_a_stored_one() {
    let mut bank = payment("imps", 50_000, "2026-11-12", "pending");
    bank.reported("2026-11-13", "failed_debited");
    let refusal = bank.try_to_report(json!({ "status": "succeeded", "status_at": null }));
    assert!(matches!(refusal, Err(Refusal::StatusConflict(why)) if why.contains("status_at")));

    let mut bank = payment("imps", 50_000, "2026-11-12", "succeeded");
    bank.reported("2026-11-13", "failed_debited");
    let before = bank.case.clone();
    bank.report(json!({ "status": "succeeded", "status_at": null }));
    assert_eq!(bank.case, before);
}

#[test]
fn a_small_part_that_is_refunded_on_time_does_not_excuse_the_rest() {
    let mut bank = payment("imps", 2500, "2026-11-12", "failed_debited");
    bank.on("2026-11-13", [Raise(FailedButDebited, None)]);
    bank.decide(json!({ "amount_paise": 100 })).unwrap();
    bank.must(PayAll);
    bank.on(
        "2026-12-12",
        [Raise(FailedButDebited, None), Uphold(None), PayAll],
    );
    assert_eq!(bank.postings()[1], "credit principal 249900 confirmed");
    assert_eq!(bank.compensation(), 290_000);
}

#[test]
fn a_failed_payment_earns_compensation_whatever_reason_was_filed() {
    let mut bank = payment("imps", 2500, "2026-11-12", "failed_debited");
    bank.on(
        "2026-11-22",
        [Raise(AmountMismatch, None), Uphold(None), PayAll],
    );
    assert_eq!(bank.compensation(), 90_000);
    assert_eq!(bank.dispute().tat_rule, "complaint-30");
}

#[test]
fn of_two_reversals_the_earlier_stands_though_it_is_reported_second() {
    let mut bank = payment("imps", 2500, "2026-11-12", "failed_debited");
    bank.reported("2026-11-20", "reversed");
    bank.reported("2026-11-15", "reversed");
    bank.must(Raise(FailedButDebited, None));
    assert_eq!(bank.case.payment.status_at, at("2026-11-15"));
    assert_eq!(bank.compensation(), 20_000);
}

#[test]
fn a_failure_is_paid_unasked_after_a_withdrawal_or_a_rejection_that_did_not_know_of_it() {
    for ending in [Withdrawn, Rejected] {
        let mut bank = payment("upi_p2p", 2500, "2026-11-12", "pending");
        bank.on("2026-11-12", [Raise(FailedButDebited, None), Move(ending)]);
        bank.reported("2026-11-13", "failed_debited");
        bank.on("2026-11-13T18:00:00", [OpenUnasked, RunWorker, PayAll]);
        assert_eq!(bank.postings(), ["credit principal 250000 confirmed"]);
    }
}

#[test]
fn our_own_refund_beside_a_part_from_others_establishes_no_failure() {
    let mut bank = payment("imps", 10_000, "2026-12-10", "pending");
    bank.on(
        "2026-12-20",
        [Raise(FailedButDebited, None), Uphold(None), PayAll],
    );
    bank.report(
        json!({ "status": "succeeded", "status_at": at("2026-12-11"), "refunded_paise": 100 }),
    );
    assert_eq!(bank.position().compensation.owed.0, 0);
}

#[test]
fn a_late_result_of_a_replaced_credit_is_for_that_credits_amount() {
    let mut bank = payment("ecom", 1000, "2026-12-01", "succeeded");
    bank.on("2026-12-02", [Raise(AmountMismatch, None), Uphold(None)]);
    bank.on("2026-12-02", [Step::TakeOffer(0), Step::ReportFailed(0)]);
    bank.recover(25_000);
    let mut taken = bank.clone();
    taken.act(1, TakeOffer).unwrap();
    for bank in [&mut bank, &mut taken] {
        bank.act(0, ReportPosted(posted(at("2026-12-02")))).unwrap();
        let principal = bank.position().principal;
        assert_eq!(
            (principal.instructed.0, principal.overpaid.0),
            (100_000, 25_000)
        );
    }
}

#[test]
fn a_late_neft_or_rtgs_earns_the_repo_rate_and_two_percent() {
    for (channel, rupees, begun, returned, interest) in [
        ("neft", 100_000, "2026-11-12", "2026-11-15", 6164),
        ("rtgs", 500_000, "2026-10-05", "2026-10-09", 40_411),
    ] {
        let mut bank = payment(channel, rupees, begun, "failed_debited");
        let mut reversed = bank.clone();
        bank.on(returned, [OpenUnasked, Uphold(None), PayAll]);
        reversed.reported(returned, "reversed");
        reversed.must(OpenUnasked);
        assert_eq!(
            [bank.compensation(), reversed.compensation()],
            [interest; 2]
        );
    }
}

#[test]
fn a_second_approval_counts_the_customers_last_24_hours() {
    let mut bank = Bank::with_fraud(4_900_000, "2026-12-01", "2026-12-02");
    bank.policy_mut().desk.second_approval_paise = Some(Paise(5_000_000));
    bank.must(Uphold(None));
    assert_eq!(bank.dispute().status, Upheld);
    bank.add_fraud(4_900_000, "2026-12-01");
    for (time, waits) in [
        ("2026-12-03T11:59:00", true),
        ("2026-12-03T12:01:00", false),
    ] {
        let mut bank = bank.clone();
        bank.on(time, [Step::CreditProvisionally(None)]);
        assert_eq!(bank.awaiting_approval().is_some(), waits);
    }
}

#[test]
fn compensation_that_a_debit_took_twice_is_given_back_beside_what_is_earned_again() {
    let mut bank = payment("imps", 2500, "2026-12-01", "failed_debited");
    bank.on(
        "2026-12-05",
        [Raise(FailedButDebited, None), Uphold(None), PayAll],
    );
    bank.reported("2026-12-02", "succeeded");
    bank.must(Step::Recover(RecoveryAction::Debit, None));
    bank.act(
        3,
        ReportPosted(already_posted(bank.now, Some(Paise(60_000)))),
    )
    .unwrap();
    bank.reported("2026-12-03", "failed_debited");
    let compensation = bank.position().compensation;
    assert_eq!(
        (compensation.paid.0, compensation.instructed.0),
        (-30_000, 30_000)
    );
}

#[test]
fn compensation_that_others_paid_before_the_case_was_opened_counts_towards_what_is_owed() {
    let mut bank = payment("upi_p2p", 2500, "2026-11-12", "failed_debited");
    bank.report(json!({ "compensation_paid_paise": 70_000 }));
    bank.report(json!({ "compensation_paid_paise": 10_000 }));
    bank.on("2026-11-22", [OpenUnasked, RunWorker, PayAll]);
    assert_eq!(bank.compensation(), 20_000);
}
