//! What a supervisor does about money that was paid and is not owed.

use nivaran_api::PreviewRequest;
use nivaran_api::domain::{EntryKind, RecoveryAction, RecoveryRequest};

use super::loaded::Case;
use crate::describe::{disputes, entries, previews, recoveries};
use crate::pages::prelude::*;

pub struct Recover<'a> {
    pub case: &'a Case<'a>,
    pub action: RecoveryAction,
}

impl Recover<'_> {
    fn request(&self, typed: &Fields) -> PageResult<RecoveryRequest> {
        Ok(RecoveryRequest {
            note: typed.text("note").to_owned(),
            amount_paise: typed.amount("amount_paise")?,
        })
    }

    fn amount_field(&self) -> Field {
        let field = Field::new(Kind::Rupees, "amount_paise", "Rupees");
        match recoveries::overpaid(&self.case.of_payment.position) {
            Some(all) => field.hint(format!("Leave it blank for all {all} that is overpaid.")),
            None => field.required().prefilled(self.case.failed_debit()),
        }
    }
}

impl FormAction for Recover<'_> {
    fn form(&self) -> Form {
        let (title, note) = match self.action {
            RecoveryAction::Debit => ("Debit the overpayment", "Why it is taken back"),
            RecoveryAction::WriteOff => ("Write off the overpayment", "Why it is written off"),
            RecoveryAction::Recovered => ("Record a recovery by hand", "How it was recovered"),
        };
        let mut form = self.case.form(title);
        form.facts = form
            .facts
            .optional("Failed debit", self.case.failed_debit());
        form.fields = vec![
            self.amount_field(),
            Field::new(Kind::Text, "note", note).required(),
        ];
        form
    }

    async fn confirmation(&self, _: &Visit, typed: &Fields) -> PageResult<Confirmation> {
        let request = Some(self.request(typed)?);
        let mut dry_run = PreviewRequest::default();
        match self.action {
            RecoveryAction::Debit => dry_run.debit = request,
            RecoveryAction::WriteOff => dry_run.write_off = request,
            RecoveryAction::Recovered => dry_run.recovered = request,
        }
        let preview = self.case.preview(typed, dry_run).await?;
        let amount = previews::recovered(&preview.entries);
        let payee = self.case.payee();
        let mut effects = previews::effects(&preview.entries, &payee);
        let mut kinds = preview.entries.iter().map(|entry| &entry.kind);
        if kinds.any(|kind| *kind == EntryKind::ApprovalRequested) {
            effects.insert(0, previews::effect_of_recovery(self.action, amount, &payee));
        }
        let button = capitalised(entries::recovery(self.action, amount));
        Ok(Confirmation::new(button, effects).dangerous())
    }

    async fn act(&self, sent: &Submission) -> PageResult {
        let request = self.request(&sent.typed)?;
        let txn_id = &self.case.payment().txn_id;
        let change = recovery(self.action).at(txn_id).with(&request);
        let left = sent.send_if_unchanged(change).await?;
        let Some(proposal) = &left.pending_approval else {
            let done = recoveries::done(self.action);
            let outcome = match recoveries::overpaid(&left.position) {
                Some(rest) => format!("{done} {rest} is still overpaid."),
                None => done.into(),
            };
            return self.case.done(Notice::good(outcome));
        };
        // The proposal may be attached to another of the payment's disputes.
        let dispute_id = left.dispute_id.as_ref().unwrap_or(self.case.id());
        sent.done(&disputes::path(dispute_id), entries::waits(proposal))
    }
}
