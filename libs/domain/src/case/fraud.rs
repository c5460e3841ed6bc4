//! An unauthorised payment: its deadline for provisional credit, and its assessment.

use chrono::{DateTime, TimeDelta, Utc};

use super::Case;
use super::draft::Draft;
use crate::fact::DisputeFact;
use crate::liability::Liability;
use crate::rules::Span;
use crate::rules::fraud::Regime;
use crate::time::{self, ist_date};
use crate::{
    Assessment, Cause, Dispute, DisputeId, Findings, Loss, Paise, Reason, Refusal, Surroundings,
};

impl Case {
    /// What the customer has lost by this dispute's payment, before anything that the dispute
    /// itself has given them.
    pub fn loss(&self, dispute: &Dispute) -> Loss {
        let payment = &self.transaction;
        let remaining = self.remaining_for(dispute).unwrap_or(Paise::ZERO);
        let assessment = dispute.assessment.as_deref();
        let assessed = assessment.map_or(Paise::ZERO, |it| it.small_value_paise);
        Loss {
            txn_id: payment.txn_id.clone(),
            initiated_at: payment.initiated_at,
            gross: payment.amount_paise,
            net: dispute.amount_paise.min(remaining),
            is_not_the_customers: assessment.is_some_and(|it| it.findings.cause != Cause::Customer),
            small_value_taken: if dispute.status.is_unfinished() {
                assessed
            } else {
                assessed.min(self.granted(dispute))
            },
        }
    }

    /// It has that deadline, and less has reached the customer than they have lost, or than a
    /// grant or an assessment gives them.
    pub(super) fn lacks_provisional_credit(&self, dispute: &Dispute) -> bool {
        if dispute.provisional_due_at.is_none() {
            return false;
        }
        let assessed = dispute.assessment.as_ref().and_then(|it| it.refund_paise);
        let given = dispute
            .granted_paise
            .or(assessed)
            .filter(|paise| paise.is_positive());
        self.paid(dispute) < self.loss(dispute).net.min(given.unwrap_or(Paise::MAX))
    }
}

pub(super) fn require_unauthorised(dispute: &Dispute) -> Result<(), Refusal> {
    match dispute.reason_code {
        Reason::Unauthorised => Ok(()),
        other => Err(Refusal::NotUnauthorised(other)),
    }
}

