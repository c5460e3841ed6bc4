//! The one thing that a case needs next from whoever is looking at it, and what else they may do.
//! The API says what is allowed. This file only chooses what to put first.

use nivaran_api::PendingApproval;
use nivaran_api::domain::Action::{self, *};
use nivaran_api::domain::CreditStatus;

use super::loaded::Case;
use crate::describe::{actions, disputes, entries, recoveries};
use crate::pages::payments::flag_path;
use crate::pages::prelude::*;

#[derive(Default)]
pub struct NextStep {
    pub text: String,
    /// Someone's own words that go with it.
    pub quote: Option<String>,
    pub tone: Tone,
    /// A step that needs no form of its own.
    pub one_click: Option<OneClick>,
    pub buttons: Vec<Link>,
    pub others: Vec<Link>,
}

pub struct OneClick {
    pub label: &'static str,
    pub address: String,
    pub seen: String,
}

impl NextStep {
    pub fn of(case: &Case) -> Self {
        let dispute = case.dispute();
        let mut step = match &dispute.pending_approval {
            Some(proposal) => approval(case, proposal),
            None if disputes::is_unfinished(dispute) => undecided(case),
            None => decided(case),
        };
        step.others = others(case);
        step.others
            .retain(|other| step.buttons.iter().all(|button| button.href != other.href));
        step
    }

    fn saying(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
            ..Self::default()
        }
    }
}

const RECOVERIES: &[Action] = &[Debit, WriteOff, RecordRecovery];

/// A link to the form of each of these that is allowed.
fn links(case: &Case, actions: &[Action]) -> Vec<Link> {
    let allowed = actions.iter().filter(|&&it| case.dispute().allows(it));
    let link = |&action| {
        let (label, end) = actions::form_of(action)?;
        let seen = match action {
            Assign | HandBack => case.assignment_version(),
            _ => case.of_payment.version.clone(),
        };
        Some(case.visit.link_to_form(label, &case.path_of(end), &seen))
    };
    allowed.filter_map(link).collect()
}

/// Like [`links`], but as buttons. The first of `actions`, if it is allowed, is the primary one.
fn buttons(case: &Case, actions: &[Action]) -> Vec<Link> {
    let mut others = links(case, actions);
    let first = case
        .dispute()
        .allows(actions[0])
        .then(|| others.remove(0).primary());
    first.into_iter().chain(as_buttons(others)).collect()
}

fn approval(case: &Case, proposal: &PendingApproval) -> NextStep {
    let approver = entries::approver(proposal.awaits.known());
    let (dispute, proposed) = (case.dispute(), entries::proposed_by(proposal));
    // Whoever may decline another's proposal may also approve it, unless the rules now refuse it.
    let text = if dispute.allows(Decline) && !dispute.allows(Approve) && !case.own.proposed_by_you {
        format!(
            "{proposed} The facts have changed since. Decline it, so that it can be made again."
        )
    } else {
        format!("{proposed} It waits for {approver}.")
    };
    let mut buttons = buttons(case, &[Approve, Decline]);
    if let Some(decline) = buttons.last_mut().filter(|_| case.own.proposed_by_you) {
        decline.label = "Take the proposal back".into();
    }
    NextStep {
        buttons,
        quote: proposal.note.clone(),
        ..NextStep::saying(Tone::Waiting, text)
    }
}

