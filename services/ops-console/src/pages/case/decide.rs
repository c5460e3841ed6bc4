//! The steps that end a case, reopen it or move its money. core-api previews each, so the page that
//! confirms one shows what the rules will really do.

use nivaran_api::domain::{
    Action, Approval, DisputeStatus, PaymentStatus, Reason, ReasonChange, Transition,
};
use nivaran_api::{Dispute, NewNote, NewProvisionalCredit, PreviewRequest, ProvisionalOutcome};

use super::loaded::Case;
use crate::describe::{disputes, entries, previews, recoveries};
use crate::pages::prelude::*;
use crate::pages::raise::reason_field;

const PROVISIONAL_HINT: &str =
    "Leave it blank to credit all that is claimed and that the customer does not hold yet.";

pub struct Decide<'a> {
    pub case: &'a Case<'a>,
    pub action: Action,
}

impl Decide<'_> {
    /// What was typed, as the API takes it.
    fn request(&self, typed: &Fields) -> PageResult<PreviewRequest> {
        let note = typed.optional("note");
        let amount_paise = typed.amount("amount_paise")?;
        let transition = |status| {
            Some(Transition {
                status,
                note: note.clone(),
                expected_status: None,
                amount_paise,
            })
        };
        let mut request = PreviewRequest::default();
        match self.action {
            Action::Uphold => request.transition = transition(DisputeStatus::Upheld),
            Action::Reject => request.transition = transition(DisputeStatus::Rejected),
            Action::Withdraw => request.transition = transition(DisputeStatus::Withdrawn),
            // `proposed_at` is not needed: a different proposal changes the case's version, which
            // is sent as `If-Match`.
            Action::Approve | Action::Decline => {
                let approve = self.action == Action::Approve;
                request.approval = Some(Approval {
                    approve,
                    note,
                    proposed_at: None,
                });
            }
            Action::CreditProvisionally => {
                request.provisional_credit = Some(NewProvisionalCredit { amount_paise })
            }
            Action::Reopen => request.reopen = note.map(|note| NewNote { note }),
            _ => {
                let reason_code = typed.choice("reason_code")?;
                request.reason = note.map(|note| ReasonChange { reason_code, note });
            }
        }
        Ok(request)
    }

    fn uphold_hint(&self) -> String {
        let dispute = self.case.dispute();
        let assessed = dispute
            .assessment
            .as_ref()
            .filter(|_| !dispute.payment_due)
            .and_then(|found| found.refund_paise);
        match assessed {
            Some(refund) if !refund.is_positive() => {
                "The assessment gives no refund. Type an amount to grant one all the same.".into()
            }
            Some(refund) => {
                format!("Leave it blank to grant the {refund} that the assessment gives.")
            }
            None => "Leave it blank to grant all that is claimed and not yet returned.".into(),
        }
    }

    /// The first sentence of the confirmation page, and the label of its button.
    fn headline(&self, after: &Dispute) -> (String, String) {
        let before = self.case.dispute();
        let proposed = after.pending_approval.as_ref();
        let granted = proposed.map_or(after.granted_paise, |proposal| proposal.amount_paise);
        let (claimed, last_day) = (after.amount_paise, disputes::last_day_of(after));
        match (self.action, proposed) {
            (Action::Uphold | Action::Reject | Action::CreditProvisionally, Some(proposal)) => {
                let what = entries::proposal(proposal);
                let payee = self.case.payee();
                (
                    format!("You propose to {what}, on the {claimed} that {payee} claims."),
                    format!("Propose to {what}"),
                )
            }
            (Action::Uphold, _) => (
                format!("The dispute will be upheld for {granted} of the {claimed} claimed."),
                format!("Uphold for {granted}"),
            ),
            (Action::Reject, _) => (
                format!("The claim for {claimed} will be rejected."),
                "Reject the dispute".into(),
            ),
            (Action::Withdraw, _) => (
                format!(
                    "The claim for {claimed} will be withdrawn. Only a supervisor can reopen it."
                ),
                "Withdraw the dispute".into(),
            ),
            (Action::Approve | Action::Decline, _) => {
                let what = (before.pending_approval.as_ref())
                    .map(entries::proposal)
                    .unwrap_or_default();
                if self.action == Action::Approve {
                    (
                        format!("You approve the proposal to {what}."),
                        format!("Approve: {what}"),
                    )
                } else {
                    (
                        format!("The proposal to {what} will be dropped."),
                        "Decline the proposal".into(),
                    )
                }
            }
            (Action::CreditProvisionally, _) => (
                "The dispute stays undecided.".into(),
                "Give the provisional credit".into(),
            ),
            (Action::Reopen, _) => (
                format!("It will be investigated again, with its first last day, {last_day}."),
                "Reopen the dispute".into(),
            ),
            _ => (
                format!(
                    "It will claim {claimed} as {}, and its last day will be {last_day}.",
                    phrase(&after.reason_code)
                ),
                "Change the reason".into(),
            ),
        }
    }

    /// Consequences that the dry run's timeline entries do not show.
    fn side_effects(&self, after: &Dispute) -> Vec<String> {
        let before = self.case.dispute();
        let mut effects = Vec::new();
        if before.assessment.is_some() && after.assessment.is_none() {
            effects.push("Its assessment is dropped.".into());
        }
        if self.may_lead_to_reversal(after) {
            effects.push(format!(
                "If that makes it eligible, {} is refunded to {} with no further step.",
                after.amount_paise,
                self.case.payee()
            ));
        }
        let in_full = after.amount_paise.min(self.case.of_payment.remaining_paise);
        let is_adverse = (after.pending_approval.as_ref()).is_some_and(|proposal| {
            self.action == Action::Reject
                || (self.action == Action::Uphold && proposal.amount_paise < in_full)
        });
        if is_adverse && self.case.payment().status == PaymentStatus::FailedDebited {
            effects.push(
                "From now on the payment is not reversed automatically, \
                 even if the proposal is declined."
                    .into(),
            );
        }
        effects
    }

    fn may_lead_to_reversal(&self, after: &Dispute) -> bool {
        self.action == Action::ChangeReason && after.reason_code == Reason::FailedButDebited
    }

    fn outcome(&self, after: &Dispute) -> Notice {
        if let Some(proposal) = &after.pending_approval {
            return entries::waits(proposal);
        }
        let answered = self.case.dispute().pending_approval.as_ref();
        let recovery = answered.and_then(|proposal| proposal.recovery.as_ref()?.known());
        if let Some(action) = recovery.filter(|_| self.action == Action::Approve) {
            return Notice::good(recoveries::done(action));
        }
        Notice::good(match (self.action, after.status.known()) {
            (Action::Decline, _) => "The proposal is declined.".into(),
            (Action::Reopen, _) => "The dispute is reopened.".into(),
            (Action::CreditProvisionally, _) => {
                "The customer keeps the credit that they hold.".into()
            }
            (Action::ChangeReason, _) => {
                format!("The reason is now {}.", phrase(&after.reason_code))
            }
            (_, Some(DisputeStatus::Upheld)) => format!(
                "{} for {}.",
                disputes::status_in_words(after),
                after.granted_paise
            ),
            (Action::Approve, Some(status)) if status.is_unfinished() => {
                "The provisional credit is approved, and instructed.".into()
            }
            _ => format!("The dispute is {}.", phrase(&after.status)),
        })
    }
}