impl<'a> Draft<'a> {
    /// `None` unless the dispute is about an unauthorised payment.
    pub(super) fn regime_of(&self, dispute: &Dispute) -> Option<&'a Regime> {
        let rules = &self.policy.rules;
        (dispute.reason_code == Reason::Unauthorised)
            .then(|| rules.regime(self.case.transaction.initiated_at))
    }

    /// Gives the dispute the terms that its reason and its assessment call for, or none.
    pub(super) fn set_fraud_terms(&mut self, dispute_id: &DisputeId) {
        let calendar = &self.policy.rules.calendar;
        let dispute = self.case.dispute(dispute_id);
        let regime = dispute.and_then(|dispute| self.regime_of(dispute));
        let dispute = self.dispute_mut(dispute_id);
        dispute.bank_pays_when_late = regime.is_some_and(|regime| regime.bank_pays_when_late);

        let account = (dispute.assessment.as_ref()).map(|known| known.findings.account_type);
        let applies = |regime: &&Regime| match &regime.provisional_for {
            Some(accounts) => account.is_some_and(|account| accounts.contains(&account)),
            None => true,
        };
        let Some(span) = regime
            .filter(applies)
            .map(|regime| regime.provisional_within)
        else {
            self.set_provisional_deadline(dispute_id, None);
            return;
        };
        // A deadline stays as it was first set, whatever holidays the file has gained since.
        if dispute.provisional_due_at.is_none() {
            let due_at = calendar.end_of(span, dispute.complained_at);
            self.set_provisional_deadline(dispute_id, Some(due_at));
            if let Some(warning) = calendar.warning(span, due_at - TimeDelta::days(1)) {
                self.record(dispute_id, DisputeFact::CalendarIncomplete(warning));
            }
        }
    }

    /// It moves no money. Assessing again replaces the earlier assessment.
    pub(super) fn assess(
        &mut self,
        dispute_id: &DisputeId,
        findings: &Findings,
        surroundings: &Surroundings,
    ) -> Result<(), Refusal> {
        let dispute = self.case.require_undecided(dispute_id)?;
        require_unauthorised(dispute)?;
        let findings = self.check_findings(dispute, findings)?;
        let rules = &self.policy.rules;
        let payment = &self.case.transaction;
        let regime = rules.regime(payment.initiated_at);

        let was_abroad = (dispute.assessment.as_ref()).is_some_and(|old| old.findings.cross_border);
        let (rule_id, due_at) = match &regime.cross_border {
            Some(abroad) if findings.cross_border => {
                let due_at =
                    (rules.calendar).end_of(Span::Days(abroad.days), dispute.complained_at);
                (abroad.id.clone(), due_at)
            }
            Some(_) if was_abroad => {
                let usual = rules.deadline(Reason::Unauthorised, payment, dispute.complained_at);
                (usual.rule_id.to_owned(), usual.due_at)
            }
            _ => (dispute.tat_rule.clone(), dispute.tat_due_at),
        };

        let loss = self.case.loss(dispute);
        let liability = Liability {
            rules,
            loss: &loss,
            findings: &findings,
            surroundings,
            reported_at: findings.reported_at.unwrap_or(dispute.complained_at),
        };
        let mut verdict = liability.verdict();
        if regime.bank_pays_when_late && self.now >= due_at {
            let why = "The dispute was not decided in time, so payment of all of it is due.";
            verdict.sentences.push(why.into());
        }
        verdict
            .sentences
            .push(format!("Source: {}.", regime.source));
        let reasoning = verdict.sentences.join(" ");
        let is_repeat = dispute.assessment.as_ref().is_some_and(|old| {
            !old.has_lapsed
                && (&old.findings, old.loss_paise, &old.reasoning)
                    == (&findings, loss.net, &reasoning)
        });
        if is_repeat {
            return Ok(());
        }

        let assessment = Box::new(Assessment {
            findings,
            loss_paise: loss.net,
            refund_paise: verdict.refund,
            small_value_paise: verdict.small_value,
            has_lapsed: false,
            rule: regime.id.clone(),
            reasoning,
            assessed_by: self.author.name.clone(),
            assessed_at: self.now,
        });
        if due_at != dispute.tat_due_at {
            self.move_deadline(dispute_id, due_at);
        }
        let dispute = self.dispute_mut(dispute_id);
        dispute.tat_rule = rule_id;
        dispute.assessment = Some(assessment.clone());
        self.record(dispute_id, DisputeFact::Assessed { assessment, due_at });
        self.set_fraud_terms(dispute_id);
        Ok(())
    }

    fn check_findings(&self, dispute: &Dispute, findings: &Findings) -> Result<Findings, Refusal> {
        let past = |field, at: Option<DateTime<Utc>>| {
            at.map(|at| time::past(field, at, self.now)).transpose()
        };
        let checked = Findings {
            alerted_at: past("alerted_at", findings.alerted_at)?,
            reported_at: past("reported_at", findings.reported_at)?,
            cybercrime_reported_at: past(
                "cybercrime_reported_at",
                findings.cybercrime_reported_at,
            )?,
            ..findings.clone()
        };
        let day_of_payment = ist_date(self.case.transaction.initiated_at);
        if checked
            .alerted_at
            .is_some_and(|at| ist_date(at) < day_of_payment)
        {
            return Err(Refusal::invalid(
                "alerted_at",
                "it is before the transaction",
            ));
        }
        if checked
            .reported_at
            .is_some_and(|at| at > dispute.complained_at)
        {
            return Err(Refusal::invalid("reported_at", "it is after the complaint"));
        }
        Ok(checked)
    }
}
