//! A dispute's timeline entries and proposals, in words.

use nivaran_api::domain::{Approver, DisputeStatus, EntryKind, Paise, RecoveryAction};
use nivaran_api::{PendingApproval, TimelineEntry};

use crate::view::parts::{Notice, Tone};
use crate::view::timeline::Moment;
use crate::web::fields::parse_enum;
use crate::words::refusals::reworded;
use crate::words::{self, label, phrase, sentence};

pub(super) fn text<'a>(entry: &'a TimelineEntry, name: &str) -> &'a str {
    entry.detail[name].as_str().unwrap_or_default()
}

pub(super) fn paise(entry: &TimelineEntry, name: &str) -> Paise {
    Paise(entry.detail[name].as_i64().unwrap_or(0))
}

/// Such as `Refund of ₹2,500.00`.
pub(super) fn money(entry: &TimelineEntry) -> String {
    let is_debit = entry.detail["debit_id"].is_string();
    let kind = if is_debit {
        "debit"
    } else {
        text(entry, "kind")
    };
    format!("{} of {}", label(kind), paise(entry, "amount_paise"))
}

/// When events-worker will reconsider an automatic reversal that it has postponed.
fn waits_until(entry: &TimelineEntry) -> Option<String> {
    text(entry, "waits_until").parse().ok().map(words::time)
}

pub fn approver(awaits: Option<Approver>) -> &'static str {
    match awaits {
        Some(Approver::Ombudsman) => "the ombudsman",
        _ => "a second supervisor",
    }
}

pub fn moment(entry: &TimelineEntry) -> Moment {
    use EntryKind::*;
    let actor = if entry.actor == "events-worker" {
        "automatic"
    } else {
        &entry.actor
    };
    // A person's own words are shown as they are.
    let remark = match (text(entry, "note"), text(entry, "why"), entry.kind.known()) {
        ("", "", _) => [text(entry, "reasoning"), text(entry, "reference")].concat(),
        _ if waits_until(entry).is_some() => "The switch may still reverse the payment.".into(),
        ("", why, Some(CreditFailed | DebitFailed | Redacted)) => why.to_owned(),
        ("", why, _) => sentence(&reworded(why)),
        (note, ..) => note.to_owned(),
    };
    Moment {
        headline: headline(entry),
        at: entry.at,
        actor: actor.into(),
        remark,
        tone: match entry.kind.known() {
            Some(CreditConfirmed | DebitConfirmed) => Tone::Good,
            Some(CreditFailed | DebitFailed | Breached | ProvisionalBreached) => Tone::Bad,
            _ => Tone::Plain,
        },
    }
}

fn headline(entry: &TimelineEntry) -> String {
    use EntryKind::*;
    let (to, amount) = (text(entry, "to"), paise(entry, "amount_paise"));
    let is_unfinished = |status| parse_enum(status).is_some_and(DisputeStatus::is_unfinished);
    let Some(kind) = entry.kind.known() else {
        return label(&entry.kind);
    };
    match kind {
        Raised => format!("Raised for {amount}"),
        StatusChanged if is_unfinished(to) && !is_unfinished(text(entry, "from")) => {
            "Reopened".into()
        }
        StatusChanged => label(to),
        TatStarted => "Clock started".into(),
        AutoReversed => "Reversed automatically".into(),
        AutoReversalDeclined => match waits_until(entry) {
            Some(time) => format!("Automatic reversal waits until {time}"),
            None => "Not reversed automatically".into(),
        },
        Reminder => "Due soon".into(),
        Breached => "Deadline passed".into(),
        AccountChanged => format!("Account set to {to}"),
        RefundedElsewhere => format!(
            "{} returned by others so far",
            paise(entry, "refunded_paise")
        ),
        CreditInstructed | DebitInstructed => format!("{} instructed", money(entry)),
        CreditClaimed | DebitClaimed => format!("{} picked up by core banking", money(entry)),
        CreditConfirmed => format!("{} paid", money(entry)),
        DebitConfirmed => format!("{} posted", money(entry)),
        CreditFailed | DebitFailed => format!("{} failed", money(entry)),
        CreditCancelled | DebitCancelled => format!("{} cancelled", money(entry)),
        CreditReleased => format!("{} made spendable", money(entry)),
        ProvisionalReminder => "Provisional credit due soon".into(),
        ProvisionalBreached => "Provisional credit overdue".into(),
        Assigned if to.is_empty() => "Handed back".into(),
        Assigned => format!("Assigned to {to}"),
        ReasonChanged => format!("Reason changed to {}", phrase(to)),
        ApprovalRequested => {
            let recovery = parse_enum(text(entry, "recovery"));
            let what = ruling(text(entry, "status"), recovery, amount);
            let approver = approver(parse_enum(text(entry, "awaits")));
            match text(entry, "proposed_by") {
                proposer if proposer.is_empty() || proposer == entry.actor => {
                    format!("Proposed to {what}, if {approver} approves")
                }
                proposer => format!("The proposal of {proposer} to {what} goes to {approver}"),
            }
        }
        EvidenceAdded => format!("Evidence added: {}", text(entry, "name")),
        ShareChanged => format!(
            "Small-value compensation is now {}",
            paise(entry, "small_value_paise")
        ),
        Recovery => {
            let outcome = match parse_enum(text(entry, "action")) {
                Some(RecoveryAction::Debit) => "to be debited",
                Some(RecoveryAction::WriteOff) => "written off",
                Some(RecoveryAction::Recovered) => "recovered by hand",
                None => "dealt with",
            };
            format!("Overpayment of {amount} {outcome}")
        }
        Note | Approved | ApprovalDeclined | Redacted | Assessed | CalendarIncomplete => {
            label(kind)
        }
    }
}

/// Such as `uphold for ₹2,500.00`.
pub fn proposal(proposal: &PendingApproval) -> String {
    let recovery = proposal.recovery.as_ref().and_then(|it| it.known());
    let status = proposal.status.to_string();
    ruling(&status, recovery, proposal.amount_paise)
}

/// Such as `asha proposes to reject.`
pub fn proposed_by(pending: &PendingApproval) -> String {
    format!("{} proposes to {}.", pending.proposed_by, proposal(pending))
}

pub fn waits(pending: &PendingApproval) -> Notice {
    Notice::waiting(format!(
        "The proposal to {} waits for approval. Nothing takes effect until then.",
        proposal(pending)
    ))
}

/// What is proposed, such as `reject`. A recovery is named by its action, because it does not
/// change the dispute's status. Any other proposal is named by the status that it leads to.
fn ruling(status: &str, action: Option<RecoveryAction>, amount: Paise) -> String {
    match (action, status) {
        (Some(action), _) => recovery(action, amount),
        (None, "rejected") => "reject".into(),
        (None, "upheld") => format!("uphold for {amount}"),
        (None, _) => format!("credit {amount} provisionally"),
    }
}

/// Such as `write off ₹2,500.00`.
pub fn recovery(action: RecoveryAction, amount: Paise) -> String {
    match action {
        RecoveryAction::Debit => format!("debit {amount}"),
        RecoveryAction::WriteOff => format!("write off {amount}"),
        RecoveryAction::Recovered => format!("record {amount} as recovered"),
    }
}