impl FormAction for Decide<'_> {
    fn form(&self) -> Form {
        let note = |label: &str| Field::new(Kind::Text, "note", label);
        let amount = |label: &str| Field::new(Kind::Rupees, "amount_paise", label);
        let why = |label: &str| note(label).required();
        let (title, fields) = match self.action {
            Action::Uphold => (
                "Uphold the dispute",
                vec![
                    amount("Rupees to refund").hint(self.uphold_hint()),
                    note("Note"),
                ],
            ),
            Action::Reject => ("Reject the dispute", vec![why("Why it is rejected")]),
            Action::Withdraw => (
                "Withdraw the dispute",
                vec![note("Why the customer withdraws it")],
            ),
            Action::Approve => ("Approve the proposal", vec![note("Note")]),
            Action::Decline => ("Decline the proposal", vec![why("Why it is declined")]),
            Action::CreditProvisionally => (
                "Give provisional credit",
                vec![amount("Rupees to credit").hint(PROVISIONAL_HINT)],
            ),
            Action::Reopen => ("Reopen the dispute", vec![why("Why it is reopened")]),
            _ => (
                "Change the reason",
                vec![reason_field(), why("Why it is changed")],
            ),
        };
        let mut form = self.case.form(title);
        if let Some(proposal) = &self.case.dispute().pending_approval {
            let what = entries::proposal(proposal);
            let (who, when) = (&proposal.proposed_by, words::time(proposal.proposed_at));
            form.facts = (form.facts)
                .text("Proposal", format!("To {what}, by {who} on {when}"))
                .optional("Their note", proposal.note.as_ref());
        }
        Form { fields, ..form }
    }

    async fn confirmation(&self, _: &Visit, typed: &Fields) -> PageResult<Confirmation> {
        let preview = self.case.preview(typed, self.request(typed)?).await?;
        let after = &preview.dispute;
        let (headline, button) = self.headline(after);
        let mut effects = vec![headline];
        effects.extend(previews::effects(&preview.entries, &self.case.payee()));
        let compensation = disputes::unpaid_compensation(after);
        if disputes::is_granted(after) && after.settled_at.is_none() && compensation.is_positive() {
            effects.push(format!(
                "Compensation, which is {compensation} so far, follows once the refund is paid."
            ));
        }
        effects.extend(self.side_effects(after));
        let may_move_money =
            previews::moves_money(&preview.entries) || self.may_lead_to_reversal(after);
        if !may_move_money && after.pending_approval.is_none() {
            effects.push("No money moves now.".into());
        }
        let is_dangerous = matches!(self.action, Action::Reject | Action::Withdraw);
        Ok(Confirmation::new(button, effects).dangerous_if(is_dangerous))
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let id = self.case.id();
        let request = self.request(&sent.typed)?;
        if let Some(body) = &request.provisional_credit {
            let outcome = sent.send_if_unchanged(CREDIT_PROVISIONALLY.at(id).with(body));
            return self.case.done(match outcome.await? {
                ProvisionalOutcome::Instructed(it) => Notice::good(format!(
                    "Provisional credit of {} to {} is instructed.",
                    it.amount_paise,
                    self.case.payee()
                )),
                ProvisionalOutcome::Proposed(after) => self.outcome(&after),
            });
        }
        let change = if let Some(body) = &request.transition {
            TRANSITION_DISPUTE.at(id).with(body)
        } else if let Some(body) = &request.approval {
            APPROVE_DECISION.at(id).with(body)
        } else if let Some(body) = &request.reopen {
            REOPEN_DISPUTE.at(id).with(body)
        } else if let Some(body) = &request.reason {
            CHANGE_REASON.at(id).with(body)
        } else {
            return Err(PageError::not_found());
        };
        let after = sent.send_if_unchanged(change).await?;
        self.case.done(self.outcome(&after))
    }
}
