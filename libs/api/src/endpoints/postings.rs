//! What core banking posts, and the recovery of what is overpaid.

use super::*;

endpoints! {
    tag = "postings";

    /// Claim what is due to be posted
    ///
    /// Credits, debits and releases of holds. Pollers that ask at once get different ones. A
    /// posting that has failed is offered again after a pause, and so is one that gets no result.
    /// So the ledger must refuse a `ledger_key` that it has already.
    CLAIM_POSTINGS: Endpoint<(), Body<PostingClaim>, ClaimedPostings> = post("/v1/postings/claim")
        .roles(&[Feed])
        .writes(Honoured)
        .answers(200, "These are yours to post");

    /// Say what became of claimed postings
    ///
    /// Each item gets its own result, and one that is refused does not stop the others. Saying the
    /// same again is harmless. The body may have 1 MiB.
    RECORD_RESULTS: Endpoint<(), Body<PostingResults>, RecordedResults> =
        post("/v1/postings/results")
        .roles(&[Feed])
        .writes(Honoured)
        .takes_batches()
        .answers(200, "What came of each");

    /// List postings
    ///
    /// Oldest first: credits of every kind, debits, and releases of holds.
    LIST_POSTINGS: Endpoint<(), Query<PostingQuery>, Page<Posting>> = get("/v1/postings")
        .roles(&Role::CASE_READERS_AND_FEED)
        .answers_page();
}

endpoints! {
    tag = "credits";

    /// List credits
    ///
    /// Oldest first. A poller starts each round from the first page, since a credit can commit
    /// behind a cursor.
    LIST_CREDITS: Endpoint<(), Query<CreditQuery>, Page<Credit>> = get("/v1/credits")
        .roles(&Role::CASE_READERS_AND_FEED)
        .open_to_customers()
        .answers_page();

    /// Read a credit
    GET_CREDIT: Endpoint<PostingId, (), Credit> = get("/v1/credits/{credit_id}")
        .roles(&Role::CASE_READERS_AND_FEED)
        .open_to_customers()
        .answers(200, "The credit");

    /// Claim a credit, before paying it
    ///
    /// Only one claim succeeds. Send an `Idempotency-Key`: without one, the retry of a claim whose
    /// answer was lost gets 409 like any other poller's.
    CLAIM_CREDIT: Endpoint<PostingId, Empty, Credit> = post("/v1/credits/{credit_id}/claim")
        .roles(&[Feed])
        .writes(Honoured)
        .may_refuse(&[CREDIT_ALREADY_CLAIMED, CREDIT_ALREADY_CONFIRMED, CREDIT_CANCELLED])
        .answers(200, "The credit is yours to pay");

    /// Confirm that a claimed credit was paid
    ///
    /// Confirming again with the same reference and time is harmless.
    CONFIRM_CREDIT: Endpoint<PostingId, Body<CreditConfirmation>, Credit> =
        post("/v1/credits/{credit_id}/confirm")
        .roles(&[Feed])
        .writes(Honoured)
        .may_refuse(&[CREDIT_NOT_CLAIMED, CREDIT_CANCELLED, REFERENCE_CONFLICT])
        .answers(200, "The credit");

    /// Report that a claimed credit could not be paid
    ///
    /// It can be claimed again, and the clock runs on. If it is no longer owed in full, it is
    /// cancelled, and what is still owed is instructed as a new credit.
    FAIL_CREDIT: Endpoint<PostingId, Body<CreditFailure>, Credit> =
        post("/v1/credits/{credit_id}/fail")
        .roles(&[Feed])
        .writes(Honoured)
        .may_refuse(&[
            CREDIT_ALREADY_CLAIMED, CREDIT_NOT_CLAIMED, CREDIT_CANCELLED, CREDIT_ALREADY_CONFIRMED,
        ])
        .answers(200, "The credit");
}