fn undecided(case: &Case) -> NextStep {
    let dispute = case.dispute();
    if let Some(step) = after_failure(case).filter(|_| !dispute.payment_due) {
        return step;
    }
    let (tone, text, actions): (_, _, &[_]) = if dispute.payment_due {
        (
            Tone::Bad,
            "It was not decided in time, so the bank must pay. Uphold it.",
            &[Uphold],
        )
    } else if dispute.provisional_overdue && dispute.allows(CreditProvisionally) {
        (
            Tone::Bad,
            "The customer should have had provisional credit by now.",
            &[CreditProvisionally],
        )
    } else if dispute.assessment.is_none() && dispute.allows(Assess) {
        (Tone::Active, "Find out who bears the loss.", &[Assess])
    } else {
        (Tone::Active, "Decide the dispute.", &[Uphold, Reject])
    };
    if dispute.allows(Uphold) || dispute.allows(Reject) {
        return NextStep {
            buttons: buttons(case, actions),
            ..NextStep::saying(tone, text)
        };
    }
    let one_click = |text, action| NextStep {
        one_click: actions::form_of(action).map(|(label, end)| OneClick {
            label,
            address: case.visit.url_keeping_back(&case.path_of(end)),
            seen: case.assignment_version(),
        }),
        ..NextStep::saying(Tone::Active, text)
    };
    if dispute.allows(Take) {
        one_click("Nobody has this case.", Take)
    } else if is_assigned_to_viewer(case) && dispute.allows(Investigate) {
        one_click("Look into it.", Investigate)
    } else {
        NextStep::saying(
            Tone::Active,
            "It waits for a supervisor who did not raise it to decide.",
        )
    }
}

fn is_assigned_to_viewer(case: &Case) -> bool {
    case.dispute().assignee.as_ref() == Some(&case.visit.who.name)
}

fn as_buttons(links: Vec<Link>) -> Vec<Link> {
    links.into_iter().map(Link::button).collect()
}

fn after_failure(case: &Case) -> Option<NextStep> {
    let failure = case.dispute().failure.as_ref()?;
    let text = format!(
        "{} failed. Have the cause put right in core banking, which can then try again.",
        disputes::what_failed(failure)
    );
    let recoveries = case.failed_debit().map(|_| links(case, RECOVERIES));
    Some(NextStep {
        buttons: as_buttons(recoveries.unwrap_or_default()),
        quote: failure.failure_reason.clone(),
        ..NextStep::saying(Tone::Bad, text)
    })
}

fn decided(case: &Case) -> NextStep {
    let dispute = case.dispute();
    let debit = (case.of_payment.debits.iter()).find(|debit| {
        debit.dispute_id == *case.id()
            && (debit.status == CreditStatus::Instructed || debit.status == CreditStatus::Claimed)
    });
    let compensation = disputes::unpaid_compensation(dispute);
    let waits_to = |act: &str| {
        let text = format!("It waits for core banking to {act}.");
        NextStep::saying(Tone::Waiting, text)
    };
    if let Some(step) = after_failure(case) {
        step
    } else if let Some(overpaid) = recoveries::overpaid(&case.of_payment.position) {
        let text =
            format!("This payment is overpaid by {overpaid}. A supervisor must deal with it.");
        NextStep {
            buttons: as_buttons(links(case, RECOVERIES)),
            ..NextStep::saying(Tone::Bad, text)
        }
    } else if dispute.settled_at.is_none() {
        waits_to("pay the refund")
    } else if let Some(debit) = debit {
        waits_to(&format!("take {} back", debit.amount_paise))
    } else if compensation.is_positive() {
        waits_to(&format!("pay {compensation} compensation"))
    } else {
        NextStep::saying(Tone::Plain, "Nothing is left to do.")
    }
}

fn others(case: &Case) -> Vec<Link> {
    let (visit, dispute) = (case.visit, case.dispute());
    let mut actions = vec![
        Uphold,
        Reject,
        Assess,
        CreditProvisionally,
        ChangeReason,
        Reopen,
        Withdraw,
    ];
    // A finished case can be assigned too, but nobody needs that.
    if disputes::is_unfinished(dispute) {
        actions.push(Assign);
        actions.extend(is_assigned_to_viewer(case).then_some(HandBack));
    }
    let flag = visit.link_to_form("Flag for review", &flag_path(&dispute.txn_id), "");
    let export = visit.link("Download the case", &case.path_of("export"));
    let redact = visit.link_to_form("Redact", &case.path_of("redact"), "");
    (links(case, &actions).into_iter())
        .chain(visit.if_allowed(FLAG_TRANSACTION, flag))
        .chain(visit.if_allowed(EXPORT_DISPUTE, export))
        .chain(visit.if_allowed(REDACT_DISPUTE, redact))
        .chain(links(case, RECOVERIES))
        .collect()
}
