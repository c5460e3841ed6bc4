//! One dispute: its page here, and a file for each kind of thing that staff do with it.

mod assess;
mod decide;
pub mod files;
mod loaded;
mod next_step;
mod recover;
mod redact;
mod work;

use nivaran_api::domain::time::{ist_date, last_day};
use nivaran_api::domain::{
    Action, CreditKind, CreditStatus, DisputeId, Origin, Paise, RecoveryAction, Refusal,
};
use nivaran_api::{Assessment, Evidence};

use self::loaded::Case;
use self::next_step::NextStep;
use super::payments::own_flag;
use crate::describe::{actions, complaints, disputes, entries, money, payments};
use crate::pages::prelude::*;

#[derive(Template)]
#[template(path = "case.html")]
struct CasePage {
    frame: Frame,
    standing: Cell,
    figures: Vec<Figure>,
    next: NextStep,
    description: Option<String>,
    timeline: Timeline,
    position: Table,
    money: Table,
    other_disputes: Table,
    assessment: Option<Facts>,
    payment: Facts,
    record: Facts,
    evidence: Facts,
    /// Where a note and a file go, for someone who may add them.
    note_and_file: Option<(String, String)>,
    max_file_bytes: usize,
}

pub async fn show(visit: Visit, Path(dispute_id): Path<DisputeId>) -> PageResult {
    let case = Case::load(&visit, &dispute_id).await?;
    let dispute = case.dispute();
    let (timeline, evidence) =
        tokio::join!(visit.api.all(GET_TIMELINE.at(&dispute_id)), case.evidence());
    let (timeline, evidence) = (timeline?, evidence?);

    let amount = if disputes::is_granted_in_part(dispute) {
        format!("{} of {}", dispute.granted_paise, dispute.amount_paise)
    } else {
        dispute.amount_paise.to_string()
    };
    let address = |action| visit.url_keeping_back(&case.path_of(action));
    render(&CasePage {
        frame: visit.frame(format!("{} · {amount}", label(&dispute.reason_code))),
        standing: disputes::standing(dispute),
        figures: figures(&case),
        next: NextStep::of(&case),
        description: dispute.description.clone(),
        timeline: Timeline {
            moments: timeline.iter().map(entries::moment).collect(),
        },
        position: money::position(&case.of_payment),
        money: money::table(&case.of_payment, Some(&dispute_id)),
        other_disputes: payments::dispute_table(&visit, case.other_disputes())
            .heading("Other disputes on this payment"),
        assessment: dispute.assessment.as_ref().map(assessment),
        payment: payments::facts(&visit, case.payment())
            .text("Left to dispute", case.of_payment.remaining_paise)
            .optional("You flagged it", own_flag(&visit, &dispute.txn_id).await?),
        record: record(&case),
        evidence: evidence.iter().fold(Facts::default(), |facts, file| {
            with_file(&case, facts, file)
        }),
        note_and_file: visit
            .may(ADD_NOTE)
            .then(|| (address("note"), address("evidence"))),
        max_file_bytes: nivaran_api::domain::Evidence::MAX_BYTES,
    })
}

pub async fn act(
    visit: Visit,
    Path((dispute_id, action)): Path<(DisputeId, String)>,
) -> PageResult {
    let case = &Case::load(&visit, &dispute_id).await?;
    if action == "redact" {
        return redact::run(case).await;
    }
    let action = actions::at_path(&action).ok_or_else(PageError::not_found)?;
    if !action.roles().iter().any(|&role| visit.who.has(role)) {
        let roles = action.roles();
        let refusal = Refusal::NeedsOneOf { roles };
        return Err(PageError::forbidden(refusal.to_string()));
    }
    let recover = async |action| form::run(&visit, &recover::Recover { case, action }).await;
    match action {
        Action::Assess => form::run(&visit, &assess::Assess(case)).await,
        Action::Note | Action::Take | Action::HandBack | Action::Assign | Action::Investigate => {
            work::run(case, action).await
        }
        Action::Uphold
        | Action::Reject
        | Action::Withdraw
        | Action::Approve
        | Action::Decline
        | Action::CreditProvisionally
        | Action::Reopen
        | Action::ChangeReason => form::run(&visit, &decide::Decide { case, action }).await,
        Action::Debit => recover(RecoveryAction::Debit).await,
        Action::WriteOff => recover(RecoveryAction::WriteOff).await,
        Action::RecordRecovery => recover(RecoveryAction::Recovered).await,
        // Their forms have addresses of their own.
        Action::Raise | Action::AddEvidence => Err(PageError::not_found()),
    }
}