endpoints! {
    tag = "debits";

    /// List debits
    ///
    /// Oldest first. A poller starts each round from the first page, as it does for credits.
    LIST_DEBITS: Endpoint<(), Query<PostingQuery>, Page<Debit>> = get("/v1/debits")
        .roles(&Role::CASE_READERS_AND_FEED)
        .answers_page();

    /// Read a debit
    GET_DEBIT: Endpoint<PostingId, (), Debit> = get("/v1/debits/{debit_id}")
        .roles(&Role::CASE_READERS_AND_FEED)
        .answers(200, "The debit");

    /// Claim a debit, before posting it
    ///
    /// Only one claim succeeds, and none until the credit that it takes back is confirmed. Send an
    /// `Idempotency-Key`, as for a credit.
    CLAIM_DEBIT: Endpoint<PostingId, Empty, Debit> = post("/v1/debits/{debit_id}/claim")
        .roles(&[Feed])
        .writes(Honoured)
        .may_refuse(&[
            DEBIT_ALREADY_CLAIMED, DEBIT_ALREADY_CONFIRMED, DEBIT_CANCELLED, DEBIT_WAITS,
        ])
        .answers(200, "The debit is yours to post");

    /// Confirm that a claimed debit was posted
    ///
    /// Confirming again with the same reference and time is harmless.
    CONFIRM_DEBIT: Endpoint<PostingId, Body<DebitConfirmation>, Debit> =
        post("/v1/debits/{debit_id}/confirm")
        .roles(&[Feed])
        .writes(Honoured)
        .may_refuse(&[DEBIT_NOT_CLAIMED, DEBIT_CANCELLED, REFERENCE_CONFLICT])
        .answers(200, "The debit");

    /// Report that a claimed debit could not be posted
    ///
    /// It can be claimed again, unless it is no longer to be made.
    FAIL_DEBIT: Endpoint<PostingId, Body<CreditFailure>, Debit> = post("/v1/debits/{debit_id}/fail")
        .roles(&[Feed])
        .writes(Honoured)
        .may_refuse(&[
            DEBIT_ALREADY_CLAIMED, DEBIT_ALREADY_CONFIRMED, DEBIT_CANCELLED, DEBIT_NOT_CLAIMED,
        ])
        .answers(200, "The debit");
}

endpoints! {
    tag = "recoveries";

    /// List the payments that are overpaid
    ///
    /// By their ids. On each, money has been paid that is not owed, and nobody has dealt with it.
    LIST_RECOVERIES: Endpoint<(), Query<PageQuery>, Page<Recovery>> = get("/v1/recoveries")
        .roles(&[Supervisor, Analyst, Auditor])
        .answers_page();

    /// Have core banking take an overpayment back
    ///
    /// It instructs a debit, unless it must wait for a second supervisor.
    DEBIT_RECOVERY: RecoveryEndpoint =
        ruling_on_recovery("/v1/recoveries/{txn_id}/debit", &Action::Debit);

    /// Let the customer keep an overpayment
    ///
    /// It can also end a debit that is not claimed, such as one that keeps failing.
    WRITE_OFF_RECOVERY: RecoveryEndpoint =
        ruling_on_recovery("/v1/recoveries/{txn_id}/write-off", &Action::WriteOff);

    /// Record that an overpayment was recovered by hand
    ///
    /// It can also end a debit that is not claimed, such as one that keeps failing.
    RECORD_RECOVERY: RecoveryEndpoint =
        ruling_on_recovery("/v1/recoveries/{txn_id}/recovered", &Action::RecordRecovery);
}

type RecoveryEndpoint = Endpoint<TxnId, Body<RecoveryRequest>, Recovery>;

const fn ruling_on_recovery(path: &'static str, action: &'static Action) -> RecoveryEndpoint {
    nivaran_wire::endpoint::post(path)
        .roles(action)
        .writes(Honoured)
        .conditional(CASE_CHANGED)
        .id_example("UPI-631609140322")
        .may_refuse(&[
            OWN_DISPUTE,
            NOTHING_TO_RECOVER,
            APPROVAL_PENDING,
            AMOUNT_EXCEEDS_REMAINING,
        ])
        .answers(200, "What is left to recover")
        .answers(202, "It waits in `pending_approval`")
}

/// The recovery endpoint for `action`.
pub fn recovery(action: RecoveryAction) -> RecoveryEndpoint {
    match action {
        RecoveryAction::Debit => DEBIT_RECOVERY,
        RecoveryAction::WriteOff => WRITE_OFF_RECOVERY,
        RecoveryAction::Recovered => RECORD_RECOVERY,
    }
}
