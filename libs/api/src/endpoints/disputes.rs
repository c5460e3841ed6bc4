//! Raising disputes, reading them and acting on them.

use super::*;

endpoints! {
    tag = "disputes";

    /// Raise a dispute
    ///
    /// The deadline is in the answer. The clock, the timers and any automatic reversal follow in a
    /// moment, and show in the timeline.
    RAISE_DISPUTE: Endpoint<(), Body<NewDispute>, Dispute> = post("/v1/disputes")
        .roles(&Action::Raise)
        .writes(Required)
        .conditional(CASE_CHANGED)
        .may_refuse(&[
            NOT_FOUND, DISPUTE_ALREADY_OPEN, NOTHING_DEBITED, ALREADY_REFUNDED, TRANSACTION_UNKNOWN,
            AMOUNT_EXCEEDS_REMAINING,
        ])
        .answers(201, "The dispute")
        .gives_location();

    /// Read a dispute
    GET_DISPUTE: Endpoint<DisputeId, (), Dispute> = get("/v1/disputes/{dispute_id}")
        .roles(&Role::CASE_READERS)
        .open_to_customers()
        .answers(200, "The dispute");

    /// List disputes
    ///
    /// Newest first. With `sort=due`, `overdue=true`, `due_before`, `settled=false` or `assignee`,
    /// soonest due first.
    LIST_DISPUTES: Endpoint<(), Query<DisputeQuery>, Page<Dispute>> = get("/v1/disputes")
        .roles(&Role::CASE_READERS)
        .open_to_customers()
        .answers_page();

    /// Read a dispute's timeline
    ///
    /// Oldest first. Entries are only ever added, and only a redaction changes one.
    GET_TIMELINE: Endpoint<DisputeId, Query<PageQuery>, Page<TimelineEntry>> =
        get("/v1/disputes/{dispute_id}/timeline")
        .roles(&Role::CASE_READERS)
        .open_to_customers()
        .answers_page();

    /// Add a note to a dispute
    ADD_NOTE: Endpoint<DisputeId, Body<NewNote>, TimelineEntry> =
        post("/v1/disputes/{dispute_id}/notes")
        .roles(&Action::Note)
        .writes(Honoured)
        .answers(201, "The timeline entry");

    /// Read a payment with its position, disputes, credits and debits
    GET_CASE: Endpoint<TxnId, (), PaymentCase> = get("/v1/transactions/{txn_id}/case")
        .roles(&Role::CASE_READERS)
        .id_example("UPI-631609140322")
        .answers(200, "The case");

    /// See what a change would do, without making it
    ///
    /// It needs the role that the change needs, and is refused as the change would be. What the
    /// worker does afterwards, such as an automatic reversal, is not in it.
    PREVIEW_CHANGE: Endpoint<(), Body<PreviewRequest>, Preview> = post("/v1/previews")
        .roles(&[Agent, Supervisor, Ombudsman])
        .requires_body()
        .repeatable()
        .conditional(CASE_CHANGED)
        .may_refuse(&[
            OWN_DISPUTE, NOT_FOUND, DISPUTE_ALREADY_OPEN, INVALID_TRANSITION, UNEXPECTED_STATUS,
            CANNOT_WITHDRAW, PAYMENT_DUE, FRAUD_UNASSESSED, NOTHING_TO_RECOVER, APPROVAL_PENDING,
            NOTHING_TO_APPROVE, PROPOSAL_OUTDATED, REFUND_UNDER_WAY, NOT_UNAUTHORISED,
            NOTHING_DEBITED, ALREADY_REFUNDED, TRANSACTION_UNKNOWN, AMOUNT_EXCEEDS_REMAINING,
        ])
        .answers(200, "What would happen");

    /// Take the next case
    ///
    /// It gives the caller the unfinished dispute that nobody has and that is due soonest. The
    /// cases of someone who can no longer sign in count as free. Send an `Idempotency-Key`, or a
    /// retry takes a second one.
    TAKE_NEXT_DISPUTE: Endpoint<(), Empty, Option<Dispute>> = post("/v1/disputes/next")
        .roles(&Action::Take)
        .writes(Honoured)
        .answers_with::<Dispute>(200, "The dispute, which is now yours")
        .answers_nothing("No case is free");

    /// Take, hand back or assign a case
    ///
    /// An agent may take a case that nobody has, and hand back their own. A supervisor may give any
    /// case to any agent or supervisor.
    ASSIGN_DISPUTE: Endpoint<DisputeId, Body<Assignment>, Dispute> =
        post("/v1/disputes/{dispute_id}/assignment")
        .roles(&Action::Take)
        .writes(Honoured)
        .may_refuse(&[ALREADY_ASSIGNED])
        .answers(200, "The dispute");

    /// Move a dispute on
    ///
    /// A customer may withdraw it, and an agent also investigate it. A supervisor may also uphold
    /// or reject one that someone else raised. Upholding instructs the credit, unless the bank has
    /// it wait for approval. Once a rejection or a partial uphold has been proposed, only the
    /// customer, or a supervisor with a note, may withdraw.
    TRANSITION_DISPUTE: Endpoint<DisputeId, Body<Transition>, Dispute> =
        post("/v1/disputes/{dispute_id}/transitions")
        .roles(&Action::Withdraw)
        .writes(Honoured)
        .conditional(CASE_CHANGED)
        .may_refuse(&[
            OWN_DISPUTE, INVALID_TRANSITION, UNEXPECTED_STATUS, CANNOT_WITHDRAW, PAYMENT_DUE,
            FRAUD_UNASSESSED, APPROVAL_PENDING, NOTHING_DEBITED, ALREADY_REFUNDED,
            AMOUNT_EXCEEDS_REMAINING,
        ])
        .answers(200, "The dispute")
        .answers(202, "The decision waits in `pending_approval`");

    /// Approve or decline a decision that waits
    ///
    /// It needs the role that `pending_approval.awaits` names, and a person who neither raised the
    /// dispute nor had a part in the decision. An approval checks the facts again. The decision
    /// then takes effect, or goes on to the ombudsman. Its proposer may always decline it.
    APPROVE_DECISION: Endpoint<DisputeId, Body<Approval>, Dispute> =
        post("/v1/disputes/{dispute_id}/approval")
        .roles(&Action::Approve)
        .writes(Honoured)
        .conditional(CASE_CHANGED)
        .may_refuse(&[
            OWN_DISPUTE, NOTHING_TO_APPROVE, PROPOSAL_OUTDATED, PAYMENT_DUE, FRAUD_UNASSESSED,
            NOTHING_TO_RECOVER, NOTHING_DEBITED, ALREADY_REFUNDED, AMOUNT_EXCEEDS_REMAINING,
        ])
        .answers(200, "The dispute");

    /// Reopen a finished dispute
    ///
    /// It returns to `investigating` with its first deadline, and its unclaimed principal,
    /// provisional credit and debit are cancelled. The worker then reverses nothing on the
    /// transaction until that has a new status.
    REOPEN_DISPUTE: Endpoint<DisputeId, Body<NewNote>, Dispute> =
        post("/v1/disputes/{dispute_id}/reopen")
        .roles(&Action::Reopen)
        .writes(Honoured)
        .conditional(CASE_CHANGED)
        .may_refuse(&[OWN_DISPUTE, INVALID_TRANSITION, REFUND_UNDER_WAY, DISPUTE_ALREADY_OPEN])
        .answers(200, "The dispute");

    /// Give an unfinished dispute another reason
    ///
    /// It gets that reason's deadline, counted from the first complaint, and the worker checks
    /// again whether to reverse it automatically. A failure reason claims all that remains.
    CHANGE_REASON: Endpoint<DisputeId, Body<ReasonChange>, Dispute> =
        post("/v1/disputes/{dispute_id}/reason")
        .roles(&Action::ChangeReason)
        .writes(Honoured)
        .conditional(CASE_CHANGED)
        .may_refuse(&[INVALID_TRANSITION, APPROVAL_PENDING, PAYMENT_DUE])
        .answers(200, "The dispute");

    /// Assess who bears an unauthorised payment
    ///
    /// It moves no money, and is safe to repeat. An uphold without an amount then grants
    /// `refund_paise`. The account's type and `cross_border` may set or move the dispute's
    /// deadlines.
    ASSESS_DISPUTE: Endpoint<DisputeId, Body<Findings>, Assessment> =
        put("/v1/disputes/{dispute_id}/assessment")
        .roles(&Action::Assess)
        .writes(Ignored)
        .conditional(CASE_CHANGED)
        .may_refuse(&[NOT_UNAUTHORISED, INVALID_TRANSITION, APPROVAL_PENDING])
        .answers(200, "The assessment");

    /// Credit an unauthorised payment ahead of the decision
    ///
    /// The credit is value-dated to the payment. An uphold pays only what it left. A rejection or a
    /// smaller uphold cancels it, or instructs a debit once it is claimed.
    CREDIT_PROVISIONALLY: Endpoint<DisputeId, Body<NewProvisionalCredit>, ProvisionalOutcome> =
        post("/v1/disputes/{dispute_id}/provisional-credit")
        .roles(&Action::CreditProvisionally)
        .writes(Honoured)
        .conditional(CASE_CHANGED)
        .may_refuse(&[
            OWN_DISPUTE, NOT_UNAUTHORISED, INVALID_TRANSITION, APPROVAL_PENDING, NOTHING_DEBITED,
            ALREADY_REFUNDED, AMOUNT_EXCEEDS_REMAINING,
        ])
        .answers_with::<Credit>(201, "The credit")
        .answers_with::<Dispute>(202, "It waits in `pending_approval`, or the customer holds that money already");
}

endpoints! {
    tag = "events";

    /// List the events about a payment
    ///
    /// Newest first: its own, and those of its disputes, postings and flags.
    LIST_PAYMENT_EVENTS: Endpoint<TxnId, Query<PageQuery>, Page<EventRecord>> =
        get("/v1/transactions/{txn_id}/events")
        .roles(&[Operator])
        .id_example("UPI-631609140322")
        .answers_page();
}