fn figures(case: &Case) -> Vec<Figure> {
    let dispute = case.dispute();
    let instructed: Paise = (case.of_payment.credits.iter())
        .filter(|it| it.dispute_id == dispute.dispute_id && it.kind != CreditKind::Compensation)
        .filter(|it| it.status != CreditStatus::Confirmed && it.status != CreditStatus::Cancelled)
        .map(|it| it.amount_paise)
        .sum();
    let compensation = disputes::unpaid_compensation(dispute);
    let owed = instructed + compensation;
    let note_if = |amount: Paise, text| amount.is_positive().then_some(text);
    let paid_compensation = dispute.compensation_paid_paise;
    let (granted, paid_note) = if disputes::is_unfinished(dispute) {
        let note = note_if(dispute.paid_paise, "provisionally".into());
        ("Undecided".into(), note)
    } else {
        let note = format!("and {paid_compensation} compensation");
        (
            dispute.granted_paise.to_string(),
            note_if(paid_compensation, note),
        )
    };
    let owed_note = note_if(compensation, format!("{compensation} of it compensation"));
    vec![
        Figure::new("Claimed", dispute.amount_paise),
        Figure::new("Granted", granted),
        Figure::new("Paid", dispute.paid_paise).note(paid_note.unwrap_or_default()),
        Figure::new("Still owed", owed)
            .note(owed_note.unwrap_or_default())
            .tone_if(owed.is_positive(), Tone::Waiting)
            .tone_if(owed.is_positive() && dispute.failure.is_some(), Tone::Bad),
        Figure::new("Last day", disputes::last_day_of(dispute))
            .note(disputes::time_left(dispute))
            .tone_if(dispute.overdue, Tone::Bad),
        Figure::new("With", dispute.assignee.as_deref().unwrap_or("Nobody")),
    ]
}

fn record(case: &Case) -> Facts {
    let visit = case.visit;
    let dispute = case.dispute();
    let raised_by = if dispute.origin == Origin::Automatic {
        "The bank, with no complaint"
    } else {
        &dispute.created_by
    };
    let complaint = (dispute.complaint_id.as_ref())
        .map(|id| Cell::new(id).link(visit.url(&complaints::path(id))));
    let trace = (dispute.trace_id.as_ref()).and_then(|id| visit.trace_link(id));
    let trace = trace.map(|href| Cell::new("Open the trace").link(href));
    let rule = disputes::rule_in_words(&case.own, case.payment());
    Facts::default()
        .text("Due", capitalised(rule))
        .optional(
            "Provisional credit by",
            dispute.provisional_due_at.map(last_day).map(words::day),
        )
        .text("Complained", words::time(dispute.complained_at))
        .text("Raised by", raised_by)
        .cell("Reference", Cell::default().note(&dispute.dispute_id))
        .cell("Complaint", complaint.unwrap_or_default())
        .cell("Trace", trace.unwrap_or_default())
}

fn assessment(found: &Assessment) -> Facts {
    let refund = match found.refund_paise {
        Some(amount) => amount.to_string(),
        None => "The bank's own policy decides".into(),
    };
    Facts::default()
        .text("At fault", label(&found.cause))
        .text("Bank refunds", refund)
        .optional("Customer bears", found.customer_bears_paise)
        .text("Why", &found.reasoning)
        .text(
            "Assessed",
            format!("{} · {}", words::time(found.assessed_at), found.assessed_by),
        )
}

fn with_file(case: &Case, facts: Facts, file: &Evidence) -> Facts {
    let download = case
        .visit
        .url(&case.path_of(&format!("evidence/{}", url_encode(&file.evidence_id))));
    let size = format!(
        "{} kB · {}",
        file.size_bytes.unsigned_abs().div_ceil(1000),
        file.added_by
    );
    let cell = Cell::new(&file.name)
        .link(file.redacted_at.is_none().then_some(download))
        .note(size);
    facts.cell(words::day(ist_date(file.added_at)), cell)
}
